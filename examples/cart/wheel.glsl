// A wooden wheel with an iron tyre.
#include "sprite.glsl"

#ifdef FRAGMENT
void picture(vec2 at) {
    const float SECTOR = TAU / 8.0;
    float radius = length(at), rim = u_radius - 3.0;
    float from_spoke = radius * sin(mod(atan(at.y, at.x), SECTOR) - 0.5 * SECTOR);
    outline(max(abs(from_spoke) - 1.4, radius - rim + 2.0), WOOD * 1.15);
    outline(abs(radius - rim + 4.0) - 4.0, WOOD * (0.6 + 0.5 * radius / rim));
    paint(abs(radius - rim + 1.2) - 1.4, IRON);
    outline(radius - 5.0, BRASS);
    paint(radius - 1.8, INK);
}
#endif
