#include "scenes/voxel/export/look.h"

#include <assert.h>

#include "core/output.h"
#include "scenes/voxel/tile_maps.h"

enum { NO_TILE_GREY = 128, LARGEST_TILE = 1024 };

static void find_mean(const sward_image *image, uint8_t colour[3]) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    assert(count > 0);
    for (size_t c = 0; c < 3; c++) {
        uint64_t sum = count / 2;
        for (size_t i = 0; i < count; i++)
            sum += image->pixels[4 * i + c];
        colour[c] = (uint8_t)(sum / count);
    }
}

/* `tile` and `mean` may be null. */
static bool read_tile(world_export *j, const tile_files *files, sward_ground_tile *tile,
                      uint8_t mean[3]) {
    workspace *ws = &j->base.base.workspace;
    problem *why = &j->base.base.job.why;
    sward_buffer contents[TILE_MAPS] = {0};
    tile_maps maps = {0};
    bool read = true;
    for (size_t map = 0; read && map < TILE_MAPS; map++) {
        const char *file = files->maps[map].text;
        read = !*file || (output_may_include(ws, j->base.source.text, file, why) &&
                          workspace_read(ws, file, &contents[map], why));
    }
    read = read && tile_maps_decode(files, contents, settings_flip(&ws->settings), LARGEST_TILE,
                                    &maps, why);
    if (read && mean)
        find_mean(&maps.images[MAP_COLOUR], mean);
    const texture_style style = {.is_nearest =
                                     settings_index(&ws->settings, &SET_FILTER) == FILTER_NEAREST};
    const int32_t size =
        style.is_nearest ? sward_art_mipmapped_size(maps.art, LARGEST_TILE).width : 0;
    read = read &&
           (!tile ||
            tile_maps_build(&maps,
                            sward_clampi(sward_power_of_two(size > maps.size ? size : maps.size), 2,
                                         LARGEST_TILE),
                            style, &tile->colours, &tile->normals, why));
    tile_maps_destroy(&maps);
    for (size_t map = 0; map < TILE_MAPS; map++)
        sward_buffer_destroy(&contents[map]);
    return read;
}

/* The user's shaders may not have it. */
static void read_uniform(const settings *all, const char *name, float *values, size_t count) {
    const setting *found = settings_find(all, name);
    for (size_t i = 0; i < count; i++)
        values[i] = found ? (float)setting_now(found)->n[i] : count > 1;
}

static bool read_settings(export_look *look, world_export *j) {
    workspace *ws = &j->base.base.workspace;
    const settings *all = &ws->settings;
    sward_ground_look *g = &look->ground;
    float shadows = 0;
    g->tile = (float)settings_number(all, &SET_VOXEL_TILE);
    g->is_nearest = settings_index(all, &SET_FILTER) == FILTER_NEAREST;
    g->is_shaded = settings_index(all, &SET_EXPORT_SHADE);
    g->ripples = &look->ripples;
    read_uniform(all, "u_bumps", &g->bumps, 1);
    read_uniform(all, "u_wander", &g->wander, 1);
    read_uniform(all, "u_patchiness", &g->patchiness, 1);
    read_uniform(all, "u_interlock", &g->interlock, 1);
    read_uniform(all, "u_shadows", &shadows, 1);
    read_uniform(all, "u_sunlight", g->sunlight, 3);
    read_uniform(all, "u_skylight", g->skylight, 3);
    g->has_shadows = shadows > 0;
    voxel_sun_of(all, g->sun);
    for (size_t i = 0; i < SWARD_MAX_MATERIALS; i++) {
        const sward_ground_tile *faces = look->tiles[i % look->count];
        g->tops[i] = &faces[FACE_TOP];
        g->sides[i] = &faces[faces[FACE_SIDE].colours.count ? FACE_SIDE : FACE_TOP];
        look->finest = fmaxf(look->finest, (float)g->tops[i]->colours.levels[0].width / g->tile);
    }
    const path ripples = path_join(ws->assets.text, "ripples.png");
    return !g->is_shaded ||
           workspace_read_image(ws, ripples.text, &look->ripples, &j->base.base.job.why);
}

step_result export_look_step(export_look *look, world_export *j, bool bakes,
                             sward_world_mesh_options *options) {
    const material_list *materials = &j->tiles.listing.materials;
    if (look->count == materials->count)
        return step_done_if(!bakes || read_settings(look, j));
    if (!look->count)
        memset(options->colours, NO_TILE_GREY, sizeof options->colours);
    const material_files *material = &materials->items[look->count];
    sward_ground_tile *faces = look->tiles[look->count];
    const bool read = read_tile(j, &material->faces[FACE_TOP], bakes ? &faces[FACE_TOP] : NULL,
                                options->colours[look->count++]) &&
                      (!bakes || !material->has_own_side ||
                       read_tile(j, &material->faces[FACE_SIDE], &faces[FACE_SIDE], NULL));
    return read ? STEP_AGAIN : STEP_FAILED;
}

void export_look_destroy(export_look *look) {
    for (size_t i = 0; i < look->count * TILE_FACES; i++) {
        sward_mips_destroy(&look->tiles[i / TILE_FACES][i % TILE_FACES].colours);
        sward_mips_destroy(&look->tiles[i / TILE_FACES][i % TILE_FACES].normals);
    }
    sward_image_destroy(&look->ripples);
}
