/* Earth seen from below: the strip for ceilings, and the ledge of a platform. */
#include "art/strip.h"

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
        const float vigour = canvas_random(c, 0.6F, 1);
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

/* It is painted as it is seen, hanging, between two turns of the canvas. */
void paint_roots_edge(canvas *c) {
    const float line = 1 - GROUND_LINE;
    strip_shadow(c);
    canvas_turn(c);
    hang_roots(c, &(thicket){26, line, 0.9F, 13, 0.4F});
    strip_band(c, line - 0.1F, line + 0.04F, 0.015F, ramp_at(&dirt_shades, 0.25F));
    strip_course(c, &(course){15, line + 0.06F, 0.03F, 0.07F, 1.3F, &dirt_shades, 0.42F, 0.6F});
    strip_course(c, &(course){46, line + 0.02F, 0.025F, 0.06F, 1.3F, &dirt_shades, 0.52F, 0.6F});
    hang_roots(c, &(thicket){9, line - 0.04F, 0.97F, 34, 0.68F});
    strip_course(c, &(course){40, line - 0.05F, 0.03F, 0.065F, 1.4F, &dirt_shades, 0.56F, 0.55F});
    hang_vines(c, 3, line - 0.05F);
    strip_course(c, &(course){36, line - 0.12F, 0.03F, 0.05F, 1.4F, &dirt_shades, 0.47F, 0.5F});
    strip_course(c, &(course){7, line - 0.04F, 0.06F, 0.05F, 1.3F, &crag_shades, 0.58F, 0.9F});
    strip_course(c, &(course){34, line - 0.22F, 0.06F, 0.026F, 1.4F, &dirt_shades, 0.42F, 0.5F});
    canvas_turn(c);
}

void paint_platform(canvas *c) {
    hang_roots(c, &(thicket){16, 0.66F, 0.94F, 13, 0.35F});
    strip_band(c, GROUND_LINE, 0.68F, 0.02F, ramp_at(&dirt_shades, 0.3F));
    strip_course(c, &(course){7, 0.74F, 0.03F, 0.12F, 1.3F, &dirt_shades, 0.42F, 0.7F});
    strip_course(c, &(course){24, 0.69F, 0.03F, 0.09F, 1.5F, &dirt_shades, 0.54F, 0.7F});
    hang_roots(c, &(thicket){6, 0.62F, 0.97F, 24, 0.55F});
    strip_course(c, &(course){20, 0.6F, 0.02F, 0.11F, 1.6F, &dirt_shades, 0.72F, 0.6F});
    strip_course(c, &(course){7, 0.68F, 0.04F, 0.065F, 1.4F, &crag_shades, 0.62F, 1});
    hang_vines(c, 2, 0.55F);
    strip_thin_turf(c);
}
