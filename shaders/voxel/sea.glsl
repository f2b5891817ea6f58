// The sea, which is clear where it is shallow. Here u_anchor.y counts from its surface.
#include "lib/frame.glsl"
#include "voxel/view.glsl"

uniform sampler2D u_ripples;     // rg: slope, b: broad patches
uniform sampler2D u_chart;       // r: depth, g: how much of the sun is seen
uniform FINE vec3 u_chart_place; // the x and z of its corner, and 1 over its size

// The water over sand.
uniform FINE vec3 u_shallows; // color, default #46d2c4
// The open sea.
uniform FINE vec3 u_deeps; // color, default #17629c
// How rough the sea is.
uniform FINE float u_chop; // range 0 1, default 0.35

const float SHADE = 0.68, MIRROR = 0.75, CLEAREST = 0.3, SHORE = 0.07;
const vec2 RIPPLE_SIZES = PATTERN_PERIOD / vec2(17.0, 6.0); // voxels to a repeat
const vec2 NEAR_DRIFT = vec2(0.008, 0.014), FAR_DRIFT = vec2(-0.005, 0.004);

vec2 on_chart(vec3 position) {
    return (position.xz + (u_anchor.xz - u_chart_place.xy)) * u_chart_place.z;
}

// How much of the sky the water shows, by the cosine between its normal and the way to the eye.
float mirroring(float cosine) {
    float grazing = 1.0 - min(abs(cosine), 1.0);
    grazing *= grazing;
    return MIRROR * grazing * grazing * grazing;
}

// Squared, to keep the sea blue until the horizon.
float sea_haze(float range) {
    float distant = haze(range);
    return distant * distant;
}

#ifdef LOW_QUALITY
// A disc round the eye, which finds the sky's reflection and the haze at its vertices.
varying vec2 v_chart, v_ripples;
varying vec4 v_veil;  // the reflection and the haze, premultiplied
varying vec3 v_glint; // what a ripple that leans away from the eye adds

#ifdef VERTEX
uniform float u_reach;

attribute vec2 a_position; // the turn, and 0 at the middle to 1 at the rim

void main() {
    const float DOUBLINGS = 13.0, LEAN = 0.35, LEAST_GLINT = 0.16;
    float radius = u_reach * (exp2(DOUBLINGS * a_position.y) - 1.0) * exp2(-DOUBLINGS);
    float bearing = TAU * fract(a_position.x);
    vec3 position =
        vec3(u_eye.x + radius * sin(bearing), -u_anchor.y, u_eye.z - radius * cos(bearing));
    float range = max(distance(u_eye, position), 1e-3), rise = abs(u_eye.y - position.y) / range;
    float mirror = mirroring(rise), distant = sea_haze(range);
    vec3 mirrored = sky_color(rise);
    v_veil = mix(mirror * vec4(mirrored, 1.0), vec4(u_horizon, 1.0), distant);
    v_glint = u_chop * (1.0 - distant) * (mirrored - u_deeps + LEAST_GLINT) *
              (LEAST_GLINT + (mirror - mirroring(rise + LEAN)) / LEAN);
    v_chart = on_chart(position);
    v_ripples = in_pattern(position).xz / RIPPLE_SIZES.x + fract(u_time * NEAR_DRIFT);
    gl_Position = u_projection * vec4(position, 1.0);
}
#endif

#ifdef FRAGMENT
void main() {
    const float CLEAR_UNTIL = 0.1, OPAQUE_FROM = 0.7;
    vec2 chart = texture2D(u_chart, v_chart).rg;
    float ripple = 1.0 - 2.0 * texture2D(u_ripples, v_ripples).g;
    float foam = clamp(1.0 + SHORE * ripple - chart.r / SHORE, 0.0, 1.0);
    float deep = clamp((chart.r - CLEAR_UNTIL) / (1.0 - CLEAR_UNTIL), 0.0, 1.0);
    vec3 water = mix(u_shallows, u_deeps, deep) * (1.0 - v_veil.a) + v_veil.rgb + ripple * v_glint;
    float opacity = min(CLEAREST + chart.r * (1.0 - CLEAREST) / OPAQUE_FROM + foam, 1.0);
    gl_FragColor = vec4(min(water + foam, 1.0) * mix(SHADE, 1.0, chart.g), 1.0) * opacity;
}
#endif

#else
varying vec3 v_position;

#ifdef VERTEX
uniform float u_reach;

attribute vec2 a_position;

void main() {
    v_position = vec3(a_position.x * u_reach, -u_anchor.y, a_position.y * u_reach);
    gl_Position = u_projection * vec4(v_position, 1.0);
}
#endif

#ifdef FRAGMENT
#include "lib/blinn_phong.glsl"

vec3 ripples(vec2 place) {
    return texture2D(u_ripples, place / RIPPLE_SIZES.x + u_time * NEAR_DRIFT).rgb +
           texture2D(u_ripples, place.yx / RIPPLE_SIZES.y + u_time * FAR_DRIFT).grb - 1.0;
}

// A line at the shore, and waves that run in to it.
float surf(float depth, float patches) {
    const float REACH = 0.3, WAVES = 42.0, SPEED = 1.1;
    float wave = smoothstep(0.6, 1.0, sin(depth * WAVES + u_time * SPEED + TAU * patches));
    float nearness = 1.0 - smoothstep(0.0, REACH, depth);
    return max(1.0 - smoothstep(0.0, SHORE, depth), 0.5 * wave * nearness);
}

void main() {
    const float SHININESS = 90.0;
    vec2 chart = texture2D(u_chart, on_chart(v_position)).rg;
    vec3 ripple = ripples(in_pattern(v_position).xz);
    vec3 normal = normalize(vec3(u_chop * ripple.x, 1.0, u_chop * ripple.y));
    vec3 to_eye = u_eye - v_position;
    float range = length(to_eye);
    to_eye /= range;

    vec3 water = mix(u_shallows, u_deeps, smoothstep(0.1, 1.0, chart.r));
    vec3 mirrored = sky_color(reflect(-to_eye, normal).y);
    water = mix(water, mirrored, mirroring(dot(normal, to_eye)));
    float foam = surf(chart.r, ripple.z);
    water = mix(water, vec3(1.0), foam) * mix(SHADE, 1.0, chart.g);
    water += chart.g * u_sunlight * blinn_phong(normal, u_sun, to_eye, SHININESS).y;

    float opacity = max(mix(CLEAREST, 1.0, smoothstep(0.0, 0.8, chart.r)), 0.85 * foam);
    gl_FragColor = vec4(mix(water, u_horizon, sea_haze(range)), 1.0) * opacity;
}
#endif
#endif
