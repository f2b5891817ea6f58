// Fireflies that leave trails: a buffer that reads its own last frame.

// How much of a trail is left after a second.
uniform float u_persistence; // range 0 0.9, default 0.3

uniform sampler2D u_doubleBuffer0;

#ifdef DOUBLE_BUFFER_0
vec2 place(float fly, float time) {
    return vec2(0.7, 0.38) * sin(time * vec2(0.5 + 0.07 * fly, 1.9 - 0.1 * fly) + vec2(2.4, 4.1) * fly);
}

// The distance to where it flew during this frame.
float from_path(vec2 p, float fly) {
    vec2 start = place(fly, u_time - u_delta);
    vec2 path = place(fly, u_time) - start;
    float share = clamp(dot(p - start, path) / (dot(path, path) + 1e-6), 0.0, 1.0);
    return distance(p, start + share * path);
}

void main() {
    vec2 p = (gl_FragCoord.xy - 0.5 * u_resolution) / u_resolution.y;
    vec3 light = texture2D(u_doubleBuffer0, gl_FragCoord.xy / u_resolution).rgb;
    // The subtraction ends a trail in a buffer of 8 bits, where the product would round back up.
    light = max(light * pow(u_persistence, u_delta) - 0.002, 0.0);
    for (int i = 0; i < 8; i++) {
        float fly = float(i);
        vec3 tint = mix(vec3(1.0, 0.8, 0.3), vec3(0.5, 1.0, 0.6), fly / 7.0);
        light = max(light, tint * exp(-110.0 * from_path(p, fly)));
    }
    gl_FragColor = vec4(light, 1.0);
}
#else
void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
    vec3 night = mix(vec3(0.03, 0.08, 0.09), vec3(0.05, 0.06, 0.16), uv.y);
    gl_FragColor = vec4(night + 1.5 * texture2D(u_doubleBuffer0, uv).rgb, 1.0);
}
#endif
