/* Marks the definitions of the functions in include/sward. A shared object that links the library
 * exports no other. */
#ifndef SWARD_BASE_PUBLIC_H
#define SWARD_BASE_PUBLIC_H

#if defined(_WIN32) && defined(SWARD_BUILDING_DLL)
#define SWARD_PUBLIC __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SWARD_PUBLIC __attribute__((visibility("default")))
#else
#define SWARD_PUBLIC
#endif

#endif
