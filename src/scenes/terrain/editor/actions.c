/* What the editor's keys and buttons do. */
#include <stdio.h>

#include "scenes/terrain/editor/editor.h"

#define BRUSH_FACTOR 1.25
#define SKIRT_IN_WIDTHS 6

/* The first are in the order of editor_tool. */
typedef enum action_id {
    SMOOTH = TOOL_ADD + 1,
    EDGE,
    SKIRT,
    CLOSE,
    STYLE,
    DELETE,
    BACKSPACE,
    FINISH,
    SMALLER,
    LARGER,
    SNAP,
    UNDO,
    REDO,
    ESCAPE,
} action_id;

const edit_action editor_actions[EDITOR_ACTIONS] = {
    [TOOL_PAN] = {"Pan", SDLK_h, false, "H, P, N", "Pan, edit points, draw a new shape"},
    [TOOL_EDIT] = {"Edit", SDLK_p},
    [TOOL_DRAW] = {"Draw", SDLK_n},
    [TOOL_DIG] = {"Dig", SDLK_x, false, "X, B, [, ]", "Dig, add ground; a smaller or larger brush"},
    [TOOL_ADD] = {"Add", SDLK_b},
    [SMOOTH] = {"Smooth", SDLK_m, false, "M, O, Y",
                "Smooth or corner; the edge's texture; the style"},
    [EDGE] = {"Edge", SDLK_o},
    [SKIRT] = {"Skirt", SDLK_k, false, "K, J, G", "Skirt a path; close or open a shape; snap"},
    [CLOSE] = {"Closed", SDLK_j},
    [STYLE] = {"Style", SDLK_y},
    [DELETE] = {"Delete", SDLK_DELETE, false, "Delete", "Delete the point or shape"},
    [BACKSPACE] = {"", SDLK_BACKSPACE},
    [FINISH] = {"Finish", SDLK_RETURN},
    [SMALLER] = {"Smaller", SDLK_LEFTBRACKET},
    [LARGER] = {"Larger", SDLK_RIGHTBRACKET},
    [SNAP] = {"Snap", SDLK_g},
    [UNDO] = {"Undo", SDLK_z, true, "Ctrl+Z, Ctrl+Y", "Undo, redo"},
    [REDO] = {"Redo", SDLK_y, true},
    [ESCAPE] = {"", SDLK_ESCAPE},
};

static bool has_edge(const editor *e, const level *l) {
    return e->chosen.kind >= TARGET_NODE &&
           sward_spline_next(level_spline(l, e->chosen.spline), e->chosen.node) != SWARD_NONE;
}

static bool applies(const editor *e, const level *l, size_t action) {
    const sward_spline *spline =
        e->chosen.kind && !e->drawing ? level_spline(l, e->chosen.spline) : NULL;
    switch (action) {
    case SMOOTH:
        return spline && e->chosen.kind >= TARGET_NODE;
    case EDGE:
        return spline && has_edge(e, l);
    case SKIRT:
        return spline && spline->is_open;
    case CLOSE:
        return spline && spline->ends.count == 1 && (spline->nodes.count > 2 || !spline->is_open);
    case STYLE:
        return spline || e->tool == TOOL_DRAW || e->tool == TOOL_ADD;
    case DELETE:
    case BACKSPACE:
        return spline != NULL;
    case FINISH:
        return e->drawing != NOT_DRAWING;
    case SMALLER:
    case LARGER:
        return e->tool >= TOOL_DIG;
    case SNAP:
        return e->tool == TOOL_EDIT || e->tool == TOOL_DRAW;
    case ESCAPE:
        return e->tool != TOOL_PAN;
    default:
        return true;
    }
}

static const char *edge_name(const sward_node *node) {
    return !node->is_overridden       ? "by slope"
           : node->slot == SWARD_FILL ? "bare"
                                      : sward_texture_slot_name(node->slot);
}

ui_button editor_button(const editor *e, const level *l, size_t action) {
    ui_button button = {.is_upper = action > TOOL_ADD && action < UNDO};
    if (!applies(e, l, action))
        return button;
    const sward_spline *spline = e->chosen.kind ? level_spline(l, e->chosen.spline) : NULL;
    const char *value = action == EDGE ? edge_name(level_node(l, e->chosen))
                        : action == STYLE
                            ? l->content.styles.items[spline ? spline->style : e->style].name
                            : NULL;
    snprintf(button.label, sizeof button.label, "%s%s%s", editor_actions[action].label,
             value ? ": " : "", value ? value : "");
    button.is_lit = action == e->tool || (action == SNAP && e->snaps) ||
                    (spline && action == SMOOTH && level_node(l, e->chosen)->is_smooth) ||
                    (spline && action == SKIRT && sward_spline_skirt(spline, l->skirt) > 0) ||
                    (spline && action == CLOSE && !spline->is_open);
    button.is_dim = (action == UNDO && !l->history.past.count && !l->base.look.past.count) ||
                    (action == REDO && !l->history.future.count && !l->base.look.future.count);
    return button;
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

bool editor_delete(editor *e, level *l, context *c) {
    if (!level_begin_change(l, c->workspace))
        return false;
    sward_spline *spline = level_spline(l, e->chosen.spline);
    level_spline_changed(l, e->chosen.spline);
    if (e->chosen.kind != TARGET_SPLINE)
        sward_spline_remove(spline, e->chosen.node);
    if (e->chosen.kind == TARGET_SPLINE || !spline->nodes.count)
        sward_splines_remove(&l->content.splines, e->chosen.spline);
    editor_deselect(e);
    return true;
}

/* By slope, grass, rock, roots, bare, and round again. */
static void cycle_edge(sward_node *node) {
    const bool was_bare = node->is_overridden && node->slot == SWARD_FILL;
    node->slot = was_bare              ? SWARD_FILL
                 : node->is_overridden ? (uint8_t)(node->slot - 1)
                                       : SWARD_GRASS;
    node->is_overridden = !was_bare;
}

static bool change_spline(const editor *e, level *l, context *c, size_t action) {
    if (!level_begin_change(l, c->workspace))
        return false;
    sward_spline *spline = level_spline(l, e->chosen.spline);
    if (action == EDGE) {
        cycle_edge(level_node(l, e->chosen));
    } else if (action == CLOSE) {
        spline->is_open = !spline->is_open;
        spline->has_skirt = false;
        spline->skirt = 0;
    } else {
        const double usual =
            l->skirt > 0 ? l->skirt
                         : SKIRT_IN_WIDTHS * settings_number(c->settings, &SET_BORDER_WIDTH);
        spline->skirt = sward_spline_skirt(spline, l->skirt) > 0 ? 0 : usual;
        spline->has_skirt = true;
    }
    level_spline_changed(l, e->chosen.spline);
    return true;
}

bool editor_set_style(editor *e, level *l, context *c, const char *name, problem *why) {
    const uint32_t style = sward_document_style(&l->content, name);
    if (style == SWARD_NONE)
        return PROBLEM(why, "sward: a level can have only %d styles", SWARD_MAX_STYLES);
    e->style = style;
    sward_spline *spline = e->chosen.kind ? level_spline(l, e->chosen.spline) : NULL;
    if (spline && spline->style != style && level_begin_change(l, c->workspace)) {
        level_changed(l, style_bit(spline->style) | style_bit(style));
        spline->style = style;
    }
    return true;
}

static bool cycle_style(editor *e, level *l, context *c) {
    sward_document_style(&l->content, STONE_STYLE);
    const uint32_t now = e->chosen.kind ? level_spline(l, e->chosen.spline)->style : e->style;
    problem why;
    return editor_set_style(
        e, l, c, l->content.styles.items[(now + 1) % l->content.styles.count].name, &why);
}

/* In drawing, this takes back one point and goes on from the one before. */
static bool undo(editor *e, level *l, context *c, bool forwards) {
    if (e->drawing != DRAWING_FIRST &&
        look_undo(&l->base.look, c->workspace, l->history.revision, forwards))
        return true;
    const target chosen = e->chosen;
    const bool goes_on =
        e->drawing == DRAWING && !forwards && chosen.node > 1 && l->history.past.count &&
        chosen.spline < l->history.past.items[l->history.past.count - 1].content.splines.count;
    const bool has_only_begun = e->drawing == DRAWING_FIRST && !forwards;
    editor_deselect(e);
    if (has_only_begun || !level_undo(l, forwards))
        return has_only_begun;
    if (goes_on) {
        e->drawing = DRAWING;
        e->chosen = (target){TARGET_NODE, chosen.spline,
                             (uint32_t)level_spline(l, chosen.spline)->nodes.count - 1, 0, 0};
    }
    return true;
}

bool editor_act(editor *e, level *l, context *c, size_t action) {
    if (!applies(e, l, action))
        return false;
    const double brush = settings_number(c->settings, &SET_EDIT_BRUSH);
    e->is_held &= action == SMALLER || action == LARGER || action == SNAP;
    switch (action) {
    case SMOOTH:
        return editor_toggle_smooth(e, l, c);
    case EDGE:
    case SKIRT:
    case CLOSE:
        return change_spline(e, l, c, action);
    case STYLE:
        return cycle_style(e, l, c);
    case DELETE:
    case BACKSPACE:
        return editor_delete(e, l, c);
    case UNDO:
    case REDO:
        return undo(e, l, c, action == REDO);
    case SMALLER:
    case LARGER:
        settings_put(
            c->settings, &SET_EDIT_BRUSH,
            (setting_value){{action == LARGER ? brush * BRUSH_FACTOR : brush / BRUSH_FACTOR}});
        return true;
    case SNAP:
        e->snaps = !e->snaps;
        return true;
    case FINISH:
        e->drawing = NOT_DRAWING;
        return true;
    default:
        e->tool = action != ESCAPE               ? (editor_tool)action
                  : e->chosen.kind || e->drawing ? e->tool
                                                 : TOOL_PAN;
        editor_deselect(e);
        return true;
    }
}
