// Quad 0 is the crosshair. Quad 1 is a panel of the gems, the bag and the seconds. Premultiplied.
#include "scene.glsl"

uniform FINE float u_number;

varying vec2 v_place; // from the quad's middle, in half heights of it

const float PANEL = 7.5; // its width over its height

#ifdef VERTEX
attribute vec2 a_position;

void main() {
    v_place = a_position * vec2(u_number < 0.5 ? 1.0 : PANEL, 1.0);
    vec2 place = u_number < 0.5 ? 0.04 * v_place : 0.07 * v_place - vec2(0.0, 0.88);
    gl_Position = vec4(place.x * u_zoom.x / u_zoom.y, place.y, -1.0, 1.0);
}
#endif

#ifdef FRAGMENT
// 1 within `radius` of the line from -`reach` to `reach`, which lies along an axis.
float stroke(vec2 at, vec2 reach, float radius) {
    return 1.0 - smoothstep(radius - 0.03, radius + 0.03, length(max(abs(at) - reach, 0.0)));
}

// One of a digit's seven. `digits` has a bit for each of the ten that uses it.
float segment(vec2 at, vec2 reach, float digits, float digit) {
    return stroke(at, reach, 0.08) * step(0.5, fract((digits + 0.5) / exp2(digit + 1.0)));
}

float numeral(vec2 at, float digit) {
    const vec2 X = vec2(0.22, 0.0), Y = vec2(0.0, 0.22);
    return min(segment(at - 2.0 * Y, X, 1005.0, digit) + segment(at, X, 892.0, digit) +
                   segment(at + 2.0 * Y, X, 877.0, digit) +
                   segment(at + X - Y, Y, 881.0, digit) + segment(at - X - Y, Y, 927.0, digit) +
                   segment(at + X + Y, Y, 325.0, digit) + segment(at - X + Y, Y, 1019.0, digit),
               1.0);
}

vec4 over(vec4 under, vec4 top) {
    return top + under * (1.0 - top.a);
}

vec4 panel(vec2 at) {
    vec4 color = vec4(0.02, 0.04, 0.07, 0.55) * stroke(at, vec2(PANEL - 1.0, 0.0), 0.95);
    for (int i = 0; i < 3; i++) {
        vec4 stone = gem((at - vec2(1.4 * float(i) - 6.0, 0.08)) / 0.62, goal_color(float(i)), 0.0);
        color = over(color, stone * (1.0 - 0.78 * u_goals[i].w));
    }
    const float BAG = 2.2; // half its length
    float bag = stroke(at - vec2(0.6, 0.0), vec2(BAG - 0.3, 0.0), 0.3);
    bool is_filled = at.x - 0.6 < BAG * (2.0 * u_state.w - 1.0);
    color = over(color, bag * (is_filled ? vec4(0.86, 0.64, 0.4, 1.0) : vec4(0.15)));

    bool has_won = u_state.y > 0.0;
    float seconds = min(floor(has_won ? u_state.y : u_state.x), 999.0) + 0.5;
    float column = clamp(floor((6.6 - at.x) / 0.85), 0.0, 2.0);
    float digit = floor(mod(seconds / pow(10.0, column), 10.0));
    float ink = numeral(at - vec2(6.6 - 0.85 * (column + 0.5), 0.0), digit);
    return over(color, ink * vec4(has_won ? GOLD : vec3(1.0), 1.0));
}

vec4 crosshair(vec2 at) {
    vec2 arm = vec2(max(abs(at.x), abs(at.y)) - 0.55, min(abs(at.x), abs(at.y)));
    return over(vec4(0.0, 0.0, 0.0, 0.4) * stroke(arm, vec2(0.22, 0.0), 0.2),
                vec4(stroke(arm, vec2(0.22, 0.0), 0.1)));
}

void main() {
    gl_FragColor = u_number < 0.5 ? crosshair(v_place) : panel(v_place);
}
#endif
