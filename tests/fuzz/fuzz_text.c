/* What all readers of text stand on. The oracles are iconv() and strtod(). */
#include <iconv.h>
#include <stdlib.h>

#include "lib/base/name.h"
#include "lib/base/number.h"
#include "lib/formats/gzip.h"
#include "lib/formats/json_text.h"
#include "lib/formats/json_tree.h"
#include "lib/formats/sniff.h"
#include "lib/formats/text.h"
#include "support.h"

enum { MOST_BYTES = 1024 };

typedef struct utf16 {
    char bytes[8 * MOST_BYTES];
    size_t count;
} utf16;

/* False if it is not well formed. */
static bool to_utf16(const void *data, size_t size, size_t width, bool is_big_endian, utf16 *out) {
    static const char *const names[] = {"UTF-8",    "UTF-8",    "UTF-16LE",
                                        "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    static iconv_t converters[SWARD_COUNT(names)];
    const size_t which = width / 2 * 2 + is_big_endian;
    if (!converters[which])
        converters[which] = iconv_open("UTF-16LE", names[which]);
    char *from = (char *)data;
    char *to = out->bytes;
    size_t room = sizeof out->bytes;
    iconv(converters[which], &from, &size, &to, &room);
    out->count = sizeof out->bytes - room;
    return size == 0;
}

static void decode(const uint8_t *data, size_t size) {
    const sward_units units = sward_units_of(data, size);
    sward_text text;
    utf16 ours;
    utf16 theirs;
    REQUIRE(sward_text_decode(data, size, &text));
    REQUIRE(to_utf16(text.items, text.count, 1, false, &ours));
    if (to_utf16(units.bytes, units.count * units.width, units.width, units.is_big_endian, &theirs))
        REQUIRE(ours.count == theirs.count && !memcmp(ours.bytes, theirs.bytes, ours.count));

    sward_buffer content = {0};
    sward_buffer_add(&content, data, size);
    REQUIRE(sward_text_decode_in_place(&content) && content.count == text.count);
    REQUIRE(!memcmp(content.items, text.items, text.count) && !content.items[text.count]);
    sward_buffer_destroy(&content);
    sward_text_destroy(&text);
}

static void read_number(const char *text, size_t size) {
    const char *at = text;
    double value = 0;
    if (!sward_number_read(&at, text + size, &value))
        return;
    char digits[MOST_BYTES + 1] = "";
    char *end = NULL;
    memcpy(digits, text, (size_t)(at - text));
    REQUIRE(strtod(digits, &end) == value && !*end);
    if (isfinite(value)) {
        const sward_number_text written = sward_number_write(value);
        REQUIRE(strtod(written.text, NULL) == value);
    }
}

/* Any name must come through a JSON file unchanged. */
static void quote_name(const char *text) {
    const sward_name name = sward_name_of(text);
    utf16 wide;
    REQUIRE(to_utf16(name.text, strlen(name.text), 1, false, &wide));
    sward_error error = {0};
    sward_buffer file = {0};
    sward_json_tree json;
    sward_json_quote(&file, name.text);
    SUCCEEDS(sward_json_tree_read(file.items, file.count, &json, &error), &error);
    REQUIRE(!strcmp(sward_json_text(&json, json.values.items), name.text));
    sward_json_tree_destroy(&json);
    sward_buffer_destroy(&file);
}

void fuzz(const uint8_t *data, size_t size) {
    size = size < MOST_BYTES ? size : MOST_BYTES;
    REQUIRE(sward_sniff(data, size).name);
    decode(data, size);
    read_number((const char *)data, size);

    sward_cursor input = sward_cursor_over(data, size);
    sward_buffer text = take_text(&input);
    quote_name(text.items);
    sward_buffer_destroy(&text);

    sward_error error = {0};
    if (size && data[0] == 0x1f)
        outcome(sward_inflate(data, size, "the file", 1 << 20, &text, &error), &error);
    sward_buffer_destroy(&text);
}
