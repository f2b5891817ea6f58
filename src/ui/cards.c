#include "ui/cards.h"

#include <math.h>

#include "ui/text.h"

#define MARGIN 10.0F
#define PAD_DOWN 7.0F
#define GAP 5.0F
#define WIDEST_QUESTION 520.0F

/* Draws the card, and returns the box for its text. */
static ui_rect start_card(ui_canvas *c, float *y, float width, float height, uint32_t paper) {
    const ui_rect card = {MARGIN, *y + MARGIN, width + 2 * UI_PAD, height + 2 * PAD_DOWN};
    ui_box(c, card, paper);
    *y = card.y + card.height;
    return (ui_rect){card.x + UI_PAD, card.y + PAD_DOWN, width, height};
}

static ui_rect text_box(float room, float wanted) {
    return (ui_rect){.width = fminf(wanted, room - 2 * (MARGIN + UI_PAD))};
}

void ui_problem_card(ui_canvas *c, float room, float *y, const problem *why) {
    ui_rect box = text_box(
        room, fmaxf(ui_text_width(c, why->text), ui_text_width(c, why->quote) + 2 * UI_PAD));
    const float quote_height = why->quote[0] ? UI_LINE + PAD_DOWN : 0;
    const float height = ui_paragraph(c, box, why->text, 0);
    box = start_card(c, y, box.width, height + (quote_height > 0 ? quote_height + PAD_DOWN : 0),
                     UI_ALARM);
    ui_paragraph(c, box, why->text, UI_INK);
    if (quote_height > 0) {
        const float top = box.y + height + PAD_DOWN / 2;
        ui_box(c, (ui_rect){box.x, top, box.width, quote_height}, UI_PAPER);
        ui_label(c, (ui_rect){box.x + UI_PAD, top, box.width - 2 * UI_PAD, quote_height}, UI_LEFT,
                 why->quote, UI_ALARM_INK);
    }
}

void ui_note_card(ui_canvas *c, float room, float *y, const char *text) {
    const ui_rect box = text_box(room, ui_text_width(c, text));
    ui_paragraph(c, start_card(c, y, box.width, ui_paragraph(c, box, text, 0), UI_PAPER), text,
                 UI_INK);
}

void ui_question_card(ui_canvas *c, float room, float *y, const char *text,
                      const ui_button *buttons, size_t count, ui_toolbar *answers) {
    const float row = c->is_for_fingers ? UI_FINGER : UI_LINE + 2 * GAP;
    float across = -GAP;
    for (size_t i = 0; i < count; i++)
        across += ui_text_width(c, buttons[i].label) + 2 * UI_PAD + GAP;
    ui_rect box = text_box(room, fmaxf(fminf(ui_text_width(c, text), WIDEST_QUESTION), across));
    const float top = ui_paragraph(c, box, text, 0) + PAD_DOWN;
    const float squeeze = fminf(box.width / across, 1);
    box = start_card(c, y, box.width, top + row + GAP, UI_PAPER);
    ui_paragraph(c, box, text, UI_INK);
    answers->rows[0] = box;
    float x = box.x;
    for (size_t i = 0; i < count; i++) {
        const float width = (ui_text_width(c, buttons[i].label) + 2 * UI_PAD) * squeeze;
        answers->boxes[i] = (ui_rect){x, box.y + top, width, row};
        ui_box(c, answers->boxes[i], buttons[i].is_lit ? UI_ACCENT : UI_WELL);
        ui_label(c, answers->boxes[i], UI_CENTRE, buttons[i].label, UI_INK);
        x += width + GAP * squeeze;
    }
}

void ui_keys_card(ui_canvas *c, float room, float *y, const ui_key *keys, size_t count) {
    const float line = UI_LINE + 2;
    float columns[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        columns[0] = fmaxf(columns[0], ui_text_width(c, keys[i].keys) + 2 * UI_PAD);
        columns[1] = fmaxf(columns[1], ui_text_width(c, keys[i].action));
    }
    const ui_rect box = start_card(c, y, text_box(room, columns[0] + columns[1]).width,
                                   (float)count * line, UI_PAPER);
    for (size_t i = 0; i < count; i++) {
        const float top = box.y + (float)i * line;
        ui_label(c, (ui_rect){box.x, top, columns[0], line}, UI_LEFT, keys[i].keys, UI_ACCENT_INK);
        ui_label(c, (ui_rect){box.x + columns[0], top, box.width - columns[0], line}, UI_LEFT,
                 keys[i].action, UI_INK);
    }
}
