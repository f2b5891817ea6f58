#include "scenes/voxel/export/tile_shaders.h"

#include <string.h>

#include "core/godot_export.h"
#include "core/output.h"
#include "lib/base/number.h"
#include "lib/formats/godot/stex.h"
#include "lib/formats/image/atlas_json.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/json_text.h"
#include "lib/texture/bleed.h"

/* Templates */

typedef enum blank {
    ATLAS_GLSL,
    TRIPLANAR_GLSL,
    TILES_GLSL,
    TILES_STRING,
    LAYOUT,
    ATLAS_CELLS,
    ATLAS_TEXEL,
    ATLAS_TILE,
    MATERIALS,
    IS_PIXEL_ART,
    SNAPS_LEVEL,
    REPEATS_PER_UNIT,
    REPEATS_PER_VOXEL,
    ORIGIN,
    BLANK_COUNT
} blank;

static const char *const blank_names[BLANK_COUNT] = {
    [ATLAS_GLSL] = "@atlas.glsl@",
    [TRIPLANAR_GLSL] = "@triplanar.glsl@",
    [TILES_GLSL] = "@tiles.glsl@",
    [TILES_STRING] = "@tiles.glsl as a string@",
    [LAYOUT] = "@layout@",
    [ATLAS_CELLS] = "@atlas_cells@",
    [ATLAS_TEXEL] = "@atlas_texel@",
    [ATLAS_TILE] = "@atlas_tile@",
    [MATERIALS] = "@materials@",
    [IS_PIXEL_ART] = "@is_pixel_art@",
    [SNAPS_LEVEL] = "@snaps_level@",
    [REPEATS_PER_UNIT] = "@repeats_per_unit@",
    [REPEATS_PER_VOXEL] = "@repeats_per_voxel@",
    [ORIGIN] = "@origin@",
};

typedef struct tile_export {
    export_job *job;
    const tile_loader *tiles;
    sward_buffer values[BLANK_COUNT];
} tile_export;

static bool fail_for_memory(const tile_export *t) {
    export_fail_for_memory(t->job);
    return false;
}

static bool read_stock(const tile_export *t, const char *name, sward_buffer *content) {
    scene_job *base = &t->job->base;
    const path root = path_folder(base->workspace.assets.text);
    return workspace_read(&base->workspace, path_join(root.text, name).text, content,
                          &base->job.why);
}

static bool fill_in(const tile_export *t, const char *name, sward_buffer *out) {
    sward_buffer text;
    if (!read_stock(t, name, &text))
        return false;
    for (size_t at = 0; at < text.count;) {
        const char *rest = text.items + at;
        size_t found = *rest == '@' ? 0 : BLANK_COUNT;
        while (found < BLANK_COUNT &&
               strncmp(rest, blank_names[found], strlen(blank_names[found])) != 0)
            found++;
        if (found == BLANK_COUNT) {
            sward_buffer_add(out, text.items + at++, 1);
            continue;
        }
        sward_buffer_add(out, t->values[found].items, t->values[found].count);
        out->failed |= t->values[found].failed;
        at += strlen(blank_names[found]);
    }
    sward_buffer_destroy(&text);
    return !out->failed || fail_for_memory(t);
}

/* GLSL ES takes no integer for a float. */
static void write_floats(sward_buffer *out, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const sward_number_text number = sward_number_write(values[i]);
        sward_buffer_format(out, "%s%s%s", i ? ", " : "", number.text,
                            strpbrk(number.text, ".e") ? "" : ".0");
    }
}

static void note_numbers(tile_export *t, sward_cell origin) {
    const settings *all = &t->job->base.workspace.settings;
    const tile_set *set = &t->tiles->set;
    const sward_atlas_numbers atlas = sward_atlas_numbers_of(&set->layout);
    const double tile = settings_number(all, &SET_VOXEL_TILE);
    const double in_repeats[3] = {fmod(origin.x, tile) / tile, fmod(origin.y, tile) / tile,
                                  fmod(origin.z, tile) / tile};
    write_floats(&t->values[ATLAS_CELLS], atlas.cells, 3);
    write_floats(&t->values[ATLAS_TEXEL], atlas.texel, 2);
    write_floats(&t->values[ATLAS_TILE], atlas.tile, 3);
    write_floats(&t->values[MATERIALS], (double[]){set->count, set->first_sided, set->side_count},
                 3);
    write_floats(&t->values[REPEATS_PER_VOXEL], &(double){1 / tile}, 1);
    write_floats(&t->values[REPEATS_PER_UNIT],
                 &(double){1 / (tile * settings_number(all, &SET_EXPORT_SCALE))}, 1);
    write_floats(&t->values[ORIGIN], in_repeats, 3);
    sward_buffer_text(&t->values[IS_PIXEL_ART], t->tiles->style.is_nearest ? "true" : "false");
    sward_buffer_text(&t->values[SNAPS_LEVEL], t->tiles->has_odd_art ? "true" : "false");
}

static void destroy(tile_export *t) {
    for (size_t i = 0; i < BLANK_COUNT; i++)
        sward_buffer_destroy(&t->values[i]);
}

/* Files */

/* Beside the export, under the template's own name. */
static side_file *add_filled(const tile_export *t, const char *name) {
    side_file *file = export_add(t->job, name, path_extension(name));
    return (file || fail_for_memory(t)) && fill_in(t, name, &file->content) ? file : NULL;
}

/* The heights in its alpha are dropped, since a browser may multiply the colours by them. */
static bool write_atlas(const tile_loader *tiles, sward_atlas *atlas, sward_buffer *png) {
    if (!tile_loader_pack(tiles, tiles->colours, atlas))
        return false;
    sward_image_make_opaque(&atlas->image);
    return sward_png_write(&atlas->image, png, NULL);
}

static bool add_atlas(tile_export *t) {
    const tile_set *set = &t->tiles->set;
    const char *names[MOST_TILES];
    for (int32_t i = 0; i < set->count + set->side_count; i++)
        names[i] = set->names[i < set->count ? i : i - set->count + set->first_sided];
    side_file *png = export_add(t->job, "tiles", ".png");
    side_file *json = png ? export_add(t->job, "tiles", ".atlas.json") : NULL;
    sward_atlas atlas = {0};
    const bool has_png = json && write_atlas(t->tiles, &atlas, &png->content);
    sward_atlas_destroy(&atlas);
    if (!has_png ||
        !sward_atlas_json_write(
            &set->layout, &(sward_atlas_names){png->name, names, set->count + set->side_count},
            &json->content, NULL))
        return fail_for_memory(t);
    sward_buffer_add(&t->values[LAYOUT], json->content.items, json->content.count - strlen("\n"));
    return true;
}

static bool add_for_gl(export_job *e, const tile_loader *tiles) {
    tile_export t = {e, tiles, .values = {{0}}};
    note_numbers(&t, (sward_cell){0});
    bool added = add_atlas(&t) && read_stock(&t, "shaders/lib/atlas.glsl", &t.values[ATLAS_GLSL]) &&
                 read_stock(&t, "shaders/lib/triplanar.glsl", &t.values[TRIPLANAR_GLSL]) &&
                 fill_in(&t, "assets/engines/tiles.glsl", &t.values[TILES_GLSL]);
    if (added && t.values[TILES_GLSL].items)
        sward_json_quote(&t.values[TILES_STRING], t.values[TILES_GLSL].items);
    added = added && add_filled(&t, "assets/engines/tiles.vert") &&
            add_filled(&t, "assets/engines/tiles.frag") &&
            add_filled(&t, "assets/engines/tiles.js");
    destroy(&t);
    return added;
}

static bool add_godot_textures(export_job *e, const tile_loader *tiles, sward_godot_tiles *names) {
    side_file *atlas = export_add(e, "tiles", ".stex");
    side_file *probe = atlas ? export_add(e, "probe", ".stex") : NULL;
    sward_buffer png = {0};
    sward_atlas packed = {0};
    const bool added =
        probe && write_atlas(tiles, &packed, &png) &&
        sward_stex_write(&png, SWARD_STEX_FILTER, &atlas->content, NULL) &&
        sward_stex_write_grey_mips(&packed.probe,
                                   SWARD_STEX_MIPMAPS | SWARD_STEX_REPEAT | SWARD_STEX_FILTER,
                                   &probe->content, NULL);
    sward_buffer_destroy(&png);
    sward_atlas_destroy(&packed);
    if (added)
        *names = (sward_godot_tiles){.atlas = atlas->name, .probe = probe->name};
    return added;
}

static bool add_for_godot(export_job *e, const tile_loader *tiles, sward_cell origin,
                          sward_godot_tiles *names) {
    tile_export t = {e, tiles, .values = {{0}}};
    note_numbers(&t, origin);
    const side_file *file = add_godot_textures(e, tiles, names) || fail_for_memory(&t)
                                ? add_filled(&t, "assets/engines/tiles.shader")
                                : NULL;
    names->shader = file ? file->name : NULL;
    destroy(&t);
    return file != NULL;
}

/* Loading */

static bool may_include_sides(world_export *j) {
    scene_job *base = &j->base.base;
    const material_list *materials = &j->tiles.listing.materials;
    for (const material_files *each = materials->items; each < SWARD_END(*materials); each++)
        if (!output_may_include(&base->workspace, j->base.source.text,
                                each->faces[FACE_SIDE].maps[MAP_COLOUR].text, &base->job.why))
            return false;
    return true;
}

static bool begin_loading(tile_loader *l, world_export *j) {
    scene_job *base = &j->base.base;
    const settings *all = &base->workspace.settings;
    if (!may_include_sides(j))
        return false;
    SWARD_SWAP(l->source, j->tiles);
    l->refuses_missing = true;
    l->style = (texture_style){.limit = settings_index(all, &SET_ATLAS_MAX_SIZE),
                               .is_nearest = settings_index(all, &SET_FILTER) == FILTER_NEAREST};
    return workspace_copy(&base->workspace, &l->base.workspace) || PROBLEM_MEMORY(&base->job.why);
}

/* What the loader reads is an input of the export. */
static bool take_results(tile_loader *l, step_result result, scene_job *base) {
    dependencies_merge(&base->workspace.read, &l->base.workspace.read);
    if (result == STEP_FAILED)
        base->job.why = l->base.job.why;
    return result != STEP_FAILED;
}

step_result tile_shaders_step(tile_shaders *shaders, world_export *j) {
    static step_result (*const phases[])(void *) = {tile_loader_list, tile_loader_decode,
                                                    tile_loader_plan, tile_loader_build_mips};
    tile_loader *l = &shaders->loader;
    export_job *e = &j->base;
    progress_step(&e->base.job.progress, "Packing the tiles");
    if (shaders->phase == SWARD_COUNT(phases))
        return step_done_if(export_is_godot(e)
                                ? add_for_godot(e, l, j->content.origin, &shaders->for_godot)
                                : add_for_gl(e, l));
    if (!shaders->phase && !begin_loading(l, j))
        return STEP_FAILED;
    const step_result result = phases[shaders->phase](l);
    shaders->phase += result == STEP_DONE;
    return take_results(l, result, &e->base) ? STEP_AGAIN : STEP_FAILED;
}

void tile_shaders_destroy(tile_shaders *shaders) {
    tile_loader_destroy(&shaders->loader);
    workspace_destroy(&shaders->loader.base.workspace);
}
