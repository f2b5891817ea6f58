#include "lib/formats/sniff.h"

#include <stdint.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/formats/text.h"
#include "lib/formats/world/swvox.h"

enum { POD_NAME_AT = 8, OLD_PVR_NAME_AT = 44 };

static const struct {
    const char *magic;
    sward_content content;
} signatures[] = {
    {SWARD_SWVOX_SIGNATURE, {SWARD_CONTENT_WORLD, "a .swvox world"}},
    {"\x89PNG", {SWARD_CONTENT_IMAGE, "PNG"}},
    {"\xff\xd8", {SWARD_CONTENT_IMAGE, "JPEG"}},
    {"GIF8", {SWARD_CONTENT_IMAGE, "GIF"}},
    {"BM", {SWARD_CONTENT_IMAGE, "BMP"}},
    {"8BPS", {SWARD_CONTENT_IMAGE, "PSD"}},
    {"#?R", {SWARD_CONTENT_IMAGE, "HDR"}},
    {"\x53\x80\xf6\x34", {SWARD_CONTENT_IMAGE, "PIC"}},
    {"P2", {SWARD_CONTENT_IMAGE, "PNM"}},
    {"P3", {SWARD_CONTENT_IMAGE, "PNM"}},
    {"P5", {SWARD_CONTENT_IMAGE, "PNM"}},
    {"P6", {SWARD_CONTENT_IMAGE, "PNM"}},
    {"\x1f\x8b", {SWARD_CONTENT_GZIP, "gzip data"}},
    {"glTF", {SWARD_CONTENT_MODEL, "GLB"}},
    {"Kaydara FBX", {SWARD_CONTENT_MODEL, "FBX"}},
    {"PVR\x03", {SWARD_CONTENT_TEXTURE, "PVR"}},
    {"\x03RVP", {SWARD_CONTENT_TEXTURE, "PVR"}},
    {"\xabKTX", {SWARD_CONTENT_TEXTURE, "KTX"}},
    {"\x13\xab\xa1\x5c", {SWARD_CONTENT_TEXTURE, "ASTC"}},
};

#define MAGIC(bytes) bytes, sizeof(bytes) - 1

typedef struct marked_format {
    size_t at;
    const char *magic;
    size_t size;
    const char *name;
} marked_format;

/* Images that the program may have a library for. */
static const marked_format optional[] = {
    {0, MAGIC("II*\0"), "TIFF"},   {0, MAGIC("MM\0*"), "TIFF"},
    {0, MAGIC("II+\0"), "TIFF"},   {0, MAGIC("MM\0+"), "TIFF"},
    {8, MAGIC("WEBPVP8"), "WebP"}, {0, MAGIC("\x76\x2f\x31\x01"), "OpenEXR"}};

/* What people try, and is refused by name. */
static const marked_format foreign[] = {
    {0, MAGIC("PK\x03\x04"), "a zip archive"},
    {0, MAGIC("%PDF"), "PDF or an Illustrator document"},
    {0, MAGIC("%!PS"), "PostScript"},
    {0, MAGIC("\xc5\xd0\xd3\xc6"), "PostScript"},
    {0, MAGIC("BLENDER"), "a .blend file (export it as glTF)"},
    {0, MAGIC("RIFF"), "RIFF data"},
    {4, MAGIC("ftypavi"), "AVIF"},
    {4, MAGIC("ftyphei"), "HEIC"},
    {4, MAGIC("ftypmif1"), "HEIF"},
    {0, MAGIC("\xff\x0a"), "JPEG XL"},
    {0, MAGIC("\0\0\0\x0cJXL "), "JPEG XL"},
    {0, MAGIC("\0\0\0\x0cjP  "), "JPEG 2000"},
    {0, MAGIC("\xff\x4f\xff\x51"), "JPEG 2000"},
    {0, MAGIC("DDS "), "DDS"},
    {0, MAGIC("sB\x13\0"), "Basis Universal"},
    {0, MAGIC("PKM "), "a PKM file (save it as KTX)"},
    {0, MAGIC("qoif"), "QOI"},
    {0, MAGIC("gimp xcf"), "a GIMP document"},
    {0, MAGIC("P1\n"), "PBM"},
    {0, MAGIC("P4\n"), "PBM"},
    {0, MAGIC("P7\n"), "PAM"},
};

/* TGA has no signature, but its palette flag and image type are bytes that text never has. */
static bool looks_like_tga(const uint8_t *bytes, size_t size) {
    if (size < 3 || bytes[1] > 1)
        return false;
    const int32_t type = bytes[2] & ~8;
    return bytes[1] ? type == 1 : type == 2 || type == 3;
}

static bool has_text_at(const sward_units *units, size_t at, const char *text) {
    while (*text && sward_units_at(units, at++) == (uint8_t)*text)
        text++;
    return !*text;
}

/* Whether the JSON object has "asset" among its own keys. */
static bool looks_like_gltf(const sward_units *text, size_t at) {
    size_t depth = 0;
    uint32_t before = 0; /* the last mark outside a string */
    for (; at < text->count; at++) {
        const uint32_t c = sward_units_at(text, at);
        if (depth == 1 && before != ':' && has_text_at(text, at, "\"asset\""))
            return true;
        if (c == '"')
            for (at++; at < text->count && sward_units_at(text, at) != '"'; at++)
                at += sward_units_at(text, at) == '\\';
        depth += c == '{' || c == '[';
        depth -= c == '}' || c == ']';
        before = c > ' ' ? c : before;
    }
    return false;
}

/* Where the root element starts, or the end of the text. */
static size_t find_root(const sward_units *text, size_t at) {
    for (bool in_comment = false; at < text->count; at++) {
        in_comment = in_comment ? !has_text_at(text, at, "-->") : has_text_at(text, at, "<!--");
        if (!in_comment && has_text_at(text, at, "<") && !has_text_at(text, at, "<?") &&
            !has_text_at(text, at, "<!"))
            break;
    }
    return at;
}

/* Whether the first line that is not a comment is one that an OBJ file starts with. */
static bool looks_like_obj(const sward_units *text, size_t at) {
    static const char *const words[] = {"v", "vt", "vn", "o", "g", "s", "mtllib", "usemtl"};
    for (bool in_comment = false; at < text->count; at++) {
        const uint32_t c = sward_units_at(text, at);
        in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
        if (!in_comment && c > ' ')
            break;
    }
    for (size_t i = 0; i < SWARD_COUNT(words); i++) {
        const uint32_t after = sward_units_at(text, at + strlen(words[i]));
        if (has_text_at(text, at, words[i]) && after && after <= ' ')
            return true;
    }
    return false;
}

static bool is_blank(uint32_t c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static sward_content sniff_text(const sward_units *text) {
    size_t at = 0;
    while (is_blank(sward_units_at(text, at)))
        at++;
    const uint32_t first = sward_units_at(text, at);
    if (at == text->count)
        return (sward_content){SWARD_CONTENT_EMPTY, "empty"};
    if (first == '{' && looks_like_gltf(text, at))
        return (sward_content){SWARD_CONTENT_MODEL, "glTF"};
    if (first == '[' || first == '{')
        return (sward_content){SWARD_CONTENT_JSON, "JSON"};
    if (first == '<') {
        const size_t root = find_root(text, at);
        if (has_text_at(text, root, "<COLLADA"))
            return (sward_content){SWARD_CONTENT_MODEL, "Collada"};
        return (sward_content){SWARD_CONTENT_XML, has_text_at(text, root, "<svg") ? "SVG" : "XML"};
    }
    if (has_text_at(text, at, "; FBX"))
        return (sward_content){SWARD_CONTENT_MODEL, "FBX"};
    if (has_text_at(text, at, "//") || has_text_at(text, at, "/*"))
        return (sward_content){SWARD_CONTENT_FOREIGN,
                               "text that starts with a comment, which JSON does not allow"};
    if (has_text_at(text, at, "```"))
        return (sward_content){SWARD_CONTENT_FOREIGN, "Markdown (remove the ``` lines)"};
    if (has_text_at(text, at, "version https://git-lfs"))
        return (sward_content){SWARD_CONTENT_FOREIGN, "a Git LFS pointer (run git lfs pull)"};
    return looks_like_obj(text, at) ? (sward_content){SWARD_CONTENT_MODEL, "OBJ"}
                                    : (sward_content){SWARD_CONTENT_UNKNOWN, "of no known kind"};
}

static bool has_mark(const uint8_t *bytes, size_t size, const marked_format *format) {
    return size >= format->at + format->size &&
           !memcmp(bytes + format->at, format->magic, format->size);
}

sward_content sward_sniff(const void *data, size_t size) {
    const sward_units file = {data, size, 1, false};
    for (size_t i = 0; i < SWARD_COUNT(signatures); i++)
        if (has_text_at(&file, 0, signatures[i].magic))
            return signatures[i].content;
    for (size_t i = 0; i < SWARD_COUNT(optional); i++)
        if (has_mark(data, size, &optional[i]))
            return (sward_content){SWARD_CONTENT_IMAGE, optional[i].name};
    for (size_t i = 0; i < SWARD_COUNT(foreign); i++)
        if (has_mark(data, size, &foreign[i]))
            return (sward_content){SWARD_CONTENT_FOREIGN, foreign[i].name};
    if (has_text_at(&file, POD_NAME_AT, "AB.POD.") && !file.bytes[3])
        return (sward_content){SWARD_CONTENT_MODEL, "POD"};
    if (has_text_at(&file, OLD_PVR_NAME_AT, "PVR!") && !file.bytes[3])
        return (sward_content){SWARD_CONTENT_TEXTURE, "PVR"};
    const sward_units text = sward_units_of(data, size);
    return text.width == 1 && looks_like_tga(data, size)
               ? (sward_content){SWARD_CONTENT_IMAGE, "TGA"}
               : sniff_text(&text);
}

void sward_refuse_content(sward_content content, const char *wanted, sward_error *error) {
    sward_error_set(error, "expected %s, but the file is %s", wanted, content.name);
    sward_error_place(error, "byte 0");
}
