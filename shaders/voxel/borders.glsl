// Where materials meet.
#ifndef VOXEL_BORDERS
#define VOXEL_BORDERS

// How strongly materials meet along the heights in their tiles, and how ragged their borders are.
uniform FINE float u_interlock; // range 0 1, default 0.55

// Lets the higher material show through first. A weight of 0 stays 0, so there is no seam.
vec3 interlock(vec3 weights, vec3 heights) {
    const float SOFTEST = 1.0, HARDEST = 0.2, HEIGHT_BONUS = 2.0;
    vec3 claims = weights * (1.0 + HEIGHT_BONUS * u_interlock * heights);
    float best = max(claims.x, max(claims.y, claims.z));
    vec3 kept = max(claims - best * (1.0 - mix(SOFTEST, HARDEST, u_interlock)), 0.0);
    return kept / (kept.x + kept.y + kept.z);
}

#endif
