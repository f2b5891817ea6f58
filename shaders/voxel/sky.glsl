// The sky behind the voxel ground: a gradient, the sun, and a ring of clouds.
#include "lib/frame.glsl"
#include "voxel/view.glsl"

uniform sampler2D u_clouds; // premultiplied

// `turn` is the bearing, in whole turns from -z, and `rise` the y of a unit direction.
vec2 in_clouds(float turn, float rise) {
    const float REPEATS = 5.0, TOP = 0.29, DRIFT = 0.001;
    return vec2(REPEATS * turn + DRIFT * u_time, 1.0 - rise / TOP);
}

float clouds_seen(float rise) {
    const float CLOUD_BASE = 0.07;
    return smoothstep(0.0, CLOUD_BASE, rise);
}

float from_sun(vec3 ray) {
    return max(1.0 - dot(ray, u_sun), 0.0);
}

vec3 clear_sky(vec3 ray) {
    const float GLOW = 0.02;
    return mix(sky_color(ray.y), u_sunlight, GLOW / (GLOW + from_sun(ray)));
}

const float DISC = 0.0006; // the sun's edge, as from_sun() measures

#ifdef LOW_QUALITY
// A dome, coloured at its vertices.
varying vec4 v_sky; // w: how much of the clouds is seen
varying vec2 v_clouds;
varying vec3 v_off_sun; // 1 long at the sun's edge

#ifdef VERTEX
uniform vec2 u_dome; // the angles of its rim and its middle above the horizon

attribute vec2 a_position; // in a disc: the turn, and 0 at the middle to 1 at the rim

void main() {
    // The rings crowd towards the horizon, where the colour changes fastest.
    float slope = (1.0 - a_position.y) * (1.0 - a_position.y);
    float angle = mix(u_dome.x, u_dome.y, slope), bearing = TAU * fract(a_position.x);
    vec3 ray = vec3(sin(bearing) * cos(angle), sin(angle), -cos(bearing) * cos(angle));
    v_sky = vec4(clear_sky(ray), clouds_seen(ray.y));
    v_clouds = in_clouds(a_position.x, ray.y);
    v_off_sun = (ray - u_sun) * inversesqrt(2.0 * DISC);
    gl_Position = (u_projection * vec4(ray, 0.0)).xyww;
}
#endif

#ifdef FRAGMENT
void main() {
    vec3 sky = v_sky.rgb + clamp(2.0 - dot(v_off_sun, v_off_sun), 0.0, 1.0);
    vec4 cloud = texture2D(u_clouds, v_clouds) * v_sky.w;
    gl_FragColor = vec4(min(sky, 1.0) * (1.0 - cloud.a) + cloud.rgb, 1.0);
}
#endif

#else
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

void main() {
    const float FINEST_LEVEL = -16.0; // u jumps where the ring closes, which would pick a blur
    vec3 ray = normalize(v_ray);
    vec3 sky = mix(vec3(1.0), clear_sky(ray), smoothstep(0.5 * DISC, 2.0 * DISC, from_sun(ray)));
    vec2 uv = in_clouds(atan(ray.x, -ray.z) / TAU, ray.y);
    vec4 cloud = texture2D(u_clouds, uv, FINEST_LEVEL) * clouds_seen(ray.y);
    gl_FragColor = vec4(dither(sky * (1.0 - cloud.a) + cloud.rgb), 1.0);
}
#endif
#endif
