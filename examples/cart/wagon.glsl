// The cart's body and its cannon. u_value.x is the cannon's angle, and y how far it has recoiled.
#include "sprite.glsl"

#ifdef FRAGMENT
void cannon(vec2 at) {
    float c = cos(u_value.x), s = sin(u_value.x);
    vec2 along = mat2(c, -s, s, c) * at + vec2(14.0 * u_value.y, 0.0);
    float radius = 13.0 - 0.07 * along.x;
    float gleam = 1.0 - smoothstep(0.0, 0.8, abs(along.y / radius + 0.45 * c));
    outline(disc(along + vec2(23.0, 0.0), 4.0), BRASS);
    outline(box(along - vec2(18.0, 0.0), vec2(38.0, radius), 10.0), IRON * (0.75 + 0.9 * gleam));
    outline(box(along - vec2(53.0, 0.0), vec2(4.0, 12.0), 3.0), BRASS * (0.75 + 0.3 * gleam));
    outline(box(along - vec2(24.0, 0.0), vec2(1.5, 12.0), 1.0), BRASS * (0.75 + 0.3 * gleam));
}

void picture(vec2 at) {
    vec2 pivot = at + vec2(0.0, 34.0), mirrored = vec2(abs(at.x), at.y);
    cannon(pivot);
    outline(box(pivot - vec2(0.0, 12.0), vec2(12.0 + 0.3 * pivot.y, 20.0), 9.0), WOOD * 0.8);
    outline(disc(pivot, 3.5), BRASS);
    outline(box(mirrored - vec2(40.0, 20.0), vec2(3.0, 12.0), 2.0), IRON);
    float grain = 0.04 * sin(2.2 * at.y + 2.0 * sin(0.09 * at.x + floor(at.y / 10.0 + 0.5)));
    float body = box(at, vec2(56.0 - 0.35 * at.y, 15.0), 4.0);
    outline(body, RED * (0.95 - 0.012 * at.y + grain));
    paint(max(body, abs(abs(at.y) - 5.0) - 0.4), RED * 0.55);
    outline(box(mirrored - vec2(20.0, 0.0), vec2(2.5, 15.0), 1.0), IRON * 1.2);
    paint(disc(abs(at - vec2(0.0, 2.0)) - vec2(20.0, 6.0), 1.3), BRASS);
    outline(box(at + vec2(0.0, 15.0), vec2(64.0, 3.0), 3.0), CREAM * (0.6 - 0.022 * at.y));
}
#endif
