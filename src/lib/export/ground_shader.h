/* What shaders/voxel/ground.glsl finds for a point of the ground, on the CPU. */
#ifndef SWARD_EXPORT_GROUND_SHADER_H
#define SWARD_EXPORT_GROUND_SHADER_H

#include "lib/export/region.h"
#include "lib/texture/image.h"

typedef struct sward_ground_tile {
    sward_mips colours, normals; /* the first with heights in alpha */
} sward_ground_tile;

typedef struct sward_ground_look {
    const sward_ground_tile *tops[SWARD_MAX_MATERIALS], *sides[SWARD_MAX_MATERIALS];
    float tile;      /* voxels to a repeat */
    bool is_nearest; /* for pixel art */
    float bumps;

    /* Without this the colour is the albedo view's, and the rest goes unused. */
    bool is_shaded;
    float wander, patchiness, interlock;
    bool has_shadows;
    float sun[3];
    float sunlight[3], skylight[3];
    const sward_image *ripples;
} sward_ground_look;

/* For one region, and one size of texel. */
typedef struct sward_ground_shader {
    const sward_ground_look *look;
    const sward_region *region;
    sward_vec3 in_tiles, in_pattern; /* its corner, less whole periods */
    float texel;                     /* voxels */
} sward_ground_shader;

/* `origin` is the world's. */
sward_ground_shader sward_ground_shader_of(const sward_ground_look *look,
                                           const sward_region *region, sward_cell origin,
                                           float texel);

/* The colour is sRGB, from 0 to 255. Shading only darkens it where the ground is in shadow or sees
 * less sky, since a viewer will light it. */
void sward_ground_colour(const sward_ground_shader *shader, const sward_region_hit *hit,
                         float colour[3]);
sward_vec3 sward_ground_normal(const sward_ground_shader *shader, const sward_region_hit *hit);

#endif
