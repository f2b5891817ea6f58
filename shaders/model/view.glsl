// The camera of the model scene. Positions count from the eye, along the world's axes.
#ifndef MODEL_VIEW
#define MODEL_VIEW

uniform FINE mat3 u_camera; // its columns are right, up and back
uniform FINE vec2 u_spread; // half the picture, one unit ahead; 0 if the view is orthographic

#ifdef VERTEX
uniform mat4 u_projection; // from eye space
#endif

vec3 to_eye_space(vec3 vector) {
    return vector * u_camera;
}

// Cube maps are left-handed.
vec3 cube_direction(vec3 direction) {
    return vec3(direction.xy, -direction.z);
}

#endif
