#include "scenes/model/garden.h"

#include "lib/model/shapes.h"

bool garden_build(stage *s, sward_model *model, problem *why) {
    (void)s;
    sward_primitive knot;
    sward_error error;
    sward_model_material chrome = sward_model_material_defaults();
    chrome.metal = 1;
    chrome.roughness = 0;
    *model = (sward_model){0};
    bool built = sward_solid_build(SWARD_KNOT, &knot);
    knot.material = 0;
    built = built && sward_model_add_mesh(model, "knot", &knot) != SWARD_NONE &&
            SWARD_PUSH(model->materials, chrome) &&
            SWARD_PUSH(model->nodes, (sward_model_node){sward_name_of("knot"), SWARD_NONE, 0,
                                                        SWARD_IDENTITY, SWARD_IDENTITY}) &&
            sward_model_finish(model, &error);
    if (!built)
        sward_model_destroy(model);
    return built || PROBLEM_MEMORY(why);
}
