// A ball of fire that cools to smoke and thins away, as u_value.a falls from 1 to 0.
#include "sprite.glsl"

#ifdef FRAGMENT
void picture(vec2 at) {
    const vec3 FLASH = vec3(1.0, 0.97, 0.7), FLAME = vec3(1.0, 0.5, 0.1);
    const vec3 SMOKE = vec3(0.86, 0.82, 0.84);
    float life = u_value.a, angle = atan(at.y, at.x);
    float billow = 0.84 + 0.1 * abs(sin(2.5 * angle)) + 0.04 * sin(3.0 * angle);
    float out_by = length(at) / (u_radius * billow);
    float heat = life - 0.22 * out_by * out_by;
    vec3 color = mix(SMOKE * (1.0 - 0.25 * out_by * out_by), FLAME, smoothstep(0.48, 0.62, heat));
    color = mix(color, FLASH, smoothstep(0.6, 0.86, heat));
    canvas = vec4(color, 1.0) * (1.0 - smoothstep(0.3 + 0.6 * life, 1.0, out_by)) *
             smoothstep(0.0, 0.8, life);
}
#endif
