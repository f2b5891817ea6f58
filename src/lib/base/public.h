/* Marks the definitions of the functions in include/sward. A shared object that links the library
 * exports no other. */
#ifndef SWARD_BASE_PUBLIC_H
#define SWARD_BASE_PUBLIC_H

#ifdef __GNUC__
#define SWARD_PUBLIC __attribute__((visibility("default")))
#else
#define SWARD_PUBLIC
#endif

#endif
