#include "lib/voxel/daylight.h"

#include <math.h>

#include "lib/base/scalar.h"

#define SHADOW_REACH 200.0F  /* voxels */
#define SHADOW_SPREAD 0.06F  /* the penumbra's half width, a voxel travelled */
#define WIDEST_PENUMBRA 3.0F /* the volume knows no greater clearance than 4 */
#define LIFT 0.7F            /* off the surface, so that it does not shade itself */

static float clearance_along(const sward_volume *volume, const float from[3],
                             const float direction[3], float distance) {
    const float point[3] = {from[0] + direction[0] * distance, from[1] + direction[1] * distance,
                            from[2] + direction[2] * distance};
    return sward_volume_clearance(volume, point);
}

float sward_sun_seen(const sward_volume *volume, const float point[3], const float sun[3]) {
    const float ceiling = (float)(volume->size.y * SWARD_CHUNK);
    float least = 1;
    float distance = 1;
    while (least > -1 && distance < SHADOW_REACH && point[1] + sun[1] * distance < ceiling) {
        const float clearance = clearance_along(volume, point, sun, distance);
        const float penumbra = sward_clampf(distance * SHADOW_SPREAD, LIFT, WIDEST_PENUMBRA);
        least = sward_clampf(clearance / penumbra, -1, least);
        distance += sward_clampf(1.25F * clearance, 1, SHADOW_REACH);
    }
    return sward_ease(-1, 1, least);
}

static float sky_seen(const sward_volume *volume, const float point[3], const float normal[3]) {
    static const float spread[][3] = {{0, 1, 0},
                                      {0.95F, 0.3F, 0},
                                      {0.29F, 0.3F, 0.9F},
                                      {-0.77F, 0.3F, 0.56F},
                                      {-0.77F, 0.3F, -0.56F},
                                      {0.29F, 0.3F, -0.9F}};
    static const float distances[] = {2.5F, 7, 15};
    const size_t rays = SWARD_COUNT(spread);
    float sum = 0;
    for (size_t i = 0; i < rays; i++) {
        const float direction[3] = {0.7F * (spread[i][0] + normal[0]),
                                    0.7F * (spread[i][1] + normal[1]),
                                    0.7F * (spread[i][2] + normal[2])};
        float open = 1;
        for (size_t k = 0; k < SWARD_COUNT(distances); k++) {
            const float width = sward_clampf(0.4F * distances[k], 0, WIDEST_PENUMBRA);
            const float clearance = clearance_along(volume, point, direction, distances[k]);
            open = sward_clampf(0.5F + 0.5F * clearance / width, 0, open);
        }
        sum += open;
    }
    return sum / (float)rays;
}

static uint8_t to_byte(float share) {
    return (uint8_t)lrintf(share * UINT8_MAX);
}

void sward_daylight_bake(const sward_volume *volume, sward_cell chunk, const float sun[3],
                         sward_chunk_mesh *mesh) {
    const int32_t corner[3] = {chunk.x * SWARD_CHUNK, chunk.y * SWARD_CHUNK, chunk.z * SWARD_CHUNK};
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        sward_voxel_vertex *vertex = &mesh->vertices.items[i];
        float normal[3];
        float point[3];
        for (int32_t k = 0; k < 3; k++) {
            const int32_t steps = corner[k] * SWARD_POSITION_STEPS + vertex->position[k];
            normal[k] = (float)vertex->normal[k] / INT8_MAX;
            point[k] = (float)steps / SWARD_POSITION_STEPS + LIFT * normal[k];
        }
        const float facing = normal[0] * sun[0] + normal[1] * sun[1] + normal[2] * sun[2];
        vertex->sun = facing > -0.2F ? to_byte(sward_sun_seen(volume, point, sun)) : 0;
        vertex->sky = to_byte(sky_seen(volume, point, normal));
    }
}
