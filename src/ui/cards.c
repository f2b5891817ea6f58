#include "ui/cards.h"

#include <math.h>
#include <stdio.h>

#include "ui/text.h"

#define MARGIN 10.0F
#define PAD_DOWN 7.0F
#define GAP 5.0F
#define WIDEST_QUESTION 520.0F
#define PROGRESS_WIDTH 380.0F
#define BAR_HEIGHT 6.0F
#define SWEEP_SHARE 0.25F /* of the bar */
#define SWEEP_PACE 2.5    /* radians a second */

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

void ui_progress_card(ui_canvas *c, float room, float *y, const ui_progress *progress,
                      double seconds, ui_toolbar *cancel) {
    const char *label = c->is_for_fingers ? "Cancel" : "Cancel (Esc)";
    const float button = ui_text_width(c, label) + 2 * UI_PAD;
    const ui_rect box = start_card(c, y, text_box(room, PROGRESS_WIDTH).width,
                                   2 * UI_LINE + BAR_HEIGHT + 2 * GAP, UI_PAPER);
    const float width = box.width - button - UI_PAD;
    const bool is_known = progress->percent >= 0;
    char step[96];
    snprintf(step, sizeof step, is_known ? "%s: %d%%" : "%s", progress->step ? progress->step : "",
             (int)progress->percent);
    ui_label(c, (ui_rect){box.x, box.y, width, UI_LINE}, UI_LEFT, progress->title, UI_INK);
    ui_label(c, (ui_rect){box.x, box.y + box.height - UI_LINE, width, UI_LINE}, UI_LEFT, step,
             UI_ACCENT_INK);

    const ui_rect bar = {box.x, box.y + UI_LINE + GAP, width, BAR_HEIGHT};
    const float share = is_known ? (float)progress->percent / 100 : SWEEP_SHARE;
    const float start = is_known ? 0 : (1 - share) * (float)(1 - cos(SWEEP_PACE * seconds)) / 2;
    ui_box(c, bar, UI_WELL);
    ui_box(c, (ui_rect){bar.x + start * width, bar.y, fmaxf(share * width, BAR_HEIGHT), BAR_HEIGHT},
           UI_ACCENT);

    const float row = c->is_for_fingers ? UI_FINGER : UI_LINE + 2 * GAP;
    cancel->rows[0] = box;
    cancel->boxes[0] =
        (ui_rect){box.x + box.width - button, box.y + (box.height - row) / 2, button, row};
    ui_box(c, cancel->boxes[0], UI_WELL);
    ui_label(c, cancel->boxes[0], UI_CENTRE, label, UI_INK);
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
