/* The terrain's editor, and what its files share. */
#ifndef SCENES_TERRAIN_EDITOR_H
#define SCENES_TERRAIN_EDITOR_H

#include "lib/level/edit.h"
#include "lib/level/probe.h"
#include "scenes/editing.h"
#include "scenes/terrain/ground.h"

typedef enum editor_tool { TOOL_PAN, TOOL_EDIT, TOOL_DRAW, TOOL_DIG, TOOL_ADD } editor_tool;

typedef enum target_kind {
    TARGET_NONE,
    TARGET_FIGURE,
    TARGET_EDGE,
    TARGET_NODE,
    TARGET_HANDLE
} target_kind;

/* A part of the level. An edge is named by the node that it leaves. */
typedef struct target {
    target_kind kind;
    uint32_t figure, node;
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
    enum { NOT_DRAWING, DRAWING_FIRST, DRAWING } drawing; /* the last figure is the one */

    sward_probe probe;
} editor;

extern const scene_editing terrain_editing;

/* editor.c */
void editor_let_go(editor *e);
void editor_destroy(editor *e);

/* These are false, with `why` set, for what the console cannot do. */
bool editor_set_style(editor *e, ground *g, stage *s, const char *name, problem *why);
bool editor_set_image(editor *e, ground *g, stage *s, sward_part part, const char *file,
                      problem *why);

/* aim.c */
sward_point editor_pointer(const stage *s);
sward_point editor_snap(const editor *e, const stage *s, sward_point point);

/* A length on the screen, in points, as level units. */
double editor_units(const stage *s, double points);
target editor_aim(const editor *e, const ground *g, const stage *s);
bool editor_would_close(const editor *e, const ground *g, const stage *s);

/* gestures.c */
bool editor_touch(editor *e, ground *g, stage *s, edit_touch touch, bool is_shifted);

/* actions.c */
enum { EDITOR_ACTIONS = 19 };
extern const edit_action editor_actions[EDITOR_ACTIONS];
ui_button editor_button(const editor *e, const ground *g, size_t action);
bool editor_act(editor *e, ground *g, stage *s, size_t action);
bool editor_toggle_smooth(editor *e, ground *g, stage *s);
bool editor_delete(editor *e, ground *g, stage *s);

/* marks.c */
void editor_draw_marks(const editor *e, const ground *g, const stage *s, ui_canvas *c);

/* readout.c: the UV and texel that show at a point. Empty over the sky. */
edit_line editor_read_out(editor *e, const ground *g, sward_point point);

static inline sward_figure *ground_figure(const ground *g, uint32_t figure) {
    return &g->document.figures.items[figure];
}

static inline sward_node *ground_node(const ground *g, target at) {
    return &ground_figure(g, at.figure)->nodes.items[at.node];
}

static inline void ground_figure_changed(ground *g, uint32_t figure) {
    ground_changed(g, style_bit(ground_figure(g, figure)->style));
}

#endif
