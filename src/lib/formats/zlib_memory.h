/* zlib, allocating as the library does. */
#ifndef SWARD_FORMATS_ZLIB_MEMORY_H
#define SWARD_FORMATS_ZLIB_MEMORY_H

#define ZLIB_CONST
#include <zlib.h>

#include "lib/base/alloc.h"

static inline void *sward_zlib_alloc(void *user, uInt count, uInt size) {
    (void)user;
    return sward_alloc_raw(count, size);
}

static inline void sward_zlib_free(void *user, void *block) {
    (void)user;
    sward_free(block);
}

#define SWARD_Z_STREAM ((z_stream){.zalloc = sward_zlib_alloc, .zfree = sward_zlib_free})

#endif
