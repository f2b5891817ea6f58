#include "lib/voxel/height_field.h"

#include <math.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"
#include "lib/voxel/hole_filling.h"
#include "lib/voxel/no_data.h"
#include "lib/voxel/terraces.h"

#define LEAST_TERRACE 0.04F /* voxels: a lower one does not show */

/* A tile is worked on with a margin, beyond which the ground has next to no effect on it. Both are
 * whole cells of the guide. */
enum { GUIDE_HALVINGS = 3, MARGIN = 96, TILE = 1024 + (1 << GUIDE_HALVINGS) };

typedef struct rectangle {
    int32_t left, top, width, height;
} rectangle;

typedef struct finisher {
    const sward_height_field *field;
    sward_height_mask mask;
    float *tile;
    float *terrace_room;     /* null if there are none */
    sward_height_grid guide; /* zeroed unless there are holes and several tiles */
    float black, white;
    sward_grey_image *greys;
} finisher;

static int32_t tiles_in(int32_t pixels) {
    return (pixels + TILE - 1) / TILE;
}

static int32_t count_tiles(const sward_height_field *field) {
    return tiles_in(field->width) * tiles_in(field->height);
}

static rectangle tile_at(const sward_height_field *field, int32_t index, int32_t margin) {
    const int32_t x = index % tiles_in(field->width) * TILE;
    const int32_t y = index / tiles_in(field->width) * TILE;
    const int32_t left = x ? x - margin : 0;
    const int32_t top = y ? y - margin : 0;
    return (rectangle){left, top, sward_clampi(x + TILE + margin, 0, field->width) - left,
                       sward_clampi(y + TILE + margin, 0, field->height) - top};
}

static sward_height_grid load(const finisher *f, rectangle area) {
    const sward_height_grid grid = {f->tile, area.width, area.height};
    for (int32_t y = 0; y < area.height; y++)
        sward_height_mask_read(&f->mask, area.left, area.top + y, area.width,
                               sward_height_grid_row(grid, y));
    return grid;
}

static bool make_guide(finisher *f) {
    f->guide = (sward_height_grid){NULL, ((f->field->width - 1) >> GUIDE_HALVINGS) + 1,
                                   ((f->field->height - 1) >> GUIDE_HALVINGS) + 1};
    if (!(f->guide.values = sward_alloc_raw(sward_height_grid_count(f->guide), sizeof(float))))
        return false;
    for (int32_t i = 0; i < count_tiles(f->field); i++) {
        const rectangle area = tile_at(f->field, i, 0);
        sward_height_grid grid = load(f, area);
        for (int32_t k = 0; k < GUIDE_HALVINGS; k++)
            grid = sward_height_grid_halve(grid, grid.values);
        for (int32_t y = 0; y < grid.height; y++)
            memcpy(sward_height_grid_row(f->guide, (area.top >> GUIDE_HALVINGS) + y) +
                       (area.left >> GUIDE_HALVINGS),
                   sward_height_grid_row(grid, y), (size_t)grid.width * sizeof(float));
    }
    return sward_holes_fill(f->guide, NULL);
}

static void store_row(const finisher *f, const float *heights, int32_t count, uint16_t *greys) {
    const float black = f->black;
    const double scale = f->white > black ? UINT16_MAX / ((double)f->white - black) : 0;
    for (int32_t i = 0; i < count; i++)
        greys[i] = (uint16_t)sward_clamp((heights[i] - black) * scale + 0.5, 0, UINT16_MAX);
}

static bool finish_tile(const finisher *f, int32_t index) {
    const bool has_holes = f->mask.report.holes > 0;
    const rectangle core = tile_at(f->field, index, 0);
    const rectangle area = tile_at(f->field, index, has_holes || f->terrace_room ? MARGIN : 0);
    const sward_height_grid grid = load(f, area);
    const sward_hole_guide guide = {f->guide, GUIDE_HALVINGS, area.left >> GUIDE_HALVINGS,
                                    area.top >> GUIDE_HALVINGS};
    if (has_holes && !sward_holes_fill(grid, f->guide.values ? &guide : NULL))
        return false;
    if (f->terrace_room)
        sward_terraces_smooth(grid, f->field->step, f->terrace_room);
    for (int32_t y = core.top; y < core.top + core.height; y++)
        store_row(f, sward_height_grid_row(grid, y - area.top) + (core.left - area.left),
                  core.width, f->greys->pixels + (size_t)y * (size_t)f->greys->width + core.left);
    return true;
}

static bool allocate(finisher *f, bool has_terraces) {
    const int32_t width = sward_clampi(f->field->width, 0, TILE + 2 * MARGIN);
    const int32_t height = sward_clampi(f->field->height, 0, TILE + 2 * MARGIN);
    *f->greys = (sward_grey_image){
        sward_alloc_raw(sward_raster_pixels(&f->field->raster), sizeof *f->greys->pixels),
        f->field->width, f->field->height};
    f->tile = sward_alloc_raw((size_t)width * (size_t)height, sizeof *f->tile);
    if (has_terraces)
        f->terrace_room = sward_alloc(sward_terraces_room(width, height), sizeof *f->terrace_room);
    return f->greys->pixels && f->tile && (f->terrace_room || !has_terraces);
}

static void stretch(sward_grey_image *greys) {
    const size_t count = (size_t)greys->width * (size_t)greys->height;
    uint16_t low = UINT16_MAX;
    uint16_t high = 0;
    for (size_t i = 0; i < count; i++) {
        low = greys->pixels[i] < low ? greys->pixels[i] : low;
        high = greys->pixels[i] > high ? greys->pixels[i] : high;
    }
    const float scale = high > low ? UINT16_MAX / (float)(high - low) : 0;
    for (size_t i = 0; i < count; i++)
        greys->pixels[i] = (uint16_t)((float)(greys->pixels[i] - low) * scale + 0.5F);
}

/* Smoothing moves the lowest and the highest a little, which is known only when all is done. */
static bool finish(finisher *f, bool stretches, float voxels) {
    const sward_height_field *field = f->field;
    const sward_height_report data = f->mask.report;
    stretches = field->white == 0 || (stretches && data.low < data.high);
    const float span = stretches ? data.high - data.low : field->white;
    const bool has_terraces =
        data.low < data.high && field->step > 0 && field->step * voxels >= LEAST_TERRACE * span;
    const float headroom = has_terraces ? field->step : 0;
    f->black = stretches ? data.low - headroom : 0;
    f->white = stretches ? data.high + headroom : field->white;
    bool finished =
        allocate(f, has_terraces) && (!data.holes || count_tiles(field) == 1 || make_guide(f));
    for (int32_t i = 0; finished && i < count_tiles(field); i++)
        finished = finish_tile(f, i);
    if (finished && stretches && has_terraces)
        stretch(f->greys);
    return finished;
}

bool sward_height_field_finish(const sward_height_field *field, bool stretches, float voxels,
                               sward_grey_image *greys, sward_height_report *report) {
    finisher f = {field, .greys = greys};
    *greys = (sward_grey_image){0};
    const bool finished =
        sward_height_mask_create(field, stretches, &f.mask) && finish(&f, stretches, voxels);
    *report = f.mask.report;
    sward_height_mask_destroy(&f.mask);
    sward_free(f.tile);
    sward_free(f.terrace_room);
    sward_free(f.guide.values);
    if (!finished)
        sward_grey_image_destroy(greys);
    return finished;
}

void sward_height_field_destroy(sward_height_field *field) {
    sward_raster_destroy(&field->raster);
    *field = (sward_height_field){0};
}
