#include "demo/art/strip.h"

float strip_place(canvas *c, int32_t index, int32_t count) {
    return ((float)index + canvas_random(c, 0.15F, 0.85F)) / (float)count * (float)c->width;
}

void strip_shadow(canvas *c, float fade_from) {
    const float h = (float)c->height;
    for (int32_t x = 0; x < c->width; x++) {
        const float end = 0.95F + 0.04F * canvas_noise(c, (float)x, 0, 7, 1, 1, 301);
        for (int32_t y = (int32_t)(GROUND_LINE * h); y < c->height; y++)
            canvas_dab(c, x, y, colour_of(ART_SHADOW),
                       0.56F * sward_ease(end, fade_from, (float)y / h), 0);
    }
}

void strip_band(canvas *c, float top, float bottom, float waver, colour paint) {
    const float h = (float)c->height;
    for (int32_t x = 0; x < c->width; x++) {
        const float from = h * (top + waver * canvas_noise(c, (float)x, 0, 23, 1, 2, 302));
        const float to = h * (bottom + waver * canvas_noise(c, (float)x, 0, 19, 1, 2, 303));
        for (int32_t y = (int32_t)from; (float)y < to; y++)
            canvas_dab(c, x, y, paint, 1, 0);
    }
}

void strip_course(canvas *c, const course *row) {
    enum { PASSES = 3 }; /* so that the stones do not all overlap the same way */
    const float h = (float)c->height;
    const float start = canvas_random(c, 0, (float)c->width);
    for (int32_t pass = 0; pass < PASSES; pass++) {
        for (int32_t i = 0; i < row->count; i++) {
            if ((int32_t)(sward_hash((uint32_t)(i + row->count)) % PASSES) != pass)
                continue;
            boulder b = {.shades = row->shades, .relief = row->relief};
            b.x = start + strip_place(c, i, row->count);
            b.y = h * (row->level + row->scatter * canvas_random(c, -1, 1));
            b.y_radius = h * row->radius * canvas_random(c, 0.62F, 1);
            b.x_radius = b.y_radius * row->stretch * canvas_random(c, 0.85F, 1.2F);
            b.squareness = canvas_random(c, 0, 0.8F);
            b.tilt = canvas_random(c, -0.3F, 0.3F);
            b.tone = row->tone + canvas_random(c, -0.08F, 0.08F);
            canvas_boulder(c, &b);
        }
    }
}
