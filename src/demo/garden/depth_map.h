/* How near a model comes to a far light, texel by texel: a shadow map, drawn without a GPU. One
 * map serves every vertex, and gives them no noise, as a few rays each would. */
#ifndef DEMO_GARDEN_DEPTH_MAP_H
#define DEMO_GARDEN_DEPTH_MAP_H

#include "lib/model/model.h"

typedef struct depth_map {
    float *nearness;
    int32_t side;
    float texel;          /* its width in the world */
    sward_transform view; /* from the world to texels across, texels up, and texels nearer */
    sward_vec3 *corners;  /* room for the vertices of any one primitive */
} depth_map;

/* For a finished model. False when memory runs out; destroy it either way. */
bool depth_map_create(depth_map *map, const sward_model *model, int32_t side);
void depth_map_destroy(depth_map *map);

/* Light passes where a masked material is cut out. Its picture must be on the first UV set. */
void depth_map_draw(depth_map *map, const sward_model *model, sward_vec3 to_light);

/* The share of the texels within `reach` of a point on a surface that leave it lit. */
float depth_map_light(const depth_map *map, sward_vec3 point, sward_vec3 normal, int32_t reach);

#endif
