/* Appending the elements of a POD file. */
#ifndef SWARD_FORMATS_MODEL_POD_MARKER_H
#define SWARD_FORMATS_MODEL_POD_MARKER_H

#include "lib/base/bytes.h"
#include "lib/base/space.h"
#include "lib/formats/model/pod/tags.h"

/* Between these go `size` bytes, or with a size of 0 a container's children. */
void sward_pod_begin(sward_buffer *out, pod_tag tag, size_t size);
void sward_pod_end(sward_buffer *out, pod_tag tag);

void sward_pod_put_wholes(sward_buffer *out, pod_tag tag, const uint32_t *values, size_t count);
void sward_pod_put_whole(sward_buffer *out, pod_tag tag, uint32_t value);
void sward_pod_put_reals(sward_buffer *out, pod_tag tag, const float *values, size_t count);
void sward_pod_put_real(sward_buffer *out, pod_tag tag, float value);
void sward_pod_put_text(sward_buffer *out, pod_tag tag, const char *text);
void sward_pod_put_matrix(sward_buffer *out, pod_tag tag, const sward_transform *transform);

/* From linear light. */
void sward_pod_put_colour(sward_buffer *out, pod_tag tag, const float rgb[3]);

/* A number within an element. One that has overflowed, as a baked UV can, is written as 0. */
void sward_pod_add_real(sward_buffer *out, float value);

#endif
