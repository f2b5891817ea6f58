#include "app/model_facts.h"

bool model_facts(const sward_model *model, facts *f, problem *why) {
    (void)why;
    const sward_bounds b = model->bounds;
    facts_text(f, "kind", "model");
    facts_number(f, "triangles", (double)model->triangle_count);
    facts_list(f, "bounds", (double[]){b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z},
               model->triangle_count ? 6 : 0);
    facts_number(f, "nodes", (double)model->nodes.count);
    facts_number(f, "meshes", (double)model->meshes.count);
    facts_number(f, "cameras", (double)model->cameras.count);
    facts_number(f, "lights", (double)model->lights.count);
    return true;
}
