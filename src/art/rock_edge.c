/* The strip for walls and cliffs: boulders on the outline, and rubble that sinks into the fill. */
#include "art/strip.h"

static const ramp ochre_shades = {{0x33242C, 0x6B4E44, 0xA5825F, 0xDDBF90}};

void paint_rock_edge(canvas *c) {
    strip_shadow(c);
    strip_band(c, GROUND_LINE - 0.035F, 0.56F, 0.01F, ramp_at(&crag_shades, 0.12F));
    strip_course(c, &(course){17, 0.75F, 0.06F, 0.035F, 1.3F, &crag_shades, 0.36F, 0.7F});
    strip_course(c, &(course){13, 0.66F, 0.05F, 0.08F, 1.4F, &ochre_shades, 0.36F, 0.8F});
    strip_course(c, &(course){16, 0.57F, 0.04F, 0.12F, 1.4F, &crag_shades, 0.4F, 0.9F});
    strip_course(c, &(course){18, 0.41F, 0.02F, 0.11F, 1.4F, &ochre_shades, 0.5F, 1});
    strip_course(c, &(course){9, 0.45F, 0.025F, 0.195F, 1.35F, &crag_shades, 0.62F, 1});
    strip_course(c, &(course){7, 0.5F, 0.08F, 0.075F, 1.3F, &crag_shades, 0.6F, 1});
}
