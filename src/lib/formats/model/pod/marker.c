#include "lib/formats/model/pod/marker.h"

#include <string.h>

#include "lib/base/alloc.h"
#include "lib/formats/model/pod/conventions.h"

void sward_pod_begin(sward_buffer *out, pod_tag tag, size_t size) {
    sward_buffer_whole(out, tag, POD_WORD);
    sward_buffer_whole(out, (uint32_t)size, POD_WORD);
}

void sward_pod_end(sward_buffer *out, pod_tag tag) {
    sward_buffer_whole(out, tag | POD_CLOSES, POD_WORD);
    sward_buffer_whole(out, 0, POD_WORD);
}

void sward_pod_put_wholes(sward_buffer *out, pod_tag tag, const uint32_t *values, size_t count) {
    sward_pod_begin(out, tag, count * POD_WORD);
    for (size_t i = 0; i < count; i++)
        sward_buffer_whole(out, values[i], POD_WORD);
    sward_pod_end(out, tag);
}

void sward_pod_put_whole(sward_buffer *out, pod_tag tag, uint32_t value) {
    sward_pod_put_wholes(out, tag, &value, 1);
}

void sward_pod_add_real(sward_buffer *out, float value) {
    sward_buffer_f32(out, isfinite(value) ? value : 0);
}

void sward_pod_put_reals(sward_buffer *out, pod_tag tag, const float *values, size_t count) {
    sward_pod_begin(out, tag, count * POD_WORD);
    for (size_t i = 0; i < count; i++)
        sward_pod_add_real(out, values[i]);
    sward_pod_end(out, tag);
}

void sward_pod_put_real(sward_buffer *out, pod_tag tag, float value) {
    sward_pod_put_reals(out, tag, &value, 1);
}

void sward_pod_put_text(sward_buffer *out, pod_tag tag, const char *text) {
    const size_t size = strlen(text) + 1;
    sward_pod_begin(out, tag, size);
    sward_buffer_add(out, text, size);
    sward_pod_end(out, tag);
}

void sward_pod_put_matrix(sward_buffer *out, pod_tag tag, const sward_transform *transform) {
    float matrix[16];
    sward_transform_store(transform, matrix);
    sward_pod_put_reals(out, tag, matrix, SWARD_COUNT(matrix));
}

void sward_pod_put_colour(sward_buffer *out, pod_tag tag, const float rgb[3]) {
    const float srgb[3] = {pod_colour_from_linear(rgb[0]), pod_colour_from_linear(rgb[1]),
                           pod_colour_from_linear(rgb[2])};
    sward_pod_put_reals(out, tag, srgb, SWARD_COUNT(srgb));
}
