/* The meshes of plants. Each is in parts that grow and shrink at ranges of their own, so that a
 * near form gives way to a far one with no pop. Lengths are in voxels from the root. */
#ifndef SCENES_VOXEL_PLANTS_MODEL_H
#define SCENES_VOXEL_PLANTS_MODEL_H

#include "lib/voxel/scatter.h"

/* A vertex lies at `offset` from its pivot, into which it shrinks. */
typedef struct plant_model_vertex {
    sward_vec3 pivot, offset, normal;
    float uv[2];
    float colour[3]; /* sRGB, from 0 to 2 */
    float sway;      /* how far a usual gust moves it */
    float open;      /* the share of the light that the plant itself leaves it */
} plant_model_vertex;

/* The offsets of a card are rightwards, upwards and nearer, as it is seen. */
typedef enum plant_facing {
    FACING_FIXED,
    FACING_UPRIGHT, /* a card that stands on the ground; with no normal, it takes that one's */
    FACING_EYE,     /* a card that is lit as if it were round */
} plant_facing;

typedef enum plant_tint { TINT_NONE, TINT_PALETTE, TINT_GROUND } plant_tint;

typedef struct plant_part {
    plant_facing facing;
    plant_tint tint;
    uint8_t from, to; /* the classes of range that it is seen between */
    uint8_t texture;  /* 0 is the atlas */
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count; /* which count from its first vertex */
} plant_part;

enum { PLANT_VARIANTS = 3, PLANT_COLOURS = 8 };

typedef struct plant_model {
    uint32_t first_part, part_count;
    uint32_t palette[PLANT_COLOURS]; /* as 0xRRGGBB */

    /* These lighten a heavy model. */
    uint8_t nearer;   /* classes by which its plants' ranges are cut */
    uint16_t dropped; /* those whose `random` is less are left out */
} plant_model;

/* Zeroed is empty. */
typedef struct plant_models {
    plant_model of[SWARD_SPECIES][PLANT_VARIANTS];
    SWARD_ARRAY(plant_part) parts;
    SWARD_ARRAY(plant_model_vertex) vertices;
    SWARD_ARRAY(uint16_t) indices;
    float radius; /* that holds any of them */
    bool failed;  /* memory ran out */
} plant_models;

/* A part belongs to the model, and the rest to the latest part. */
void plant_models_add_part(plant_models *all, plant_model *model, plant_part part);
uint16_t plant_models_add_vertex(plant_models *all, plant_model_vertex vertex);
void plant_models_add_triangle(plant_models *all, uint32_t a, uint32_t b, uint32_t c);

/* Of an average plant, with the parts that are seen beyond this class of range. */
float plant_models_triangles(const plant_models *all, sward_species species, uint8_t range);

void plant_models_destroy(plant_models *all);

#endif
