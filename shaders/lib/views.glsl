// The debug views. One of VIEW_LIT, VIEW_ALBEDO, ... is defined. For fragment shaders.
#ifndef LIB_VIEWS
#define LIB_VIEWS

// A flat colour for each material, a golden turn of hue from the last.
vec3 material_color(float material) {
    const float GOLDEN_ANGLE = 2.3999632;
    const vec3 HUES = vec3(2.0943951, 0.0, 4.1887902);
    return 0.55 + 0.4 * cos(material * GOLDEN_ANGLE + HUES);
}

// `texel` is premultiplied. The checker and mip views have repainted the texture itself.
vec4 view_color(vec4 texel, vec2 uv, vec3 normal, vec3 flat_color) {
#if defined(VIEW_UV)
    return vec4(fract(uv), 0.0, 1.0);
#elif defined(VIEW_NORMALS)
    return vec4(0.5 + 0.5 * normal, 1.0);
#elif defined(VIEW_FACING)
    const vec3 FRONT = vec3(0.25, 0.4, 0.9), BACK = vec3(0.9, 0.2, 0.2);
    const vec3 LAMP = vec3(-0.1, 0.2, 0.1);
    return vec4((gl_FrontFacing ? FRONT : BACK) * (0.8 + dot(normal, LAMP)), 1.0);
#elif defined(VIEW_MATERIALS) || defined(VIEW_WIRE)
    return vec4(flat_color, 1.0);
#elif defined(VIEW_OVERDRAW)
    const vec3 ONE_LAYER = vec3(0.25, 0.125, 0.0625);
    return vec4(ONE_LAYER, 1.0);
#else
    return texel;
#endif
}

#endif
