// The camera and the air of the voxel scene. Positions count from an anchor near the eye.
#ifndef VOXEL_VIEW
#define VOXEL_VIEW

uniform FINE vec3 u_anchor; // in the world
uniform FINE vec3 u_eye;
uniform FINE vec3 u_sun;         // a unit vector to it
uniform FINE float u_world_size; // voxels from corner to corner
uniform FINE float u_horizon_curve; // 1 over the range at which an endless world ends, or 0

#ifdef VERTEX
uniform mat4 u_projection;
#endif

// The light of the sun.
uniform FINE vec3 u_sunlight; // color, default #ffdca6
// The light of the sky, which fills the shadows.
uniform FINE vec3 u_skylight; // color, default #8ea4d8
// The sky at the horizon, and the haze.
uniform FINE vec3 u_horizon; // color, default #f3e2cb
// The sky overhead.
uniform FINE vec3 u_zenith; // color, default #4a8bd0
// How soon distance fades into the horizon.
uniform FINE float u_haze; // range 0 2, default 0.3

// Patterns that are laid over the world all repeat in this many voxels.
const float PATTERN_PERIOD = 800.0;

// A position in the world, less whole periods: it is as fine far from the origin as near it.
vec3 in_pattern(vec3 position) {
    return position + mod(u_anchor, PATTERN_PERIOD);
}

// 0 in clear air, to 1.
float haze(float range) {
    float depth = u_haze * range / u_world_size;
    float edge = range * u_horizon_curve;
    edge *= edge;
    return 1.0 - max(1.0 - edge * edge, 0.0) / (1.0 + depth * depth);
}

// Sinks endless land behind the horizon, so that it rises into view and does not appear at once.
vec3 over_horizon(vec3 position) {
    const float FROM = 0.6, DEPTH = 20.0;
    float sunk = smoothstep(FROM, 1.0, distance(position.xz, u_eye.xz) * u_horizon_curve);
    position.y -= sunk * max(position.y + u_anchor.y + DEPTH, 0.0);
    return position;
}

// `rise` is the y of a unit direction. Below the horizon is a mirror of above.
vec3 sky_color(float rise) {
    const float LOW_SKY = 0.09; // where it is halfway from the horizon's colour to the zenith's
    const vec3 PALE_BLUE = vec3(0.0, 0.22, 0.26); // keeps the mix of the two from going grey
    float height = abs(rise);
    float blue = height / (height + LOW_SKY);
    return mix(u_horizon, u_zenith, blue) + PALE_BLUE * blue * (1.0 - blue);
}

#endif
