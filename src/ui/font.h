/* The overlay's font, baked at each scale so that text is never resampled. bake/ writes the data.
 */
#ifndef UI_FONT_H
#define UI_FONT_H

#include <stddef.h>
#include <stdint.h>

/* The first glyph is an empty box, for any character that the font lacks. */
enum { UI_GLYPHS = 515, UI_FACES = 5 };

/* 0 for one that is not baked. */
static inline size_t ui_glyph_index(int32_t code) {
    static const int32_t ranges[][2] = {
        {0x20, 0x7E},     {0xA0, 0x17F},    {0x218, 0x21B}, /* Latin */
        {0x300, 0x30C},                                     /* combining accents */
        {0x386, 0x3CE},                                     /* Greek */
        {0x400, 0x45F},   {0x490, 0x491},                   /* Cyrillic */
        {0x2013, 0x2014}, {0x2018, 0x2019}, {0x201C, 0x201D}, {0x2026, 0x2026}};
    size_t first = 1;
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges && code >= ranges[i][0]; i++) {
        if (code <= ranges[i][1])
            return first + (size_t)(code - ranges[i][0]);
        first += (size_t)(ranges[i][1] - ranges[i][0] + 1);
    }
    return 0;
}

/* In pixels. The offset is from the pen, on the baseline, to the top left corner. */
typedef struct ui_glyph {
    int16_t x, y, width, height, x_offset, y_offset;
    float advance;
} ui_glyph;

typedef struct ui_face {
    float scale;  /* pixels a point */
    int32_t size; /* of the square atlas */
    /* 255 less the coverage. wasm-opt cuts data at each run of zeros, which would cost 50 KB. */
    const uint8_t *clearness;
    int32_t rows; /* of clearness; the rest of the atlas is clear */
    float capital_height;
    ui_glyph disc; /* for round corners, and its middle for plain fills */
    ui_glyph glyphs[UI_GLYPHS];
} ui_face;

/* From the smallest scale to the largest. */
extern const ui_face *const ui_faces[UI_FACES];

/* Of a fixed pitch, at the same scales. The page is built without them. */
extern const ui_face *const ui_code_faces[UI_FACES];

#endif
