// The gradient and the sun behind the terrain.
#include "lib/frame.glsl"

varying vec2 v_place; // in window heights, from the middle of the top edge

#ifdef VERTEX
attribute vec2 a_position;

void main() {
    v_place = 0.5 * vec2(a_position.x * u_resolution.x / u_resolution.y, 1.0 - a_position.y);
    gl_Position = vec4(a_position, 1.0, 1.0);
}
#endif

#ifdef FRAGMENT
#include "lib/dither.glsl"

// The sky at the top of the window.
uniform vec3 u_sky_top; // color, default #3f7fc4
// The sky halfway to the ridges.
uniform vec3 u_sky_middle; // color, default #9ccbea
// The sky behind the ridges, and the glow of the sun.
uniform vec3 u_sky_low; // color, default #fce6c2

const vec2 SUN = vec2(-0.5, 0.27);
const float SUN_RADIUS = 0.04, GLOW_RADIUS = 0.17;
const float MIDDLE = 0.28, LOW = 0.6;

void main() {
    vec3 sky = mix(u_sky_top, u_sky_middle, min(v_place.y / MIDDLE, 1.0));
    sky = mix(sky, u_sky_low, smoothstep(0.5 * MIDDLE, LOW, v_place.y));

    float from_sun = distance(v_place, SUN);
    float glow = GLOW_RADIUS / (GLOW_RADIUS + from_sun * from_sun / GLOW_RADIUS);
    sky = mix(sky, u_sky_low, glow);
    sky = mix(sky, vec3(1.0), 1.0 - smoothstep(0.7 * SUN_RADIUS, 1.5 * SUN_RADIUS, from_sun));
    gl_FragColor = vec4(dither(sky), 1.0);
}
#endif
