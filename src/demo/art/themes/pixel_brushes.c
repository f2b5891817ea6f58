/* The pixel theme's palette, and brushes that fill whole pixels so that no colours mix. */
#include "demo/art/themes/pixel.h"

static const uint32_t palette[128] = {
    ['k'] = 0x271A35, ['a'] = 0x43283F, ['b'] = 0x623847, ['c'] = 0x8A4F4B, ['d'] = 0xBC7650,
    ['e'] = 0xE9AC6B, ['f'] = 0x1B4549, ['g'] = 0x2A7F50, ['h'] = 0x59B946, ['i'] = 0xB6E45C,
    ['l'] = 0x5A557F, ['m'] = 0x8D90B2, ['n'] = 0xC8CEDE, ['w'] = 0xFFFAEC, ['r'] = 0xE2444E,
    ['y'] = 0xFFCE4A, ['p'] = 0xFF9DAE, ['S'] = 0x4E97E6, ['T'] = 0x6FB6F0, ['U'] = 0x9AD5F5,
    ['V'] = 0xCDEEF6, ['M'] = 0x7A9CDC, ['N'] = 0x9BBAEE, ['O'] = 0xBCCFF4, ['o'] = 0x573142,
    ['A'] = 0x357F8E, ['B'] = 0x479C9F, ['C'] = 0x69BBB6, ['D'] = 0x93D6C6};

int32_t pixel_width(const canvas *c) {
    return c->width / CANVAS_OVERSAMPLE;
}

int32_t pixel_height(const canvas *c) {
    return c->height / CANVAS_OVERSAMPLE;
}

int32_t pixel_random(canvas *c, int32_t low, int32_t high) {
    return low + (int32_t)(sward_hash(c->random++) % (uint32_t)(high - low + 1));
}

bool pixel_dither(int32_t x, int32_t y, float share) {
    static const float thresholds[2][2] = {{0.125F, 0.625F}, {0.875F, 0.375F}};
    return share > thresholds[y & 1][x & 1];
}

void pixel_put(canvas *c, int32_t x, int32_t y, char ink) {
    const uint32_t rgb = palette[(uint8_t)ink % SWARD_COUNT(palette)];
    for (int32_t i = 0; rgb && i < CANVAS_OVERSAMPLE * CANVAS_OVERSAMPLE; i++)
        canvas_dab(c, x * CANVAS_OVERSAMPLE + i % CANVAS_OVERSAMPLE,
                   y * CANVAS_OVERSAMPLE + i / CANVAS_OVERSAMPLE, colour_of(rgb), 1, 1);
}

void pixel_box(canvas *c, int32_t x, int32_t y, int32_t width, int32_t height, char ink) {
    for (int32_t i = 0; i < width * height; i++)
        pixel_put(c, x + i % width, y + i / width, ink);
}

void pixel_disc(canvas *c, int32_t x, int32_t y, int32_t radius, char ink) {
    for (int32_t j = -radius; j <= radius; j++)
        for (int32_t i = -radius; i <= radius; i++)
            if (i * i + j * j < radius * (radius + 1))
                pixel_put(c, x + i, y + j, ink);
}

void pixel_stamp(canvas *c, int32_t x, int32_t y, const char *rows) {
    for (int32_t column = 0; *rows; rows++) {
        pixel_put(c, x + column, y, *rows);
        y += *rows == '\n';
        column = *rows == '\n' ? 0 : column + 1;
    }
}

/* The outline does not count as paint, or it would spread as it is drawn. */
static bool is_paint(const canvas *c, int32_t x, int32_t y, char outline) {
    const texel *t = canvas_at(c, x * CANVAS_OVERSAMPLE, y * CANVAS_OVERSAMPLE);
    const colour ink = colour_of(palette[(uint8_t)outline % SWARD_COUNT(palette)]);
    return t && t->alpha > 0 && (t->colour.r != ink.r || t->colour.g != ink.g);
}

void pixel_outline(canvas *c, int32_t top, int32_t end, char ink) {
    for (int32_t y = top; y < end; y++)
        for (int32_t x = 0; x < pixel_width(c); x++)
            if (!is_paint(c, x, y, ink) &&
                (is_paint(c, x - 1, y, ink) || is_paint(c, x + 1, y, ink) ||
                 is_paint(c, x, y - 1, ink) || is_paint(c, x, y + 1, ink)))
                pixel_put(c, x, y, ink);
}
