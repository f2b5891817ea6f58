/* The model scene's camera: the free one, or one of the file's. */
#ifndef SCENES_MODEL_LENS_H
#define SCENES_MODEL_LENS_H

#include "lib/model/bvh.h"
#include "lib/model/model.h"
#include "scenes/scene.h"

typedef struct lens {
    sward_transform pose; /* rigid, and facing along its -z */
    bool is_orthographic;
    float half_size[2]; /* of the picture, one unit ahead */
    float near, far;
    float pixels[2];
} lens;

/* The model's bounds, or if those have no size a box to stand for them. */
sward_bounds lens_subject(const sward_model *model);

sward_vec3 lens_point(const stage *s, setting_id id);

/* The one that model.camera asks for, or null for the free camera. */
const sward_camera *lens_file_camera(const stage *s, const sward_model *model);

lens lens_of(const stage *s, const sward_model *model);

/* Moving one of the file's cameras hands over to the free one, from where that stood. */
void lens_steer(stage *s, const sward_model *model, const steering *input);

/* Places are in pixels from the top left corner. The ray's direction is a unit vector. */
sward_ray lens_ray(const lens *view, float x, float y);

/* False if the point is behind the eye. */
bool lens_project(const lens *view, sward_vec3 point, float place[2]);

/* Sets the uniforms of shaders/model/view.glsl. */
void lens_bind(const lens *view, const gfx_program *program);

#endif
