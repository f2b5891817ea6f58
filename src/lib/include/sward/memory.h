/* The one hook through which the library allocates. */
#ifndef SWARD_MEMORY_H
#define SWARD_MEMORY_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Acts as realloc() does, with `size` in bytes: a null `block` is a new one, and the result is
 * aligned for any type. To refuse, it returns null and leaves `block` whole. A `size` of 0 frees
 * `block`, which is then never null. It runs on whichever threads call the library. */
typedef void *sward_allocator(void *user, void *block, size_t size);

/* Call while the library holds no memory and no other thread uses it. Null restores malloc(). */
void sward_set_allocator(sward_allocator *allocator, void *user);

#ifdef __cplusplus
}
#endif
#endif
