/* Earth seen from below: the strip for ceilings, and the ledge of a platform. */
#include "demo/art/strip.h"

/* Greyer than the soil, to lie on stone as well. */
static const ramp clod_shades = {{0x2B1D26, 0x553B33, 0x866043, 0xB99165}};

typedef struct thicket {
    int32_t count;
    float from, to; /* heights: where the roots start, and where the longest ends */
    float width, tone;
} thicket;
static void hang_roots(canvas *c, const thicket *t) {
    const float h = (float)c->height;
    const float start = canvas_random(c, 0, (float)c->width);
    for (int32_t i = 0; i < t->count; i++) {
        const float x = start + strip_place(c, i, t->count);
        const float vigour = canvas_random(c, 0.68F, 1);
        canvas_root(c, x, t->from * h, vigour * (t->to - t->from) * h, vigour * t->width,
                    t->tone + canvas_random(c, -0.06F, 0.06F));
    }
}

static void hang_vines(canvas *c, int32_t count, float from) {
    const float h = (float)c->height;
    for (int32_t i = 0; i < count; i++) {
        const float x = strip_place(c, i, count);
        const float length = (0.93F - from) * h;
        canvas_vine(c, x + 46, from * h, length * canvas_random(c, 0.4F, 0.65F));
        canvas_vine(c, x, from * h, length * canvas_random(c, 0.85F, 1));
    }
}

/* Loose grains, on the clods and trailing away from them. */
static void crumble(canvas *c, float from, float to, float tone) {
    for (int32_t i = 0; i < 300; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        const float y = canvas_random(c, from, to) * (float)c->height;
        const float radius = canvas_random(c, 3, 8);
        if (canvas_at(c, (int32_t)x, (int32_t)(y + 2 * radius))->alpha > 0.99F)
            canvas_pebble(c, x, y, radius, &clod_shades, tone + canvas_random(c, -0.1F, 0.1F));
    }
}

/* It is painted as it is seen, hanging, between two turns of the canvas. */
void paint_roots_edge(canvas *c) {
    const float line = 1 - GROUND_LINE;
    const float h = (float)c->height;
    strip_shadow(c, 0.5F);
    canvas_turn(c);
    hang_roots(c, &(thicket){15, line, 0.92F, 19, 0.48F});
    for (int32_t i = 0; i < 3; i++) {
        const float x = strip_place(c, i, 3);
        canvas_swag(c, x, line * h, canvas_random(c, 0.2F, 0.27F) * h, 0.56F);
    }
    strip_band(c, line - 0.1F, line + 0.035F, 0.005F, ramp_at(&clod_shades, 0.32F));
    strip_course(c, &(course){18, line - 0.28F, 0.06F, 0.03F, 1.4F, &clod_shades, 0.56F, 0.4F});
    strip_course(c, &(course){6, line + 0.07F, 0.02F, 0.12F, 1.25F, &clod_shades, 0.52F, 0.7F});
    strip_course(c, &(course){46, line + 0.015F, 0.02F, 0.07F, 1.5F, &clod_shades, 0.56F, 0.7F});
    strip_course(c, &(course){16, line - 0.17F, 0.04F, 0.09F, 1.6F, &clod_shades, 0.54F, 0.45F});
    hang_vines(c, 3, line - 0.02F);
    strip_course(c, &(course){24, line - 0.05F, 0.025F, 0.1F, 1.5F, &clod_shades, 0.66F, 0.7F});
    crumble(c, line - 0.2F, line + 0.12F, 0.62F);
    strip_course(c, &(course){5, line - 0.03F, 0.06F, 0.075F, 1.3F, &crag_shades, 0.58F, 0.9F});
    hang_roots(c, &(thicket){5, line - 0.13F, 0.98F, 52, 0.74F});
    strip_course(c, &(course){26, line - 0.135F, 0.02F, 0.065F, 1.6F, &clod_shades, 0.6F, 0.5F});
    canvas_turn(c);
}

void paint_platform(canvas *c) {
    hang_roots(c, &(thicket){16, 0.68F, 0.96F, 15, 0.4F});
    strip_band(c, GROUND_LINE, 0.66F, 0.02F, ramp_at(&clod_shades, 0.35F));
    strip_course(c, &(course){7, 0.75F, 0.03F, 0.125F, 1.6F, &dirt_shades, 0.54F, 0.7F});
    strip_course(c, &(course){28, 0.69F, 0.025F, 0.095F, 1.5F, &dirt_shades, 0.68F, 0.7F});
    strip_course(c, &(course){20, 0.6F, 0.02F, 0.11F, 1.6F, &dirt_shades, 0.86F, 0.6F});
    crumble(c, 0.55F, 0.85F, 0.76F);
    strip_course(c, &(course){5, 0.68F, 0.04F, 0.08F, 1.4F, &crag_shades, 0.62F, 1});
    hang_roots(c, &(thicket){5, 0.56F, 0.98F, 34, 0.66F});
    hang_vines(c, 2, 0.55F);
    strip_thin_turf(c);
}
