// The panel and all text.
#include "lib/frame.glsl"

varying vec2 v_uv;
varying vec4 v_color;

#ifdef VERTEX
attribute vec2 a_position; // pixels from the top left
attribute vec2 a_uv;
attribute vec4 a_color;

void main() {
    v_uv = a_uv;
    v_color = vec4(a_color.rgb * a_color.a, a_color.a);
    gl_Position = vec4((2.0 * a_position / u_resolution - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_glyphs; // or a swatch; premultiplied

void main() {
    gl_FragColor = v_color * texture2D(u_glyphs, v_uv);
}
#endif
