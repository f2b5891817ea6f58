#include "scenes/terrain/camera.h"

#include "scenes/terrain/settings.h"

#define ZOOM_PER_NOTCH 1.2
#define ZOOM_REACH 1e4 /* how far the wheel goes from home, either way */
#define SCREENS_PER_SECOND 0.8
#define SLIGHT_SHIFT 0.1F /* less would only crop a picture that fills the window */

static camera2d from_values(setting_value centre, setting_value zoom) {
    return (camera2d){{centre.n[0], centre.n[1]}, zoom.n[0]};
}

camera2d camera2d_of(const context *c) {
    return from_values(settings_value(c->settings, &SET_CAMERA_CENTER),
                       settings_value(c->settings, &SET_CAMERA_ZOOM));
}

static camera2d fit(const context *c, free_area area, sward_box subject, sward_point rim,
                    bool covers) {
    for (size_t i = 0; covers && i < 2; i++) {
        area.size[i] = 1;
        area.shift[i] = fabsf(area.shift[i]) < SLIGHT_SHIFT ? 0 : area.shift[i];
    }
    const sward_point size = sward_sub(subject.max, subject.min);
    const double across = c->viewport.width * (double)area.size[0] / (size.x + 2 * rim.x);
    const double down = c->viewport.height * (double)area.size[1] / (size.y + 2 * rim.y);
    const double zoom =
        covers ? sward_max(across, down) : sward_min(across, down) / CAMERA2D_MARGIN;
    const sward_point shift = {c->viewport.width * (double)area.shift[0],
                               c->viewport.height * (double)area.shift[1]};
    const sward_point centre =
        sward_along(sward_between(subject.min, subject.max, 0.5), shift, zoom > 0 ? -1 / zoom : 0);
    return (camera2d){centre, zoom};
}

static camera2d suggest(context *c, camera2d home) {
    settings_suggest(c->settings, &SET_CAMERA_CENTER,
                     (setting_value){{home.centre.x, home.centre.y}});
    settings_suggest(c->settings, &SET_CAMERA_ZOOM, (setting_value){{home.zoom}});
    return from_values(settings_at(c->settings, &SET_CAMERA_CENTER)->initial,
                       settings_at(c->settings, &SET_CAMERA_ZOOM)->initial);
}

camera2d camera2d_frame(context *c, sward_box subject, sward_point rim, bool covers) {
    const free_area area =
        viewport_free_area(&c->viewport, c->settings, &SET_CAMERA_CENTER, &SET_CAMERA_ZOOM);
    const camera2d bare = suggest(c, fit(c, (free_area){{1, 1}, {0, 0}}, subject, rim, covers));
    suggest(c, fit(c, area, subject, rim, covers));
    return bare;
}

sward_box camera2d_sees(const context *c) {
    const camera2d camera = camera2d_of(c);
    const sward_point half =
        sward_scale((sward_point){c->viewport.width, c->viewport.height}, 0.5 / camera.zoom);
    return (sward_box){sward_sub(camera.centre, half), sward_add(camera.centre, half)};
}

void camera2d_steer(context *c, const steering *input) {
    camera2d camera = camera2d_of(c);
    const double speed = SCREENS_PER_SECOND * c->viewport.height;
    const sward_point pixels = {input->travel[0] * speed - input->drag[0] - input->slide[0],
                                -input->travel[2] * speed - input->drag[1] - input->slide[1]};
    camera.centre = sward_along(camera.centre, pixels, 1 / camera.zoom);

    /* The point under the pointer stays there. */
    const double home = settings_at(c->settings, &SET_CAMERA_ZOOM)->initial.n[0];
    const double zoom = sward_clamp(camera.zoom * pow(ZOOM_PER_NOTCH, input->zoom),
                                    sward_min(home / ZOOM_REACH, camera.zoom),
                                    sward_max(home * ZOOM_REACH, camera.zoom));
    const sward_point pointer = {c->viewport.pointer[0] - c->viewport.width / 2.0,
                                 c->viewport.pointer[1] - c->viewport.height / 2.0};
    camera.centre = sward_along(camera.centre, pointer, 1 / camera.zoom - 1 / zoom);

    settings_put(c->settings, &SET_CAMERA_CENTER,
                 (setting_value){{camera.centre.x, camera.centre.y}});
    settings_put(c->settings, &SET_CAMERA_ZOOM, (setting_value){{zoom}});
}
