// The soil. A band along the outline is light at its edge, and fades into the dark of the rest.
#include "lib/frame.glsl"

varying vec2 v_uv;
varying float v_depth; // 0 on the outline, to 1 at the band's inner edge and beyond

#ifdef VERTEX
#include "terrain/place.glsl"

attribute vec2 a_uv;
attribute float a_data;

void main() {
    v_uv = a_uv;
    v_depth = a_data;
    gl_Position = place();
}
#endif

#ifdef FRAGMENT
#include "lib/views.glsl"
#include "terrain/daylight.glsl"

uniform sampler2D u_fill;

// How much the soil darkens with depth.
uniform float u_depth_shade; // range 0 1, default 0.9

void main() {
    vec3 soil = texture2D(u_fill, v_uv).rgb;
#ifdef VIEW_LIT
    float glow = 1.0 - v_depth;
    float shade = u_depth_shade * (1.0 - glow * glow * (2.0 - glow));
    gl_FragColor = vec4(soil * mix(u_warm_light, u_cool_shade, shade), 1.0);
#else
    gl_FragColor = view_color(vec4(soil, 1.0), v_uv, vec3(0.0, 0.0, 1.0), material_color(1.0));
#endif
}
#endif
