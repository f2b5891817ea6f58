#include "lib/voxel/walker.h"

#include <math.h>

#include "lib/voxel/ray.h"

/* Voxels. */
#define PACE 0.25F
#define GIRTH 0.5F /* keeps the near plane out of walls */

#define STEP_UP 0.35F /* of the height */
#define STEEPEST 0.6F /* the least y of the normal of ground that can be climbed: 53 degrees */

enum { MOST_PACES = 256, DEEPEST_DIG = 4096 };

/* The ground under the knees. */
static bool find_ground(sward_accessor *ground, const sward_walker *w, sward_voxel_hit *hit) {
    const float bottom =
        (float)(sward_world_extent(ground->world).low[1] - ground->anchor.y - DEEPEST_DIG);
    const float knees[3] = {w->eye[0], w->eye[1] - (1 - STEP_UP) * w->height, w->eye[2]};
    return sward_accessor_clearance(ground, knees) > 0 &&
           sward_cast_ray(ground, knees, (float[3]){0, -1, 0}, knees[1] - bottom, hit);
}

float sward_walker_drop(sward_accessor *ground, const sward_walker *walker) {
    sward_voxel_hit hit;
    sward_walker lifted = *walker;
    const float top =
        (float)(sward_world_extent(ground->world).end[1] - ground->anchor.y) + walker->height + 1;
    const bool is_buried =
        sward_accessor_clearance(ground, (float[3]){walker->eye[0],
                                                    walker->eye[1] - (1 - STEP_UP) * walker->height,
                                                    walker->eye[2]}) <= 0;
    bool is_found = find_ground(ground, &lifted, &hit);
    while (is_buried && !is_found && (lifted.eye[1] += 1) < top + 1)
        is_found = find_ground(ground, &lifted, &hit);
    return is_found ? walker->eye[1] - walker->height - hit.point[1] : HUGE_VALF;
}

static float room_at_eye(sward_accessor *ground, const sward_walker *w, float x, float z) {
    return sward_accessor_clearance(ground, (float[3]){w->eye[0] + x, w->eye[1], w->eye[2] + z});
}

static bool try_pace(sward_accessor *ground, sward_walker *w, float x, float z) {
    sward_walker next = {{w->eye[0] + x, w->eye[1], w->eye[2] + z}, w->height};
    sward_voxel_hit hit;
    if (!find_ground(ground, &next, &hit))
        return false;
    const float rise = hit.point[1] + w->height - w->eye[1];
    if (rise > PACE / 8 && hit.normal[1] < STEEPEST && hit.normal[0] * x + hit.normal[2] * z < 0)
        return false;
    next.eye[1] += fmaxf(rise, -2 * PACE);
    if (room_at_eye(ground, &next, 0, 0) < fminf(GIRTH, room_at_eye(ground, w, 0, 0)))
        return false;
    *w = next;
    return true;
}

/* A pace that is blocked is turned further and further aside, and shortened to match. */
void sward_walker_move(sward_accessor *ground, sward_walker *walker, float x, float z) {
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
            has_moved = try_pace(ground, walker, scale * (x * cosine - z * sine),
                                 scale * (x * sine + z * cosine));
        }
    }
}
