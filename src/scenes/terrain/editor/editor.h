/* The terrain's editor, and what its files share. */
#ifndef SCENES_TERRAIN_EDITOR_H
#define SCENES_TERRAIN_EDITOR_H

#include "core/scene.h"
#include "lib/level/edit.h"
#include "lib/level/probe.h"
#include "scenes/terrain/document.h"

typedef enum editor_tool { TOOL_PAN, TOOL_EDIT, TOOL_DRAW, TOOL_DIG, TOOL_ADD } editor_tool;

typedef enum target_kind {
    TARGET_NONE,
    TARGET_SPLINE,
    TARGET_EDGE,
    TARGET_NODE,
    TARGET_HANDLE
} target_kind;

/* A part of the level. An edge is named by the node that it leaves. */
typedef struct target {
    target_kind kind;
    uint32_t spline, node;
    int32_t handle;
    double t; /* along an edge */
} target;

/* Zeroed is ready. */
typedef struct editor {
    editor_tool tool;
    bool snaps;
    uint32_t style; /* of new ground */
    target chosen;

    bool is_held, has_moved;
    sward_point pressed; /* where the pointer went down, or where the brush last was */
    sward_point anchor;  /* where what is held was then */
    sward_node first;    /* of a drawing, until it has a second */
    enum { NOT_DRAWING, DRAWING_FIRST, DRAWING } drawing; /* the last spline is the one */

    sward_probe probe;
} editor;

extern const editor_type terrain_editor;

static inline void editor_deselect(editor *e) {
    e->chosen = (target){0};
    e->is_held = false;
    e->drawing = NOT_DRAWING;
}

/* hit_test.c */
sward_point editor_pointer(const context *c);
sward_point editor_snap(const editor *e, const context *c, sward_point point);

/* A length on the screen, in points, as level units. */
double editor_units(const context *c, double points);
target editor_hit_test(const editor *e, const level *l, const context *c);
bool editor_would_close(const editor *e, const level *l, const context *c);

/* gestures.c */
bool editor_touch(editor *e, level *l, context *c, edit_touch touch, bool is_shifted);

/* actions.c */
enum { EDITOR_ACTIONS = 19 };
extern const edit_action editor_actions[EDITOR_ACTIONS];
ui_button editor_button(const editor *e, const level *l, size_t action);
bool editor_act(editor *e, level *l, context *c, size_t action);
bool editor_set_style(editor *e, level *l, context *c, const char *name, problem *why);
bool editor_toggle_smooth(editor *e, level *l, context *c);
bool editor_delete(editor *e, level *l, context *c);

/* handles.c */
void editor_draw_handles(const editor *e, const level *l, const context *c, ui_canvas *canvas);

/* readout.c: the UV and texel that show at a point. Empty over the sky. */
edit_line editor_read_out(editor *e, const level *l, sward_point point);

static inline sward_spline *level_spline(const level *l, uint32_t spline) {
    return &l->content.splines.items[spline];
}

static inline sward_node *level_node(const level *l, target at) {
    return &level_spline(l, at.spline)->nodes.items[at.node];
}

static inline void level_spline_changed(level *l, uint32_t spline) {
    level_changed(l, style_bit(level_spline(l, spline)->style));
}

#endif
