#version 100
// Paste the includes here.
attribute vec2 a_corner; // of the picture, from -1 to 1
uniform float u_number;  // the tile's index
varying highp vec2 v_uv, v_tile;

// A floor whose horizon is just above the picture.
void main() {
    float depth = a_corner.y < 0.0 ? 1.0 : 100.0;
    v_uv = vec2(0.8 * a_corner.x + 0.3, -1.2) * depth;
    v_tile = atlas_tile(u_number);
    gl_Position = vec4(a_corner * depth, 0.0, depth);
}
