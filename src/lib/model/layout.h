/* Where a model's triangles lie on its texture, as a picture to paint over. */
#ifndef SWARD_MODEL_LAYOUT_H
#define SWARD_MODEL_LAYOUT_H

#include "lib/base/alloc.h"
#include "lib/base/name.h"
#include "lib/model/material.h"
#include "lib/model/primitive.h"
#include "lib/texture/image.h"

/* The texture runs from 0 to 1, with v = 0 at the top. */
typedef struct sward_layout_face {
    float uv[3][2];
} sward_layout_face;

/* A run of faces, no two of them the same. */
typedef struct sward_layout_part {
    const char *name;
    size_t first, count;
} sward_layout_part;

/* Zeroed is empty. */
typedef struct sward_layout {
    SWARD_ARRAY(sward_layout_face) faces;
    SWARD_ARRAY(sward_layout_part) parts;
    size_t outside_count; /* of triangles that reach past the texture */
    sward_string_pool names;
} sward_layout;

/* Adds a part of a printable name, unless `p` lacks the map's UV set. The map's image is not used.
 * An island that lies wholly off the texture is brought back as the map's wrap modes say. False
 * when memory runs out.
 */
bool sward_layout_add(sward_layout *layout, const char *name, const sward_primitive *p,
                      const sward_map *map);
void sward_layout_destroy(sward_layout *layout);

/* Positive where the picture is seen mirrored from the front of the triangle. */
double sward_uv_area(const sward_layout_face *face);

/* A triangle's UVs, through the map's transform. `p` has the map's UV set. */
sward_layout_face sward_layout_face_of(const sward_primitive *p, const sward_map *map,
                                       size_t triangle);

/* Blends the faces and their edges onto an image of any size. Where large faces lie many deep, it
 * leaves some out so as to end soon, and counts them. False when memory runs out. */
bool sward_layout_paint(const sward_layout *layout, sward_image *onto, size_t *left_out_count);

/* Blends only the edges of one primitive. It draws nothing if the UV set or memory is lacking. */
void sward_layout_draw(const sward_primitive *p, const sward_map *map, const uint8_t rgba[4],
                       sward_image *onto);

#endif
