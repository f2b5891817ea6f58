#include "demo/garden/garden.h"

#include "demo/garden/builder.h"
#include "demo/garden/shade.h"

static bool build_parts(sward_model *model) {
    garden_builder b = {.model = model, .place = SWARD_IDENTITY, .tint = GARDEN_WHITE};
    garden_lay_ground(&b);
    garden_raise_wall(&b);
    garden_set_ornaments(&b);
    garden_grow_potted_plant(&b);
    garden_grow_undergrowth(&b);
    return !b.has_failed && sward_model_finish(model, NULL) && garden_shade(model);
}

bool garden_build(workspace *ws, sward_model *model, problem *why) {
    *model = (sward_model){0};
    const bool built =
        garden_load_materials(ws, model, why) && (build_parts(model) || PROBLEM_MEMORY(why));
    if (!built)
        sward_model_destroy(model);
    return built;
}
