// A model's material. For fragment shaders.
#ifndef MODEL_MATERIAL
#define MODEL_MATERIAL

uniform sampler2D u_color_map, u_normal_map, u_emission_map, u_surface_map, u_occlusion_map;
uniform FINE vec4 u_base_color; // linear, as u_emission is
uniform FINE vec3 u_emission;
uniform vec3 u_finish;    // roughness, metal, and the strength of the occlusion map
uniform vec4 u_bump_axes; // the normal map's right and up, in tangents and bitangents
uniform float u_cutoff;
uniform bool u_textured, u_blended;

// Where the program promises a value, a constant lets the compiler drop what is not needed.
#ifdef PLAIN_TEXELS
const vec4 u_exact = vec4(0.0);
const bool u_premultiplied = false;
#else
uniform vec4 u_exact; // with filter=nearest, the colour map's size and its two wrap modes
uniform bool u_premultiplied;
#endif
uniform vec2 u_extent; // the part of its texture that an exact colour map takes
#ifdef NO_UNLIT
const bool u_unlit = false;
#else
uniform bool u_unlit;
#endif

// The strength of the normal maps.
uniform float u_relief; // range 0 3, default 1
// Turns every surface into a mirror.
uniform float u_chrome; // range 0 1, default 0

vec3 to_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 to_srgb(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// The middle of the very texel that a pick finds. ES2 cannot wrap a texture of any size itself.
vec2 exact_uv(vec2 uv) {
    const float CLAMP = 1.0, MIRROR = 2.0;
    vec2 mirrored = 1.0 - abs(1.0 - 2.0 * fract(0.5 * uv));
    vec2 wrapped = mix(fract(uv), mirrored, step(MIRROR, u_exact.zw));
    wrapped = mix(wrapped, clamp(uv, 0.0, 1.0), vec2(equal(u_exact.zw, vec2(CLAMP))));
    return (min(floor(wrapped * u_exact.xy), u_exact.xy - 1.0) + 0.5) / u_exact.xy * u_extent;
}

#if defined(ES3) && !defined(LOW_QUALITY)
#define FILTERS_LIGHT
// The colour map again, as linear light, if u_has_light.
uniform sampler2D u_color_light;
#ifdef NO_LIGHT_TEXELS
const bool u_has_light = false;
#else
uniform bool u_has_light;
#endif

// With straight alpha. Under LIGHT_TEXELS the surface reads this in place of color_texel().
vec4 light_texel(vec2 uv) {
#ifdef NO_COLOR_MAP
    return vec4(1.0);
#else
    vec4 light = texture2D(u_color_light, uv);
    return u_premultiplied ? vec4(light.rgb / max(light.a, 1.0 / 255.0), light.a) : light;
#endif
}
#endif

// sRGB, with straight alpha.
vec4 color_texel(vec2 uv) {
#ifdef NO_COLOR_MAP
    return vec4(1.0);
#else
#ifdef FILTERS_LIGHT
    if (u_has_light) {
        vec4 light = light_texel(uv);
        return vec4(to_srgb(light.rgb), light.a);
    }
#endif
    vec4 texel = texture2D(u_color_map, u_exact.x > 0.0 ? exact_uv(uv) : uv);
    return u_premultiplied ? vec4(texel.rgb / max(texel.a, 1.0 / 255.0), texel.a) : texel;
#endif
}

// `tangent.w` is -1 where the UVs are mirrored.
vec3 bumped(vec3 normal, vec4 tangent, vec2 uv) {
#ifdef NO_NORMAL_MAP
    return normal;
#else
    const float LEAST_RISE = 0.05;
    vec3 slope = texture2D(u_normal_map, uv).xyz * (255.0 / 127.0) - 128.0 / 127.0;
    vec2 lean = u_relief * (slope.x * u_bump_axes.xy + slope.y * u_bump_axes.zw);
    vec3 bitangent = cross(normal, tangent.xyz) * (tangent.w < 0.0 ? -1.0 : 1.0);
    return normalize(lean.x * tangent.xyz + lean.y * bitangent + max(slope.z, LEAST_RISE) * normal);
#endif
}

#endif
