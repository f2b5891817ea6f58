#include "lib/formats/world/swvox_source.h"

#include <inttypes.h>

#include "lib/formats/zlib_memory.h"
#include "lib/voxel/materials.h"

enum { COMPRESSION_LEVEL = 1 };

void sward_land_write(const sward_world_land *land, sward_buffer *out) {
    const uint32_t wholes[] = {SWARD_LAND_VERSION, land->kind, land->seed,
                               (uint32_t)land->material_count};
    for (size_t i = 0; i < SWARD_COUNT(wholes); i++)
        sward_buffer_whole(out, wholes[i], 4);
    sward_buffer_f32(out, land->height);
    sward_buffer_f32(out, land->width);
    sward_buffer_f32(out, land->roughness);
}

bool sward_land_read(sward_cursor *content, sward_world_land *land, sward_error *error) {
    const size_t start = content->at;
    const uint32_t version = sward_cursor_u32(content);
    const uint32_t kind = sward_cursor_u32(content);
    if (version != SWARD_LAND_VERSION)
        return SWARD_FAIL_AT_BYTE(error, start,
                                  "its land is from version %" PRIu32
                                  " of the generator; this sward has version %d",
                                  version, SWARD_LAND_VERSION);
    land->kind = (sward_world_land_kind)(kind % SWARD_LAND_KIND_COUNT);
    land->seed = sward_cursor_u32(content);
    land->material_count = sward_cursor_i32(content);
    land->height = sward_cursor_f32(content);
    land->width = sward_cursor_f32(content);
    land->roughness = sward_cursor_f32(content);
    return (kind < SWARD_LAND_KIND_COUNT && sward_land_is_sound(land)) ||
           SWARD_FAIL_AT_BYTE(error, start, "a setting of its land is out of range");
}

void sward_heightmap_write(const sward_heightmap *map, sward_buffer *out) {
    const int32_t wholes[] = {map->heights.width, map->heights.height, map->materials.width,
                              map->materials.height, map->material_count};
    const float numbers[] = {map->height, map->rules.rock_up, map->rules.sand_below,
                             map->rules.rock_above, map->rules.snow_above};
    for (size_t i = 0; i < SWARD_COUNT(wholes); i++)
        sward_buffer_whole(out, (uint32_t)wholes[i], 4);
    for (size_t i = 0; i < SWARD_COUNT(numbers); i++)
        sward_buffer_f32(out, numbers[i]);
}

bool sward_heightmap_read(sward_cursor *content, sward_heightmap *map, sward_error *error) {
    const size_t start = content->at;
    int32_t wholes[5];
    float numbers[5];
    for (size_t i = 0; i < SWARD_COUNT(wholes); i++)
        wholes[i] = sward_cursor_i32(content);
    bool is_sound = sward_is_between(wholes[4], 1, SWARD_MAX_MATERIALS);
    for (size_t i = 0; i < SWARD_COUNT(numbers); i++) {
        numbers[i] = sward_cursor_f32(content);
        is_sound &= sward_is_between(numbers[i], i ? -2 : 0, i ? 2 : SWARD_HEIGHTMAP_TALLEST);
    }
    if (!sward_is_between(wholes[0], 1, SWARD_HEIGHTMAP_MAX_SIDE) ||
        !sward_is_between(wholes[1], 1, SWARD_HEIGHTMAP_MAX_SIDE))
        return SWARD_FAIL_AT_BYTE(
            error, start, "its heights are %dx%d, and a heightmap has 1 to %d pixels a side",
            (int)wholes[0], (int)wholes[1], SWARD_HEIGHTMAP_MAX_SIDE);
    is_sound &= (!wholes[2] && !wholes[3]) ||
                (sward_is_between(wholes[2], 1, SWARD_IMAGE_MAX_SIDE) &&
                 sward_is_between(wholes[3], 1, SWARD_IMAGE_MAX_SIDE) &&
                 wholes[2] * wholes[3] <= SWARD_HEIGHTMAP_MAX_SIDE * SWARD_HEIGHTMAP_MAX_SIDE);
    *map = (sward_heightmap){{NULL, wholes[0], wholes[1]},
                             numbers[0],
                             {NULL, wholes[2], wholes[3]},
                             wholes[4],
                             {numbers[1], numbers[2], numbers[3], numbers[4]}};
    return is_sound ||
           SWARD_FAIL_AT_BYTE(error, start, "a setting of its heightmap is out of range");
}

/* Bands */

typedef struct band {
    bool is_of_materials;
    size_t first, width, count; /* pixels */
} band;

static size_t bands_in(const sward_grey_image *image) {
    return ((size_t)image->height + SWARD_BAND_ROWS - 1) / SWARD_BAND_ROWS;
}

size_t sward_band_count(const sward_heightmap *map) {
    return bands_in(&map->heights) + bands_in(&map->materials);
}

static band band_at(const sward_heightmap *map, size_t index) {
    const bool is_of_materials = index >= bands_in(&map->heights);
    const sward_grey_image *image = is_of_materials ? &map->materials : &map->heights;
    const size_t row = (index - (is_of_materials ? bands_in(&map->heights) : 0)) * SWARD_BAND_ROWS;
    const size_t left = (size_t)image->height - row;
    const size_t width = (size_t)image->width;
    return (band){is_of_materials, row * width, width,
                  (left < SWARD_BAND_ROWS ? left : SWARD_BAND_ROWS) * width};
}

/* The plane through the three pixels before it. Those outside the band are 0. */
static inline uint16_t predict(const uint16_t *pixel, size_t width, bool has_west, bool has_north) {
    return (uint16_t)((has_west ? pixel[-1] : 0) + (has_north ? *(pixel - width) : 0) -
                      (has_west && has_north ? *(pixel - width - 1) : 0));
}

void sward_band_write(const sward_heightmap *map, size_t index, sward_buffer *out) {
    const band b = band_at(map, index);
    const uint16_t *pixels = (b.is_of_materials ? map->materials : map->heights).pixels + b.first;
    const size_t room = compressBound((uLong)(2 * b.count));
    uint8_t *planes = sward_alloc_raw(2 * b.count + room, 1);
    z_stream zlib = SWARD_Z_STREAM;
    bool packed = planes && deflateInit(&zlib, COMPRESSION_LEVEL) == Z_OK;
    for (size_t row = 0; packed && row < b.count; row += b.width) {
        for (size_t i = row; i < row + b.width; i++) {
            const uint16_t miss =
                (uint16_t)(pixels[i] - predict(pixels + i, b.width, i > row, row > 0) + 128);
            planes[i] = (uint8_t)miss;
            planes[b.count + i] = (uint8_t)(miss >> 8);
        }
    }
    if (packed) {
        zlib.next_in = planes;
        zlib.avail_in = (uInt)(2 * b.count);
        zlib.next_out = planes + 2 * b.count;
        zlib.avail_out = (uInt)room;
        packed = deflate(&zlib, Z_FINISH) == Z_STREAM_END;
        sward_buffer_add(out, planes + 2 * b.count, zlib.total_out);
        deflateEnd(&zlib);
    }
    out->failed |= !packed;
    sward_free(planes);
}

static bool refuse_band(const sward_cursor *content, size_t index, band b, sward_error *error) {
    return SWARD_FAIL_AT_BYTE(error, content->at, "band %zu is not a zlib stream of %zu bytes",
                              index, 2 * b.count);
}

bool sward_band_check(const sward_cursor *content, size_t index, const sward_heightmap *map,
                      sward_error *error) {
    enum { BEST_RATIO = 1032 }; /* of deflate */
    const band b = band_at(map, index);
    return sward_cursor_left(content) > 2 * b.count / BEST_RATIO ||
           refuse_band(content, index, b, error);
}

static bool check_materials(const sward_heightmap *map, band b, size_t at, sward_error *error) {
    for (size_t i = b.first; b.is_of_materials && i < b.first + b.count; i++)
        if (map->materials.pixels[i] >= map->material_count)
            return SWARD_FAIL_AT_BYTE(error, at, "its material map has %d, of only %d materials",
                                      (int)map->materials.pixels[i], (int)map->material_count);
    return true;
}

bool sward_band_read(sward_cursor *content, size_t index, sward_heightmap *map,
                     sward_error *error) {
    const band b = band_at(map, index);
    sward_grey_image *image = b.is_of_materials ? &map->materials : &map->heights;
    if (!image->pixels)
        image->pixels = sward_alloc_raw(b.width * (size_t)image->height, sizeof *image->pixels);
    uint8_t *planes = image->pixels ? sward_alloc_raw(b.count, 2) : NULL;
    z_stream zlib = SWARD_Z_STREAM;
    zlib.next_in = content->bytes + content->at;
    zlib.avail_in = (uInt)sward_cursor_left(content);
    zlib.next_out = planes;
    zlib.avail_out = (uInt)(2 * b.count);
    const int status =
        planes && inflateInit(&zlib) == Z_OK ? inflate(&zlib, Z_FINISH) : Z_MEM_ERROR;
    const bool is_whole = status == Z_STREAM_END && !zlib.avail_in && !zlib.avail_out;
    for (size_t row = 0; is_whole && row < b.count; row += b.width) {
        uint16_t *pixels = image->pixels + b.first;
        for (size_t i = row; i < row + b.width; i++)
            pixels[i] = (uint16_t)((planes[i] | planes[b.count + i] << 8) - 128 +
                                   predict(pixels + i, b.width, i > row, row > 0));
    }
    inflateEnd(&zlib);
    sward_free(planes);
    if (status == Z_MEM_ERROR)
        return SWARD_FAIL_MEMORY(error);
    return is_whole ? check_materials(map, b, content->at, error)
                    : refuse_band(content, index, b, error);
}
