// A square that is painted with distance fields. The file that includes this defines picture().
#include "lib/frame.glsl"

varying vec2 v_at; // in the level's units, from the middle, with y down

uniform FINE float u_radius; // half the side
uniform FINE vec4 u_value;   // each picture says what it means

#ifdef VERTEX
#include "place.glsl"

attribute vec2 a_position;

void main() {
    v_at = a_position * u_radius;
    gl_Position = on_screen(in_world(v_at));
}
#endif

#ifdef FRAGMENT
const vec3 INK = vec3(0.17, 0.11, 0.13), IRON = vec3(0.29, 0.31, 0.39);
const vec3 WOOD = vec3(0.8, 0.55, 0.28), BRASS = vec3(1.0, 0.78, 0.3);
const vec3 RED = vec3(0.85, 0.22, 0.17), CREAM = vec3(1.0, 0.95, 0.84);

vec4 canvas = vec4(0.0); // premultiplied

float disc(vec2 at, float radius) {
    return length(at) - radius;
}

float box(vec2 at, vec2 reach, float rounding) {
    vec2 past = abs(at) - reach + rounding;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - rounding;
}

// Paints where the distance is negative.
void paint(float away, vec3 color) {
    canvas = mix(vec4(color, 1.0), canvas, smoothstep(-0.7, 0.7, away));
}

// The same with a dark line round it.
void outline(float away, vec3 color) {
    paint(away - 1.6, INK);
    paint(away, color);
}

void picture(vec2 at);

void main() {
    picture(v_at);
    gl_FragColor = canvas;
}
#endif
