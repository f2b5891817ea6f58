/* Vertices are lit a group at a time, each in a lane of its own, so that the steps of one ray need
 * not wait for each other. */
#include "lib/voxel/daylight.h"

#include <math.h>

#include "lib/base/scalar.h"
#include "lib/voxel/clearances.h"

#define SHADOW_SPREAD 0.06F  /* the penumbra's half width, a voxel travelled */
#define WIDEST_PENUMBRA 3.0F /* the volume knows no greater clearance than 4 */
#define LIFT 0.7F            /* off the surface, so that it does not shade itself */
#define GRAZING 0.75F        /* a stride may end this far past a thin wall */
#define TURNED_AWAY (-0.2F)  /* the cosine past which a surface gets no sun */

enum { LANES = SWARD_CLEARANCES };

typedef struct group {
    float points[3][LANES], normals[3][LANES];
    float sun[LANES], sky[LANES];
} group;

/* Unlike sward_clampf(), these leave no branch in the way of SIMD. */
static inline float smaller(float a, float b) {
    return a < b ? a : b;
}

static inline float larger(float a, float b) {
    return a > b ? a : b;
}

/* A ray to the sun keeps the least clearance that it has met, in penumbras: from -1 to 1. A thin
 * wall has too little depth for that, so one that dives at a surface is taken to go on into it.
 * `dive` is the clearance that it has lost, a voxel travelled. */
static inline float least_after(float least, float distance, float clearance, float dive) {
    const float penumbra = smaller(larger(distance * SHADOW_SPREAD, LIFT), WIDEST_PENUMBRA);
    const float contact = smaller(larger(2 * (GRAZING - clearance), 0), 1);
    return smaller(clearance / penumbra - contact * larger(3 * dive - 0.6F, 0), least);
}

static inline float stride_for(float clearance) {
    return larger(1.25F * clearance, 1);
}

static inline int32_t goes_on(float least, float distance, float height, float ceiling) {
    return (least > -1) & (distance < SWARD_SHADOW_REACH) & (height < ceiling);
}

float sward_sun_seen(const sward_volume *volume, const float point[3], const float sun[3]) {
    const float ceiling = (float)(volume->size.y * SWARD_CHUNK);
    float least = 1;
    float distance = 1;
    float before = LIFT;
    while (goes_on(least, distance, point[1] + sun[1] * distance, ceiling)) {
        const float clearance = sward_volume_clearance(
            volume, (float[3]){point[0] + sun[0] * distance, point[1] + sun[1] * distance,
                               point[2] + sun[2] * distance});
        least = least_after(least, distance, clearance, (before - clearance) / stride_for(before));
        before = clearance;
        distance += stride_for(clearance);
    }
    return sward_ease(-1, 1, least);
}

/* sward_sun_seen() in each lane. A ray that has ended meets only open air, which changes nothing.
 */
static void find_sun(group *g, const sward_volume *volume, const float direction[3]) {
    const float sun[3] = {direction[0], direction[1], direction[2]};
    const float ceiling = (float)(volume->size.y * SWARD_CHUNK);
    sward_clearances rays;
    float least[LANES];
    float distance[LANES];
    float before[LANES];
    for (size_t i = 0; i < LANES; i++) {
        const float facing =
            g->normals[0][i] * sun[0] + g->normals[1][i] * sun[1] + g->normals[2][i] * sun[2];
        least[i] = facing > TURNED_AWAY ? 1 : -1;
        distance[i] = 1;
        before[i] = LIFT;
        rays.is_wanted[i] = true;
    }
    for (;;) {
        for (size_t axis = 0; axis < 3; axis++)
            for (size_t i = 0; i < LANES; i++)
                rays.points[axis][i] = g->points[axis][i] + sun[axis] * distance[i];
        int32_t any_goes_on = false;
        for (size_t i = 0; i < LANES; i++) {
            rays.is_wanted[i] &= goes_on(least[i], distance[i], rays.points[1][i], ceiling);
            any_goes_on |= rays.is_wanted[i];
        }
        if (!any_goes_on)
            break;
        sward_clearances_take(&rays, volume);
        for (size_t i = 0; i < LANES; i++)
            least[i] = least_after(least[i], distance[i], rays.clearances[i],
                                   (before[i] - rays.clearances[i]) / stride_for(before[i]));
        for (size_t i = 0; i < LANES; i++) {
            before[i] = rays.clearances[i];
            distance[i] += stride_for(before[i]);
        }
    }
    for (size_t i = 0; i < LANES; i++)
        g->sun[i] = sward_ease(-1, 1, least[i]);
}

/* Adds how open a cone is that leans from each normal towards `lean`. */
static void add_sky_cone(group *g, const sward_volume *volume, const float lean[3]) {
    static const float distances[] = {2.5F, 7, 15};
    sward_clearances rays;
    float open[LANES];
    for (size_t i = 0; i < LANES; i++) {
        open[i] = 1;
        rays.is_wanted[i] = true;
    }
    for (size_t k = 0; k < SWARD_COUNT(distances); k++) {
        const float width = smaller(0.4F * distances[k], WIDEST_PENUMBRA);
        for (size_t axis = 0; axis < 3; axis++)
            for (size_t i = 0; i < LANES; i++)
                rays.points[axis][i] =
                    g->points[axis][i] + 0.7F * (lean[axis] + g->normals[axis][i]) * distances[k];
        sward_clearances_take(&rays, volume);
        for (size_t i = 0; i < LANES; i++)
            open[i] = smaller(larger(0.5F + 0.5F * rays.clearances[i] / width, 0), open[i]);
    }
    for (size_t i = 0; i < LANES; i++)
        g->sky[i] += open[i];
}

static void find_sky(group *g, const sward_volume *volume) {
    static const float leans[][3] = {{0, 1, 0},
                                     {0.95F, 0.3F, 0},
                                     {0.29F, 0.3F, 0.9F},
                                     {-0.77F, 0.3F, 0.56F},
                                     {-0.77F, 0.3F, -0.56F},
                                     {0.29F, 0.3F, -0.9F}};
    const size_t cones = SWARD_COUNT(leans);
    for (size_t cone = 0; cone < cones; cone++)
        add_sky_cone(g, volume, leans[cone]);
    for (size_t i = 0; i < LANES; i++)
        g->sky[i] /= (float)cones;
}

/* Spare lanes repeat the last vertex. */
static group group_of(sward_cell chunk, const sward_voxel_vertex *vertices, size_t count) {
    const int32_t corner[3] = {chunk.x * SWARD_CHUNK, chunk.y * SWARD_CHUNK, chunk.z * SWARD_CHUNK};
    group g = {0};
    for (size_t i = 0; i < LANES; i++) {
        const sward_voxel_vertex *vertex = &vertices[i < count ? i : count - 1];
        for (size_t axis = 0; axis < 3; axis++) {
            const int32_t steps = corner[axis] * SWARD_POSITION_STEPS + vertex->position[axis];
            g.normals[axis][i] = (float)vertex->normal[axis] / INT8_MAX;
            g.points[axis][i] = (float)steps / SWARD_POSITION_STEPS + LIFT * g.normals[axis][i];
        }
    }
    return g;
}

static uint8_t to_byte(float share) {
    return (uint8_t)lrintf(share * UINT8_MAX);
}

void sward_daylight_bake(const sward_volume *volume, sward_cell chunk, const float sun[3],
                         sward_chunk_mesh *mesh) {
    for (size_t first = 0; first < mesh->vertices.count; first += LANES) {
        sward_voxel_vertex *vertices = mesh->vertices.items + first;
        const size_t left = mesh->vertices.count - first;
        const size_t count = left < LANES ? left : LANES;
        group g = group_of(chunk, vertices, count);
        find_sun(&g, volume, sun);
        find_sky(&g, volume);
        for (size_t i = 0; i < count; i++) {
            vertices[i].sun = to_byte(g.sun[i]);
            vertices[i].sky = to_byte(g.sky[i]);
        }
    }
}
