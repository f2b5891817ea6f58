#version 100
uniform mat4 u_model; // from a node's vertices to the export's own coordinates
uniform mat4 u_view_projection;

attribute vec3 a_position, a_normal;
attribute vec4 a_material_ids;     // _MATERIAL_IDS, not normalized
attribute vec4 a_material_weights; // _MATERIAL_WEIGHTS, normalized

varying vec3 v_tiled, v_normal, v_ids, v_weights;

void main() {
    const float REPEATS_PER_UNIT = @repeats_per_unit@;
    vec4 position = u_model * vec4(a_position, 1.0);
    v_tiled = position.xyz * REPEATS_PER_UNIT;
    v_normal = a_normal;
    v_ids = a_material_ids.xyz;
    v_weights = a_material_weights.xyz;
    gl_Position = u_view_projection * position;
}
