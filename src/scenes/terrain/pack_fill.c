/* The fill is diced into cells, so that its vertices can carry the shade, and so that whole repeats
 * can come off each cell's UVs: half floats then hold them. */
#include "lib/mesh/batches.h"
#include "lib/terrain/dice.h"
#include "scenes/terrain/packer.h"

#define BLOCK 16 /* cells a side, which are kept or made again together */

#define MOST_TILES 4 /* across a cell */
#define MOST_CELLS 32768

typedef struct fill_packer {
    packer *packer;
    sward_point cell;
    sward_batcher batch;
} fill_packer;

static void add_batch(packer *p, const sward_fill *fill, const sward_batcher *batch) {
    const sward_point *points = fill->points;
    if (!packer_make_room(p, SWARD_FILL, points[batch->vertices.items[0]], batch->vertices.count,
                          batch->indices.count))
        return;
    const size_t base = p->vertices.count;
    const sward_point tile = p->plot->dress.tile;
    const sward_box box = sward_box_round(points, fill->point_count);
    const sward_point whole = sward_floor(sward_over(sward_between(box.min, box.max, 0.5), tile));
    for (size_t i = 0; i < batch->vertices.count; i++) {
        const sward_point position = points[batch->vertices.items[i]];
        const sward_point uv = sward_sub(sward_over(position, tile), whole);
        chunk_vertex *v = packer_add(p, position);
        v->uv[0] = (float)uv.x;
        v->uv[1] = (float)uv.y;
        v->data[0] = sward_depth_at(&p->plot->depths, position);
    }
    for (size_t i = batch->indices.count; i-- > 0;) /* backwards, to face front as the strips do */
        p->indices.items[p->indices.count++] = (uint16_t)(base + batch->indices.items[i]);
}

static bool take_cell(void *user, sward_region piece, sward_box cell) {
    fill_packer *f = user;
    (void)cell;
    sward_fill fill;
    f->packer->failed |= !sward_region_fill(piece, &fill, NULL);
    for (size_t at = 0; !f->packer->failed && at < fill.index_count; at += f->batch.indices.count) {
        f->packer->failed =
            !sward_batch_take(&f->batch, fill.indices + at, fill.index_count - at, CHUNK_VERTICES);
        if (!f->packer->failed)
            add_batch(f->packer, &fill, &f->batch);
    }
    sward_fill_destroy(&fill);
    return !f->packer->failed;
}

static bool take_block(void *user, sward_region piece, sward_box block) {
    fill_packer *f = user;
    const sward_depth_map *depths = &f->packer->plot->depths;
    uint64_t key = sward_depth_key(depths, block);
    for (size_t i = 0; i < piece.count; i++) /* a sum, since their order means nothing */
        key += sward_mix_point(sward_mix_point(0, piece.segments[i].from), piece.segments[i].to);
    return packer_wants(f->packer, key) ? sward_dice_region(piece, f->cell, take_cell, f)
                                        : !f->packer->failed;
}

static sward_point choose_cell(const sward_plot *plot) {
    const sward_depth_map *depths = &plot->depths;
    const double far = sward_max(fabs(depths->origin.x), fabs(depths->origin.y));
    double parts = 1;
    while (depths->cell.x / parts > MOST_TILES * plot->dress.tile.x && far * parts < 0x1p39 &&
           4 * parts * parts * (depths->width - 2) * (depths->height - 2) <= MOST_CELLS)
        parts *= 2;
    return sward_scale(depths->cell, 1 / parts);
}

void packer_pack_fill(packer *p) {
    if (!p->plot->depths.values)
        return;
    fill_packer f = {.packer = p, .cell = choose_cell(p->plot)};
    if (!sward_dice_outline(&p->plot->outline, sward_scale(f.cell, BLOCK), take_block, &f))
        p->failed = true;
    sward_batcher_destroy(&f.batch);
}
