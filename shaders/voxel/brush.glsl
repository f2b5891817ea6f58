// The brush's cursor: a ring where its sphere meets the ground, and a faint tint inside.
#ifndef VOXEL_BRUSH
#define VOXEL_BRUSH

#include "lib/frame.glsl"
#include "voxel/view.glsl"

uniform FINE vec4 u_brush; // its centre from the anchor, and its radius in voxels or 0 for none
uniform FINE vec3 u_brush_color;

// How many voxels a point of the ground lies outside the ring, and how many a pixel spans there,
// found without derivatives. `to_eye` is the whole way from the point to the eye.
vec2 outside_brush(vec3 to_eye, vec3 normal) {
    const float VIEW_HEIGHT = 0.73; // at a range of 1, with the default field of view
    const float LEAST = 0.05;       // keeps the divisions finite
    vec3 from_centre = u_eye - to_eye - u_brush.xyz;
    float reach = max(length(from_centre), LEAST), range = length(to_eye);
    vec3 outward = from_centre / reach, view = to_eye / range;
    // How `reach` grows for a step across the picture, as the ground slopes away from the eye.
    vec3 growth = outward - normal * dot(outward, view) / max(dot(normal, view), LEAST);
    float pixel = range * VIEW_HEIGHT / u_resolution.y;
    return vec2(reach - u_brush.w, pixel * max(length(growth), LEAST));
}

// Premultiplied. `outside` is from outside_brush().
vec4 brush_ink(vec2 outside) {
    const float RING = 1.6, OUTLINE = 3.2; // half widths, in pixels
    const float TINT = 0.16, OUTLINE_SHADE = 0.4;
    const vec4 BLACK = vec4(0.0, 0.0, 0.0, 1.0);
    float pixels = outside.x / outside.y;
    vec4 bright = vec4(u_brush_color, 1.0);
    vec4 ink = bright * TINT * step(pixels, 0.0);
    ink = mix(ink, BLACK, OUTLINE_SHADE * clamp(OUTLINE - abs(pixels), 0.0, 1.0));
    return mix(ink, bright, clamp(RING - abs(pixels), 0.0, 1.0));
}

vec3 under_brush(vec3 color, vec3 to_eye, vec3 normal) {
    if (u_brush.w <= 0.0)
        return color;
    vec4 ink = brush_ink(outside_brush(to_eye, normal));
    return color * (1.0 - ink.a) + ink.rgb;
}

#endif
