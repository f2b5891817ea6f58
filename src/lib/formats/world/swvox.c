/* After the signature and the version come checksummed sections: HEAD, any source, any look, the
 * stored chunks in order as FILL runs and VOXL streams, then DONE. Version 1 has no source and no
 * GOTO, and is written wherever it will do. */
#include "lib/formats/world/swvox.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/bytes.h"
#include "lib/base/zlib_memory.h"
#include "lib/formats/look_json.h"
#include "lib/formats/sniff.h"
#include "lib/formats/world/swvox_source.h"

#define LOOK_TAG "look"

enum {
    SIGNATURE_SIZE = sizeof SWARD_SWVOX_SIGNATURE - 1,
    TAG_SIZE = 4,
    HEAD_SIZE = 28,
    FILL_SIZE = 6,
    GOTO_SIZE = 12,
    HAS_SEA = 1, /* a flag */
    COMPRESSION_LEVEL = 3,
};

_Static_assert(sizeof(sward_voxels) == 2 * (size_t)SWARD_CHUNK_VOXELS, "it is packed as it is");

static uint32_t checksum(const void *bytes, size_t size) {
    return (uint32_t)crc32_z(0, bytes, size);
}

static bool is_within(sward_cell cell, int32_t low, int32_t high) {
    return cell.x >= low && cell.x <= high && cell.y >= low && cell.y <= high && cell.z >= low &&
           cell.z <= high;
}

static bool check_size(sward_cell size, uint32_t version, sward_error *error) {
    if (version > 1)
        return is_within(size, 0, 1 << SWARD_TOP_LEVEL) ||
               SWARD_FAIL(error, "the size is %dx%dx%d chunks; a world has at most %d a side",
                          (int)size.x, (int)size.y, (int)size.z, 1 << SWARD_TOP_LEVEL);
    return (is_within(size, 1, SWARD_WORLD_MAX_SIDE) &&
            (int64_t)size.x * size.y * size.z <= SWARD_WORLD_MAX_CHUNKS) ||
           SWARD_FAIL(
               error, "the size is %dx%dx%d chunks; a world has 1 to %d a side, and %d in all",
               (int)size.x, (int)size.y, (int)size.z, SWARD_WORLD_MAX_SIDE, SWARD_WORLD_MAX_CHUNKS);
}

static bool check_stored(uint64_t count, sward_error *error) {
    return count <= SWARD_WORLD_MAX_CHUNKS ||
           SWARD_FAIL(error, "the world has over %d stored chunks", SWARD_WORLD_MAX_CHUNKS);
}

static sward_cell size_of(sward_block box) {
    return (sward_cell){box.end[0] - box.low[0], box.end[1] - box.low[1], box.end[2] - box.low[2]};
}

/* A chunk's place in the order x, y, z of the box, and the other way round. */
static uint64_t index_in(sward_block box, sward_cell at) {
    const sward_cell size = size_of(box);
    return ((uint64_t)(at.z - box.low[2]) * (uint64_t)size.y + (uint64_t)(at.y - box.low[1])) *
               (uint64_t)size.x +
           (uint64_t)(at.x - box.low[0]);
}

static sward_cell cell_in(sward_block box, uint64_t index) {
    const sward_cell size = size_of(box);
    const uint64_t row = index / (uint64_t)size.x;
    return (sward_cell){box.low[0] + (int32_t)(index % (uint64_t)size.x),
                        box.low[1] + (int32_t)(row % (uint64_t)size.y),
                        box.low[2] + (int32_t)(row / (uint64_t)size.y)};
}

static uint64_t count_in(sward_block box) {
    const sward_cell size = size_of(box);
    return (uint64_t)size.x * (uint64_t)size.y * (uint64_t)size.z;
}

static bool check_origin(sward_cell origin, sward_error *error) {
    return is_within(origin, -SWARD_WORLD_MAX_ORIGIN, SWARD_WORLD_MAX_ORIGIN) ||
           SWARD_FAIL(error, "the origin is %d,%d,%d; it must be within %d of zero", (int)origin.x,
                      (int)origin.y, (int)origin.z, SWARD_WORLD_MAX_ORIGIN);
}

/* Writing */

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
    sward_buffer *out, look;
    size_t section_start, source_start;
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
    sward_buffer_text(w->out, SWARD_SWVOX_SIGNATURE);
    sward_buffer_whole(w->out, w->version, 4);
    begin_section(w, "HEAD", HEAD_SIZE);
    write_cell(w->out, size_of(w->world->box));
    write_cell(w->out, origin_of(w->world));
    sward_buffer_whole(w->out, w->world->has_sea ? HAS_SEA : 0, 4);
    end_section(w);
}

static void begin_source(writer *w) {
    const sward_land *land = sward_land_of(w->world->source);
    const sward_heightmap *map = sward_heightmap_of(w->world->source);
    w->source_start = w->out->count;
    if (map && w->cache && w->cache->source == w->world->source) {
        sward_buffer_add(w->out, w->cache->of_source.items, w->cache->of_source.count);
    } else if (map) {
        begin_section(w, "HMAP", SWARD_HEIGHTMAP_SIZE);
        sward_heightmap_write(map, w->out);
        end_section(w);
        w->bands = sward_band_count(map);
    } else if (land) {
        begin_section(w, "LAND", SWARD_LAND_SIZE);
        sward_land_write(land, w->out);
        end_section(w);
    }
}

static void write_band(writer *w) {
    sward_buffer packed = {0};
    sward_band_write(sward_heightmap_of(w->world->source), w->bands_done++, &packed);
    w->out->failed |= packed.failed;
    begin_section(w, "BAND", packed.count);
    sward_buffer_add(w->out, packed.items, packed.count);
    end_section(w);
    sward_buffer_destroy(&packed);
    sward_swvox_cache *cache = w->cache;
    if (w->bands_done < w->bands || !cache || w->out->failed)
        return;
    sward_buffer_destroy(&cache->of_source);
    sward_buffer_add(&cache->of_source, w->out->items + w->source_start,
                     w->out->count - w->source_start);
    sward_source_release(cache->source);
    cache->source = cache->of_source.failed ? NULL : sward_source_share(w->world->source);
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
    sward_source_release(cache->source);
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

sward_swvox_writer *sward_swvox_begin(const sward_world *world, const sward_look *look,
                                      sward_swvox_cache *cache, sward_buffer *out,
                                      sward_error *error) {
    const uint32_t version = world->source || !check_size(size_of(world->box), 1, NULL) ? 2 : 1;
    if (!check_size(size_of(world->box), version, error) ||
        !check_origin(origin_of(world), error) ||
        !sward_detail_check(sward_world_count_detail(world), error))
        return NULL;
    writer *w = sward_alloc(1, sizeof *w);
    if (w)
        *w = (writer){world, version, .cache = cache, .out = &w->look, .zlib = SWARD_Z_STREAM};
    if (!(w ? prepare(w, error) : SWARD_FAIL_MEMORY(error))) {
        sward_swvox_end(w);
        return NULL;
    }
    if (look)
        write_look(w, look);
    w->out = out;
    write_head(w);
    begin_source(w);
    return w;
}

bool sward_swvox_step(sward_swvox_writer *w, sward_progress progress) {
    sward_progress_report(progress, w->bands_done + w->done, w->bands + w->chunks.count);
    if (w->bands_done < w->bands) {
        write_band(w);
        return !w->out->failed;
    }
    w->out->failed |= w->look.failed;
    if (w->look.count)
        sward_buffer_add(w->out, w->look.items, w->look.count);
    sward_buffer_destroy(&w->look);
    if (w->done < w->chunks.count && !w->out->failed) {
        write_next(w);
        return true;
    }
    skip_to(w, count_in(w->world->box));
    begin_section(w, "DONE", 0);
    end_section(w);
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
    sward_buffer_destroy(&w->look);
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

/* Reading */

typedef struct section {
    size_t start;
    char tag[TAG_SIZE + 1];
    sward_cursor content;
} section;

typedef struct reader {
    sward_cursor file;
    uint32_t version;
    bool loads;        /* or else the file is only being checked */
    sward_world world; /* with its box from the start */
    sward_look *look;  /* null if it is not wanted, and once it has been read */
    bool has_source;
    uint64_t done, stored; /* chunks: the place of the next, and how many were given */
    size_t detailed;
    z_stream zlib;
    sward_voxels *unpacked;
} reader;

static bool has_tag(const section *s, const char *tag) {
    return !strcmp(s->tag, tag);
}

static bool fail_at(size_t offset, sward_error *error) {
    sward_error_place(error, "byte %zu", offset);
    return false;
}

static bool read_section(sward_cursor *file, section *s, sward_error *error) {
    *s = (section){.start = file->at};
    for (size_t i = 0; i < TAG_SIZE; i++) {
        const uint8_t letter = sward_cursor_u8(file);
        s->tag[i] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    s->content = sward_cursor_part(file, sward_cursor_u32(file));
    const uint32_t stored = sward_cursor_u32(file);
    if (file->overran)
        return SWARD_FAIL_AT_BYTE(error, s->start,
                                  "the file is cut short or damaged: the section here does not fit "
                                  "in its %zu bytes",
                                  file->end);
    return stored == checksum(file->bytes + s->start, s->content.end - s->start) ||
           SWARD_FAIL_AT_BYTE(error, s->start, "the %s section is damaged: its checksum is wrong",
                              s->tag);
}

static bool check_length(const section *s, size_t length, sward_error *error) {
    return sward_cursor_left(&s->content) == length ||
           SWARD_FAIL_AT_BYTE(error, s->start, "the %s section has %zu bytes, and should have %zu",
                              s->tag, sward_cursor_left(&s->content), length);
}

static bool read_version(sward_cursor *file, uint32_t *found, sward_error *error) {
    const sward_content content = sward_sniff(file->bytes, file->end);
    if (content.kind != SWARD_CONTENT_WORLD) {
        sward_refuse_content(content, "a .swvox world", error);
        return false;
    }
    sward_cursor_bytes(file, SIGNATURE_SIZE);
    const uint32_t version = *found = sward_cursor_u32(file);
    if (file->overran)
        return SWARD_FAIL_AT_BYTE(error, SIGNATURE_SIZE, "the file is cut short in its version");
    if (version > SWARD_SWVOX_VERSION)
        return SWARD_FAIL_AT_BYTE(error, SIGNATURE_SIZE,
                                  "this is .swvox version %" PRIu32
                                  ", from a newer sward; this one reads up to version %d",
                                  version, SWARD_SWVOX_VERSION);
    return version || SWARD_FAIL_AT_BYTE(error, SIGNATURE_SIZE, "there is no .swvox version 0");
}

static sward_cell read_cell(sward_cursor *cursor) {
    const int32_t x = sward_cursor_i32(cursor);
    const int32_t y = sward_cursor_i32(cursor);
    return (sward_cell){x, y, sward_cursor_i32(cursor)};
}

static bool expect(sward_cursor *file, const char *tag, section *s, sward_error *error) {
    return read_section(file, s, error) &&
           (has_tag(s, tag) ||
            SWARD_FAIL_AT_BYTE(error, s->start, "expected a %s section, but found %s", tag,
                               s->tag));
}

static bool read_head(reader *r, sward_error *error) {
    section s;
    if (!expect(&r->file, "HEAD", &s, error) || !check_length(&s, HEAD_SIZE, error))
        return false;
    const size_t size_at = s.content.at;
    const sward_cell size = read_cell(&s.content);
    const size_t origin_at = s.content.at;
    r->world.box = (sward_block){{0, 0, 0}, {size.x, size.y, size.z}};
    r->world.origin = read_cell(&s.content);
    r->world.has_sea = sward_cursor_u32(&s.content) & HAS_SEA;
    return (check_size(size, r->version, error) || fail_at(size_at, error)) &&
           (check_origin(r->world.origin, error) || fail_at(origin_at, error));
}

/* The world then counts from the source's own origin. Takes over the source, which may be null. */
static bool take_source(reader *r, const section *s, sward_source *source, sward_error *error) {
    sward_world *world = &r->world;
    if (!(world->source = source))
        return SWARD_FAIL_MEMORY(error);
    const sward_cell own = sward_source_origin(source);
    const sward_cell by = {world->origin.x - own.x, world->origin.y - own.y,
                           world->origin.z - own.z};
    const sward_block reach = sward_block_grow(sward_block_of_cell((sward_cell){0}),
                                               SWARD_WORLD_MAX_ORIGIN / SWARD_CHUNK + 4);
    world->origin = own;
    world->box = sward_block_move(
        world->box, (sward_cell){by.x / SWARD_CHUNK, by.y / SWARD_CHUNK, by.z / SWARD_CHUNK});
    const sward_block whole = sward_block_join(world->box, sward_source_chunks(source));
    return (!(by.x % SWARD_CHUNK || by.y % SWARD_CHUNK || by.z % SWARD_CHUNK) &&
            count_in(whole) == count_in(world->box) &&
            count_in(sward_block_join(reach, whole)) == count_in(reach)) ||
           SWARD_FAIL_AT_BYTE(error, s->start, "the size and the origin do not suit the %s section",
                              s->tag);
}

static bool read_land(reader *r, section *s, sward_error *error) {
    sward_land land;
    return check_length(s, SWARD_LAND_SIZE, error) && sward_land_read(&s->content, &land, error) &&
           (!r->loads || take_source(r, s, sward_land_source(&land), error));
}

static bool read_heightmap(reader *r, section *s, sward_error *error) {
    sward_heightmap map = {0};
    bool read = check_length(s, SWARD_HEIGHTMAP_SIZE, error) &&
                sward_heightmap_read(&s->content, &map, error);
    for (size_t i = 0; read && i < sward_band_count(&map); i++) {
        section band;
        read = expect(&r->file, "BAND", &band, error) &&
               (!r->loads || sward_band_read(&band.content, i, &map, error));
    }
    read = read && (!r->loads || take_source(r, s, sward_heightmap_source(&map), error));
    sward_grey_image_destroy(&map.heights);
    sward_grey_image_destroy(&map.materials);
    return read;
}

static bool read_goto(reader *r, section *s, sward_error *error) {
    if (!check_length(s, GOTO_SIZE, error))
        return false;
    const sward_cell at = read_cell(&s->content);
    const sward_cell size = size_of(r->world.box);
    const sward_block box = {{0, 0, 0}, {size.x, size.y, size.z}};
    if (!is_within(at, 0, 1 << SWARD_TOP_LEVEL) ||
        !sward_block_meets(box, sward_block_of_cell(at)) || index_in(box, at) < r->done)
        return SWARD_FAIL_AT_BYTE(error, s->start,
                                  "chunk %d,%d,%d is out of order, or outside the size", (int)at.x,
                                  (int)at.y, (int)at.z);
    r->done = index_in(box, at);
    return true;
}

static bool check_room(reader *r, const section *s, uint64_t count, sward_error *error) {
    const uint64_t total = count_in(r->world.box);
    return (count <= total - r->done ||
            SWARD_FAIL_AT_BYTE(error, s->start,
                               "there are more chunks than the %" PRIu64 " of the size", total)) &&
           (check_stored(r->stored += count, error) || fail_at(s->start, error));
}

static bool store(reader *r, uint64_t index, sward_chunk chunk, sward_error *error) {
    return sward_world_store(&r->world, cell_in(r->world.box, index), chunk) ||
           SWARD_FAIL_MEMORY(error);
}

static bool read_fill(reader *r, section *s, sward_error *error) {
    if (!check_length(s, FILL_SIZE, error))
        return false;
    const uint32_t count = sward_cursor_u32(&s->content);
    const uint8_t density = sward_cursor_u8(&s->content);
    const uint8_t material = sward_cursor_u8(&s->content);
    bool read = check_room(r, s, count, error);
    const bool is_stored = r->loads && (r->has_source || density || material);
    for (size_t i = 0; read && is_stored && i < count; i++)
        read = store(r, r->done + i, (sward_chunk){NULL, density, material}, error);
    r->done += count;
    return read;
}

static bool unpack(reader *r, const section *s, sward_error *error) {
    inflateReset(&r->zlib);
    r->zlib.next_in = s->content.bytes + s->content.at;
    r->zlib.avail_in = (uInt)sward_cursor_left(&s->content);
    r->zlib.next_out = (Bytef *)r->unpacked;
    r->zlib.avail_out = sizeof *r->unpacked;
    const int status = inflate(&r->zlib, Z_FINISH);
    if (status == Z_MEM_ERROR)
        return SWARD_FAIL_MEMORY(error);
    return (status == Z_STREAM_END && !r->zlib.avail_in && !r->zlib.avail_out) ||
           SWARD_FAIL_AT_BYTE(error, s->content.at,
                              "chunk %" PRIu64 " is not a zlib stream of %zu bytes", r->done,
                              sizeof *r->unpacked);
}

static bool read_voxels(reader *r, const section *s, sward_error *error) {
    sward_chunk chunk = {0};
    const bool read =
        check_room(r, s, 1, error) &&
        (sward_detail_check(++r->detailed, error) || fail_at(s->start, error)) &&
        (!r->loads || (unpack(r, s, error) &&
                       (sward_chunk_create(r->unpacked, &chunk) || SWARD_FAIL_MEMORY(error)) &&
                       store(r, r->done, chunk, error)));
    sward_chunk_release(chunk);
    r->done++;
    return read;
}

static bool read_look(reader *r, const section *s, sward_error *error) {
    sward_buffer text = {0};
    sward_json_tree json = {0};
    sward_buffer_add(&text, s->content.bytes + s->content.at, sward_cursor_left(&s->content));
    const bool read = (!text.failed || SWARD_FAIL_MEMORY(error)) &&
                      sward_json_tree_read(text.items, text.count, &json, error) &&
                      sward_look_read(&json, json.values.items, r->look);
    sward_json_tree_destroy(&json);
    sward_buffer_destroy(&text);
    r->look = NULL;
    return read || fail_at(s->start, error);
}

static bool read_body_section(reader *r, section *s, sward_error *error) {
    if (has_tag(s, "FILL"))
        return read_fill(r, s, error);
    if (has_tag(s, "VOXL"))
        return read_voxels(r, s, error);
    if (has_tag(s, "GOTO") && r->version > 1)
        return read_goto(r, s, error);
    if ((has_tag(s, "LAND") || has_tag(s, "HMAP")) && r->version > 1 && !r->has_source &&
        !r->done) {
        r->has_source = true;
        return (has_tag(s, "LAND") ? read_land : read_heightmap)(r, s, error);
    }
    if (has_tag(s, LOOK_TAG) && r->look)
        return read_look(r, s, error);
    const bool is_optional = s->tag[0] >= 'a' && s->tag[0] <= 'z';
    return is_optional ||
           SWARD_FAIL_AT_BYTE(error, s->start, "a %s section does not belong here", s->tag);
}

static bool read_body(reader *r, sward_error *error) {
    section s;
    for (;;) {
        if (!read_section(&r->file, &s, error))
            return false;
        if (has_tag(&s, "DONE"))
            break;
        if (!read_body_section(r, &s, error))
            return false;
    }
    if (r->version == 1 && r->done < count_in(r->world.box))
        return SWARD_FAIL_AT_BYTE(error, s.start,
                                  "the size needs %" PRIu64 " chunks, but there are only %" PRIu64,
                                  count_in(r->world.box), r->done);
    return check_length(&s, 0, error) &&
           (!sward_cursor_left(&r->file) ||
            SWARD_FAIL_AT_BYTE(error, r->file.at, "there is more after the world's end"));
}

static bool load(reader *r, sward_error *error) {
    const size_t start = r->file.at;
    r->loads = true;
    r->zlib = SWARD_Z_STREAM;
    if (inflateInit(&r->zlib) != Z_OK)
        return SWARD_FAIL_MEMORY(error);
    r->unpacked = sward_alloc_raw(1, sizeof *r->unpacked);
    const bool loaded = r->unpacked ? read_body(r, error) : SWARD_FAIL_MEMORY(error);
    sward_free(r->unpacked);
    inflateEnd(&r->zlib);
    return loaded && (sward_detail_check(sward_world_count_detail(&r->world), error) ||
                      fail_at(start, error));
}

bool sward_swvox_read(const void *data, size_t size, sward_world *world, sward_look *look,
                      sward_error *error) {
    *world = (sward_world){0};
    if (look)
        *look = (sward_look){0};
    reader r = {.file = sward_cursor_over(data, size)};
    if (!read_version(&r.file, &r.version, error) || !read_head(&r, error))
        return false;
    /* Nothing is allocated until the whole file has borne out the size that it claims. */
    reader checker = r;
    r.look = look;
    if (read_body(&checker, error) && load(&r, error)) {
        *world = r.world;
        return true;
    }
    sward_world_destroy(&r.world);
    if (look)
        sward_look_destroy(look);
    return false;
}
