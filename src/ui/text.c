#include "ui/text.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

/* The font has Latin-1. */
static const ui_glyph *take_glyph(const ui_face *face, const char **text) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &code);
    *text += length > 0 ? length : 1;
    code = code < 0 || code > UINT8_MAX ? '?' : code;
    return &face->glyphs[code < UI_FIRST_GLYPH ? 0 : code - UI_FIRST_GLYPH];
}

/* Glyphs stand on whole pixels, so whole advances keep their spacing even. */
static float advance_of(const ui_glyph *glyph) {
    return roundf(glyph->advance);
}

/* The end of as much text as fits, and at least one glyph of it. */
static const char *fit(const ui_canvas *c, const char *text, float room, float *width) {
    const char *start = text;
    float pixels = 0;
    while (*text) {
        const char *next = text;
        const float advance = advance_of(take_glyph(c->face, &next));
        if (pixels + advance > room * c->face->scale + 0.5F && text > start)
            break;
        pixels += advance;
        text = next;
    }
    *width = pixels / c->face->scale;
    return text;
}

float ui_text_width(const ui_canvas *c, const char *text) {
    float width = 0;
    fit(c, text, HUGE_VALF, &width);
    return width;
}

static void draw_run(ui_canvas *c, float x, float middle, const char *text, const char *end,
                     uint32_t colour) {
    const float baseline = middle * c->face->scale + c->face->capital_height / 2;
    float pen = roundf(x * c->face->scale);
    while (text < end) {
        const ui_glyph *glyph = take_glyph(c->face, &text);
        ui_put_glyph(c, glyph, pen, baseline, colour);
        pen += advance_of(glyph);
    }
}

void ui_label(ui_canvas *c, ui_rect box, ui_align align, const char *text, uint32_t colour) {
    float width = 0;
    const char *end = fit(c, text, box.width, &width);
    draw_run(c, box.x + (box.width - width) * (float)align / UI_RIGHT, box.y + box.height / 2, text,
             end, colour);
}

float ui_paragraph(ui_canvas *c, ui_rect box, const char *text, uint32_t colour) {
    float height = 0;
    while (*text) {
        float width = 0;
        const char *end = fit(c, text, box.width, &width);
        const char *space = end;
        while (*end && space > text && *space != ' ')
            space--;
        end = space > text ? space : end;
        if (colour)
            draw_run(c, box.x, box.y + height + UI_LINE / 2, text, end, colour);
        height += UI_LINE;
        text = end + strspn(end, " ");
    }
    return height;
}
