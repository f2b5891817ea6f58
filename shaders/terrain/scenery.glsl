// Two repeats of a strip of clouds or hills. Its mesh leaves out the clear parts of the picture.
#include "lib/frame.glsl"

varying vec2 v_uv;

#ifdef VERTEX
uniform vec2 u_span;    // its top and bottom, in window heights from the top
uniform vec3 u_mapping; // u in the middle, u across the window, and the picture's height
uniform float u_depth;

attribute vec2 a_position; // u and v

void main() {
    float down = min(u_span.x + a_position.y * u_mapping.z, u_span.y);
    v_uv = vec2(a_position.x, (down - u_span.x) / u_mapping.z);
    float across = 2.0 * (a_position.x - u_mapping.x) / u_mapping.y;
    gl_Position = vec4(across, 1.0 - 2.0 * down, u_depth, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_picture; // premultiplied

void main() {
    gl_FragColor = texture2D(u_picture, v_uv);
}
#endif
