// Whatever the ground leaves: the sky, the sun, a ring of clouds and the open sea.
#include "scene.glsl"

varying vec3 v_ray;

#ifdef VERTEX
attribute vec2 a_position;

void main() {
    v_ray = u_axes * vec3(a_position / u_zoom, 1.0);
    gl_Position = vec4(a_position, 1.0, 1.0);
}
#endif

#ifdef FRAGMENT
#include "lib/dither.glsl"

uniform sampler2D u_clouds; // premultiplied

void main() {
    const float TURN = 6.2831853, REPEATS = 4.0, CLOUD_TOP = 0.38, DRIFT = 0.002;
    vec3 ray = normalize(v_ray);
    vec2 uv = vec2(REPEATS * atan(ray.x, -ray.z) / TURN + DRIFT * u_state.x, 1.0 - ray.y / CLOUD_TOP);
    vec4 cloud = texture2D(u_clouds, uv) * smoothstep(0.0, 0.1, ray.y);
    vec3 color = mix(sky(ray), vec3(1.0), smoothstep(0.9985, 0.9995, dot(ray, u_sun)));
    color = color * (1.0 - cloud.a) + cloud.rgb;
    gl_FragColor = vec4(dither(ray.y < 0.0 ? sea(ray, vec3(0.0), 1e3) : color), 1.0);
}
#endif
