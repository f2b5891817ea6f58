#include "import/views.h"

#define USUAL_FOV 0.7F
#define USUAL_NEAR 0.1F

bool views_add_camera(sward_model *model, sward_camera camera) {
    if (!(camera.half_height > 0 && isfinite(camera.half_height)))
        camera.half_height = 0;
    if (camera.half_height > 0)
        camera.fov = 0;
    else if (!(camera.fov > 0 && camera.fov < (float)SWARD_PI))
        camera.fov = USUAL_FOV;
    if (!(camera.near > 0 && isfinite(camera.near)))
        camera.near = USUAL_NEAR;
    if (!(camera.far > camera.near && isfinite(camera.far)))
        camera.far = 0;
    if (!(camera.aspect > 0 && isfinite(camera.aspect)))
        camera.aspect = 0;
    return SWARD_PUSH(model->cameras, camera);
}

bool views_add_light(sward_model *model, sward_light light) {
    light.strength = 0;
    for (size_t i = 0; i < 3; i++) {
        light.colour[i] = isfinite(light.colour[i]) ? fmaxf(light.colour[i], 0) : 0;
        light.strength = fmaxf(light.strength, light.colour[i]);
    }
    for (size_t i = 0; i < 3; i++)
        light.colour[i] = light.strength > 0 ? light.colour[i] / light.strength : 1;
    light.outer = light.kind == SWARD_SPOT ? fmaxf(fminf(light.outer, (float)SWARD_PI / 2), 0) : 0;
    light.inner = fmaxf(fminf(light.inner, light.outer), 0);
    return SWARD_PUSH(model->lights, light);
}
