#version 100
precision mediump float;
// Paste the includes here.
varying highp vec2 v_uv, v_tile;

void main() {
    gl_FragColor = atlas_sample(atlas_point(v_uv), v_tile);
}
