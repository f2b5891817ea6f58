// The brush's cursor as a pass of its own, over ground that was drawn by layers.
#include "voxel/brush.glsl"

varying vec2 v_outside;

#ifdef VERTEX
#include "voxel/vertex.glsl"

invariant gl_Position; // it must have the ground's own depth

void main() {
    vec3 position = in_chunk() + u_offset;
    v_outside = outside_brush(u_eye - position, vertex_normal());
    gl_Position = u_projection * vec4(over_horizon(position), 1.0);
}
#endif

#ifdef FRAGMENT
void main() {
    gl_FragColor = brush_ink(v_outside);
}
#endif
