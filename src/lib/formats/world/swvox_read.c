#include <inttypes.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/public.h"
#include "lib/formats/look_json.h"
#include "lib/formats/sniff.h"
#include "lib/formats/world/swvox_layout.h"

typedef struct section {
    size_t start;
    char tag[TAG_SIZE + 1];
    sward_cursor content;
} section;

typedef struct reader {
    sward_cursor file, heights; /* the first keeps to the live part */
    bool has_heights;
    uint32_t version;
    bool loads;        /* or else the file is only being checked */
    sward_world world; /* with its box from the start */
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

/* Returns the checksum that is stored with it. */
static uint32_t take_section(sward_cursor *file, section *s) {
    *s = (section){.start = file->at};
    for (size_t i = 0; i < TAG_SIZE; i++) {
        const uint8_t letter = sward_cursor_u8(file);
        s->tag[i] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    s->content = sward_cursor_part(file, sward_cursor_u32(file));
    return sward_cursor_u32(file);
}

static bool read_section(sward_cursor *file, section *s, sward_error *error) {
    const uint32_t stored = take_section(file, s);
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
    sward_world_land land;
    return check_length(s, SWARD_LAND_SIZE, error) && sward_land_read(&s->content, &land, error) &&
           (!r->loads || take_source(r, s, sward_land_source(&land), error));
}

static bool read_band(reader *r, size_t index, sward_heightmap *map, sward_error *error) {
    section s;
    return expect(&r->heights, "BAND", &s, error) &&
           (r->loads ? sward_band_read(&s.content, index, map, error)
                     : sward_band_check(&s.content, index, map, error));
}

static bool read_heights(reader *r, sward_error *error) {
    section s;
    sward_heightmap map = {0};
    bool read = expect(&r->heights, "HMAP", &s, error) &&
                check_length(&s, SWARD_HEIGHTMAP_SIZE, error) &&
                sward_heightmap_read(&s.content, &map, error);
    for (size_t i = 0; read && i < sward_band_count(&map); i++)
        read = read_band(r, i, &map, error);
    read = read &&
           (!sward_cursor_left(&r->heights) ||
            SWARD_FAIL_AT_BYTE(error, r->heights.at, "there is more after the heights' end")) &&
           (!r->loads || take_source(r, &s, sward_heightmap_source(&map), error));
    sward_grey_image_destroy(&map.heights);
    sward_grey_image_destroy(&map.materials);
    return read;
}

static bool follow_root(reader *r, sward_error *error) {
    const sward_cursor whole = r->file;
    sward_swvox_root root;
    r->has_heights = r->has_source = sward_root_is_there(whole.bytes, whole.end);
    if (!r->has_heights)
        return true;
    if (!sward_root_read(whole.bytes, whole.end, &root, error))
        return false;
    r->heights = (sward_cursor){whole.bytes, SWARD_HEIGHTS_AT, root.heights_end, false};
    return sward_root_follow(root, whole.bytes, whole.end, &r->file, error);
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

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* The largest block at the start of a run: whole layers, or whole rows, or part of one. */
static sward_block start_of_run(sward_block box, uint64_t first, uint64_t count) {
    const sward_cell size = size_of(box);
    const uint64_t row = (uint64_t)size.x;
    const uint64_t layer = row * (uint64_t)size.y;
    uint64_t length = least(count, row - first % row);
    if (first % layer == 0 && count >= layer)
        length = count - count % layer;
    else if (first % row == 0 && count >= row)
        length = least(count - count % row, layer - first % layer);
    return sward_block_join(sward_block_of_cell(cell_in(box, first)),
                            sward_block_of_cell(cell_in(box, first + length - 1)));
}

static bool store_run(reader *r, uint64_t count, sward_chunk chunk, sward_error *error) {
    for (uint64_t done = 0; done < count;) {
        const sward_block block = start_of_run(r->world.box, r->done + done, count - done);
        if (!sward_world_fill(&r->world, block, chunk))
            return SWARD_FAIL_MEMORY(error);
        done += count_in(block);
    }
    return true;
}

static bool read_fill(reader *r, section *s, sward_error *error) {
    if (!check_length(s, FILL_SIZE, error))
        return false;
    const uint32_t count = sward_cursor_u32(&s->content);
    const uint8_t density = sward_cursor_u8(&s->content);
    const uint8_t material = sward_cursor_u8(&s->content);
    const bool is_stored = r->loads && (r->has_source || density || material);
    const bool read =
        check_room(r, s, count, error) &&
        (!is_stored || store_run(r, count, (sward_chunk){NULL, density, material}, error));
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

static bool read_look(const section *s, sward_look *look, sward_error *error) {
    sward_buffer text = {0};
    sward_json_tree json = {0};
    sward_buffer_add(&text, s->content.bytes + s->content.at, sward_cursor_left(&s->content));
    const bool read = (!text.failed || SWARD_FAIL_MEMORY(error)) &&
                      sward_json_tree_read(text.items, text.count, &json, error) &&
                      sward_look_read(&json, json.values.items, look);
    sward_json_tree_destroy(&json);
    sward_buffer_destroy(&text);
    return read || fail_at(s->start, error);
}

static bool read_body_section(reader *r, section *s, sward_error *error) {
    if (has_tag(s, "FILL"))
        return read_fill(r, s, error);
    if (has_tag(s, "VOXL"))
        return read_voxels(r, s, error);
    if (has_tag(s, "GOTO") && r->version > 1)
        return read_goto(r, s, error);
    if (has_tag(s, "LAND") && r->version > 1 && !r->has_source && !r->done) {
        r->has_source = true;
        return read_land(r, s, error);
    }
    const bool is_optional = s->tag[0] >= 'a' && s->tag[0] <= 'z';
    return is_optional ||
           SWARD_FAIL_AT_BYTE(error, s->start, "a %s section does not belong here", s->tag);
}

static bool read_body(reader *r, sward_error *error) {
    section s;
    if (r->has_heights && !read_heights(r, error))
        return false;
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

static bool keep_look(const void *data, size_t size, sward_world *world, sward_error *error) {
    world->look = sward_alloc(1, sizeof *world->look);
    if (!world->look)
        return SWARD_FAIL_MEMORY(error);
    atomic_init(&world->look->shares, 1);
    return sward_swvox_read_look(data, size, &world->look->look, error);
}

SWARD_PUBLIC bool sward_world_load(const void *data, size_t size, sward_world **world,
                                   sward_error *error) {
    reader r = {.file = sward_cursor_over(data ? data : "", data ? size : 0)};
    *world = NULL;
    if (!read_version(&r.file, &r.version, error) || !follow_root(&r, error) ||
        !read_head(&r, error))
        return false;
    /* Nothing is allocated until the whole file has borne out the size that it claims. */
    reader checker = r;
    const bool loaded = read_body(&checker, error) && load(&r, error) &&
                        keep_look(data, size, &r.world, error) &&
                        sward_world_copy(&r.world, world, error);
    sward_world_release(&r.world);
    return loaded;
}

bool sward_swvox_read_look(const void *data, size_t size, sward_look *look, sward_error *error) {
    reader r = {.file = sward_cursor_over(data, size)};
    section s = {0};
    *look = (sward_look){0};
    if (!read_version(&r.file, &r.version, error) || !follow_root(&r, error))
        return false;
    while (!r.file.overran && !has_tag(&s, LOOK_TAG))
        take_section(&r.file, &s);
    if (r.file.overran || read_look(&s, look, error))
        return true;
    sward_look_destroy(look);
    return false;
}
