// A strip of clouds or hills. It repeats sideways, and its last row goes on downwards.
// The wind has moved it by u_place.x.
varying vec2 v_uv;

#ifdef VERTEX
#include "place.glsl"

uniform vec4 u_value; // its top, height and width, in window heights; and its parallax

attribute vec2 a_position;

void main() {
    vec2 moved = u_value.w * 0.5 * u_camera.xy / u_camera.w;
    float top = u_value.x - moved.y;
    vec2 at = vec2(0.5 * a_position.x * u_camera.z / u_camera.w, a_position.y < 0.0 ? top : 1.0);
    v_uv = vec2(0.5 + (at.x + moved.x + u_place.x) / u_value.z, (at.y - top) / u_value.y);
    gl_Position = vec4(a_position.x, 1.0 - 2.0 * at.y, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_image; // premultiplied

void main() {
    gl_FragColor = texture2D(u_image, v_uv);
}
#endif
