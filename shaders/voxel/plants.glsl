// Plants, lit at their vertices. Each vertex lies at an offset from a pivot, into which it shrinks
// outside its own ranges.
#include "voxel/view.glsl"

varying vec2 v_uv;
varying vec4 v_light; // a: the haze
#ifndef LOW_QUALITY
varying vec3 v_patch; // the place in the ground's broad tint, and how much of that it takes
#endif

#ifdef VERTEX
#include "voxel/light.glsl"
#include "voxel/wander.glsl"

// How far the wind bends the plants.
uniform float u_wind; // range 0 3, default 1
// How quickly its gusts pass.
uniform float u_gusts; // range 0 3, default 1

uniform vec4 u_batch;       // its origin, and voxels to a unit of a_position
uniform float u_plant_reach; // what every range is multiplied by
uniform vec3 u_right, u_up;  // the camera's, of unit length

attribute vec4 a_position; // the pivot; w: the ranges that it is seen to and from
attribute vec4 a_data;     // the offset; w: sun and sky
attribute vec2 a_uv;
attribute vec4 a_normal; // w: 0 is fixed, 1 an upright card, and 2 a card that faces the eye
attribute vec4 a_color;  // halved; a: the square root of its sway

// The low byte and the high.
vec2 bytes_of(float pair) {
    float high = floor(pair / 256.0);
    return vec2(pair - 256.0 * high, high);
}

// A far form has grown before the near one starts to shrink, so that there is no gap between them.
float growth(float range) {
    const float CLASSES_PER_OCTAVE = 16.0, FADE = 6.0;
    vec2 limits = bytes_of(a_position.w);
    float here = CLASSES_PER_OCTAVE * log2(max(range / u_plant_reach, 1.0));
    return clamp(min(limits.x - here, here - limits.y + 2.0 * FADE) / FADE, 0.0, 1.0);
}

// Gusts roll over the land, and each plant flutters in them.
vec3 wind_at(vec3 place) {
    const vec3 DOWNWIND = vec3(0.9, -0.15, -0.4), CROSSWIND = vec3(0.2, 0.1, 0.45);
    // Whole waves to a period, as in waves_at().
    const mat3 WAVES = mat3(-19.0, -61.0, 290.0, 0.0, 23.0, 170.0, 8.0, 37.0, 370.0);
    const vec3 RATES = vec3(0.21, 0.43, 0.7);
    vec3 waves = sine(WAVES * place / PATTERN_PERIOD + fract(RATES * u_gusts * u_time));
    float gust = 0.35 + 0.5 * waves.x + 0.3 * waves.y;
    return u_wind * (DOWNWIND * gust + CROSSWIND * waves.z * (0.4 + 0.5 * gust));
}

// It follows the slope, and leans back from an eye that looks down on it.
vec3 upright(vec3 offset, vec3 ground) {
    const float LEAN = 0.9;
    vec3 across = u_right * offset.x;
    across.y -= dot(ground.xz, across.xz) / max(ground.y, 0.5);
    return across + normalize(vec3(0.0, 1.0, 0.0) + LEAN * u_up) * offset.y;
}

void main() {
    const float OFFSET_ZERO = 32768.0, OFFSET_STEPS = 256.0, NORMAL_STEPS = 64.0;
    const float ROUNDNESS = 0.75, BULGE = 0.3;
    const float GLOW = 0.25; // of the sun through leaves
    const float CLEARING = 3.0; // voxels round the eye, in which leaves would hide everything
    const vec3 NUDGE = vec3(0.0, 1e-3, 0.0);
    vec3 pivot = u_batch.xyz + a_position.xyz * u_batch.w;
    vec3 offset = (a_data.xyz - OFFSET_ZERO) / OFFSET_STEPS;
    vec3 normal = a_normal.xyz / NORMAL_STEPS;
    float range = distance(u_eye, pivot);
    float is_upright = float(a_normal.w == 1.0);
    if (a_normal.w == 2.0) {
        vec3 back = cross(u_right, u_up);
        offset = mat3(u_right, u_up, back) * offset;
        normal += ROUNDNESS * normalize(offset + NUDGE) + BULGE * back + GLOW * u_sun;
        offset *= clamp(range / CLEARING - 1.0, 0.0, 1.0);
    } else if (a_normal.w == 1.0) {
        offset = upright(offset, normal);
    }
    vec3 place = in_pattern(pivot);
    offset += a_color.a * a_color.a * wind_at(place);
    gl_Position = u_projection * vec4(over_horizon(pivot + growth(range) * offset), 1.0);

    vec3 light = 2.0 * a_color.rgb * matte_light(normalize(normal + NUDGE), bytes_of(a_data.w) / 255.0);
#ifdef LOW_QUALITY
    const vec3 PATCHES = vec3(0.13);
    light *= patch_tint(is_upright * dot(waves_at(place).quick, PATCHES));
#else
    v_patch = vec3((place.xz + place.y) / (PATTERN_PERIOD / 4.0), is_upright);
#endif
    float distant = haze(range);
    v_light = vec4(light * (1.0 - distant), distant);
    v_uv = a_uv;
}
#endif

#ifdef FRAGMENT
#ifndef LOW_QUALITY
#include "voxel/light.glsl"
#endif

uniform sampler2D u_plant;

void main() {
    vec4 texel = texture2D(u_plant, v_uv);
#ifndef LOW_QUALITY
    texel.rgb = mix(texel.rgb, patchy(texel.rgb, v_patch.xy), v_patch.z);
#endif
    if (texel.a < 0.5)
        discard;
    gl_FragColor = vec4(texel.rgb * v_light.rgb + u_horizon * v_light.a, 1.0);
}
#endif
