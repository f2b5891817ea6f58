#include "lib/formats/level/tiled/tile_ground.h"

#include "lib/formats/level/tiled/tiles.h"

/* Of a cell: the most that is left open where four tiles with rounded corners meet. */
#define PINHOLE 0.04

static sward_affine scaling(sward_point scale, sward_point origin) {
    return (sward_affine){{scale.x, 0}, {0, scale.y}, origin};
}

/* The diagonal flip comes first, and swaps the sides of `size`. */
static sward_affine flips_of(uint32_t gid, sward_point *size) {
    sward_affine turn = SWARD_AFFINE_IDENTITY;
    if (gid & SWARD_TILED_DIAGONAL) {
        turn = (sward_affine){{0, 1}, {1, 0}, {0, 0}};
        *size = (sward_point){size->y, size->x};
    }
    const bool across = gid & SWARD_TILED_HORIZONTAL;
    const bool down = gid & SWARD_TILED_VERTICAL;
    return sward_affine_compose(scaling((sward_point){across ? -1 : 1, down ? -1 : 1},
                                        (sward_point){across ? size->x : 0, down ? size->y : 0}),
                                turn);
}

/* From a tile of this size into a box at the origin. */
static sward_affine fitting(const sward_tiled_tileset *set, sward_point size, sward_point box) {
    sward_point scale = sward_over(box, size);
    if (set->keeps_aspect)
        scale.x = scale.y = sward_min(scale.x, scale.y);
    const sward_point slack =
        sward_scale(sward_sub(box, sward_times(size, scale)), set->keeps_aspect ? 0.5 : 0);
    return scaling(scale, sward_add(slack, sward_times(set->offset, scale)));
}

static bool fills_box(const sward_rings *outline, sward_affine place, sward_point box) {
    bool fills = outline->point_count == 4;
    for (size_t i = 0; fills && i < 4; i++) {
        const sward_point at = sward_affine_apply(place, outline->points[i]);
        fills = (at.x == 0 || at.x == box.x) && (at.y == 0 || at.y == box.y);
    }
    return fills;
}

/* A tile that is larger than its cell stands on the cell's bottom left corner. */
static void add_run(sward_tile_ground *ground, const sward_tiled_run *run,
                    const sward_tiled_tile *tile, bool is_whole) {
    const sward_point cell = ground->map->cell;
    sward_point size = tile->size;
    sward_affine place = flips_of(run->gid, &size);
    const sward_point box = tile->tileset->fits_grid ? cell : size;
    if (!is_whole) {
        place = sward_affine_compose(fitting(tile->tileset, size, box), place);
        place.origin.y += cell.y - box.y;
    }
    if (is_whole || fills_box(&tile->outline, place, cell)) {
        sward_cell_union_add_run(&ground->merged,
                                 (sward_cell_run){run->y, run->x, run->x + run->length});
        return;
    }
    ground->has_traced |= tile->form == SWARD_TILED_TRACED;
    for (int32_t i = 0; tile->outline.ring_count && i < run->length; i++) {
        const sward_point corner = sward_times((sward_point){run->x + i, run->y}, cell);
        sward_cell_union_add_piece(&ground->merged, &tile->outline,
                                   sward_affine_compose(sward_affine_shift(corner), place));
    }
}

static bool is_left_out(const sward_tile_ground *ground, const sward_tiled_verdict *verdict,
                        const sward_tiled_tile *tile) {
    return ground->is_guess && (tile->solidity == SWARD_TILED_NOT_SOLID ||
                                (verdict->takes_marked && tile->solidity != SWARD_TILED_SOLID));
}

/* A layer of nothing but blank tiles is one of invisible walls. */
bool sward_tile_ground_add_layer(sward_tile_ground *ground, const sward_tiled_layer *layer,
                                 const sward_tiled_verdict *verdict, sward_error *error) {
    sward_tiled_map *map = ground->map;
    sward_cell_union_use_grid(&ground->merged, map->cell, verdict->offset);
    bool shows = false;
    for (int32_t pass = 0; pass < 2 && !shows; pass++) {
        for (size_t i = 0; i < layer->run_count; i++) {
            const sward_tiled_run *run = &map->runs.items[layer->first_run + i];
            sward_tiled_tile *tile = sward_tiled_find_tile(map, NULL, run->gid, error);
            if (tile && is_left_out(ground, verdict, tile)) {
                ground->other_things += pass ? 0 : (size_t)run->length;
                continue;
            }
            if (!tile || !sward_tiled_shape_tile(map, tile, error))
                return false;
            shows |= tile->form == SWARD_TILED_UNKNOWN || tile->outline.ring_count;
            add_run(ground, run, tile, pass || tile->form == SWARD_TILED_UNKNOWN);
        }
    }
    return true;
}

bool sward_tile_ground_add_object(sward_tile_ground *ground, const sward_tiled_object *object,
                                  sward_point layer_offset, sward_error *error) {
    sward_tiled_map *map = ground->map;
    sward_tiled_tile *tile = sward_tiled_find_tile(map, object->tileset, object->gid, error);
    if (tile && ground->is_guess && tile->solidity == SWARD_TILED_NOT_SOLID) {
        ground->other_things++;
        return true;
    }
    if (!tile || !sward_tiled_shape_tile(map, tile, error))
        return false;
    sward_point square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const bool is_box = tile->form == SWARD_TILED_UNKNOWN;
    const sward_point own = tile->size.x > 0 && tile->size.y > 0 ? tile->size : map->cell;
    const sward_point box = {object->size.x != 0 ? object->size.x : own.x,
                             object->size.y != 0 ? object->size.y : own.y};
    sward_point size = tile->size;
    const sward_affine flips = flips_of(object->gid, &size);
    sward_affine place = is_box ? scaling(box, (sward_point){0, 0})
                                : sward_affine_compose(fitting(tile->tileset, size, box), flips);
    place.origin = sward_sub(place.origin, sward_times(tile->tileset->anchor, box));
    place = sward_affine_compose(sward_affine_rotation(object->degrees), place);
    place.origin = sward_add(place.origin, object->item.offset);
    ground->has_traced |= tile->form == SWARD_TILED_TRACED;
    sward_cell_union_use_grid(&ground->merged, map->cell, layer_offset);
    sward_cell_union_add_piece(
        &ground->merged, is_box ? &(sward_rings){square, &(uint32_t){4}, 4, 1} : &tile->outline,
        place);
    return true;
}

bool sward_tile_ground_draw(sward_tile_ground *ground, sward_pen *pen, sward_error *error) {
    const sward_point cell = ground->map->cell;
    return sward_cell_union_draw(&ground->merged,
                                 ground->has_traced ? PINHOLE * cell.x * cell.y : 0, pen, error);
}
