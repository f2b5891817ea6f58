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

bool world_builder_read(world_builder *b, workspace *ws, problem *why) {
    heightmap_file *map = b->heightmap;
    const sward_height_reading asked = reading_asked(ws, map->name.text, &map->content);
    sward_height_reading found = asked;
    sward_error error;
    if (!sward_height_file_read(map->content.items, map->content.count, &found, &b->field, &error))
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

static bool read_material_map(world_builder *b, workspace *ws, const char *file, problem *why) {
    sward_buffer content;
    sward_error error;
    if (!workspace_read(ws, file, &content, why))
        return false;
    const bool read =
        sward_material_map_read(content.items, content.count, settings_flip(&ws->settings),
                                b->material_count, &b->materials, &error);
    sward_buffer_destroy(&content);
    if (read &&
        (b->materials.width != b->heights.width || b->materials.height != b->heights.height))
        notice("%s: stretched from %dx%d to the heightmap's %dx%d", file, (int)b->materials.width,
               (int)b->materials.height, (int)b->heights.width, (int)b->heights.height);
    return read || PROBLEM_IN_FILE(why, file, &error);
}

static bool begin_heightmap(world_builder *b, workspace *ws, problem *why) {
    const settings *all = &ws->settings;
    const char *file = b->heightmap->name.text;
    const char *material_map = argument_of(ws->arguments, &OPT_MATERIAL_MAP);
    heightmap_suggest(b->heightmap, &ws->settings);
    const sward_heightmap map = {.heights = &b->heights,
                                 .height = (float)settings_number(all, &SET_HEIGHTMAP_HEIGHT),
                                 .materials = material_map ? &b->materials : NULL,
                                 .material_count = b->material_count,
                                 .rules = {(float)settings_number(all, &SET_HEIGHTMAP_ROCK_FROM),
                                           (float)settings_number(all, &SET_HEIGHTMAP_SAND_BELOW),
                                           (float)settings_number(all, &SET_HEIGHTMAP_ROCK_ABOVE),
                                           (float)settings_number(all, &SET_HEIGHTMAP_SNOW_ABOVE)},
                                 .tasks = threads_tasks()};
    sward_height_report report;
    sward_error error;
    if (!sward_height_field_finish(&b->field, settings_index(all, &SET_HEIGHTMAP_STRETCH),
                                   map.height, &b->heights, &report))
        return PROBLEM_MEMORY(why);
    tell_of_scale(b, ws, file, &report);
    sward_height_field_destroy(&b->field);
    return (!material_map || read_material_map(b, ws, material_map, why)) &&
           (sward_heightmap_begin(&map, &b->voxelizer, &error) ||
            PROBLEM_IN_FILE(why, file, &error));
}

static bool begin_island(world_builder *b, const settings *all, problem *why) {
    const island_options options = {(uint32_t)settings_index(all, &SET_VOXEL_SEED),
                                    b->material_count, threads_tasks()};
    return island_begin(&options, &b->voxelizer, NULL) || PROBLEM_MEMORY(why);
}

step_result world_builder_step(world_builder *b, workspace *ws, problem *why) {
    sward_voxelizer *v = &b->voxelizer;
    const sward_progress progress = progress_step(ws->progress, "Shaping the ground");
    const bool stepped =
        v->total ? sward_voxelizer_step(v, threads_batch_size(), NULL) || PROBLEM_MEMORY(why)
        : !b->heightmap->content.items ? begin_island(b, &ws->settings, why)
        : b->field.values              ? begin_heightmap(b, ws, why)
                                       : world_builder_read(b, ws, why);
    sward_progress_report(progress, v->done, v->total);
    return !stepped ? STEP_FAILED : v->total && v->done == v->total ? STEP_DONE : STEP_AGAIN;
}

void world_builder_destroy(world_builder *b) {
    sward_height_field_destroy(&b->field);
    sward_grey_image_destroy(&b->heights);
    sward_grey_image_destroy(&b->materials);
    sward_voxelizer_destroy(&b->voxelizer);
}

uint64_t world_builder_key(const heightmap_file *heightmap, const settings *all,
                           int32_t material_count) {
    static const setting_id of_island[] = {&SET_VOXEL_SEED, NULL};
    static const setting_id of_heightmap[] = {&SET_HEIGHTMAP_HEIGHT,     &SET_HEIGHTMAP_ENCODING,
                                              &SET_HEIGHTMAP_WIDTH,      &SET_HEIGHTMAP_BYTE_ORDER,
                                              &SET_HEIGHTMAP_STRETCH,    &SET_HEIGHTMAP_ROCK_FROM,
                                              &SET_HEIGHTMAP_SAND_BELOW, &SET_HEIGHTMAP_ROCK_ABOVE,
                                              &SET_HEIGHTMAP_SNOW_ABOVE, NULL};
    return settings_key(all, heightmap->content.items ? of_heightmap : of_island,
                        (uint64_t)material_count);
}
