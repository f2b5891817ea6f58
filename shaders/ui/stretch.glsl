// Stretches a scene that was drawn small over the whole frame.

varying vec2 v_uv;

#ifdef VERTEX
uniform vec4 u_corners; // the middles of its first and last texels

attribute vec2 a_position;

void main() {
    v_uv = mix(u_corners.xy, u_corners.zw, 0.5 + 0.5 * a_position);
    gl_Position = vec4(a_position, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D u_frame;

void main() {
    gl_FragColor = texture2D(u_frame, v_uv);
}
#endif
