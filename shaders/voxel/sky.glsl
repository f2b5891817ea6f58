// The sky behind the voxel ground: a gradient, the sun, and a ring of clouds.
#include "lib/frame.glsl"
#include "voxel/view.glsl"

varying vec3 v_ray;

#ifdef VERTEX
uniform vec3 u_forward, u_right, u_up; // the last two reach the edges of the picture

attribute vec2 a_position;

void main() {
    v_ray = u_forward + a_position.x * u_right + a_position.y * u_up;
    gl_Position = vec4(a_position, 1.0, 1.0);
}
#endif

#ifdef FRAGMENT
#include "lib/dither.glsl"

uniform sampler2D u_clouds; // premultiplied

vec4 clouds(vec3 ray) {
    const float REPEATS = 5.0, TOP = 0.29, DRIFT = 0.001;
    const float FINEST_LEVEL = -16.0; // u jumps where the ring closes, which would pick a blur
    vec2 uv = vec2(REPEATS * atan(ray.x, -ray.z) / TAU + DRIFT * u_time, 1.0 - ray.y / TOP);
    return texture2D(u_clouds, uv, FINEST_LEVEL);
}

void main() {
    const float GLOW = 0.02, DISC = 0.0006, CLOUD_BASE = 0.07;
    vec3 ray = normalize(v_ray);
    float from_sun = max(1.0 - dot(ray, u_sun), 0.0);
    vec3 sky = mix(sky_color(ray.y), u_sunlight, GLOW / (GLOW + from_sun));
    sky = mix(vec3(1.0), sky, smoothstep(0.5 * DISC, 2.0 * DISC, from_sun));

    vec4 cloud = clouds(ray) * smoothstep(0.0, CLOUD_BASE, ray.y);
    gl_FragColor = vec4(dither(sky * (1.0 - cloud.a) + cloud.rgb), 1.0);
}
#endif
