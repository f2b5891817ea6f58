// A shell, a clod or a dot, in the colour u_value. The smaller it is, the squarer.
#include "sprite.glsl"

#ifdef FRAGMENT
void picture(vec2 at) {
    float away = box(at, vec2(u_radius - 1.0), min(0.1 * u_radius, 1.0) * (u_radius - 1.0));
    paint(away, u_value.rgb * (1.0 - 0.35 * at.y / u_radius));
    canvas *= u_value.a;
}
#endif
