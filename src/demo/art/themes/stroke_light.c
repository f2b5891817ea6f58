/* Brushes for light and air. */
#include <math.h>

#include "demo/art/themes/stroke_brushes.h"

/* The screen blend, which never passes white. */
static float screen(float under, float light) {
    return under + light * (1 - under);
}

void stroke_glow(canvas *c, float x, float y, float radius, uint32_t rgb, float strength) {
    for (int32_t j = (int32_t)(y - radius); (float)j < y + radius; j++) {
        for (int32_t i = (int32_t)(x - radius); (float)i < x + radius; i++) {
            const float near = 1 - hypotf((float)i - x, (float)j - y) / radius;
            texel *t = canvas_at(c, i, j);
            if (!t || near <= 0)
                continue;
            const float share = strength * near * near;
            const colour light = colour_scale(colour_of(rgb), share);
            *t = (texel){{screen(t->colour.r, light.r), screen(t->colour.g, light.g),
                          screen(t->colour.b, light.b)},
                         screen(t->alpha, share)};
        }
    }
}

void stroke_glint(canvas *c, float x, float y, float radius, uint32_t rgb) {
    canvas_blot(c, &(blot){x, y, radius, 0.14F * radius, 0.8F, 1, 0, colour_of(rgb)});
    canvas_blot(c, &(blot){x, y, 0.14F * radius, radius, 0.8F, 1, 0, colour_of(rgb)});
    canvas_blot(c, &(blot){x, y, 0.4F * radius, 0.4F * radius, 0.9F, 1, 0, colour_of(rgb)});
}

void stroke_haze(canvas *c, uint32_t rgb, float from, float to, float strength) {
    for (int32_t y = 0; y < c->height; y++) {
        const float share = strength * sward_ease(from, to, (float)y / (float)c->height);
        for (int32_t x = 0; x < c->width; x++) {
            texel *t = canvas_at(c, x, y);
            t->colour = colour_mix(t->colour, colour_scale(colour_of(rgb), t->alpha), share);
        }
    }
}
