/* Laying out UTF-8 text. A character that the font lacks, a control character and a byte that is
 * not UTF-8 are each drawn as an empty box. */
#ifndef UI_TEXT_H
#define UI_TEXT_H

#include "ui/canvas.h"

typedef enum ui_align { UI_LEFT, UI_CENTRE, UI_RIGHT } ui_align;

float ui_text_width(const ui_canvas *c, const char *text);

/* One line, in the middle of the box's height, and false if it had to be cut short. The second, for
 * the names of files, is cut in the middle. */
bool ui_label(ui_canvas *c, ui_rect box, ui_align align, const char *text, uint32_t colour);
bool ui_name_label(ui_canvas *c, ui_rect box, ui_align align, const char *text, uint32_t colour);

/* Draws the text up to `end`, and returns its width. A colour of 0 only measures. */
float ui_span(ui_canvas *c, float x, float middle, const char *text, const char *end,
              uint32_t colour);

/* In bytes, of the first. One that is not UTF-8 is a character by itself. */
size_t ui_character_size(const char *text);

/* Wraps the text to the box's width from its top, and returns the height that takes. A colour of
 * 0 only measures. */
float ui_paragraph(ui_canvas *c, ui_rect box, const char *text, uint32_t colour);

#endif
