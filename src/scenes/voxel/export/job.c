#include "scenes/voxel/export/job.h"

#include "core/output.h"

scene_job *world_export_create(const job_type *type, world *w, const workspace *ws,
                               const char *file) {
    world_export *j = export_create(type, ws, &w->base, file);
    const char *given = tile_folder_given(ws);
    if (!j || !tile_source_create(&j->tiles, &w->base.look, &w->listing) ||
        (given && !output_allow(&j->base.base.workspace, given))) {
        job_release((job *)j);
        return NULL;
    }
    j->content = sward_world_share(w->content);
    j->has_stock_tiles = !given && !tile_folder_is_worlds(ws, &w->base.look);
    return &j->base.base;
}

void world_export_destroy(void *data) {
    world_export *j = data;
    sward_world_release(&j->content);
    tile_source_destroy(&j->tiles);
    export_destroy(data);
}

/* An endless world has ground wherever it is asked for. */
static sward_block part_asked(const sward_world *content, const settings *all) {
    const int32_t origin[3] = {content->origin.x, content->origin.y, content->origin.z};
    const sward_block whole = sward_world_whole(content).voxels;
    const bool has_from = setting_is_given(settings_at(all, &SET_EXPORT_FROM));
    const bool has_to = setting_is_given(settings_at(all, &SET_EXPORT_TO));
    sward_block asked = whole;
    for (size_t i = 0; i < 3; i++) {
        asked.low[i] = has_from
                           ? (int32_t)ceil(settings_value(all, &SET_EXPORT_FROM).n[i]) - origin[i]
                           : asked.low[i];
        asked.end[i] =
            has_to ? (int32_t)floor(settings_value(all, &SET_EXPORT_TO).n[i]) + 1 - origin[i]
                   : asked.end[i];
    }
    if (!sward_source_is_endless(content->source))
        return sward_block_overlap(asked, whole);
    asked.low[1] = (int32_t)sward_max(asked.low[1], whole.low[1]);
    asked.end[1] = (int32_t)sward_min(asked.end[1], whole.end[1]);
    return asked;
}

step_result world_export_begin(void *data) {
    world_export *j = data;
    workspace *ws = &j->base.base.workspace;
    problem *why = &j->base.base.job.why;
    j->part = (sward_world_part){&j->content, part_asked(&j->content, &ws->settings)};
    if (sward_block_is_empty(j->part.voxels) &&
        !sward_block_is_empty(sward_world_whole(&j->content).voxels))
        return export_fail(
            &j->base,
            &(sward_error){.cause = "none of the world lies between export.from and export.to"});
    return step_done_if(tile_source_list(&j->tiles, ws, why) &&
                        output_check(ws, j->base.file.text, why));
}
