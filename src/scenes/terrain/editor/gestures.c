/* What the pointer does with each tool. */
#include "lib/level/carve.h"
#include "scenes/terrain/editor/editor.h"

#define SLOP 3         /* points that a click may wander before it is a drag */
#define BRUSH_STEP 0.2 /* radii that the brush moves between strokes */

static sward_point place_of(const level *l, target at) {
    const sward_node *node = level_node(l, at);
    return at.kind == TARGET_HANDLE ? sward_add(node->at, node->handles[at.handle]) : node->at;
}

static bool grab(editor *e, level *l, context *c, bool is_second, bool whole) {
    const target before = e->chosen;
    e->chosen = editor_hit_test(e, l, c);
    if (!e->chosen.kind)
        return false;
    if (is_second && e->chosen.kind == TARGET_NODE && before.kind == TARGET_NODE &&
        before.node == e->chosen.node)
        editor_toggle_smooth(e, l, c);
    if (!level_begin_change(l, c->workspace))
        return false;
    if (whole)
        e->chosen.kind = TARGET_SPLINE;
    if (e->chosen.kind == TARGET_EDGE) {
        if (!sward_spline_split(level_spline(l, e->chosen.spline), e->chosen.node, e->chosen.t))
            return false;
        e->chosen.kind = TARGET_NODE;
        e->chosen.node++;
        level_spline_changed(l, e->chosen.spline);
    }
    e->anchor = place_of(l, e->chosen);
    return true;
}

static void drag(const editor *e, level *l, const context *c) {
    const sward_point to =
        editor_snap(e, c, sward_add(e->anchor, sward_sub(editor_pointer(c), e->pressed)));
    const sward_point shift = sward_sub(to, place_of(l, e->chosen));
    if (sward_length(shift) == 0)
        return;
    const sward_spline *spline = level_spline(l, e->chosen.spline);
    for (size_t i = 0; e->chosen.kind == TARGET_SPLINE && i < spline->nodes.count; i++)
        spline->nodes.items[i].at = sward_add(spline->nodes.items[i].at, shift);
    if (e->chosen.kind == TARGET_HANDLE)
        sward_node_move_handle(level_node(l, e->chosen), e->chosen.handle, to);
    else
        level_node(l, e->chosen)->at = to;
    level_spline_changed(l, e->chosen.spline);
}

static bool start_spline(editor *e, level *l, sward_point second) {
    sward_spline spline = {.rule = SWARD_NONZERO, .style = e->style, .is_open = true};
    if (!sward_spline_append(&spline, e->first.at) || !sward_spline_append(&spline, second) ||
        !SWARD_PUSH(l->content.splines, spline)) {
        sward_spline_destroy(&spline);
        return false;
    }
    spline.nodes.items[0] = e->first;
    e->drawing = DRAWING;
    e->chosen = (target){.kind = TARGET_NODE, .spline = (uint32_t)l->content.splines.count - 1};
    return true;
}

/* A drawing is part of the level from its second point, as a path. */
static void draw_point(editor *e, level *l, context *c) {
    const sward_point point = editor_snap(e, c, editor_pointer(c));
    if (!e->drawing) {
        e->chosen = (target){0};
        e->first = (sward_node){.at = point};
        e->drawing = DRAWING_FIRST;
        return;
    }
    const sward_point last = e->drawing == DRAWING ? level_node(l, e->chosen)->at : e->first.at;
    if (sward_distance(point, last) < editor_units(c, SLOP) ||
        !level_begin_change(l, c->workspace)) {
        e->is_held = false;
        e->drawing = e->drawing == DRAWING ? NOT_DRAWING : e->drawing;
        return;
    }
    if (editor_would_close(e, l, c)) {
        level_spline(l, e->chosen.spline)->is_open = e->is_held = false;
        e->chosen.kind = TARGET_SPLINE;
        e->drawing = NOT_DRAWING;
    } else if (e->drawing == DRAWING ? sward_spline_append(level_spline(l, e->chosen.spline), point)
                                     : start_spline(e, l, point)) {
        e->chosen.node++;
    } else {
        return;
    }
    level_spline_changed(l, e->chosen.spline);
}

static void pull_handles(editor *e, level *l, const context *c) {
    sward_node *node = e->drawing == DRAWING ? level_node(l, e->chosen) : &e->first;
    node->is_smooth = true;
    node->handles[SWARD_LEAVING] = sward_sub(editor_snap(e, c, editor_pointer(c)), node->at);
    node->handles[SWARD_ARRIVING] = sward_scale(node->handles[SWARD_LEAVING], -1);
    if (e->drawing == DRAWING)
        level_spline_changed(l, e->chosen.spline);
}

/* Carves from where the brush last was, once it has moved this share of its radius. */
static void stroke(editor *e, level *l, context *c, double least) {
    const sward_stroke whole = {{e->pressed, editor_pointer(c)},
                                settings_number(c->settings, &SET_EDIT_BRUSH),
                                e->tool == TOOL_ADD,
                                e->style,
                                0,
                                l->skirt};
    if (sward_distance(whole.path.from, whole.path.to) < least * whole.radius)
        return;
    e->pressed = whole.path.to;
    uint64_t changed = 0;
    sward_error error;
    if (!sward_carve(&l->content.splines, &whole, &changed, &error))
        workspace_tell(c->workspace, true, "%s: %s", l->base.file.name.text, error.cause);
    level_changed(l, changed);
}

static bool press(editor *e, level *l, context *c, bool is_second, bool is_shifted) {
    e->pressed = editor_pointer(c);
    e->has_moved = false;
    e->is_held = true;
    if (e->tool == TOOL_EDIT)
        return e->is_held = grab(e, l, c, is_second, is_shifted);
    if (e->tool == TOOL_DRAW)
        draw_point(e, l, c);
    else if ((e->is_held = level_begin_change(l, c->workspace)))
        stroke(e, l, c, 0);
    return true;
}

static void right_click(editor *e, level *l, context *c) {
    e->drawing = NOT_DRAWING;
    const target found =
        e->tool == TOOL_EDIT && !e->is_held ? editor_hit_test(e, l, c) : (target){0};
    if (found.kind == TARGET_NODE) {
        e->chosen = found;
        editor_delete(e, l, c);
    }
}

bool editor_touch(editor *e, level *l, context *c, edit_touch touch, bool is_shifted) {
    if (e->tool == TOOL_PAN)
        return false;
    if (touch == EDIT_PRESS || touch == EDIT_SECOND_PRESS)
        return press(e, l, c, touch == EDIT_SECOND_PRESS, is_shifted);
    if (touch == EDIT_RIGHT_CLICK) {
        right_click(e, l, c);
        return true;
    }
    e->has_moved |= sward_distance(e->pressed, editor_pointer(c)) > editor_units(c, SLOP);
    if (e->is_held && e->tool >= TOOL_DIG)
        stroke(e, l, c, touch == EDIT_MOVE ? BRUSH_STEP : BRUSH_STEP / 8);
    else if (e->is_held && e->has_moved && e->tool == TOOL_EDIT)
        drag(e, l, c);
    else if (e->is_held && e->has_moved && e->drawing)
        pull_handles(e, l, c);
    e->is_held &= touch != EDIT_RELEASE;
    return true;
}
