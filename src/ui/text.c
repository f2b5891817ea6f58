#include "ui/text.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

#define ELLIPSIS "\xE2\x80\xA6"

size_t ui_character_size(const char *text) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
    return length > 0 ? (size_t)length : 1;
}

static const ui_glyph *take_glyph(const ui_face *face, const char **text) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &code);
    *text += length > 0 ? length : 1;
    return &face->glyphs[ui_glyph_index(code == '\t' ? ' ' : code)];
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

float ui_span(ui_canvas *c, float x, float middle, const char *text, const char *end,
              uint32_t colour) {
    const float baseline = middle * c->face->scale + c->face->capital_height / 2;
    const float start = roundf(x * c->face->scale);
    float pen = start;
    while (text < end) {
        const ui_glyph *glyph = take_glyph(c->face, &text);
        if (colour)
            ui_put_glyph(c, glyph, pen, baseline, colour);
        pen += advance_of(glyph);
    }
    return (pen - start) / c->face->scale;
}

/* `head` is the share of the room that goes to the start of a text that does not fit. */
static bool draw_line(ui_canvas *c, ui_rect box, ui_align align, const char *text, float head,
                      uint32_t colour) {
    const float middle = box.y + box.height / 2;
    float width = 0;
    const char *end = fit(c, text, box.width, &width);
    if (!*end) {
        ui_span(c, box.x + (box.width - width) * (float)align / UI_RIGHT, middle, text, end,
                colour);
        return true;
    }
    const float room = box.width - ui_text_width(c, ELLIPSIS);
    end = fit(c, text, head * room, &width);
    const char *tail = end + strlen(end);
    if (head < 1) {
        float rest = ui_text_width(c, end);
        for (tail = end; *tail && width + rest > room;)
            rest -= advance_of(take_glyph(c->face, &tail)) / c->face->scale;
    }
    box.x += ui_span(c, box.x, middle, text, end, colour);
    box.x += ui_span(c, box.x, middle, ELLIPSIS, &ELLIPSIS[sizeof ELLIPSIS - 1], colour);
    ui_span(c, box.x, middle, tail, tail + strlen(tail), colour);
    return false;
}

bool ui_label(ui_canvas *c, ui_rect box, ui_align align, const char *text, uint32_t colour) {
    return draw_line(c, box, align, text, 1, colour);
}

bool ui_name_label(ui_canvas *c, ui_rect box, ui_align align, const char *text, uint32_t colour) {
    return draw_line(c, box, align, text, 0.4F, colour);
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
            ui_span(c, box.x, box.y + height + UI_LINE / 2, text, end, colour);
        height += UI_LINE;
        text = end + strspn(end, " ");
    }
    return height;
}
