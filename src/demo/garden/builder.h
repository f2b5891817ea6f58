/* Puts the garden together, one named part at a time, in the world's coordinates. The numbers that
 * the parts are made of are chosen by eye. */
#ifndef DEMO_GARDEN_BUILDER_H
#define DEMO_GARDEN_BUILDER_H

#include "demo/garden/materials.h"
#include "demo/garden/measures.h"
#include "lib/model/model.h"
#include "lib/model/sheet.h"

#define GARDEN_WHITE ((sward_vec3){1, 1, 1})

/* Blades stand up, and so catch more of a low sun than level ground would. */
#define GARDEN_GRASS_NORMAL ((sward_vec3){-0.3F, 1, 0.3F})

typedef struct garden_builder {
    sward_model *model;
    sward_primitive part;
    sward_transform place; /* of the sheets that follow; it must not stretch them */
    sward_vec3 tint;       /* of the sheets that follow */
    uint32_t random;
    bool has_failed; /* memory ran out, and nothing more is added */
} garden_builder;

/* Where the shape gives no normal, it is found from the slope. */
void garden_add(garden_builder *b, sward_sheet sheet);

/* Makes a node of all that was added since the last one, and resets the place and the tint. */
void garden_name(garden_builder *b, const char *name, garden_material material);

/* Makes a node of a primitive, which it takes. */
void garden_adopt(garden_builder *b, const char *name, sward_primitive *p, sward_transform place);

float garden_random(garden_builder *b, float low, float high);

/* A little darker than white, and a little warmer or cooler. */
sward_vec3 garden_random_tint(garden_builder *b, float variety);

/* Rolls about z, pitches about x, turns about y, and then moves. Angles are in degrees. */
sward_transform garden_pose(sward_vec3 at, float turn, float pitch, float roll);

void garden_resize(sward_transform *place, float factor);

/* A stone with round edges, about the origin. */
typedef struct garden_block {
    sward_vec3 half;
    float bevel;
    float flare; /* how much wider it is at the top than in the middle, as a share */
} garden_block;

void garden_add_block(garden_builder *b, garden_block block);

/* Turned about y, from the top down. The picture runs evenly along the profile. */
typedef struct garden_lathe {
    const float (*profile)[2]; /* radius and height */
    uint32_t points, sides;
    float repeats[2];
} garden_lathe;

void garden_add_lathe(garden_builder *b, garden_lathe lathe);

/* These add the parts. */
void garden_lay_ground(garden_builder *b);
void garden_raise_wall(garden_builder *b);
void garden_set_ornaments(garden_builder *b);
void garden_grow_potted_plant(garden_builder *b);
void garden_grow_undergrowth(garden_builder *b);

/* A point of the lawn, from one within 1 of the origin. */
sward_vec3 garden_lawn_at(float x, float z);
bool garden_is_paved(sward_vec3 point);

/* The height of the wall's top at x, or 0 beyond its ends. */
float garden_wall_top(float x);

#endif
