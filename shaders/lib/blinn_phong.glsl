// J. Blinn, "Models of Light Reflection for Computer Synthesized Pictures", 1977.
#ifndef LIB_BLINN_PHONG
#define LIB_BLINN_PHONG

// The diffuse and specular terms. All three directions are unit vectors from the surface.
vec2 blinn_phong(vec3 normal, vec3 to_light, vec3 to_eye, float shininess) {
    float diffuse = max(dot(normal, to_light), 0.0);
    float alignment = max(dot(normal, normalize(to_light + to_eye)), 0.0);
    return vec2(diffuse, diffuse * pow(alignment, shininess));
}

#endif
