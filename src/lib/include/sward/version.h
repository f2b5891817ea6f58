/* The version of the library and of the program. Make reads it from here. */
#ifndef SWARD_VERSION_H
#define SWARD_VERSION_H

#define SWARD_VERSION_MAJOR 1
#define SWARD_VERSION_MINOR 0
#define SWARD_VERSION_PATCH 0

#endif
