/* The overlay's messages and questions. Each is drawn down the left side from `*y`, which it moves
 * on. */
#ifndef UI_CARDS_H
#define UI_CARDS_H

#include "ui/toolbar.h"

/* `room` is the width that they may take. */
void ui_problem_card(ui_canvas *c, float room, float *y, const problem *why);
void ui_note_card(ui_canvas *c, float room, float *y, const char *text);

void ui_tips_card(ui_canvas *c, float room, float *y, const char *title, const char *const *tips,
                  size_t count);

/* `answers` is told where the card and its buttons are. */
void ui_question_card(ui_canvas *c, float room, float *y, const char *text,
                      const ui_button *buttons, size_t count, ui_toolbar *answers);

typedef struct ui_progress {
    char title[224];
    const char *step; /* or null */
    int32_t percent;  /* of that; negative if it is not known, and the bar then sweeps */
} ui_progress;

/* `cancel` is told where the card and its one button are. */
void ui_progress_card(ui_canvas *c, float room, float *y, const ui_progress *progress,
                      double seconds, ui_toolbar *cancel);

typedef struct ui_key {
    const char *keys, *action;
} ui_key;

/* It has as many pages as the window needs. The first of `buttons` closes it. */
void ui_keys_card(ui_canvas *c, float room, float *y, const ui_key *keys, size_t count,
                  ui_pages *pages, ui_toolbar *buttons);

#endif
