/* The fill of rocky ground, seen from the side: broad slabs in low relief. */
#include "art/pictures.h"

static const ramp bedrock_shades = {{0x2B2633, 0x524A53, 0x7A6F6E, 0xAA9C8A}};

/* One to a cell of a staggered grid, in a shuffled order. `cells` is a power of two. */
static void lay_slabs(canvas *c, int32_t cells, float size, float relief) {
    const float step = (float)c->width / (float)cells;
    for (int32_t i = 0; i < 2 * cells * cells; i++) {
        const int32_t place = i * (i + 1) / 2 % (2 * cells * cells);
        const int32_t row = place / cells;
        boulder b = {.shades = &bedrock_shades, .relief = relief};
        b.x = step * ((float)(place % cells) + 0.5F * (float)(row % 2) + canvas_random(c, 0, 0.6F));
        b.y = step / 2 * ((float)row + canvas_random(c, 0, 0.7F));
        b.x_radius = step * size * canvas_random(c, 0.7F, 1.2F);
        b.y_radius = step * size * canvas_random(c, 0.3F, 0.5F);
        b.tilt = canvas_random(c, -0.16F, 0.04F);
        b.tone = canvas_random(c, 0.56F, 0.63F);
        canvas_boulder(c, &b);
    }
}

void paint_bedrock(canvas *c) {
    for (int32_t y = 0; y < c->height; y++)
        for (int32_t x = 0; x < c->width; x++)
            canvas_dab(c, x, y, ramp_at(&bedrock_shades, 0.52F), 1, 0);
    lay_slabs(c, 8, 0.8F, 0.3F);
    lay_slabs(c, 4, 0.62F, 0.36F);
}
