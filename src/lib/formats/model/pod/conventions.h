/* Where POD's way of saying a thing is not ours. The reader and the writer share these. */
#ifndef SWARD_FORMATS_MODEL_POD_CONVENTIONS_H
#define SWARD_FORMATS_MODEL_POD_CONVENTIONS_H

#include "lib/base/space.h"
#include "lib/texture/srgb.h"

/* POD's cameras and lights face along -y with -z up. These turn one of its nodes into one that
 * faces along -z with y up, and back. */
#define POD_TO_OUR_AIM ((sward_transform){{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 0}})
#define POD_FROM_OUR_AIM ((sward_transform){{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 0}})

/* 45 degrees, for a camera that has no angle of its own. */
#define POD_USUAL_FOV 0.7853982F

/* Its colours go to the screen as they are, so they are sRGB. */
static inline float pod_colour_to_linear(float srgb) {
    return (float)sward_srgb_decode(srgb);
}

static inline float pod_colour_from_linear(float light) {
    return (float)sward_srgb_encode(light);
}

/* Shininess is a share of GL's largest exponent. Blinn's exponent n has the highlight of a
 * roughness r where n + 2 = 2 / r^4. */
enum { POD_LARGEST_EXPONENT = 128 };

static inline float pod_roughness_of(float shininess) {
    return sqrtf(sqrtf(2 / (fminf(fmaxf(shininess, 0), 1) * POD_LARGEST_EXPONENT + 2)));
}

static inline float pod_shininess_of(float roughness) {
    const float fourth = roughness * roughness * roughness * roughness;
    return fourth > 0 ? fminf(fmaxf((2 / fourth - 2) / POD_LARGEST_EXPONENT, 0), 1) : 1;
}

#endif
