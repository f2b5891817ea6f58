#include "scenes/voxel/walking.h"

#include "core/camera3d.h"
#include "lib/base/scalar.h"
#include "lib/voxel/ray.h"
#include "lib/voxel/walker.h"
#include "platform/clock.h"
#include "scenes/voxel/settings.h"

/* In the eye's heights, and seconds. */
#define SPEED 3.0F
#define GRAVITY 12.0F
#define LONGEST_FALL 12 /* from higher up it is a camera that has just been told to walk */
#define AFLOAT 0.25F    /* above the sea */

#define SECONDS_PER_NOTCH 0.25F
#define LONGEST_LOOK 1e5F /* voxels */
#define LONGEST_FRAME 0.1
#define STANDING 0.02F /* voxels from the ground */

static sward_accessor ground_at_eye(const world *w, const settings *all) {
    const setting_value eye = settings_value(all, &SET_CAMERA_EYE);
    const sward_cell origin = w->content.origin;
    return world_accessor(
        w, sward_anchor_near(eye.n[0] - origin.x, eye.n[1] - origin.y, eye.n[2] - origin.z));
}

/* The anchor, in the world. */
static sward_cell corner_of(const sward_accessor *ground) {
    const sward_cell origin = ground->world->origin;
    return (sward_cell){origin.x + ground->anchor.x, origin.y + ground->anchor.y,
                        origin.z + ground->anchor.z};
}

static sward_walker walker_of(const sward_accessor *ground, const settings *all) {
    const setting_value eye = settings_value(all, &SET_CAMERA_EYE);
    const sward_cell corner = corner_of(ground);
    return (sward_walker){
        {(float)(eye.n[0] - corner.x), (float)(eye.n[1] - corner.y), (float)(eye.n[2] - corner.z)},
        (float)settings_number(all, &SET_CAMERA_HEIGHT)};
}

/* Of the eye, at least. */
static float lowest_of(const sward_accessor *ground, const settings *all, float height) {
    return settings_index(all, &SET_SEA)
               ? (float)(settings_number(all, &SET_SEA_LEVEL) - corner_of(ground).y) +
                     AFLOAT * height
               : -HUGE_VALF;
}

/* The target goes with the eye. */
static void shift(settings *all, const sward_walker *from, const sward_walker *to) {
    setting_value eye = settings_value(all, &SET_CAMERA_EYE);
    setting_value target = settings_value(all, &SET_CAMERA_TARGET);
    for (size_t i = 0; i < 3; i++) {
        eye.n[i] += to->eye[i] - from->eye[i];
        target.n[i] += to->eye[i] - from->eye[i];
    }
    settings_put(all, &SET_CAMERA_EYE, eye);
    settings_put(all, &SET_CAMERA_TARGET, target);
}

static void find_forward(const settings *all, vec3 forward) {
    const setting_value eye = settings_value(all, &SET_CAMERA_EYE);
    const setting_value target = settings_value(all, &SET_CAMERA_TARGET);
    for (size_t i = 0; i < 3; i++)
        forward[i] = (float)(target.n[i] - eye.n[i]);
    glm_vec3_normalize(forward);
}

/* With no ground beneath it, it goes to what it was looking at, or else to the middle. */
static bool find_place(sward_accessor *ground, const settings *all, sward_walker *w) {
    vec3 forward;
    sward_voxel_hit hit;
    find_forward(all, forward);
    const sward_block all_ground =
        sward_block_move(sward_world_extent(ground->world),
                         (sward_cell){-ground->anchor.x, -ground->anchor.y, -ground->anchor.z});
    const float middle[3] = {(float)(all_ground.low[0] + all_ground.end[0]) / 2,
                             (float)all_ground.end[1] + 1,
                             (float)(all_ground.low[2] + all_ground.end[2]) / 2};
    if (!sward_cast_ray(ground, w->eye, forward, LONGEST_LOOK, &hit) &&
        !sward_cast_ray(ground, middle, (float[3]){0, -1, 0}, LONGEST_LOOK, &hit))
        return false;
    for (size_t i = 0; i < 3; i++)
        w->eye[i] = hit.point[i] + hit.normal[i];
    w->eye[1] += w->height;
    return true;
}

static void look_level(settings *all) {
    setting_value target = settings_value(all, &SET_CAMERA_TARGET);
    target.n[1] = settings_value(all, &SET_CAMERA_EYE).n[1];
    settings_put(all, &SET_CAMERA_TARGET, target);
}

static void settle(walking *state, sward_accessor *ground, context *c) {
    const sward_walker before = walker_of(ground, c->settings);
    sward_walker after = before;
    float drop = sward_walker_drop(ground, &after);
    const bool was_lost = isinf(drop);
    if (was_lost && find_place(ground, c->settings, &after))
        drop = sward_walker_drop(ground, &after);
    if (isinf(drop))
        return;
    drop = fminf(drop, after.eye[1] - lowest_of(ground, c->settings, after.height));
    const bool falls = c->is_interactive && !was_lost && drop > STANDING &&
                       (state->fell_at > 0 || drop < LONGEST_FALL * after.height);
    const double now = clock_seconds();
    const float seconds =
        state->fell_at > 0 ? (float)sward_min(now - state->fell_at, LONGEST_FRAME) : 0;
    *state = falls ? (walking){now, state->speed + GRAVITY * after.height * seconds} : (walking){0};
    c->is_animating |= falls;
    after.eye[1] -= falls ? fminf(drop, state->speed * seconds) : drop;
    if (was_lost || fabsf(drop) > STANDING)
        shift(c->settings, &before, &after);
    if (was_lost)
        look_level(c->settings);
}

void walking_settle(walking *state, const world *w, context *c) {
    sward_accessor ground = ground_at_eye(w, c->settings);
    settle(state, &ground, c);
    sward_accessor_close(&ground);
}

void walking_steer(const world *w, context *c, const steering *input) {
    camera3d_steer(
        c->settings, &c->viewport,
        &(steering){.drag = {input->drag[0] + input->slide[0], input->drag[1] + input->slide[1]}},
        1);
    vec3 ahead;
    find_forward(c->settings, ahead);
    ahead[1] = 0;
    glm_vec3_normalize(ahead);
    sward_accessor ground = ground_at_eye(w, c->settings);
    const sward_walker before = walker_of(&ground, c->settings);
    sward_walker after = before;
    const float on = SPEED * before.height * (input->travel[2] + SECONDS_PER_NOTCH * input->zoom);
    const float right = SPEED * before.height * input->travel[0];
    sward_walker_move(&ground, &after, on * ahead[0] - right * ahead[2],
                      on * ahead[2] + right * ahead[0]);
    after.eye[1] = fmaxf(after.eye[1], lowest_of(&ground, c->settings, after.height));
    sward_accessor_close(&ground);
    shift(c->settings, &before, &after);
}
