/* Someone on foot, who keeps to the ground and out of it. */
#include <math.h>

#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/base/scalar.h"
#include "lib/voxel/ray.h"

/* Voxels. */
#define PACE 0.25F
#define GIRTH 0.5F     /* keeps the near plane out of walls */
#define STANDING 0.02F /* from the ground */

#define STEP_UP 0.35F /* of the height */
#define STEEPEST 0.6F /* the least y of the normal of ground that can be climbed: 53 degrees */

enum { MOST_PACES = 256, DEEPEST_DIG = 4096, TALLEST = 64 };

/* A walker, whose eye counts from the accessor's anchor. */
typedef struct body {
    float eye[3], height;
    bool is_standing, stops_at_edge;
} body;

static bool is_buried(sward_accessor *ground, const body *b) {
    const float knees[3] = {b->eye[0], b->eye[1] - (1 - STEP_UP) * b->height, b->eye[2]};
    return sward_accessor_clearance(ground, knees) <= 0;
}

static float bottom_of(const sward_accessor *ground) {
    return (float)(sward_world_extent(ground->world).low[1] - ground->anchor.y - DEEPEST_DIG);
}

/* The ground under the knees, which are not buried. */
static bool find_ground(sward_accessor *ground, const body *b, sward_voxel_hit *hit) {
    const float knees[3] = {b->eye[0], b->eye[1] - (1 - STEP_UP) * b->height, b->eye[2]};
    return sward_cast_ray(ground, knees, (float[3]){0, -1, 0}, knees[1] - bottom_of(ground), hit);
}

/* How far the feet are above the ground beneath them, or below the surface that is over them if
 * they are buried. Infinite where there is neither. */
static float drop_of(sward_accessor *ground, const body *b) {
    const int32_t top = sward_world_extent(ground->world).end[1] - ground->anchor.y + 2 * TALLEST;
    body lifted = *b;
    if (is_buried(ground, b))
        for (int32_t y = (int32_t)fmaxf(0, bottom_of(ground) - b->eye[1]);
             y < top && is_buried(ground, &lifted); y++)
            lifted.eye[1] = b->eye[1] + (float)y;
    sward_voxel_hit hit;
    return find_ground(ground, &lifted, &hit) ? b->eye[1] - b->height - hit.point[1] : HUGE_VALF;
}

/* It may not bring the eye nearer to the ground than its girth. */
static bool try_place(sward_accessor *ground, body *b, const body *next) {
    if (sward_accessor_clearance(ground, next->eye) <
        fminf(GIRTH, sward_accessor_clearance(ground, b->eye)))
        return false;
    *b = *next;
    return true;
}

static bool try_pace(sward_accessor *ground, body *b, float x, float z) {
    body next = *b;
    sward_voxel_hit hit;
    next.eye[0] += x;
    next.eye[2] += z;
    if (is_buried(ground, &next))
        return false;
    const bool has_ground = find_ground(ground, &next, &hit);
    const float rise = has_ground ? hit.point[1] + b->height - b->eye[1] : -HUGE_VALF;
    if ((!has_ground && b->stops_at_edge) ||
        (rise > PACE / 8 && hit.normal[1] < STEEPEST && hit.normal[0] * x + hit.normal[2] * z < 0))
        return false;
    next.is_standing &= rise > -2 * PACE;
    next.eye[1] += rise > 0 || next.is_standing ? rise : 0;
    return try_place(ground, b, &next);
}

/* A pace that is blocked is turned further and further aside, and shortened to match. */
static void move(sward_accessor *ground, body *b, float x, float z) {
    static const float turns[] = {0, 0.4F, -0.4F, 0.8F, -0.8F, 1.2F, -1.2F}; /* radians */
    const float length = hypotf(x, z);
    const int32_t paces = (int32_t)fminf(ceilf(length / PACE), MOST_PACES);
    bool has_moved = true;
    for (int32_t i = 0; has_moved && i < paces; i++) {
        has_moved = false;
        for (size_t k = 0; !has_moved && k < sizeof turns / sizeof *turns; k++) {
            const float cosine = cosf(turns[k]);
            const float sine = sinf(turns[k]);
            const float scale = cosine * fminf(1 / (float)paces, PACE / length);
            has_moved = try_pace(ground, b, scale * (x * cosine - z * sine),
                                 scale * (x * sine + z * cosine));
        }
    }
}

/* False if it has met a roof. */
static bool ascend(sward_accessor *ground, body *b, float distance) {
    const int32_t paces = (int32_t)fminf(ceilf(distance / PACE), MOST_PACES);
    for (int32_t i = 0; i < paces; i++) {
        body next = *b;
        next.eye[1] += fminf(distance / (float)paces, PACE);
        if (!try_place(ground, b, &next))
            return false;
    }
    return true;
}

/* Returns the new speed. With no ground it falls no further than a point may be. */
static float fall(sward_accessor *ground, body *b, const sward_world_walker *w, float seconds) {
    const double speed = w->vertical_speed - (double)w->gravity * seconds;
    const float rise = (float)sward_clamp((w->vertical_speed + speed) / 2 * seconds,
                                          -sward_max(w->eye[1] + SWARD_VOXEL_LIMIT, 0), TALLEST);
    const bool is_free = rise <= 0 || ascend(ground, b, rise);
    const float drop = drop_of(ground, b);
    const float descent = fmaxf(-rise, 0);
    b->is_standing = speed <= 0 && drop <= descent + STANDING;
    b->eye[1] -= b->is_standing ? drop : fminf(drop, descent);
    return b->is_standing ? 0 : (float)sward_clamp(speed, -SWARD_VOXEL_LIMIT, is_free ? speed : 0);
}

/* The caller's walker */

SWARD_PUBLIC sward_world_walker sward_world_walker_defaults(void) {
    return (sward_world_walker){.height = 4, .gravity = 48, .stops_at_edge = true};
}

static bool check_walker(const sward_world_walker *w, sward_error *error) {
    if (!sward_is_between(w->height, 0.5, TALLEST))
        return SWARD_FAIL(error, "the walker's height is %g, and must be from 0.5 to %d",
                          (double)w->height, TALLEST);
    return sward_point_check(w->eye, "the walker's eye", error) &&
           ((isfinite(w->gravity) && w->gravity >= 0 && isfinite(w->vertical_speed)) ||
            SWARD_FAIL(error, "the walker's gravity or speed is out of range"));
}

/* Only what it has moved by is added, so that the eye keeps its precision. */
static bool take_place(sward_accessor *ground, const body *before, const body *after,
                       sward_world_walker *w, sward_error *error) {
    sward_accessor_close(ground);
    if (ground->failed)
        return SWARD_FAIL_MEMORY(error);
    for (size_t i = 0; i < 3; i++)
        w->eye[i] += after->eye[i] - before->eye[i];
    w->is_standing = after->is_standing;
    return true;
}

static bool land(const sward_world *world, sward_world_walker *w, sward_error *error) {
    body before = {.height = w->height};
    sward_accessor ground = sward_accessor_at(world, w->eye, before.eye);
    body after = before;
    const float drop = drop_of(&ground, &before);
    after.is_standing = !isinf(drop);
    after.eye[1] -= after.is_standing ? drop : 0;
    return take_place(&ground, &before, &after, w, error);
}

/* From far off, floats find the ground only roughly, so it looks again from there. */
SWARD_PUBLIC bool sward_world_stand(const sward_world *world, sward_world_walker *walker,
                                    sward_error *error) {
    sward_world_walker w = *walker;
    if (!check_walker(&w, error) || !land(world, &w, error) ||
        (fabs(w.eye[1] - walker->eye[1]) > DEEPEST_DIG && !land(world, &w, error)))
        return false;
    w.vertical_speed = w.is_standing ? 0 : w.vertical_speed;
    *walker = w;
    return true;
}

SWARD_PUBLIC bool sward_world_walk(const sward_world *world, sward_world_walker *walker, float x,
                                   float z, float seconds, sward_error *error) {
    if (!check_walker(walker, error))
        return false;
    if (!isfinite(hypotf(x, z)) || !isfinite(seconds) || seconds < 0)
        return SWARD_FAIL(error, "the walker cannot go %g,%g in %g seconds", (double)x, (double)z,
                          (double)seconds);
    body before = {.height = walker->height,
                   .is_standing = walker->is_standing && walker->vertical_speed <= 0,
                   .stops_at_edge = walker->stops_at_edge};
    sward_accessor ground = sward_accessor_at(world, walker->eye, before.eye);
    body after = before;
    move(&ground, &after, x, z);
    const float speed = fall(&ground, &after, walker, seconds);
    if (!take_place(&ground, &before, &after, walker, error))
        return false;
    walker->vertical_speed = speed;
    return true;
}
