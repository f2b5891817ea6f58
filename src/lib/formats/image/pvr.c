#include "lib/formats/image/pvr.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/formats/image/texture_source.h"

/* PVR 3: a header, records of metadata, and then each level with all its layers and faces. */

enum { FORMAT_AT = 8, CHANNEL_TYPE_AT = 20 };
enum { PREMULTIPLIED = 2 };
/* The odd types below 12 are signed. */
enum { UNSIGNED_BYTE = 0, SIGNED_BYTE = 1, UNSIGNED_SHORT = 4, FLOAT = 12 };
enum { FACE_ORDER_KEY = 2, ORIENTATION_KEY = 3, RECORD_HEAD_BYTES = 12, AXES = 3, Y_UP = 2 };

/* The other colour space is called linear, but is what every tool writes unless it is told. */
enum { SRGB = 1 };
enum { FIRST_ASTC = 27, X_LEFT = 1 };

#define FACE_LETTERS "XxYyZz"
#define FOUR(a, b, c, d) \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

/* Owns a record of KTX's keys and values, for what a PVR cannot say. */
#define OUR_MARK FOUR('s', 'w', 'r', 'd')

/* The two halves of the pixel format: a codec's number and 0, or channels' letters and bits. */
typedef struct pixel_format {
    uint32_t channels, bits;
    sward_texture_format format;
    bool has_alpha;
} pixel_format;

static const pixel_format pixel_formats[] = {
    {0, 0, SWARD_PVRTC_2BPP, false},
    {1, 0, SWARD_PVRTC_2BPP, true},
    {2, 0, SWARD_PVRTC_4BPP, false},
    {3, 0, SWARD_PVRTC_4BPP, true},
    {6, 0, SWARD_ETC1, false},
    {22, 0, SWARD_ETC2, false},
    {23, 0, SWARD_ETC2_ALPHA, true},
    {24, 0, SWARD_ETC2_PUNCH_THROUGH, true},
    {25, 0, SWARD_EAC_R, false},
    {25, 0, SWARD_EAC_R_SIGNED, false},
    {26, 0, SWARD_EAC_RG, false},
    {26, 0, SWARD_EAC_RG_SIGNED, false},
    {FOUR('r', 'g', 'b', 'a'), FOUR(8, 8, 8, 8), SWARD_RGBA8888, true},
    {FOUR('b', 'g', 'r', 'a'), FOUR(8, 8, 8, 8), SWARD_BGRA8888, true},
    {FOUR('r', 'g', 'b', 0), FOUR(8, 8, 8, 0), SWARD_RGB888, false},
    {FOUR('r', 'g', 'b', 0), FOUR(5, 6, 5, 0), SWARD_RGB565, false},
    {FOUR('r', 'g', 'b', 'a'), FOUR(4, 4, 4, 4), SWARD_RGBA4444, true},
    {FOUR('r', 'g', 'b', 'a'), FOUR(5, 5, 5, 1), SWARD_RGBA5551, true},
    {FOUR('l', 'a', 0, 0), FOUR(8, 8, 0, 0), SWARD_LA88, true},
    {'l', 8, SWARD_L8, false},
    {'a', 8, SWARD_A8, true},
    {'r', 8, SWARD_R8, false},
    {FOUR('r', 'g', 0, 0), FOUR(8, 8, 0, 0), SWARD_RG88, false},
    {FOUR('b', 'g', 'r', 0), FOUR(8, 8, 8, 0), SWARD_BGR888, false},
    {'r', 16, SWARD_R16, false},
    {FOUR('r', 'g', 0, 0), FOUR(16, 16, 0, 0), SWARD_RG16, false},
    {FOUR('r', 'g', 'b', 0), FOUR(16, 16, 16, 0), SWARD_RGB16, false},
    {FOUR('r', 'g', 'b', 'a'), FOUR(16, 16, 16, 16), SWARD_RGBA16, true},
};

static const sward_foreign_codec foreign_codecs[] = {{4, 5, "PVRTC2"},
                                                     {7, 7, "DXT1"},
                                                     {8, 8, "DXT2"},
                                                     {9, 9, "DXT3"},
                                                     {10, 10, "DXT4"},
                                                     {11, 11, "DXT5"},
                                                     {12, 12, "BC4"},
                                                     {13, 13, "BC5"},
                                                     {14, 14, "BC6"},
                                                     {15, 15, "BC7"},
                                                     {16, 17, "YUV"},
                                                     {41, 50, "3D ASTC"},
                                                     {51, 52, "Basis Universal"},
                                                     {0}};

/* Spells it as "r16g16b16a16". */
static void refuse_layout(pixel_format found, sward_error *error) {
    char name[sizeof "r255g255b255a255"] = "";
    for (; found.bits; found.channels >>= CHAR_BIT, found.bits >>= CHAR_BIT) {
        const uint8_t letter = (uint8_t)found.channels;
        const size_t length = strlen(name);
        snprintf(name + length, sizeof name - length, "%c%u",
                 letter <= SCHAR_MAX && isalpha(letter) ? letter : '?', found.bits & UINT8_MAX);
    }
    sward_error_set(error, "the pixel layout %s is not supported", name);
    sward_error_place(error, "byte %d", FORMAT_AT);
}

static bool take_format(const sward_texture_source *source, pixel_format found,
                        uint32_t channel_type, sward_texture *texture) {
    const bool is_signed = channel_type % 2;
    const uint32_t astc = found.channels - FIRST_ASTC;
    const bool is_astc = !found.bits && astc <= SWARD_ASTC_12X12 - SWARD_ASTC_4X4;
    if (is_astc && channel_type >= FLOAT)
        return SWARD_FAIL_AT_BYTE(source->error, CHANNEL_TYPE_AT,
                                  "the texture is HDR ASTC, which is not supported");
    if (found.bits && (channel_type >= FLOAT || is_signed))
        return SWARD_FAIL_AT_BYTE(source->error, CHANNEL_TYPE_AT,
                                  "the channels are %s, which is not supported",
                                  channel_type >= FLOAT ? "floating-point" : "signed");
    if (is_astc) {
        texture->format = (sward_texture_format)(SWARD_ASTC_4X4 + astc);
        texture->has_alpha = true;
        return true;
    }
    for (size_t i = 0; i < SWARD_COUNT(pixel_formats); i++) {
        const pixel_format *known = &pixel_formats[i];
        const sward_format_traits *traits = sward_traits_of(known->format);
        if (known->channels == found.channels && known->bits == found.bits &&
            (traits->family != SWARD_FAMILY_EAC || traits->is_signed == is_signed)) {
            texture->format = known->format;
            texture->has_alpha = known->has_alpha;
            return true;
        }
    }
    if (found.bits)
        refuse_layout(found, source->error);
    else
        sward_source_refuse_codec(source, FORMAT_AT, found.channels, foreign_codecs);
    return false;
}

/* `places` is where each face lies among those stored. It stays unless all six are named. */
static void take_face_order(const uint8_t *letters, size_t places[SWARD_CUBE_FACES]) {
    size_t found[SWARD_CUBE_FACES];
    for (size_t face = 0; face < SWARD_CUBE_FACES; face++) {
        const uint8_t *letter = memchr(letters, FACE_LETTERS[face], SWARD_CUBE_FACES);
        if (!letter)
            return;
        found[face] = (size_t)(letter - letters);
    }
    memcpy(places, found, sizeof found);
}

static bool read_metadata(sward_texture_source *source, size_t bytes, sward_texture *texture,
                          size_t places[SWARD_CUBE_FACES]) {
    sward_texture_source records = *source;
    records.cursor = sward_cursor_part(&source->cursor, bytes);
    while (sward_cursor_left(&records.cursor) >= RECORD_HEAD_BYTES) {
        const size_t start = records.cursor.at;
        const uint32_t owner = sward_source_u32(&records);
        const bool is_standard = owner == SWARD_PVR_MAGIC;
        const uint32_t key = sward_source_u32(&records);
        const uint32_t length = sward_source_u32(&records);
        sward_texture_source keys = records;
        const uint8_t *value = sward_cursor_bytes(&records.cursor, length);
        if (!value)
            return SWARD_FAIL_AT_BYTE(source->error, start,
                                      "a record of %lu bytes runs past the end of the metadata",
                                      (unsigned long)length);
        if (is_standard && key == ORIENTATION_KEY && length >= AXES) {
            texture->is_right_to_left = value[0] != 0;
            texture->is_bottom_up = value[1] != 0;
            source->notes.states_orientation = true;
        }
        if (owner == OUR_MARK && !sward_source_read_keys(&keys, length, texture))
            return false;
        if (is_standard && key == FACE_ORDER_KEY && length >= SWARD_CUBE_FACES &&
            texture->face_count == SWARD_CUBE_FACES)
            take_face_order(value, places);
    }
    return true;
}

static void copy_levels(sward_texture_source *source, const size_t places[SWARD_CUBE_FACES],
                        sward_texture *texture) {
    for (int32_t level = 0; level < texture->level_count; level++) {
        const size_t bytes = sward_texture_level_bytes(texture, level);
        for (int32_t layer = 0; layer < sward_texture_layers(texture); layer++) {
            for (int32_t face = 0; face < texture->face_count; face++) {
                sward_texture_source stored = *source;
                sward_cursor_bytes(&stored.cursor, places[face] * bytes);
                sward_source_copy(&stored, texture->format, bytes,
                                  sward_texture_at(texture, layer, face, level));
            }
            sward_cursor_bytes(&source->cursor, (size_t)texture->face_count * bytes);
        }
    }
}

bool sward_pvr_read(sward_texture_source *source, sward_texture *texture) {
    source->is_big_endian = sward_cursor_u32(&source->cursor) == SWARD_PVR_SWAPPED_MAGIC;
    const uint32_t flags = sward_source_u32(source);
    const uint32_t first_half = sward_source_u32(source);
    const uint32_t second_half = sward_source_u32(source);
    const pixel_format found = {.channels = source->is_big_endian ? second_half : first_half,
                                .bits = source->is_big_endian ? first_half : second_half};
    texture->colour_space =
        sward_source_u32(source) == SRGB ? SWARD_SPACE_SRGB : SWARD_SPACE_UNSTATED;
    texture->is_premultiplied = flags & PREMULTIPLIED;
    const uint32_t channel_type = sward_source_u32(source);
    sward_texture_shape shape;
    shape.height = sward_source_u32(source);
    shape.width = sward_source_u32(source);
    shape.is_volume = sward_source_u32(source) > 1;
    shape.layers = sward_source_u32(source);
    shape.layers = shape.layers > 1 ? shape.layers : 0;
    shape.faces = sward_source_u32(source);
    shape.levels = sward_source_u32(source);
    const uint32_t metadata_bytes = sward_source_u32(source);
    size_t places[SWARD_CUBE_FACES] = {0, 1, 2, 3, 4, 5};
    if (!sward_source_holds(source, 0) || !take_format(source, found, channel_type, texture) ||
        !sward_source_take_shape(source, shape, texture) ||
        !sward_source_holds(source, (uint64_t)metadata_bytes + sward_texture_bytes(texture)) ||
        !read_metadata(source, metadata_bytes, texture, places))
        return false;
    if (source->skips_texels)
        return true;
    if (!sward_texture_allocate(texture, source->error))
        return false;
    copy_levels(source, places, texture);
    return true;
}

static pixel_format pixel_format_of(const sward_texture *texture) {
    if (sward_format_is_astc(texture->format))
        return (pixel_format){.channels = FIRST_ASTC + (uint32_t)texture->format - SWARD_ASTC_4X4};
    const pixel_format *found = pixel_formats;
    while (found->format != texture->format ||
           (sward_format_is_pvrtc(found->format) && found->has_alpha != texture->has_alpha))
        found++;
    return *found;
}

static void add_record(sward_buffer *out, uint32_t owner, uint32_t key, const void *value,
                       size_t bytes) {
    const uint32_t head[] = {owner, key, (uint32_t)bytes};
    for (size_t i = 0; i < SWARD_COUNT(head); i++)
        sward_buffer_whole(out, head[i], sizeof *head);
    sward_buffer_add(out, value, bytes);
}

static void add_metadata(const sward_texture *texture, sward_buffer *out) {
    const uint8_t axes[AXES] = {texture->is_right_to_left ? X_LEFT : 0,
                                texture->is_bottom_up ? Y_UP : 0, 0};
    const bool is_linear =
        texture->colour_space == SWARD_SPACE_LINEAR && !sward_texture_is_plain_data(texture);
    sward_buffer keys = {0};
    sward_add_keys(
        &keys, (sward_texture_keys){
                   .swizzle = texture->swizzle,
                   .colour_space = is_linear ? sward_colour_space_name(SWARD_SPACE_LINEAR) : NULL});
    const size_t bytes =
        RECORD_HEAD_BYTES + AXES + (keys.count ? RECORD_HEAD_BYTES + keys.count : 0);
    sward_buffer_whole(out, (uint32_t)bytes, sizeof(uint32_t));
    add_record(out, SWARD_PVR_MAGIC, ORIENTATION_KEY, axes, AXES);
    if (keys.count)
        add_record(out, OUR_MARK, 0, keys.items, keys.count);
    out->failed |= keys.failed;
    sward_buffer_destroy(&keys);
}

bool sward_pvr_write(const sward_texture *texture, sward_buffer *out, sward_error *error) {
    const pixel_format format = pixel_format_of(texture);
    const sward_format_traits *traits = sward_traits_of(texture->format);
    const uint32_t header[] = {SWARD_PVR_MAGIC,
                               texture->is_premultiplied ? PREMULTIPLIED : 0,
                               format.channels,
                               format.bits,
                               texture->colour_space == SWARD_SPACE_SRGB ? SRGB : 0,
                               traits->is_signed        ? SIGNED_BYTE
                               : traits->word_bytes > 1 ? UNSIGNED_SHORT
                                                        : UNSIGNED_BYTE,
                               (uint32_t)texture->height,
                               (uint32_t)texture->width,
                               1, /* deep */
                               (uint32_t)sward_texture_layers(texture),
                               (uint32_t)texture->face_count,
                               (uint32_t)texture->level_count};
    for (size_t i = 0; i < SWARD_COUNT(header); i++)
        sward_buffer_whole(out, header[i], sizeof *header);
    add_metadata(texture, out);
    for (int32_t level = 0; level < texture->level_count; level++)
        for (int32_t layer = 0; layer < sward_texture_layers(texture); layer++)
            for (int32_t face = 0; face < texture->face_count; face++)
                sward_buffer_add(out, sward_texture_at(texture, layer, face, level),
                                 sward_texture_level_bytes(texture, level));
    return !out->failed || SWARD_FAIL_MEMORY(error);
}

/* PVR 2: a header, and then each face with all its levels. */

/* The header is so many numbers. */
enum {
    HEADER_BYTES,
    HEIGHT,
    WIDTH,
    LOWER_LEVELS,
    FLAGS,
    FACE_BYTES,
    BITS,
    RED_MASK,
    GREEN_MASK,
    BLUE_MASK,
    ALPHA_MASK,
    MAGIC,
    SURFACES,
    FIELDS
};

enum {
    FORMAT_MASK = 0xff,
    HAS_MIPS = 0x100,
    TWIDDLED = 0x200,
    CUBE = 0x1000,
    VOLUME = 0x4000,
    HAS_ALPHA = 0x8000,
    BOTTOM_UP = 0x10000,
};

static const struct {
    uint32_t number;
    sward_texture_format format;
} legacy_pixel_formats[] = {
    {0x0c, SWARD_PVRTC_2BPP}, {0x0d, SWARD_PVRTC_4BPP}, {0x10, SWARD_RGBA4444},
    {0x11, SWARD_RGBA5551},   {0x12, SWARD_RGBA8888},   {0x13, SWARD_RGB565},
    {0x15, SWARD_RGB888},     {0x16, SWARD_L8},         {0x17, SWARD_LA88},
    {0x18, SWARD_PVRTC_2BPP}, {0x19, SWARD_PVRTC_4BPP}, {0x1a, SWARD_BGRA8888},
    {0x1b, SWARD_A8},         {0x36, SWARD_ETC1},
};

static const sward_foreign_codec legacy_foreign_codecs[] = {{0x1c, 0x1d, "PVRTC2"},
                                                            {0x20, 0x20, "DXT1"},
                                                            {0x21, 0x21, "DXT2"},
                                                            {0x22, 0x22, "DXT3"},
                                                            {0x23, 0x23, "DXT4"},
                                                            {0x24, 0x24, "DXT5"},
                                                            {0}};

static size_t offset_of(size_t field) {
    return field * sizeof(uint32_t);
}

static bool take_legacy_format(const sward_texture_source *source, const uint32_t header[FIELDS],
                               sward_texture *texture) {
    const uint32_t number = header[FLAGS] & FORMAT_MASK;
    size_t i = 0;
    while (i < SWARD_COUNT(legacy_pixel_formats) && legacy_pixel_formats[i].number != number)
        i++;
    if (i == SWARD_COUNT(legacy_pixel_formats)) {
        sward_source_refuse_codec(source, offset_of(FLAGS), number, legacy_foreign_codecs);
        return false;
    }
    texture->format = legacy_pixel_formats[i].format;
    /* Apple's tool marks PVRTC's alpha by the mask alone. */
    texture->has_alpha = sward_format_is_pvrtc(texture->format)
                             ? header[FLAGS] & HAS_ALPHA || header[ALPHA_MASK]
                             : sward_format_holds_alpha(texture->format);
    return !(header[FLAGS] & TWIDDLED) || sward_format_is_compressed(texture->format) ||
           SWARD_FAIL_AT_BYTE(source->error, offset_of(FLAGS), "twiddled %s is not supported",
                              sward_format_name(texture->format));
}

static sward_texture_shape shape_of(const uint32_t header[FIELDS]) {
    const uint32_t flags = header[FLAGS];
    const uint32_t faces = flags & CUBE ? SWARD_CUBE_FACES : 1;
    const uint32_t lower_levels = flags & HAS_MIPS ? header[LOWER_LEVELS] : 0;
    const uint32_t layers = header[SURFACES] / faces;
    return (sward_texture_shape){.width = header[WIDTH],
                                 .height = header[HEIGHT],
                                 .is_volume = flags & VOLUME,
                                 .layers = layers > 1 ? layers : 0,
                                 .faces = faces,
                                 .levels = lower_levels + (lower_levels < UINT32_MAX)};
}

static bool check_lengths(const sward_texture_source *source, const uint32_t header[FIELDS],
                          const sward_texture *texture) {
    const size_t bytes = sward_texture_bytes(texture);
    const size_t face_bytes = bytes / (size_t)(texture->face_count * sward_texture_layers(texture));
    if (header[HEADER_BYTES] != offset_of(FIELDS))
        return SWARD_FAIL_AT_BYTE(source->error, 0,
                                  "the header says that it has %lu bytes, not %zu",
                                  (unsigned long)header[HEADER_BYTES], offset_of(FIELDS));
    if (!sward_source_holds(source, bytes) || !sward_source_holds(source, header[FACE_BYTES]))
        return false;
    return header[FACE_BYTES] >= face_bytes ||
           SWARD_FAIL_AT_BYTE(source->error, offset_of(FACE_BYTES),
                              "the header says %lu bytes of data, but the size calls for %zu",
                              (unsigned long)header[FACE_BYTES], face_bytes);
}

bool sward_pvr_legacy_read(sward_texture_source *source, sward_texture *texture) {
    uint32_t header[FIELDS];
    for (size_t i = 0; i < FIELDS; i++)
        header[i] = sward_source_u32(source);
    if (!sward_source_holds(source, 0) || !take_legacy_format(source, header, texture) ||
        !sward_source_take_shape(source, shape_of(header), texture) ||
        !check_lengths(source, header, texture))
        return false;
    /* Files older than the flag can be either way up, so its absence says nothing. */
    source->notes.states_orientation = header[FLAGS] & BOTTOM_UP;
    texture->is_bottom_up |= source->notes.states_orientation;
    if (source->skips_texels)
        return true;
    if (!sward_texture_allocate(texture, source->error))
        return false;
    for (int32_t layer = 0; layer < sward_texture_layers(texture); layer++)
        for (int32_t face = 0; face < texture->face_count; face++)
            for (int32_t level = 0; level < texture->level_count; level++)
                sward_source_copy(source, texture->format,
                                  sward_texture_level_bytes(texture, level),
                                  sward_texture_at(texture, layer, face, level));
    return true;
}
