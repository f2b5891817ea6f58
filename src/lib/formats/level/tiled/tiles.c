#include "lib/formats/level/tiled/tiles.h"

#include <string.h>

#include "lib/formats/image/image_file.h"
#include "lib/level/cell_union.h"
#include "lib/level/silhouette.h"
#include "sward/fill.h"

sward_tiled_tile *sward_tiled_add_tile(sward_tiled_map *map, sward_tiled_tileset *tileset,
                                       uint32_t id, sward_error *error) {
    uint32_t *index = sward_lookup_add(&tileset->tiles, &id, sizeof id);
    if (index && *index != SWARD_NONE)
        return map->tiles.items[*index];
    if (map->tiles.count == SWARD_MAX_TILES) {
        sward_error_set(error, "there are over %d different tiles", SWARD_MAX_TILES);
        return NULL;
    }
    sward_tiled_tile *tile = index ? sward_alloc(1, sizeof *tile) : NULL;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the list is of pointers. */
    if (!tile || !SWARD_PUSH(map->tiles, tile)) {
        sward_free(tile);
        sward_error_set(error, SWARD_NO_MEMORY);
        return NULL;
    }
    *index = (uint32_t)map->tiles.count - 1;
    *tile = (sward_tiled_tile){tileset, id, .image = ""};
    return tile;
}

static sward_tiled_tileset *tileset_of(sward_tiled_map *map, uint32_t gid) {
    sward_tiled_tileset *found = &map->no_tileset;
    for (size_t i = 0; i < map->tilesets.count; i++) {
        sward_tiled_tileset *each = map->tilesets.items[i];
        found = each->first_gid <= gid && each->first_gid > found->first_gid ? each : found;
    }
    return found;
}

sward_tiled_tile *sward_tiled_find_tile(sward_tiled_map *map, sward_tiled_tileset *tileset,
                                        uint32_t gid, sward_error *error) {
    gid &= SWARD_TILED_NUMBER;
    if (tileset)
        return sward_tiled_load_tileset(map, tileset, error)
                   ? sward_tiled_add_tile(map, tileset, gid, error)
                   : NULL;
    uint32_t *known = sward_lookup_add(&map->gids, &gid, sizeof gid);
    if (!known) {
        sward_error_set(error, SWARD_NO_MEMORY);
        return NULL;
    }
    if (*known != SWARD_NONE)
        return map->tiles.items[*known];
    tileset = tileset_of(map, gid);
    const uint32_t id = tileset->first_gid ? gid - tileset->first_gid : 0;
    sward_tiled_tile *tile = !tileset->first_gid || sward_tiled_load_tileset(map, tileset, error)
                                 ? sward_tiled_add_tile(map, tileset, id, error)
                                 : NULL;
    *known = sward_lookup_get(&tileset->tiles, &id, sizeof id);
    return tile;
}

void sward_tiled_draw_object(const sward_tiled_map *map, const sward_tiled_object *object,
                             sward_pen *pen) {
    if (object->kind >= SWARD_TILED_POLYGON) {
        for (size_t i = 0; i < object->point_count; i++)
            (i ? sward_pen_line : sward_pen_move)(pen, map->points.items[object->first_point + i]);
        return;
    }
    const sward_point corner = {sward_min(object->size.x, 0), sward_min(object->size.y, 0)};
    const sward_point size = {fabs(object->size.x), fabs(object->size.y)};
    const double radius = object->kind == SWARD_TILED_CAPSULE ? sward_min(size.x, size.y) / 2 : 0;
    sward_pen_box(pen, corner, size,
                  object->kind == SWARD_TILED_ELLIPSE ? sward_scale(size, 0.5)
                                                      : (sward_point){radius, radius});
}

/* A shape that was drawn by hand, with no snapping, stops a fraction short of the tile's side. */
static double snapped(double value, double side) {
    enum { SIDE_PER_SLIP = 32 };
    const double slip = value == floor(value) ? 0 : sward_max(0.75, side / SIDE_PER_SLIP);
    return fabs(value) <= slip ? 0 : fabs(value - side) <= slip ? side : value;
}

static bool add_collision_shape(sward_spline *spline, sward_point size, sward_cell_union *all,
                                sward_error *error) {
    for (sward_node *node = spline->nodes.items; node < SWARD_END(spline->nodes); node++)
        node->at = (sward_point){snapped(node->at.x, size.x), snapped(node->at.y, size.y)};
    sward_ring_builder builder = {0};
    sward_shape shape = {.rule = SWARD_EVEN_ODD};
    sward_fill fill = {0};
    sward_spline_flatten(spline, &builder);
    const bool filled = (sward_ring_finish(&builder, &shape.rings) || SWARD_FAIL_MEMORY(error)) &&
                        sward_fill_build(&shape, 1, &fill, error);
    sward_cell_union_add_piece(all, &fill.outline, SWARD_AFFINE_IDENTITY);
    sward_fill_destroy(&fill);
    sward_rings_destroy(&shape.rings);
    return filled;
}

/* A line that does not close has no inside, and is passed over. */
static bool outline_collision_shapes(sward_tiled_map *map, sward_tiled_tile *tile,
                                     sward_error *error) {
    sward_splines splines = {0};
    bool drawn = true;
    for (size_t i = 0; drawn && i < tile->shape_count; i++) {
        const sward_tiled_object *object = &map->tile_shapes.items[tile->first_shape + i];
        sward_pen pen = {&splines, sward_affine_rotation(object->degrees),
                         .fills = object->kind != SWARD_TILED_POLYLINE, .points = map->tile_points};
        pen.transform.origin = object->item.offset;
        sward_tiled_draw_object(map, object, &pen);
        drawn = sward_pen_finish(&pen, error);
        map->tile_points = pen.points;
    }
    sward_cell_union all = {0};
    for (size_t i = 0; drawn && i < splines.count; i++)
        drawn = add_collision_shape(&splines.items[i], tile->size, &all, error);
    sward_splines_destroy(&splines);
    drawn = drawn && sward_cell_union_outline(&all, &tile->outline, error);
    sward_cell_union_destroy(&all);
    return drawn;
}

static bool spend_pixels(sward_tiled_map *map, int32_t width, int32_t height, sward_error *error) {
    map->pixel_count += (uint64_t)width * (uint64_t)height;
    return map->pixel_count <= SWARD_MAX_TILE_PIXELS ||
           SWARD_FAIL(error, "the tilesets' images and their tiles have over %d pixels",
                      SWARD_MAX_TILE_PIXELS);
}

static bool keep_alpha(sward_tiled_map *map, const sward_image *image,
                       const sward_tiled_tileset *tileset, sward_tiled_picture *picture,
                       sward_error *error) {
    const size_t count = sward_image_bytes(image) / 4;
    if (!spend_pixels(map, image->width, image->height, error))
        return false;
    *picture = (sward_tiled_picture){sward_alloc_raw(count, 1), image->width, image->height};
    for (size_t i = 0; picture->alpha && i < count; i++) {
        const uint8_t *pixel = image->pixels + 4 * i;
        const uint32_t colour = (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
        picture->alpha[i] =
            tileset->has_clear_colour && colour == tileset->clear_colour ? 0 : pixel[3];
    }
    return picture->alpha || SWARD_FAIL_MEMORY(error);
}

/* One that is missing or broken has no pixels. */
static bool load_picture(sward_tiled_map *map, const char *name, const sward_tiled_tileset *tileset,
                         sward_tiled_picture *picture, sward_error *error) {
    uint32_t *index = sward_lookup_add(&map->picture_names, name, strlen(name));
    if (!index || !SWARD_RESERVE(map->pictures, map->pictures.count + 1))
        return SWARD_FAIL_MEMORY(error);
    if (*index != SWARD_NONE) {
        *picture = map->pictures.items[*index];
        return true;
    }
    sward_reply file;
    sward_image image = {0};
    sward_error why = {"", ""};
    *picture = (sward_tiled_picture){0};
    const bool is_read = sward_reader_read(&map->host.reader, map->host.folder, name, &file) &&
                         sward_image_read(file.content.items, file.content.count, &image, &why);
    const bool has_memory = !file.content.failed && !strstr(why.cause, SWARD_NO_MEMORY);
    const bool loaded = is_read ? keep_alpha(map, &image, tileset, picture, error)
                                : has_memory || SWARD_FAIL_MEMORY(error);
    if (!is_read)
        sward_name_list_add(&map->missing_art, name);
    sward_buffer_destroy(&file.content);
    sward_image_destroy(&image);
    *index = (uint32_t)map->pictures.count;
    map->pictures.items[map->pictures.count++] = *picture;
    return loaded;
}

/* As Tiled does, it counts the columns of the image as that is now. */
static sward_point corner_in_sheet(const sward_tiled_tile *tile, const sward_tiled_picture *sheet) {
    const sward_tiled_tileset *set = tile->tileset;
    const sward_point step = {set->tile_size.x + set->spacing, set->tile_size.y + set->spacing};
    const double columns =
        sward_max(floor((sheet->width - set->margin + set->spacing) / step.x), 1);
    return (sward_point){set->margin + fmod(tile->id, columns) * step.x,
                         set->margin + floor(tile->id / columns) * step.y};
}

/* The form stays unknown if there is no picture of it. */
static bool outline_picture(sward_tiled_map *map, sward_tiled_tile *tile, sward_error *error) {
    const char *name = tile->image[0] ? tile->image : tile->tileset->image;
    sward_tiled_picture picture = {0};
    if (name[0] && !load_picture(map, name, tile->tileset, &picture, error))
        return false;
    if (picture.alpha && tile->image[0] && !tile->is_cropped)
        tile->size = (sward_point){picture.width, picture.height};
    const sward_point corner = tile->image[0] ? tile->corner : corner_in_sheet(tile, &picture);
    const sward_point end = sward_add(corner, tile->size);
    if (!picture.alpha || !(corner.x >= 0 && corner.y >= 0 && tile->size.x >= 1 &&
                            tile->size.y >= 1 && end.x <= picture.width && end.y <= picture.height))
        return true;
    const sward_alpha_window window = {
        picture.alpha + (size_t)corner.y * (size_t)picture.width + (size_t)corner.x,
        (size_t)picture.width, (int32_t)tile->size.x, (int32_t)tile->size.y};
    tile->form = SWARD_TILED_TRACED;
    if (!spend_pixels(map, window.width, window.height, error) ||
        !sward_silhouette(window, &tile->outline, error))
        return false;
    map->tile_points += tile->outline.point_count;
    return sward_points_check(map->tile_points, error);
}

bool sward_tiled_shape_tile(sward_tiled_map *map, sward_tiled_tile *tile, sward_error *error) {
    if (tile->form != SWARD_TILED_UNSHAPED)
        return true;
    const sward_tiled_tileset *set = tile->tileset;
    tile->form = SWARD_TILED_UNKNOWN;
    tile->size = tile->size.x > 0 && tile->size.y > 0 ? tile->size : set->tile_size;
    if (set->file && !set->is_found && !set->is_named) {
        tile->tileset->is_named = true;
        sward_name_list_add(&map->missing_art, set->file);
    }
    if (!set->is_found)
        return true;
    if (tile->size.x > 0 && tile->size.y > 0 && !outline_collision_shapes(map, tile, error))
        return false;
    if (tile->outline.ring_count) {
        tile->form = SWARD_TILED_DRAWN;
        return true;
    }
    sward_rings_destroy(&tile->outline);
    return outline_picture(map, tile, error);
}
