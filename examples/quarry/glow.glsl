// The goals. Quads 0 to 3 are their upright beams, and 4 to 7 their gems. Premultiplied.
#include "scene.glsl"

uniform FINE float u_number;

varying vec2 v_place; // voxels from the gem
varying vec4 v_color; // w: the beam's strength

const float HALF_WIDTH = 4.0, BEAM_HEIGHT = 110.0;

#ifdef VERTEX
attribute vec2 a_position;

void main() {
    bool is_beam = u_number < 3.5;
    float number = is_beam ? u_number : u_number - 4.0;
    vec4 goal = u_goals[int(number)];
    v_color = vec4(goal_color(number), 1.0);
    if (number > 2.5) { // the beacon stays, and shines once the gems are found
        v_color.w = (2.0 - goal.w) * (1.0 - sign(u_goals[0].w + u_goals[1].w + u_goals[2].w));
        goal.w = 1.0;
    }
    v_place = HALF_WIDTH * a_position;
    if (is_beam)
        v_place.y = BEAM_HEIGHT * max(a_position.y, 0.0);
    vec3 up = is_beam ? vec3(0.0, 1.0, 0.0) : u_axes[1];
    gl_Position = project(goal.xyz + goal.w * (v_place.x * u_axes[0] + v_place.y * up));
}
#endif

#ifdef FRAGMENT
vec4 beam() {
    float light = v_color.w * exp(-1.6 * v_place.x * v_place.x) * smoothstep(0.0, 3.0, v_place.y) *
                  pow(max(1.0 - v_place.y / BEAM_HEIGHT, 0.0), 2.0) *
                  (0.85 + 0.12 * sin(0.5 * v_place.y - 5.0 * u_state.x));
    return light * vec4(v_color.rgb + 0.4 * light * light, 0.9);
}

vec4 shining_gem() {
    float halo = 0.7 * pow(max(1.0 - length(v_place) / HALF_WIDTH, 0.0), 2.0);
    vec2 bobbing = v_place - vec2(0.0, 0.25 * sin(2.0 * u_state.x));
    vec4 stone = gem(bobbing / (u_number > 6.5 ? 2.0 : 1.1), v_color.rgb, 1.5 * u_state.x);
    return stone + (1.0 - stone.a) * halo * vec4(v_color.rgb, 0.9);
}

void main() {
    gl_FragColor = u_number < 3.5 ? beam() : shining_gem();
}
#endif
