#include "lib/formats/model/gltf/views.h"

#include <string.h>

#include "lib/formats/base64.h"

bool sward_gltf_is_data(const char *uri) {
    return !strncmp(uri, "data:", strlen("data:"));
}

static int32_t hex_digit(char c) {
    return c >= '0' && c <= '9'   ? c - '0'
           : c >= 'a' && c <= 'f' ? c - 'a' + 10
           : c >= 'A' && c <= 'F' ? c - 'A' + 10
                                  : -1;
}

/* A '%' that starts no escape stands for itself, since not every exporter escapes its names. */
static void unescape(sward_buffer *text) {
    size_t size = 0;
    for (const char *at = text->items; *at;) {
        const bool is_escape = at[0] == '%' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0;
        text->items[size++] = (char)(is_escape ? hex_digit(at[1]) * 16 + hex_digit(at[2]) : at[0]);
        at += is_escape ? 3 : 1;
    }
    text->items[text->count = size] = '\0';
}

bool sward_gltf_decode_uri(sward_gltf *g, sward_gltf_value uri, sward_buffer *out) {
    static const char base64[] = ";base64,";
    const char *text = sward_json_text(&g->tree, uri);
    bool is_base64 = false;
    if (sward_gltf_is_data(text)) {
        const char *comma = strchr(text, ',');
        const char *mark = strstr(text, base64);
        if (!comma)
            return SWARD_GLTF_FAIL(g, uri, "the data URI has no comma");
        is_base64 = mark && mark < comma;
        text = comma + 1;
    }
    sward_buffer_text(out, text);
    if (out->failed)
        return SWARD_GLTF_FAIL_MEMORY(g);
    unescape(out);
    return !is_base64 || sward_base64_decode(out) ||
           SWARD_GLTF_FAIL(g, uri, "the data is not base64");
}

/* A file that is named again and again earns only once. */
static bool account_for_file(sward_gltf *g, sward_gltf_value uri, const sward_buffer *file) {
    for (size_t i = 0; file->count && i < g->files.count; i++)
        if (g->files.items[i].count == file->count &&
            !memcmp(g->files.items[i].items, file->items, file->count))
            return sward_gltf_spend(g, uri, file->count);
    sward_gltf_earn(g, file->count);
    return sward_gltf_spend(g, uri, g->files.count);
}

static bool fetch(sward_gltf *g, sward_gltf_value uri, sward_buffer *content) {
    if (sward_gltf_is_data(sward_json_text(&g->tree, uri)))
        return sward_gltf_decode_uri(g, uri, content);
    sward_buffer name = {0};
    sward_side_file file = {0};
    const bool fetched =
        sward_gltf_decode_uri(g, uri, &name) &&
        (sward_host_read(g->host, name.items, SWARD_SIDE_BUFFER, &file) ||
         SWARD_GLTF_FAIL(g, uri, "the buffer '%s' %s", sward_name_of(name.items).text,
                         file.is_outside ? "is not read, since it lies outside the model's folder"
                                         : "was not found")) &&
        (!file.content.failed || SWARD_GLTF_FAIL_MEMORY(g)) &&
        account_for_file(g, uri, &file.content);
    *content = file.content;
    sward_buffer_destroy(&name);
    return fetched;
}

static bool load_buffer(sward_gltf *g, sward_gltf_item *buffer) {
    sward_buffer content = {0};
    if (sward_gltf_require(g, buffer->json, "uri"))
        fetch(g, sward_gltf_member(g, buffer->json, "uri", SWARD_JSON_STRING), &content);
    buffer->made = sward_gltf_add_file(g, &content);
    return buffer->made != SWARD_NONE;
}

static bool open_buffer(sward_gltf *g, sward_gltf_item *buffer, sward_cursor *bytes) {
    if (buffer->index == 0 && g->binary.bytes &&
        !sward_gltf_member(g, buffer->json, "uri", SWARD_JSON_STRING)) {
        *bytes = g->binary;
    } else if (buffer->made != SWARD_NONE || load_buffer(g, buffer)) {
        const sward_buffer *file = &g->files.items[buffer->made];
        *bytes = sward_cursor_over(file->items, file->count);
    } else {
        return false;
    }
    const size_t size = sward_gltf_whole(g, buffer->json, "byteLength", 0);
    const char *uri = sward_gltf_text(g, buffer->json, "uri");
    const bool is_file = uri[0] && !sward_gltf_is_data(uri);
    return size <= sward_cursor_left(bytes) ||
           SWARD_GLTF_FAIL(g, buffer->json, "%s is cut short: it has %zu bytes of %zu",
                           sward_name_of(is_file ? uri : "the buffer").text,
                           sward_cursor_left(bytes), size);
}

static bool open_range(sward_gltf *g, sward_gltf_value json, sward_cursor *bytes) {
    sward_gltf_require(g, json, "buffer");
    sward_gltf_require(g, json, "byteLength");
    sward_gltf_item *buffer = sward_gltf_follow(g, json, "buffer", SWARD_GLTF_BUFFERS);
    sward_cursor all;
    if (!buffer || !open_buffer(g, buffer, &all))
        return false;
    const size_t size = sward_cursor_left(&all);
    sward_cursor_bytes(&all, sward_gltf_whole(g, json, "byteOffset", 0));
    *bytes = sward_cursor_part(&all, sward_gltf_whole(g, json, "byteLength", 0));
    if (all.overran)
        return SWARD_GLTF_FAIL(g, json, "it runs past the %zu bytes of its buffer", size);
    return !g->failed;
}

static bool is_sound(const sward_meshopt_stream *s) {
    enum { WIDEST_VERTEX = 256 };
    if (s->mode != SWARD_MESHOPT_VERTICES)
        return (s->stride == 2 || s->stride == 4) && s->filter == SWARD_MESHOPT_PLAIN &&
               (s->mode == SWARD_MESHOPT_INDICES || s->count % 3 == 0);
    return s->stride && s->stride % 4 == 0 && s->stride <= WIDEST_VERTEX &&
           (s->filter != SWARD_MESHOPT_OCTAHEDRAL || s->stride <= 8) &&
           (s->filter != SWARD_MESHOPT_QUATERNION || s->stride == 8);
}

static uint32_t decompress(sward_gltf *g, sward_gltf_value json) {
    static const char *const modes[] = {SWARD_MESHOPT_MODES};
    static const char *const filters[] = {SWARD_MESHOPT_FILTERS};
    const sward_meshopt_stream stream = {
        sward_gltf_choice(g, json, "mode", modes), sward_gltf_choice(g, json, "filter", filters),
        sward_gltf_whole(g, json, "count", 0), sward_gltf_whole(g, json, "byteStride", 0)};
    sward_cursor bytes;
    sward_buffer content = {0};
    if (!g->host->codecs.meshopt)
        sward_gltf_blame(g, json, SWARD_GLTF_LACKS("meshoptimizer"));
    else if (!is_sound(&stream))
        sward_gltf_blame(g, json, "its count and stride do not suit its mode and filter");
    else if (open_range(g, json, &bytes))
        content.items = sward_gltf_alloc(g, json, stream.count, stream.stride);
    content.count = content.capacity = content.items ? (size_t)stream.count * stream.stride : 0;
    if (content.items && !g->host->codecs.meshopt(bytes.bytes + bytes.at, sward_cursor_left(&bytes),
                                                  &stream, content.items))
        sward_gltf_blame(g, json, "the data is damaged, or of a later version than is read");
    return sward_gltf_add_file(g, &content);
}

/* Null unless the view is compressed, and no plain copy has to serve instead. */
static sward_gltf_value find_compression(sward_gltf *g, sward_gltf_value view) {
    sward_gltf_value first = sward_gltf_extension(g, view, "EXT_meshopt_compression");
    sward_gltf_value any = first ? first : sward_gltf_extension(g, view, "KHR_meshopt_compression");
    const sward_gltf_item *plain =
        any ? sward_gltf_follow(g, view, "buffer", SWARD_GLTF_BUFFERS) : NULL;
    const bool has_copy = plain && sward_gltf_text(g, plain->json, "uri")[0];
    return has_copy && !(first && g->host && g->host->codecs.meshopt) ? NULL : any;
}

bool sward_gltf_open_view(sward_gltf *g, const sward_gltf_item *view, sward_cursor *bytes) {
    sward_gltf_value compression =
        view->made == SWARD_NONE ? find_compression(g, view->json) : NULL;
    if (compression)
        g->lists[SWARD_GLTF_VIEWS].items[view->index].made = decompress(g, compression);
    if (view->made == SWARD_NONE)
        return open_range(g, view->json, bytes);
    *bytes = sward_cursor_over(g->files.items[view->made].items, g->files.items[view->made].count);
    return !g->failed;
}
