// A chequered flag, whose pole's foot is at the middle.
#include "sprite.glsl"

#ifdef FRAGMENT
void picture(vec2 at) {
    float phase = 0.07 * at.x - 6.0 * u_time;
    vec2 cloth = at - vec2(50.0, -140.0 + 0.08 * at.x * sin(phase));
    float check = smoothstep(-0.1, 0.1, sin(TAU * cloth.x / 32.0) * sin(TAU * cloth.y / 32.0));
    outline(box(cloth, vec2(48.0, 32.0), 1.0), mix(RED, CREAM, check) * (0.9 + 0.1 * cos(phase)));
    outline(box(at + vec2(0.0, 88.0), vec2(3.0, 92.0), 3.0), WOOD * (1.0 - 0.06 * at.x));
    outline(disc(at + vec2(0.0, 184.0), 7.0), BRASS);
}
#endif
