/* A world as 16-bit heights and splat maps, for an engine's own terrain. */
#include <stdio.h>

#include "lib/export/ground_maps.h"
#include "lib/formats/json_text.h"
#include "scenes/voxel/export/job.h"

typedef struct maps_export {
    world_export base;
    sward_ground_maps maps;
} maps_export;

static step_result frame_maps(void *data) {
    maps_export *j = data;
    const sward_world *content = &j->base.content;
    sward_block ground = sward_world_extent(content);
    for (size_t i = 0; sward_source_is_endless(content->source) && i < 3; i += 2) {
        ground.low[i] = INT32_MIN;
        ground.end[i] = INT32_MAX;
    }
    ground.end[1] += !sward_block_is_empty(ground); /* the air that places the highest ground */
    const sward_block box = sward_block_overlap(j->base.part.voxels, ground);
    j->maps.part = (sward_world_part){content, box};
    j->maps.material_count = (int32_t)j->base.tiles.listing.materials.count;
    sward_error error;
    if (sward_block_is_empty(box))
        sward_error_set(&error, "there is no ground to write");
    else if (sward_max(box.end[0] - box.low[0], box.end[2] - box.low[2]) > SWARD_HEIGHTMAP_MAX_SIDE)
        sward_error_set(&error,
                        "a heightmap has at most %d pixels a side; the settings export.from and "
                        "export.to choose a part",
                        SWARD_HEIGHTMAP_MAX_SIDE);
    else
        return STEP_DONE;
    return export_fail(&j->base.base, &error);
}

static step_result draw_maps(void *data) {
    maps_export *j = data;
    const sward_block *box = &j->maps.part.voxels;
    bool is_done = false;
    if (!sward_ground_maps_step(&j->maps, &is_done))
        return export_fail_for_memory(&j->base.base);
    sward_progress_report(progress_step(&j->base.base.base.job.progress, "Measuring the ground"),
                          (size_t)j->maps.rows_done, (size_t)(box->end[2] - box->low[2]));
    return is_done ? STEP_DONE : STEP_AGAIN;
}

/* Takes the content, and writes the file's name. */
static void add_file(maps_export *j, const char *name, sward_buffer *content, sward_buffer *json) {
    side_file *file = export_add(&j->base.base, name, ".png");
    json->failed |= !file;
    if (!file)
        return;
    SWARD_SWAP(file->content, *content);
    sward_json_string(json, file->name);
}

static void add_splat(maps_export *j, size_t splat, sward_buffer *json) {
    const material_list *materials = &j->base.tiles.listing.materials;
    char name[16];
    snprintf(name, sizeof name, "splat%zu", splat);
    sward_json_comma(json);
    sward_buffer_text(json, "\n{\"file\":");
    add_file(j, name, &j->maps.splats[splat], json);
    sward_buffer_text(json, ",\"materials\":[");
    for (size_t i = 4 * splat; i < 4 * splat + 4 && i < materials->count; i++)
        sward_json_string(json, materials->items[i].name);
    sward_buffer_text(json, "]}");
}

static step_result describe_maps(void *data) {
    maps_export *j = data;
    const double scale = settings_number(&j->base.base.base.workspace.settings, &SET_EXPORT_SCALE);
    const sward_block box = sward_block_move(j->maps.part.voxels, j->base.content.origin);
    const struct {
        const char *key;
        double value;
    } numbers[] = {{"width", box.end[0] - box.low[0]},
                   {"height", box.end[2] - box.low[2]},
                   {"x", box.low[0] * scale},
                   {"z", box.low[2] * scale},
                   {"spacing", scale},
                   {"black", j->maps.black * scale},
                   {"white", j->maps.white * scale}};
    side_file *file = export_add(&j->base.base, "maps", ".json");
    if (!file)
        return export_fail_for_memory(&j->base.base);
    sward_buffer *json = &file->content;
    SWARD_SWAP(j->base.base.content, j->maps.raw);
    sward_buffer_text(json, "{");
    for (size_t i = 0; i < SWARD_COUNT(numbers); i++) {
        sward_json_key(json, numbers[i].key);
        sward_json_number(json, numbers[i].value);
    }
    sward_json_key(json, "heights");
    add_file(j, "heights", &j->maps.png, json);
    sward_buffer_text(json, ",\"splats\":[");
    for (size_t splat = 0; splat < SWARD_SPLAT_MAPS; splat++)
        if (j->maps.is_used[splat])
            add_splat(j, splat, json);
    sward_buffer_text(json, "]}\n");
    return json->failed ? export_fail_for_memory(&j->base.base) : STEP_DONE;
}

static void destroy(void *data) {
    sward_ground_maps_destroy(&((maps_export *)data)->maps);
    world_export_destroy(data);
}

scene_job *maps_export_create(world *w, const workspace *ws, const char *file) {
    static const job_type type = {sizeof(maps_export),
                                  {{ON_WORKER, world_export_begin},
                                   {ON_WORKER, frame_maps},
                                   {ON_WORKER, draw_maps},
                                   {ON_WORKER, describe_maps},
                                   {ON_WORKER, export_write_files}},
                                  destroy};
    return world_export_create(&type, w, ws, file);
}
