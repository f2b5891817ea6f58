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

#endif
