#include "ui/cards.h"

#include <math.h>
#include <stdio.h>

#include "ui/controls.h"
#include "ui/text.h"

#define MARGIN 10.0F
#define PAD_DOWN 7.0F
#define GAP 5.0F
#define WIDEST_QUESTION 520.0F
#define PROGRESS_WIDTH 380.0F
#define KEYS_BUTTON 76.0F
#define KEYS_SHARE 0.4F /* of a card that is too narrow for both columns */
#define BULLET 6.0F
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

static void list_text(ui_canvas *c, ui_rect box, const char *text) {
    ui_add_control(c, text, (ui_control){box, .kind = UI_KIND_TEXT});
}

static void draw_button(ui_canvas *c, ui_rect box, const char *label, bool is_lit) {
    ui_box(c, box, is_lit ? UI_ACCENT : UI_WELL);
    ui_label(c, box, UI_CENTRE, label, UI_INK);
    ui_add_control(c, label,
                   (ui_control){box, UI_KIND_BUTTON, is_lit,
                                .is_clipped = ui_text_width(c, label) > box.width});
}

static float button_height(const ui_canvas *c) {
    return c->is_for_fingers ? UI_FINGER : UI_LINE + 2 * GAP;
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
    list_text(c, box, why->text);
    if (quote_height > 0) {
        const float top = box.y + height + PAD_DOWN / 2;
        ui_box(c, (ui_rect){box.x, top, box.width, quote_height}, UI_PAPER);
        ui_label(c, (ui_rect){box.x + UI_PAD, top, box.width - 2 * UI_PAD, quote_height}, UI_LEFT,
                 why->quote, UI_ALARM_INK);
    }
}

void ui_note_card(ui_canvas *c, float room, float *y, const char *text) {
    ui_rect box = text_box(room, ui_text_width(c, text));
    box = start_card(c, y, box.width, ui_paragraph(c, box, text, 0), UI_PAPER);
    ui_paragraph(c, box, text, UI_INK);
    list_text(c, box, text);
}

void ui_tips_card(ui_canvas *c, float room, float *y, const char *title, const char *const *tips,
                  size_t count) {
    float widest = ui_text_width(c, title);
    for (size_t i = 0; i < count; i++)
        widest = fmaxf(widest, UI_PAD + ui_text_width(c, tips[i]));
    ui_rect tip = {.width = text_box(room, widest).width - UI_PAD};
    float height = UI_LINE + GAP;
    for (size_t i = 0; i < count; i++)
        height += ui_paragraph(c, tip, tips[i], 0);
    const ui_rect box = start_card(c, y, tip.width + UI_PAD, height, UI_PAPER);
    ui_label(c, (ui_rect){box.x, box.y, box.width, UI_LINE}, UI_LEFT, title, UI_ACCENT_INK);
    list_text(c, (ui_rect){box.x, box.y, box.width, UI_LINE}, title);
    tip = (ui_rect){box.x + UI_PAD, box.y + UI_LINE + GAP, tip.width, 0};
    for (size_t i = 0; i < count; i++, tip.y += tip.height) {
        ui_box(c, (ui_rect){box.x, tip.y + (UI_LINE - BULLET) / 2, BULLET, BULLET}, UI_ACCENT);
        tip.height = ui_paragraph(c, tip, tips[i], UI_INK);
        list_text(c, tip, tips[i]);
    }
}

static float answer_width(const ui_canvas *c, const char *label, float pad) {
    return fmaxf(ui_text_width(c, label) + 2 * pad, c->is_for_fingers ? UI_FINGER : 0);
}

void ui_question_card(ui_canvas *c, float room, float *y, const char *text,
                      const ui_button *buttons, size_t count, ui_toolbar *answers) {
    const float row = button_height(c);
    float across = -GAP;
    for (size_t i = 0; i < count; i++)
        across += answer_width(c, buttons[i].label, UI_PAD) + GAP;
    ui_rect box = text_box(room, fmaxf(fminf(ui_text_width(c, text), WIDEST_QUESTION), across));
    const float top = ui_paragraph(c, box, text, 0) + PAD_DOWN;
    const float pad = UI_PAD - fmaxf(across - box.width, 0) / (float)(2 * count);
    box = start_card(c, y, box.width, top + row + GAP, UI_PAPER);
    ui_paragraph(c, box, text, UI_INK);
    list_text(c, (ui_rect){box.x, box.y, box.width, top}, text);
    answers->rows[0] = box;
    float x = box.x;
    for (size_t i = 0; i < count; i++) {
        const float width = answer_width(c, buttons[i].label, pad);
        answers->boxes[i] = (ui_rect){x, box.y + top, width, row};
        draw_button(c, answers->boxes[i], buttons[i].label, buttons[i].is_lit);
        x += width + GAP;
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

    const float row = button_height(c);
    cancel->rows[0] = box;
    cancel->boxes[0] =
        (ui_rect){box.x + box.width - button, box.y + (box.height - row) / 2, button, row};
    list_text(c, (ui_rect){box.x, box.y, width, box.height}, progress->title);
    draw_button(c, cancel->boxes[0], label, false);
}

/* A colour of 0 only measures. */
static float draw_key(ui_canvas *c, ui_rect box, float column, const ui_key *key, uint32_t ink) {
    const ui_rect left = {box.x, box.y, column - UI_PAD, 0};
    const ui_rect right = {box.x + column, box.y, box.width - column, 0};
    return 2 + fmaxf(ui_paragraph(c, left, key->keys, ink ? UI_ACCENT_INK : 0),
                     ui_paragraph(c, right, key->action, ink));
}

/* Draws the current page, unless `ink` is 0. Counts the pages, and gives the tallest's height. */
static float draw_keys(ui_canvas *c, ui_rect box, float column, const ui_key *keys, size_t count,
                       ui_pages *pages, uint32_t ink) {
    float used = 0;
    float tallest = 0;
    pages->count = 1;
    for (const ui_key *key = keys; key < keys + count; key++) {
        const float height = draw_key(c, box, column, key, 0);
        if (used > 0 && used + height > box.height) {
            pages->count++;
            used = 0;
        }
        if (pages->count == pages->current + 1)
            draw_key(c, (ui_rect){box.x, box.y + used, box.width, 0}, column, key, ink);
        used += height;
        tallest = fmaxf(tallest, used);
    }
    return tallest;
}

void ui_keys_card(ui_canvas *c, float room, float *y, const ui_key *keys, size_t count,
                  ui_pages *pages, ui_toolbar *buttons) {
    float columns[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        columns[0] = fmaxf(columns[0], ui_text_width(c, keys[i].keys) + 2 * UI_PAD);
        columns[1] = fmaxf(columns[1], ui_text_width(c, keys[i].action));
    }
    const float foot = button_height(c) + GAP;
    ui_rect list = text_box(room, columns[0] + columns[1]);
    const float column = fminf(columns[0], KEYS_SHARE * list.width);
    list.height = c->height - *y - 2 * (MARGIN + PAD_DOWN) - foot;
    const float height = draw_keys(c, list, column, keys, count, pages, 0);
    pages->current %= pages->count;
    const ui_rect box = start_card(c, y, list.width, height + foot, UI_PAPER | 0xFFU);
    draw_keys(c, (ui_rect){box.x, box.y, box.width, list.height}, column, keys, count, pages,
              UI_INK);
    list_text(c, (ui_rect){box.x, box.y, box.width, height}, "Keys");
    buttons->rows[0] =
        (ui_rect){MARGIN, box.y - PAD_DOWN, box.width + 2 * UI_PAD, box.height + 2 * PAD_DOWN};
    ui_rect button = {box.x + box.width - KEYS_BUTTON, box.y + height + GAP, KEYS_BUTTON,
                      foot - GAP};
    draw_button(c, buttons->boxes[0] = button, "Close", false);
    button.x -= KEYS_BUTTON + GAP;
    if (pages->count > 1)
        draw_button(c, buttons->boxes[UI_PAGER] = button, "More", false);
}
