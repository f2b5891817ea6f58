// Where a vertex lies in the textures. For vertex shaders.
#ifndef MODEL_COORDINATES
#define MODEL_COORDINATES

#include "lib/texgen.glsl"
#include "model/view.glsl"

// The modes that are generated here. The others are already in the vertex buffer.
const int EYE = 2, SPHERE = 3, REFLECTION = 4, NORMAL = 5, PROJECTOR = 8;
uniform int u_texgen;
uniform vec4 u_s_plane, u_t_plane;
uniform mat4 u_projector;

// u, v and 1, all times q.
vec3 coordinates(vec2 own, vec3 position, vec3 normal) {
#ifdef NO_TEXGEN
    return vec3(own, 1.0);
#else
    vec3 eye_position = to_eye_space(position), eye_normal = to_eye_space(normal);
    vec3 stq = vec3(0.0, 0.0, 1.0);
    if (u_texgen == EYE)
        stq.xy = texgen_linear(vec4(eye_position, 1.0), u_s_plane, u_t_plane);
    else if (u_texgen == SPHERE)
        stq.xy = texgen_sphere(eye_position, eye_normal);
    else if (u_texgen == REFLECTION)
        stq.xy = texgen_reflection(eye_position, eye_normal).xy;
    else if (u_texgen == NORMAL)
        stq.xy = texgen_normal(eye_normal).xy;
    else if (u_texgen == PROJECTOR)
        stq = texgen_projector(u_projector, vec4(position, 1.0)).xyw;
    else
        return vec3(own, 1.0);
    return vec3(stq.x, stq.z - stq.y, stq.z);
#endif
}

// A map's `place` has the rows of its transform as columns, and then its UV set, from 0.
vec2 placed(mat3 place, vec3 first, vec3 second) {
    return ((place[2].x > 0.0 ? second : first) * place).xy;
}

#endif
