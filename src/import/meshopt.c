#include "import/meshopt.h"

#ifdef SWARD_HAS_MESHOPTIMIZER
#include <meshoptimizer.h>

#include "lib/base/bytes.h"

static size_t simplify(uint32_t *out, const uint32_t *indices, size_t index_count,
                       const float *positions, size_t vertex_count, float error) {
    const size_t stride = 3 * sizeof *positions;
    const float scale = meshopt_simplifyScale(positions, vertex_count, stride);
    const size_t count =
        meshopt_simplify(out, indices, index_count, positions, vertex_count, stride, 0,
                         error / scale, meshopt_SimplifyLockBorder, NULL);
    meshopt_optimizeVertexCache(out, out, count, vertex_count);
    return count;
}

static void encode(const void *data, const sward_meshopt_stream *s, sward_buffer *out) {
    const bool is_indices = s->mode == SWARD_MESHOPT_TRIANGLES;
    const size_t room = is_indices ? meshopt_encodeIndexBufferBound(s->count, UINT32_MAX)
                                   : meshopt_encodeVertexBufferBound(s->count, s->stride);
    uint8_t *packed = sward_alloc_raw(room, 1);
    uint32_t *wide = is_indices ? sward_alloc_raw(s->count, sizeof *wide) : NULL;
    out->failed |= !packed || (is_indices && !wide);
    sward_cursor indices = sward_cursor_over(data, (size_t)s->count * s->stride);
    for (size_t i = 0; wide && i < s->count; i++)
        wide[i] = s->stride == 2 ? sward_cursor_u16(&indices) : sward_cursor_u32(&indices);
    if (is_indices)
        meshopt_encodeIndexVersion(1); /* the one that the extension asks for */
    if (!out->failed)
        sward_buffer_add(out, packed,
                         is_indices
                             ? meshopt_encodeIndexBuffer(packed, room, wide, s->count)
                             : meshopt_encodeVertexBuffer(packed, room, data, s->count, s->stride));
    sward_free(packed);
    sward_free(wide);
}

sward_simplifier *meshopt_simplifier(void) {
    return simplify;
}

sward_meshopt_encoder *meshopt_encoder(void) {
    return encode;
}
#else
sward_simplifier *meshopt_simplifier(void) {
    return NULL;
}

sward_meshopt_encoder *meshopt_encoder(void) {
    return NULL;
}
#endif
