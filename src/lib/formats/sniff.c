#include "lib/formats/sniff.h"

#include <stdint.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/formats/swvox.h"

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
    {"\xff\xfe<", {SWARD_CONTENT_XML, "XML"}},
    {"\xff\xfe[", {SWARD_CONTENT_FOREIGN, "UTF-16 JSON (save it as UTF-8)"}},
    {"\xff\xfe{", {SWARD_CONTENT_FOREIGN, "UTF-16 JSON (save it as UTF-8)"}},
    {"\xfe\xff", {SWARD_CONTENT_XML, "XML"}},
    {"\x1f\x8b", {SWARD_CONTENT_FOREIGN, "gzip data (unpack it first)"}},
    {"PK\x03\x04", {SWARD_CONTENT_FOREIGN, "a zip archive"}},
    {"%PDF", {SWARD_CONTENT_FOREIGN, "PDF"}},
    {"II*", {SWARD_CONTENT_FOREIGN, "TIFF"}},
    {"RIFF", {SWARD_CONTENT_FOREIGN, "WebP or other RIFF data"}},
    {"\x76\x2f\x31\x01", {SWARD_CONTENT_FOREIGN, "OpenEXR"}},
    {"BLENDER", {SWARD_CONTENT_FOREIGN, "a .blend file (export it as glTF)"}},
    {"DDS ", {SWARD_CONTENT_FOREIGN, "DDS"}},
    {"glTF", {SWARD_CONTENT_MODEL, "GLB"}},
    {"Kaydara FBX", {SWARD_CONTENT_MODEL, "FBX"}},
    {"; FBX", {SWARD_CONTENT_MODEL, "FBX"}},
    {"PVR\x03", {SWARD_CONTENT_TEXTURE, "PVR"}},
    {"\x03RVP", {SWARD_CONTENT_TEXTURE, "PVR"}},
    {"\xabKTX", {SWARD_CONTENT_TEXTURE, "KTX"}},
};

size_t sward_byte_order_mark(const void *data, size_t size) {
    return size >= 3 && !memcmp(data, "\xef\xbb\xbf", 3) ? 3 : 0;
}

/* TGA has no signature, but its palette flag and image type are bytes that text never has. */
static bool looks_like_tga(const uint8_t *bytes, size_t size) {
    if (size < 3 || bytes[1] > 1)
        return false;
    const int32_t type = bytes[2] & ~8;
    return bytes[1] ? type == 1 : type == 2 || type == 3;
}

static bool has_text_at(const uint8_t *bytes, size_t size, size_t at, const char *text) {
    return at <= size && size - at >= strlen(text) && !memcmp(bytes + at, text, strlen(text));
}

/* Whether the JSON object has "asset" among its own keys. */
static bool looks_like_gltf(const uint8_t *bytes, size_t size) {
    size_t depth = 0;
    uint8_t before = 0; /* the last mark outside a string */
    for (size_t at = 0; at < size; at++) {
        const uint8_t c = bytes[at];
        if (depth == 1 && before != ':' && has_text_at(bytes, size, at, "\"asset\""))
            return true;
        if (c == '"')
            for (at++; at < size && bytes[at] != '"'; at++)
                at += bytes[at] == '\\';
        depth += c == '{' || c == '[';
        depth -= c == '}' || c == ']';
        before = c > ' ' ? c : before;
    }
    return false;
}

/* Whether the first element is <COLLADA>. */
static bool looks_like_collada(const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at + 1 < size; at++)
        if (bytes[at] == '<' && bytes[at + 1] != '?' && bytes[at + 1] != '!')
            return has_text_at(bytes, size, at, "<COLLADA");
    return false;
}

/* Whether the first line that is not a comment is one that an OBJ file starts with. */
static bool looks_like_obj(const uint8_t *bytes, size_t size) {
    static const char *const words[] = {"v", "vt", "vn", "o", "g", "s", "mtllib", "usemtl"};
    size_t at = 0;
    for (bool in_comment = false; at < size; at++) {
        in_comment = bytes[at] == '#' || (in_comment && bytes[at] != '\n' && bytes[at] != '\r');
        if (!in_comment && bytes[at] > ' ')
            break;
    }
    for (size_t i = 0; i < SWARD_COUNT(words); i++) {
        const size_t end = at + strlen(words[i]);
        if (end < size && has_text_at(bytes, size, at, words[i]) && bytes[end] && bytes[end] <= ' ')
            return true;
    }
    return false;
}

/* It starts with what is not blank. */
static sward_content sniff_text(const uint8_t *bytes, size_t size) {
    if (bytes[0] == '{' && looks_like_gltf(bytes, size))
        return (sward_content){SWARD_CONTENT_MODEL, "glTF"};
    if (bytes[0] == '[' || bytes[0] == '{')
        return (sward_content){SWARD_CONTENT_JSON, "JSON"};
    if (bytes[0] == '<')
        return looks_like_collada(bytes, size) ? (sward_content){SWARD_CONTENT_MODEL, "Collada"}
                                               : (sward_content){SWARD_CONTENT_XML, "XML"};
    return looks_like_obj(bytes, size) ? (sward_content){SWARD_CONTENT_MODEL, "OBJ"}
                                       : (sward_content){SWARD_CONTENT_UNKNOWN, "of no known kind"};
}

sward_content sward_sniff(const void *data, size_t size) {
    const uint8_t *bytes = data;
    for (size_t i = 0; i < SWARD_COUNT(signatures); i++)
        if (has_text_at(bytes, size, 0, signatures[i].magic))
            return signatures[i].content;
    if (has_text_at(bytes, size, POD_NAME_AT, "AB.POD.") && !bytes[3])
        return (sward_content){SWARD_CONTENT_MODEL, "POD"};
    if (has_text_at(bytes, size, OLD_PVR_NAME_AT, "PVR!") && !bytes[3])
        return (sward_content){SWARD_CONTENT_TEXTURE, "PVR"};
    if (looks_like_tga(bytes, size))
        return (sward_content){SWARD_CONTENT_IMAGE, "TGA"};
    size_t at = sward_byte_order_mark(data, size);
    while (at < size && bytes[at] && strchr(" \t\r\n", bytes[at]))
        at++;
    return at == size ? (sward_content){SWARD_CONTENT_EMPTY, "empty"}
                      : sniff_text(bytes + at, size - at);
}

void sward_refuse_content(sward_content content, const char *wanted, sward_error *error) {
    sward_error_set(error, "expected %s, but the file is %s", wanted, content.name);
    sward_error_place(error, "byte 0");
}
