uniform float u_red; // range 0 255
uniform vec3 u_tint; // color

void main() {
    gl_FragColor = vec4(u_red / 255.0, u_tint.gb, 1.0);
}
// sward: u_red = 40
// sward: u_tint = #001234
