#include "app/world_export.h"

#include <assert.h>
#include <string.h>

#include "app/bundle.h"
#include "lib/formats/voxel_glb.h"
#include "lib/formats/voxel_obj.h"
#include "scenes/output.h"
#include "scenes/voxel/tile_folder.h"

enum { NO_TILE_GREY = 128 };

bool world_export_check_name(const char *file, problem *why) {
    return path_has_extension(file, SWARD_SWVOX_EXTENSION) || path_has_extension(file, ".obj") ||
           path_has_extension(file, ".glb") ||
           PROBLEM(why,
                   "%s: a world is written as " SWARD_SWVOX_EXTENSION
                   ", and its mesh as .obj or .glb",
                   file);
}

static bool find_mean_colour(stage *s, const world *source, const tile_files *tile,
                             uint8_t colour[3], problem *why) {
    const char *file = tile->maps[MAP_COLOUR].text;
    sward_image image;
    if (!output_may_include(s, source->keeper.file.text, file, why) ||
        !stage_read_image(s, PART_TILES, file, &image, why))
        return false;
    const size_t count = (size_t)image.width * (size_t)image.height;
    assert(count > 0);
    for (size_t c = 0; c < 3; c++) {
        uint64_t sum = count / 2;
        for (size_t i = 0; i < count; i++)
            sum += image.pixels[4 * i + c];
        colour[c] = (uint8_t)(sum / count);
    }
    sward_image_destroy(&image);
    return true;
}

static bool load_palette(stage *s, world *source, sward_palette *palette, problem *why) {
    memset(palette, NO_TILE_GREY, sizeof *palette);
    material_list tiles = {0};
    bool loaded = tile_folder_list(s, &source->look, &tiles, why);
    for (size_t i = 0; loaded && i < tiles.count && i < SWARD_MAX_MATERIALS; i++)
        loaded =
            find_mean_colour(s, source, &tiles.items[i].faces[FACE_TOP], palette->colours[i], why);
    sward_free(tiles.items);
    return loaded;
}

static bool make_mesh(workbench *w, world *source, bundle *b, problem *why) {
    const sward_volume *volume = &source->content.volume;
    const bool is_obj = path_has_extension(b->file, ".obj");
    bundle_part *mtl = is_obj ? bundle_add(b, NULL, ".mtl") : NULL;
    if (is_obj && !mtl)
        return PROBLEM_MEMORY(why);
    sward_palette palette;
    if (!load_palette(&w->stage, source, &palette, why) || !output_check(&w->stage, b->file, why))
        return false;
    progress_meter meter;
    const sward_surface_options how = {settings_number(&w->stage.settings, SET_EXPORT_SCALE),
                                       &palette, progress_start(&meter, "Exporting the ground")};
    sward_error error;
    const bool made =
        is_obj ? sward_voxel_obj_write(volume, &how, mtl->name, &b->content, &mtl->content, &error)
               : sward_voxel_glb_write(volume, &how, &b->content, &error);
    progress_end(&meter);
    return made || PROBLEM_IN_FILE(why, b->file, &error);
}

/* Listing the command line's tiles makes them the world's. */
static bool make_swvox(stage *s, world *source, bundle *b, problem *why) {
    material_list tiles = {0};
    const bool listed = !s->inputs.tiles || !source->keeper.is_native ||
                        tile_folder_list(s, &source->look, &tiles, why);
    sward_free(tiles.items);
    return listed && world_keeping(source, s).write(source, s, b->file, &b->content, why);
}

bool world_export(workbench *w, world *source, const char *file, problem *why) {
    if (!world_export_check_name(file, why))
        return false;
    bundle b = {.file = file};
    const bool made = path_has_extension(file, SWARD_SWVOX_EXTENSION)
                          ? make_swvox(&w->stage, source, &b, why)
                          : make_mesh(w, source, &b, why);
    const bool written = made && bundle_write(w, &b, why);
    bundle_destroy(&b);
    return written;
}
