#include "lib/mesh/flat_fill.h"

#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/terrain/dice.h"

typedef struct filler {
    sward_flat_batch *batch;
    const sward_style_mesh *mesh;
    const sward_flat_fill_options *options;
    sward_error *error;
} filler;

/* `whole` repeats come off the UVs. */
static bool add_triangles(const filler *f, const sward_fill *fill, sward_point whole) {
    sward_flat_batch *batch = f->batch;
    const size_t base = batch->vertices.count;
    if (!SWARD_RESERVE(batch->vertices, base + fill->point_count) ||
        !SWARD_RESERVE(batch->indices, batch->indices.count + fill->index_count))
        return SWARD_FAIL_MEMORY(f->error);
    for (size_t i = 0; i < fill->point_count; i++) {
        sward_flat_vertex *v = &batch->vertices.items[batch->vertices.count++];
        *v =
            (sward_flat_vertex){fill->points[i],
                                sward_sub(sward_over(fill->points[i], f->mesh->params.tile), whole),
                                {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
        if (f->options->splits_repeats)
            v->uv = (sward_point){sward_clamp(v->uv.x, 0, 1), sward_clamp(v->uv.y, 0, 1)};
        if (f->options->tint)
            f->options->tint(f->options->user, sward_depth_at(&f->mesh->depths, v->position),
                             v->colour);
    }
    for (size_t i = 0; i < fill->index_count; i++)
        batch->indices.items[batch->indices.count++] = (uint32_t)base + fill->indices[i];
    return true;
}

static bool take_cell(void *user, sward_region piece, sward_box cell) {
    const filler *f = user;
    const sward_point repeat =
        sward_floor(sward_over(sward_between(cell.min, cell.max, 0.5), f->mesh->params.tile));
    sward_fill fill;
    const bool added =
        sward_region_fill(piece, &fill, f->error) &&
        add_triangles(f, &fill, f->options->splits_repeats ? repeat : (sward_point){0, 0});
    sward_fill_destroy(&fill);
    return added;
}

static bool can_split(const sward_style_mesh *mesh) {
    const sward_rings *outline = &mesh->outline;
    const sward_point tile = mesh->params.tile;
    const double shorter = sward_min(tile.x, tile.y);
    double repeats = 0;
    for (size_t ring = 0; ring < outline->ring_count; ring++)
        repeats += sward_ring_area(outline, ring) / (tile.x * tile.y) +
                   sward_ring_length(outline, ring) / shorter;
    return repeats < SWARD_MAX_SPLIT_TILES &&
           shorter >
               ldexp(sward_box_furthest(sward_box_round(outline->points, outline->point_count)),
                     -40);
}

bool sward_flat_add_fill(sward_flat_batch *batch, const sward_style_mesh *mesh,
                         const sward_flat_fill_options *options, sward_error *error) {
    filler f = {batch, mesh, options, error};
    if (!mesh->depths.values)
        return true;
    if (!options->tint && !options->splits_repeats) {
        sward_fill fill;
        const bool added =
            sward_fill_build(&(sward_shape){mesh->outline, SWARD_NONZERO}, 1, &fill, error) &&
            add_triangles(&f, &fill, (sward_point){0, 0});
        sward_fill_destroy(&fill);
        return added;
    }
    const bool by_tile =
        !options->tint || (options->splits_repeats && mesh->params.tile.x < mesh->depths.cell.x);
    if (by_tile && !can_split(mesh))
        return SWARD_FAIL(
            error, "the fill repeats over %d times, too often to be split; use a larger tile",
            SWARD_MAX_SPLIT_TILES);
    (void)SWARD_FAIL_MEMORY(error); /* unless a cell says otherwise */
    return sward_dice_outline(&mesh->outline, by_tile ? mesh->params.tile : mesh->depths.cell,
                              take_cell, &f);
}
