/* The version of the library and of the program. Make and CMake read it from here. */
#ifndef SWARD_VERSION_H
#define SWARD_VERSION_H

/* Code that keeps to the headers goes on compiling while the major version is the same. */
#define SWARD_VERSION_MAJOR 1
#define SWARD_VERSION_MINOR 0
#define SWARD_VERSION_PATCH 0

#endif
