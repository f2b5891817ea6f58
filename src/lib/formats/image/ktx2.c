/* KTX 2: a header, an index of the levels, a data format descriptor, keys and values, and then the
 * levels from the smallest up, each with all its layers and faces, and perhaps packed. */
#include <limits.h>
#include <string.h>

#include "lib/base/limits.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/image/texture_source.h"
#include "lib/formats/zlib_memory.h"
#include "sward/version.h"

#define SIGNATURE "\xabKTX 20\xbb\r\n\x1a\n"
#define TEXT_OF(number) #number
#define VERSION_OF(major, minor) TEXT_OF(major) "." TEXT_OF(minor)
#define WRITER "sward " VERSION_OF(SWARD_VERSION_MAJOR, SWARD_VERSION_MINOR)

enum { SIGNATURE_BYTES = sizeof SIGNATURE - 1, WORD = 4, INDEX_ENTRY_BYTES = 24 };

/* The header is so many numbers, after the signature. */
enum {
    VK_FORMAT,
    TYPE_BYTES,
    WIDTH,
    HEIGHT,
    DEPTH,
    LAYERS,
    FACES,
    LEVELS,
    SCHEME,
    DESCRIPTOR_AT,
    DESCRIPTOR_BYTES,
    KEYS_AT,
    KEY_BYTES,
    GLOBAL_DATA, /* its place and size, of two numbers each */
    FIELDS = GLOBAL_DATA + 4
};

enum { SCHEME_NONE, SCHEME_BASIS, SCHEME_ZSTD, SCHEME_ZLIB };

/* The Khronos Data Format's numbers. */
enum { MODEL_RGBA = 1, MODEL_ETC1 = 160, MODEL_ETC2, MODEL_ASTC, MODEL_ETC1S, MODEL_PVRTC };
enum { MODEL_UASTC = 166, MODEL_LAST_BASIS = 169 };
enum { PRIMARIES_BT709 = 1, TRANSFER_LINEAR = 1, TRANSFER_SRGB = 2, PREMULTIPLIED = 1 };
enum { CHANNEL_ETC2_COLOUR = 2, CHANNEL_ALPHA = 15, IS_LINEAR = 0x10, IS_SIGNED = 0x40 };
enum { DESCRIPTOR_VERSION = 2, MODEL_AT = 12, BLOCK_HEAD_BYTES = 24, SAMPLE_BYTES = 16 };

enum { FIRST_ASTC = 157, A8_UNORM = 1000470001 };

/* Vulkan's numbers. Some formats are another with a swizzle, and ETC1 is written as ETC2. */
typedef struct vk_format {
    uint32_t plain, srgb;
    const char *swizzle;
} vk_format;

static const vk_format vk_formats[SWARD_FORMATS] = {
    [SWARD_PVRTC_4BPP] = {1000054001, 1000054005, NULL},
    [SWARD_PVRTC_2BPP] = {1000054000, 1000054004, NULL},
    [SWARD_ETC1] = {147, 148, NULL},
    [SWARD_RGBA8888] = {37, 43, NULL},
    [SWARD_BGRA8888] = {44, 50, NULL},
    [SWARD_RGB888] = {23, 29, NULL},
    [SWARD_RGB565] = {4, 0, NULL},
    [SWARD_RGBA4444] = {2, 0, NULL},
    [SWARD_RGBA5551] = {6, 0, NULL},
    [SWARD_LA88] = {16, 22, "rrrg"},
    [SWARD_L8] = {9, 15, "rrr1"},
    [SWARD_A8] = {9, 15, "000r"},
    [SWARD_R8] = {9, 15, NULL},
    [SWARD_RG88] = {16, 22, NULL},
    [SWARD_ETC2] = {147, 148, NULL},
    [SWARD_ETC2_PUNCH_THROUGH] = {149, 150, NULL},
    [SWARD_ETC2_ALPHA] = {151, 152, NULL},
    [SWARD_EAC_R] = {153, 0, NULL},
    [SWARD_EAC_R_SIGNED] = {154, 0, NULL},
    [SWARD_EAC_RG] = {155, 0, NULL},
    [SWARD_EAC_RG_SIGNED] = {156, 0, NULL},
    [SWARD_BGR888] = {30, 36, NULL},
    [SWARD_R16] = {70, 0, NULL},
    [SWARD_RG16] = {77, 0, NULL},
    [SWARD_RGB16] = {84, 0, NULL},
    [SWARD_RGBA16] = {91, 0, NULL},
};

#define FLOATS "floating-point"

static const sward_foreign_codec foreign_codecs[] = {{76, 76, FLOATS},
                                                     {83, 83, FLOATS},
                                                     {90, 90, FLOATS},
                                                     {97, 97, FLOATS},
                                                     {100, 100, FLOATS},
                                                     {103, 103, FLOATS},
                                                     {106, 106, FLOATS},
                                                     {109, 109, FLOATS},
                                                     {122, 123, FLOATS},
                                                     {124, 130, "depth or stencil"},
                                                     {131, 134, "BC1 (DXT1)"},
                                                     {135, 136, "BC2 (DXT3)"},
                                                     {137, 138, "BC3 (DXT5)"},
                                                     {139, 140, "BC4"},
                                                     {141, 142, "BC5"},
                                                     {143, 144, "BC6"},
                                                     {145, 146, "BC7"},
                                                     {1000054002, 1000054003, "PVRTC2"},
                                                     {1000054006, 1000054007, "PVRTC2"},
                                                     {1000066000, 1000066013, "HDR ASTC"},
                                                     {1000288000, 1000288029, "3D ASTC"},
                                                     {0}};

static vk_format vk_format_of(sward_texture_format format) {
    if (!sward_format_is_astc(format))
        return vk_formats[format];
    const uint32_t plain = FIRST_ASTC + 2 * (uint32_t)(format - SWARD_ASTC_4X4);
    return (vk_format){plain, plain + 1, NULL};
}

static size_t offset_of(size_t field) {
    return SIGNATURE_BYTES + field * WORD;
}

/* With all its layers and faces. */
static size_t bytes_of_level(const sward_texture *texture, int32_t level) {
    return sward_texture_level_bytes(texture, level) *
           (size_t)(texture->face_count * sward_texture_layers(texture));
}

const sward_zstd *sward_zstd_codec(void) {
    const sward_codec *codec = sward_image_codecs();
    while (codec && codec->format && !codec->zstd)
        codec++;
    return codec ? codec->zstd : NULL;
}

/* Reading */

typedef struct descriptor {
    uint8_t model, transfer, flags;
} descriptor;

static uint64_t read_u64(sward_cursor *cursor) {
    const uint64_t low = sward_cursor_u32(cursor);
    return low | (uint64_t)sward_cursor_u32(cursor) << 32;
}

/* Moves to a part of the file, and fails unless it is all there. */
static bool seek(sward_texture_source *source, uint64_t at, uint64_t bytes) {
    source->cursor.at = 0;
    if (!sward_source_holds(source, at + bytes < at ? UINT64_MAX : at + bytes))
        return false;
    source->cursor.at = (size_t)at;
    return true;
}

static bool read_header(sward_texture_source *source, uint32_t header[FIELDS], descriptor *found) {
    const uint8_t *signature = sward_cursor_bytes(&source->cursor, SIGNATURE_BYTES);
    if (signature && memcmp(signature, SIGNATURE, SIGNATURE_BYTES) != 0)
        return SWARD_FAIL_AT_BYTE(source->error, 0, "the KTX signature is damaged");
    for (size_t i = 0; i < FIELDS; i++)
        header[i] = sward_source_u32(source);
    if (!sward_source_holds(source, 0) ||
        !seek(source, header[DESCRIPTOR_AT], header[DESCRIPTOR_BYTES]))
        return false;
    sward_cursor part = sward_cursor_part(&source->cursor, header[DESCRIPTOR_BYTES]);
    sward_cursor_bytes(&part, MODEL_AT);
    const uint8_t *fields = sward_cursor_bytes(&part, WORD);
    *found = fields ? (descriptor){fields[0], fields[2], fields[3]} : (descriptor){0};
    return true;
}

static bool take_scheme(sward_texture_source *source, uint32_t scheme, descriptor found) {
    const bool is_uastc = found.model >= MODEL_UASTC && found.model <= MODEL_LAST_BASIS;
    if (is_uastc || found.model == MODEL_ETC1S || scheme == SCHEME_BASIS) {
        const char *name = is_uastc ? "Basis Universal (UASTC)" : "Basis Universal (ETC1S)";
        sward_source_refuse_codec(source, offset_of(VK_FORMAT), 0,
                                  &(sward_foreign_codec){0, 0, name});
        return false;
    }
    source->notes.supercompression = scheme == SCHEME_ZSTD   ? SWARD_ZSTD
                                     : scheme == SCHEME_ZLIB ? SWARD_ZLIB
                                                             : SWARD_NO_SUPERCOMPRESSION;
    return scheme <= SCHEME_ZLIB ||
           SWARD_FAIL_AT_BYTE(source->error, offset_of(SCHEME),
                              "the supercompression scheme %lu is not supported",
                              (unsigned long)scheme);
}

static bool take_format(const sward_texture_source *source, uint32_t number, descriptor found,
                        sward_texture *texture) {
    texture->format = number == A8_UNORM                     ? SWARD_A8
                      : !number && found.model == MODEL_ETC1 ? SWARD_ETC1
                                                             : SWARD_FORMATS;
    bool is_srgb = found.transfer == TRANSFER_SRGB;
    for (sward_texture_format format = 0; number && format < SWARD_FORMATS; format++) {
        const vk_format known = vk_format_of(format);
        if (format != SWARD_ETC1 && !known.swizzle &&
            (number == known.plain || number == known.srgb)) {
            texture->format = format;
            is_srgb |= number == known.srgb;
        }
    }
    if (texture->format == SWARD_FORMATS) {
        sward_source_refuse_codec(source, offset_of(VK_FORMAT), number, foreign_codecs);
        return false;
    }
    texture->has_alpha = sward_format_holds_alpha(texture->format);
    texture->is_premultiplied = found.flags & PREMULTIPLIED;
    texture->colour_space = is_srgb                             ? SWARD_SPACE_SRGB
                            : found.transfer == TRANSFER_LINEAR ? SWARD_SPACE_LINEAR
                                                                : SWARD_SPACE_UNSTATED;
    return true;
}

/* Vulkan has no luminance, and no PVRTC without alpha, so a swizzle stands for them. */
static void absorb_swizzle(sward_texture *texture) {
    if (sward_format_is_pvrtc(texture->format) && !strcmp(texture->swizzle, "rgb1")) {
        texture->has_alpha = false;
        memset(texture->swizzle, 0, sizeof texture->swizzle);
    }
    for (sward_texture_format format = 0; format < SWARD_FORMATS; format++) {
        const vk_format *known = &vk_formats[format];
        if (known->swizzle && known->plain == vk_formats[texture->format].plain &&
            !strcmp(known->swizzle, texture->swizzle)) {
            texture->format = format;
            texture->has_alpha = sward_format_holds_alpha(format);
            memset(texture->swizzle, 0, sizeof texture->swizzle);
        }
    }
}

/* Moves to a level's data, and gives how many bytes it has in the file. */
static bool find_level(sward_texture_source *source, const sward_texture *texture, int32_t level,
                       size_t *stored_bytes) {
    /* At best, 4 bytes of zstd stand for 128 KiB. zlib does less. */
    enum { MOST_UNPACKED_FROM_A_BYTE = 1 << 15 };
    const size_t entry = offset_of(FIELDS) + (size_t)level * INDEX_ENTRY_BYTES;
    if (!seek(source, entry, INDEX_ENTRY_BYTES))
        return false;
    const uint64_t at = read_u64(&source->cursor);
    const uint64_t stored = read_u64(&source->cursor);
    const uint64_t unpacked = read_u64(&source->cursor);
    const uint64_t claimed = source->notes.supercompression ? unpacked : stored;
    const size_t wanted = bytes_of_level(texture, level);
    if (claimed != wanted)
        return SWARD_FAIL_AT_BYTE(
            source->error, entry,
            "level %d says that it has %llu bytes, but its size calls for %zu", (int)level,
            (unsigned long long)claimed, wanted);
    *stored_bytes = (size_t)stored;
    return seek(source, at, stored) &&
           (wanted / MOST_UNPACKED_FROM_A_BYTE <= stored ||
            SWARD_FAIL_AT_BYTE(source->error, entry, "level %d cannot unpack from %zu bytes to %zu",
                               (int)level, *stored_bytes, wanted));
}

static bool check_levels(sward_texture_source *source, const sward_texture *texture) {
    if (sward_texture_bytes(texture) > SWARD_TEXTURE_MAX_BYTES)
        return SWARD_FAIL_AT_BYTE(source->error, offset_of(WIDTH),
                                  "the texture unpacks to over %d bytes", SWARD_TEXTURE_MAX_BYTES);
    /* Levels that overlap could otherwise hold more than the file does. */
    if (!source->notes.supercompression && !seek(source, 0, sward_texture_bytes(texture)))
        return false;
    size_t stored_bytes;
    for (int32_t level = 0; level < texture->level_count; level++)
        if (!find_level(source, texture, level, &stored_bytes))
            return false;
    return true;
}

/* Neither unpacks a byte more than the level has room for. */
static bool unpack(const sward_texture_source *source, size_t stored_bytes, uint8_t *bytes,
                   size_t size) {
    const bool is_zstd = source->notes.supercompression == SWARD_ZSTD;
    const uint8_t *packed = source->cursor.bytes + source->cursor.at;
    if (is_zstd && sward_zstd_codec()->unpack(packed, stored_bytes, bytes, size))
        return true;
    if (!is_zstd) {
        z_stream stream = SWARD_Z_STREAM;
        stream.next_in = packed;
        stream.avail_in = stored_bytes < UINT_MAX ? (uInt)stored_bytes : UINT_MAX;
        stream.next_out = bytes;
        stream.avail_out = (uInt)size;
        int status = inflateInit(&stream);
        status = status == Z_OK ? inflate(&stream, Z_FINISH) : status;
        inflateEnd(&stream);
        if (status == Z_MEM_ERROR)
            return SWARD_FAIL_MEMORY(source->error);
        if (status == Z_STREAM_END && !stream.avail_out)
            return true;
    }
    return SWARD_FAIL_AT_BYTE(source->error, source->cursor.at,
                              "the %s data is damaged, or is not the level's size",
                              is_zstd ? "zstd" : "zlib");
}

static void deal_images(const uint8_t *from, sward_texture *texture, int32_t level) {
    const size_t bytes = sward_texture_level_bytes(texture, level);
    for (int32_t layer = 0; layer < sward_texture_layers(texture); layer++)
        for (int32_t face = 0; face < texture->face_count; face++, from += bytes)
            memcpy(sward_texture_at(texture, layer, face, level), from, bytes);
}

static bool read_level(sward_texture_source *source, sward_texture *texture, int32_t level) {
    const size_t size = bytes_of_level(texture, level);
    size_t stored_bytes;
    if (!find_level(source, texture, level, &stored_bytes))
        return false;
    if (!source->notes.supercompression) {
        deal_images(sward_cursor_bytes(&source->cursor, size), texture, level);
        return true;
    }
    if (texture->face_count == 1)
        return unpack(source, stored_bytes, texture->levels[0][level], size);
    uint8_t *unpacked = sward_alloc_raw(size, 1);
    const bool read =
        unpacked ? unpack(source, stored_bytes, unpacked, size) : SWARD_FAIL_MEMORY(source->error);
    if (read)
        deal_images(unpacked, texture, level);
    sward_free(unpacked);
    return read;
}

static bool read_levels(sward_texture_source *source, sward_texture *texture) {
    if (source->notes.supercompression == SWARD_ZSTD && !sward_zstd_codec())
        return SWARD_FAIL_AT_BYTE(source->error, offset_of(SCHEME),
                                  "the texture is packed with zstd, which this build of sward "
                                  "cannot read: save it with zlib, or with no supercompression");
    bool read = sward_texture_allocate(texture, source->error);
    for (int32_t level = 0; read && level < texture->level_count; level++)
        read = read_level(source, texture, level);
    return read;
}

bool sward_ktx2_read(sward_texture_source *source, sward_texture *texture) {
    uint32_t header[FIELDS];
    descriptor found;
    if (!read_header(source, header, &found) || !take_scheme(source, header[SCHEME], found) ||
        !take_format(source, header[VK_FORMAT], found, texture))
        return false;
    const sward_texture_shape shape = {.width = header[WIDTH],
                                       .height = header[HEIGHT] ? header[HEIGHT] : 1, /* 0 if 1D */
                                       .is_volume = header[DEPTH] > 1,
                                       .layers = header[LAYERS],
                                       .faces = header[FACES],
                                       .levels = header[LEVELS]};
    if (shape.faces == SWARD_CUBE_FACES) {
        source->notes.states_orientation = true;
        texture->is_bottom_up = false;
    }
    if (!sward_source_take_shape(source, shape, texture) ||
        !seek(source, header[KEYS_AT], header[KEY_BYTES]) ||
        !sward_source_read_keys(source, header[KEY_BYTES], texture))
        return false;
    absorb_swizzle(texture);
    return check_levels(source, texture) && (source->skips_texels || read_levels(source, texture));
}

/* Writing */

typedef struct sample {
    uint32_t channel, first_bit, bits;
} sample;

typedef struct samples {
    uint8_t model;
    size_t count;
    sample items[4];
} samples;

/* In the order of their bits. */
static samples samples_of_texel(sward_texture_format format) {
    const sward_texture_format stored = format == SWARD_LA88         ? SWARD_RG88
                                        : vk_formats[format].swizzle ? SWARD_R8
                                                                     : format;
    const sward_texel_layout *layout = sward_layout_of(stored);
    samples all = {.model = MODEL_RGBA};
    for (uint32_t bit = 0; bit < sward_traits_of(stored)->block_bytes * (uint32_t)CHAR_BIT; bit++)
        for (uint32_t c = 0; c < 4; c++)
            if (layout->bits[c] && layout->shifts[c] == bit)
                all.items[all.count++] = (sample){c < 3 ? c : CHANNEL_ALPHA, bit, layout->bits[c]};
    return all;
}

static samples samples_of(sward_texture_format format) {
    const sward_format_traits *traits = sward_traits_of(format);
    switch (traits->family) {
    case SWARD_FAMILY_PLAIN:
        return samples_of_texel(format);
    case SWARD_FAMILY_PVRTC:
        return (samples){MODEL_PVRTC, 1, {{0, 0, 64}}};
    case SWARD_FAMILY_ASTC:
        return (samples){MODEL_ASTC, 1, {{0, 0, 128}}};
    case SWARD_FAMILY_EAC:
        return (samples){MODEL_ETC2, traits->colours, {{0, 0, 64}, {1, 64, 64}}};
    default:
        if (format == SWARD_ETC2_ALPHA)
            return (samples){
                MODEL_ETC2, 2, {{CHANNEL_ALPHA, 0, 64}, {CHANNEL_ETC2_COLOUR, 64, 64}}};
        return (samples){MODEL_ETC2,
                         traits->holds_alpha ? 2 : 1,
                         {{CHANNEL_ETC2_COLOUR, 0, 64}, {CHANNEL_ALPHA, 0, 64}}};
    }
}

static void add_words(sward_buffer *out, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        sward_buffer_whole(out, words[i], WORD);
}

static void add_descriptor(const sward_texture *texture, bool is_srgb, sward_buffer *out) {
    const sward_format_traits *traits = sward_traits_of(texture->format);
    const samples all = samples_of(texture->format);
    const uint32_t block_bytes = BLOCK_HEAD_BYTES + (uint32_t)all.count * SAMPLE_BYTES;
    const uint32_t transfer = is_srgb ? TRANSFER_SRGB : TRANSFER_LINEAR;
    const uint32_t flags = texture->is_premultiplied ? PREMULTIPLIED : 0;
    const uint32_t head[] = {WORD + block_bytes,
                             0, /* Khronos's basic block */
                             DESCRIPTOR_VERSION | block_bytes << 16,
                             all.model | PRIMARIES_BT709 << 8 | transfer << 16 | flags << 24,
                             (traits->block_width - 1U) | (traits->block_height - 1U) << 8,
                             traits->block_bytes,
                             0 /* in the further planes */};
    add_words(out, head, SWARD_COUNT(head));
    for (const sample *s = all.items; s < all.items + all.count; s++) {
        const uint32_t kind = s->channel | (traits->is_signed ? IS_SIGNED : 0) |
                              (is_srgb && s->channel == CHANNEL_ALPHA ? IS_LINEAR : 0);
        const uint32_t upper = traits->is_signed ? INT32_MAX
                               : s->bits < 32    ? (1U << s->bits) - 1
                                                 : UINT32_MAX;
        const uint32_t words[] = {s->first_bit | (s->bits - 1) << 16 | kind << 24,
                                  0, /* its position in the block */
                                  traits->is_signed ? ~upper : 0, upper};
        add_words(out, words, SWARD_COUNT(words));
    }
}

/* Where the header's format would be taken for another, the texture's swizzle follows the one that
 * tells them apart. */
static void add_keys(const sward_texture *texture, bool says_space, sward_buffer *out) {
    static const char channels[] = "rgba";
    const bool drops_alpha = sward_format_is_pvrtc(texture->format) && !texture->has_alpha;
    const char *first = drops_alpha ? "rgb1" : vk_formats[texture->format].swizzle;
    const char *second = texture->swizzle[0] ? texture->swizzle : first ? channels : "";
    char swizzle[sizeof texture->swizzle] = "";
    for (size_t c = 0; second[c]; c++) {
        const char *from = first ? strchr(channels, second[c]) : NULL;
        swizzle[c] = *(from ? &first[from - channels] : &second[c]);
    }
    const char orientation[] = {texture->is_right_to_left ? 'l' : 'r',
                                texture->is_bottom_up ? 'u' : 'd', '\0'};
    sward_add_keys(
        out,
        (sward_texture_keys){
            orientation, swizzle, WRITER,
            .colour_space = says_space ? NULL : sward_colour_space_name(texture->colour_space)});
}

static void add_images(const sward_texture *texture, int32_t level, sward_buffer *out) {
    for (int32_t layer = 0; layer < sward_texture_layers(texture); layer++)
        for (int32_t face = 0; face < texture->face_count; face++)
            sward_buffer_add(out, sward_texture_at(texture, layer, face, level),
                             sward_texture_level_bytes(texture, level));
}

static void add_deflated(const sward_buffer *bytes, sward_buffer *out) {
    z_stream stream = SWARD_Z_STREAM;
    stream.next_in = (const uint8_t *)bytes->items;
    stream.avail_in = (uInt)bytes->count;
    int status = deflateInit(&stream, Z_DEFAULT_COMPRESSION);
    while (status == Z_OK) {
        uint8_t piece[1 << 14];
        stream.next_out = piece;
        stream.avail_out = sizeof piece;
        status = deflate(&stream, Z_FINISH);
        sward_buffer_add(out, piece, sizeof piece - stream.avail_out);
    }
    deflateEnd(&stream);
    out->failed |= status != Z_STREAM_END;
}

static void add_packed(const sward_texture *texture, int32_t level, sward_supercompression packing,
                       sward_buffer *out) {
    sward_buffer bytes = {0};
    add_images(texture, level, &bytes);
    out->failed |= bytes.failed;
    if (!out->failed && packing == SWARD_ZSTD)
        sward_zstd_codec()->pack(bytes.items, bytes.count, out);
    else if (!out->failed)
        add_deflated(&bytes, out);
    sward_buffer_destroy(&bytes);
}

/* Into room that was left for it. */
static void put_number(sward_buffer *out, size_t at, uint64_t value, size_t bytes) {
    for (size_t i = 0; !out->failed && i < bytes; i++)
        out->items[at + i] = (char)(value >> i * CHAR_BIT & UINT8_MAX);
}

/* `start` is where the file begins in `out`. */
static void add_levels(const sward_texture *texture, sward_supercompression packing, size_t start,
                       sward_buffer *out) {
    size_t alignment = packing ? 1 : sward_traits_of(texture->format)->block_bytes;
    while (!packing && alignment % WORD)
        alignment *= 2;
    for (int32_t level = texture->level_count - 1; level >= 0; level--) {
        for (size_t n = sward_padding_after(out->count - start, alignment); n > 0; n--)
            sward_buffer_whole(out, 0, 1);
        const size_t at = out->count;
        if (packing)
            add_packed(texture, level, packing, out);
        else
            add_images(texture, level, out);
        const uint64_t entry[] = {at - start, out->count - at, bytes_of_level(texture, level)};
        for (size_t i = 0; i < SWARD_COUNT(entry); i++)
            put_number(out,
                       start + offset_of(FIELDS) + (size_t)level * sizeof entry + i * sizeof *entry,
                       entry[i], sizeof *entry);
    }
}

static bool can_write(const sward_texture *texture, sward_supercompression packing,
                      sward_error *error) {
    if (packing == SWARD_ZSTD && !sward_zstd_codec())
        return SWARD_FAIL(error, "this build of sward cannot write zstd, but it can write zlib");
    if (sward_texture_bytes(texture) > SWARD_TEXTURE_MAX_BYTES)
        return SWARD_FAIL(error, "the texture has over %d bytes", SWARD_TEXTURE_MAX_BYTES);
    return sward_ktx2_takes_orientation(texture) ||
           SWARD_FAIL(error, "KTX 2 wants a cube's faces stored from the top left");
}

bool sward_ktx2_write(const sward_texture *texture, sward_supercompression packing,
                      sward_buffer *out, sward_error *error) {
    if (!can_write(texture, packing, error))
        return false;
    const vk_format format = vk_format_of(texture->format);
    const bool is_srgb = texture->colour_space == SWARD_SPACE_SRGB;
    const uint32_t header[FIELDS] = {[VK_FORMAT] =
                                         is_srgb && format.srgb ? format.srgb : format.plain,
                                     [TYPE_BYTES] = sward_traits_of(texture->format)->word_bytes,
                                     [WIDTH] = (uint32_t)texture->width,
                                     [HEIGHT] = (uint32_t)texture->height,
                                     [LAYERS] = (uint32_t)texture->layer_count,
                                     [FACES] = (uint32_t)texture->face_count,
                                     [LEVELS] = (uint32_t)texture->level_count,
                                     [SCHEME] = packing == SWARD_ZSTD ? SCHEME_ZSTD
                                                : packing             ? SCHEME_ZLIB
                                                                      : SCHEME_NONE};
    const size_t start = out->count;
    sward_buffer_text(out, SIGNATURE);
    add_words(out, header, FIELDS);
    for (int32_t i = 0; i < texture->level_count * INDEX_ENTRY_BYTES / WORD; i++)
        sward_buffer_whole(out, 0, WORD);
    const size_t descriptor_at = out->count;
    add_descriptor(texture, is_srgb, out);
    const size_t keys_at = out->count;
    add_keys(texture,
             texture->colour_space != SWARD_SPACE_UNSTATED || sward_texture_is_plain_data(texture),
             out);
    put_number(out, start + offset_of(DESCRIPTOR_AT), descriptor_at - start, WORD);
    put_number(out, start + offset_of(DESCRIPTOR_BYTES), keys_at - descriptor_at, WORD);
    put_number(out, start + offset_of(KEYS_AT), keys_at - start, WORD);
    put_number(out, start + offset_of(KEY_BYTES), out->count - keys_at, WORD);
    add_levels(texture, packing, start, out);
    return !out->failed || SWARD_FAIL_MEMORY(error);
}
