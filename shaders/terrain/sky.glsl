// The gradient and the sun behind the terrain. At low quality its mesh is a grid, whose vertices
// carry all but the sun's disc.
#include "lib/frame.glsl"

varying vec2 v_from_sun; // in window heights, with y down
#ifdef LOW_QUALITY
varying vec3 v_air;
#endif

// The sky at the top of the window.
uniform FINE vec3 u_sky_top; // color, default #3f7fc4
// The sky halfway to the ridges.
uniform FINE vec3 u_sky_middle; // color, default #9ccbea
// The sky behind the ridges, and the glow of the sun.
uniform FINE vec3 u_sky_low; // color, default #fce6c2
// How bright the sun and its glow are.
uniform FINE float u_sun_glow; // range 0 1, default 1

const vec2 SUN = vec2(-0.5, 0.27); // from the middle of the top edge
const float SUN_CORE = 0.028, SUN_RIM = 0.06, GLOW_RADIUS = 0.17;
const float MIDDLE = 0.28, LOW = 0.6;

vec3 air(vec2 from_sun) {
    float down = SUN.y + from_sun.y;
    vec3 sky = mix(u_sky_top, u_sky_middle, min(down / MIDDLE, 1.0));
    sky = mix(sky, u_sky_low, smoothstep(0.5 * MIDDLE, LOW, down));
    vec2 in_radii = from_sun / GLOW_RADIUS;
    return mix(sky, u_sky_low, u_sun_glow / (1.0 + dot(in_radii, in_radii)));
}

#ifdef VERTEX
attribute vec2 a_position;

void main() {
    vec2 place = 0.5 * vec2(a_position.x * u_resolution.x / u_resolution.y, 1.0 - a_position.y);
    v_from_sun = place - SUN;
#ifdef LOW_QUALITY
    v_air = air(v_from_sun);
#endif
    gl_Position = vec4(a_position, 1.0, 1.0);
}
#endif

#ifdef FRAGMENT
#include "lib/dither.glsl"

void main() {
#ifdef LOW_QUALITY
    float disc = max(1.0 - dot(v_from_sun, v_from_sun) / (SUN_RIM * SUN_RIM), 0.0);
    gl_FragColor = vec4(v_air + u_sun_glow * disc * disc, 1.0);
#else
    float disc = 1.0 - smoothstep(SUN_CORE, SUN_RIM, length(v_from_sun));
    gl_FragColor = vec4(dither(mix(air(v_from_sun), vec3(1.0), u_sun_glow * disc)), 1.0);
#endif
}
#endif
