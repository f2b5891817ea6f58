#include "import/codecs.h"

#include "lib/base/alloc.h"

#ifdef SWARD_HAS_MESHOPTIMIZER
#include <meshoptimizer.h>

static bool meshopt_read(const void *data, size_t size, const sward_meshopt_stream *s, void *out) {
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const filters[])(void *, size_t, size_t) = {
        NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp};
    if (decoders[s->mode](out, s->count, s->stride, data, size) != 0)
        return false;
    if (filters[s->filter])
        filters[s->filter](out, s->count, s->stride);
    return true;
}
#endif

sward_mesh_codecs codecs_for_meshes(void) {
    sward_mesh_codecs codecs = {0};
#ifdef SWARD_HAS_MESHOPTIMIZER
    codecs.meshopt = meshopt_read;
#endif
#ifdef SWARD_HAS_DRACO
    codecs.draco = draco_read;
#endif
    return codecs;
}

#ifdef SWARD_HAS_ZSTD
#include <zstd.h>

static bool zstd_unpack(const void *packed, size_t packed_size, void *bytes, size_t size) {
    return ZSTD_decompress(bytes, size, packed, packed_size) == size;
}

static void zstd_pack(const void *bytes, size_t size, sward_buffer *out) {
    enum { LEVEL = 12 }; /* those above take far longer over texels, and save little */
    const size_t room = ZSTD_compressBound(size);
    void *packed = sward_alloc_raw(room, 1);
    const size_t used = packed ? ZSTD_compress(packed, room, bytes, size, LEVEL) : 0;
    if (packed && !ZSTD_isError(used))
        sward_buffer_add(out, packed, used);
    else
        out->failed = true;
    sward_free(packed);
}

static const sward_zstd zstd = {zstd_unpack, zstd_pack};
#endif

const sward_codec *sward_image_codecs(void) {
    static const sward_codec codecs[] = {
#ifdef SWARD_HAS_SPNG
        {"PNG", png_read, NULL},
#endif
#ifdef SWARD_HAS_TIFF
        {"TIFF", tiff_read, NULL},
#endif
#ifdef SWARD_HAS_WEBP
        {"WebP", webp_read, NULL},
#endif
#ifdef SWARD_HAS_EXR
        {"OpenEXR", exr_read, NULL},
#endif
#ifdef SWARD_HAS_ZSTD
        {"zstd", NULL, &zstd},
#endif
        {NULL, NULL, NULL}};
    return codecs;
}
