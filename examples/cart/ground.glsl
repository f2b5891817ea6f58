// Any chunk of a terrain. The library gives a new crater its border at once: the scorch that fades,
// and the grass that grows back, are this shader's.
#include "lib/frame.glsl"

varying vec4 v_uv; // u, the thickness and 1, all times q; and the depth
varying vec3 v_light;
varying vec2 v_at; // in the terrain

const float FILL = 0.0, ROCK = 2.0, DECORATIONS = 6.0; // of sward_art_role
uniform FINE vec3 u_part; // its role, v on the outline, and how far it sways

#ifdef VERTEX
#include "place.glsl"
#include "terrain/daylight.glsl"

uniform float u_depth_shade;
uniform vec2 u_origin; // the chunk's

attribute vec2 a_position, a_uv, a_normal, a_data;

void main() {
    bool is_fill = u_part.x == FILL;
    float edge_shade = 0.7 - 0.7 * sunlit(in_world(a_normal) - u_place.xy);
    v_light = mix(u_warm_light, u_cool_shade, is_fill ? u_depth_shade * a_data.x : edge_shade);
    v_uv = vec4(vec3(a_uv.x, a_data.y, 1.0) * a_data.x, a_uv.y);
    if (is_fill)
        v_uv = vec4(a_uv.x, 1.0, 1.0, a_uv.y);
    v_at = u_origin + a_position;
    gl_Position = on_screen(in_world(v_at));
}
#endif

#ifdef FRAGMENT
const int CRATERS = 8;
uniform vec4 u_craters[CRATERS]; // x, y, the radius, and when it was made
uniform sampler2D u_image;       // premultiplied

// 1 on the rim of a new crater, and falling with distance and time.
float heat_here() {
    const float SECONDS = 3.6; // no more than the cannon takes to fill the list
    float heat = 0.0;
    for (int i = 0; i < CRATERS; i++) {
        vec4 crater = u_craters[i];
        float nearness = clamp(2.0 - distance(v_at, crater.xy) / max(crater.z, 0.001), 0.0, 1.0);
        heat = max(heat, nearness * max(1.0 - (u_time - crater.w) / SECONDS, 0.0));
    }
    return heat;
}

void main() {
    const vec3 SOOT = vec3(0.13, 0.09, 0.08), EMBER = vec3(1.0, 0.4, 0.08);
    float heat = heat_here(), burn = smoothstep(0.0, 0.6, heat);
    bool is_plant = u_part.x != FILL && u_part.x != ROCK;
    float u = v_uv.x / v_uv.z;
    float depth = v_uv.w / max(v_uv.y / v_uv.z, 0.01);
    float height = max(-depth, 0.0);
    u += 0.1 * u_part.z * sin(TAU * u - 1.8 * u_time) * height * height;
    if (is_plant && u_part.x != DECORATIONS)
        depth /= 1.0 - 0.8 * burn;
    vec4 color = texture2D(u_image, vec2(u, u_part.y + depth));
    float soot = smoothstep(0.2, 0.8, heat) * (is_plant ? 1.0 : 0.75);
    color.rgb = mix(color.rgb * v_light, SOOT * color.a, soot) +
                EMBER * 1.6 * color.r * smoothstep(0.76, 1.0, heat);
    gl_FragColor = u_part.x == DECORATIONS ? color * (1.0 - smoothstep(0.4, 0.7, heat)) : color;
}
#endif
