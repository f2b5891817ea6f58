#include "scenes/model/camera.h"

#include "core/camera3d.h"

/* In sizes of the model. */
#define CLOSEST 0.004F
#define SLACK 0.01F
#define TINIEST 1e-6F

sward_bounds camera_subject(const sward_model *model) {
    const sward_bounds b = model->bounds;
    if (!sward_bounds_are_empty(b) && isnormal(sward_bounds_size(b)))
        return b;
    const sward_vec3 middle = sward_bounds_are_empty(b) ? (sward_vec3){0, 0, 0} : b.min;
    const sward_vec3 half = {1, 1, 1};
    return (sward_bounds){sward_vec3_sub(middle, half), sward_vec3_add(middle, half)};
}

sward_vec3 camera_point(const settings *all, setting_id id) {
    const setting_value value = settings_value(all, id);
    return (sward_vec3){(float)value.n[0], (float)value.n[1], (float)value.n[2]};
}

const sward_camera *camera_of_file(const settings *all, const sward_model *model) {
    const size_t number = (size_t)settings_index(all, &SET_MODEL_CAMERA);
    return number && number <= model->cameras.count ? &model->cameras.items[number - 1] : NULL;
}

static sward_transform pose_of(const sward_model *model, const sward_camera *camera) {
    const sward_transform *world = &model->nodes.items[camera->node].world;
    sward_transform pose = sward_transform_looking(world->z, (sward_vec3){0, 0, 0}, world->y);
    pose.origin = world->origin;
    return pose;
}

static float depth_of(const model_camera *view, sward_vec3 point) {
    return -sward_vec3_dot(sward_vec3_sub(point, view->pose.origin), view->pose.z);
}

/* The least length that matters, which shrinks as the camera closes in on its target. */
static float unit_of(const settings *all, float size) {
    const float range = sward_vec3_length(
        sward_vec3_sub(camera_point(all, &SET_CAMERA_EYE), camera_point(all, &SET_CAMERA_TARGET)));
    return sward_clampf(range / 4, TINIEST * size, CLOSEST * size);
}

/* The planes hug the model, for the sake of 16-bit depth. */
static void fit_planes(model_camera *view, sward_bounds b, const sward_camera *camera, float unit) {
    const float size = sward_bounds_size(b);
    float near = INFINITY;
    float far = 0;
    for (size_t i = 0; i < 8; i++) {
        const float depth =
            depth_of(view, (sward_vec3){(i & 1 ? b.max : b.min).x, (i & 2 ? b.max : b.min).y,
                                        (i & 4 ? b.max : b.min).z});
        near = fminf(near, depth * (1 - SLACK) - SLACK * size);
        far = fmaxf(far, depth * (1 + SLACK) + SLACK * size);
    }
    const float least = camera && camera->near > 0 ? camera->near : unit / 4;
    view->near = fmaxf(near, least);
    view->far =
        fmaxf(camera && camera->far > 0 ? fminf(far, camera->far) : far, view->near * (1 + SLACK));
}

model_camera camera_of(const settings *all, const viewport *picture, const sward_model *model) {
    const sward_camera *camera = camera_of_file(all, model);
    const float fov = camera ? camera->fov : glm_rad((float)settings_number(all, &SET_CAMERA_FOV));
    const float half_height = camera && fov == 0 ? camera->half_height : tanf(fov / 2);
    model_camera view = {
        .pose = camera ? pose_of(model, camera)
                       : sward_transform_looking(camera_point(all, &SET_CAMERA_EYE),
                                                 camera_point(all, &SET_CAMERA_TARGET),
                                                 (sward_vec3){0, 1, 0}),
        .is_orthographic = fov == 0,
        .half_size = {half_height * (float)picture->width / (float)picture->height, half_height},
        .pixels = {(float)picture->width, (float)picture->height}};
    const sward_bounds subject = camera_subject(model);
    fit_planes(&view, subject, camera, unit_of(all, sward_bounds_size(subject)));
    return view;
}

static void put_point(settings *all, setting_id id, sward_vec3 point) {
    settings_put(all, id, (setting_value){{point.x, point.y, point.z}});
}

void camera_steer(settings *all, const viewport *picture, const sward_model *model,
                  const steering *input) {
    const sward_bounds subject = camera_subject(model);
    const float size = sward_bounds_size(subject);
    if (camera_of_file(all, model)) {
        const model_camera view = camera_of(all, picture, model);
        const float depth = fmaxf(depth_of(&view, sward_bounds_centre(subject)), size / 4);
        put_point(all, &SET_CAMERA_EYE, view.pose.origin);
        put_point(all, &SET_CAMERA_TARGET,
                  sward_transform_point(&view.pose, (sward_vec3){0, 0, -depth}));
        setting_reset(settings_at(all, &SET_MODEL_CAMERA));
    }
    camera3d_steer(all, picture, input, unit_of(all, size));
}

static sward_ray ray_of(sward_vec3 from, sward_vec3 along, float near, float far) {
    return (sward_ray){{from.x, from.y, from.z}, {along.x, along.y, along.z}, near, far};
}

sward_ray camera_ray(const model_camera *view, float x, float y) {
    const sward_vec3 aside = {(2 * x / view->pixels[0] - 1) * view->half_size[0],
                              (1 - 2 * y / view->pixels[1]) * view->half_size[1], 0};
    if (view->is_orthographic)
        return ray_of(sward_transform_point(&view->pose, aside), sward_vec3_scale(view->pose.z, -1),
                      view->near, view->far);
    const sward_vec3 ahead =
        sward_transform_vector(&view->pose, (sward_vec3){aside.x, aside.y, -1});
    const float stretch = sward_vec3_length(ahead);
    return ray_of(view->pose.origin, sward_vec3_unit(ahead), view->near * stretch,
                  view->far * stretch);
}

bool camera_project(const model_camera *view, sward_vec3 point, float place[2]) {
    const sward_vec3 offset = sward_vec3_sub(point, view->pose.origin);
    const float depth = view->is_orthographic ? 1 : depth_of(view, point);
    if (depth <= 0)
        return false;
    place[0] = (1 + sward_vec3_dot(offset, view->pose.x) / depth / view->half_size[0]) *
               view->pixels[0] / 2;
    place[1] = (1 - sward_vec3_dot(offset, view->pose.y) / depth / view->half_size[1]) *
               view->pixels[1] / 2;
    return true;
}

void camera_bind(const model_camera *view, const gfx_program *program) {
    const float *half = view->half_size;
    const sward_transform *pose = &view->pose;
    mat4 projection;
    if (view->is_orthographic)
        glm_ortho(-half[0], half[0], -half[1], half[1], view->near, view->far, projection);
    else
        glm_perspective(2 * atanf(half[1]), half[0] / half[1], view->near, view->far, projection);
    gfx_set_floats(program, "u_projection", projection[0], 16);
    GFX_SET(program, "u_camera", pose->x.x, pose->x.y, pose->x.z, pose->y.x, pose->y.y, pose->y.z,
            pose->z.x, pose->z.y, pose->z.z);
    GFX_SET(program, "u_spread", view->is_orthographic ? 0 : half[0],
            view->is_orthographic ? 0 : half[1]);
}
