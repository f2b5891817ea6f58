// Breaks up the bands in a slow gradient. For fragment shaders.
#ifndef LIB_DITHER
#define LIB_DITHER

vec3 dither(vec3 color) {
    // Steps by the plastic number spread evenly over the plane (M. Roberts, 2018).
    const vec2 STEPS = vec2(0.7548777, 0.5698403);
    return color + (fract(dot(gl_FragCoord.xy, STEPS)) - 0.5) / 255.0;
}

#endif
