// What shines on a model, in linear light. For either stage, but not for both.
#ifndef MODEL_LAMPS
#define MODEL_LAMPS

uniform mat3 u_ambient_ahead, u_ambient_behind; // a column for the light along each axis
uniform vec3 u_sun;                             // a unit vector to it

// The file's lights, a column each. If there are none, the sun shines.
const int MOST_LIGHTS = 4;
#ifdef NO_LAMPS
const int u_light_count = 0;
#else
uniform int u_light_count;
#endif
uniform mat4 u_light_places, u_light_colors, u_light_cones;

// The colour of the sun.
uniform vec3 u_sun_color; // color, default #ffeccd
// The strength of the sun, or of the file's lights.
uniform float u_direct; // range 0 4, default 1.35
// The strength of the light from the sky box.
uniform float u_ambient; // range 0 2, default 0.95

// A unit vector to the lamp, and then the share of its light that arrives.
vec4 lamp_beam(vec4 place, vec4 cone, vec3 position) {
    const float TINY = 1e-6;
    const float MOST_GAIN = 16.0; // within a quarter of the model's size, a lamp is no brighter
    vec3 offset = place.xyz - position * place.w;
    float fall = inversesqrt(max(dot(offset, offset), TINY));
    float within = clamp(dot(cone, vec4(-offset * fall, 1.0)), 0.0, 1.0);
    return vec4(offset * fall, min(fall * fall, MOST_GAIN) * within * within);
}

// The eye discounts some of the sky's own colour, and a model's should stay true.
vec3 ambient(vec3 normal) {
    const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);
    const float ADAPTED = 0.4;
    vec3 ahead = max(normal, 0.0), behind = min(normal, 0.0);
    vec3 light = u_ambient_ahead * (ahead * ahead) + u_ambient_behind * (behind * behind);
    return mix(light, vec3(dot(light, LUMA)), ADAPTED);
}

#endif
