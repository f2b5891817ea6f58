#include "lib/formats/level/level.h"

#include <string.h>

#include "lib/base/public.h"
#include "lib/formats/gzip.h"
#include "lib/formats/level/rings_json.h"
#include "lib/formats/level/svg/svg.h"
#include "lib/formats/level/sward_file.h"
#include "lib/formats/level/tiled/tiled.h"
#include "lib/formats/sniff.h"
#include "lib/formats/text.h"
#include "lib/level/art_layout.h"

#define TILESET "this is a Tiled tileset, not a map: open a map that uses it"

SWARD_PUBLIC sward_level_options sward_level_defaults(void) {
    return (sward_level_options){0};
}

static bool allow_no_layers(const sward_level_options *options, const char *format,
                            sward_error *error) {
    for (size_t i = 0; i < options->layer_count; i++)
        if (strcmp(options->layers[i], "*") != 0)
            return SWARD_FAIL(error, "no layer is named '%s': %s have no layers",
                              options->layers[i], format);
    return true;
}

static bool read_json_tree(const sward_json_tree *json, const sward_level_options *options,
                           sward_level_host host, sward_document *document) {
    const sward_json_value *root = json->values.items;
    if (!strcmp(sward_json_text(json, sward_json_member(json, root, "format")), "sward"))
        return allow_no_layers(options, ".sward levels", json->error) &&
               sward_file_read(json, document);
    if (sward_json_member(json, root, "layers"))
        return sward_tmj_read(json, options, host, document);
    if (!strcmp(sward_json_text(json, sward_json_member(json, root, "type")), "tileset") ||
        sward_json_member(json, root, "tilecount"))
        return SWARD_FAIL_AT_VALUE(json, root, TILESET);
    return SWARD_FAIL_AT_VALUE(json, root,
                               "expected a list of rings, a Tiled map with \"layers\", or a .sward "
                               "level with \"format\": \"sward\"");
}

static bool read_json(const char *text, size_t size, const sward_level_options *options,
                      sward_level_host host, sward_document *document, sward_error *error) {
    size_t start = 0;
    while (start < size && (uint8_t)text[start] <= ' ')
        start++;
    if (start < size && text[start] == '[')
        return allow_no_layers(options, "JSON rings", error) &&
               sward_rings_json_read(text, size, &document->splines, error);
    sward_json_tree json;
    const bool read = sward_json_tree_read(text, size, &json, error) &&
                      read_json_tree(&json, options, host, document);
    sward_json_tree_destroy(&json);
    return read;
}

static bool read_xml_tree(sward_xml *xml, const sward_level_options *options, sward_level_host host,
                          sward_document *document, sward_error *error) {
    const char *root = sward_xml_name(xml, 0);
    if (!strcmp(root, "svg"))
        return sward_svg_read(xml, options, document, error);
    if (!strcmp(root, "map"))
        return sward_tmx_read(xml, options, host, document, error);
    if (!strcmp(root, "tileset"))
        return SWARD_FAIL_AT_NODE(error, xml, 0, TILESET);
    return SWARD_FAIL_AT_NODE(error, xml, 0,
                              "expected SVG or a Tiled map, but the root element is <%s>", root);
}

static bool read_xml(const char *text, size_t size, const sward_level_options *options,
                     sward_level_host host, sward_document *document, sward_error *error) {
    sward_xml xml;
    const bool read = sward_xml_read(text, size, &xml, error) &&
                      read_xml_tree(&xml, options, host, document, error);
    sward_xml_destroy(&xml);
    return read;
}

static bool is_level(sward_content content) {
    return content.kind == SWARD_CONTENT_JSON || content.kind == SWARD_CONTENT_XML;
}

static bool read_text(const void *data, size_t size, sward_content content,
                      const sward_level_options *options, sward_level_host host,
                      sward_document *document, sward_error *error) {
    sward_text text;
    const bool read = (sward_text_decode(data, size, &text) || SWARD_FAIL_MEMORY(error)) &&
                      (content.kind == SWARD_CONTENT_JSON ? read_json : read_xml)(
                          text.items, text.count, options, host, document, error);
    sward_text_destroy(&text);
    return read;
}

static bool read_gzip(const void *data, size_t size, const sward_level_options *options,
                      sward_level_host host, sward_document *document, sward_error *error) {
    sward_buffer inside;
    bool read = sward_inflate(data, size, "gzip", SWARD_MAX_UNPACKED_BYTES, &inside, error);
    if (read) {
        const sward_content content = sward_sniff(inside.items, inside.count);
        read = is_level(content)
                   ? read_text(inside.items, inside.count, content, options, host, document, error)
                   : SWARD_FAIL_AT_BYTE(error, 0,
                                        "only a level is read from gzip data, and the file inside "
                                        "is %s: unpack it first",
                                        content.name);
    }
    sward_buffer_destroy(&inside);
    return read;
}

bool sward_document_read_hosted(const void *data, size_t size, const sward_level_options *options,
                                sward_level_host host, sward_document *document,
                                sward_error *error) {
    *document = (sward_document){0};
    const sward_content content = sward_sniff(data, size);
    bool read = false;
    if (sward_document_style(document, SWARD_DEFAULT_STYLE) == SWARD_NONE)
        read = SWARD_FAIL_MEMORY(error);
    else if (is_level(content))
        read = read_text(data, size, content, options, host, document, error);
    else if (content.kind == SWARD_CONTENT_GZIP)
        read = read_gzip(data, size, options, host, document, error);
    else
        sward_refuse_content(content, "a level (SVG, Tiled, JSON rings or .sward)", error);
    if (!read)
        sward_document_destroy(document);
    return read;
}

bool sward_document_read(const void *data, size_t size, const sward_level_options *options,
                         sward_document *document, sward_error *error) {
    return sward_document_read_hosted(data, size, options, (sward_level_host){0}, document, error);
}

bool sward_document_skirt(const sward_document *document, double *skirt, sward_error *error) {
    static const sward_value_type type = {
        "path.skirt", SWARD_VALUE_NUMBER, 1, 0, SWARD_MOST_SIZE, ""};
    const char *text = sward_look_find(&document->look, type.name);
    double numbers[4] = {0};
    const bool is_read = !text || sward_value_parse(&type, text, numbers, error);
    *skirt = numbers[0];
    return is_read;
}

static bool flatten(const sward_splines *splines, sward_level *level) {
    level->shapes = sward_alloc(splines->count, sizeof *level->shapes);
    sward_ring_builder paths = {0};
    bool built = level->shapes != NULL;
    for (size_t i = 0; built && i < splines->count; i++) {
        const sward_spline *spline = &splines->items[i];
        if (spline->is_open && !(spline->has_skirt && spline->skirt > 0)) {
            sward_spline_flatten(spline, &paths);
            continue;
        }
        sward_ring_builder rings = {0};
        if (spline->is_open)
            sward_spline_flatten_skirted(spline, spline->skirt, &rings);
        else
            sward_spline_flatten(spline, &rings);
        sward_shape *shape = &level->shapes[level->shape_count++];
        shape->rule = spline->rule;
        built = sward_ring_finish(&rings, &shape->rings);
    }
    return sward_ring_finish(&paths, &level->paths) && built;
}

SWARD_PUBLIC bool sward_level_read(const void *data, size_t size,
                                   const sward_level_options *options, sward_level *level,
                                   sward_error *error) {
    *level = (sward_level){0};
    const sward_level_options defaults = sward_level_defaults();
    options = options ? options : &defaults;
    sward_document document;
    const bool read = sward_document_read(data, size, options, &document, error) &&
                      (flatten(&document.splines, level) || SWARD_FAIL_MEMORY(error));
    sward_document_destroy(&document);
    if (!read)
        sward_level_destroy(level);
    return read;
}

SWARD_PUBLIC void sward_level_destroy(sward_level *level) {
    for (size_t i = 0; i < level->shape_count; i++)
        sward_rings_destroy(&level->shapes[i].rings);
    sward_free(level->shapes);
    sward_rings_destroy(&level->paths);
    *level = (sward_level){0};
}
