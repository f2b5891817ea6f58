/* KTX 1: a header, keys and values, and then each level's size and faces, in rows padded to 4. */
#include <ctype.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/formats/image/texture_file.h"
#include "lib/formats/image/texture_source.h"
#include "lib/texture/texels.h"

#define SIGNATURE "\xabKTX 11\xbb\r\n\x1a\n"
#define KTX_2_SIGNATURE "\xabKTX 20\xbb\r\n\x1a\n"
#define ORIENTATION_KEY "KTXorientation"
#define PREMULTIPLIED_KEY "sward.premultiplied" /* KTX 1 has no word of its own for it */

enum { SIGNATURE_BYTES = sizeof SIGNATURE - 1, WORD = 4 };
enum { BYTE_ORDER_MARK = 0x04030201, SWAPPED_MARK = 0x01020304 };

/* The header is so many numbers, after the signature and the mark. */
enum {
    TYPE,
    TYPE_BYTES,
    CHANNELS,
    INTERNAL_FORMAT,
    BASE_FORMAT,
    WIDTH,
    HEIGHT,
    DEPTH,
    LAYERS,
    FACES,
    LEVELS,
    KEY_BYTES,
    FIELDS
};

/* GL's numbers. */
enum { COMPRESSED = 0, BYTES = 0x1401, FLOAT = 0x1406, HALF_FLOAT = 0x140b };
enum { ALPHA = 0x1906, RGB, RGBA, LUMINANCE, LUMINANCE_ALPHA, BGRA = 0x80e1 };

typedef struct pixel_format {
    sward_texture_format format;
    uint32_t type, channels, internal;
} pixel_format;

/* The first that fits a texture is the one that is written. */
static const pixel_format pixel_formats[] = {
    {SWARD_PVRTC_4BPP, COMPRESSED, RGB, 0x8c00},
    {SWARD_PVRTC_2BPP, COMPRESSED, RGB, 0x8c01},
    {SWARD_PVRTC_4BPP, COMPRESSED, RGBA, 0x8c02},
    {SWARD_PVRTC_2BPP, COMPRESSED, RGBA, 0x8c03},
    {SWARD_ETC1, COMPRESSED, RGB, 0x8d64},
    {SWARD_RGBA8888, BYTES, RGBA, 0x8058},
    {SWARD_BGRA8888, BYTES, BGRA, 0x8058},
    {SWARD_RGB888, BYTES, RGB, 0x8051},
    {SWARD_RGB565, 0x8363, RGB, 0x8d62},
    {SWARD_RGBA4444, 0x8033, RGBA, 0x8056},
    {SWARD_RGBA5551, 0x8034, RGBA, 0x8057},
    {SWARD_LA88, BYTES, LUMINANCE_ALPHA, 0x8045},
    {SWARD_L8, BYTES, LUMINANCE, 0x8040},
    {SWARD_A8, BYTES, ALPHA, 0x803c},
    /* The same blocks, marked as sRGB. */
    {SWARD_PVRTC_2BPP, COMPRESSED, RGB, 0x8a54},
    {SWARD_PVRTC_4BPP, COMPRESSED, RGB, 0x8a55},
    {SWARD_PVRTC_2BPP, COMPRESSED, RGBA, 0x8a56},
    {SWARD_PVRTC_4BPP, COMPRESSED, RGBA, 0x8a57},
};

static const sward_foreign_codec foreign_codecs[] = {
    {0x83f0, 0x83f1, "DXT1"},       {0x83f2, 0x83f2, "DXT3"},
    {0x83f3, 0x83f3, "DXT5"},       {0x8c4c, 0x8c4f, "sRGB DXT"},
    {0x87ee, 0x87ee, "ATC"},        {0x8c92, 0x8c93, "ATC"},
    {0x8dbb, 0x8dbc, "BC4"},        {0x8dbd, 0x8dbe, "BC5"},
    {0x8e8c, 0x8e8d, "BC7"},        {0x8e8e, 0x8e8f, "BC6"},
    {0x9137, 0x9138, "PVRTC2"},     {0x93f0, 0x93f1, "PVRTC2"},
    {0x9270, 0x9273, "ETC2's EAC"}, {0x9274, 0x9279, "ETC2"},
    {0x93b0, 0x93e9, "ASTC"},       {0}};

static size_t offset_of(size_t field) {
    return SIGNATURE_BYTES + WORD + field * WORD;
}

static size_t padding_after(size_t bytes) {
    return (WORD - bytes % WORD) % WORD;
}

/* How one face of a level is stored. Compressed blocks count as one row. */
typedef struct rows {
    size_t count, bytes, padding, total;
} rows;

static rows rows_of(const sward_texture *texture, int32_t level) {
    const size_t count = sward_format_is_compressed(texture->format)
                             ? 1
                             : (size_t)sward_level_side(texture->height, level);
    const size_t bytes = sward_texture_level_bytes(texture, level) / count;
    return (rows){count, bytes, padding_after(bytes), count * (bytes + padding_after(bytes))};
}

static bool read_header(sward_texture_source *source, uint32_t header[FIELDS]) {
    const uint8_t *signature = sward_cursor_bytes(&source->cursor, SIGNATURE_BYTES);
    if (signature && !memcmp(signature, KTX_2_SIGNATURE, SIGNATURE_BYTES))
        return SWARD_FAIL_AT_BYTE(source->error, 0,
                                  "the file is KTX 2, which is not supported; save it as KTX 1");
    if (signature && memcmp(signature, SIGNATURE, SIGNATURE_BYTES) != 0)
        return SWARD_FAIL_AT_BYTE(source->error, 0, "the KTX signature is damaged");
    const uint32_t mark = sward_cursor_u32(&source->cursor);
    source->is_big_endian = mark == SWAPPED_MARK;
    for (size_t i = 0; i < FIELDS; i++)
        header[i] = sward_source_u32(source);
    return sward_source_holds(source, 0) &&
           (mark == BYTE_ORDER_MARK || mark == SWAPPED_MARK ||
            SWARD_FAIL_AT_BYTE(source->error, SIGNATURE_BYTES, "the byte-order mark is damaged"));
}

static bool take_format(const sward_texture_source *source, const uint32_t header[FIELDS],
                        sward_texture *texture) {
    const uint32_t type = header[TYPE];
    for (size_t i = 0; i < SWARD_COUNT(pixel_formats); i++) {
        const pixel_format *known = &pixel_formats[i];
        if (known->type == type && (type == COMPRESSED ? known->internal == header[INTERNAL_FORMAT]
                                                       : known->channels == header[CHANNELS])) {
            texture->format = known->format;
            texture->has_alpha = known->channels != RGB && known->channels != LUMINANCE;
            return true;
        }
    }
    if (type != COMPRESSED)
        return SWARD_FAIL_AT_BYTE(source->error, offset_of(TYPE),
                                  "%spixels of GL type 0x%lx and format 0x%lx are not supported",
                                  type == FLOAT || type == HALF_FLOAT ? "floating-point " : "",
                                  (unsigned long)type, (unsigned long)header[CHANNELS]);
    sward_source_refuse_codec(source, offset_of(INTERNAL_FORMAT), header[INTERNAL_FORMAT],
                              foreign_codecs);
    return false;
}

/* Case is ignored, since PVRTexTool writes "KTXOrientation". */
static bool has_key(const uint8_t *entry, size_t length, const char *key) {
    for (size_t i = 0; i <= strlen(key); i++)
        if (i == length || tolower(entry[i]) != tolower((uint8_t)key[i]))
            return false;
    return true;
}

static void take_entry(const uint8_t *entry, size_t length, sward_texture *texture) {
    if (has_key(entry, length, PREMULTIPLIED_KEY))
        texture->is_premultiplied = true;
    if (has_key(entry, length, ORIENTATION_KEY))
        for (size_t i = sizeof ORIENTATION_KEY; i + 2 < length; i++)
            if (entry[i] == 'T' && entry[i + 1] == '=')
                texture->is_bottom_up = entry[i + 2] == 'u';
}

static bool read_keys(sward_texture_source *source, size_t bytes, sward_texture *texture) {
    sward_texture_source keys = *source;
    keys.cursor = sward_cursor_part(&source->cursor, bytes);
    while (sward_cursor_left(&keys.cursor) >= WORD) {
        const size_t start = keys.cursor.at;
        const uint32_t length = sward_source_u32(&keys);
        const uint8_t *entry = sward_cursor_bytes(&keys.cursor, length);
        if (!entry)
            return SWARD_FAIL_AT_BYTE(source->error, start,
                                      "an entry of %lu bytes runs past the end of the keys",
                                      (unsigned long)length);
        take_entry(entry, length, texture);
        sward_cursor_bytes(&keys.cursor, padding_after(length));
    }
    return true;
}

/* Walks a copy of the source, so that nothing is allocated for a file that is wrong further on. */
static bool check_levels(sward_texture_source source, bool is_array, const sward_texture *texture) {
    for (int32_t level = 0; level < texture->level_count; level++) {
        const size_t face_bytes = rows_of(texture, level).total;
        const size_t bytes = face_bytes * (size_t)texture->face_count;
        if (!sward_source_holds(&source, WORD + bytes))
            return false;
        const uint32_t claimed = sward_source_u32(&source);
        const size_t wanted = is_array ? bytes : face_bytes; /* even for an array of one */
        if (claimed != wanted)
            return SWARD_FAIL_AT_BYTE(
                source.error, source.cursor.at - WORD,
                "level %d says that it has %lu bytes, but its size calls for %zu", (int)level,
                (unsigned long)claimed, wanted);
        sward_cursor_bytes(&source.cursor, bytes);
    }
    return true;
}

static void copy_levels(sward_texture_source *source, sward_texture *texture) {
    for (int32_t level = 0; level < texture->level_count; level++) {
        const rows stored = rows_of(texture, level);
        sward_cursor_bytes(&source->cursor, WORD);
        for (int32_t face = 0; face < texture->face_count; face++) {
            for (size_t row = 0; row < stored.count; row++) {
                sward_source_copy(source, texture->format, stored.bytes,
                                  texture->levels[face][level] + row * stored.bytes);
                sward_cursor_bytes(&source->cursor, stored.padding);
            }
        }
    }
}

bool sward_ktx_read(sward_texture_source *source, sward_texture *texture) {
    uint32_t header[FIELDS];
    if (!read_header(source, header) || !take_format(source, header, texture))
        return false;
    const sward_texture_shape shape = {.width = header[WIDTH],
                                       .height = header[HEIGHT] ? header[HEIGHT] : 1, /* 0 if 1D */
                                       .is_volume = header[DEPTH] > 1,
                                       .layers = header[LAYERS],
                                       .faces = header[FACES],
                                       .levels = header[LEVELS]};
    if (!sward_source_take_shape(source, shape, texture) ||
        !sward_source_holds(source, header[KEY_BYTES]) ||
        !read_keys(source, header[KEY_BYTES], texture) ||
        !check_levels(*source, shape.layers != 0, texture) ||
        !sward_texture_allocate(texture, source->error))
        return false;
    copy_levels(source, texture);
    return true;
}

static const pixel_format *pixel_format_of(const sward_texture *texture) {
    const pixel_format *found = pixel_formats;
    while (found->format != texture->format || (sward_format_is_pvrtc(found->format) &&
                                                (found->channels == RGBA) != texture->has_alpha))
        found++;
    return found;
}

static void add_padded(sward_buffer *out, const void *data, size_t bytes) {
    sward_buffer_add(out, data, bytes);
    sward_buffer_whole(out, 0, padding_after(bytes));
}

static void add_entry(sward_buffer *keys, const char *key, const char *value) {
    const size_t length = strlen(key) + 1 + strlen(value) + 1;
    sward_buffer_whole(keys, (uint32_t)length, WORD);
    sward_buffer_add(keys, key, strlen(key) + 1);
    sward_buffer_add(keys, value, strlen(value) + 1);
    sward_buffer_whole(keys, 0, padding_after(length));
}

static void add_header(const sward_texture *texture, const sward_buffer *keys, sward_buffer *out) {
    const pixel_format *format = pixel_format_of(texture);
    const uint32_t header[FIELDS] = {
        [TYPE] = format->type,
        [TYPE_BYTES] = sward_format_is_packed(texture->format) ? sizeof(uint16_t) : 1,
        [CHANNELS] = format->type == COMPRESSED ? 0 : format->channels,
        [INTERNAL_FORMAT] = format->internal,
        [BASE_FORMAT] = format->channels == BGRA ? RGBA : format->channels,
        [WIDTH] = (uint32_t)texture->width,
        [HEIGHT] = (uint32_t)texture->height,
        [FACES] = (uint32_t)texture->face_count,
        [LEVELS] = (uint32_t)texture->level_count,
        [KEY_BYTES] = (uint32_t)keys->count};
    sward_buffer_text(out, SIGNATURE);
    sward_buffer_whole(out, BYTE_ORDER_MARK, WORD);
    for (size_t i = 0; i < FIELDS; i++)
        sward_buffer_whole(out, header[i], WORD);
    sward_buffer_add(out, keys->items, keys->count);
}

bool sward_ktx_write(const sward_texture *texture, sward_buffer *out, sward_error *error) {
    sward_buffer keys = {0};
    add_entry(&keys, ORIENTATION_KEY, texture->is_bottom_up ? "S=r,T=u" : "S=r,T=d");
    if (texture->is_premultiplied)
        add_entry(&keys, PREMULTIPLIED_KEY, "true");
    out->failed |= keys.failed;
    add_header(texture, &keys, out);
    sward_buffer_destroy(&keys);
    for (int32_t level = 0; level < texture->level_count; level++) {
        const rows stored = rows_of(texture, level);
        sward_buffer_whole(out, (uint32_t)stored.total, WORD);
        for (int32_t face = 0; face < texture->face_count; face++)
            for (size_t row = 0; row < stored.count; row++)
                add_padded(out, texture->levels[face][level] + row * stored.bytes, stored.bytes);
    }
    return !out->failed || SWARD_FAIL_MEMORY(error);
}
