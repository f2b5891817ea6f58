// A strip of grass, rock or roots: u runs along the outline, and v from the outer rail to the inner.
#include "lib/frame.glsl"

// u and the thickness are multiplied by q, which keeps tapered quads from zig-zagging.
varying vec4 v_strip; // u * q, thickness * q, q, and the depth below the outline in widths
varying vec2 v_normal;
varying vec3 v_tint;
varying vec2 v_wind; // how far the gusts have come, in repeats, and how hard they blow

uniform FINE float u_outset; // v on the outline

#ifdef VERTEX
#include "terrain/daylight.glsl"
#include "terrain/place.glsl"

uniform float u_by_slope; // the setting border.by_slope
uniform float u_aspect;   // one repeat's length, in widths
uniform float u_pliancy;  // 1 for grass, and 0 for rock

// How far the wind bends the tips of the grass.
uniform float u_sway; // range 0 1, default 0.3
// How fast the gusts pass.
uniform float u_wind_speed; // range 0 6, default 1.8

attribute vec2 a_uv;     // u, and the depth
attribute vec2 a_normal; // out of the ground
attribute vec2 a_data;   // q, and the thickness, which falls from 1 where the strip tapers

void main() {
    const float DARKEST = 0.7;  // the shade of an underside
    const float FURTHEST = 0.7; // widths, for a blade as tall as the band
    v_strip = vec4(vec3(a_uv.x, a_data.y, 1.0) * a_data.x, a_uv.y);
    v_normal = a_normal;
    v_tint = mix(u_warm_light, u_cool_shade, u_by_slope * DARKEST * (1.0 - sunlit(a_normal)));
    v_wind = vec2(fract(u_time * u_wind_speed / TAU),
                  u_sway * u_pliancy * FURTHEST / (max(u_outset, 0.1) * u_aspect));
    gl_Position = place();
}
#endif

#ifdef FRAGMENT
#include "lib/views.glsl"

uniform sampler2D u_edge; // premultiplied
uniform float u_part;     // 1 roots, 2 rock, 3 grass, 4 platform, 5 cap or corner, 6 decoration

// Much like a sine of so many turns, from two parabolas.
float wave(float turns) {
    float saw = fract(turns) - 0.5;
    return saw * (16.0 * abs(saw) - 8.0);
}

// Has a whole number of waves to a repeat, so that it meets itself round a loop.
float wind(vec2 uv) {
    float height = max(u_outset - uv.y, 0.0);
    return v_wind.y * wave(v_wind.x - uv.x) * height * height;
}

void main() {
    const float THINNEST = 0.01;
    vec2 along = v_strip.xy / v_strip.z;
    vec2 uv = vec2(along.x, u_outset + v_strip.w / max(along.y, THINNEST));
#ifdef VIEW_LIT
    vec4 edge = texture2D(u_edge, uv + vec2(wind(uv), 0.0));
    gl_FragColor = vec4(edge.rgb * v_tint, edge.a);
#else
    vec3 normal = vec3(v_normal.x, -v_normal.y, 0.0);
    gl_FragColor = view_color(texture2D(u_edge, uv), uv, normal, material_color(u_part - 3.0));
#endif
}
#endif
