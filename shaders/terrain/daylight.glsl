// The light of the terrain scene.
#ifndef TERRAIN_DAYLIGHT
#define TERRAIN_DAYLIGHT

// The tint of grass and soil that face the sun.
uniform FINE vec3 u_warm_light; // color, default #fff6e0
// The tint of undersides, and of the soil deep down.
uniform FINE vec3 u_cool_shade; // color, default #5c587c

const vec2 TO_SUN = vec2(-0.4, -0.92); // y is down

// 0 facing away from the sun, to 1 facing it.
float sunlit(vec2 normal) {
    const float NIGHT_SIDE = -0.9, DAY_SIDE = 0.7;
    return smoothstep(NIGHT_SIDE, DAY_SIDE, dot(normal, TO_SUN));
}

#endif
