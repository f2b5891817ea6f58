// A vertex of the ground. For vertex shaders.
#ifndef VOXEL_VERTEX
#define VOXEL_VERTEX

#include "voxel/borders.glsl"

uniform vec3 u_offset; // the chunk's corner

attribute vec3 a_position;
attribute vec4 a_normal; // not of unit length; w: the sides of the triangle's layers, if it has any
attribute vec4 a_color;  // x: its material's claim at a border, y: a random number, z: sun, w: sky
attribute vec4 a_data;   // three materials, and which of them this vertex is

// In voxels from the chunk's corner.
vec3 in_chunk() {
    const float STEPS_PER_VOXEL = 1024.0;
    return a_position / STEPS_PER_VOXEL;
}

// On the triangle's three materials. A border lies where they balance.
vec3 vertex_claims() {
    float claim = a_color.x;
#ifdef VIEW_LIT
    const float FRAYING = 1.25, MOST = 0.8;
    claim *= 1.0 - min(FRAYING * u_interlock, MOST) * a_color.y;
#endif
    return claim * vec3(equal(a_data.www, vec3(0.0, 1.0, 2.0)));
}

vec3 vertex_normal() {
    // Opposite normals across a thin sheet can cancel, and a zero vector has no direction.
    const vec3 NUDGE = vec3(0.0, 0.01, 0.0);
    return normalize(a_normal.xyz + NUDGE);
}

#endif
