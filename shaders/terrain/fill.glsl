// The soil, which is light at the outline and darkens with depth.
#include "lib/frame.glsl"

varying vec2 v_uv;
varying vec3 v_tint;

#ifdef VERTEX
#include "terrain/daylight.glsl"
#include "terrain/place.glsl"

// How much the soil darkens with depth.
uniform float u_depth_shade; // range 0 1, default 0.9

attribute vec2 a_uv;
attribute float a_data; // 0 at the outline, to 1 at the setting fill.depth

void main() {
    v_uv = a_uv;
    v_tint = mix(u_warm_light, u_cool_shade, u_depth_shade * a_data);
    gl_Position = place();
}
#endif

#ifdef FRAGMENT
#include "lib/views.glsl"

uniform sampler2D u_fill;

void main() {
    vec3 soil = texture2D(u_fill, v_uv).rgb;
#ifdef VIEW_LIT
    gl_FragColor = vec4(soil * v_tint, 1.0);
#else
    gl_FragColor = view_color(vec4(soil, 1.0), v_uv, vec3(0.0, 0.0, 1.0), material_color(4.0));
#endif
}
#endif
