#include "scenes/voxel/walking.h"

#include "core/camera3d.h"
#include "lib/base/scalar.h"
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

static sward_world_walker walker_of(const settings *all) {
    const setting_value eye = settings_value(all, &SET_CAMERA_EYE);
    sward_world_walker walker = sward_world_walker_defaults();
    memcpy(walker.eye, eye.n, sizeof walker.eye);
    walker.height = (float)settings_number(all, &SET_CAMERA_HEIGHT);
    walker.gravity = GRAVITY * walker.height;
    return walker;
}

/* Of the eye, at least. */
static double lowest_of(const settings *all, float height) {
    return settings_index(all, &SET_SEA) ? settings_number(all, &SET_SEA_LEVEL) + AFLOAT * height
                                         : -HUGE_VAL;
}

/* The target goes with the eye. */
static void move_eye(settings *all, const double to[3]) {
    setting_value eye = settings_value(all, &SET_CAMERA_EYE);
    setting_value target = settings_value(all, &SET_CAMERA_TARGET);
    for (size_t i = 0; i < 3; i++) {
        target.n[i] += to[i] - eye.n[i];
        eye.n[i] = to[i];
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
static bool find_place(const sward_world *ground, const settings *all, sward_world_walker *w) {
    vec3 forward;
    sward_world_hit hit;
    sward_voxel_box box;
    find_forward(all, forward);
    sward_world_bounds(ground, &box);
    const double middle[3] = {(box.low[0] + box.end[0]) / 2.0, box.end[1] + 1,
                              (box.low[2] + box.end[2]) / 2.0};
    if (!sward_world_raycast(ground, w->eye, forward, LONGEST_LOOK, &hit) &&
        !sward_world_raycast(ground, middle, (float[3]){0, -1, 0}, LONGEST_LOOK, &hit))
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

void walking_settle(walking *state, const world *w, context *c) {
    sward_world_walker walker = walker_of(c->settings);
    sward_world_walker landed = walker;
    if (!sward_world_stand(w->content, &landed, NULL))
        return;
    const bool was_lost = !landed.is_standing;
    if (was_lost && !(find_place(w->content, c->settings, &landed) &&
                      sward_world_stand(w->content, &landed, NULL) && landed.is_standing))
        return;
    landed.eye[1] = fmax(landed.eye[1], lowest_of(c->settings, walker.height));
    const double drop = walker.eye[1] - landed.eye[1];
    const double now = clock_seconds();
    const float seconds =
        state->fell_at > 0 ? (float)sward_min(now - state->fell_at, LONGEST_FRAME) : 0;
    walker.vertical_speed = -state->speed;
    const bool falls = c->is_interactive && !was_lost && drop > STANDING &&
                       (state->fell_at > 0 || drop < LONGEST_FALL * walker.height) &&
                       sward_world_walk(w->content, &walker, 0, 0, seconds, NULL);
    *state = falls ? (walking){now, -walker.vertical_speed} : (walking){0};
    c->is_animating |= falls;
    if (was_lost || fabs(drop) > STANDING)
        move_eye(c->settings, falls && walker.eye[1] > landed.eye[1] ? walker.eye : landed.eye);
    if (was_lost)
        look_level(c->settings);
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
    sward_world_walker walker = walker_of(c->settings);
    const float on = SPEED * walker.height * (input->travel[2] + SECONDS_PER_NOTCH * input->zoom);
    const float right = SPEED * walker.height * input->travel[0];
    walker.is_standing = true; /* so it follows the ground downhill */
    if (!sward_world_walk(w->content, &walker, on * ahead[0] - right * ahead[2],
                          on * ahead[2] + right * ahead[0], 0, NULL))
        return;
    walker.eye[1] = fmax(walker.eye[1], lowest_of(c->settings, walker.height));
    move_eye(c->settings, walker.eye);
}
