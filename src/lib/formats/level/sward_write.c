#include <string.h>

#include "lib/base/number.h"
#include "lib/formats/json_text.h"
#include "lib/formats/level/sward_file.h"
#include "lib/formats/look_json.h"

static void write_number(sward_buffer *out, double value) {
    const sward_number_text number = sward_number_write(value);
    sward_buffer_text(out, number.text);
}

static void write_point(sward_buffer *out, sward_point point) {
    sward_buffer_text(out, "[");
    write_number(out, point.x);
    sward_buffer_text(out, ", ");
    write_number(out, point.y);
    sward_buffer_text(out, "]");
}

/* For a member of an object that is written on one line. */
static void write_key(sward_buffer *out, const char *key) {
    if (!out->failed && out->items[out->count - 1] != '{')
        sward_buffer_text(out, ", ");
    sward_json_quote(out, key);
    sward_buffer_text(out, ": ");
}

static void start_line(sward_buffer *out, bool is_first, const char *indent) {
    sward_buffer_text(out, is_first ? "\n" : ",\n");
    sward_buffer_text(out, indent);
}

static void write_style(sward_buffer *out, const sward_style *style) {
    sward_buffer_text(out, "{\"name\": ");
    sward_json_quote(out, style->name);
    for (sward_part part = 0; part < SWARD_PARTS; part++) {
        if (style->images[part]) {
            write_key(out, sward_part_name(part));
            sward_json_quote(out, style->images[part]);
        }
    }
    for (sward_measure measure = 0; measure < SWARD_MEASURES; measure++) {
        if (style->measures[measure] >= 0) {
            write_key(out, sward_measure_name(measure));
            write_number(out, style->measures[measure]);
        }
    }
    sward_buffer_text(out, "}");
}

/* Stock styles are written too, since the order is that of drawing. */
static void write_styles(sward_buffer *out, const sward_document *document) {
    sward_buffer_text(out, ",\n  \"styles\": [");
    for (size_t i = 0; i < document->styles.count; i++) {
        start_line(out, i == 0, "    ");
        write_style(out, &document->styles.items[i]);
    }
    sward_buffer_text(out, "\n  ],\n");
}

static bool has_handle(const sward_node *node, int32_t side) {
    return !sward_same(node->handles[side], (sward_point){0, 0});
}

static void write_node(sward_buffer *out, const sward_node *node) {
    if (!has_handle(node, SWARD_ARRIVING) && !has_handle(node, SWARD_LEAVING) && !node->is_smooth &&
        !node->is_overridden) {
        write_point(out, node->at);
        return;
    }
    sward_buffer_text(out, "{\"at\": ");
    write_point(out, node->at);
    for (int32_t side = SWARD_ARRIVING; side <= SWARD_LEAVING; side++) {
        if (has_handle(node, side)) {
            write_key(out, side == SWARD_ARRIVING ? "in" : "out");
            write_point(out, node->handles[side]);
        }
    }
    if (node->is_smooth)
        sward_buffer_text(out, ", \"smooth\": true");
    if (node->is_overridden) {
        write_key(out, "edge");
        sward_json_quote(out, sward_edge_name(node->part));
    }
    sward_buffer_text(out, "}");
}

static void write_contour(sward_buffer *out, const sward_figure *figure, size_t contour) {
    const uint32_t start = sward_contour_start(figure, contour);
    sward_buffer_text(out, contour ? ", [" : "[");
    for (uint32_t i = start; i < figure->ends.items[contour]; i++) {
        start_line(out, i == start, "      ");
        write_node(out, &figure->nodes.items[i]);
    }
    sward_buffer_text(out, "\n    ]");
}

static void write_figure(sward_buffer *out, const sward_document *document,
                         const sward_figure *figure) {
    sward_buffer_text(out, "{");
    if (figure->style) {
        write_key(out, "style");
        sward_json_quote(out, document->styles.items[figure->style].name);
    }
    if (figure->rule != SWARD_EVEN_ODD) {
        write_key(out, "rule");
        sward_json_quote(out, sward_rule_name(figure->rule));
    }
    if (figure->has_skirt) {
        write_key(out, "skirt");
        write_number(out, figure->skirt);
    }
    write_key(out, figure->is_open ? "path" : "rings");
    sward_buffer_text(out, figure->is_open ? "" : "[");
    for (size_t contour = 0; contour < figure->ends.count; contour++)
        write_contour(out, figure, contour);
    sward_buffer_text(out, figure->is_open ? "}" : "]}");
}

/* The least that holds it, so that games built on an older library read all that they can. */
static int32_t version_for(const sward_look *look) {
    bool is_first = !look->shaders;
    for (size_t i = 0; i < look->settings.count; i++)
        is_first &= strlen(look->settings.items[i].value) < SWARD_NAME_SIZE;
    return is_first ? 1 : SWARD_FILE_VERSION;
}

void sward_document_write(const sward_document *document, sward_buffer *out) {
    sward_buffer_format(out, "{\n  \"format\": \"sward\",\n  \"version\": %d",
                        (int)version_for(&document->look));
    sward_look_write(&document->look, out);
    write_styles(out, document);
    sward_buffer_text(out, "  \"shapes\": [");
    for (size_t i = 0; i < document->figures.count; i++) {
        start_line(out, i == 0, "    ");
        write_figure(out, document, &document->figures.items[i]);
    }
    sward_buffer_text(out, "\n  ]\n}\n");
}
