/* `sward layout`: a model in, and a picture of its UVs out. */
#include <string.h>

#include "app/cli/commands.h"
#include "core/output.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/image/tga_write.h"
#include "lib/formats/level/layers.h"
#include "lib/formats/model/layout_svg.h"
#include "lib/model/survey.h"
#include "scenes/model/document.h"
#include "scenes/model/permission.h"
#include "scenes/model/texgen.h"

enum { USUAL_SIDE = 1024 };

typedef struct drawing {
    workspace *workspace;
    const char *source; /* the model, for messages */
    const sward_model *model;
    bool *is_chosen;   /* by primitive */
    size_t *triangles; /* by image: those that are drawn with it as their main map */
    sward_layout layout;
    const sward_model_image *image; /* the one that most of them have, or null */
    int32_t width, height;
} drawing;

bool command_layout_check_name(const char *file, problem *why) {
    static const char *const extensions[] = {".png", ".tga", ".svg", NULL};
    return path_has_any_extension(file, extensions) ||
           PROBLEM(why, "%s: a layout is written as .png, .tga or .svg", file);
}

static bool is_named(const char *name, const char *wanted) {
    return !strcmp(wanted, "*") || !strcmp(name, wanted);
}

static bool refuse_layer(const drawing *d, const char *wanted, problem *why) {
    const sward_model *m = d->model;
    sward_name_list materials = {0};
    sward_name_list meshes = {0};
    sward_name_list nodes = {0};
    for (size_t i = 0; i < m->materials.count; i++)
        if (m->materials.items[i].name[0])
            sward_name_list_add(&materials, m->materials.items[i].name);
    for (size_t i = 0; i < m->meshes.count; i++)
        if (m->meshes.items[i].name[0])
            sward_name_list_add(&meshes, m->meshes.items[i].name);
    for (size_t i = 0; i < m->nodes.count; i++)
        if (m->nodes.items[i].name[0])
            sward_name_list_add(&nodes, m->nodes.items[i].name);
    return PROBLEM(why,
                   "%s: nothing with triangles is named '%s'. Materials: %s; meshes: %s; nodes: %s",
                   d->source, wanted, sward_name_list_text(&materials),
                   sward_name_list_text(&meshes), sward_name_list_text(&nodes));
}

/* A node's name takes in all that is under it. */
static bool choose(const drawing *d, const char *wanted, problem *why) {
    const sward_model *m = d->model;
    bool *is_within = sward_alloc(m->nodes.count, sizeof *is_within);
    if (!is_within)
        return PROBLEM_MEMORY(why);
    bool is_found = !strcmp(wanted, "*");
    for (size_t i = 0; i < m->nodes.count; i++) {
        const sward_model_node *node = &m->nodes.items[i];
        is_within[i] =
            is_named(node->name, wanted) || (node->parent != SWARD_NONE && is_within[node->parent]);
        if (node->mesh == SWARD_NONE)
            continue;
        const sward_mesh *mesh = &m->meshes.items[node->mesh];
        for (size_t k = mesh->first; k < mesh->first + mesh->count; k++)
            if (is_within[i] || is_named(mesh->name, wanted) ||
                is_named(m->materials.items[m->primitives.items[k].material].name, wanted))
                is_found = d->is_chosen[k] = true;
    }
    sward_free(is_within);
    return is_found || refuse_layer(d, wanted, why);
}

static bool choose_all(drawing *d, problem *why) {
    d->is_chosen = sward_alloc(d->model->primitives.count, sizeof *d->is_chosen);
    d->triangles = sward_alloc(d->model->images.count, sizeof *d->triangles);
    if (!d->is_chosen || !d->triangles)
        return PROBLEM_MEMORY(why);
    const char *layer = NULL;
    size_t count = 0;
    for (; (layer = argument_nth(d->workspace->arguments, &OPT_LAYER, count)); count++)
        if (!choose(d, layer, why))
            return false;
    return count || choose(d, "*", why);
}

static bool has_chosen_set(const drawing *d) {
    return setting_is_given(settings_at(&d->workspace->settings, &SET_LAYOUT_UV_SET));
}

static sward_map map_of(const drawing *d, const sward_model_material *material) {
    const sward_map own = sward_main_map(material);
    if (!has_chosen_set(d))
        return own;
    sward_map plain = sward_map_of(own.image);
    plain.uv_set = (uint32_t)settings_index(&d->workspace->settings, &SET_LAYOUT_UV_SET);
    return plain;
}

static bool add_primitive(drawing *d, const sward_mesh *mesh, const sward_primitive *p,
                          size_t *bare_count) {
    const sward_model_material *material = &d->model->materials.items[p->material];
    const sward_map map = map_of(d, material);
    if (!p->attributes[SWARD_UV + map.uv_set])
        *bare_count += p->index_count / 3;
    else if (map.image != SWARD_NONE)
        d->triangles[map.image] += p->index_count / 3;
    sward_buffer name = {0};
    sward_buffer_format(&name, "%s%s%s", mesh->name, mesh->name[0] && material->name[0] ? ": " : "",
                        material->name);
    if (!name.failed)
        sward_make_printable(name.items);
    const bool added = !name.failed && sward_layout_add(&d->layout, name.items, p, &map);
    sward_buffer_destroy(&name);
    return added;
}

static bool refuse_no_uvs(const drawing *d, problem *why) {
    if (has_chosen_set(d))
        return PROBLEM(why, "%s: there are no UVs in set %d to lay out", d->source,
                       (int)settings_index(&d->workspace->settings, &SET_LAYOUT_UV_SET));
    return PROBLEM(why, "%s: there are no UVs to lay out; --set texgen=spherical would make some",
                   d->source);
}

static bool lay_out(drawing *d, problem *why) {
    const sward_model *m = d->model;
    size_t bare_count = 0;
    for (size_t i = 0; i < m->meshes.count; i++) {
        const sward_mesh *mesh = &m->meshes.items[i];
        for (size_t k = mesh->first; k < mesh->first + mesh->count; k++)
            if (d->is_chosen[k] && !add_primitive(d, mesh, &m->primitives.items[k], &bare_count))
                return PROBLEM_MEMORY(why);
    }
    if (!d->layout.faces.count)
        return refuse_no_uvs(d, why);
    if (bare_count)
        notice("%s: triangles left out, since they have no UVs: %zu", d->source, bare_count);
    if (d->layout.outside_count)
        notice("%s: triangles that reach past the texture, and are cut at its edge: %zu", d->source,
               d->layout.outside_count);
    return true;
}

static void choose_image(drawing *d) {
    sward_name_list names = {0};
    size_t count = 0;
    size_t most = 0;
    for (size_t i = 0; i < d->model->images.count; i++) {
        const sward_model_image *image = &d->model->images.items[i];
        if (!d->triangles[i])
            continue;
        count++;
        sward_name_list_add(&names, sward_name_of(image->name).text);
        if (d->triangles[i] > most && !image->is_missing) {
            most = d->triangles[i];
            d->image = image;
        }
    }
    if (count > 1)
        notice("%s: %zu textures share this layout: %s; --layer MATERIAL draws one's alone",
               d->source, count, names.text);
}

/* Each pixel takes the texel under its centre, so that the texels' borders are true to the UVs. */
static void enlarge(const sward_image *from, const sward_image *to) {
    for (int32_t y = 0; y < to->height; y++) {
        const int32_t row = (int32_t)((y + 0.5) * from->height / to->height);
        for (int32_t x = 0; x < to->width; x++)
            memcpy(sward_image_at(to, x, y),
                   sward_image_at(from, (int32_t)((x + 0.5) * from->width / to->width), row), 4);
    }
}

static bool shrink(const drawing *d, const sward_image *from, sward_image *to, sward_error *error) {
    const sward_resize_options how = {.width = d->width, .height = d->height};
    return sward_image_resize(from, &how, to, error);
}

static bool start_picture(const drawing *d, const sward_image *backdrop, sward_image *picture,
                          sward_error *error) {
    if (backdrop && (d->width < backdrop->width || d->height < backdrop->height))
        return shrink(d, backdrop, picture, error);
    if (!sward_image_create(d->width, d->height, picture, error))
        return false;
    if (backdrop)
        enlarge(backdrop, picture);
    return true;
}

static bool write_pixels(const drawing *d, const sward_image *backdrop, const char *file,
                         sward_buffer *out, sward_error *error) {
    sward_image picture;
    if (!start_picture(d, backdrop, &picture, error))
        return false;
    size_t left_out = 0;
    const bool written =
        (sward_layout_paint(&d->layout, &picture, &left_out) || SWARD_FAIL_MEMORY(error)) &&
        (path_has_extension(file, ".tga") ? sward_tga_write : sward_png_write)(&picture, out,
                                                                               error);
    if (left_out)
        notice("%s: large triangles left out, since they lie too many deep: %zu", d->source,
               left_out);
    sward_image_destroy(&picture);
    return written;
}

static bool write_layout(drawing *d, const options *o, sward_buffer *out, problem *why) {
    choose_image(d);
    const sward_image *texture = d->image ? &d->image->pixels : NULL;
    d->width = o->has_size ? o->width : texture ? texture->width : USUAL_SIDE;
    d->height = o->has_size ? o->height : texture ? texture->height : USUAL_SIDE;
    const bool wants_texture = settings_index(&d->workspace->settings, &SET_LAYOUT_TEXTURE) != 0;
    if (wants_texture && !texture)
        notice("%s: there is no texture to draw the layout over", d->source);
    const sward_image *backdrop = wants_texture ? texture : NULL;
    if (backdrop && !permission_for_image(d->workspace, d->model, d->image, why))
        return false;
    sward_error error;
    return (path_has_extension(o->output, ".svg")
                ? sward_layout_svg_write(&d->layout, d->width, d->height, backdrop, out, &error)
                : write_pixels(d, backdrop, o->output, out, &error)) ||
           PROBLEM_IN_FILE(why, o->output, &error);
}

bool command_layout(workspace *ws, const options *o, const char *const files[2], problem *why) {
    model_document *m = command_open_model(ws, files[0], why);
    if (!m)
        return false;
    drawing d = {ws, files[0] ? files[0] : "sward", .model = &m->asset->model};
    sward_buffer out = {0};
    const bool written = texgen_bake(&ws->settings, &m->asset->model, why) &&
                         output_check(ws, o->output, why) && choose_all(&d, why) &&
                         lay_out(&d, why) && write_layout(&d, o, &out, why) &&
                         output_write(ws, o->output, &out, why);
    sward_buffer_destroy(&out);
    sward_layout_destroy(&d.layout);
    sward_free(d.is_chosen);
    sward_free(d.triangles);
    command_close(ws, &m->base);
    return written;
}
