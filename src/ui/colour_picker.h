/* A square of saturation and value, and a bar of hue. Every component runs from 0 to 1. */
#ifndef UI_COLOUR_PICKER_H
#define UI_COLOUR_PICKER_H

#include "ui/canvas.h"

/* Rounded to whole bytes. */
void colour_from_hsv(const float hsv[3], double rgb[3]);

/* Makes `hsv` that colour, but keeps what the colour does not decide, such as a grey's hue. */
void colour_follow(const double rgb[3], float hsv[3]);

/* Opaque, as the canvas takes it. */
uint32_t colour_packed(const double rgb[3]);

void colour_draw_square(ui_canvas *c, ui_rect box, const float hsv[3]);
void colour_draw_hues(ui_canvas *c, ui_rect box, const float hsv[3]);

#endif
