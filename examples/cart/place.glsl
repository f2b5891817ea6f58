// Where a point of a turned and moved thing is. For vertex shaders.
uniform vec4 u_camera; // the middle of the window, and half its size
uniform vec3 u_place;  // x, y and the angle

vec2 in_world(vec2 point) {
    float c = cos(u_place.z), s = sin(u_place.z);
    return u_place.xy + mat2(c, s, -s, c) * point;
}

vec4 on_screen(vec2 point) {
    return vec4((point - u_camera.xy) / u_camera.zw * vec2(1.0, -1.0), 0.0, 1.0);
}
