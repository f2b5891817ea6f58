#include "lib/formats/model/layout_svg.h"

#include <string.h>

#include "lib/base/number.h"
#include "lib/formats/image/image_file.h"
#include "lib/model/layout_style.h"

/* Readers limit both the number of elements and the length of an attribute. */
enum { FACES_A_PATH = 1000 };
enum { STEPS_A_PIXEL = 100, BASE64_BITS = 6 };

typedef struct writer {
    sward_buffer *out;
    int32_t width, height;
} writer;

static void write_number(sward_buffer *out, const char *before, double value) {
    const sward_number_text number =
        sward_number_write(round(value * STEPS_A_PIXEL) / STEPS_A_PIXEL);
    sward_buffer_text(out, before);
    sward_buffer_text(out, number.text);
}

static void write_paint(sward_buffer *out, const char *property, const uint8_t rgba[4]) {
    sward_buffer_format(out, " %s=\"#%02x%02x%02x\" %s-opacity=", property, rgba[0], rgba[1],
                        rgba[2], property);
    write_number(out, "\"", rgba[3] / (double)UINT8_MAX);
    sward_buffer_text(out, "\"");
}

/* U+FFFE and U+FFFF are all that a name can hold and XML cannot. */
static void write_name(sward_buffer *out, const char *name) {
    for (const char *at = name; *at; at++) {
        if (!strncmp(at, "\xef\xbf\xbe", 3) || !strncmp(at, "\xef\xbf\xbf", 3))
            at += 2;
        else if (strchr("<>&\"", *at))
            sward_buffer_format(out, "&#%d;", *at);
        else
            sward_buffer_add(out, at, 1);
    }
}

static void write_base64(sward_buffer *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (at + i < size ? bytes[at + i] : 0);
        char group[] = "====";
        for (size_t i = 0; i < 4 && at + i <= size; i++)
            group[i] = digits[(bits >> BASE64_BITS * (3 - i)) % (1U << BASE64_BITS)];
        sward_buffer_text(out, group);
    }
}

static bool write_backdrop(const writer *w, const sward_image *image, sward_error *error) {
    sward_buffer png = {0};
    const bool written = sward_png_write(image, &png, error);
    if (written) {
        sward_buffer_format(w->out,
                            "<image width=\"%d\" height=\"%d\" preserveAspectRatio=\"none\" "
                            "xlink:href=\"data:image/png;base64,",
                            (int)w->width, (int)w->height);
        write_base64(w->out, (const uint8_t *)png.items, png.count);
        sward_buffer_text(w->out, "\"/>\n");
    }
    sward_buffer_destroy(&png);
    return written;
}

/* The faces of one path all wind alike, so that their overlaps leave no holes. */
static void write_faces(const writer *w, const sward_layout_face *faces, size_t count,
                        bool are_flipped) {
    static const uint8_t fills[2][4] = {SWARD_LAYOUT_FACE_RGBA, SWARD_LAYOUT_FLIPPED_RGBA};
    size_t written = 0;
    for (size_t i = 0; i < count; i++) {
        if ((sward_uv_area(&faces[i]) > 0) != are_flipped)
            continue;
        sward_face_outline outline;
        sward_layout_outline(&faces[i], w->width, w->height, &outline);
        if (!outline.count)
            continue;
        if (written++ % FACES_A_PATH == 0) {
            sward_buffer_text(w->out, written > 1 ? "\"/>\n<path" : "<path");
            write_paint(w->out, "fill", fills[are_flipped]);
            sward_buffer_text(w->out, " d=\"");
        }
        for (size_t k = 0; k < outline.count; k++) {
            write_number(w->out, k ? "L" : "M", outline.corners[k][0]);
            write_number(w->out, ",", outline.corners[k][1]);
        }
        sward_buffer_text(w->out, "Z");
    }
    sward_buffer_text(w->out, written ? "\"/>\n" : "");
}

static void write_part(const writer *w, const sward_layout *layout, const sward_layout_part *part) {
    sward_buffer_text(w->out, "<g inkscape:groupmode=\"layer\" inkscape:label=\"");
    write_name(w->out, part->name);
    sward_buffer_text(w->out, "\"");
    write_paint(w->out, "stroke", (const uint8_t[4])SWARD_LAYOUT_EDGE_RGBA);
    write_number(w->out, " stroke-width=\"", SWARD_LAYOUT_EDGE_WIDTH);
    sward_buffer_text(w->out, "\" stroke-linejoin=\"round\">\n<title>");
    write_name(w->out, part->name);
    sward_buffer_text(w->out, "</title>\n");
    write_faces(w, layout->faces.items + part->first, part->count, false);
    write_faces(w, layout->faces.items + part->first, part->count, true);
    sward_buffer_text(w->out, "</g>\n");
}

bool sward_layout_svg_write(const sward_layout *layout, int32_t width, int32_t height,
                            const sward_image *backdrop, sward_buffer *out, sward_error *error) {
    const writer w = {out, width, height};
    sward_buffer_format(out,
                        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                        "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                        "xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
                        "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" "
                        "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n",
                        (int)width, (int)height, (int)width, (int)height);
    if (backdrop && !write_backdrop(&w, backdrop, error))
        return false;
    for (size_t i = 0; i < layout->parts.count; i++)
        write_part(&w, layout, &layout->parts.items[i]);
    sward_buffer_text(out, "</svg>\n");
    return !out->failed || SWARD_FAIL_MEMORY(error);
}
