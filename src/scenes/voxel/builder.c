#include "scenes/voxel/builder.h"

#include "demo/island.h"
#include "lib/base/scalar.h"
#include "lib/formats/world/material_map.h"
#include "lib/voxel/heightmap.h"
#include "platform/threads.h"
#include "scenes/voxel/settings.h"

#define FAINT_SHARE 0.15 /* of the way from black to white */
#define FAINT_VOXELS 10
#define USUAL_HEIGHT 64.0

static sward_height_reading reading_asked(const workspace *ws, const char *file,
                                          const sward_buffer *content) {
    const settings *all = &ws->settings;
    return (sward_height_reading){
        (sward_height_encoding)settings_index(all, &SET_HEIGHTMAP_ENCODING),
        {sward_raw_sample_sizes(file, content->items, content->count),
         settings_index(all, &SET_HEIGHTMAP_WIDTH),
         (sward_byte_order)settings_index(all, &SET_HEIGHTMAP_BYTE_ORDER)},
        .flips = settings_flip(&ws->settings)};
}

static void tell_of_reading(workspace *ws, const char *file, sward_height_reading found,
                            sward_height_field field) {
    if (found.had_choice)
        workspace_tell(ws, false, "%s: read as %s; the setting heightmap.encoding chooses another",
                       file,
                       setting_choice(settings_at(&ws->settings, &SET_HEIGHTMAP_ENCODING),
                                      (int32_t)found.encoding)
                           .text);
    if (found.raw.sample_sizes)
        workspace_tell(ws, false,
                       "%s: read as %dx%d heights of %d bits%s; the settings heightmap.width and "
                       "heightmap.byte_order change that",
                       file, (int)field.width, (int)field.height, 8 * (int)found.raw.sample_sizes,
                       found.raw.sample_sizes == SWARD_BYTES ? ""
                       : found.raw.order == SWARD_BIG_ENDIAN ? ", big-endian"
                                                             : ", little-endian");
}

bool world_builder_read(world_builder *b, workspace *ws, const sward_buffer *content,
                        problem *why) {
    heightmap_file *map = b->heightmap;
    const sward_height_reading asked = reading_asked(ws, map->name.text, content);
    sward_height_reading found = asked;
    sward_error error;
    if (!sward_height_file_read(content->items, content->count, &found, &b->field, &error))
        return PROBLEM_IN_FILE(why, map->name.text, &error);
    if (!map->width || asked.encoding != map->asked.encoding ||
        asked.raw.width != map->asked.raw.width || asked.raw.order != map->asked.raw.order)
        tell_of_reading(ws, map->name.text, found, b->field);
    map->asked = asked;
    map->width = b->field.width;
    map->height = b->field.height;
    return true;
}

void heightmap_suggest(const heightmap_file *heightmap, settings *all) {
    const double side =
        heightmap->width ? sward_max(heightmap->width, heightmap->height) : USUAL_HEIGHT;
    settings_suggest(all, &SET_HEIGHTMAP_HEIGHT,
                     (setting_value){{sward_min(sward_max(side / 2, side * side / USUAL_HEIGHT),
                                                USUAL_HEIGHT)}});
}

static void tell_of_scale(const world_builder *b, workspace *ws, const char *file,
                          const sward_height_report *report) {
    const double height = settings_number(&ws->settings, &SET_HEIGHTMAP_HEIGHT);
    const double span = report->high - report->low;
    if (report->holes)
        workspace_tell(ws, false, "%s: %zu pixels have no data, and are filled in from round them",
                       file, report->holes);
    if (b->field.white == 0 && span > 0)
        workspace_tell(ws, false,
                       "%s: its heights, from %g to %g, are scaled to %g voxels; the setting "
                       "heightmap.height changes that",
                       file, report->low, report->high, height);
    const double share =
        b->field.white > 0 && !settings_index(&ws->settings, &SET_HEIGHTMAP_STRETCH)
            ? span / b->field.white
            : 1;
    if (share > 0 && share < FAINT_SHARE && share * height < FAINT_VOXELS)
        workspace_tell(
            ws, false,
            "%s: its greys are close together, so it rises only %.2g voxels; the setting "
            "heightmap.stretch spreads them",
            file, share * height);
}

static bool read_again(world_builder *b, workspace *ws, problem *why) {
    sward_buffer content = {0};
    const bool read = file_read(b->heightmap->name.text, &content, why) &&
                      world_builder_read(b, ws, &content, why);
    sward_buffer_destroy(&content);
    return read;
}

static bool read_material_map(workspace *ws, const char *file, sward_heightmap *map, problem *why) {
    sward_buffer content;
    sward_error error;
    if (!workspace_read(ws, file, &content, why))
        return false;
    const sward_grey_image *found = &map->materials;
    const bool read =
        sward_material_map_read(content.items, content.count, settings_flip(&ws->settings),
                                map->material_count, &map->materials, &error);
    sward_buffer_destroy(&content);
    if (read && (found->width != map->heights.width || found->height != map->heights.height))
        notice("%s: stretched from %dx%d to the heightmap's %dx%d", file, (int)found->width,
               (int)found->height, (int)map->heights.width, (int)map->heights.height);
    return read || PROBLEM_IN_FILE(why, file, &error);
}

static bool make_heightmap(world_builder *b, workspace *ws, problem *why) {
    const settings *all = &ws->settings;
    const char *material_map = workspace_file(ws, &SET_HEIGHTMAP_MATERIAL_MAP, &OPT_MATERIAL_MAP);
    heightmap_suggest(b->heightmap, &ws->settings);
    const float rock_from = (float)settings_number(all, &SET_HEIGHTMAP_ROCK_FROM);
    sward_heightmap map = {.height = (float)settings_number(all, &SET_HEIGHTMAP_HEIGHT),
                           .material_count = b->material_count,
                           .rules = {cosf(rock_from * (float)(SWARD_PI / 180)),
                                     (float)settings_number(all, &SET_HEIGHTMAP_SAND_BELOW),
                                     (float)settings_number(all, &SET_HEIGHTMAP_ROCK_ABOVE),
                                     (float)settings_number(all, &SET_HEIGHTMAP_SNOW_ABOVE)}};
    sward_height_report report;
    if (!sward_height_field_finish(&b->field, settings_index(all, &SET_HEIGHTMAP_STRETCH),
                                   map.height, &map.heights, &report))
        return PROBLEM_MEMORY(why);
    tell_of_scale(b, ws, b->heightmap->name.text, &report);
    sward_height_field_destroy(&b->field);
    const bool made = (!material_map || read_material_map(ws, material_map, &map, why)) &&
                      (sward_world_from_source(sward_heightmap_source(&map), &b->world, NULL) ||
                       PROBLEM_MEMORY(why));
    sward_grey_image_destroy(&map.heights);
    sward_grey_image_destroy(&map.materials);
    return made;
}

static bool make_land(world_builder *b, const settings *all, problem *why) {
    const sward_world_land land = {
        (sward_world_land_kind)(settings_index(all, &SET_LAND) - FIRST_ENDLESS_LAND),
        (uint32_t)settings_index(all, &SET_VOXEL_SEED),
        (float)settings_number(all, &SET_LAND_HEIGHT),
        (float)settings_number(all, &SET_LAND_WIDTH),
        (float)settings_number(all, &SET_LAND_ROUGHNESS),
        b->material_count};
    return sward_world_from_land(&land, &b->world, NULL) || PROBLEM_MEMORY(why);
}

/* It is stored whole, so that a saved one needs no generator. */
static step_result bake_island(world_builder *b, workspace *ws, problem *why) {
    const island_options options = {(uint32_t)settings_index(&ws->settings, &SET_VOXEL_SEED),
                                    b->material_count, threads_tasks()};
    if (!b->world && !sward_world_from_source(island_source(&options), &b->world, NULL))
        return step_done_if(PROBLEM_MEMORY(why));
    b->world->has_sea = true;
    const size_t total = (size_t)b->world->box.end[0] * (size_t)b->world->box.end[2];
    const size_t count =
        (size_t)sward_min((double)threads_batch_size(), (double)(total - b->baked));
    if (!sward_world_bake(b->world, b->baked, count, options.tasks))
        return step_done_if(PROBLEM_MEMORY(why));
    b->baked += count;
    sward_progress_report(progress_step(ws->progress, "Shaping the ground"), b->baked, total);
    if (b->baked < total)
        return STEP_AGAIN;
    sward_source_release(b->world->source);
    b->world->source = NULL;
    return STEP_DONE;
}

step_result world_builder_step(world_builder *b, workspace *ws, problem *why) {
    progress_step(ws->progress, "Shaping the ground");
    if (b->heightmap->name.text[0] && !b->field.width)
        return read_again(b, ws, why) ? STEP_AGAIN : STEP_FAILED;
    if (b->heightmap->name.text[0])
        return step_done_if(make_heightmap(b, ws, why));
    return settings_index(&ws->settings, &SET_LAND) == LAND_ISLAND
               ? bake_island(b, ws, why)
               : step_done_if(make_land(b, &ws->settings, why));
}

void world_builder_destroy(world_builder *b) {
    sward_height_field_destroy(&b->field);
    sward_world_destroy(b->world);
    b->world = NULL;
}

uint64_t world_builder_key(const heightmap_file *heightmap, const settings *all,
                           int32_t material_count) {
    static const setting_id of_island[] = {&SET_VOXEL_SEED, NULL};
    static const setting_id of_land[] = {&SET_VOXEL_SEED, &SET_LAND,           &SET_LAND_HEIGHT,
                                         &SET_LAND_WIDTH, &SET_LAND_ROUGHNESS, NULL};
    static const setting_id of_heightmap[] = {&SET_HEIGHTMAP_HEIGHT,
                                              &SET_HEIGHTMAP_ENCODING,
                                              &SET_HEIGHTMAP_WIDTH,
                                              &SET_HEIGHTMAP_BYTE_ORDER,
                                              &SET_HEIGHTMAP_STRETCH,
                                              &SET_HEIGHTMAP_ROCK_FROM,
                                              &SET_HEIGHTMAP_SAND_BELOW,
                                              &SET_HEIGHTMAP_ROCK_ABOVE,
                                              &SET_HEIGHTMAP_SNOW_ABOVE,
                                              &SET_HEIGHTMAP_MATERIAL_MAP,
                                              NULL};
    const setting_id *generated =
        settings_index(all, &SET_LAND) == LAND_ISLAND ? of_island : of_land;
    const bool sets_map = settings_at(all, &SET_HEIGHTMAP_MATERIAL_MAP)->is_set; /* even to none */
    return settings_key(all, heightmap->name.text[0] ? of_heightmap : generated,
                        2 * (uint64_t)material_count + sets_map);
}
