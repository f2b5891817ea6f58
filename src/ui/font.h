/* The overlay's font, baked at each scale so that text is never resampled. bake/ writes the data.
 */
#ifndef UI_FONT_H
#define UI_FONT_H

#include <stdint.h>

enum {
    UI_FIRST_GLYPH = ' ',
    UI_GLYPHS = 256 - UI_FIRST_GLYPH, /* Latin-1 */
    UI_FACES = 5,
};

/* In pixels. The offset is from the pen, on the baseline, to the top left corner. */
typedef struct ui_glyph {
    int16_t x, y, width, height, x_offset, y_offset;
    float advance;
} ui_glyph;

typedef struct ui_face {
    float scale;  /* pixels a point */
    int32_t size; /* of the square atlas */
    const uint8_t *coverage;
    int32_t rows; /* of coverage; the rest of the atlas is clear */
    float capital_height;
    ui_glyph disc; /* for round corners, and its middle for plain fills */
    ui_glyph glyphs[UI_GLYPHS];
} ui_face;

/* From the smallest scale to the largest. */
extern const ui_face *const ui_faces[UI_FACES];

#endif
