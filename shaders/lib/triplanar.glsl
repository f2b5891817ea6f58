// Projects a texture along x, y and z, with y up.
#ifndef LIB_TRIPLANAR
#define LIB_TRIPLANAR

// How much each projection shows; they sum to 1. `normal` is a unit vector.
vec3 triplanar_weights(vec3 normal) {
    const float CUTOFF = 0.45; // leaves most places with one or two projections
    vec3 weights = max(abs(normal) - CUTOFF, 0.0);
    weights *= weights;
    return weights / (weights.x + weights.y + weights.z);
}

// Each side is upright and unmirrored as seen from outside. u flips where its weight is 0.
float triplanar_side(float component) {
    return component < 0.0 ? -1.0 : 1.0;
}

vec2 triplanar_uv_x(vec3 position, vec3 normal) {
    return vec2(-triplanar_side(normal.x) * position.z, -position.y);
}

vec2 triplanar_uv_y(vec3 position, vec3 normal) {
    return vec2(triplanar_side(normal.y) * position.x, position.z);
}

vec2 triplanar_uv_z(vec3 position, vec3 normal) {
    return vec2(triplanar_side(normal.z) * position.x, -position.y);
}

// Blends what a normal map gives in each projection, with x to the picture's right, y to its top
// and z out of it. The result's xyz leans along the world's axes, and its w stands on `normal`.
vec4 triplanar_bump(vec3 from_x, vec3 from_y, vec3 from_z, vec3 normal, vec3 weights) {
    return weights.x * vec4(0.0, from_x.y, -triplanar_side(normal.x) * from_x.x, from_x.z) +
           weights.y * vec4(triplanar_side(normal.y) * from_y.x, 0.0, -from_y.y, from_y.z) +
           weights.z * vec4(triplanar_side(normal.z) * from_z.x, from_z.y, 0.0, from_z.z);
}

// The unit normal under a bump, or under a mix of bumps. A level map leaves it as it is.
vec3 triplanar_normal(vec3 normal, vec4 bump, float strength) {
    const float LEAST_RISE = 0.05; // keeps the result on the outside, whatever the map holds
    vec3 lean = bump.xyz - normal * dot(normal, bump.xyz);
    return normalize(strength * lean + max(bump.w, LEAST_RISE) * normal);
}

#endif
