#include "scenes/voxel/world.h"

#include "lib/formats/image_file.h"
#include "lib/voxel/heightmap.h"
#include "lib/voxel/landscape.h"

bool world_open(world *w, const char *file, const sward_buffer *content, problem *why) {
    sward_grey_image heightmap;
    sward_error error;
    if (!sward_grey_image_read(content->items, content->count, &heightmap, &error) ||
        !sward_heightmap_check(&heightmap, &error)) {
        sward_grey_image_destroy(&heightmap);
        return PROBLEM_IN_FILE(why, file, &error);
    }
    sward_grey_image_destroy(&w->heightmap);
    w->heightmap = heightmap;
    w->file = path_of(file);
    return true;
}

static bool read_material_map(const world *w, stage *s, sward_grey_image *map, problem *why) {
    const char *file = s->inputs.material_map;
    sward_buffer content;
    sward_error error;
    if (!stage_read(s, PART_WORLD, file, &content, why))
        return false;
    const bool read = sward_grey_image_read(content.items, content.count, map, &error) &&
                      sward_material_map_check(map, w->material_count, &error);
    sward_buffer_destroy(&content);
    if (read && (map->width != w->heightmap.width || map->height != w->heightmap.height))
        notice("%s: stretched from %dx%d to the heightmap's %dx%d", file, (int)map->width,
               (int)map->height, (int)w->heightmap.width, (int)w->heightmap.height);
    return read || PROBLEM_IN_FILE(why, file, &error);
}

static bool build_volume(const world *w, stage *s, sward_progress progress, sward_volume *volume,
                         problem *why) {
    sward_error error;
    if (world_is_island(w))
        return sward_landscape_build(&(sward_landscape){(uint32_t)w->recipe, w->material_count},
                                     progress, volume, &error) ||
               PROBLEM_IN_FILE(why, "sward", &error);
    sward_grey_image materials = {0};
    const sward_heightmap map = {&w->heightmap, (float)w->recipe,
                                 s->inputs.material_map ? &materials : NULL, w->material_count,
                                 sward_height_rules_defaults()};
    const bool built = (!map.materials || read_material_map(w, s, &materials, why)) &&
                       (sward_heightmap_build(&map, progress, volume, &error) ||
                        PROBLEM_IN_FILE(why, w->file.text, &error));
    sward_grey_image_destroy(&materials);
    return built;
}

bool world_update(world *w, stage *s, int32_t material_count) {
    const double recipe =
        settings_number(&s->settings, world_is_island(w) ? SET_VOXEL_SEED : SET_HEIGHTMAP_HEIGHT);
    if (!stage_take_stale(s, PART_WORLD) && recipe == w->recipe &&
        material_count == w->material_count)
        return false;
    w->recipe = recipe;
    w->material_count = material_count;
    progress_meter meter;
    sward_volume volume;
    problem why;
    const bool built =
        build_volume(w, s, progress_start(&meter, "Shaping the ground"), &volume, &why);
    progress_end(&meter);
    if (built) {
        sward_volume_destroy(&w->volume);
        w->volume = volume;
    }
    return stage_settle(s, PART_WORLD, built, &why);
}

void world_destroy(world *w) {
    sward_grey_image_destroy(&w->heightmap);
    sward_volume_destroy(&w->volume);
}
