#include "scenes/voxel/world.h"

#include "io/threads.h"
#include "lib/base/scalar.h"
#include "lib/formats/material_map.h"
#include "lib/formats/sniff.h"
#include "lib/voxel/heightmap.h"
#include "lib/voxel/landscape.h"

enum { COLD_COLUMNS = 256 }; /* of chunks: more take long to pack */

static bool read_material_map(stage *s, int32_t material_count, sward_grey_image *map,
                              problem *why) {
    const char *file = s->inputs.material_map;
    sward_buffer content;
    sward_error error;
    if (!stage_read(s, PART_WORLD, file, &content, why))
        return false;
    const bool read = sward_material_map_read(content.items, content.count, stage_flips(s),
                                              material_count, map, &error);
    sward_buffer_destroy(&content);
    return read || PROBLEM_IN_FILE(why, file, &error);
}

/* Checked before the old ground is given up. */
static bool suits_material_map(stage *s, int32_t material_count, problem *why) {
    sward_grey_image map = {0};
    const bool suits = !material_count || !s->inputs.material_map ||
                       read_material_map(s, material_count, &map, why);
    sward_grey_image_destroy(&map);
    return suits;
}

static bool read_world(world *w, stage *s, const sward_buffer *content, problem *why) {
    const char *file = w->keeper.file.text;
    sward_look stored = {0};
    sward_error error;
    if (content && !w->keeper.is_native && !relief_open(&w->heightmap, s, file, content, why))
        return false;
    return ((!content || !w->keeper.is_native ||
             sward_swvox_read(content->items, content->count, &w->content, &stored, &error)) &&
            look_read(&w->look, s, SHADERS_OF_VOXEL, file, &stored, &error)) ||
           PROBLEM_IN_FILE(why, file, &error);
}

bool world_open(world *w, stage *s, int32_t material_count, const char *file,
                const sward_buffer *content, problem *why) {
    const bool is_native =
        file && sward_sniff(content->items, content->count).kind == SWARD_CONTENT_WORLD;
    const bool keeps_tiles = s->inputs.tiles || !w->look.stored.tiles;
    world fresh = {.keeper = keeper_of(file, content, is_native, !file)};
    const keeping now = world_keeping(w, s);
    if (!read_world(&fresh, s, content, why) ||
        !(!file || is_native || !keeps_tiles || suits_material_map(s, material_count, why)) ||
        !keeper_rescue(&w->keeper, &now, s, why)) {
        world_destroy(&fresh);
        return false;
    }
    if (!is_native) { /* the old ground stays until the new is built */
        fresh.content = w->content;
        w->content = (sward_world){0};
    }
    if (w->look.stored.tiles || fresh.look.stored.tiles)
        s->stale |= stage_tag(PART_TILES);
    const look_opening how = keeper_opening(&w->keeper, &fresh.keeper);
    world_destroy(w);
    *w = fresh;
    relief_suggest(&w->heightmap, s);
    look_open(&w->look, s, how);
    w->opened_key = w->look.key;
    w->keeper.saved_state = world_keeping(w, s).state;
    s->stale |= stage_tag(is_native ? PART_VOXEL_MESH : PART_WORLD);
    return is_native ? stage_settle(s, PART_WORLD, true, why) : true;
}

static bool build_volume(world *w, stage *s, int32_t material_count, sward_progress progress,
                         sward_volume *volume, problem *why) {
    const settings *all = &s->settings;
    sward_error error;
    if (world_is_island(w))
        return sward_landscape_build(
                   &(sward_landscape){(uint32_t)settings_index(all, SET_VOXEL_SEED), material_count,
                                      threads_jobs()},
                   progress, volume, &error) ||
               PROBLEM_IN_FILE(why, "sward", &error);
    sward_grey_image materials = {0};
    sward_grey_image heights;
    if (!relief_shape(&w->heightmap, s, w->keeper.file.text, &heights, why))
        return false;
    const sward_heightmap map = {.heights = &heights,
                                 .height = (float)settings_number(all, SET_HEIGHTMAP_HEIGHT),
                                 .materials = s->inputs.material_map ? &materials : NULL,
                                 .material_count = material_count,
                                 .rules = {(float)settings_number(all, SET_HEIGHTMAP_ROCK_FROM),
                                           (float)settings_number(all, SET_HEIGHTMAP_SAND_BELOW),
                                           (float)settings_number(all, SET_HEIGHTMAP_ROCK_ABOVE),
                                           (float)settings_number(all, SET_HEIGHTMAP_SNOW_ABOVE)},
                                 .jobs = threads_jobs()};
    const bool built = (!map.materials || read_material_map(s, material_count, &materials, why)) &&
                       (sward_heightmap_build(&map, progress, volume, &error) ||
                        PROBLEM_IN_FILE(why, w->keeper.file.text, &error));
    if (built && map.materials &&
        (materials.width != heights.width || materials.height != heights.height))
        notice("%s: stretched from %dx%d to the heightmap's %dx%d", s->inputs.material_map,
               (int)materials.width, (int)materials.height, (int)heights.width,
               (int)heights.height);
    sward_grey_image_destroy(&materials);
    sward_grey_image_destroy(&heights);
    return built;
}

bool world_take_stale(world *w, stage *s, int32_t material_count) {
    const bool is_island = world_is_island(w);
    uint64_t recipe = sward_mix_key(0, (uint64_t)material_count);
    for (setting_id id = SET_VOXEL_SEED; id <= SET_HEIGHTMAP_SNOW_ABOVE; id++)
        if (is_island == (id == SET_VOXEL_SEED))
            recipe = sward_mix_number(recipe, settings_number(&s->settings, id));
    const bool is_changed = recipe != w->recipe;
    const bool is_stale = (stage_take_stale(s, PART_WORLD) && !w->journal.latest) || is_changed;
    w->recipe = recipe;
    if (is_changed && w->journal.revision && !world_is_saved(w))
        stage_tell(s, false, "The ground has been sculpted, so it is not made again");
    return is_stale && !w->journal.revision && !world_is_saved(w);
}

bool world_build(world *w, stage *s, int32_t material_count) {
    progress_meter meter;
    sward_volume volume;
    problem why;
    const bool built = build_volume(w, s, material_count,
                                    progress_start(&meter, "Shaping the ground"), &volume, &why);
    progress_end(&meter);
    if (built) {
        sward_volume_destroy(&w->content.volume);
        sward_journal_destroy(&w->journal);
        w->content = (sward_world){volume, world_is_island(w)};
        w->keeper = world_is_island(w) ? keeper_of(NULL, NULL, false, true) : w->keeper;
        w->keeper.was_rescued = false;
    }
    return stage_settle(s, PART_WORLD, built, &why);
}

/* One snapshot at a time holds it besides the world, and may outlast that. */
struct world_cache {
    sward_swvox_cache chunks;
    int32_t holders;
};

static void let_go_of(world_cache *cache) {
    if (!cache || --cache->holders)
        return;
    sward_swvox_cache_destroy(&cache->chunks);
    sward_free(cache);
}

typedef struct world_copy {
    sward_world content;
    sward_look look;
    world_cache *cache; /* or null */
} world_copy;

static bool write_copy(void *data, sward_buffer *out, sward_error *error) {
    world_copy *copy = data;
    return sward_swvox_write(&copy->content, &copy->look, copy->cache ? &copy->cache->chunks : NULL,
                             out, error);
}

static void destroy_copy(void *data) {
    world_copy *copy = data;
    sward_volume_destroy(&copy->content.volume);
    sward_look_destroy(&copy->look);
    let_go_of(copy->cache);
    sward_free(copy);
}

static bool copy_world(const world *w, const stage *s, const char *file, snapshot *out) {
    world_copy *copy = sward_alloc(1, sizeof *copy);
    if (!copy)
        return false;
    copy->content.has_sea = w->content.has_sea;
    *out = (snapshot){copy, write_copy, destroy_copy};
    if (look_store(&w->look, s, file, w->is_framed_otherwise, &copy->look) &&
        sward_volume_share(&w->content.volume, &copy->content.volume))
        return true;
    destroy_copy(copy);
    return false;
}

static bool take_snapshot(void *document, const stage *s, const char *file, snapshot *out) {
    world *w = document;
    if (!w->cache && (w->cache = sward_alloc(1, sizeof *w->cache)))
        w->cache->holders = 1;
    if (!w->cache || !copy_world(w, s, file, out))
        return false;
    if (w->cache->holders == 1) {
        ((world_copy *)out->data)->cache = w->cache;
        w->cache->holders++;
    }
    return true;
}

static bool write_world(const void *document, const stage *s, const char *file, sward_buffer *out,
                        problem *why) {
    const world *w = document;
    snapshot copy;
    if (!w->content.volume.chunks)
        return PROBLEM(why, "%s: there is no ground to save", file);
    return (copy_world(w, s, file, &copy) || PROBLEM_MEMORY(why)) &&
           snapshot_write(copy, file, out, why);
}

keeping world_keeping(world *w, const stage *s) {
    const sward_cell size = w->content.volume.size;
    look_note(&w->look, s);
    return (keeping){SWARD_SWVOX_EXTENSION,
                     "world",
                     keeper_state(&w->keeper, w->journal.revision,
                                  w->content.volume.chunks ? w->look.key : w->opened_key),
                     w->journal.latest > 0 || w->look.past.count > 0,
                     write_world,
                     w,
                     .snapshot = take_snapshot,
                     .is_cold = !w->cache && size.x * size.z > COLD_COLUMNS,
                     .look = &w->look};
}

void world_destroy(world *w) {
    relief_destroy(&w->heightmap);
    sward_volume_destroy(&w->content.volume);
    sward_journal_destroy(&w->journal);
    look_destroy(&w->look);
    let_go_of(w->cache);
}
