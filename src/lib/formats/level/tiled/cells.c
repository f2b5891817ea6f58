#include "lib/formats/level/tiled/cells.h"

#include <string.h>

#include "lib/base/bytes.h"
#include "lib/formats/base64.h"
#include "lib/formats/gzip.h"

#define BLANKS " \t\r\n"

enum { GID_SIZE = 4, FURTHEST_CELL = 1 << 29 };

static bool is_count(double value, double least) {
    return value >= least && value <= FURTHEST_CELL && value == floor(value);
}

bool sward_tiled_begin_block(sward_tiled_map *map, sward_point place, sward_point size,
                             sward_tiled_block *block, sward_error *error) {
    if (size.x * size.y > (double)(SWARD_MAX_CELLS - map->cell_count))
        return SWARD_FAIL(error, "the tile layers have over %d cells", SWARD_MAX_CELLS);
    if (!is_count(place.x, -FURTHEST_CELL) || !is_count(place.y, -FURTHEST_CELL) ||
        !is_count(size.x, 0) || !is_count(size.y, 0))
        return SWARD_FAIL(error, "expected a place and a size in whole cells, within %d of zero",
                          FURTHEST_CELL);
    *block = (sward_tiled_block){
        map, (int32_t)place.x, (int32_t)place.y, (uint32_t)size.x, (uint32_t)size.y, 0};
    map->cell_count += (uint64_t)block->width * block->height;
    return true;
}

static bool put_gid(sward_tiled_block *block, uint32_t gid, sward_error *error) {
    sward_tiled_map *map = block->map;
    const uint64_t at = block->count++;
    if (!gid || at >= (uint64_t)block->width * block->height)
        return true;
    sward_tiled_layer *layer = &map->layers.items[map->layers.count - 1];
    const sward_tiled_run cell = {block->x + (int32_t)((uint32_t)at % block->width),
                                  block->y + (int32_t)((uint32_t)at / block->width), 1, gid};
    sward_tiled_run *runs = map->runs.items;
    const size_t last = map->runs.count - 1;
    layer->cell_count++;
    if (layer->run_count && runs[last].gid == gid && runs[last].y == cell.y &&
        runs[last].x + runs[last].length == cell.x) {
        runs[last].length++;
        return true;
    }
    if (map->runs.count == SWARD_MAX_CELL_RUNS)
        return SWARD_FAIL(error, "the tile layers have over %d runs of like tiles",
                          SWARD_MAX_CELL_RUNS);
    if (!layer->run_count++)
        layer->first_run = map->runs.count;
    return SWARD_PUSH(map->runs, cell) || SWARD_FAIL_MEMORY(error);
}

/* Some programs write the flags of a flipped tile as a sign. */
bool sward_tiled_put_cell(sward_tiled_block *block, double gid, sward_error *error) {
    if (!(gid >= INT32_MIN && gid <= UINT32_MAX) || gid != (double)(int64_t)gid)
        return SWARD_FAIL(error, "cell %llu is not the number of a tile",
                          (unsigned long long)block->count + 1);
    return put_gid(block, gid == -1 ? 0 : (uint32_t)(int64_t)gid, error);
}

static bool put_csv(sward_tiled_block *block, const char *at, sward_error *error) {
    for (at += strspn(at, BLANKS); *at;) {
        const double sign = *at == '-' ? -1 : 1;
        const char *digits = at += *at == '-';
        double gid = 0;
        while (*at >= '0' && *at <= '9')
            gid = 10 * gid + (*at++ - '0');
        if (!sward_tiled_put_cell(block, at > digits ? sign * gid : NAN, error))
            return false;
        while (*at == ',' || (*at && (uint8_t)*at <= ' '))
            at++;
    }
    return true;
}

static bool unpack_zstd(const sward_level_host *host, const sward_buffer *packed, size_t size,
                        sward_buffer *out, sward_error *error) {
    if (!host->unpack_zstd)
        return SWARD_FAIL(error, "zstd cannot be read here: in the map's properties, set the tile "
                                 "layer format to zlib or CSV");
    *out = (sward_buffer){sward_alloc_raw(size, 1), size, size, false};
    return (out->items || SWARD_FAIL_MEMORY(error)) &&
           (host->unpack_zstd(packed, out->items, size) ||
            SWARD_FAIL(error, "the zstd data is damaged, or is not the layer's size"));
}

static bool unpack(const sward_tiled_block *block, const char *compression, sward_buffer *bytes,
                   sward_error *error) {
    const size_t size = (size_t)block->width * block->height * GID_SIZE;
    const bool is_zstd = !strcmp(compression, "zstd");
    if (!is_zstd && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0)
        return SWARD_FAIL(error, "expected the compression zlib, gzip or zstd, but found '%s'",
                          sward_name_of(compression).text);
    sward_buffer packed = *bytes;
    *bytes = (sward_buffer){0};
    const bool unpacked =
        is_zstd ? unpack_zstd(&block->map->host, &packed, size, bytes, error)
                : sward_inflate(packed.items, packed.count, compression, size, bytes, error);
    sward_buffer_destroy(&packed);
    return unpacked;
}

static bool put_base64(sward_tiled_block *block, const char *compression, const char *text,
                       sward_error *error) {
    sward_buffer bytes = {0};
    sward_buffer_text(&bytes, text);
    bool read = (!bytes.failed || SWARD_FAIL_MEMORY(error)) &&
                (sward_base64_decode(&bytes) || SWARD_FAIL(error, "the cells are not base64")) &&
                (!compression[0] || !bytes.count || unpack(block, compression, &bytes, error));
    for (sward_cursor in = sward_cursor_over(bytes.items, bytes.count);
         read && sward_cursor_left(&in) >= GID_SIZE;)
        read = put_gid(block, sward_cursor_u32(&in), error);
    sward_buffer_destroy(&bytes);
    return read;
}

bool sward_tiled_put_text(sward_tiled_block *block, const char *encoding, const char *compression,
                          const char *text, sward_error *error) {
    if (!strcmp(encoding, "csv"))
        return put_csv(block, text, error);
    if (!strcmp(encoding, "base64"))
        return put_base64(block, compression, text, error);
    return SWARD_FAIL(error, "expected the encoding csv or base64, but found '%s'",
                      sward_name_of(encoding).text);
}

bool sward_tiled_end_block(const sward_tiled_block *block, sward_error *error) {
    return !block->count || block->count == (uint64_t)block->width * block->height ||
           SWARD_FAIL(error, "there are %llu cells, but its size is %lux%lu",
                      (unsigned long long)block->count, (unsigned long)block->width,
                      (unsigned long)block->height);
}

bool sward_tiled_defer_fault(sward_tiled_map *map, sward_error *error) {
    sward_tiled_layer *layer = &map->layers.items[map->layers.count - 1];
    if (error && strstr(error->cause, SWARD_NO_MEMORY))
        return false;
    layer->fault =
        error ? sward_alloc_copy(error, 1, sizeof *error) : sward_alloc(1, sizeof *error);
    return layer->fault || SWARD_FAIL_MEMORY(error);
}
