// The brush's cursor: a ring where its sphere meets the ground, and a faint tint inside.
#ifndef VOXEL_BRUSH
#define VOXEL_BRUSH

#include "lib/frame.glsl"
#include "voxel/view.glsl"

uniform vec4 u_brush; // its centre from the anchor, and its radius in voxels or 0 for none
uniform vec3 u_brush_color;

// How many pixels a point of the ground lies outside the ring, found without derivatives.
float pixels_outside_brush(vec3 to_eye, vec3 normal) {
    const float VIEW_HEIGHT = 0.73; // at a range of 1, with the default field of view
    const float LEAST = 0.05;       // keeps the divisions finite
    vec3 from_centre = u_eye - to_eye - u_brush.xyz;
    float reach = max(length(from_centre), LEAST), range = length(to_eye);
    vec3 outward = from_centre / reach, view = to_eye / range;
    // How `reach` grows for a step across the picture, as the ground slopes away from the eye.
    vec3 growth = outward - normal * dot(outward, view) / max(dot(normal, view), LEAST);
    float pixel = range * VIEW_HEIGHT / u_resolution.y;
    return (reach - u_brush.w) / (pixel * max(length(growth), LEAST));
}

// `to_eye` is the whole way from the point to the eye.
vec3 under_brush(vec3 color, vec3 to_eye, vec3 normal) {
    const float RING = 1.6, OUTLINE = 3.2; // half widths, in pixels
    const float TINT = 0.16, OUTLINE_SHADE = 0.4;
    if (u_brush.w <= 0.0)
        return color;
    float outside = pixels_outside_brush(to_eye, normal);
    color = mix(color, u_brush_color, TINT * step(outside, 0.0));
    color *= 1.0 - OUTLINE_SHADE * clamp(OUTLINE - abs(outside), 0.0, 1.0);
    return mix(color, u_brush_color, clamp(RING - abs(outside), 0.0, 1.0));
}

#endif
