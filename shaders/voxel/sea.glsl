// The sea round the island: one square at y = 0, clear where it is shallow.
#include "lib/frame.glsl"
#include "voxel/view.glsl"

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

uniform sampler2D u_ripples; // rg: slope, b: broad patches
uniform sampler2D u_chart;   // r: depth, g: how much of the sun is seen
uniform vec3 u_chart_place;  // the x and z of its corner, and 1 over its size

// The water over sand.
uniform vec3 u_shallows; // color, default #46d2c4
// The open sea.
uniform vec3 u_deeps; // color, default #17629c
// How rough the sea is.
uniform float u_chop; // range 0 1, default 0.35

vec3 ripples(vec2 place) {
    const vec2 SIZES = PATTERN_PERIOD / vec2(17.0, 6.0); // voxels to a repeat
    const vec2 NEAR_DRIFT = vec2(0.008, 0.014), FAR_DRIFT = vec2(-0.005, 0.004);
    return texture2D(u_ripples, place / SIZES.x + u_time * NEAR_DRIFT).rgb +
           texture2D(u_ripples, place.yx / SIZES.y + u_time * FAR_DRIFT).grb - 1.0;
}

// A line at the shore, and waves that run in to it.
float surf(float depth, float patches) {
    const float SHORE = 0.07, REACH = 0.3, WAVES = 42.0, SPEED = 1.1;
    float wave = smoothstep(0.6, 1.0, sin(depth * WAVES + u_time * SPEED + TAU * patches));
    float nearness = 1.0 - smoothstep(0.0, REACH, depth);
    return max(1.0 - smoothstep(0.0, SHORE, depth), 0.5 * wave * nearness);
}

void main() {
    const float SHADE = 0.68, MIRROR = 0.75, CLEAREST = 0.3, SHININESS = 90.0;
    vec2 on_chart = v_position.xz + (u_anchor.xz - u_chart_place.xy);
    vec2 chart = texture2D(u_chart, on_chart * u_chart_place.z).rg;
    vec3 ripple = ripples(in_pattern(v_position).xz);
    vec3 normal = normalize(vec3(u_chop * ripple.x, 1.0, u_chop * ripple.y));
    vec3 to_eye = u_eye - v_position;
    float range = length(to_eye);
    to_eye /= range;

    vec3 water = mix(u_shallows, u_deeps, smoothstep(0.1, 1.0, chart.r));
    float grazing = 1.0 - min(abs(dot(normal, to_eye)), 1.0);
    grazing *= grazing;
    vec3 mirrored = sky_color(reflect(-to_eye, normal).y);
    water = mix(water, mirrored, MIRROR * grazing * grazing * grazing);
    float foam = surf(chart.r, ripple.z);
    water = mix(water, vec3(1.0), foam) * mix(SHADE, 1.0, chart.g);
    water += chart.g * u_sunlight * blinn_phong(normal, u_sun, to_eye, SHININESS).y;

    float opacity = max(mix(CLEAREST, 1.0, smoothstep(0.0, 0.8, chart.r)), 0.85 * foam);
    float distant = haze(range); // squared, to keep the sea blue until the horizon
    gl_FragColor = vec4(mix(water, u_horizon, distant * distant), 1.0) * opacity;
}
#endif
