/* The numbers and words that glTF's reader and writers share. Most come from GL. */
#ifndef SWARD_FORMATS_MODEL_GLTF_NUMBERS_H
#define SWARD_FORMATS_MODEL_GLTF_NUMBERS_H

#include "lib/formats/model/mesh_codecs.h"
#include "lib/model/primitive.h"

enum {
    SWARD_GLTF_NEAREST = 9728,
    SWARD_GLTF_LINEAR = 9729,
    SWARD_GLTF_NEAREST_MIP = 9984,
    SWARD_GLTF_TRILINEAR = 9987
};
enum { SWARD_GLTF_REPEAT = 10497, SWARD_GLTF_CLAMP = 33071, SWARD_GLTF_MIRROR = 33648 };

#define SWARD_GLTF_DRACO "KHR_draco_mesh_compression"
#define SWARD_GLTF_MESHOPT "EXT_meshopt_compression", "KHR_meshopt_compression"
/* Extensions that only say how the same things are stored. */
#define SWARD_GLTF_STORAGE \
    "KHR_mesh_quantization", "EXT_texture_webp", SWARD_GLTF_DRACO, SWARD_GLTF_MESHOPT
#define SWARD_GLTF_GLOSSY "KHR_materials_pbrSpecularGlossiness"

static inline const char *sward_gltf_attribute_name(sward_attribute attribute) {
    static const char *const names[SWARD_ATTRIBUTES] = {"POSITION",   "NORMAL",     "TANGENT",
                                                        "COLOR_0",    "TEXCOORD_0", "TEXCOORD_1",
                                                        "TEXCOORD_2", "TEXCOORD_3"};
    return names[attribute];
}

/* These are in the order of the model's own enums, and end with a null. */
#define SWARD_GLTF_ALPHA_MODES "OPAQUE", "MASK", "BLEND", NULL
#define SWARD_GLTF_LIGHT_KINDS "directional", "point", "spot", NULL

#endif
