#include "app/world_export.h"

#include <assert.h>
#include <string.h>

#include "app/export.h"
#include "app/output.h"
#include "lib/formats/voxel_glb.h"
#include "lib/formats/voxel_obj.h"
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

static bool find_mean_colour(stage *s, const tile_files *tile, uint8_t colour[3], problem *why) {
    sward_image image;
    if (!stage_read_image(s, PART_TILES, tile->maps[MAP_COLOUR].text, &image, why))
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

/* From the user's tiles, or the stock ones. */
static bool load_palette(stage *s, sward_palette *palette, problem *why) {
    const path folder = tile_folder_of(s);
    memset(palette, NO_TILE_GREY, sizeof *palette);
    material_list tiles = {0};
    bool loaded = tile_folder_list(s, folder.text, &tiles, why);
    for (size_t i = 0; loaded && i < tiles.count && i < SWARD_MAX_MATERIALS; i++)
        loaded = find_mean_colour(s, &tiles.items[i].faces[FACE_TOP], palette->colours[i], why);
    sward_free(tiles.items);
    return loaded;
}

/* Fills in `content`, and writes whatever goes beside it. */
static bool make_mesh(workbench *w, const sward_volume *volume, const char *file,
                      sward_buffer *content, problem *why) {
    const bool is_obj = path_has_extension(file, ".obj");
    const path mtl_name = export_mtl_name(file);
    sward_palette palette;
    if (!load_palette(&w->stage, &palette, why) || !output_check(w, file, why))
        return false;
    progress_meter meter;
    const sward_surface_options how = {settings_number(&w->stage.settings, SET_EXPORT_SCALE),
                                       &palette, progress_start(&meter, "Exporting the ground")};
    sward_buffer mtl = {0};
    sward_error error;
    bool made = is_obj ? sward_voxel_obj_write(volume, &how, mtl_name.text, content, &mtl, &error)
                       : sward_voxel_glb_write(volume, &how, content, &error);
    progress_end(&meter);
    made = (made || PROBLEM_IN_FILE(why, file, &error)) &&
           (!is_obj || export_beside(w, file, mtl_name.text, &mtl, why));
    sward_buffer_destroy(&mtl);
    return made;
}

bool world_export(workbench *w, const sward_world *world, const char *file, problem *why) {
    if (!world_export_check_name(file, why))
        return false;
    sward_buffer content = {0};
    sward_error error;
    const bool made =
        path_has_extension(file, SWARD_SWVOX_EXTENSION)
            ? sward_swvox_write(world, &content, &error) || PROBLEM_IN_FILE(why, file, &error)
            : make_mesh(w, &world->volume, file, &content, why);
    const bool written = made && output_write(w, file, &content, why);
    sward_buffer_destroy(&content);
    return written;
}
