// Points that need no state: fireworks once the game is won, gold dust round the eye when a gem has
// just been found, or else crumbs from the latest dab.
#include "scene.glsl"

varying vec4 v_color;

#ifdef VERTEX
uniform vec4 u_burst;       // where the dab was, and when
uniform float u_height;     // of the window, in pixels
attribute float a_position; // from 0 to 1

const float LIFE = 0.9, GRAVITY = 18.0;

void fling(vec3 from, float start, vec3 velocity, vec3 color, float size) {
    float age = u_state.x - start;
    gl_Position = project(from + velocity * age - vec3(0.0, 0.5 * GRAVITY * age * age, 0.0));
    gl_PointSize = u_height * min(size / max(gl_Position.w, 0.1), 0.03);
    v_color = vec4(color, 1.0) * clamp(3.0 * (LIFE - age), 0.0, 1.0) * sign(start);
}

void main() {
    vec3 random = fract(a_position * a_position * vec3(4371.3, 9713.7, 7137.1) + u_burst.w);
    vec3 upward = random - vec3(0.5, 0.0, 0.5);
    float shot = floor(u_state.x / LIFE);
    if (u_state.y > 0.0) {
        fling(u_eye + u_axes * vec3(14.0 * sin(2.4 * shot), 12.0, 36.0), shot * LIFE,
              16.0 * normalize(random - 0.5), 0.25 + goal_color(mod(shot, 4.0)), 0.5);
    } else if (u_state.z > 0.0 && u_state.x - u_state.z < LIFE) {
        fling(u_eye + 2.0 * u_axes[2], u_state.z, 9.0 * upward, GOLD + 0.4 * random.x, 0.04);
        gl_Position.z = -0.99 * gl_Position.w; // in front of the hole's walls
    } else {
        fling(u_burst.xyz, u_burst.w, 12.0 * upward, vec3(0.42, 0.32, 0.22) * (0.6 + random.x), 0.1);
    }
}
#endif

#ifdef FRAGMENT
void main() {
    gl_FragColor = v_color * (1.0 - smoothstep(0.35, 0.5, length(gl_PointCoord - 0.5)));
}
#endif
