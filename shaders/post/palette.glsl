// Large pixels in sixteen colours, with an ordered dither between them.

// The side of a large pixel.
uniform int u_palette_pixel; // range 1 12, default 3

// How much the dither mixes neighbouring colours.
uniform float u_palette_dither; // range 0 1, default 0.5

uniform sampler2D u_scene;

// `best` is the nearest colour so far, and how far off it is.
void offer(vec3 wanted, vec3 bytes, inout vec4 best) {
    vec3 color = bytes / 255.0;
    vec3 error = (wanted - color) * vec3(0.8, 1.0, 0.65);
    float off = dot(error, error);
    best = off < best.w ? vec4(color, off) : best;
}

vec3 nearest(vec3 wanted) {
    vec4 best = vec4(9.0);
    offer(wanted, vec3(30.0, 26.0, 40.0), best);
    offer(wanted, vec3(76.0, 52.0, 44.0), best);
    offer(wanted, vec3(128.0, 86.0, 56.0), best);
    offer(wanted, vec3(186.0, 136.0, 88.0), best);
    offer(wanted, vec3(232.0, 208.0, 152.0), best);
    offer(wanted, vec3(40.0, 84.0, 56.0), best);
    offer(wanted, vec3(84.0, 140.0, 60.0), best);
    offer(wanted, vec3(156.0, 198.0, 84.0), best);
    offer(wanted, vec3(36.0, 92.0, 144.0), best);
    offer(wanted, vec3(76.0, 160.0, 200.0), best);
    offer(wanted, vec3(136.0, 192.0, 236.0), best);
    offer(wanted, vec3(196.0, 224.0, 236.0), best);
    offer(wanted, vec3(104.0, 108.0, 120.0), best);
    offer(wanted, vec3(152.0, 172.0, 164.0), best);
    offer(wanted, vec3(204.0, 84.0, 68.0), best);
    offer(wanted, vec3(250.0, 246.0, 232.0), best);
    return best.rgb;
}

// Bayer's matrix of 2 by 2, in quarters.
float bayer(vec2 cell) {
    vec2 odd = mod(floor(cell), 2.0);
    return fract(0.5 * odd.x + 0.75 * odd.y);
}

void main() {
    float side = float(u_palette_pixel);
    vec2 cell = floor(gl_FragCoord.xy / side);
    vec3 color = texture2D(u_scene, (cell + 0.5) * side / u_resolution).rgb;
    float threshold = bayer(cell) + 0.25 * bayer(0.5 * cell) - 15.0 / 32.0;
    gl_FragColor = vec4(nearest(color + 0.25 * u_palette_dither * threshold), 1.0);
}
