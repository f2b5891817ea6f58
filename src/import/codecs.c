#include "import/codecs.h"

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

const sward_codec *sward_image_codecs(void) {
    static const sward_codec codecs[] = {
#ifdef SWARD_HAS_SPNG
        {"PNG", png_read},
#endif
#ifdef SWARD_HAS_TIFF
        {"TIFF", tiff_read},
#endif
#ifdef SWARD_HAS_WEBP
        {"WebP", webp_read},
#endif
#ifdef SWARD_HAS_EXR
        {"OpenEXR", exr_read},
#endif
        {NULL, NULL}};
    return codecs;
}
