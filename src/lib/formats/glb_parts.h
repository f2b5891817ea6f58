/* A binary glTF 2.0 file in the making: its lists of objects, and the bytes that they refer to. */
#ifndef SWARD_FORMATS_GLB_PARTS_H
#define SWARD_FORMATS_GLB_PARTS_H

#include <stdint.h>

#include "lib/base/buffer.h"

typedef enum sward_glb_list {
    SWARD_GLB_NODES,
    SWARD_GLB_MESHES,
    SWARD_GLB_MATERIALS,
    SWARD_GLB_TEXTURES,
    SWARD_GLB_SAMPLERS,
    SWARD_GLB_IMAGES,
    SWARD_GLB_ACCESSORS,
    SWARD_GLB_VIEWS,
    SWARD_GLB_LISTS,
} sward_glb_list;

/* Zeroed is empty. Running out of memory is reported by sward_glb_pack(). */
typedef struct sward_glb_parts {
    sward_buffer lists[SWARD_GLB_LISTS]; /* JSON, without the brackets */
    size_t counts[SWARD_GLB_LISTS];
    sward_buffer bytes;
    size_t view_start; /* of the bytes that no view has yet */
} sward_glb_parts;

/* Counts one more object in the list, and gives the text that it is to be appended to. */
sward_buffer *sward_glb_next(sward_glb_parts *parts, sward_glb_list list);

/* These append little-endian bytes. `size` is 2 or 4. */
void sward_glb_add_whole(sward_glb_parts *parts, uint32_t value, size_t size);
void sward_glb_add_float(sward_glb_parts *parts, float value);

/* Makes a buffer view of the bytes added since the last, and gives its index. `target` may be 0. */
size_t sward_glb_end_view(sward_glb_parts *parts, int32_t target);

/* Appends the file to `out`. `members` is JSON for the top object, besides the asset and lists. */
bool sward_glb_pack(const sward_glb_parts *parts, const char *members, sward_buffer *out,
                    sward_error *error);
void sward_glb_parts_destroy(sward_glb_parts *parts);

#endif
