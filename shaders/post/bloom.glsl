// Bright things glow. A buffer blurs them across, and the last draw blurs that up and down.

// How bright a pixel must be to glow.
uniform float u_bloom_threshold; // range 0 1, default 0.72

// How bright the glow is.
uniform float u_bloom_strength; // range 0 3, default 1

// How far it reaches, in heights of the picture.
uniform float u_bloom_radius; // range 0.005 0.1, default 0.035

uniform sampler2D u_scene;
uniform sampler2D u_buffer0;

const int TAPS = 12;

vec3 glow_at(vec2 uv) {
#ifdef BUFFER_0
    vec3 color = texture2D(u_scene, uv).rgb;
    float brightness = dot(color, vec3(0.299, 0.587, 0.114));
    return color * smoothstep(u_bloom_threshold, 1.01, brightness);
#else
    return texture2D(u_buffer0, uv).rgb;
#endif
}

// Each pixel shifts its taps a little, so that they leave no ghosts.
vec3 blur(vec2 uv, vec2 direction) {
    vec2 reach = direction * u_bloom_radius * u_resolution.y / u_resolution;
    float shift = fract(dot(mod(gl_FragCoord.xy, 64.0), vec2(0.7548777, 0.5698403)));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < TAPS; i++) {
        float along = 2.0 * (float(i) + shift) / float(TAPS) - 1.0;
        float weight = 1.0 - along * along;
        sum += vec4(glow_at(uv + along * reach), 1.0) * weight * weight;
    }
    return sum.rgb / sum.a;
}

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
#ifdef BUFFER_0
    gl_FragColor = vec4(blur(uv, vec2(1.0, 0.0)), 1.0);
#else
    vec3 glow = min(u_bloom_strength * blur(uv, vec2(0.0, 1.0)), 1.0);
    gl_FragColor = vec4(1.0 - (1.0 - texture2D(u_scene, uv).rgb) * (1.0 - glow), 1.0);
#endif
}
