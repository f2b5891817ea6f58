#include <stdio.h>

#include "scenes/terrain/camera.h"
#include "scenes/terrain/editor/editor.h"
#include "scenes/terrain/layout.h"

/* What the pointer is on. */

/* How near is on, in points. */
#define NODE_REACH 10
#define EDGE_REACH 7
#define GRIP_GAP 12      /* from the selection to its grips */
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
    uint32_t highest = 0;
    for (uint32_t i = 0; i < l->content.splines.count; i++) {
        const sward_spline *spline = level_spline(l, i);
        const uint32_t group = sward_group_of(spline->style, spline->order);
        if (group >= highest &&
            sward_spline_holds(spline, sward_spline_skirt(spline, l->skirt), point)) {
            top = (target){.kind = TARGET_SPLINE, .spline = i};
            highest = group;
        }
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

sward_point editor_grip_place(const editor *e, const context *c, grip which) {
    const double gap = reach(c, GRIP_GAP);
    const sward_box box = sward_box_grow(e->selection.bounds, gap);
    if (which == GRIP_TURN)
        return (sward_point){(box.min.x + box.max.x) / 2, box.min.y - 2 * gap};
    return (sward_point){which & 1 ? box.max.x : box.min.x, which & 2 ? box.max.y : box.min.y};
}

grip editor_find_grip(const editor *e, const context *c) {
    for (grip which = 0; e->selection.node_count > 1 && which <= GRIP_TURN; which++)
        if (sward_distance(editor_grip_place(e, c, which), editor_pointer(c)) <
            reach(c, NODE_REACH))
            return which;
    return GRIP_BOX;
}

/* The UV and texel under the pointer. */

edit_line editor_read_out(const level *l, sward_point point) {
    edit_line line = {""};
    sward_terrain_texel seen;
    if (!l->live.terrain || !sward_terrain_texel_at(l->live.terrain, point, &seen))
        return line;
    style_parts parts;
    layout_parts(l->live.images, seen.chunk->layer.style, &parts);
    const sward_name name = seen.decoration.placement.name[0]
                                ? sward_name_of(seen.decoration.placement.name)
                                : style_part_name(&parts.items[seen.chunk->part]);
    snprintf(line.text, sizeof line.text,
             "at %.1f, %.1f   %.63s   uv %.3f, %.3f   texel %d, %d   #%02x%02x%02x%02x", point.x,
             point.y, name.text, seen.uv.x, seen.uv.y, (int)seen.x, (int)seen.y, seen.colour[0],
             seen.colour[1], seen.colour[2], seen.colour[3]);
    return line;
}

bool editor_find_plant(const level *l, sward_point point, sward_terrain_decoration *found) {
    sward_terrain_decoration seen;
    if (!l->live.terrain || !sward_terrain_decoration_at(l->live.terrain, point, &seen) ||
        (seen.index != SWARD_NONE && seen.index >= l->content.placements.count))
        return false;
    *found = seen;
    return true;
}
