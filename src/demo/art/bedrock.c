/* The fill of rocky ground, seen from the side: broad slabs in low relief. */
#include "demo/art/pictures.h"

static const ramp bedrock_shades = {{0x2E2C3C, 0x5A5766, 0x8B8380, 0xBFB29B}};

/* One to a cell of a staggered grid, in a shuffled order. `cells` is a power of two. */
static void lay_slabs(canvas *c, int32_t cells, float size, float relief) {
    const float step = (float)c->width / (float)cells;
    for (int32_t i = 0; i < 2 * cells * cells; i++) {
        const int32_t place = i * (i + 1) / 2 % (2 * cells * cells);
        const int32_t row = place / cells;
        boulder b = {.shades = &bedrock_shades, .relief = relief, .squareness = 1};
        b.x = step * ((float)(place % cells) + 0.5F * (float)(row % 2) + canvas_random(c, 0, 0.6F));
        b.y = step / 2 * ((float)row + canvas_random(c, 0, 0.7F));
        b.x_radius = step * size * canvas_random(c, 0.7F, 1.2F);
        b.y_radius = step * size * canvas_random(c, 0.26F, 0.5F);
        b.tilt = canvas_random(c, -0.1F, 0.02F);
        b.tone = canvas_random(c, 0.57F, 0.62F);
        canvas_boulder(c, &b);
    }
}

/* Warm beds and thin seams run on from slab to slab, which makes one mass of them. */
static void weather(canvas *c) {
    for (int32_t y = 0; y < c->height; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            const float at[2] = {(float)x, (float)y};
            const float depth = at[1] + 34 * canvas_noise(c, at[0], at[1], 3, 3, 3, 331);
            const float bed = canvas_noise(c, at[0], depth, 2, 13, 2, 332);
            const float seam = canvas_noise(c, at[0], depth, 4, 56, 2, 333);
            canvas_dab(c, x, y, colour_of(0xA68C6E), 0.16F * sward_ease(0, 0.5F, bed), 0);
            canvas_shade(c, x, y,
                         0.02F + 0.07F * sward_ease(0.25F, 0.45F, seam) +
                             0.03F * canvas_noise(c, at[0], at[1], 128, 128, 2, 334));
        }
    }
}

void paint_bedrock(canvas *c) {
    for (int32_t y = 0; y < c->height; y++)
        for (int32_t x = 0; x < c->width; x++)
            canvas_dab(c, x, y, ramp_at(&bedrock_shades, 0.52F), 1, 0);
    lay_slabs(c, 4, 0.9F, 0.3F);
    lay_slabs(c, 8, 0.5F, 0.3F);
    lay_slabs(c, 4, 0.68F, 0.36F);
    weather(c);
}
