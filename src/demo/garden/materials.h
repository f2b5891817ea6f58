/* What the garden's surfaces are made of. */
#ifndef DEMO_GARDEN_MATERIALS_H
#define DEMO_GARDEN_MATERIALS_H

#include "core/workspace.h"
#include "lib/model/model.h"

typedef enum garden_material {
    GARDEN_LAWN,
    GARDEN_VERGE,
    GARDEN_EARTH,
    GARDEN_BRICK,
    GARDEN_STONE,
    GARDEN_GLAZE,
    GARDEN_CHROME,
    GARDEN_IRON,
    GARDEN_FLAME,
    GARDEN_LEAF,
    GARDEN_STALK,
    GARDEN_FERN,
    GARDEN_IVY,
    GARDEN_TUFT,
    GARDEN_DAISY,
    GARDEN_LUPIN,
    GARDEN_TOADSTOOL,
    GARDEN_MATERIALS,
} garden_material;

/* Adds them all, in that order, with their pictures. */
bool garden_load_materials(workspace *ws, sward_model *model, problem *why);

#endif
