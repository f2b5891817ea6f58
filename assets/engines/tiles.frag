#version 100
precision highp float;

@tiles.glsl@
varying vec3 v_tiled, v_normal, v_ids, v_weights;

void main() {
    gl_FragColor = vec4(ground_color(v_tiled, v_normal, v_ids, v_weights), 1.0);
}
