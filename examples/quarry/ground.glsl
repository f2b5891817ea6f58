// The ground: three materials a triangle, each projected three ways, under the baked sun and sky.
#include "lib/atlas.glsl"
#include "lib/triplanar.glsl"
#include "scene.glsl"

varying vec3 v_position, v_lamps;
varying vec4 v_normal_sun, v_weights_sky;
varying vec2 v_first, v_second, v_third;

#ifdef VERTEX
uniform vec3 u_origin;
attribute vec3 a_position, a_normal;
attribute vec4 a_light; // its material's weight, a random number, the sun and the sky
attribute vec4 a_tiles; // the triangle's three materials, and which of them this vertex is

void main() {
    v_position = u_origin + a_position;
    v_normal_sun = vec4(a_normal, a_light.z);
    float weight = a_light.x * (1.0 - 0.7 * a_light.y); // the noise frays a border
    v_weights_sky = vec4(weight * vec3(equal(a_tiles.www, vec3(0.0, 1.0, 2.0))), a_light.w);
    v_first = atlas_tile(a_tiles.x);
    v_second = atlas_tile(a_tiles.y);
    v_third = atlas_tile(a_tiles.z);

    // The player's lamp shows only where the sky does not, and each goal lights what is round it.
    v_lamps = SUNLIGHT * (1.0 - a_light.w) * 0.8 * exp(-0.07 * distance(v_position, u_eye));
    for (int i = 0; i < 4; i++)
        v_lamps += goal_color(float(i)) * u_goals[i].w * (3.0 - 2.2 * a_light.w) *
                   exp(-0.3 * distance(v_position, u_goals[i].xyz));
    gl_Position = project(v_position);
}
#endif

#ifdef FRAGMENT
uniform vec4 u_brush; // its centre, and its radius or 0

vec4 material(AtlasPoint x, AtlasPoint y, AtlasPoint z, vec3 shares, vec2 tile) {
    return shares.x * atlas_sample(x, tile) + shares.y * atlas_sample(y, tile) +
           shares.z * atlas_sample(z, tile);
}

vec3 albedo(vec3 normal) {
    const float REPEAT = 6.0; // voxels
    vec3 tiled = v_position / REPEAT, shares = triplanar_weights(normal);
    AtlasPoint x = atlas_point(triplanar_uv_x(tiled, normal));
    AtlasPoint y = atlas_point(triplanar_uv_y(tiled, normal));
    AtlasPoint z = atlas_point(triplanar_uv_z(tiled, normal));
    vec4 a = material(x, y, z, shares, v_first);
    vec4 b = material(x, y, z, shares, v_second);
    vec4 c = material(x, y, z, shares, v_third);

    // A tile's alpha is its height, and the higher shows through first.
    vec3 claims = max(v_weights_sky.xyz, 1e-3) * (1.0 + vec3(a.a, b.a, c.a));
    claims = max(claims - 0.55 * max(claims.x, max(claims.y, claims.z)), 0.0);
    return (claims.x * a.rgb + claims.y * b.rgb + claims.z * c.rgb) / dot(claims, vec3(1.0));
}

// From -1 to 1, in uneven patches.
float waves(vec2 place) {
    vec2 bent = sin(place + 1.3 * sin(1.7 * place.yx));
    return 0.5 * (bent.x + bent.y);
}

void main() {
    const vec3 SKYLIGHT = vec3(0.5, 0.6, 0.76), BOUNCE = vec3(0.42, 0.37, 0.3);
    vec3 normal = normalize(v_normal_sun.xyz + vec3(0.0, 1e-4, 0.0));
    vec3 ambient = mix(BOUNCE, SKYLIGHT, 0.6 + 0.4 * normal.y) * (0.2 + 0.7 * v_weights_sky.w);
    vec3 sun = 1.25 * SUNLIGHT * v_normal_sun.w * max(dot(normal, u_sun), 0.0);
    sun *= 1.0 - 0.5 * smoothstep(0.2, 0.7, waves(0.022 * (v_position.xz + 2.0 * u_state.x))); // clouds
    vec3 tint = vec3(1.0, 0.93, 0.95) + vec3(0.16, 0.06, 0.0) * waves(0.13 * v_position.xz);
    vec3 color = albedo(normal) * tint * (ambient + sun + v_lamps);
    color -= 0.4 * max(color - 0.7, 0.0); // keeps some relief in what is brightest

    float range = distance(v_position, u_eye), inside = u_brush.w - distance(v_position, u_brush.xyz);
    float ring = 1.0 - smoothstep(0.0, 0.012 * range, abs(inside)) + 0.1 * step(0.0, inside);
    color = mix(color, vec3(1.0), 0.6 * ring * sign(u_brush.w));

    vec3 ray = (v_position - u_eye) / range;
    float depth = range * v_position.y / min(v_position.y - u_eye.y, -1e-3);
    gl_FragColor = vec4(v_position.y < 0.0 ? sea(ray, color, depth) : hazy(color, ray, range), 1.0);
}
#endif
