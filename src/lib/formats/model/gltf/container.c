#include "lib/formats/model/gltf/container.h"

#include <string.h>

#include "lib/base/bytes.h"
#include "lib/base/short_float.h"
#include "lib/formats/json_text.h"
#include "lib/formats/model/gltf/numbers.h"
#include "lib/texture/srgb.h"

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, VERSION = 2 };

/* glTF takes these numbers from GL. */
enum { VERTEX_DATA = 34962, INDEX_DATA = 34963 };

static void pad(sward_buffer *out, const char padding[3]) {
    sward_buffer_add(out, padding, (4 - out->count % 4) % 4);
}

sward_buffer *sward_glb_next(sward_glb *glb, sward_glb_list list) {
    if (glb->counts[list]++)
        sward_buffer_text(&glb->lists[list], ",");
    return &glb->lists[list];
}

sward_buffer *sward_glb_next_named(sward_glb *glb, sward_glb_list list, const char *name) {
    sward_buffer *out = sward_glb_next(glb, list);
    sward_buffer_text(out, "{\"name\":");
    sward_json_string(out, name);
    return out;
}

void sward_glb_number(sward_buffer *out, const char *key, float value) {
    sward_json_key(out, key);
    sward_json_number(out, sward_short_float(value));
}

/* A reader may keep a far translation in doubles, and would see the digits that were left off. */
#define EXACT_FROM 4096

void sward_glb_numbers(sward_buffer *out, const char *key, const float *values, size_t count) {
    sward_json_key(out, key);
    sward_buffer_text(out, "[");
    for (size_t i = 0; i < count; i++)
        sward_json_number(out,
                          fabsf(values[i]) > EXACT_FROM ? values[i] : sward_short_float(values[i]));
    sward_buffer_text(out, "]");
}

static void write_vector(sward_buffer *out, const char *key, const double vector[3]) {
    sward_json_key(out, key);
    sward_buffer_text(out, "[");
    for (size_t axis = 0; axis < 3; axis++)
        sward_json_number(out, vector[axis]);
    sward_buffer_text(out, "]");
}

void sward_glb_text(sward_buffer *out, const char *key, const char *text) {
    if (!text)
        return;
    sward_json_key(out, key);
    sward_json_string(out, text);
}

void sward_glb_extras(sward_buffer *out, const char *json) {
    if (!json)
        return;
    sward_json_key(out, "extras");
    sward_buffer_text(out, json);
}

void sward_glb_add_whole(sward_glb *glb, uint32_t value, size_t size) {
    sward_buffer_whole(&glb->bytes, value, size);
}

void sward_glb_add_float(sward_glb *glb, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    sward_buffer_whole(&glb->bytes, bits, sizeof bits);
}

void sward_glb_add_colour(sward_glb *glb, const uint8_t srgb[3], uint8_t alpha) {
    for (size_t c = 0; c < 4; c++) {
        const double value = c < 3 ? sward_linear_light(srgb[c]) : alpha / 255.0;
        sward_glb_add_whole(glb, (uint32_t)lround(value * UINT16_MAX), 2);
    }
}

sward_buffer *sward_glb_open_view(sward_glb *glb) {
    sward_buffer *view = sward_glb_next(glb, SWARD_GLB_VIEWS);
    sward_buffer_format(view, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu",
                        glb->view_start, glb->bytes.count - glb->view_start);
    pad(&glb->bytes, "\0\0\0");
    glb->view_start = glb->bytes.count;
    return view;
}

size_t sward_glb_end_view(sward_glb *glb, int32_t target) {
    sward_buffer *view = sward_glb_open_view(glb);
    if (target)
        sward_buffer_format(view, ",\"target\":%d", (int)target);
    sward_buffer_text(view, "}");
    return glb->counts[SWARD_GLB_VIEWS] - 1;
}

static size_t end_packed_view(sward_glb *glb, int32_t target, size_t count) {
    static const char *const modes[] = {SWARD_MESHOPT_MODES};
    const size_t size = glb->bytes.count - glb->view_start;
    const sward_meshopt_stream stream = {
        target == INDEX_DATA ? SWARD_MESHOPT_TRIANGLES : SWARD_MESHOPT_VERTICES,
        SWARD_MESHOPT_PLAIN, (uint32_t)count, (uint32_t)(size / count)};
    sward_buffer packed = {0};
    glb->compress(glb->bytes.items + glb->view_start, &stream, &packed);
    glb->bytes.count = glb->view_start;
    glb->bytes.failed |= packed.failed;
    sward_buffer_add(&glb->bytes, packed.items, packed.count);
    sward_buffer_format(
        sward_glb_next(glb, SWARD_GLB_VIEWS),
        "{\"buffer\":1,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":%d,\"extensions\":{"
        "\"EXT_meshopt_compression\":{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,"
        "\"byteStride\":%lu,\"count\":%zu,\"mode\":\"%s\"}}}",
        glb->unpacked_size, size, (int)target, glb->view_start, packed.count,
        (unsigned long)stream.stride, count, modes[stream.mode]);
    sward_buffer_destroy(&packed);
    pad(&glb->bytes, "\0\0\0");
    glb->view_start = glb->bytes.count;
    glb->unpacked_size += (size + 3) / 4 * 4;
    return glb->counts[SWARD_GLB_VIEWS] - 1;
}

size_t sward_glb_end_accessor(sward_glb *glb, sward_glb_component component, size_t width,
                              size_t count, const double bounds[6]) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    static const int codes[] = {[SWARD_GLB_UINT8] = SWARD_GLTF_UNSIGNED_BYTE,
                                [SWARD_GLB_UINT16] = SWARD_GLTF_UNSIGNED_SHORT,
                                [SWARD_GLB_UINT32] = SWARD_GLTF_UNSIGNED_INT,
                                [SWARD_GLB_FRACTION8] = SWARD_GLTF_UNSIGNED_BYTE,
                                [SWARD_GLB_FRACTION16] = SWARD_GLTF_UNSIGNED_SHORT,
                                [SWARD_GLB_FLOAT] = SWARD_GLTF_FLOAT};
    const int32_t target = width == 1 && component != SWARD_GLB_FLOAT ? INDEX_DATA : VERTEX_DATA;
    const size_t view = glb->compress && count && !glb->bytes.failed
                            ? end_packed_view(glb, target, count)
                            : sward_glb_end_view(glb, target);
    sward_buffer *out = sward_glb_next(glb, SWARD_GLB_ACCESSORS);
    sward_buffer_format(out,
                        "{\"bufferView\":%zu,\"componentType\":%d,\"type\":\"%s\",\"count\":%zu",
                        view, codes[component], types[width - 1], count);
    if (component == SWARD_GLB_FRACTION8 || component == SWARD_GLB_FRACTION16)
        sward_buffer_text(out, ",\"normalized\":true");
    if (bounds) {
        write_vector(out, "min", bounds);
        write_vector(out, "max", bounds + 3);
    }
    sward_buffer_text(out, "}");
    return glb->counts[SWARD_GLB_ACCESSORS] - 1;
}

static void write_list(const sward_glb *glb, sward_glb_list list, const char *before,
                       const char *key, sward_buffer *json) {
    json->failed |= glb->lists[list].failed;
    if (glb->counts[list] && !json->failed)
        sward_buffer_format(json, "%s\"%s\":[%s]", before, key, glb->lists[list].items);
}

/* glTF allows no empty list or buffer. */
static void close_json(const sward_glb *glb, sward_buffer *json) {
    static const char *const names[SWARD_GLB_LISTS] = {"nodes",     "meshes",      "materials",
                                                       "textures",  "samplers",    "images",
                                                       "accessors", "bufferViews", "cameras"};
    for (sward_glb_list list = 0; list < SWARD_GLB_LIGHTS; list++)
        write_list(glb, list, ",\n", names[list], json);
    if (glb->counts[SWARD_GLB_LIGHTS]) {
        write_list(glb, SWARD_GLB_LIGHTS, ",\n\"extensions\":{\"KHR_lights_punctual\":{", "lights",
                   json);
        sward_buffer_text(json, "}}");
    }
    if (glb->bytes.count)
        sward_buffer_format(json, ",\n\"buffers\":[{\"byteLength\":%zu}", glb->bytes.count);
    if (glb->unpacked_size)
        sward_buffer_format(json,
                            ",{\"byteLength\":%zu,\"extensions\":{\"EXT_meshopt_compression\":{"
                            "\"fallback\":true}}}",
                            glb->unpacked_size);
    sward_buffer_text(json, glb->bytes.count ? "]" : "");
    sward_buffer_text(json, "}");
    pad(json, "   ");
}

static void write_chunk(sward_buffer *out, const char type[4], const sward_buffer *content) {
    out->failed |= content->failed;
    if (!content->count)
        return;
    sward_buffer_whole(out, (uint32_t)content->count, 4);
    sward_buffer_add(out, type, 4);
    sward_buffer_add(out, content->items, content->count);
}

bool sward_glb_pack_onto(const sward_glb *glb, sward_buffer *json, sward_buffer *out,
                         sward_error *error) {
    close_json(glb, json);
    const uint64_t size = (uint64_t)HEADER_SIZE + CHUNK_HEADER_SIZE + json->count +
                          (glb->bytes.count ? CHUNK_HEADER_SIZE : 0) + glb->bytes.count;
    if (size <= UINT32_MAX) {
        sward_buffer_text(out, "glTF");
        sward_buffer_whole(out, VERSION, 4);
        sward_buffer_whole(out, (uint32_t)size, 4);
        write_chunk(out, "JSON", json);
        write_chunk(out, "BIN", &glb->bytes);
    }
    if (size > UINT32_MAX)
        return SWARD_FAIL(error, "a GLB cannot hold over 4 GiB");
    return !out->failed || SWARD_FAIL_MEMORY(error);
}

bool sward_glb_pack(const sward_glb *glb, const char *members, sward_buffer *out,
                    sward_error *error) {
    sward_buffer json = {.failed = glb->asset.failed || glb->scene.failed};
    sward_buffer_format(&json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"sward\"%s%s}%s",
                        glb->asset.count ? "," : "", glb->asset.count ? glb->asset.items : "",
                        members);
    sward_buffer_format(&json, ",\"scene\":0,\"scenes\":[{%s",
                        glb->scene.count ? glb->scene.items : "");
    write_list(glb, SWARD_GLB_ROOTS, glb->scene.count ? "," : "", "nodes", &json);
    sward_buffer_text(&json, "}]");
    const bool packed = sward_glb_pack_onto(glb, &json, out, error);
    sward_buffer_destroy(&json);
    return packed;
}

void sward_glb_add_chunk(sward_buffer *file, const char type[4], sward_buffer *content) {
    enum { LENGTH_AT = 8 };
    pad(content, "\0\0\0");
    write_chunk(file, type, content);
    for (size_t i = 0; !file->failed && i < 4; i++)
        file->items[LENGTH_AT + i] = (char)(file->count >> 8 * i);
}

void sward_glb_destroy(sward_glb *glb) {
    sward_buffer_destroy(&glb->asset);
    sward_buffer_destroy(&glb->scene);
    for (size_t i = 0; i < SWARD_GLB_LISTS; i++)
        sward_buffer_destroy(&glb->lists[i]);
    sward_buffer_destroy(&glb->bytes);
    *glb = (sward_glb){0};
}
