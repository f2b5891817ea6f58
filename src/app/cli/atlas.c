/* `sward atlas`: tiles in, and a PNG with the JSON of its layout out. */
#include <stdio.h>
#include <string.h>

#include "app/cli/commands.h"
#include "core/output.h"
#include "lib/formats/image/atlas_json.h"
#include "lib/formats/image/image_file.h"
#include "scenes/voxel/tile_folder.h"

/* Only one tile is in memory at a time, and both files are made before either is written. */
typedef struct packing {
    workspace *workspace;
    const char *png_name;
    path json_name;
    path_list tiles;
    sward_atlas_layout layout;
    sward_atlas atlas;
    sward_buffer png, json;
} packing;

static bool add_tile(packing *p, path file, problem *why) {
    dependencies_add(&p->workspace->inputs, file.text);
    return SWARD_PUSH(p->tiles, file) || PROBLEM_MEMORY(why);
}

/* Each material's colour under its own number, and then the sides that differ. */
static bool add_folder(packing *p, const char *folder, problem *why) {
    material_list materials = {0};
    bool added =
        tile_folder_read(p->workspace, folder, &materials, why) &&
        (materials.count || PROBLEM(why, "%s: this folder has no images of materials", folder));
    for (size_t i = 0; added && i < TILE_FACES * materials.count; i++) {
        const tile_files *top = materials.items[i % materials.count].faces;
        const tile_files *face = top + i / materials.count;
        for (size_t map = 0; added && map < TILE_MAPS; map++) {
            const path *file = &face->maps[map];
            if (!file->text[0] || (face != top && !strcmp(file->text, top->maps[map].text)))
                continue;
            dependencies_add(&p->workspace->inputs, file->text);
            if (map == MAP_COLOUR)
                added = add_tile(p, *file, why);
            else
                notice("%s: not used: an atlas of a folder has only its colour maps", file->text);
        }
    }
    sward_free(materials.items);
    return added;
}

static bool list_tiles(packing *p, const char *const *names, problem *why) {
    for (; *names; names++)
        if (!(file_is_folder(*names) ? add_folder(p, *names, why)
                                     : add_tile(p, path_of(*names), why)))
            return false;
    return true;
}

static bool name_json(packing *p, problem *why) {
    const path stem = path_stem(p->png_name);
    return snprintf(p->json_name.text, PATH_SIZE, "%s.atlas.json", stem.text) < PATH_SIZE ||
           PROBLEM(why, "%s: the path is too long to put the layout beside it", p->png_name);
}

/* The least power of two that holds every tile. */
static bool measure_tiles(packing *p, int32_t *size, problem *why) {
    *size = SWARD_ATLAS_SMALLEST_TILE;
    for (size_t i = 0; i < p->tiles.count; i++) {
        sward_image image;
        if (!workspace_read_image(p->workspace, p->tiles.items[i].text, &image, why))
            return false;
        while (*size < image.width || *size < image.height)
            *size *= 2;
        sward_image_destroy(&image);
    }
    return true;
}

static bool choose_tile_size(packing *p, int32_t *size, problem *why) {
    *size = settings_index(&p->workspace->settings, &SET_ATLAS_TILE_SIZE);
    if (!*size)
        return measure_tiles(p, size, why);
    const int32_t next =
        *size < SWARD_ATLAS_SMALLEST_TILE ? SWARD_ATLAS_SMALLEST_TILE : sward_power_of_two(*size);
    return *size == next ||
           PROBLEM(why, "sward: atlas.tile_size must be 0, or a power of two such as %d, not %d",
                   (int)next, (int)*size);
}

/* Names each setting that would make room by itself, with the nearest value that would. */
static void advise(const packing *p, int32_t size, int32_t limit, sward_buffer *advice) {
    const int32_t count = (int32_t)p->tiles.count;
    int32_t smaller = size;
    while (smaller >= SWARD_ATLAS_SMALLEST_TILE && sward_atlas_capacity(smaller, limit) < count)
        smaller /= 2;
    if (smaller >= SWARD_ATLAS_SMALLEST_TILE)
        sward_buffer_format(advice, "; all would fit with --set atlas.tile_size=%d", (int)smaller);
    const int32_t highest_limit =
        (int32_t)settings_at(&p->workspace->settings, &SET_ATLAS_MAX_SIZE)->max;
    sward_atlas_layout larger;
    if (sward_atlas_plan(count, size, highest_limit, &larger))
        sward_buffer_format(advice, "%s with --set atlas.max_size=%d",
                            advice->count ? ", or" : "; all would fit", (int)larger.width);
}

static bool plan(packing *p, problem *why) {
    const int32_t limit = settings_index(&p->workspace->settings, &SET_ATLAS_MAX_SIZE);
    int32_t size = 0;
    if (!choose_tile_size(p, &size, why))
        return false;
    if (sward_atlas_plan((int32_t)p->tiles.count, size, limit, &p->layout))
        return true;
    sward_buffer advice = {0};
    advise(p, size, limit, &advice);
    problem_set(why, "%s: at %dx%d a tile, the limit of %dx%d has room for %d, not %zu%s",
                p->png_name, (int)size, (int)size, (int)limit, (int)limit,
                (int)sward_atlas_capacity(size, limit), p->tiles.count,
                advice.count ? advice.items : "");
    sward_buffer_destroy(&advice);
    return false;
}

static bool place_tile(packing *p, size_t tile, problem *why) {
    const char *file = p->tiles.items[tile].text;
    const int32_t size = p->layout.tile_size;
    const bool is_pixel_art =
        settings_index(&p->workspace->settings, &SET_FILTER) == FILTER_NEAREST;
    const sward_mip_options how = {size, size, {true, true}, .is_pixel_art = is_pixel_art};
    sward_image image;
    if (!workspace_read_image(p->workspace, file, &image, why))
        return false;
    if (image.width != size || image.height != size)
        notice("%s: resampled from %dx%d to %dx%d", file, (int)image.width, (int)image.height,
               (int)size, (int)size);
    sward_mips mips;
    sward_error error;
    const bool built = sward_mips_build(&image, &how, &mips, &error) &&
                       sward_atlas_set_tile(&p->atlas, (int32_t)tile, &mips, &error);
    sward_mips_destroy(&mips);
    sward_image_destroy(&image);
    return built || PROBLEM_IN_FILE(why, file, &error);
}

static bool make_png(packing *p, problem *why) {
    progress_meter meter;
    progress_start(&meter);
    const sward_progress progress = progress_step(&meter, "Packing");
    bool made = sward_atlas_create((int32_t)p->tiles.count, p->layout.tile_size, p->layout.width,
                                   &p->atlas, NULL) ||
                PROBLEM_MEMORY(why);
    for (size_t i = 0; made && i < p->tiles.count; i++) {
        sward_progress_report(progress, i, p->tiles.count);
        made = place_tile(p, i, why);
    }
    made = made && (sward_png_write(&p->atlas.image, &p->png, NULL) || PROBLEM_MEMORY(why));
    progress_end(&meter);
    return made;
}

static bool make_json(packing *p, problem *why) {
    const char **tiles = sward_alloc(p->tiles.count, sizeof *tiles);
    for (size_t i = 0; tiles && i < p->tiles.count; i++)
        tiles[i] = path_name(p->tiles.items[i].text);
    const sward_atlas_names names = {path_name(p->png_name), tiles, (int32_t)p->tiles.count};
    const bool made = tiles && sward_atlas_json_write(&p->layout, &names, &p->json, NULL);
    sward_free(tiles);
    return made || PROBLEM_MEMORY(why);
}

/* The layout goes last, so that a game that watches it finds the image there. */
static bool write_both(const packing *p, problem *why) {
    file_output outputs[] = {{path_of(p->png_name), .content = &p->png},
                             {p->json_name, .content = &p->json}};
    return output_write_all(p->workspace, outputs, SWARD_COUNT(outputs), why);
}

bool command_atlas(workspace *ws, const options *o, const char *const files[2], problem *why) {
    packing p = {.workspace = ws, .png_name = o->output};
    workspace_protect_shaders(ws);
    const bool packed = list_tiles(&p, files, why) && name_json(&p, why) &&
                        output_check(p.workspace, p.png_name, why) &&
                        output_check(p.workspace, p.json_name.text, why) && plan(&p, why) &&
                        make_png(&p, why) && make_json(&p, why) && write_both(&p, why);
    sward_free(p.tiles.items);
    sward_atlas_destroy(&p.atlas);
    sward_buffer_destroy(&p.png);
    sward_buffer_destroy(&p.json);
    return packed;
}
