#include <stdio.h>

#include "scenes/terrain/camera.h"
#include "scenes/terrain/editor/editor.h"

/* What the pointer is on. */

/* How near is on, in points. */
#define NODE_REACH 10
#define EDGE_REACH 7
#define FINGER_REACH 2.2 /* times those */

sward_point editor_pointer(const context *c) {
    const camera2d camera = camera2d_of(c);
    const sward_point pixels = {c->viewport.pointer[0] - c->viewport.width / 2.0,
                                c->viewport.pointer[1] - c->viewport.height / 2.0};
    const sward_point point = sward_along(camera.centre, pixels, 1 / camera.zoom);
    const double limit = SWARD_COORDINATE_LIMIT / 2;
    return (sward_point){sward_clamp(point.x, -limit, limit), sward_clamp(point.y, -limit, limit)};
}

sward_point editor_snap(const editor *e, const context *c, sward_point point) {
    const double grid = settings_number(c->settings, &SET_EDIT_GRID);
    return e->snaps ? (sward_point){round(point.x / grid) * grid + 0.0,
                                    round(point.y / grid) * grid + 0.0}
                    : point;
}

double editor_units(const context *c, double points) {
    return points * settings_number(c->settings, &SET_UI_SCALE) / camera2d_of(c).zoom;
}

static double reach(const context *c, double points) {
    return editor_units(c, settings_index(c->settings, &SET_UI_TOUCH) ? FINGER_REACH * points
                                                                      : points);
}

static target nearest(const level *l, sward_point point, target_kind kind, double *within) {
    target best = {0};
    for (uint32_t i = 0; i < l->content.splines.count; i++) {
        const sward_place spot =
            (kind == TARGET_NODE ? sward_spline_nearest_node
                                 : sward_spline_nearest_edge)(level_spline(l, i), point, *within);
        if (spot.node != SWARD_NONE) {
            best = (target){kind, i, spot.node, 0, spot.t};
            *within = spot.distance;
        }
    }
    return best;
}

static target spline_at(const level *l, sward_point point) {
    target top = {0};
    for (uint32_t i = 0; i < l->content.splines.count; i++) {
        const sward_spline *spline = level_spline(l, i);
        if ((!top.kind || spline->style >= level_spline(l, top.spline)->style) &&
            sward_spline_holds(spline, sward_spline_skirt(spline, l->skirt), point))
            top = (target){.kind = TARGET_SPLINE, .spline = i};
    }
    return top;
}

target editor_hit_test(const editor *e, const level *l, const context *c) {
    const sward_point point = editor_pointer(c);
    double within = reach(c, NODE_REACH);
    target found = nearest(l, point, TARGET_NODE, &within);
    for (int32_t handle = 0; e->chosen.kind >= TARGET_NODE && handle < 2; handle++) {
        const sward_node *node = level_node(l, e->chosen);
        const double distance = sward_distance(sward_add(node->at, node->handles[handle]), point);
        if (distance < within && sward_length(node->handles[handle]) > 0) {
            found = (target){TARGET_HANDLE, e->chosen.spline, e->chosen.node, handle, 0};
            within = distance;
        }
    }
    within = reach(c, EDGE_REACH);
    found = found.kind ? found : nearest(l, point, TARGET_EDGE, &within);
    return found.kind ? found : spline_at(l, point);
}

bool editor_would_close(const editor *e, const level *l, const context *c) {
    return e->drawing == DRAWING && level_spline(l, e->chosen.spline)->nodes.count > 2 &&
           (sward_distance(e->first.at, editor_pointer(c)) < reach(c, NODE_REACH) ||
            sward_same(e->first.at, editor_snap(e, c, editor_pointer(c))));
}

/* The UV and texel under the pointer. */

enum { SOLID = 128 }; /* a texel with less alpha lets what is behind it show */

static int32_t texel_at(double coordinate, int32_t size, bool repeats) {
    return sward_clampi(
        (int32_t)floor((repeats ? coordinate - floor(coordinate) : coordinate) * size), 0,
        size - 1);
}

edit_line editor_read_out(editor *e, const level *l, sward_point point) {
    edit_line line = {""};
    for (uint32_t style = (uint32_t)l->content.styles.count; style-- > 0;) {
        if (!(l->images->styles & style_bit(style)) || l->meshes[style].params.width == 0)
            continue;
        sward_style_mesh_probe(&l->meshes[style], point, &e->probe);
        for (sward_texture_slot slot = SWARD_TEXTURE_SLOTS; slot-- > 0;) {
            const level_image *image = level_images_find(l->images, style, slot);
            if (!image || !e->probe.has[slot])
                continue;
            const sward_point uv = e->probe.uvs[slot];
            const int32_t x = texel_at(uv.x, image->pixels.width, image->kind != TEXTURE_SPRITE);
            const int32_t y = texel_at(uv.y, image->pixels.height, image->kind == TEXTURE_TILE);
            const uint8_t *rgba = sward_image_at(&image->pixels, x, y);
            if (slot != SWARD_FILL && rgba[3] < SOLID)
                continue;
            snprintf(line.text, sizeof line.text,
                     "at %.1f, %.1f   %s   uv %.3f, %.3f   texel %d, %d   #%02x%02x%02x%02x",
                     point.x, point.y, sward_texture_slot_name(slot), uv.x, uv.y, (int)x, (int)y,
                     rgba[0], rgba[1], rgba[2], rgba[3]);
            return line;
        }
    }
    return line;
}
