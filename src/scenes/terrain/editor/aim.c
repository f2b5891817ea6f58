/* What the pointer is on. */
#include "scenes/terrain/camera.h"
#include "scenes/terrain/editor/editor.h"

/* How near is on, in points. */
#define NODE_REACH 10
#define EDGE_REACH 7
#define FINGER_REACH 2.2 /* times those */

sward_point editor_pointer(const stage *s) {
    const flat_camera camera = flat_camera_of(s);
    const sward_point pixels = {s->pointer[0] - s->width / 2.0, s->pointer[1] - s->height / 2.0};
    const sward_point point = sward_along(camera.centre, pixels, 1 / camera.zoom);
    const double limit = SWARD_COORDINATE_LIMIT / 2;
    return (sward_point){sward_clamp(point.x, -limit, limit), sward_clamp(point.y, -limit, limit)};
}

sward_point editor_snap(const editor *e, const stage *s, sward_point point) {
    const double grid = settings_number(&s->settings, SET_EDIT_GRID);
    return e->snaps ? (sward_point){round(point.x / grid) * grid + 0.0,
                                    round(point.y / grid) * grid + 0.0}
                    : point;
}

double editor_units(const stage *s, double points) {
    return points * settings_number(&s->settings, SET_UI_SCALE) / flat_camera_of(s).zoom;
}

static double reach(const stage *s, double points) {
    return editor_units(s, settings_index(&s->settings, SET_UI_TOUCH) ? FINGER_REACH * points
                                                                      : points);
}

static target nearest(const ground *g, sward_point point, target_kind kind, double *within) {
    target best = {0};
    for (uint32_t i = 0; i < g->document.figures.count; i++) {
        const sward_place spot =
            (kind == TARGET_NODE ? sward_figure_nearest_node
                                 : sward_figure_nearest_edge)(ground_figure(g, i), point, *within);
        if (spot.node != SWARD_NONE) {
            best = (target){kind, i, spot.node, 0, spot.t};
            *within = spot.distance;
        }
    }
    return best;
}

static target figure_at(const ground *g, sward_point point) {
    target top = {0};
    for (uint32_t i = 0; i < g->document.figures.count; i++) {
        const sward_figure *figure = ground_figure(g, i);
        if ((!top.kind || figure->style >= ground_figure(g, top.figure)->style) &&
            sward_figure_holds(figure, sward_figure_skirt(figure, g->skirt), point))
            top = (target){.kind = TARGET_FIGURE, .figure = i};
    }
    return top;
}

target editor_aim(const editor *e, const ground *g, const stage *s) {
    const sward_point point = editor_pointer(s);
    double within = reach(s, NODE_REACH);
    target found = nearest(g, point, TARGET_NODE, &within);
    for (int32_t handle = 0; e->chosen.kind >= TARGET_NODE && handle < 2; handle++) {
        const sward_node *node = ground_node(g, e->chosen);
        const double distance = sward_distance(sward_add(node->at, node->handles[handle]), point);
        if (distance < within && sward_length(node->handles[handle]) > 0) {
            found = (target){TARGET_HANDLE, e->chosen.figure, e->chosen.node, handle, 0};
            within = distance;
        }
    }
    within = reach(s, EDGE_REACH);
    found = found.kind ? found : nearest(g, point, TARGET_EDGE, &within);
    return found.kind ? found : figure_at(g, point);
}

bool editor_would_close(const editor *e, const ground *g, const stage *s) {
    return e->drawing == DRAWING && ground_figure(g, e->chosen.figure)->nodes.count > 2 &&
           (sward_distance(e->first.at, editor_pointer(s)) < reach(s, NODE_REACH) ||
            sward_same(e->first.at, editor_snap(e, s, editor_pointer(s))));
}
