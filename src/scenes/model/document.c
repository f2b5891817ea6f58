#include "scenes/model/document.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "demo/garden/garden.h"
#include "import/model_file.h"
#include "lib/base/scalar.h"
#include "lib/formats/image/texture_file.h"
#include "lib/model/shapes.h"
#include "scenes/model/overrides.h"
#include "scenes/model/snapshot.h"

#define SOLID_ROUGHNESS 0.5F
#define SOLID_GREY 0.3F /* with no colour map, so that bumps show */

/* Built-in shapes */

static bool build_solid(sward_model *model, int32_t shape, bool is_mirror, problem *why) {
    const setting_text name = setting_choice(&SET_MODEL_SHAPE, shape);
    const sward_solid solid = (sward_solid)(shape - FIRST_SOLID);
    sward_model_material material = sward_model_material_defaults();
    material.name = sward_model_string(model, name.text);
    material.metal = is_mirror ? 1 : 0;
    material.roughness = is_mirror ? 0 : SOLID_ROUGHNESS;
    for (size_t c = 0; c < 3 && !is_mirror; c++)
        material.colour[c] = SOLID_GREY;
    material.is_double_sided = solid == SWARD_PLANE;
    sward_primitive p;
    if (!sward_solid_build(solid, &p))
        return PROBLEM_MEMORY(why);
    p.material = 0;
    const sward_model_node node = {material.name, SWARD_NONE,
                                   sward_model_add_mesh(model, name.text, &p),
                                   .local = SWARD_IDENTITY};
    return (node.mesh != SWARD_NONE && SWARD_PUSH(model->materials, material) &&
            SWARD_PUSH(model->nodes, node) && sward_model_finish(model, NULL)) ||
           PROBLEM_MEMORY(why);
}

const char *model_texture(const built_in *recipe, const workspace *ws) {
    const bool is_opened = recipe->texture.text[0] && !recipe->is_cube &&
                           !settings_at(&ws->settings, &SET_MODEL_TEXTURE)->is_set;
    return is_opened ? recipe->texture.text : workspace_file(ws, &SET_MODEL_TEXTURE, &OPT_TEXTURE);
}

const char *model_sky(const built_in *recipe, const workspace *ws) {
    return recipe->is_cube && !settings_at(&ws->settings, &SET_MODEL_SKYBOX)->is_set
               ? recipe->texture.text
               : workspace_file(ws, &SET_MODEL_SKYBOX, &OPT_SKYBOX);
}

static const char *bump_of(const workspace *ws) {
    return workspace_file(ws, &SET_MODEL_BUMP, &OPT_BUMP);
}

static uint64_t texture_key(const built_in *recipe, const workspace *ws) {
    return sward_mix_text(0, model_texture(recipe, ws));
}

uint64_t model_art_key(const built_in *recipe, const workspace *ws) {
    return sward_mix_text(texture_key(recipe, ws), bump_of(ws));
}

static void note_first_art(model_document *m, const workspace *ws) {
    m->art_key = m->first_art_key = model_art_key(&m->built_in, ws);
    m->stamps.texture = texture_key(&m->built_in, ws);
}

int32_t model_usual_shape(const built_in *recipe, const workspace *ws) {
    if (recipe->is_cube)
        return FIRST_SOLID + SWARD_SPHERE;
    return model_texture(recipe, ws) || bump_of(ws) ? FIRST_SOLID + SWARD_CUBE : SHAPE_GARDEN;
}

bool model_build_shape(sward_model *model, const built_in *recipe, workspace *ws, problem *why) {
    const char *texture = model_texture(recipe, ws);
    const char *bump = bump_of(ws);
    const int32_t shape = settings_index(&ws->settings, &SET_MODEL_SHAPE);
    const bool is_bare = shape != SHAPE_GARDEN && !recipe->is_cube && !texture && !bump;
    uint32_t grid = SWARD_NONE;
    const bool built = (shape == SHAPE_GARDEN ? garden_build(ws, model, why)
                                              : build_solid(model, shape, recipe->is_cube, why)) &&
                       overrides_apply(model, ws, texture, bump, why) &&
                       (!is_bare || overrides_load_grid(model, ws, &grid, why));
    overrides_apply_grid(model, grid);
    return built;
}

static void suggest(const document *d, settings *all) {
    const model_document *m = (const model_document *)d;
    if (m->was_built_in)
        settings_suggest(all, &SET_MODEL_SHAPE, (setting_value){{m->built_in.usual_shape}});
}

bool model_replace_shape(model_document *m, model_asset **asset, int32_t shape,
                         const workspace *ws) {
    for (size_t i = 0; i < m->stamps.list.count; i++)
        if (!asset_unshare_image(m->asset, m->stamps.list.items[i].image))
            return false;
    if (!stamps_move(&m->stamps, &m->asset->model, &(*asset)->model, texture_key(&m->built_in, ws)))
        return false;
    model_asset *old = m->asset;
    m->asset = *asset;
    *asset = old;
    m->shape = shape;
    m->art_key = model_art_key(&m->built_in, ws);
    return true;
}

/* Reading */

static bool opens(sward_content found, const sward_buffer *content) {
    (void)content;
    return found.kind == SWARD_CONTENT_MODEL || found.kind == SWARD_CONTENT_TEXTURE;
}

static void note_file(void *ws, const char *name) {
    dependencies_add(&((workspace *)ws)->read, name);
}

static void warn(void *ws, const char *text) {
    workspace_tell(ws, false, "%s", text);
}

static bool has_six_faces(const sward_buffer *content) {
    sward_texture texture;
    return sward_texture_inspect(content->items, content->count, false, &texture, NULL, NULL) &&
           texture.face_count == SWARD_CUBE_FACES;
}

static bool read_built_in(model_document *m, const sward_buffer *texture, workspace *ws,
                          problem *why) {
    built_in *recipe = &m->built_in;
    *recipe = (built_in){m->base.file.name, texture && has_six_faces(texture), SHAPE_GARDEN};
    recipe->usual_shape = model_usual_shape(recipe, ws);
    note_first_art(m, ws);
    m->was_built_in = true;
    suggest(&m->base, &ws->settings);
    m->shape = settings_index(&ws->settings, &SET_MODEL_SHAPE);
    return model_build_shape(&m->asset->model, recipe, ws, why);
}

static bool apply_art(sward_model *model, workspace *ws, problem *why) {
    return overrides_apply(model, ws, model_texture(&(built_in){0}, ws), bump_of(ws), why);
}

static void ignore_warning(void *ws, const char *text) {
    (void)ws, (void)text;
}

bool model_read_again(model_asset *asset, const char *file, workspace *ws, problem *why) {
    const model_reading how = {
        note_file, ignore_warning, ws, settings_flip(&ws->settings), &asset->original, true};
    sward_buffer content = {0};
    const bool is_read =
        file_read(file, &content, why) && model_file_read(file, &content, &how, &asset->model, why);
    sward_buffer_destroy(&content);
    return is_read && apply_art(&asset->model, ws, why);
}

/* A file that was saved here has the user's textures already. */
static bool read_model(document *d, const document_reading *reading, problem *why) {
    model_document *m = (model_document *)d;
    workspace *ws = reading->workspace;
    const sward_buffer *content = reading->content;
    m->asset = asset_create();
    if (!m->asset)
        return PROBLEM_MEMORY(why);
    const sward_content_kind kind =
        content ? sward_sniff(content->items, content->count).kind : SWARD_CONTENT_IMAGE;
    if (kind == SWARD_CONTENT_TEXTURE || kind == SWARD_CONTENT_IMAGE)
        return read_built_in(m, content, ws, why);
    const model_reading how = {note_file,
                               warn,
                               ws,
                               settings_flip(&ws->settings),
                               reading->is_for_export ? NULL : &m->asset->original,
                               settings_know_flip(&ws->settings)};
    d->file.is_native = reading->is_own_save;
    if (!model_file_read(d->file.name.text, content, &how, &m->asset->model, why))
        return false;
    if (!m->asset->model.triangle_count && !reading->is_for_export)
        workspace_tell(ws, false, "%s: this model has no triangles to show", d->file.name.text);
    note_first_art(m, ws);
    return reading->is_own_save || apply_art(&m->asset->model, ws, why);
}

/* Marks */

bool model_stamp(model_document *m, uint32_t image, sward_damage mark,
                 const sward_bake_options *uvs) {
    return asset_unshare_image(m->asset, image) &&
           stamps_add(&m->stamps, &m->asset->model, image, mark, uvs);
}

bool model_undo(model_document *m, bool is_redo) {
    const stamps *all = &m->stamps;
    if (all->done == (is_redo ? all->list.count : 0))
        return true;
    if (!asset_unshare_image(m->asset, all->list.items[all->done - !is_redo].image))
        return false;
    stamps_undo(&m->stamps, &m->asset->model, is_redo);
    return true;
}

/* A mark is a line: the bytes of its fields in hexadecimal, and then its image's name. */
enum { MARK_BYTES = offsetof(stamp, clean), MARK_DIGITS = 2 * MARK_BYTES };

static bool list_marks(const document *d, const workspace *ws, sward_buffer *text) {
    const model_document *m = (const model_document *)d;
    if (!d->file.is_demo || !model_is_built_in(m) || model_texture(&m->built_in, ws) || bump_of(ws))
        return false;
    sward_buffer_format(text, "%d\n", (int)m->shape);
    for (size_t i = 0; i < m->stamps.done; i++) {
        const stamp *mark = &m->stamps.list.items[i];
        for (size_t k = 0; k < MARK_BYTES; k++)
            sward_buffer_format(text, "%02x", ((const uint8_t *)mark)[k]);
        sward_buffer_format(text, "%s\n", m->asset->model.images.items[mark->image].name);
    }
    return !text->failed;
}

static bool read_mark(const sward_model *model, const char **text, stamp *mark) {
    const char *end = strchr(*text, '\n');
    if (!end || end - *text < MARK_DIGITS)
        return false;
    for (size_t k = 0; k < MARK_BYTES; k++, *text += 2)
        ((uint8_t *)mark)[k] = (uint8_t)strtoul((char[]){(*text)[0], (*text)[1], '\0'}, NULL, 16);
    sward_name name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)(end - *text), *text);
    *text = end + 1;
    mark->image = sward_model_find_image(model, name.text);
    return mark->image != SWARD_NONE;
}

static bool redo_marks(document *d, const char *text) {
    model_document *m = (model_document *)d;
    char *first = NULL;
    bool is_done = strtol(text, &first, 10) == m->shape && *first == '\n';
    for (const char *at = first + 1; is_done && *at;) {
        stamp mark = {0};
        is_done = read_mark(&m->asset->model, &at, &mark);
        m->stamps.made = mark.mark.seed - 1;
        is_done = is_done && model_stamp(m, mark.image, mark.mark, &mark.uvs);
    }
    while (!is_done && m->stamps.done && model_undo(m, false))
        continue;
    return is_done;
}

static revision revision_of(const document *d) {
    const model_document *m = (const model_document *)d;
    const uint64_t art = m->art_key ^ m->first_art_key;
    return (revision){stamps_state(&m->stamps) ^ art,
                      (m->stamps.list.count ? m->stamps.made : 0) + (art != 0)};
}

static bool take_snapshot(document *d, const workspace *ws, const char *file, bool is_recovery,
                          snapshot *out) {
    model_document *m = (model_document *)d;
    return model_snapshot(m->asset, &m->stamps, ws, file, is_recovery, out);
}

static bool may_save(const document *d, workspace *ws, problem *why) {
    return model_may_save(((const model_document *)d)->asset, ws, why);
}

static bool is_cold(const document *d) {
    const model_document *m = (const model_document *)d;
    return m->expects_stamps && m->asset->pngs.count < m->asset->model.images.count;
}

static void destroy(document *d) {
    model_document *m = (model_document *)d;
    stamps_destroy(&m->stamps);
    asset_release(m->asset);
}

const document_type model_document_type = {
    .size = sizeof(model_document),
    .extension = ".glb",
    .demo_stem = "model",
    .follows_flip = true,
    .opens_what = "a model, a texture",
    .opens = opens,
    .read = read_model,
    .suggest = suggest,
    .revision = revision_of,
    .snapshot = take_snapshot,
    .may_save = may_save,
    .is_cold = is_cold,
    .list_edits = list_marks,
    .redo_edits = redo_marks,
    .destroy = destroy,
};
