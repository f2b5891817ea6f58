/* KTX 1: a header, keys and values, and then each level's size and faces, in rows padded to 4. */
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/formats/image/texture_source.h"

#define SIGNATURE "\xabKTX 11\xbb\r\n\x1a\n"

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
enum { COMPRESSED = 0, BYTES = 0x1401, SHORTS = 0x1403, FLOAT = 0x1406, HALF_FLOAT = 0x140b };
enum { RED = 0x1903, ALPHA = 0x1906, RGB, RGBA, LUMINANCE, LUMINANCE_ALPHA };
enum { BGR = 0x80e0, BGRA, RG = 0x8227, SRGB = 0x8c40, SRGB_ALPHA = 0x8c42 };

/* Of the uncompressed formats. */
static const struct {
    uint32_t type, channels;
} layouts[SWARD_FORMATS] = {
    [SWARD_RGBA8888] = {BYTES, RGBA},
    [SWARD_BGRA8888] = {BYTES, BGRA},
    [SWARD_RGB888] = {BYTES, RGB},
    [SWARD_RGB565] = {0x8363, RGB},
    [SWARD_RGBA4444] = {0x8033, RGBA},
    [SWARD_RGBA5551] = {0x8034, RGBA},
    [SWARD_LA88] = {BYTES, LUMINANCE_ALPHA},
    [SWARD_L8] = {BYTES, LUMINANCE},
    [SWARD_A8] = {BYTES, ALPHA},
    [SWARD_R8] = {BYTES, RED},
    [SWARD_RG88] = {BYTES, RG},
    [SWARD_BGR888] = {BYTES, BGR},
    [SWARD_R16] = {SHORTS, RED},
    [SWARD_RG16] = {SHORTS, RG},
    [SWARD_RGB16] = {SHORTS, RGB},
    [SWARD_RGBA16] = {SHORTS, RGBA},
};

static const sward_foreign_codec foreign_codecs[] = {
    {0x83f0, 0x83f1, "DXT1"},     {0x83f2, 0x83f2, "DXT3"},    {0x83f3, 0x83f3, "DXT5"},
    {0x8c4c, 0x8c4f, "sRGB DXT"}, {0x87ee, 0x87ee, "ATC"},     {0x8c92, 0x8c93, "ATC"},
    {0x8dbb, 0x8dbc, "BC4"},      {0x8dbd, 0x8dbe, "BC5"},     {0x8e8c, 0x8e8d, "BC7"},
    {0x8e8e, 0x8e8f, "BC6"},      {0x9137, 0x9138, "PVRTC2"},  {0x93f0, 0x93f1, "PVRTC2"},
    {0x93c0, 0x93c9, "3D ASTC"},  {0x93e0, 0x93e9, "3D ASTC"}, {0}};

static size_t offset_of(size_t field) {
    return SIGNATURE_BYTES + WORD + field * WORD;
}

/* How one face of a level is stored. Compressed blocks count as one row. */
typedef struct rows {
    size_t count, bytes, padding, total;
} rows;

static rows rows_of(const sward_texture *texture, int32_t level, size_t alignment) {
    const size_t count = sward_format_is_compressed(texture->format)
                             ? 1
                             : (size_t)sward_level_side(texture->height, level);
    const size_t bytes = sward_texture_level_bytes(texture, level) / count;
    const size_t padding = sward_padding_after(bytes, alignment);
    return (rows){count, bytes, padding, count * (bytes + padding)};
}

static int32_t images_of(const sward_texture *texture) {
    return texture->face_count * sward_texture_layers(texture);
}

static bool read_header(sward_texture_source *source, uint32_t header[FIELDS]) {
    const uint8_t *signature = sward_cursor_bytes(&source->cursor, SIGNATURE_BYTES);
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

/* By the internal format alone, since some tools give it a type and channels too. */
static bool take_codec(uint32_t internal, sward_texture *texture) {
    for (sward_texture_format format = 0; internal && format < SWARD_FORMATS; format++) {
        for (int32_t variant = 0; variant < 4 && sward_format_is_compressed(format); variant++) {
            const bool has_alpha = variant & 1;
            const bool is_srgb = variant & 2;
            if (sward_format_in_gl(format, has_alpha, is_srgb) != internal)
                continue;
            texture->format = format;
            texture->has_alpha =
                sward_format_is_pvrtc(format) ? has_alpha : sward_format_holds_alpha(format);
            texture->colour_space = is_srgb ? SWARD_SPACE_SRGB : SWARD_SPACE_UNSTATED;
            return true;
        }
    }
    return false;
}

/* ES2's sRGB textures have channels of their own, and the same for their internal format. */
static bool take_layout(const uint32_t header[FIELDS], sward_texture *texture) {
    const uint32_t internal = header[INTERNAL_FORMAT];
    const uint32_t channels = header[CHANNELS] == SRGB         ? RGB
                              : header[CHANNELS] == SRGB_ALPHA ? RGBA
                                                               : header[CHANNELS];
    for (sward_texture_format format = 0; header[TYPE] && format < SWARD_FORMATS; format++) {
        if (layouts[format].type != header[TYPE] || layouts[format].channels != channels)
            continue;
        const bool is_srgb = internal == SRGB || internal == SRGB_ALPHA ||
                             (internal && internal == sward_format_in_gl(format, false, true));
        texture->format = format;
        texture->has_alpha = sward_format_holds_alpha(format);
        texture->colour_space = is_srgb ? SWARD_SPACE_SRGB : SWARD_SPACE_UNSTATED;
        return true;
    }
    return false;
}

static bool is_foreign(uint32_t internal) {
    const sward_foreign_codec *known = foreign_codecs;
    while (known->name && (internal < known->first || internal > known->last))
        known++;
    return known->name != NULL;
}

static bool take_format(const sward_texture_source *source, const uint32_t header[FIELDS],
                        sward_texture *texture) {
    const uint32_t type = header[TYPE];
    const uint32_t internal = header[INTERNAL_FORMAT];
    if (take_codec(internal, texture))
        return true;
    if (type == COMPRESSED || is_foreign(internal)) {
        sward_source_refuse_codec(source, offset_of(INTERNAL_FORMAT), internal, foreign_codecs);
        return false;
    }
    return take_layout(header, texture) ||
           SWARD_FAIL_AT_BYTE(source->error, offset_of(TYPE),
                              "%spixels of GL type 0x%lx and format 0x%lx are not supported",
                              type == FLOAT || type == HALF_FLOAT ? "floating-point " : "",
                              (unsigned long)type, (unsigned long)header[CHANNELS]);
}

/* What a level gives for its size: that of one face, unless it is an array, even of one. */
static uint64_t stated_bytes(const sward_texture *texture, rows stored) {
    return (uint64_t)stored.total * (uint64_t)(texture->layer_count ? images_of(texture) : 1);
}

/* Reads a level's size, and finds from it how its rows lie. Some tools leave them unpadded, and
 * some count all the faces of a cube. */
static bool read_level_size(sward_texture_source *source, const sward_texture *texture,
                            int32_t level, rows *stored) {
    if (!sward_source_holds(source, WORD))
        return false;
    const uint32_t claimed = sward_source_u32(source);
    const rows ways[] = {rows_of(texture, level, WORD), rows_of(texture, level, 1)};
    for (size_t i = 0; i < SWARD_COUNT(ways); i++) {
        const uint64_t bytes = (uint64_t)ways[i].total * (uint64_t)images_of(texture);
        *stored = ways[i];
        if (claimed == stated_bytes(texture, ways[i]) || claimed == bytes)
            return sward_source_holds(source, bytes);
    }
    return SWARD_FAIL_AT_BYTE(source->error, source->cursor.at - WORD,
                              "level %d says that it has %lu bytes, but its size calls for %llu",
                              (int)level, (unsigned long)claimed,
                              (unsigned long long)stated_bytes(texture, ways[0]));
}

static void copy_image(sward_texture_source source, sward_texture_format format, rows stored,
                       uint8_t *to) {
    for (size_t row = 0; row < stored.count; row++) {
        sward_source_copy(&source, format, stored.bytes, to + row * stored.bytes);
        sward_cursor_bytes(&source.cursor, stored.padding);
    }
}

/* A texture that has no levels yet is only checked, so that nothing is allocated for a file that is
 * wrong further on. */
static bool walk_levels(sward_texture_source source, sward_texture *texture) {
    const int32_t faces = texture->face_count;
    for (int32_t level = 0; level < texture->level_count; level++) {
        rows stored;
        if (!read_level_size(&source, texture, level, &stored))
            return false;
        const size_t start = source.cursor.at;
        for (int32_t i = 0; i < images_of(texture); i++) {
            if (texture->levels[0][0])
                copy_image(source, texture->format, stored,
                           sward_texture_at(texture, i / faces, i % faces, level));
            sward_cursor_bytes(&source.cursor, stored.total);
        }
        sward_cursor_bytes(&source.cursor, sward_padding_after(source.cursor.at - start, WORD));
    }
    return true;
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
    return sward_source_take_shape(source, shape, texture) &&
           sward_source_holds(source, header[KEY_BYTES]) &&
           sward_source_read_keys(source, header[KEY_BYTES], texture) &&
           walk_levels(*source, texture) &&
           (source->skips_texels ||
            (sward_texture_allocate(texture, source->error) && walk_levels(*source, texture)));
}

static uint32_t base_format_of(const sward_texture *texture) {
    const sward_format_traits *traits = sward_traits_of(texture->format);
    const uint32_t channels = layouts[texture->format].channels;
    if (channels)
        return channels == BGRA ? RGBA : channels == BGR ? RGB : channels;
    if (traits->family == SWARD_FAMILY_EAC)
        return traits->colours == 1 ? RED : RG;
    return (traits->family == SWARD_FAMILY_PVRTC ? texture->has_alpha : traits->holds_alpha) ? RGBA
                                                                                             : RGB;
}

static void add_header(const sward_texture *texture, sward_buffer *out) {
    static const char *const orientations[2][2] = {{"S=r,T=d", "S=r,T=u"}, {"S=l,T=d", "S=l,T=u"}};
    const sward_texture_format format = texture->format;
    const bool says_srgb =
        texture->colour_space == SWARD_SPACE_SRGB && sward_format_in_gl(format, false, true);
    const bool says_space = says_srgb || texture->colour_space == SWARD_SPACE_UNSTATED ||
                            sward_texture_is_plain_data(texture);
    sward_buffer keys = {0};
    sward_add_keys(
        &keys,
        (sward_texture_keys){
            .orientation = orientations[texture->is_right_to_left][texture->is_bottom_up],
            .swizzle = texture->swizzle,
            .colour_space = says_space ? NULL : sward_colour_space_name(texture->colour_space),
            .is_premultiplied = texture->is_premultiplied});
    const uint32_t header[FIELDS] = {[TYPE] = layouts[format].type,
                                     [TYPE_BYTES] = sward_traits_of(format)->word_bytes,
                                     [CHANNELS] = layouts[format].channels,
                                     [INTERNAL_FORMAT] =
                                         sward_format_in_gl(format, texture->has_alpha, says_srgb),
                                     [BASE_FORMAT] = base_format_of(texture),
                                     [WIDTH] = (uint32_t)texture->width,
                                     [HEIGHT] = (uint32_t)texture->height,
                                     [LAYERS] = (uint32_t)texture->layer_count,
                                     [FACES] = (uint32_t)texture->face_count,
                                     [LEVELS] = (uint32_t)texture->level_count,
                                     [KEY_BYTES] = (uint32_t)keys.count};
    sward_buffer_text(out, SIGNATURE);
    sward_buffer_whole(out, BYTE_ORDER_MARK, WORD);
    for (size_t i = 0; i < FIELDS; i++)
        sward_buffer_whole(out, header[i], WORD);
    sward_buffer_add(out, keys.items, keys.count);
    out->failed |= keys.failed;
    sward_buffer_destroy(&keys);
}

bool sward_ktx_write(const sward_texture *texture, sward_buffer *out, sward_error *error) {
    const int32_t faces = texture->face_count;
    add_header(texture, out);
    for (int32_t level = 0; level < texture->level_count; level++) {
        const rows stored = rows_of(texture, level, WORD);
        if (stated_bytes(texture, stored) > UINT32_MAX)
            return SWARD_FAIL(error, "a level of a KTX 1 file holds less than 4 GiB");
        sward_buffer_whole(out, (uint32_t)stated_bytes(texture, stored), WORD);
        for (int32_t i = 0; i < images_of(texture); i++) {
            const uint8_t *image = sward_texture_at(texture, i / faces, i % faces, level);
            for (size_t row = 0; row < stored.count; row++) {
                sward_buffer_add(out, image + row * stored.bytes, stored.bytes);
                sward_buffer_whole(out, 0, stored.padding);
            }
        }
    }
    return !out->failed || SWARD_FAIL_MEMORY(error);
}
