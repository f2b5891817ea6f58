#include "scenes/terrain/camera.h"

#define MARGIN 1.06
#define ZOOM_PER_NOTCH 1.2
#define ZOOM_REACH 1e4 /* how far the wheel goes from home, either way */
#define SCREENS_PER_SECOND 0.8

static flat_camera from_values(setting_value centre, setting_value zoom) {
    return (flat_camera){{centre.n[0], centre.n[1]}, zoom.n[0]};
}

flat_camera flat_camera_of(const stage *s) {
    return from_values(settings_value(&s->settings, SET_CAMERA_CENTER),
                       settings_value(&s->settings, SET_CAMERA_ZOOM));
}

flat_camera flat_camera_home(const stage *s) {
    return from_values(s->settings.items[SET_CAMERA_CENTER].initial,
                       s->settings.items[SET_CAMERA_ZOOM].initial);
}

void flat_camera_frame(stage *s, sward_box subject, double rim, bool covers) {
    const sward_point centre = sward_between(subject.min, subject.max, 0.5);
    const sward_point size = sward_sub(subject.max, subject.min);
    const double across = s->width / (size.x + 2 * rim);
    const double down = s->height / (size.y + 2 * rim);
    settings_suggest(&s->settings, SET_CAMERA_CENTER, (setting_value){{centre.x, centre.y}});
    settings_suggest(
        &s->settings, SET_CAMERA_ZOOM,
        (setting_value){{covers ? sward_max(across, down) : sward_min(across, down) / MARGIN}});
}

sward_box flat_camera_sees(const stage *s) {
    const flat_camera camera = flat_camera_of(s);
    const sward_point half = sward_scale((sward_point){s->width, s->height}, 0.5 / camera.zoom);
    return (sward_box){sward_sub(camera.centre, half), sward_add(camera.centre, half)};
}

void flat_camera_steer(stage *s, const steering *input) {
    flat_camera camera = flat_camera_of(s);
    const double speed = SCREENS_PER_SECOND * s->height;
    const sward_point pixels = {input->travel[0] * speed - input->drag[0] - input->slide[0],
                                -input->travel[2] * speed - input->drag[1] - input->slide[1]};
    camera.centre = sward_along(camera.centre, pixels, 1 / camera.zoom);

    /* The point under the pointer stays there. */
    const double home = flat_camera_home(s).zoom;
    const double zoom = sward_clamp(camera.zoom * pow(ZOOM_PER_NOTCH, input->zoom),
                                    sward_min(home / ZOOM_REACH, camera.zoom),
                                    sward_max(home * ZOOM_REACH, camera.zoom));
    const sward_point pointer = {s->pointer[0] - s->width / 2.0, s->pointer[1] - s->height / 2.0};
    camera.centre = sward_along(camera.centre, pointer, 1 / camera.zoom - 1 / zoom);

    settings_put(&s->settings, SET_CAMERA_CENTER,
                 (setting_value){{camera.centre.x, camera.centre.y}});
    settings_put(&s->settings, SET_CAMERA_ZOOM, (setting_value){{zoom}});
}
