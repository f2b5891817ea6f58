/* Cameras and lights, from the terms that Collada and FBX use. */
#ifndef IMPORT_VIEWS_H
#define IMPORT_VIEWS_H

#include "lib/model/model.h"

/* In radians, and `aspect` is width over height. */
static inline float vertical_fov(float horizontal, float aspect) {
    return 2 * atanf(tanf(horizontal / 2) / aspect);
}

/* Both mend what is out of range, and are false when memory runs out. */
bool views_add_camera(sward_model *model, sward_camera camera);

/* The light's colour has its strength in it. */
bool views_add_light(sward_model *model, sward_light light);

#endif
