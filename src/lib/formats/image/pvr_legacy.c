/* PVR 2: a header, and then each face with all its levels. */
#include "lib/base/alloc.h"
#include "lib/formats/image/texture_source.h"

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
    sward_format format;
} pixel_formats[] = {
    {0x0c, SWARD_PVRTC_2BPP}, {0x0d, SWARD_PVRTC_4BPP}, {0x10, SWARD_RGBA4444},
    {0x11, SWARD_RGBA5551},   {0x12, SWARD_RGBA8888},   {0x13, SWARD_RGB565},
    {0x15, SWARD_RGB888},     {0x16, SWARD_L8},         {0x17, SWARD_LA88},
    {0x18, SWARD_PVRTC_2BPP}, {0x19, SWARD_PVRTC_4BPP}, {0x1a, SWARD_BGRA8888},
    {0x1b, SWARD_A8},         {0x36, SWARD_ETC1},
};

static const sward_foreign_codec foreign_codecs[] = {{0x1c, 0x1d, "PVRTC2"},
                                                     {0x20, 0x20, "DXT1"},
                                                     {0x21, 0x21, "DXT2"},
                                                     {0x22, 0x22, "DXT3"},
                                                     {0x23, 0x23, "DXT4"},
                                                     {0x24, 0x24, "DXT5"},
                                                     {0}};

static size_t offset_of(size_t field) {
    return field * sizeof(uint32_t);
}

static bool take_format(const sward_texture_source *source, const uint32_t header[FIELDS],
                        sward_texture *texture) {
    const uint32_t number = header[FLAGS] & FORMAT_MASK;
    size_t i = 0;
    while (i < SWARD_COUNT(pixel_formats) && pixel_formats[i].number != number)
        i++;
    if (i == SWARD_COUNT(pixel_formats)) {
        sward_source_refuse_codec(source, offset_of(FLAGS), number, foreign_codecs);
        return false;
    }
    texture->format = pixel_formats[i].format;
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
    return (sward_texture_shape){.width = header[WIDTH],
                                 .height = header[HEIGHT],
                                 .is_volume = flags & VOLUME,
                                 .layers = header[SURFACES] / faces,
                                 .faces = faces,
                                 .levels = lower_levels + (lower_levels < UINT32_MAX)};
}

static bool check_lengths(const sward_texture_source *source, const uint32_t header[FIELDS],
                          const sward_texture *texture) {
    const size_t bytes = sward_texture_bytes(texture);
    const size_t face_bytes = bytes / (size_t)texture->face_count;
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
    if (!sward_source_holds(source, 0) || !take_format(source, header, texture) ||
        !sward_source_take_shape(source, shape_of(header), texture) ||
        !check_lengths(source, header, texture) || !sward_texture_allocate(texture, source->error))
        return false;
    /* Files older than the flag can be either way up, so its absence says nothing. */
    if (header[FLAGS] & BOTTOM_UP)
        texture->is_bottom_up = true;
    for (int32_t face = 0; face < texture->face_count; face++)
        for (int32_t level = 0; level < texture->level_count; level++)
            sward_source_copy(source, texture->format, sward_texture_level_bytes(texture, level),
                              texture->levels[face][level]);
    return true;
}
