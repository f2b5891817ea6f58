#include "lib/formats/gltf/accessor.h"

#include <string.h>

#include "lib/formats/gltf/numbers.h"
#include "lib/formats/gltf/views.h"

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
    sward_gltf_value sparse = sward_gltf_object(g, item->json, "sparse");
    return locate(g, item->json, accessor->width, &accessor->dense) &&
           (!sparse || open_sparse(g, sparse, accessor));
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
