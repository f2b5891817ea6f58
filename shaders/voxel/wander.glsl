// Hides the tiling. For vertex shaders.
#ifndef VOXEL_WANDER
#define VOXEL_WANDER

#include "lib/frame.glsl"
#include "voxel/view.glsl"

// How far the tiles wander from their grid, which hides the tiling.
uniform float u_wander; // range 0 1, default 0.4

// Two sets of three waves, each from -1 to 1, at a place from in_pattern().
struct Waves {
    vec3 slow, quick;
};

// Of whole turns.
vec3 sine(vec3 turns) {
#ifdef LOW_QUALITY
    vec3 x = 0.5 - fract(turns); // two parabolas are near enough, and far cheaper
    return x * (8.0 - 16.0 * abs(x));
#else
    return sin(TAU * turns);
#endif
}

Waves waves_at(vec3 place) {
    // Whole waves to a period. Each column is one axis of `place`, and each row one of the result.
    const mat3 LONG = mat3(2.0, 7.0, 8.0, 5.0, 1.0, -4.0, 9.0, -5.0, -3.0);
    const mat3 SHORT = mat3(-7.0, 11.0, 17.0, 13.0, -3.0, 11.0, 16.0, 13.0, 6.0);
    vec3 phase = place / PATTERN_PERIOD;
    return Waves(sine(LONG * phase), sine(SHORT * phase));
}

// Carries the tiles a few voxels aside, so that their repeats do not line up.
vec3 wander(Waves waves) {
    const float LONG_REACH = 5.6, SHORT_REACH = 2.0; // voxels
    return u_wander * (LONG_REACH * waves.slow + SHORT_REACH * waves.quick);
}

#endif
