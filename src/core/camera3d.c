#include "core/camera3d.h"

#define TURN_PER_SCREEN 3.0F /* radians */
#define MARGIN 1.03F
#define STEEPEST 1.55F
#define DOLLY_PER_NOTCH 0.87F
#define FLIGHT_SPEED 40.0F     /* units a second */
#define FLIGHT_PER_NOTCH 0.15F /* seconds */
#define NEAREST 0.2F
#define FARTHEST 1e5F

/* It counts from a whole position near the eye, so that it moves smoothly far from the origin. */
typedef struct pose {
    vec3 anchor;
    vec3 eye, target;
    vec3 forward, right, up; /* unit */
    float distance;
} pose;

static setting_value value_of(const vec3 anchor, const vec3 point) {
    return (setting_value){
        {(double)anchor[0] + point[0], (double)anchor[1] + point[1], (double)anchor[2] + point[2]}};
}

static pose current_pose(const settings *all) {
    const setting_value eye = settings_value(all, &SET_CAMERA_EYE);
    const setting_value target = settings_value(all, &SET_CAMERA_TARGET);
    pose p;
    for (size_t i = 0; i < 3; i++) {
        const double whole = floor(eye.n[i]);
        p.anchor[i] = (float)whole;
        p.eye[i] = (float)(eye.n[i] - whole);
        p.target[i] = (float)(target.n[i] - whole);
    }
    glm_vec3_sub(p.target, p.eye, p.forward);
    p.distance = glm_vec3_norm(p.forward);
    if (p.distance < 1e-6F)
        glm_vec3_copy((vec3){0, 0, -1}, p.forward);
    glm_vec3_normalize(p.forward);
    glm_vec3_cross(p.forward, GLM_YUP, p.right);
    if (glm_vec3_norm(p.right) <
        1e-6F) /* from straight above, a heightmap lies as its image does */
        glm_vec3_copy(GLM_XUP, p.right);
    glm_vec3_normalize(p.right);
    glm_vec3_cross(p.right, p.forward, p.up);
    return p;
}

static float half_height(const settings *all) {
    return tanf(glm_rad((float)settings_number(all, &SET_CAMERA_FOV)) / 2);
}

void camera3d_compute(camera3d *view, const settings *all, const viewport *picture, vec3 bounds[2],
                      float reach, float sea_level) {
    pose p = current_pose(all);
    vec3 outside;
    for (size_t i = 0; i < 3; i++)
        outside[i] =
            p.eye[i] - glm_clamp(p.eye[i], bounds[0][i] - p.anchor[i], bounds[1][i] - p.anchor[i]);
    glm_vec3_copy(p.anchor, view->anchor);
    glm_vec3_copy(p.eye, view->eye);
    const float aspect = (float)picture->width / (float)picture->height;
    glm_vec3_copy(p.forward, view->forward);
    glm_vec3_scale(p.right, half_height(all) * aspect, view->right);
    glm_vec3_scale(p.up, half_height(all), view->up);

    /* The near plane goes as far out as it safely can, for the sake of 16-bit depth. */
    const float clearance = glm_vec3_norm(outside);
    const float near =
        glm_max(NEAREST, 0.2F * glm_min(clearance, fabsf(p.anchor[1] + p.eye[1] - sea_level)));
    view->far = clearance + glm_aabb_size(bounds) + reach + 1;
    mat4 lens;
    mat4 look;
    glm_perspective(2 * atanf(half_height(all)), aspect, near, view->far, lens);
    glm_look(view->eye, p.forward, p.up, look);
    glm_mat4_mul(lens, look, view->projection);
    glm_frustum_planes(view->projection, view->planes);
}

void camera3d_frame(settings *all, const viewport *picture, vec3 box[2], vec3 back) {
    vec3 target;
    vec3 axes[3]; /* right, up and back */
    glm_aabb_center(box, target);
    glm_vec3_normalize_to(back, axes[2]);
    glm_vec3_crossn(GLM_YUP, axes[2], axes[0]);
    glm_vec3_cross(axes[2], axes[0], axes[1]);
    const free_area area = viewport_free_area(picture, all, &SET_CAMERA_EYE, &SET_CAMERA_TARGET);
    const float aspect = (float)picture->width / (float)picture->height;
    const float whole = half_height(all) / MARGIN;
    const float down = whole * area.size[1];
    const float across = whole * (float)picture->width / (float)picture->height * area.size[0];
    const float lean[2] = {2 * area.shift[0] * half_height(all) * aspect,
                           -2 * area.shift[1] * half_height(all)};
    float distance = 1;
    for (size_t i = 0; i < 8; i++) {
        vec3 corner = {box[i & 1][0], box[i >> 1 & 1][1], box[i >> 2][2]};
        glm_vec3_sub(corner, target, corner);
        const float nearer = glm_dot(corner, axes[2]);
        const float needed = glm_max(fabsf(glm_dot(corner, axes[0]) + lean[0] * nearer) / across,
                                     fabsf(glm_dot(corner, axes[1]) + lean[1] * nearer) / down);
        distance = glm_max(distance, nearer + needed);
    }
    for (size_t i = 0; i < 2; i++)
        glm_vec3_muladds(axes[i], -lean[i] * distance, target);
    settings_suggest(all, &SET_CAMERA_TARGET, value_of(target, GLM_VEC3_ZERO));
    glm_vec3_scale(axes[2], distance, axes[2]);
    settings_suggest(all, &SET_CAMERA_EYE, value_of(target, axes[2]));
}

void camera3d_aim(settings *all, const viewport *picture, vec3 eye, vec3 subject) {
    const free_area area = viewport_free_area(picture, all, &SET_CAMERA_EYE, &SET_CAMERA_TARGET);
    const float aspect = (float)picture->width / (float)picture->height;
    const float height = 2 * half_height(all) * glm_vec3_distance(eye, subject);
    vec3 back;
    vec3 right;
    vec3 up;
    vec3 aside;
    glm_vec3_sub(eye, subject, back);
    glm_vec3_crossn(GLM_YUP, back, right);
    glm_vec3_crossn(back, right, up);
    glm_vec3_scale(right, -area.shift[0] * height * aspect, aside);
    glm_vec3_muladds(up, area.shift[1] * height, aside);
    settings_suggest(all, &SET_CAMERA_EYE, value_of(eye, GLM_VEC3_ZERO));
    settings_suggest(all, &SET_CAMERA_TARGET, value_of(subject, aside));
}

static void turn(pose *p, float right, float down) {
    const float yaw = atan2f(p->right[2], p->right[0]) + right;
    const float pitch =
        glm_clamp(asinf(glm_clamp(p->forward[1], -1, 1)) - down, -STEEPEST, STEEPEST);
    glm_vec3_copy((vec3){sinf(yaw) * cosf(pitch), sinf(pitch), -cosf(yaw) * cosf(pitch)},
                  p->forward);
}

void camera3d_steer(settings *all, const viewport *picture, const steering *input, float unit) {
    pose p = current_pose(all);
    const bool flies = settings_index(all, &SET_CAMERA_MODE) != CAMERA_ORBIT;
    const float per_pixel = 1 / (float)picture->height;
    const float speed = flies ? FLIGHT_SPEED * unit : glm_max(p.distance / 2, unit);
    const float slide = 2 * half_height(all) * p.distance * per_pixel;

    vec3 ahead;
    if (flies)
        glm_vec3_copy(p.forward, ahead);
    else
        glm_vec3_cross(GLM_YUP, p.right, ahead);
    float *fixed = flies ? p.eye : p.target; /* what a turn leaves where it is */
    glm_vec3_muladds(p.right, speed * input->travel[0] - slide * input->slide[0], fixed);
    glm_vec3_muladds(p.up, slide * input->slide[1], fixed);
    glm_vec3_muladds(GLM_YUP, speed * input->travel[1], fixed);
    glm_vec3_muladds(
        ahead, speed * (input->travel[2] + (flies ? FLIGHT_PER_NOTCH * input->zoom : 0)), fixed);

    const float rate = TURN_PER_SCREEN * per_pixel * (flies ? half_height(all) : 1);
    turn(&p, rate * input->drag[0], rate * input->drag[1]);
    const float distance = glm_clamp(p.distance * (flies ? 1 : powf(DOLLY_PER_NOTCH, input->zoom)),
                                     unit, FARTHEST * unit);
    float *swung = flies ? p.target : p.eye;
    glm_vec3_copy(fixed, swung);
    glm_vec3_muladds(p.forward, flies ? distance : -distance, swung);
    settings_put(all, &SET_CAMERA_EYE, value_of(p.anchor, p.eye));
    settings_put(all, &SET_CAMERA_TARGET, value_of(p.anchor, p.target));
}
