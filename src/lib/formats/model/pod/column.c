#include "lib/formats/model/pod/column.h"

typedef struct encoding {
    uint8_t packed;                      /* how many components share a word, or 0 */
    uint8_t shifts[POD_MOST_COMPONENTS]; /* of each in that word */
    uint8_t bits;                        /* of one component */
    bool is_signed;
    float one; /* the stored number that stands for 1 */
} encoding;

static const encoding ENCODINGS[POD_TYPES] = {
    [POD_FLOAT] = {.bits = 32},
    [POD_FIXED] = {.bits = 32, .is_signed = true, .one = POD_FIXED_ONE},
    [POD_I8] = {.bits = 8, .is_signed = true, .one = 1},
    [POD_I16] = {.bits = 16, .is_signed = true, .one = 1},
    [POD_I32] = {.bits = 32, .is_signed = true, .one = 1},
    [POD_U8] = {.bits = 8, .one = 1},
    [POD_U16] = {.bits = 16, .one = 1},
    [POD_U32] = {.bits = 32, .one = 1},
    [POD_I8_SHARE] = {.bits = 8, .is_signed = true, .one = INT8_MAX},
    [POD_I16_SHARE] = {.bits = 16, .is_signed = true, .one = INT16_MAX},
    [POD_U8_SHARE] = {.bits = 8, .one = UINT8_MAX},
    [POD_U16_SHARE] = {.bits = 16, .one = UINT16_MAX},
    [POD_PACKED_RGBA] = {4, {24, 16, 8, 0}, .bits = 8, .one = UINT8_MAX},
    [POD_PACKED_ARGB] = {4, {16, 8, 0, 24}, .bits = 8, .one = UINT8_MAX},
    [POD_PACKED_D3D] = {4, {16, 8, 0, 24}, .bits = 8, .one = UINT8_MAX},
    [POD_PACKED_ABGR] = {4, {0, 8, 16, 24}, .bits = 8, .one = UINT8_MAX},
    [POD_FOUR_BYTES] = {4, {0, 8, 16, 24}, .bits = 8, .one = 1},
    [POD_PACKED_TENS] = {3, {0, 10, 20}, .bits = 10, .is_signed = true, .one = (1 << 9) - 1},
};

static bool read_layout(pod_file *file, const pod_element *data, const pod_element *interleaved,
                        uint32_t vertex_count, pod_column *column) {
    const uint32_t type = sward_pod_whole(file, data, POD_DATA_TYPE, 0);
    if (type >= POD_TYPES || !ENCODINGS[type].bits)
        return POD_REFUSE(file, data->at, "there is no data type %lu", (unsigned long)type);
    const encoding *e = &ENCODINGS[type];
    const uint64_t size = e->packed ? POD_WORD : (uint64_t)column->components * e->bits / 8;
    column->type = (pod_type)type;
    if (e->packed || column->components > POD_MOST_COMPONENTS)
        column->components = e->packed ? e->packed : POD_MOST_COMPONENTS;
    column->stride = sward_pod_whole(file, data, POD_DATA_STRIDE, 0);
    if (column->stride < size)
        return POD_REFUSE(file, data->at, "a stride of %lu bytes is less than one vertex's data",
                          (unsigned long)column->stride);
    if (sward_cursor_left(&interleaved->content)) {
        column->bytes = interleaved->content;
        sward_cursor_bytes(&column->bytes, sward_pod_whole(file, data, POD_DATA_BYTES, 0));
    } else {
        column->bytes = sward_pod_find(data, POD_DATA_BYTES).content;
    }
    if (column->bytes.overran ||
        (uint64_t)(vertex_count - 1) * column->stride + size > sward_cursor_left(&column->bytes))
        return POD_REFUSE(file, data->at, "the mesh claims %lu vertices, but has data for fewer",
                          (unsigned long)vertex_count);
    return true;
}

pod_column sward_pod_column(pod_file *file, const pod_element *data, const pod_element *interleaved,
                            uint32_t vertex_count) {
    pod_column column = {.components = sward_pod_whole(file, data, POD_DATA_COMPONENTS, 0)};
    const bool is_there = column.components && vertex_count &&
                          read_layout(file, data, interleaved, vertex_count, &column);
    return is_there ? column : (pod_column){0};
}

static uint32_t take_bits(sward_cursor *cursor, uint8_t bits) {
    return bits == 8    ? sward_cursor_u8(cursor)
           : bits == 16 ? sward_cursor_u16(cursor)
                        : sward_cursor_u32(cursor);
}

static float value_of(const encoding *e, uint32_t stored) {
    const int64_t range = INT64_C(1) << e->bits;
    const int64_t whole = stored % range;
    return (float)(e->is_signed && whole >= range / 2 ? whole - range : whole) / e->one;
}

void sward_pod_column_get(const pod_column *column, size_t vertex,
                          float values[POD_MOST_COMPONENTS]) {
    const encoding *e = &ENCODINGS[column->type];
    sward_cursor cursor = column->bytes;
    sward_cursor_bytes(&cursor, vertex * column->stride);
    const uint32_t word = e->packed ? sward_cursor_u32(&cursor) : 0;
    for (uint32_t i = 0; i < column->components; i++)
        values[i] = column->type == POD_FLOAT ? sward_cursor_f32(&cursor)
                    : e->packed               ? value_of(e, word >> e->shifts[i])
                                              : value_of(e, take_bits(&cursor, e->bits));
}
