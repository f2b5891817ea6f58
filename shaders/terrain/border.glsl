// The grass strip: u runs along the outline, and v from the outer rail to the inner.
#include "lib/frame.glsl"

varying vec3 v_uvq; // u is multiplied by q, which keeps tapered quads from zig-zagging
varying vec2 v_normal;
varying vec3 v_tint;

#ifdef VERTEX
#include "terrain/daylight.glsl"
#include "terrain/place.glsl"

uniform float u_by_slope; // the setting border.by_slope

attribute vec2 a_uv;
attribute vec2 a_normal; // out of the ground
attribute float a_data;  // q

void main() {
    const float DARKEST = 0.25; // the share of sunlight that an underside still gets
    v_uvq = vec3(a_uv.x * a_data, a_uv.y, a_data);
    v_normal = a_normal;
    float shade = u_by_slope * (1.0 - DARKEST) * (1.0 - sunlit(a_normal));
    v_tint = mix(u_warm_light, u_cool_shade, shade);
    gl_Position = place();
}
#endif

#ifdef FRAGMENT
#include "lib/views.glsl"

uniform sampler2D u_grass; // premultiplied
uniform float u_outset;    // v on the outline
uniform float u_aspect;    // one repeat's length, in widths

// How far the wind bends the tips of the grass.
uniform float u_sway; // range 0 1, default 0.3
// How fast the gusts pass.
uniform float u_wind_speed; // range 0 6, default 1.8

// Has a whole number of waves to a repeat, so that it meets itself round a loop.
float wind(vec2 uv) {
    const float FURTHEST = 0.7; // widths, for a blade as tall as the band
    float height = max(u_outset - uv.y, 0.0);
    float gust = sin(u_time * u_wind_speed - uv.x * TAU);
    return u_sway * FURTHEST * gust * height * height / (max(u_outset, 0.1) * u_aspect);
}

void main() {
    vec2 uv = vec2(v_uvq.x / v_uvq.z, v_uvq.y);
#ifdef VIEW_LIT
    vec4 grass = texture2D(u_grass, uv + vec2(wind(uv), 0.0));
    gl_FragColor = vec4(grass.rgb * v_tint, grass.a);
#else
    vec3 normal = vec3(v_normal.x, -v_normal.y, 0.0);
    gl_FragColor = view_color(texture2D(u_grass, uv), uv, normal, material_color(0.0));
#endif
}
#endif
