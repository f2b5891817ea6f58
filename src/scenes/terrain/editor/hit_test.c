/* What the pointer is on. */
#include "scenes/terrain/camera.h"
#include "scenes/terrain/editor/editor.h"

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
    for (uint32_t i = 0; i < l->content.figures.count; i++) {
        const sward_place spot =
            (kind == TARGET_NODE ? sward_figure_nearest_node
                                 : sward_figure_nearest_edge)(level_figure(l, i), point, *within);
        if (spot.node != SWARD_NONE) {
            best = (target){kind, i, spot.node, 0, spot.t};
            *within = spot.distance;
        }
    }
    return best;
}

static target figure_at(const level *l, sward_point point) {
    target top = {0};
    for (uint32_t i = 0; i < l->content.figures.count; i++) {
        const sward_figure *figure = level_figure(l, i);
        if ((!top.kind || figure->style >= level_figure(l, top.figure)->style) &&
            sward_figure_holds(figure, sward_figure_skirt(figure, l->skirt), point))
            top = (target){.kind = TARGET_FIGURE, .figure = i};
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
            found = (target){TARGET_HANDLE, e->chosen.figure, e->chosen.node, handle, 0};
            within = distance;
        }
    }
    within = reach(c, EDGE_REACH);
    found = found.kind ? found : nearest(l, point, TARGET_EDGE, &within);
    return found.kind ? found : figure_at(l, point);
}

bool editor_would_close(const editor *e, const level *l, const context *c) {
    return e->drawing == DRAWING && level_figure(l, e->chosen.figure)->nodes.count > 2 &&
           (sward_distance(e->first.at, editor_pointer(c)) < reach(c, NODE_REACH) ||
            sward_same(e->first.at, editor_snap(e, c, editor_pointer(c))));
}
