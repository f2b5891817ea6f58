/* What astc.c needs of libastcenc, whose own header is C++. */
#ifndef SWARD_TEXTURE_ASTC_LIBRARY_H
#define SWARD_TEXTURE_ASTC_LIBRARY_H

#ifdef __cplusplus
extern "C" {
#endif

#include "lib/texture/codec.h"

enum { SWARD_ASTC_BLOCK_BYTES = 16 };

typedef enum sward_astc_block {
    SWARD_ASTC_LDR,
    SWARD_ASTC_HDR,
    SWARD_ASTC_INVALID
} sward_astc_block;

struct astcenc_context;

/* `size` is that of all the image's blocks. */
typedef struct sward_astc_library {
    /* Only to decode, if `effort` is null. Null on failure. */
    struct astcenc_context *(*open)(sward_astc_kind kind, const sward_effort *effort,
                                    sward_error *error);
    void (*close)(struct astcenc_context *context);
    sward_astc_block (*inspect)(struct astcenc_context *context, const uint8_t *block);
    bool (*decode)(struct astcenc_context *context, const uint8_t *data, size_t size,
                   sward_image *image, sward_error *error);
    bool (*encode)(struct astcenc_context *context, const sward_image *image, sward_tasks tasks,
                   uint8_t *data, size_t size, sward_error *error);
} sward_astc_library;

/* The library's own gives null, so that a game does not come to need libastcenc. The
 * program links astc_library.cpp, and so does the library with CMake's SWARD_ASTC. */
const sward_astc_library *sward_astc_library_linked(void);

#ifdef __cplusplus
}
#endif

#endif
