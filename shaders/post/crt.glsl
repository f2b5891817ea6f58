// A picture tube: curved glass, scan lines and stripes of phosphor.

// How far the glass bulges.
uniform float u_crt_curve; // range 0 0.3, default 0.07

// Pixels from one scan line to the next.
uniform int u_crt_pitch; // range 2 8, default 4

// How dark the gaps between lines and stripes are.
uniform float u_crt_gaps; // range 0 1, default 0.45

uniform sampler2D u_scene;

const float TURN = 6.2831853;

void main() {
    vec2 centred = 2.0 * gl_FragCoord.xy / u_resolution - 1.0;
    centred *= 1.0 + u_crt_curve * centred.yx * centred.yx;
    vec2 uv = 0.5 + 0.5 * centred;

    vec2 fringe = vec2(0.8 / u_resolution.x, 0.0);
    vec3 color = vec3(texture2D(u_scene, uv + fringe).r, texture2D(u_scene, uv).g,
                      texture2D(u_scene, uv - fringe).b);

    // Both keep to the screen's own pixels, since curved ones would make moire.
    vec2 phase = fract(gl_FragCoord.xy / vec2(3.0, u_crt_pitch));
    float line = cos(TURN * (phase.y - 0.5 / float(u_crt_pitch)));
    vec3 stripes = cos(TURN * (phase.x - vec3(1.0, 3.0, 5.0) / 6.0));
    color *= (1.0 + 0.5 * u_crt_gaps * line) * (1.0 + 0.3 * u_crt_gaps * stripes);

    vec2 inside = (1.0 - abs(centred)) * 0.5 * u_resolution;
    float rim = smoothstep(0.0, 2.0, min(inside.x, inside.y));
    gl_FragColor = vec4(color * rim * (1.0 - 0.16 * dot(centred, centred)), 1.0);
}
