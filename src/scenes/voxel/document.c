#include "scenes/voxel/document.h"

#include "lib/voxel/heightmap.h"
#include "scenes/voxel/plants/plan.h"
#include "scenes/voxel/settings.h"

enum { COLD_COLUMNS = 256 }; /* of chunks: more take long to pack */
enum { HIGH_DETAIL = 4, LOW_DETAIL = 16, HIGH_MEMORY = 384, LOW_MEMORY = 64 };

static bool opens(sward_content found, const sward_buffer *content) {
    (void)content;
    return found.kind == SWARD_CONTENT_IMAGE || found.kind == SWARD_CONTENT_WORLD;
}

static bool read_world(document *d, const document_reading *reading, problem *why) {
    world *w = (world *)d;
    const sward_buffer *content = reading->content;
    sward_error error;
    w->builder.heightmap = &w->heightmap;
    if (content)
        d->file.is_native = sward_sniff(content->items, content->count).kind == SWARD_CONTENT_WORLD;
    if (content && d->file.is_native)
        return (sward_world_load(content->items, content->count, &w->content, &error) &&
                sward_swvox_read_look(content->items, content->count, &d->look.stored, &error)) ||
               PROBLEM_IN_FILE(why, d->file.name.text, &error);
    if (!sward_world_create(&w->content, NULL))
        return PROBLEM_MEMORY(why);
    if (!content)
        return true;
    w->heightmap.name = d->file.name;
    return world_builder_read(&w->builder, reading->workspace, content, why);
}

/* A flat lawn, since a brush needs ground to start from. */
static bool write_blank(sward_buffer *content) {
    enum { SIDE = 129, HEIGHT = 8 };
    float *heights = sward_alloc((size_t)SIDE * SIDE, sizeof *heights);
    for (size_t i = 0; heights && i < (size_t)SIDE * SIDE; i++)
        heights[i] = HEIGHT;
    sward_world_heights lawn = sward_world_heights_defaults();
    lawn.heights = heights;
    lawn.width = lawn.depth = SIDE;
    lawn.sand_below = 0;
    lawn.rock_above = lawn.snow_above = 2;
    sward_world *blank = NULL;
    sward_bytes file = {0};
    const bool is_made = heights && sward_world_from_heights(&lawn, &blank, NULL) &&
                         sward_world_save(blank, &file, NULL);
    if (is_made)
        sward_buffer_add(content, file.data, file.size);
    sward_bytes_destroy(&file);
    sward_world_destroy(blank);
    sward_free(heights);
    return is_made && !content->failed;
}

void world_replace_content(world *w, sward_world **content, uint64_t builder_key) {
    sward_world_destroy(w->content);
    sward_journal_destroy(&w->journal);
    w->content = *content;
    *content = NULL;
    w->builder_key = builder_key;
    w->base.was_rescued = false;
}

/* A heightmap has only the materials that there are tiles for. Listing the command line's tiles
 * also makes them the world's. */
static step_result complete(document *d, workspace *ws, problem *why) {
    world *w = (world *)d;
    world_builder *b = &w->builder;
    if (!b->material_count && !sward_look_copy_tiles(&d->look.stored, &w->own_tiles))
        return step_done_if(PROBLEM_MEMORY(why));
    w->has_chosen_tiles = settings_at(&ws->settings, &SET_VOXEL_TILES)->is_set;
    if (!b->material_count &&
        (!d->file.is_native || w->has_chosen_tiles || tile_folder_given(ws))) {
        if (!tile_folder_list(ws, &d->look, &w->listing.materials, why))
            return STEP_FAILED;
        w->listing.folders = workspace_take_files(ws);
        b->material_count = (int32_t)w->listing.materials.count;
    }
    const step_result result = d->file.is_native ? STEP_DONE : world_builder_step(b, ws, why);
    if (result != STEP_DONE || d->file.is_native)
        return result;
    world_replace_content(w, &b->world,
                          world_builder_key(&w->heightmap, &ws->settings, b->material_count));
    world_builder_destroy(b);
    resource_adopt(&w->material_map, &d->resources, 0, ws);
    return STEP_DONE;
}

static void suggest(const document *d, settings *all) {
    const world *w = (const world *)d;
    heightmap_suggest(&w->heightmap, all);
    settings_suggest(all, &SET_VOXEL_DETAIL,
                     (setting_value){{settings_are_low(all) ? LOW_DETAIL : HIGH_DETAIL}});
    settings_suggest(all, &SET_VOXEL_MEMORY,
                     (setting_value){{settings_are_low(all) ? LOW_MEMORY : HIGH_MEMORY}});
    settings_suggest(all, &SET_SEA, (setting_value){{w->content->has_sea}});
    const bool is_generated = w->content->has_sea; /* no other world has one of its own */
    settings_suggest(
        all, &SET_PLANTS,
        (setting_value){{(is_generated && world_has_stock_tiles(w)) || plants_own_file(all)}});
}

static revision revision_of(const document *d) {
    const sward_journal *journal = &((const world *)d)->journal;
    return (revision){journal->revision, journal->latest};
}

/* Snapshots */

/* One snapshot at a time holds it besides the world, and may outlast that. */
typedef struct world_cache {
    sward_swvox_cache chunks;
    int32_t holders;
} world_cache;

static void release_cache(world_cache *cache) {
    if (!cache || --cache->holders)
        return;
    sward_swvox_cache_destroy(&cache->chunks);
    sward_free(cache);
}

typedef struct world_copy {
    sward_world *content;
    sward_look look;
    world_cache *cache; /* or null */
    sward_swvox_writer *writer;
} world_copy;

static step_result write_part(world_copy *copy, bool is_whole, sward_buffer *out,
                              progress_meter *progress, sward_error *error) {
    if (!copy->writer)
        copy->writer = (is_whole ? sward_swvox_begin : sward_swvox_begin_live)(
            copy->content, &copy->look, copy->cache ? &copy->cache->chunks : NULL, out, error);
    if (!copy->writer)
        return STEP_FAILED;
    if (sward_swvox_step(copy->writer, progress_step(progress, "Packing the ground")))
        return STEP_AGAIN;
    sward_swvox_end(copy->writer);
    copy->writer = NULL;
    return step_done_if(!out->failed || SWARD_FAIL_MEMORY(error));
}

static step_result write_whole(void *data, sward_buffer *out, progress_meter *progress,
                               sward_error *error) {
    return write_part(data, true, out, progress, error);
}

static step_result write_live(void *data, sward_buffer *out, progress_meter *progress,
                              sward_error *error) {
    return write_part(data, false, out, progress, error);
}

static void destroy_copy(void *data) {
    world_copy *copy = data;
    sward_swvox_end(copy->writer);
    sward_world_destroy(copy->content);
    sward_look_destroy(&copy->look);
    release_cache(copy->cache);
    sward_free(copy);
}

static bool take_snapshot(document *d, const workspace *ws, const char *file, bool is_recovery,
                          snapshot *out) {
    world *w = (world *)d;
    if (!w->cache && (w->cache = sward_alloc(1, sizeof *w->cache)))
        w->cache->holders = 1;
    world_copy *copy = sward_alloc(1, sizeof *copy);
    if (!copy)
        return false;
    if (!sward_world_copy(w->content, &copy->content, NULL) ||
        !look_store(&d->look, ws, file, w->is_framed_otherwise, &copy->look)) {
        destroy_copy(copy);
        return false;
    }
    if (w->cache && w->cache->holders == 1) {
        copy->cache = w->cache;
        w->cache->holders++;
    }
    const bool only_warms = is_recovery && !*file;
    *out = (snapshot){copy, only_warms ? write_live : write_whole, destroy_copy, write_live};
    return true;
}

static uint64_t base_key(const document *d) {
    enum { FEWEST_COLUMNS = 512 * 512 }; /* fewer take no time to write again */
    const sward_source *source = ((const world *)d)->content->source;
    return source && source->columns * source->rows >= FEWEST_COLUMNS ? sward_heightmap_key(source)
                                                                      : 0;
}

static bool is_cold(const document *d) {
    const world *w = (const world *)d;
    sward_block columns = w->content->box;
    columns.end[1] = columns.low[1] + 1;
    return !w->cache && sward_block_count(columns) > COLD_COLUMNS;
}

/* A world names only its colour maps, and the rest of each set lies beside that: so the working
 * directory's images of the same sets are wanted there too. */
static void list_images(const document *d, const workspace *ws, path_list *images) {
    const path folder = tile_folder_of(ws, &d->look);
    path_list here = {0};
    problem ignored;
    folder_list(".", &here, &ignored);
    for (size_t i = 0; i < d->look.stored.materials.count; i++) {
        const path colour = path_join(folder.text, d->look.stored.materials.items[i]);
        const path beside = path_folder(colour.text);
        (void)SWARD_PUSH(*images, colour);
        for (size_t k = 0; k < here.count; k++)
            if (path_is_image(here.items[k].text) &&
                tile_names_share_stem(path_name(colour.text), here.items[k].text))
                (void)SWARD_PUSH(*images, path_join(beside.text, here.items[k].text));
    }
    sward_free(here.items);
}

static void destroy(document *d) {
    world *w = (world *)d;
    world_builder_destroy(&w->builder);
    tile_listing_destroy(&w->listing);
    sward_look_destroy(&w->own_tiles);
    sward_world_destroy(w->content);
    sward_journal_destroy(&w->journal);
    release_cache(w->cache);
}

const document_type world_document = {
    .size = sizeof(world),
    .extension = SWARD_SWVOX_EXTENSION,
    .demo_stem = "world",
    .stores_look = true,
    .opens_what = "a heightmap image, a world",
    .opens = opens,
    .write_blank = write_blank,
    .noun = "world",
    .first_tool = "Add",
    .read = read_world,
    .complete = complete,
    .suggest = suggest,
    .revision = revision_of,
    .snapshot = take_snapshot,
    .base_key = base_key,
    .is_cold = is_cold,
    .list_images = list_images,
    .destroy = destroy,
};
