// The picked texture and its UV layout, in a corner of the window.
#include "lib/frame.glsl"

varying vec2 v_uv;

#ifdef VERTEX
uniform vec4 u_box; // left, top, width and height, in pixels
uniform float u_rim;

attribute vec2 a_position;

void main() {
    v_uv = 0.5 + a_position * (0.5 + u_rim / u_box.zw);
    vec2 pixel = u_box.xy + v_uv * u_box.zw;
    gl_Position = vec4((2.0 * pixel / u_resolution - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_color_map, u_layout;
uniform vec2 u_extent; // the part of the colour map that its image takes
uniform bool u_textured, u_bottom_up, u_premultiplied, u_opaque;

void main() {
    const vec3 PAPER = vec3(0.09, 0.1, 0.14), CHECK = vec3(0.2, 0.22, 0.27);
    const float CHECK_SIZE = 8.0, INK = 0.45;
    vec4 texel = texture2D(u_color_map, u_extent * vec2(v_uv.x, u_bottom_up ? 1.0 - v_uv.y : v_uv.y));
    texel.a = u_opaque ? 1.0 : texel.a;
    texel.rgb *= u_premultiplied ? 1.0 : texel.a;
    vec2 check = floor(gl_FragCoord.xy / CHECK_SIZE);
    vec3 color = mix(PAPER, CHECK, mod(check.x + check.y, 2.0));
    color = u_textured ? texel.rgb + color * (1.0 - texel.a) : PAPER;

    // The lines are light on a dark texel, and dark on a light one.
    vec3 ink = vec3(step(dot(color, vec3(0.3, 0.6, 0.1)), 0.55));
    color = mix(color, ink, INK * texture2D(u_layout, v_uv).a);
    gl_FragColor = vec4(v_uv == clamp(v_uv, 0.0, 1.0) ? color : PAPER, 1.0);
}
#endif
