/* After the signature and the version come checksummed sections: HEAD, any look, the chunks in
 * order as FILL runs and VOXL streams, then DONE. */
#include "lib/formats/world/swvox.h"

#include <inttypes.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/bytes.h"
#include "lib/base/zlib_memory.h"
#include "lib/formats/look_json.h"
#include "lib/formats/sniff.h"

#define LOOK_TAG "look"

enum {
    SIGNATURE_SIZE = sizeof SWARD_SWVOX_SIGNATURE - 1,
    TAG_SIZE = 4,
    HEAD_SIZE = 28,
    FILL_SIZE = 6,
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

static bool check_size(sward_cell size, sward_error *error) {
    return (is_within(size, 1, SWARD_WORLD_MAX_SIDE) &&
            (int64_t)size.x * size.y * size.z <= SWARD_WORLD_MAX_CHUNKS) ||
           SWARD_FAIL(
               error, "the size is %dx%dx%d chunks; a world has 1 to %d a side, and %d in all",
               (int)size.x, (int)size.y, (int)size.z, SWARD_WORLD_MAX_SIDE, SWARD_WORLD_MAX_CHUNKS);
}

static bool check_origin(sward_cell origin, sward_error *error) {
    return is_within(origin, -SWARD_WORLD_MAX_ORIGIN, SWARD_WORLD_MAX_ORIGIN) ||
           SWARD_FAIL(error, "the origin is %d,%d,%d; it must be within %d of zero", (int)origin.x,
                      (int)origin.y, (int)origin.z, SWARD_WORLD_MAX_ORIGIN);
}

/* Writing */

typedef struct sward_swvox_writer {
    const sward_volume *volume;
    size_t done; /* chunks */
    sward_swvox_cache *cache;
    sward_buffer *out;
    size_t section_start;
    z_stream zlib;
    uint8_t *packed; /* room for any one chunk */
    uInt packed_size;
    sward_swvox_cache old, fresh; /* the second has no sections if nothing is cached */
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

static void write_head(writer *w, const sward_world *world) {
    sward_buffer_text(w->out, SWARD_SWVOX_SIGNATURE);
    sward_buffer_whole(w->out, SWARD_SWVOX_VERSION, 4);
    begin_section(w, "HEAD", HEAD_SIZE);
    write_cell(w->out, world->volume.size);
    write_cell(w->out, world->volume.origin);
    sward_buffer_whole(w->out, world->has_sea ? HAS_SEA : 0, 4);
    end_section(w);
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

/* Shared voxels never change, so those at the same address are the same. */
static void write_cached_voxels(writer *w, size_t index) {
    const sward_voxels *voxels = w->fresh.volume.chunks[index].voxels;
    const sward_chunk *old =
        sward_volume_chunk(&w->old.volume, sward_volume_chunk_at(&w->fresh.volume, index));
    sward_buffer *section = &w->fresh.sections[index];
    if (old->voxels == voxels) {
        *section = w->old.sections[old - w->old.volume.chunks];
        w->old.sections[old - w->old.volume.chunks] = (sward_buffer){0};
    }
    if (section->count) {
        sward_buffer_add(w->out, section->items, section->count);
        return;
    }
    write_voxels(w, voxels);
    if (!w->out->failed)
        sward_buffer_add(section, w->out->items + w->section_start,
                         w->out->count - w->section_start);
    if (section->failed)
        sward_buffer_destroy(section);
}

/* The file must not depend on whether voxels that are all alike happen to be stored. */
static sward_chunk simplest_form(sward_chunk chunk) {
    const sward_voxels *v = chunk.voxels;
    if (v && !memcmp(v->density, v->density + 1, SWARD_CHUNK_VOXELS - 1) &&
        !memcmp(v->material, v->material + 1, SWARD_CHUNK_VOXELS - 1))
        return (sward_chunk){NULL, v->density[0], v->material[0]};
    return chunk;
}

static bool continues_run(sward_chunk first, sward_chunk next) {
    return !next.voxels && next.density == first.density && next.material == first.material;
}

/* One chunk, or a run of uniform ones. */
static void write_next(writer *w) {
    const sward_volume *volume = w->volume;
    const size_t count = sward_volume_chunk_count(volume);
    const size_t first = w->done++;
    const sward_chunk chunk = simplest_form(volume->chunks[first]);
    if (chunk.voxels && w->fresh.sections) {
        write_cached_voxels(w, first);
    } else if (chunk.voxels) {
        write_voxels(w, chunk.voxels);
    } else {
        while (w->done < count && continues_run(chunk, simplest_form(volume->chunks[w->done])))
            w->done++;
        write_fill(w, chunk, w->done - first);
    }
}

void sward_swvox_cache_destroy(sward_swvox_cache *cache) {
    for (size_t i = 0; cache->sections && i < sward_volume_chunk_count(&cache->volume); i++)
        sward_buffer_destroy(&cache->sections[i]);
    sward_free(cache->sections);
    sward_volume_destroy(&cache->volume);
    cache->sections = NULL;
}

sward_swvox_writer *sward_swvox_begin(const sward_world *world, const sward_look *look,
                                      sward_swvox_cache *cache, sward_buffer *out,
                                      sward_error *error) {
    const sward_volume *volume = &world->volume;
    if (!check_size(volume->size, error) || !check_origin(volume->origin, error) ||
        !sward_detail_check(sward_volume_count_detail(volume), error))
        return NULL;
    writer *w = sward_alloc(1, sizeof *w);
    if (w)
        *w = (writer){.volume = volume, .cache = cache, .out = out, .zlib = SWARD_Z_STREAM};
    if (!w || deflateInit(&w->zlib, COMPRESSION_LEVEL) != Z_OK) {
        sward_free(w);
        sward_error_set(error, SWARD_NO_MEMORY);
        return NULL;
    }
    w->packed_size = (uInt)deflateBound(&w->zlib, sizeof(sward_voxels));
    w->packed = sward_alloc_raw(w->packed_size, 1);
    out->failed |= !w->packed;
    write_head(w, world);
    if (look)
        write_look(w, look);
    if (cache)
        w->old = *cache;
    /* Without the memory for a new cache, the file is still written. */
    if (cache && sward_volume_share(volume, &w->fresh.volume))
        w->fresh.sections = sward_alloc(sward_volume_chunk_count(volume), sizeof(sward_buffer));
    return w;
}

bool sward_swvox_step(sward_swvox_writer *w, sward_progress progress) {
    const size_t count = sward_volume_chunk_count(w->volume);
    if (w->done < count && !w->out->failed)
        write_next(w);
    sward_progress_report(progress, w->done, count);
    if (w->done < count && !w->out->failed)
        return true;
    begin_section(w, "DONE", 0);
    end_section(w);
    return false;
}

void sward_swvox_end(sward_swvox_writer *w) {
    if (!w)
        return;
    if (w->cache) {
        *w->cache = w->fresh.sections ? w->fresh : w->old;
        sward_swvox_cache_destroy(w->fresh.sections ? &w->old : &w->fresh);
    }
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
    sward_volume *volume;         /* null while the file is only being checked */
    sward_look *look;             /* null if it is not wanted, and once it has been read */
    size_t done, total, detailed; /* chunks */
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

static bool read_version(sward_cursor *file, sward_error *error) {
    const sward_content content = sward_sniff(file->bytes, file->end);
    if (content.kind != SWARD_CONTENT_WORLD) {
        sward_refuse_content(content, "a .swvox world", error);
        return false;
    }
    sward_cursor_bytes(file, SIGNATURE_SIZE);
    const uint32_t version = sward_cursor_u32(file);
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

/* Gives a world with no chunks yet. */
static bool read_head(sward_cursor *file, sward_world *head, sward_error *error) {
    section s;
    if (!read_section(file, &s, error))
        return false;
    if (!has_tag(&s, "HEAD"))
        return SWARD_FAIL_AT_BYTE(error, s.start, "expected a HEAD section, but found %s", s.tag);
    if (!check_length(&s, HEAD_SIZE, error))
        return false;
    const size_t size_at = s.content.at;
    head->volume.size = read_cell(&s.content);
    const size_t origin_at = s.content.at;
    head->volume.origin = read_cell(&s.content);
    head->has_sea = sward_cursor_u32(&s.content) & HAS_SEA;
    return (check_size(head->volume.size, error) || fail_at(size_at, error)) &&
           (check_origin(head->volume.origin, error) || fail_at(origin_at, error));
}

static bool check_room(const reader *r, const section *s, size_t count, sward_error *error) {
    return count <= r->total - r->done ||
           SWARD_FAIL_AT_BYTE(error, s->start, "there are more chunks than the %zu of the size",
                              r->total);
}

static bool read_fill(reader *r, section *s, sward_error *error) {
    if (!check_length(s, FILL_SIZE, error))
        return false;
    const uint32_t count = sward_cursor_u32(&s->content);
    const uint8_t density = sward_cursor_u8(&s->content);
    const uint8_t material = sward_cursor_u8(&s->content);
    if (!check_room(r, s, count, error))
        return false;
    for (size_t i = 0; r->volume && i < count; i++)
        sward_volume_store_uniform(r->volume, sward_volume_chunk_at(r->volume, r->done + i),
                                   density, material);
    r->done += count;
    return true;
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
           SWARD_FAIL_AT_BYTE(error, s->content.at, "chunk %zu is not a zlib stream of %zu bytes",
                              r->done, sizeof *r->unpacked);
}

static bool read_voxels(reader *r, const section *s, sward_error *error) {
    const bool read =
        check_room(r, s, 1, error) &&
        (sward_detail_check(++r->detailed, error) || fail_at(s->start, error)) &&
        (!r->volume || (unpack(r, s, error) &&
                        sward_volume_store(r->volume, sward_volume_chunk_at(r->volume, r->done),
                                           r->unpacked, error)));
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
    if (r->done < r->total)
        return SWARD_FAIL_AT_BYTE(
            error, s.start, "the size needs %zu chunks, but there are only %zu", r->total, r->done);
    return check_length(&s, 0, error) &&
           (!sward_cursor_left(&r->file) ||
            SWARD_FAIL_AT_BYTE(error, r->file.at, "there is more after the world's end"));
}

static bool load_chunks(sward_cursor body, sward_volume *volume, sward_look *look,
                        sward_error *error) {
    reader r = {.file = body,
                .volume = volume,
                .look = look,
                .total = sward_volume_chunk_count(volume),
                .zlib = SWARD_Z_STREAM};
    if (inflateInit(&r.zlib) != Z_OK)
        return SWARD_FAIL_MEMORY(error);
    r.unpacked = sward_alloc_raw(1, sizeof *r.unpacked);
    const bool loaded = r.unpacked ? read_body(&r, error) : SWARD_FAIL_MEMORY(error);
    sward_free(r.unpacked);
    inflateEnd(&r.zlib);
    return loaded;
}

bool sward_swvox_read(const void *data, size_t size, sward_world *world, sward_look *look,
                      sward_error *error) {
    *world = (sward_world){0};
    if (look)
        *look = (sward_look){0};
    sward_cursor file = sward_cursor_over(data, size);
    sward_world head = {0};
    if (!read_version(&file, error) || !read_head(&file, &head, error))
        return false;
    /* Nothing is allocated until the whole file has borne out the size that it claims. */
    reader checker = {.file = file, .total = sward_volume_chunk_count(&head.volume)};
    if (!read_body(&checker, error) ||
        !sward_volume_create(head.volume.size, head.volume.origin, &world->volume, error))
        return false;
    if (!load_chunks(file, &world->volume, look, error) ||
        !(sward_detail_check(sward_volume_count_detail(&world->volume), error) ||
          fail_at(file.at, error))) {
        sward_volume_destroy(&world->volume);
        if (look)
            sward_look_destroy(look);
        return false;
    }
    world->has_sea = head.has_sea;
    return true;
}
