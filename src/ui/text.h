/* Laying out UTF-8 text. What Latin-1 lacks is shown as '?'. */
#ifndef UI_TEXT_H
#define UI_TEXT_H

#include "ui/canvas.h"

typedef enum ui_align { UI_LEFT, UI_CENTRE, UI_RIGHT } ui_align;

float ui_text_width(const ui_canvas *c, const char *text);

/* One line, in the middle of the box's height, and cut at its width. */
void ui_label(ui_canvas *c, ui_rect box, ui_align align, const char *text, uint32_t colour);

/* Wraps the text to the box's width from its top, and returns the height that takes. A colour of
 * 0 only measures. */
float ui_paragraph(ui_canvas *c, ui_rect box, const char *text, uint32_t colour);

#endif
