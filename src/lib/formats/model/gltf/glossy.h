/* From diffuse, specular and gloss to colour, metal and roughness. */
#ifndef SWARD_FORMATS_MODEL_GLTF_GLOSSY_H
#define SWARD_FORMATS_MODEL_GLTF_GLOSSY_H

#include "lib/model/model.h"

typedef struct sward_glossy {
    float specular[3], gloss;
} sward_glossy;

/* `material` comes with its diffuse colour and map. `map` has specular in its colours and gloss in
 * its alpha. It gives a new surface map, and a new colour map if any of it is metal, which `known`
 * keeps for other materials. False when memory runs out. */
bool sward_glossy_convert(sward_model *model, const sward_glossy *glossy, const sward_map *map,
                          sward_lookup *known, sward_model_material *material);

#endif
