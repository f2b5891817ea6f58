#include "lib/formats/sniff.h"

#include <stdint.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/formats/swvox.h"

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
    {"glTF", {SWARD_CONTENT_FOREIGN, "GLB"}},
    {"PVR\x03", {SWARD_CONTENT_FOREIGN, "PVR"}},
    {"\xabKTX", {SWARD_CONTENT_FOREIGN, "KTX"}},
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

sward_content sward_sniff(const void *data, size_t size) {
    const uint8_t *bytes = data;
    for (size_t i = 0; i < SWARD_COUNT(signatures); i++) {
        const size_t length = strlen(signatures[i].magic);
        if (size >= length && !memcmp(bytes, signatures[i].magic, length))
            return signatures[i].content;
    }
    if (looks_like_tga(bytes, size))
        return (sward_content){SWARD_CONTENT_IMAGE, "TGA"};
    size_t at = sward_byte_order_mark(data, size);
    while (at < size && bytes[at] && strchr(" \t\r\n", bytes[at]))
        at++;
    if (at == size)
        return (sward_content){SWARD_CONTENT_EMPTY, "empty"};
    if (bytes[at] == '[' || bytes[at] == '{')
        return (sward_content){SWARD_CONTENT_JSON, "JSON"};
    if (bytes[at] == '<')
        return (sward_content){SWARD_CONTENT_XML, "XML"};
    return (sward_content){SWARD_CONTENT_UNKNOWN, "of no known kind"};
}

void sward_refuse_content(sward_content content, const char *wanted, sward_error *error) {
    sward_error_set(error, "expected %s, but the file is %s", wanted, content.name);
    sward_error_place(error, "byte 0");
}
