// Puts a vertex of the level on the screen. For vertex shaders.
#ifndef TERRAIN_PLACE
#define TERRAIN_PLACE

uniform mat4 u_projection; // from level units about the camera's centre
uniform vec2 u_offset;     // the chunk's origin, from the camera's centre

attribute vec2 a_position;

vec4 place() {
    return u_projection * vec4(a_position + u_offset, 0.0, 1.0);
}

#endif
