/* The strip for walls and cliffs: boulders on the outline, and rubble that sinks into the fill. */
#include "demo/art/strip.h"

static const ramp ochre_shades = {{0x342933, 0x6A5550, 0x9D8671, 0xD9C4A3}};

/* Moss settles in patches, on the outer faces, and takes its light from the stone. */
static void grow_moss(canvas *c) {
    for (int32_t i = 0; i < 14000; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        const float level = canvas_random(c, 0.25F, 0.5F);
        const float y = level * (float)c->height;
        const texel *under = canvas_at(c, (int32_t)x, (int32_t)y);
        const float air = 1 - canvas_at(c, (int32_t)x, (int32_t)y - 22)->alpha;
        const float damp = canvas_noise(c, x, y, 7, 2, 3, 321) + 0.36F * air - 2 * (level - 0.3F);
        if (under->alpha < 1 || damp < 0.62F)
            continue;
        const float tone = 0.16F + 0.62F * under->colour.g + canvas_random(c, -0.07F, 0.07F);
        const float radius = canvas_random(c, 4, 8);
        const colour moss =
            colour_mix(ramp_at(&grass_shades, tone), ramp_at(&ochre_shades, tone), 0.3F);
        canvas_blot(c, &(blot){x, y, radius, 0.8F * radius, 0.3F, 0.9F, 0, moss});
    }
}

void paint_rock_edge(canvas *c) {
    strip_shadow(c, 0.64F);
    strip_band(c, GROUND_LINE - 0.03F, 0.54F, 0.005F, ramp_at(&crag_shades, 0.25F));
    strip_course(c, &(course){9, 0.83F, 0.04F, 0.04F, 1.3F, &crag_shades, 0.52F, 0.6F});
    strip_course(c, &(course){8, 0.71F, 0.04F, 0.125F, 1.5F, &crag_shades, 0.5F, 0.7F});
    strip_course(c, &(course){34, 0.405F, 0.005F, 0.085F, 1.7F, &crag_shades, 0.46F, 0.9F});
    strip_course(c, &(course){13, 0.59F, 0.04F, 0.16F, 1.5F, &ochre_shades, 0.54F, 0.85F});
    strip_course(c, &(course){10, 0.42F, 0.03F, 0.14F, 1.4F, &ochre_shades, 0.6F, 1});
    strip_course(c, &(course){5, 0.52F, 0.02F, 0.29F, 1.15F, &crag_shades, 0.62F, 1.1F});
    strip_course(c, &(course){6, 0.4F, 0.015F, 0.15F, 1.35F, &crag_shades, 0.68F, 1.1F});
    strip_course(c, &(course){4, 0.62F, 0.04F, 0.1F, 1.3F, &crag_shades, 0.58F, 1});
    grow_moss(c);
}
