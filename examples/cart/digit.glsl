// A figure of the clock: u_value.x is 0 to 9, or 10 for the point. y is 1 once the flag is reached.
#include "sprite.glsl"

#ifdef FRAGMENT
// `digits` has a bit for each digit that this stroke is in.
float stroke(vec2 at, vec2 reach, float digits) {
    bool is_lit = mod(floor((digits + 0.5) / exp2(u_value.x)), 2.0) > 0.5;
    return is_lit ? box(at, reach + 3.5, 3.5) : u_radius;
}

void picture(vec2 at) {
    const vec2 ACROSS = vec2(9.0, 0.0), DOWN = vec2(0.0, 9.0);
    at.x += 0.12 * at.y;
    float away = u_value.x > 9.5 ? disc(at - 2.0 * DOWN, 4.0) : u_radius;
    away = min(away, stroke(at + 2.0 * DOWN, ACROSS, 1005.0));
    away = min(away, stroke(at, ACROSS, 892.0));
    away = min(away, stroke(at - 2.0 * DOWN, ACROSS, 877.0));
    away = min(away, stroke(at + ACROSS + DOWN, DOWN, 881.0));
    away = min(away, stroke(at - ACROSS + DOWN, DOWN, 927.0));
    away = min(away, stroke(at + ACROSS - DOWN, DOWN, 325.0));
    away = min(away, stroke(at - ACROSS - DOWN, DOWN, 1019.0));
    outline(away, mix(CREAM, BRASS, u_value.y));
}
#endif
