// A toy: one fragment shader that fills the window. Save it, and the picture follows.
// A comment after a uniform makes it a setting in the panel.

// How far the breeze bends the grass.
uniform float u_breeze; // range 0 2, default 0.7

// The nearest grass.
uniform vec3 u_meadow; // color, default #6fae3c

// From dusk to noon.
uniform float u_sun_height; // range 0 1, default 0.45

float hash(float n) {
    return fract(sin(n * 12.9898) * 4375.85);
}

vec3 sky(vec2 p) {
    vec3 low = mix(vec3(1.0, 0.62, 0.42), vec3(0.93, 0.96, 0.90), u_sun_height);
    vec3 high = mix(vec3(0.24, 0.26, 0.52), vec3(0.36, 0.68, 0.95), u_sun_height);
    float to_sun = length(p - vec2(0.4, 0.55 + 0.36 * u_sun_height));
    vec3 color = mix(low, high, smoothstep(0.4, 1.05, p.y));
    color += vec3(0.5, 0.4, 0.2) * exp(-7.0 * to_sun);
    return mix(color, vec3(1.0, 0.98, 0.88), 1.0 - smoothstep(0.046, 0.05, to_sun));
}

// How much of a pixel a hill covers. It is 0 for the farthest, and 1 for the nearest.
float hill(vec2 p, float near, float pixel, out float depth) {
    float x = p.x + 9.0 * near + 0.02 * near * iTime;
    float crest = mix(0.56, 0.16, near) + 0.05 * sin(3.1 * x) + 0.025 * sin(7.3 * x + 1.0);
    float tallest = 0.004 + 0.09 * near * near;
    float rise = max(p.y - crest, 0.0) / tallest;
    float gust = 0.4 + sin(1.7 * iTime - 4.0 * p.x);
    float blades = mix(260.0, 55.0, sqrt(near));
    float along = (x - 0.3 * u_breeze * gust * tallest * rise * rise) * blades;
    float half_width = 0.55 * (1.0 - rise / mix(0.4, 1.0, hash(floor(along))));
    depth = crest - p.y;
    float blade = (half_width - abs(fract(along) - 0.5)) / (blades * pixel) + 0.5;
    return clamp(max(min(blade, 8.0 * half_width), depth / pixel + 0.5), 0.0, 1.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float pixel = 1.0 / iResolution.y;
    vec2 p = (fragCoord - vec2(0.5 * iResolution.x, 0.0)) * pixel;
    vec3 haze = sky(vec2(-1.0, 0.75));
    vec3 color = sky(p);
    for (int i = 0; i < 5; i++) {
        float near = float(i) / 4.0;
        float depth;
        float cover = hill(p, near, pixel, depth);
        vec3 grass = u_meadow * mix(0.7, 1.15, u_sun_height) * (1.0 - 2.2 * depth);
        color = mix(color, mix(haze * vec3(0.8, 0.9, 0.95), grass, 0.2 + 0.8 * near), cover);
    }
    fragColor = vec4(color, 1.0);
}
