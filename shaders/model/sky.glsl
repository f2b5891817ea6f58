// The sky box.
#include "lib/frame.glsl"
#include "model/view.glsl"

varying vec3 v_ray;

#ifdef VERTEX
attribute vec2 a_position;

void main() {
    const float FLAT_SPREAD = 0.36; // for an orthographic view, whose rays all go one way
    vec2 spread = u_spread.y > 0.0 ? u_spread : FLAT_SPREAD * u_resolution / u_resolution.y;
    v_ray = cube_direction(u_camera * vec3(a_position * spread, -1.0));
    gl_Position = vec4(a_position, 1.0, 1.0);
}
#endif

#ifdef FRAGMENT
#include "lib/dither.glsl"

uniform samplerCube u_sky;

void main() {
    gl_FragColor = vec4(dither(textureCube(u_sky, v_ray).rgb), 1.0);
}
#endif
