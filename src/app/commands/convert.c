#include "app/commands/commands.h"
#include "app/export.h"
#include "lib/mesh/flat_border.h"
#include "lib/terrain/border/spans.h"
#include "scenes/terrain/ground.h"

static bool read_size(stage *s, stage_part part, const path *file, sward_point *size,
                      problem *why) {
    sward_image image;
    if (!stage_read_image(s, part, file->text, &image, why))
        return false;
    *size = (sward_point){image.width, image.height};
    sward_image_destroy(&image);
    return true;
}

static bool add_fill(sward_flat_batch *batch, const sward_fill *fill, sward_point tile) {
    bool added = true;
    for (size_t i = 0; added && i < fill->point_count; i++) {
        const sward_point at = fill->points[i];
        added = SWARD_PUSH(
            batch->vertices,
            (sward_flat_vertex){at, {at.x / tile.x, at.y / tile.y}, {255, 255, 255, 255}});
    }
    for (size_t i = 0; added && i < fill->index_count; i++)
        added = SWARD_PUSH(batch->indices, fill->indices[i]);
    return added;
}

static bool add_grass(sward_flat_batch *batch, const sward_rings *outline,
                      const sward_border_options *border, const sward_flat_options *flat,
                      sward_error *error) {
    const sward_band_options shape = {border->width, border->outset, false, {0}};
    const double lengths[SWARD_PARTS] = {[SWARD_GRASS] = border->repeat};
    sward_band band = {0};
    sward_spans spans = {0};
    bool added = (sward_band_update(&band, outline, &shape) &&
                  sward_spans_lay(&band, NULL, lengths, &spans)) ||
                 SWARD_FAIL_MEMORY(error);
    for (size_t i = 0; added && i < spans.swaths.count; i++)
        added = sward_flat_add_swath(batch, &band, &spans.swaths.items[i], flat, error);
    sward_spans_destroy(&spans);
    sward_band_destroy(&band);
    return added;
}

static bool export_ground(workbench *w, const ground *g, const char *file, problem *why) {
    settings *all = &w->stage.settings;
    const path grass = ground_grass_file(&w->stage);
    const path fill = ground_fill_file(&w->stage);
    sward_point sizes[2];
    if (!read_size(&w->stage, PART_GRASS, &grass, &sizes[0], why) ||
        !read_size(&w->stage, PART_FILL, &fill, &sizes[1], why))
        return false;
    const ground_mapping mapping =
        ground_map(g, all, sizes[0].x / sizes[0].y, sizes[1].x / sizes[1].y);
    const sward_flat_options flat = {sizes[0], settings_number(all, SET_EXPORT_SKEW),
                                     settings_index(all, SET_EXPORT_SPLIT_REPEATS), NULL, NULL};
    const export_options how = {settings_number(all, SET_EXPORT_SCALE),
                                settings_index(all, SET_FILTER) == FILTER_NEAREST};
    sward_flat_batch batches[2] = {
        {.part = SWARD_FILL, .style = "default", .texture = fill.text},
        {.part = SWARD_GRASS, .style = "default", .texture = grass.text}};
    sward_error error;
    const bool built =
        (add_fill(&batches[0], &g->fill, mapping.tile) || SWARD_FAIL_MEMORY(&error)) &&
        add_grass(&batches[1], &g->fill.outline, &mapping.border, &flat, &error);
    const size_t count = batches[1].indices.count ? 2 : batches[0].indices.count > 0;
    const sward_flat_mesh mesh = {.batches = {batches, count, 2}, .outlines = g->fill.outline};
    const bool exported =
        built ? export_mesh(w, &mesh, &how, file, why) : PROBLEM_IN_FILE(why, g->file.text, &error);
    for (size_t i = 0; i < SWARD_COUNT(batches); i++) {
        sward_free(batches[i].vertices.items);
        sward_free(batches[i].indices.items);
    }
    return exported;
}

bool command_convert(workbench *w, const options *o, const char *const files[2], problem *why) {
    (void)o;
    sward_buffer content;
    ground g = {0};
    const bool converted = stage_read(&w->stage, PART_LEVEL, files[0], &content, why) &&
                           ground_open(&g, &w->stage, files[0], &content, why) &&
                           export_ground(w, &g, files[1], why);
    ground_destroy(&g);
    sward_buffer_destroy(&content);
    return converted;
}
