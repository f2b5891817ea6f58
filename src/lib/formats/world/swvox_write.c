#include <stdlib.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/public.h"
#include "lib/formats/look_json.h"
#include "lib/formats/world/swvox_layout.h"

enum { COMPRESSION_LEVEL = 3, MOST_CACHED_HEIGHTS = 32 << 20 /* bytes */ };

typedef struct listed_chunk {
    uint64_t index;
    const sward_edits *leaf;
} listed_chunk;

typedef struct sward_swvox_writer {
    const sward_world *world;
    uint32_t version;
    SWARD_ARRAY(listed_chunk) chunks; /* in order */
    size_t done, bands, bands_done;
    uint64_t next; /* the place of the chunk after the last that was written */
    sward_swvox_cache *cache, fresh;
    sward_buffer *out;
    sward_buffer preface; /* what comes between the heights and the chunks */
    bool has_roots;
    size_t file_start, live_start, section_start;
    z_stream zlib;
    uint8_t *packed; /* room for any one chunk */
    uInt packed_size;
} writer;

static void begin_section(writer *w, const char *tag, size_t length) {
    w->section_start = w->out->count;
    sward_buffer_add(w->out, tag, TAG_SIZE);
    sward_buffer_whole(w->out, (uint32_t)length, 4);
}

static void end_section(writer *w) {
    if (!w->out->failed)
        sward_buffer_whole(
            w->out, checksum(w->out->items + w->section_start, w->out->count - w->section_start),
            4);
}

static void write_cell(sward_buffer *out, sward_cell cell) {
    sward_buffer_whole(out, (uint32_t)cell.x, 4);
    sward_buffer_whole(out, (uint32_t)cell.y, 4);
    sward_buffer_whole(out, (uint32_t)cell.z, 4);
}

/* Of the box. */
static sward_cell origin_of(const sward_world *world) {
    const int32_t *low = world->box.low;
    return (sward_cell){world->origin.x + low[0] * SWARD_CHUNK,
                        world->origin.y + low[1] * SWARD_CHUNK,
                        world->origin.z + low[2] * SWARD_CHUNK};
}

static void write_head(writer *w) {
    begin_section(w, "HEAD", HEAD_SIZE);
    write_cell(w->out, size_of(w->world->box));
    write_cell(w->out, origin_of(w->world));
    sward_buffer_whole(w->out, w->world->has_sea ? HAS_SEA : 0, 4);
    end_section(w);
}

static void write_land(writer *w, const sward_world_land *land) {
    begin_section(w, "LAND", SWARD_LAND_SIZE);
    sward_land_write(land, w->out);
    end_section(w);
}

static void begin_heights(writer *w, const sward_heightmap *map) {
    sward_buffer_add(w->out, (uint8_t[2 * SWARD_ROOT_SIZE]){0}, (size_t)2 * SWARD_ROOT_SIZE);
    w->has_roots = true;
    if (w->cache && w->cache->source_key == sward_heightmap_key(w->world->source)) {
        sward_buffer_add(w->out, w->cache->of_source.items, w->cache->of_source.count);
        return;
    }
    begin_section(w, "HMAP", SWARD_HEIGHTMAP_SIZE);
    sward_heightmap_write(map, w->out);
    end_section(w);
    w->bands = sward_band_count(map);
}

static void write_roots(const writer *w) {
    uint8_t *file = (uint8_t *)w->out->items + w->file_start;
    const size_t start = w->live_start - w->file_start;
    sward_root_encode(sward_root_of(start, start, file + start, w->out->count - w->live_start),
                      file + SWARD_ROOTS_AT);
    memcpy(file + SWARD_ROOTS_AT + SWARD_ROOT_SIZE, file + SWARD_ROOTS_AT, SWARD_ROOT_SIZE);
}

static void cache_heights(writer *w) {
    const size_t start = w->file_start + SWARD_HEIGHTS_AT;
    sward_swvox_cache *cache = w->cache;
    if (!cache || w->out->failed || w->out->count - start > MOST_CACHED_HEIGHTS)
        return;
    sward_buffer_destroy(&cache->of_source);
    sward_buffer_add(&cache->of_source, w->out->items + start, w->out->count - start);
    cache->source_key = cache->of_source.failed ? 0 : sward_heightmap_key(w->world->source);
}

static void write_band(writer *w) {
    sward_buffer packed = {0};
    sward_band_write(sward_heightmap_of(w->world->source), w->bands_done++, &packed);
    w->out->failed |= packed.failed;
    begin_section(w, "BAND", packed.count);
    sward_buffer_add(w->out, packed.items, packed.count);
    end_section(w);
    sward_buffer_destroy(&packed);
    if (w->bands_done == w->bands)
        cache_heights(w);
}

static void write_fill(writer *w, sward_chunk chunk, size_t count) {
    begin_section(w, "FILL", FILL_SIZE);
    sward_buffer_whole(w->out, (uint32_t)count, 4);
    sward_buffer_whole(w->out, chunk.density, 1);
    sward_buffer_whole(w->out, chunk.material, 1);
    end_section(w);
}

static void write_voxels(writer *w, const sward_voxels *voxels) {
    deflateReset(&w->zlib);
    w->zlib.next_in = (const Bytef *)voxels;
    w->zlib.avail_in = sizeof *voxels;
    w->zlib.next_out = w->packed;
    w->zlib.avail_out = w->packed_size;
    w->out->failed |= deflate(&w->zlib, Z_FINISH) != Z_STREAM_END;
    begin_section(w, "VOXL", w->zlib.total_out);
    sward_buffer_add(w->out, w->packed, w->zlib.total_out);
    end_section(w);
}

static void write_look(writer *w, const sward_look *look) {
    sward_buffer text = {0};
    sward_look_write(look, &text);
    w->out->failed |= text.failed;
    if (text.count && !text.failed) {
        text.items[0] = '{'; /* for the first member's comma */
        sward_buffer_text(&text, "\n}\n");
        w->out->failed |= text.failed;
        begin_section(w, LOOK_TAG, text.count);
        sward_buffer_add(w->out, text.items, text.count);
        end_section(w);
    }
    sward_buffer_destroy(&text);
}

static void write_cached_voxels(writer *w, const sward_edits *leaf) {
    enum { FRAME = 12 };
    const sward_swvox_cache *old = w->cache;
    const size_t start = w->out->count;
    const uint32_t place =
        old ? sward_lookup_get(&old->places, &leaf->key, sizeof leaf->key) : SWARD_NONE;
    if (place == SWARD_NONE) {
        write_voxels(w, leaf->chunk.voxels);
    } else {
        sward_cursor length = sward_cursor_over(old->of_chunks.items + place + TAG_SIZE, 4);
        sward_buffer_add(w->out, old->of_chunks.items + place, FRAME + sward_cursor_u32(&length));
    }
    sward_buffer *kept = &w->fresh.of_chunks;
    const size_t end = kept->count;
    if (!old || w->out->failed || end > INT32_MAX)
        return;
    sward_buffer_add(kept, w->out->items + start, w->out->count - start);
    uint32_t *fresh =
        kept->failed ? NULL : sward_lookup_add(&w->fresh.places, &leaf->key, sizeof leaf->key);
    if (fresh)
        *fresh = (uint32_t)end;
}

/* What is not stored is air in version 1, and the source's in version 2. */
static void skip_to(writer *w, uint64_t index) {
    if (index > w->next && w->version == 1) {
        write_fill(w, (sward_chunk){0}, (size_t)(index - w->next));
    } else if (index > w->next && index < count_in(w->world->box)) {
        const sward_cell at = cell_in(w->world->box, index);
        const int32_t *low = w->world->box.low;
        begin_section(w, "GOTO", GOTO_SIZE);
        write_cell(w->out, (sward_cell){at.x - low[0], at.y - low[1], at.z - low[2]});
        end_section(w);
    }
}

/* One chunk, or a run of uniform ones. */
static void write_next(writer *w) {
    const listed_chunk *chunks = w->chunks.items;
    const listed_chunk first = chunks[w->done++];
    skip_to(w, first.index);
    w->next = first.index + 1;
    if (first.leaf->chunk.voxels) {
        write_cached_voxels(w, first.leaf);
        return;
    }
    for (; w->done < w->chunks.count && chunks[w->done].index == w->next &&
           chunks[w->done].leaf->key == first.leaf->key;
         w->done++)
        w->next++;
    write_fill(w, first.leaf->chunk, (size_t)(w->next - first.index));
}

static bool list_chunk(void *user, sward_cell at, const sward_edits *leaf) {
    writer *w = user;
    const sward_chunk chunk = leaf->chunk;
    return !(w->world->source || chunk.voxels || chunk.density || chunk.material) ||
           SWARD_PUSH(w->chunks, (listed_chunk){index_in(w->world->box, at), leaf});
}

static int compare_places(const void *first, const void *second) {
    const uint64_t a = ((const listed_chunk *)first)->index;
    const uint64_t b = ((const listed_chunk *)second)->index;
    return (a > b) - (a < b);
}

void sward_swvox_cache_destroy(sward_swvox_cache *cache) {
    sward_buffer_destroy(&cache->of_source);
    sward_buffer_destroy(&cache->of_chunks);
    sward_lookup_destroy(&cache->places);
    *cache = (sward_swvox_cache){0};
}

static bool prepare(writer *w, sward_error *error) {
    if (deflateInit(&w->zlib, COMPRESSION_LEVEL) != Z_OK ||
        !sward_world_visit(w->world, list_chunk, w))
        return SWARD_FAIL_MEMORY(error);
    if (w->chunks.count)
        qsort(w->chunks.items, w->chunks.count, sizeof *w->chunks.items, compare_places);
    w->packed_size = (uInt)deflateBound(&w->zlib, sizeof(sward_voxels));
    w->packed = sward_alloc_raw(w->packed_size, 1);
    return (w->packed || SWARD_FAIL_MEMORY(error)) && check_stored(w->chunks.count, error);
}

sward_swvox_writer *sward_swvox_begin_live(const sward_world *world, const sward_look *look,
                                           sward_swvox_cache *cache, sward_buffer *out,
                                           sward_error *error) {
    const uint32_t version = world->source || !check_size(size_of(world->box), 1, NULL) ? 2 : 1;
    if (!check_size(size_of(world->box), version, error) ||
        !check_origin(origin_of(world), error) ||
        !sward_detail_check(sward_world_count_detail(world), error))
        return NULL;
    writer *w = sward_alloc(1, sizeof *w);
    if (w)
        *w = (writer){world, version, .cache = cache, .out = &w->preface, .zlib = SWARD_Z_STREAM};
    if (!(w ? prepare(w, error) : SWARD_FAIL_MEMORY(error))) {
        sward_swvox_end(w);
        return NULL;
    }
    write_head(w);
    if (sward_land_of(world->source))
        write_land(w, sward_land_of(world->source));
    if (look)
        write_look(w, look);
    w->out = out;
    out->failed |= w->preface.failed;
    return w;
}

sward_swvox_writer *sward_swvox_begin(const sward_world *world, const sward_look *look,
                                      sward_swvox_cache *cache, sward_buffer *out,
                                      sward_error *error) {
    writer *w = sward_swvox_begin_live(world, look, cache, out, error);
    if (!w)
        return NULL;
    w->file_start = out->count;
    sward_buffer_text(out, SWARD_SWVOX_SIGNATURE);
    sward_buffer_whole(out, w->version, 4);
    if (sward_heightmap_of(world->source))
        begin_heights(w, sward_heightmap_of(world->source));
    return w;
}

bool sward_swvox_step(sward_swvox_writer *w, sward_progress progress) {
    sward_progress_report(progress, w->bands_done + w->done, w->bands + w->chunks.count);
    if (w->bands_done < w->bands) {
        write_band(w);
        return !w->out->failed;
    }
    if (w->preface.count) {
        w->live_start = w->out->count;
        sward_buffer_add(w->out, w->preface.items, w->preface.count);
        sward_buffer_destroy(&w->preface);
    }
    if (w->done < w->chunks.count && !w->out->failed) {
        write_next(w);
        return true;
    }
    skip_to(w, count_in(w->world->box));
    begin_section(w, "DONE", 0);
    end_section(w);
    if (w->has_roots && !w->out->failed)
        write_roots(w);
    if (w->cache) {
        SWARD_SWAP(w->cache->of_chunks, w->fresh.of_chunks);
        SWARD_SWAP(w->cache->places, w->fresh.places);
    }
    return false;
}

void sward_swvox_end(sward_swvox_writer *w) {
    if (!w)
        return;
    sward_swvox_cache_destroy(&w->fresh);
    sward_buffer_destroy(&w->preface);
    sward_free(w->chunks.items);
    sward_free(w->packed);
    deflateEnd(&w->zlib);
    sward_free(w);
}

bool sward_swvox_write(const sward_world *world, const sward_look *look, sward_swvox_cache *cache,
                       sward_buffer *out, sward_error *error) {
    sward_swvox_writer *w = sward_swvox_begin(world, look, cache, out, error);
    if (!w)
        return false;
    while (sward_swvox_step(w, (sward_progress){0}))
        continue;
    sward_swvox_end(w);
    return !out->failed || SWARD_FAIL_MEMORY(error);
}

SWARD_PUBLIC bool sward_world_save(const sward_world *world, sward_bytes *file,
                                   sward_error *error) {
    sward_buffer out = {0};
    const bool written =
        sward_swvox_write(world, world->look ? &world->look->look : NULL, NULL, &out, error);
    if (!written)
        sward_buffer_destroy(&out);
    *file = (sward_bytes){out.items, out.count};
    return written;
}
