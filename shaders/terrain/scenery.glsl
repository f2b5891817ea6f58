// One strip of clouds or hills, across the whole window.
#include "lib/frame.glsl"

varying vec2 v_uv;

#ifdef VERTEX
uniform vec2 u_span;    // its top and bottom, in window heights from the top
uniform vec3 u_mapping; // u in the middle, u across the window, and the picture's height

attribute vec2 a_position;

void main() {
    float down = mix(u_span.y, u_span.x, 0.5 + 0.5 * a_position.y);
    v_uv = vec2(u_mapping.x + 0.5 * a_position.x * u_mapping.y, (down - u_span.x) / u_mapping.z);
    gl_Position = vec4(a_position.x, 1.0 - 2.0 * down, 1.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_picture; // premultiplied

void main() {
    gl_FragColor = texture2D(u_picture, v_uv);
}
#endif
