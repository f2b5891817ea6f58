#ifdef VERTEX
attribute vec2 a_position;
void main() { gl_Position = vec4(a_position, 0.0, 1.0); }
#else
uniform float u_grey;
uniform float u_swatch_blue; // range 0 1, default 0
void main() { gl_FragColor = vec4(u_grey, u_grey, u_swatch_blue, 1.0); }
#endif
