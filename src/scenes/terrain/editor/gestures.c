/* What the pointer does with each tool. */
#include "lib/level/carve.h"
#include "scenes/terrain/editor/editor.h"

#define SLOP 3         /* points that a click may wander before it is a drag */
#define BRUSH_STEP 0.2 /* radii that the brush moves between strokes */

static sward_point place_of(const ground *g, target at) {
    const sward_node *node = ground_node(g, at);
    return at.kind == TARGET_HANDLE ? sward_add(node->at, node->handles[at.handle]) : node->at;
}

static bool grab(editor *e, ground *g, stage *s, bool is_second, bool whole) {
    const target before = e->chosen;
    e->chosen = editor_aim(e, g, s);
    if (!e->chosen.kind)
        return false;
    if (is_second && e->chosen.kind == TARGET_NODE && before.kind == TARGET_NODE &&
        before.node == e->chosen.node)
        editor_toggle_smooth(e, g, s);
    if (!ground_begin_change(g, s))
        return false;
    if (whole)
        e->chosen.kind = TARGET_FIGURE;
    if (e->chosen.kind == TARGET_EDGE) {
        if (!sward_figure_split(ground_figure(g, e->chosen.figure), e->chosen.node, e->chosen.t))
            return false;
        e->chosen.kind = TARGET_NODE;
        e->chosen.node++;
        ground_figure_changed(g, e->chosen.figure);
    }
    e->anchor = place_of(g, e->chosen);
    return true;
}

static void drag(const editor *e, ground *g, const stage *s) {
    const sward_point to =
        editor_snap(e, s, sward_add(e->anchor, sward_sub(editor_pointer(s), e->pressed)));
    const sward_point shift = sward_sub(to, place_of(g, e->chosen));
    if (sward_length(shift) == 0)
        return;
    const sward_figure *figure = ground_figure(g, e->chosen.figure);
    for (size_t i = 0; e->chosen.kind == TARGET_FIGURE && i < figure->nodes.count; i++)
        figure->nodes.items[i].at = sward_add(figure->nodes.items[i].at, shift);
    if (e->chosen.kind == TARGET_HANDLE)
        sward_node_move_handle(ground_node(g, e->chosen), e->chosen.handle, to);
    else
        ground_node(g, e->chosen)->at = to;
    ground_figure_changed(g, e->chosen.figure);
}

static bool start_figure(editor *e, ground *g, sward_point second) {
    sward_figure figure = {.rule = SWARD_NONZERO, .style = e->style, .is_open = true};
    if (!sward_figure_append(&figure, e->first.at) || !sward_figure_append(&figure, second) ||
        !SWARD_PUSH(g->document.figures, figure)) {
        sward_figure_destroy(&figure);
        return false;
    }
    figure.nodes.items[0] = e->first;
    e->drawing = DRAWING;
    e->chosen = (target){.kind = TARGET_NODE, .figure = (uint32_t)g->document.figures.count - 1};
    return true;
}

/* A drawing is part of the level from its second point, as a path. */
static void draw_point(editor *e, ground *g, stage *s) {
    const sward_point point = editor_snap(e, s, editor_pointer(s));
    if (!e->drawing) {
        e->chosen = (target){0};
        e->first = (sward_node){.at = point};
        e->drawing = DRAWING_FIRST;
        return;
    }
    const sward_point last = e->drawing == DRAWING ? ground_node(g, e->chosen)->at : e->first.at;
    if (sward_distance(point, last) < editor_units(s, SLOP) || !ground_begin_change(g, s)) {
        e->is_held = false;
        e->drawing = e->drawing == DRAWING ? NOT_DRAWING : e->drawing;
        return;
    }
    if (editor_would_close(e, g, s)) {
        ground_figure(g, e->chosen.figure)->is_open = e->is_held = false;
        e->chosen.kind = TARGET_FIGURE;
        e->drawing = NOT_DRAWING;
    } else if (e->drawing == DRAWING
                   ? sward_figure_append(ground_figure(g, e->chosen.figure), point)
                   : start_figure(e, g, point)) {
        e->chosen.node++;
    } else {
        return;
    }
    ground_figure_changed(g, e->chosen.figure);
}

static void pull_handles(editor *e, ground *g, const stage *s) {
    sward_node *node = e->drawing == DRAWING ? ground_node(g, e->chosen) : &e->first;
    node->is_smooth = true;
    node->handles[SWARD_LEAVING] = sward_sub(editor_snap(e, s, editor_pointer(s)), node->at);
    node->handles[SWARD_ARRIVING] = sward_scale(node->handles[SWARD_LEAVING], -1);
    if (e->drawing == DRAWING)
        ground_figure_changed(g, e->chosen.figure);
}

/* Carves from where the brush last was, once it has moved this share of its radius. */
static void stroke(editor *e, ground *g, stage *s, double least) {
    const sward_stroke whole = {{e->pressed, editor_pointer(s)},
                                settings_number(&s->settings, SET_EDIT_BRUSH),
                                e->tool == TOOL_ADD,
                                e->style,
                                g->skirt};
    if (sward_distance(whole.path.from, whole.path.to) < least * whole.radius)
        return;
    e->pressed = whole.path.to;
    uint64_t changed = 0;
    sward_error error;
    if (!sward_carve(&g->document.figures, &whole, &changed, &error))
        stage_tell(s, true, "%s: %s", g->keeper.file.text, error.cause);
    ground_changed(g, changed);
}

static bool press(editor *e, ground *g, stage *s, bool is_second, bool is_shifted) {
    e->pressed = editor_pointer(s);
    e->has_moved = false;
    e->is_held = true;
    if (e->tool == TOOL_EDIT)
        return e->is_held = grab(e, g, s, is_second, is_shifted);
    if (e->tool == TOOL_DRAW)
        draw_point(e, g, s);
    else if ((e->is_held = ground_begin_change(g, s)))
        stroke(e, g, s, 0);
    return true;
}

static void right_click(editor *e, ground *g, stage *s) {
    e->drawing = NOT_DRAWING;
    const target found = e->tool == TOOL_EDIT && !e->is_held ? editor_aim(e, g, s) : (target){0};
    if (found.kind == TARGET_NODE) {
        e->chosen = found;
        editor_delete(e, g, s);
    }
}

bool editor_touch(editor *e, ground *g, stage *s, edit_touch touch, bool is_shifted) {
    if (e->tool == TOOL_PAN)
        return false;
    if (touch == EDIT_PRESS || touch == EDIT_SECOND_PRESS)
        return press(e, g, s, touch == EDIT_SECOND_PRESS, is_shifted);
    if (touch == EDIT_RIGHT_CLICK) {
        right_click(e, g, s);
        return true;
    }
    e->has_moved |= sward_distance(e->pressed, editor_pointer(s)) > editor_units(s, SLOP);
    if (e->is_held && e->tool >= TOOL_DIG)
        stroke(e, g, s, touch == EDIT_MOVE ? BRUSH_STEP : BRUSH_STEP / 8);
    else if (e->is_held && e->has_moved && e->tool == TOOL_EDIT)
        drag(e, g, s);
    else if (e->is_held && e->has_moved && e->drawing)
        pull_handles(e, g, s);
    e->is_held &= touch != EDIT_RELEASE;
    return true;
}
