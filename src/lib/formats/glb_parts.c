#include "lib/formats/glb_parts.h"

#include <string.h>

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, VERSION = 2 };

static void add_whole(sward_buffer *out, uint32_t value, size_t size) {
    const uint8_t bytes[4] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                              (uint8_t)(value >> 24)};
    sward_buffer_add(out, bytes, size);
}

static void pad(sward_buffer *out, const char padding[3]) {
    sward_buffer_add(out, padding, (4 - out->count % 4) % 4);
}

sward_buffer *sward_glb_next(sward_glb_parts *parts, sward_glb_list list) {
    if (parts->counts[list]++)
        sward_buffer_text(&parts->lists[list], ",");
    return &parts->lists[list];
}

void sward_glb_add_whole(sward_glb_parts *parts, uint32_t value, size_t size) {
    add_whole(&parts->bytes, value, size);
}

void sward_glb_add_float(sward_glb_parts *parts, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    add_whole(&parts->bytes, bits, sizeof bits);
}

size_t sward_glb_end_view(sward_glb_parts *parts, int32_t target) {
    sward_buffer *view = sward_glb_next(parts, SWARD_GLB_VIEWS);
    sward_buffer_format(view, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu",
                        parts->view_start, parts->bytes.count - parts->view_start);
    if (target)
        sward_buffer_format(view, ",\"target\":%d", (int)target);
    sward_buffer_text(view, "}");
    pad(&parts->bytes, "\0\0\0");
    parts->view_start = parts->bytes.count;
    return parts->counts[SWARD_GLB_VIEWS] - 1;
}

/* glTF allows no empty list or buffer. */
static void write_json(const sward_glb_parts *parts, const char *members, sward_buffer *json) {
    static const char *const names[SWARD_GLB_LISTS] = {"nodes",     "meshes",     "materials",
                                                       "textures",  "samplers",   "images",
                                                       "accessors", "bufferViews"};
    sward_buffer_format(json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"sward\"},%s",
                        members);
    for (size_t i = 0; i < SWARD_GLB_LISTS; i++) {
        json->failed |= parts->lists[i].failed;
        if (parts->counts[i] && !json->failed)
            sward_buffer_format(json, ",\n\"%s\":[%s]", names[i], parts->lists[i].items);
    }
    if (parts->bytes.count)
        sward_buffer_format(json, ",\n\"buffers\":[{\"byteLength\":%zu}]", parts->bytes.count);
    sward_buffer_text(json, "}");
    pad(json, "   ");
}

static void write_chunk(sward_buffer *out, const char type[4], const sward_buffer *content) {
    out->failed |= content->failed;
    if (!content->count)
        return;
    add_whole(out, (uint32_t)content->count, 4);
    sward_buffer_add(out, type, 4);
    sward_buffer_add(out, content->items, content->count);
}

bool sward_glb_pack(const sward_glb_parts *parts, const char *members, sward_buffer *out,
                    sward_error *error) {
    sward_buffer json = {0};
    write_json(parts, members, &json);
    const uint64_t size = (uint64_t)HEADER_SIZE + CHUNK_HEADER_SIZE + json.count +
                          (parts->bytes.count ? CHUNK_HEADER_SIZE : 0) + parts->bytes.count;
    if (size <= UINT32_MAX) {
        sward_buffer_text(out, "glTF");
        add_whole(out, VERSION, 4);
        add_whole(out, (uint32_t)size, 4);
        write_chunk(out, "JSON", &json);
        write_chunk(out, "BIN", &parts->bytes);
    }
    sward_buffer_destroy(&json);
    if (size > UINT32_MAX)
        return SWARD_FAIL(error, "a GLB cannot hold over 4 GiB");
    return !out->failed || SWARD_FAIL_MEMORY(error);
}

void sward_glb_parts_destroy(sward_glb_parts *parts) {
    for (size_t i = 0; i < SWARD_GLB_LISTS; i++)
        sward_buffer_destroy(&parts->lists[i]);
    sward_buffer_destroy(&parts->bytes);
    *parts = (sward_glb_parts){0};
}
