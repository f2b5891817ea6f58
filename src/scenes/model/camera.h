/* The model scene's camera: the free one, or one of the file's. */
#ifndef SCENES_MODEL_CAMERA_H
#define SCENES_MODEL_CAMERA_H

#include "core/context.h"
#include "lib/model/model.h"
#include "scenes/model/settings.h"

typedef struct model_camera {
    sward_transform pose; /* rigid, and facing along its -z */
    bool is_orthographic;
    float half_size[2]; /* of the picture, one unit ahead */
    float near, far;
    float pixels[2];
} model_camera;

/* The model's bounds, or if those have no size a box to stand for them. */
sward_bounds camera_subject(const sward_model *model);

sward_vec3 camera_point(const settings *all, setting_id id);

/* The one that model.camera asks for, or null for the free camera. */
const sward_camera *camera_of_file(const settings *all, const sward_model *model);

model_camera camera_of(const settings *all, const viewport *picture, const sward_model *model);

/* Moving one of the file's cameras hands over to the free one, from where that stood. */
void camera_steer(settings *all, const viewport *picture, const sward_model *model,
                  const steering *input);

/* Places are in pixels from the top left corner. The ray's direction is a unit vector. */
sward_ray camera_ray(const model_camera *view, float x, float y);

/* False if the point is behind the eye. */
bool camera_project(const model_camera *view, sward_vec3 point, float place[2]);

/* Sets the uniforms of shaders/model/view.glsl. */
void camera_bind(const model_camera *view, const gfx_program *program);

#endif
