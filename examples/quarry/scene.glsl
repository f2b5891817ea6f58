// What the shaders share: the eye, the sky, the sea, the haze and the game's state.
uniform FINE vec3 u_eye, u_sun;
uniform FINE mat3 u_axes; // the eye's right, up and forward
uniform FINE vec2 u_zoom;
uniform FINE vec4 u_state;    // the time; the score, or 0; the latest gem's time; how full the bag is
uniform FINE vec4 u_goals[4]; // three gems and the beacon; w is 0 once it has been reached

const vec3 SUNLIGHT = vec3(1.0, 0.88, 0.68), GOLD = vec3(1.0, 0.78, 0.25);

vec4 project(vec3 position) {
    const float NEAR = 0.15;
    vec3 seen = (position - u_eye) * u_axes;
    return vec4(seen.xy * u_zoom, seen.z - 2.0 * NEAR, seen.z);
}

vec3 goal_color(float number) {
    return number < 0.5   ? vec3(1.0, 0.2, 0.35)
           : number < 1.5 ? vec3(0.2, 1.0, 0.55)
           : number < 2.5 ? vec3(0.65, 0.35, 1.0)
                          : GOLD;
}

vec3 sky(vec3 ray) {
    const vec3 HORIZON = vec3(0.78, 0.86, 0.92), ZENITH = vec3(0.17, 0.4, 0.78);
    const float GLOW = 0.06;
    vec3 clear = mix(ZENITH, HORIZON, exp(-3.5 * max(ray.y, 0.0)));
    return mix(clear, vec3(1.0, 0.94, 0.8), GLOW / (GLOW + 1.0 - dot(ray, u_sun)));
}

vec3 hazy(vec3 color, vec3 ray, float range) {
    const float CLEAR_RANGE = 520.0;
    return mix(sky(ray), color, exp(-pow(range / CLEAR_RANGE, 1.8)));
}

// The sea is the plane y = 0, with no mesh. The ray goes through `depth` of water to the `bed`.
vec3 sea(vec3 ray, vec3 bed, float depth) {
    const vec3 DEEP = vec3(0.03, 0.24, 0.38), MURK = vec3(0.42, 0.13, 0.11);
    float range = u_eye.y / max(-ray.y, 1e-4), time = u_state.x;
    vec2 place = u_eye.xz + range * ray.xz;
    vec2 swell = sin(0.37 * place.yx + 0.21 * place + time);
    vec2 slope = sin(1.1 * place + 1.7 * swell - 1.6 * time) + swell;
    vec3 normal = normalize(vec3(slope.x, 22.0 + range * min(0.1 + 0.004 * range, 4.0), slope.y));
    vec3 mirrored = reflect(ray, normal);
    float gloss = 0.03 + 0.75 * pow(1.0 - abs(dot(ray, normal)), 5.0);
    vec3 color = mix(mix(DEEP, bed, exp(-depth * MURK)), sky(mirrored), gloss * min(depth, 1.0));
    color += SUNLIGHT * pow(max(dot(mirrored, u_sun), 0.0), 300.0);
    return hazy(color, ray, range);
}

// A cut stone about 1 wide each way, premultiplied. Its facets go by as `turn` grows.
vec4 gem(vec2 at, vec3 color, float turn) {
    const float GIRDLE = 0.3, TABLE = 0.75;
    float width = at.y < GIRDLE ? (at.y + 1.0) / (GIRDLE + 1.0) : 1.0 - (at.y - GIRDLE);
    float cover = smoothstep(0.0, 0.06, min(width - abs(at.x), TABLE - at.y));
    float facet = floor(1.3 * asin(clamp(at.x / max(width, 0.01), -1.0, 1.0)) + turn) - turn;
    float shine = 0.5 + 0.5 * cos(1.6 * facet + 1.8);
    return cover * vec4(color * (0.5 + 0.5 * shine) + (at.y < GIRDLE ? 0.15 : 0.55) * shine, 1.0);
}
