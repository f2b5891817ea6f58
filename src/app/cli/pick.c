#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/cli/commands.h"
#include "scenes/model/regions.h"
#include "scenes/model/render_model.h"

/* The shortest decimal that gives the same float, so that 0.1 is not 0.100000001490116. */
static double shortest(float value) {
    char text[32];
    int digits = FLT_DIG;
    do
        snprintf(text, sizeof text, "%.*g", digits++, value);
    while (strtof(text, NULL) != value && digits <= FLT_DECIMAL_DIG);
    return strtod(text, NULL) + 0.0;
}

static void list_floats(facts *f, const char *name, const float *values, size_t count) {
    double numbers[3];
    for (size_t i = 0; i < count; i++)
        numbers[i] = shortest(values[i]);
    facts_list(f, name, numbers, count);
}

static void list_vector(facts *f, const char *name, sward_vec3 v) {
    list_floats(f, name, (float[3]){v.x, v.y, v.z}, 3);
}

static void describe(const render_model *model, const arguments *given, const sward_image *mask,
                     const sward_model_pick *pick, facts *f) {
    const sward_model_node *node = &model->shown.nodes.items[pick->node];
    const sward_spot *spot = &pick->spot;
    const uint8_t *rgba = spot->rgba;
    facts_truth(f, "hit", true);
    facts_printable(f, "node", node->name);
    facts_printable(f, "mesh", model->shown.meshes.items[node->mesh].name);
    facts_printable(f, "material", sward_picked_material(&model->shown, pick)->name);
    facts_number(f, "triangle", pick->triangle);
    facts_truth(f, "front", pick->hit.is_front);
    facts_number(f, "distance", shortest(pick->hit.distance));
    list_vector(f, "position", spot->position);
    list_vector(f, "normal", spot->normal);
    list_floats(f, "barycentric", pick->hit.barycentrics, 3);
    if (spot->has_uv)
        list_floats(f, "uv", spot->uv, 2);
    else
        facts_null(f, "uv");
    if (spot->has_texel) {
        facts_list(f, "texel", (double[]){spot->texel[0], spot->texel[1]}, 2);
        facts_list(f, "rgba", (double[]){rgba[0], rgba[1], rgba[2], rgba[3]}, 4);
    } else {
        facts_null(f, "texel");
        facts_null(f, "rgba");
    }
    const sward_name region = region_at(given, mask, &model->shown, pick);
    if (region.text[0])
        facts_text(f, "region", region.text);
    else if (mask->pixels)
        facts_null(f, "region");
}

static bool cast(render_model *model, settings *all, const options *o, problem *why) {
    const viewport picture = {.width = o->width, .height = o->height};
    render_model_suggest(model, &model->framing, all, &picture);
    if (!render_model_check_camera(model, all, why))
        return false;
    const double *r = o->ray;
    if (o->has_pixel)
        return render_model_pick_at(model, all, &picture, (float)floor(o->pixel[0]) + 0.5F,
                                    (float)floor(o->pixel[1]) + 0.5F, o->wants_all, why);
    const double length = hypot(r[3], hypot(r[4], r[5]));
    const sward_ray ray = {{(float)r[0], (float)r[1], (float)r[2]},
                           {(float)(r[3] / length), (float)(r[4] / length), (float)(r[5] / length)},
                           0,
                           INFINITY};
    return render_model_pick(model, all, &picture, &ray, o->wants_all, why);
}

static bool print_picks(const render_model *model, const sward_image *mask, const options *o,
                        problem *why) {
    facts f = facts_start(o->as_json);
    if (o->wants_all)
        facts_open_objects(&f, "hits");
    else if (!model->picks.count)
        facts_truth(&f, "hit", false);
    for (size_t i = 0; i < model->picks.count; i++) {
        if (o->wants_all)
            facts_open_object(&f, NULL);
        describe(model, &o->arguments, mask, &model->picks.items[i], &f);
        if (o->wants_all)
            facts_close_object(&f);
    }
    if (o->wants_all)
        facts_close_objects(&f);
    return facts_finish(&f, true, why);
}

bool command_pick(workspace *ws, const options *o, const char *const files[2], problem *why) {
    const char *mask_file = workspace_file(ws, &SET_MODEL_MASK, &OPT_MASK);
    model_document *m = command_open_model(ws, files[0], why);
    render_model model = {0};
    sward_image mask = {0};
    const bool picked = m && (!mask_file || workspace_read_data(ws, mask_file, &mask, why)) &&
                        render_model_of(&model, m, ws, why) &&
                        cast(&model, &ws->settings, o, why) && print_picks(&model, &mask, o, why);
    sward_image_destroy(&mask);
    render_model_destroy(&model);
    command_close(ws, (document *)m);
    return picked;
}
