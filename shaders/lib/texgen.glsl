// Generated texture coordinates: desktop GL's glTexGen, and more. They have GL's sense, with t = 0
// at the bottom of the picture. Normals may have any length. sward/texgen.h does the same in C.
#ifndef LIB_TEXGEN
#define LIB_TEXGEN

// Unlike normalize(), this leaves zero as it is.
vec3 texgen_unit(vec3 v) {
    float size = length(v);
    return size > 0.0 ? v / size : v;
}

// GL_OBJECT_LINEAR from a position in the object, and GL_EYE_LINEAR from one in eye space.
vec2 texgen_linear(vec4 position, vec4 s_plane, vec4 t_plane) {
    return vec2(dot(position, s_plane), dot(position, t_plane));
}

// GL_NORMAL_MAP: a direction for a cube map.
vec3 texgen_normal(vec3 eye_normal) {
    return texgen_unit(eye_normal);
}

// GL_REFLECTION_MAP: a direction for a cube map.
vec3 texgen_reflection(vec3 eye_position, vec3 eye_normal) {
    return reflect(texgen_unit(eye_position), texgen_unit(eye_normal));
}

// GL_SPHERE_MAP.
vec2 texgen_sphere(vec3 eye_position, vec3 eye_normal) {
    vec3 halfway = texgen_reflection(eye_position, eye_normal) + vec3(0.0, 0.0, 1.0);
    return texgen_unit(halfway).xy * 0.5 + 0.5;
}

// `projector` leads to its clip space. Divide by w for each fragment, as texture2DProj() does. A
// point is behind the projector unless w is positive.
vec4 texgen_projector(mat4 projector, vec4 position) {
    vec4 clip = projector * position;
    return vec4((clip.xyz + clip.w) * 0.5, clip.w);
}

// Goes round y, from 0 to 1, and is 0.5 at +z.
float texgen_longitude(vec3 position) {
    const float TURN = 6.28318530718;
    return position.xz == vec2(0.0) ? 0.5 : 0.5 + atan(position.x, position.z) / TURN;
}

// Call the two wraps for each fragment: a varying would run backwards across the seam.
vec2 texgen_cylindrical(vec3 position) {
    return vec2(texgen_longitude(position), position.y + 0.5);
}

vec2 texgen_spherical(vec3 position) {
    const float HALF_TURN = 3.14159265359;
    float latitude = position == vec3(0.0) ? 0.0 : atan(position.y, length(position.xz));
    return vec2(texgen_longitude(position), 0.5 + latitude / HALF_TURN);
}

// Where a wrap's s jumps from 1 to 0, the GPU picks the smallest mip and draws a line. To hide it
// with no derivatives, read a repeating texture twice, outside any branch:
//     mix(texture2D(map, st), texture2D(map, texgen_move_seam(st)), texgen_near_seam(st))
vec2 texgen_move_seam(vec2 st) {
    return vec2(st.s - step(0.5, st.s), st.t);
}

float texgen_near_seam(vec2 st) {
    return step(0.25, abs(st.s - 0.5));
}

// Along whichever axis the normal is nearest to; ties go to y, and then to z. Each side is upright
// and unmirrored as seen from outside. triplanar.glsl blends the same three, with v = 1 - t.
vec2 texgen_triplanar(vec3 position, vec3 normal) {
    vec3 size = abs(normal);
    vec3 side = 2.0 * step(0.0, normal) - 1.0;
    if (size.y >= max(size.x, size.z))
        return vec2(side.y * position.x, 1.0 - position.z);
    return vec2(size.x > size.z ? -side.x * position.z : side.z * position.x, 1.0 + position.y);
}

#endif
