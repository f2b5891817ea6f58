#include "lib/formats/model/gltf/accessor.h"

#include <string.h>

#include "lib/formats/model/gltf/numbers.h"
#include "lib/formats/model/gltf/views.h"

/* 0 if there is no such type. */
static size_t size_of(uint32_t type) {
    switch (type) {
    case SWARD_GLTF_BYTE:
    case SWARD_GLTF_UNSIGNED_BYTE:
        return 1;
    case SWARD_GLTF_SHORT:
    case SWARD_GLTF_UNSIGNED_SHORT:
        return 2;
    case SWARD_GLTF_UNSIGNED_INT:
    case SWARD_GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static uint32_t bits_of(const uint8_t *element, size_t component, size_t size) {
    const uint8_t *bytes = element + component * size;
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits |= (uint32_t)bytes[i] << 8 * i;
    return bits;
}

static uint32_t sparse_place(const sward_gltf_accessor *a, uint32_t i) {
    return bits_of(a->sparse_places.bytes + i * a->sparse_places.stride, 0,
                   size_of(a->sparse_places.type));
}

static uint32_t read_type(sward_gltf *g, sward_gltf_value json) {
    sward_gltf_require(g, json, "componentType");
    const uint32_t type = sward_gltf_whole(g, json, "componentType", 0);
    if (!size_of(type))
        sward_gltf_blame(g, json, "there is no component type %lu", (unsigned long)type);
    return type;
}

/* Finds the bytes of elements whose count and type are known. */
static bool locate(sward_gltf *g, sward_gltf_value json, uint32_t width, sward_gltf_elements *e) {
    const sward_gltf_item *view = sward_gltf_follow(g, json, "bufferView", SWARD_GLTF_VIEWS);
    sward_cursor bytes;
    if (!view || !sward_gltf_open_view(g, view, &bytes))
        return !g->failed;
    const size_t size = width * size_of(e->type);
    const uint32_t stride = sward_gltf_whole(g, view->json, "byteStride", 0);
    const uint32_t offset = sward_gltf_whole(g, json, "byteOffset", 0);
    e->stride = stride ? stride : size;
    if (e->stride < size)
        return SWARD_GLTF_FAIL(g, json, "its elements take %zu bytes, but its view's stride is %zu",
                               size, e->stride);
    const uint64_t end = offset + (e->count ? (uint64_t)(e->count - 1) * e->stride + size : 0);
    if (end > sward_cursor_left(&bytes))
        return SWARD_GLTF_FAIL(g, json, "its %lu elements run past the %zu bytes of its view",
                               (unsigned long)e->count, sward_cursor_left(&bytes));
    e->bytes = bytes.bytes + bytes.at + offset;
    return !g->failed;
}

static bool open_sparse(sward_gltf *g, sward_gltf_value json, sward_gltf_accessor *a) {
    sward_gltf_require(g, json, "indices");
    sward_gltf_require(g, json, "values");
    sward_gltf_value places = sward_gltf_object(g, json, "indices");
    sward_gltf_value values = sward_gltf_object(g, json, "values");
    const uint32_t count = sward_gltf_whole(g, json, "count", 0);
    a->sparse_places = (sward_gltf_elements){.count = count, .type = read_type(g, places)};
    a->sparse = (sward_gltf_elements){.count = count, .type = a->dense.type};
    if (!sward_gltf_require(g, places, "bufferView") ||
        !sward_gltf_require(g, values, "bufferView") || !locate(g, places, 1, &a->sparse_places) ||
        !locate(g, values, a->width, &a->sparse) || !sward_gltf_spend(g, json, count))
        return false;
    for (uint32_t i = 0; a->sparse_places.bytes && i < count; i++)
        if (sparse_place(a, i) >= a->count || (i && sparse_place(a, i) <= sparse_place(a, i - 1)))
            return SWARD_GLTF_FAIL(g, places, "they must rise, and stay under the count of %lu",
                                   (unsigned long)a->count);
    return true;
}

/* Exporters' counts and index types do not always fit what Draco gives, which is believed. */
static bool take_unpacked(const sward_gltf *g, sward_gltf_value member, sward_gltf_accessor *a) {
    const uint32_t index = sward_lookup_get(&g->unpacked, &member->offset, sizeof member->offset);
    if (index == SWARD_NONE)
        return false;
    if (!strcmp(sward_json_name(&g->tree, member), "indices"))
        a->dense.type = SWARD_GLTF_UNSIGNED_INT;
    a->dense.bytes = (const uint8_t *)g->files.items[index].items;
    a->dense.stride = a->width * size_of(a->dense.type);
    a->count = a->dense.count =
        a->dense.stride ? (uint32_t)(g->files.items[index].count / a->dense.stride) : 0;
    return true;
}

bool sward_gltf_open_accessor(sward_gltf *g, sward_gltf_value object, const char *key,
                              uint32_t narrowest, uint32_t widest, sward_gltf_accessor *accessor) {
    /* Nothing that is read takes the two small matrices, whose columns are padded. */
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                         "MAT2",   "MAT3", "MAT4", NULL};
    static const uint32_t widths[] = {1, 2, 3, 4, 0, 0, 16};
    const sward_gltf_item *item = sward_gltf_follow(g, object, key, SWARD_GLTF_ACCESSORS);
    if (!item || !sward_gltf_require(g, item->json, "type") ||
        !sward_gltf_require(g, item->json, "count"))
        return false;
    const uint32_t shape = sward_gltf_choice(g, item->json, "type", shapes);
    *accessor = (sward_gltf_accessor){.json = item->json, .width = widths[shape]};
    accessor->count = accessor->dense.count = sward_gltf_whole(g, item->json, "count", 0);
    accessor->dense.type = read_type(g, item->json);
    accessor->is_normalised = sward_gltf_truth(g, item->json, "normalized");
    if (accessor->width < narrowest || accessor->width > widest)
        return SWARD_GLTF_FAIL(g, item->json, "a %s cannot serve for %s", shapes[shape], key);
    if (take_unpacked(g, sward_json_member(&g->tree, object, key), accessor))
        return !g->failed;
    sward_gltf_value sparse = sward_gltf_object(g, item->json, "sparse");
    return locate(g, item->json, accessor->width, &accessor->dense) &&
           (!sparse || open_sparse(g, sparse, accessor));
}

static void keep_unpacked(sward_gltf *g, sward_gltf_value member, sward_buffer *values) {
    sward_gltf_spend(g, member, values->count);
    const uint32_t index = sward_gltf_add_file(g, values);
    uint32_t *place = sward_lookup_add(&g->unpacked, &member->offset, sizeof member->offset);
    if (place || SWARD_GLTF_FAIL_MEMORY(g))
        *place = index;
}

static void decode_draco(sward_gltf *g, sward_gltf_value primitive, sward_gltf_value draco,
                         sward_cursor bytes) {
    enum { MOST_ARRAYS = 32 };
    sward_gltf_value attributes = sward_gltf_object(g, primitive, "attributes");
    sward_gltf_value ids = sward_gltf_object(g, draco, "attributes");
    sward_gltf_value members[MOST_ARRAYS] = {sward_json_member(&g->tree, primitive, "indices")};
    sward_draco_array arrays[MOST_ARRAYS] = {{UINT32_MAX, SWARD_GLTF_UNSIGNED_INT, .width = 1}};
    size_t count = 1;
    for (sward_gltf_value at = sward_json_first(ids); at && count < MOST_ARRAYS;
         at = sward_json_next(at)) {
        const char *name = sward_json_name(&g->tree, at);
        sward_gltf_accessor a;
        if (sward_gltf_open_accessor(g, attributes, name, 1, 4, &a)) {
            members[count] = sward_json_member(&g->tree, attributes, name);
            arrays[count++] = (sward_draco_array){sward_gltf_whole(g, ids, name, 0), a.dense.type,
                                                  .width = a.width};
        }
    }
    sward_error error;
    if (!sward_gltf_require(g, primitive, "indices") || g->failed)
        return;
    if (!g->host->codecs.draco(bytes.bytes + bytes.at, sward_cursor_left(&bytes), g->allowance,
                               arrays, count, &error))
        sward_gltf_blame(g, draco, "%s", error.cause);
    for (size_t i = 0; i < count; i++)
        keep_unpacked(g, members[i], &arrays[i].values);
}

bool sward_gltf_unpack_draco(sward_gltf *g, sward_gltf_value primitive) {
    sward_gltf_value draco = sward_gltf_extension(g, primitive, SWARD_GLTF_DRACO);
    sward_gltf_accessor positions;
    /* They have bytes if this was done before, or if the file has a plain copy. */
    if (!draco ||
        !sward_gltf_open_accessor(g, sward_gltf_object(g, primitive, "attributes"), "POSITION", 3,
                                  3, &positions) ||
        positions.dense.bytes)
        return !g->failed;
    const sward_gltf_item *view = sward_gltf_follow(g, draco, "bufferView", SWARD_GLTF_VIEWS);
    sward_cursor bytes;
    if (!g->host->codecs.draco)
        return SWARD_GLTF_FAIL(g, draco, SWARD_GLTF_LACKS("Draco"));
    if (sward_gltf_require(g, draco, "bufferView") && view &&
        sward_gltf_open_view(g, view, &bytes) &&
        sward_gltf_spend(g, draco, sward_cursor_left(&bytes)))
        decode_draco(g, primitive, draco, bytes);
    return !g->failed;
}

bool sward_gltf_holds_wholes(sward_gltf *g, const sward_gltf_accessor *accessor) {
    return accessor->dense.type != SWARD_GLTF_FLOAT ||
           SWARD_GLTF_FAIL(g, accessor->json, "indices cannot be floats");
}

bool sward_gltf_holds_enough(sward_gltf *g, const sward_gltf_accessor *accessor, size_t needed) {
    return accessor->count >= needed ||
           SWARD_GLTF_FAIL(g, accessor->json, "it has %lu elements, but %zu are needed",
                           (unsigned long)accessor->count, needed);
}

/* Null if it is zero. */
static const uint8_t *find_element(const sward_gltf_accessor *a, uint32_t element) {
    for (uint32_t low = 0, high = a->sparse.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        const uint32_t place = sparse_place(a, middle);
        if (place == element)
            return a->sparse.bytes + middle * a->sparse.stride;
        if (place < element)
            low = middle + 1;
        else
            high = middle;
    }
    return a->dense.bytes ? a->dense.bytes + element * a->dense.stride : NULL;
}

void sward_gltf_get_wholes(const sward_gltf_accessor *accessor, uint32_t element,
                           uint32_t *values) {
    const uint8_t *bytes = find_element(accessor, element);
    const size_t size = size_of(accessor->dense.type);
    for (size_t i = 0; i < accessor->width; i++)
        values[i] = bytes ? bits_of(bytes, i, size) : 0;
}

static float to_float(uint32_t bits, uint32_t type, bool is_normalised) {
    if (type == SWARD_GLTF_FLOAT) {
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    const bool is_signed = type == SWARD_GLTF_BYTE || type == SWARD_GLTF_SHORT;
    const int64_t values = INT64_C(1) << 8 * size_of(type);
    const int64_t most = (is_signed ? values / 2 : values) - 1;
    const float value = (float)(bits > most ? bits - values : bits);
    return is_normalised ? sward_clampf(value / (float)most, -1, 1) : value;
}

void sward_gltf_get_floats(const sward_gltf_accessor *accessor, uint32_t element, float *values) {
    const uint8_t *bytes = find_element(accessor, element);
    const uint32_t type = accessor->dense.type;
    const size_t size = size_of(type);
    for (size_t i = 0; i < accessor->width; i++)
        values[i] = bytes ? to_float(bits_of(bytes, i, size), type, accessor->is_normalised) : 0;
}
