// Ink where the depth steps, and where the colour changes sharply.

// The ink.
uniform vec3 u_outline_color; // color, default #231c2b

// Half the width of a line, in pixels.
uniform float u_outline_width; // range 1 4, default 1

// How readily a change of colour is inked; 0 leaves only the depth's lines.
uniform float u_outline_detail; // range 0 1, default 0.5

uniform sampler2D u_scene;
uniform sampler2D u_depth;
uniform bool u_has_depth;

// Depth runs straight across a plane, so the middle of three differs only at a step. Measured
// against the nearness, it is a share of the distance.
float depth_step(vec2 uv, vec2 offset) {
    float middle = texture2D(u_depth, uv).r;
    float sides = texture2D(u_depth, uv - offset).r + texture2D(u_depth, uv + offset).r;
    return (sides - 2.0 * middle) / (1.0001 - middle);
}

float color_step(vec2 uv, vec2 offset) {
    return distance(texture2D(u_scene, uv - offset).rgb, texture2D(u_scene, uv + offset).rgb);
}

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
    vec2 across = vec2(u_outline_width / u_resolution.x, 0.0);
    vec2 up = vec2(0.0, u_outline_width / u_resolution.y);
    float contrast = length(vec2(color_step(uv, across), color_step(uv, up)));
    float ink = smoothstep(0.12, 0.3, contrast * u_outline_detail);
    // A step that hides no change of colour is the clear edge of a sprite.
    if (u_has_depth) {
        float gap = max(depth_step(uv, across), depth_step(uv, up));
        ink = max(ink, smoothstep(0.01, 0.04, gap) * smoothstep(0.1, 0.2, contrast));
    }
    gl_FragColor = vec4(mix(texture2D(u_scene, uv).rgb, u_outline_color, 0.85 * ink), 1.0);
}
