#include "lib/voxel/ray.h"

#include <math.h>

#include "lib/base/scalar.h"

#define SHORTEST_STEP 0.2 /* voxels */
#define STRIDE 0.6        /* of the clearance, which sculpting can leave too large */
#define NORMAL_REACH 1.5F

enum { BISECTIONS = 10 };

typedef struct ray {
    const sward_volume *volume;
    const float *from, *direction;
} ray;

static float clearance_at(const ray *r, double distance, float point[3]) {
    for (size_t i = 0; i < 3; i++)
        point[i] = (float)(r->from[i] + r->direction[i] * distance);
    return sward_volume_clearance(r->volume, point);
}

static void describe(const sward_volume *volume, sward_voxel_hit *hit) {
    float length = 0;
    for (size_t i = 0; i < 3; i++) {
        float beside[3] = {hit->point[0], hit->point[1], hit->point[2]};
        beside[i] += NORMAL_REACH;
        hit->normal[i] = sward_volume_clearance(volume, beside);
        beside[i] -= 2 * NORMAL_REACH;
        hit->normal[i] -= sward_volume_clearance(volume, beside);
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
        uint8_t density = 0;
        uint8_t material = 0;
        sward_volume_read_row(volume, voxel, 1, &density, &material);
        if (density >= SWARD_SOLID && distance < nearest) {
            nearest = distance;
            hit->material = material;
        }
    }
}

bool sward_volume_cast(const sward_volume *volume, const float from[3], const float direction[3],
                       sward_voxel_hit *hit) {
    const ray r = {volume, from, direction};
    const int32_t size[3] = {volume->size.x, volume->size.y, volume->size.z};
    double air = 0;
    double end = HUGE_VAL;
    for (size_t i = 0; i < 3; i++) {
        const double speed = direction[i] != 0 ? direction[i] : 1e-30;
        const double walls[2] = {(-1 - from[i]) / speed,
                                 (size[i] * SWARD_CHUNK + 1.0 - from[i]) / speed};
        air = sward_max(air, sward_min(walls[0], walls[1]));
        end = sward_min(end, sward_max(walls[0], walls[1]));
    }
    *hit = (sward_voxel_hit){0};
    bool was_in_air = false;
    double distance = air;
    for (;;) {
        if (!(distance < end))
            return false;
        const float clearance = clearance_at(&r, distance, hit->point);
        if (was_in_air && clearance <= 0)
            break;
        was_in_air = clearance > 0;
        air = distance;
        distance += sward_max(STRIDE * fabsf(clearance), SHORTEST_STEP);
    }
    for (int32_t i = 0; i < BISECTIONS; i++) {
        const double middle = (air + distance) / 2;
        *(clearance_at(&r, middle, hit->point) > 0 ? &air : &distance) = middle;
    }
    describe(volume, hit);
    return true;
}
