#include "lib/voxel/ray.h"

#include <math.h>

#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/base/scalar.h"

#define SHORTEST_STEP 0.2 /* voxels */
#define STRIDE 0.6        /* of the clearance, which sculpting can leave too large */
#define NORMAL_REACH 1.5F
#define LONGEST_STEP 2.5
#define FARTHEST (7.0F * SWARD_VOXEL_LIMIT) /* between any two points that may be given */

enum { BISECTIONS = 10, LARGEST_SKIP = 14, SKIP_STEP = 3 }; /* the skips are powers of two */

typedef struct ray {
    sward_accessor *ground;
    const float *from, *direction;
} ray;

static float clearance_at(const ray *r, double distance, float point[3]) {
    for (size_t i = 0; i < 3; i++)
        point[i] = (float)(r->from[i] + r->direction[i] * distance);
    return sward_accessor_clearance(r->ground, point);
}

static void describe(sward_accessor *ground, sward_voxel_hit *hit) {
    float length = 0;
    for (size_t i = 0; i < 3; i++) {
        float beside[3] = {hit->point[0], hit->point[1], hit->point[2]};
        beside[i] += NORMAL_REACH;
        hit->normal[i] = sward_accessor_clearance(ground, beside);
        beside[i] -= 2 * NORMAL_REACH;
        hit->normal[i] -= sward_accessor_clearance(ground, beside);
        length = hypotf(length, hit->normal[i]);
    }
    for (size_t i = 0; i < 3; i++)
        hit->normal[i] = length > 0 ? hit->normal[i] / length : (float)(i == 1);
    float nearest = HUGE_VALF; /* of the solid voxels round it */
    for (int32_t i = 0; i < 8; i++) {
        const sward_cell voxel = {(int32_t)floorf(hit->point[0]) + (i & 1),
                                  (int32_t)floorf(hit->point[1]) + (i >> 1 & 1),
                                  (int32_t)floorf(hit->point[2]) + (i >> 2)};
        const float distance =
            hypotf(hypotf((float)voxel.x - hit->point[0], (float)voxel.y - hit->point[1]),
                   (float)voxel.z - hit->point[2]);
        uint8_t material = 0;
        const uint8_t density = sward_accessor_voxel(ground, voxel, &material);
        if (density >= SWARD_SOLID && distance < nearest) {
            nearest = distance;
            hit->material = material;
        }
    }
}

/* Classifies the cube of this size that the ray is in, and finds where it leaves. */
static sward_filling cross_cube(const ray *r, double distance, int32_t bits, double *exit) {
    const int32_t anchor[3] = {r->ground->anchor.x, r->ground->anchor.y, r->ground->anchor.z};
    const int32_t side = 1 << bits;
    sward_block cube;
    *exit = HUGE_VAL;
    for (size_t i = 0; i < 3; i++) {
        const double start = (double)anchor[i] + r->from[i];
        cube.low[i] = (int32_t)floor((start + r->direction[i] * distance) / side) * side;
        cube.end[i] = cube.low[i] + side + 1;
        if (r->direction[i] != 0)
            *exit = sward_min(*exit, (cube.low[i] + (r->direction[i] > 0 ? side : 0) - start) /
                                         r->direction[i]);
    }
    *exit = sward_max(*exit, distance) + SHORTEST_STEP / 4;
    return sward_world_classify(r->ground->world, cube, &(sward_block){0});
}

/* Steps on until it goes from air into ground, between `air` and `distance`. */
static bool march(const ray *r, double reach, double *air, double *distance) {
    double known[LARGEST_SKIP + 1] = {0}; /* by size, how far cubes are known to have surface */
    bool was_in_air = false;
    while (*distance < reach) {
        sward_filling filling = SWARD_BOTH;
        double exit = 0;
        for (int32_t bits = LARGEST_SKIP; bits >= SWARD_CHUNK_BITS && filling == SWARD_BOTH;
             bits -= SKIP_STEP) {
            if (*distance < known[bits])
                continue;
            filling = cross_cube(r, *distance, bits, &exit);
            known[bits] = filling == SWARD_BOTH ? exit : 0;
        }
        const float clearance = filling == SWARD_BOTH ? clearance_at(r, *distance, (float[3]){0})
                                : filling == SWARD_ALL_AIR ? 1
                                                           : -1;
        if (was_in_air && clearance <= 0)
            return true;
        was_in_air = clearance > 0;
        *air = filling == SWARD_BOTH ? *distance : exit - SHORTEST_STEP / 2;
        *distance = filling == SWARD_BOTH
                        ? *distance + sward_max(STRIDE * fabsf(clearance), SHORTEST_STEP)
                        : exit;
    }
    return false;
}

bool sward_cast_ray(sward_accessor *ground, const float from[3], const float direction[3],
                    float reach, sward_voxel_hit *hit) {
    const ray r = {ground, from, direction};
    double air = 0;
    double distance = 0;
    *hit = (sward_voxel_hit){0};
    if (!march(&r, reach + LONGEST_STEP, &air, &distance))
        return false;
    for (int32_t i = 0; i < BISECTIONS; i++) {
        const double middle = (air + distance) / 2;
        *(clearance_at(&r, middle, hit->point) > 0 ? &air : &distance) = middle;
    }
    hit->distance = (float)((air + distance) / 2);
    describe(ground, hit);
    return hit->distance <= reach;
}

static sward_world_hit in_world(const sward_voxel_hit *hit, const double point[3]) {
    return (sward_world_hit){{point[0], point[1], point[2]},
                             hit->distance,
                             {hit->normal[0], hit->normal[1], hit->normal[2]},
                             hit->material};
}

SWARD_PUBLIC bool sward_world_raycast(const sward_world *world, const double from[3],
                                      const float direction[3], float reach, sward_world_hit *hit) {
    float unit[3];
    float place[3];
    sward_voxel_hit found;
    bool is_hit =
        reach > 0 && sward_point_check(from, "", NULL) && sward_direction_of(direction, unit);
    if (is_hit) {
        sward_accessor ground = sward_accessor_at(world, from, place);
        is_hit =
            sward_cast_ray(&ground, place, unit, fminf(reach, FARTHEST), &found) && !ground.failed;
        sward_accessor_close(&ground);
    }
    double point[3];
    for (size_t i = 0; is_hit && i < 3; i++)
        point[i] = from[i] - place[i] + found.point[i];
    if (hit)
        *hit = is_hit ? in_world(&found, point) : (sward_world_hit){0};
    return is_hit;
}

SWARD_PUBLIC bool sward_world_sample(const sward_world *world, const double point[3],
                                     sward_world_hit *sample, sward_error *error) {
    sward_voxel_hit found = {0};
    bool is_found = sward_point_check(point, "the point", error);
    if (is_found) {
        sward_accessor ground = sward_accessor_at(world, point, found.point);
        found.distance = sward_accessor_clearance(&ground, found.point);
        describe(&ground, &found);
        sward_accessor_close(&ground);
        is_found = !ground.failed || SWARD_FAIL_MEMORY(error);
    }
    *sample = is_found ? in_world(&found, point) : (sward_world_hit){0};
    return is_found;
}
