/* What the pointer does with each tool. */
#include "lib/level/carve.h"
#include "scenes/terrain/editor/editor.h"

#define SLOP 3         /* points that a click may wander before it is a drag */
#define TURN_STEP 15   /* degrees */
#define BRUSH_STEP 0.2 /* radii that the brush moves between strokes */

static sward_point place_of(const level *l, target at) {
    const sward_node *node = level_node(l, at);
    return at.kind == TARGET_HANDLE ? sward_add(node->at, node->handles[at.handle]) : node->at;
}

bool editor_toggle_smooth(editor *e, level *l, context *c) {
    if (!level_begin_change(l, c->workspace))
        return false;
    e->chosen.kind = TARGET_NODE;
    sward_spline_smooth(level_spline(l, e->chosen.spline), e->chosen.node,
                        !level_node(l, e->chosen)->is_smooth);
    level_spline_changed(l, e->chosen.spline);
    return true;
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
    return e->chosen.kind != TARGET_SPLINE || editor_grip(e, l, c);
}

static void drag(editor *e, level *l, const context *c) {
    const sward_point to =
        editor_snap(e, c, sward_add(e->anchor, sward_sub(editor_pointer(c), e->pressed)));
    const sward_point shift = sward_sub(to, place_of(l, e->chosen));
    if (sward_length(shift) == 0)
        return;
    if (e->chosen.kind == TARGET_SPLINE &&
        !sward_selection_transform(&e->selection, &l->content,
                                   sward_affine_shift(sward_sub(to, e->anchor))))
        return;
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

/* Rectangles and ellipses */

sward_box editor_dragged_box(const editor *e, const context *c, bool is_square) {
    const bool snaps = e->tool != TOOL_SELECT;
    const sward_point from = snaps ? editor_snap(e, c, e->pressed) : e->pressed;
    sward_point size =
        sward_sub(snaps ? editor_snap(e, c, editor_pointer(c)) : editor_pointer(c), from);
    const double side = sward_max(fabs(size.x), fabs(size.y));
    size = is_square ? (sward_point){copysign(side, size.x), copysign(side, size.y)} : size;
    return sward_segment_box((sward_segment){from, sward_add(from, size)});
}

static void add_box(editor *e, level *l, context *c) {
    const sward_box box = editor_dragged_box(e, c, e->is_shifted);
    const sward_point size = sward_sub(box.max, box.min);
    sward_splines *splines = &l->content.splines;
    const size_t count = splines->count;
    if (!(size.x > 0 && size.y > 0) || !level_begin_change(l, c->workspace))
        return;
    sward_pen pen = {splines, SWARD_AFFINE_IDENTITY, SWARD_NONZERO, .fills = true};
    sward_pen_box(&pen, box.min, size, sward_scale(size, e->tool == TOOL_ELLIPSE));
    sward_pen_finish(&pen, NULL);
    if (splines->count == count)
        return;
    sward_spline *added = &splines->items[count];
    added->style = e->style;
    for (size_t i = 0; i < added->nodes.count; i++)
        added->nodes.items[i].is_smooth = e->tool == TOOL_ELLIPSE;
    e->chosen = (target){.kind = TARGET_SPLINE, .spline = (uint32_t)count};
    level_spline_changed(l, e->chosen.spline);
}

/* Selecting */

static bool is_selected(const level *l, target at) {
    const sward_spline *spline = level_spline(l, at.spline);
    return at.kind == TARGET_NODE ? level_node(l, at)->is_selected
                                  : sward_spline_selected(spline) == spline->nodes.count;
}

static void select_target(editor *e, level *l, target at, bool is_on) {
    if (at.kind == TARGET_NODE)
        level_node(l, at)->is_selected = is_on;
    else if (at.kind)
        sward_spline_select(level_spline(l, at.spline), is_on);
    editor_gather(e, l);
}

/* A drag moves what is selected, or a point; from anywhere else it draws a box. */
static void take_grip(editor *e, level *l, context *c) {
    const target found = editor_hit_test(e, l, c);
    e->grip = editor_find_grip(e, c);
    if (e->grip == GRIP_BOX && found.kind && !e->is_shifted &&
        (found.kind == TARGET_NODE || is_selected(l, found))) {
        if (!is_selected(l, found)) {
            editor_select_all(e, l, false);
            select_target(e, l, found, true);
        }
        e->grip = GRIP_MOVE;
    }
    e->is_held = e->grip == GRIP_BOX || editor_grip(e, l, c);
    e->gripped = e->selection.bounds;
    e->anchor = found.kind == TARGET_NODE ? level_node(l, found)->at : e->gripped.min;
}

static sward_affine scaling(const editor *e, const context *c, sward_point moved) {
    const sward_box box = e->gripped;
    const sward_point corner = {e->grip & 1 ? box.max.x : box.min.x,
                                e->grip & 2 ? box.max.y : box.min.y};
    const sward_point fixed = sward_sub(sward_add(box.min, box.max), corner);
    const sward_point was = sward_sub(corner, fixed);
    const sward_point now = sward_sub(editor_snap(e, c, sward_add(corner, moved)), fixed);
    sward_point by = {was.x != 0 && now.x != 0 ? now.x / was.x : 1,
                      was.y != 0 && now.y != 0 ? now.y / was.y : 1};
    if (e->is_shifted)
        by.x = by.y = fabs(was.x) > fabs(was.y) ? by.x : by.y;
    return sward_affine_about((sward_affine){{by.x, 0}, .y_axis = {0, by.y}}, fixed);
}

static sward_affine turning(const editor *e, const context *c) {
    const sward_point centre = sward_between(e->gripped.min, e->gripped.max, 0.5);
    const sward_point from = sward_sub(e->pressed, centre);
    const sward_point to = sward_sub(editor_pointer(c), centre);
    const double degrees = atan2(sward_cross(from, to), sward_dot(from, to)) * 180 / SWARD_PI;
    return sward_affine_about(sward_affine_rotation(e->is_shifted || e->snaps
                                                        ? TURN_STEP * round(degrees / TURN_STEP)
                                                        : degrees),
                              centre);
}

static void drag_selection(editor *e, level *l, const context *c) {
    const sward_point moved = sward_sub(editor_pointer(c), e->pressed);
    const sward_affine change =
        e->grip == GRIP_TURN   ? turning(e, c)
        : e->grip == GRIP_MOVE ? sward_affine_shift(sward_sub(
                                     editor_snap(e, c, sward_add(e->anchor, moved)), e->anchor))
                               : scaling(e, c, moved);
    if (sward_selection_transform(&e->selection, &l->content, change))
        level_changed(l, e->selection.styles);
}

/* Shift adds to the selection, or takes away what is clicked. */
static void end_box(editor *e, level *l, const context *c) {
    const sward_box box = editor_dragged_box(e, c, false);
    const target found = e->has_moved ? (target){0} : editor_hit_test(e, l, c);
    if (!e->is_shifted)
        editor_select_all(e, l, false);
    for (uint32_t i = 0; e->has_moved && i < l->content.splines.count; i++) {
        const sward_spline *spline = level_spline(l, i);
        for (sward_node *node = spline->nodes.items; node < SWARD_END(spline->nodes); node++)
            node->is_selected |= sward_box_overlaps(box, (sward_box){node->at, node->at});
    }
    select_target(e, l, found, !found.kind || !is_selected(l, found));
}

/* Any tool */

static bool press(editor *e, level *l, context *c, bool is_second, bool is_shifted) {
    e->pressed = editor_pointer(c);
    e->has_moved = false;
    e->is_held = true;
    e->prompt = PROMPT_NONE;
    if (e->tool == TOOL_EDIT)
        return e->is_held = grab(e, l, c, is_second, is_shifted);
    if (e->tool == TOOL_DRAW)
        draw_point(e, l, c);
    else if (e->tool == TOOL_SELECT)
        take_grip(e, l, c);
    else if (editor_is_brushing(e) && (e->is_held = level_begin_change(l, c->workspace)))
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

static void go_on(editor *e, level *l, context *c, bool is_last) {
    if (editor_is_brushing(e))
        stroke(e, l, c, is_last ? BRUSH_STEP / 8 : BRUSH_STEP);
    else if (e->tool == TOOL_SELECT && e->grip == GRIP_BOX && is_last)
        end_box(e, l, c);
    else if (!e->has_moved)
        return;
    else if (e->tool == TOOL_SELECT && e->grip != GRIP_BOX)
        drag_selection(e, l, c);
    else if (e->tool == TOOL_EDIT)
        drag(e, l, c);
    else if (e->drawing)
        pull_handles(e, l, c);
    else if ((e->tool == TOOL_RECTANGLE || e->tool == TOOL_ELLIPSE) && is_last)
        add_box(e, l, c);
}

/* What it did can still be redone. */
static void cancel(editor *e, level *l) {
    const before_press before = e->before;
    editor_deselect(e);
    while (before.is_known && l->history.revision > before.revision && level_undo(l, false))
        continue;
    if (before.is_known && l->history.revision == before.revision) {
        e->chosen = before.chosen;
        e->first = before.first;
        e->drawing = before.drawing;
    }
    editor_gather(e, l);
}

static bool use_tool(editor *e, level *l, context *c, edit_touch touch, bool is_shifted) {
    if (e->tool == TOOL_PLANT)
        return editor_touch_plants(e, l, c, touch);
    e->is_shifted = is_shifted;
    if (touch == EDIT_PRESS || touch == EDIT_SECOND_PRESS)
        return press(e, l, c, touch == EDIT_SECOND_PRESS, is_shifted);
    if (touch == EDIT_RIGHT_CLICK) {
        right_click(e, l, c);
        return true;
    }
    e->has_moved |= sward_distance(e->pressed, editor_pointer(c)) > editor_units(c, SLOP);
    if (e->is_held)
        go_on(e, l, c, touch == EDIT_RELEASE);
    e->is_held &= touch != EDIT_RELEASE;
    return true;
}

bool editor_touch(editor *e, level *l, context *c, edit_touch touch, bool is_shifted) {
    if (e->tool == TOOL_PAN)
        return false;
    if (touch == EDIT_CANCEL) {
        cancel(e, l);
        return true;
    }
    const before_press before = {true, l->history.revision, e->chosen, e->first, e->drawing};
    const bool is_taken = use_tool(e, l, c, touch, is_shifted);
    if (touch == EDIT_PRESS || touch == EDIT_SECOND_PRESS)
        e->before = before;
    e->before.is_known &= touch != EDIT_RELEASE;
    return is_taken;
}
