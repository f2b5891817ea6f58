/* The terrain's editor, and what its files share. */
#ifndef SCENES_TERRAIN_EDITOR_H
#define SCENES_TERRAIN_EDITOR_H

#include "core/scene.h"
#include "lib/level/edit.h"
#include "lib/level/selection.h"
#include "scenes/terrain/document.h"
#include "scenes/terrain/reference.h"
#include "scenes/terrain/swatches.h"

typedef enum editor_tool {
    TOOL_PAN,
    TOOL_EDIT,
    TOOL_SELECT,
    TOOL_DRAW,
    TOOL_RECTANGLE,
    TOOL_ELLIPSE,
    TOOL_DIG,
    TOOL_ADD,
    TOOL_PLANT,
} editor_tool;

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

/* What a drag with the Select tool does. The first four scale by a corner of the selection's box.
 */
typedef enum grip { GRIP_TURN = 4, GRIP_MOVE, GRIP_BOX } grip;

typedef enum prompt { PROMPT_NONE, PROMPT_PLACE, PROMPT_SIZE, PROMPT_TURN } prompt;

typedef enum drawing_state { NOT_DRAWING, DRAWING_FIRST, DRAWING } drawing_state;

/* What cancelling a press goes back to. Zeroed is nothing. */
typedef struct before_press {
    bool is_known;
    uint64_t revision;
    target chosen;
    sward_node first;
    drawing_state drawing;
} before_press;

/* Zeroed is ready. */
typedef struct editor {
    editor_tool tool;
    bool snaps;
    uint32_t style; /* of new ground */
    target chosen;

    bool is_held, has_moved, is_shifted;
    sward_point pressed;   /* where the pointer went down, or where the brush last was */
    sward_point anchor;    /* where what is held was then */
    sward_node first;      /* of a drawing, until it has a second */
    drawing_state drawing; /* the last spline is the one */
    before_press before;

    sward_selection
        selection; /* of the Select tool, or else what is chosen, as of the last action */
    grip grip;
    sward_box gripped; /* the selection's box, when the drag began */
    sward_document clipboard;

    prompt prompt;
    char typed[48];

    palette_page page;
    sward_terrain_decoration plant; /* in hand; it has no name if there is none */
    char seedling[SWARD_NAME_SIZE]; /* what a click plants */

    uint64_t traced_key; /* the level's, as last seen */
} editor;

extern const editor_type terrain_editor;

static inline void editor_deselect(editor *e) {
    e->chosen = (target){0};
    e->is_held = e->before.is_known = false;
    e->drawing = NOT_DRAWING;
    e->prompt = PROMPT_NONE;
    e->plant = (sward_terrain_decoration){.index = SWARD_NONE};
}

static inline bool editor_is_brushing(const editor *e) {
    return e->tool == TOOL_DIG || e->tool == TOOL_ADD;
}

static inline bool editor_is_drawing(const editor *e) {
    return e->tool >= TOOL_DRAW && e->tool <= TOOL_ELLIPSE;
}

/* hit_test.c */
sward_point editor_pointer(const context *c);
sward_point editor_snap(const editor *e, const context *c, sward_point point);

/* A length on the screen, in points, as level units. */
double editor_units(const context *c, double points);
target editor_hit_test(const editor *e, const level *l, const context *c);
bool editor_would_close(const editor *e, const level *l, const context *c);

/* Where a grip of the Select tool is. */
sward_point editor_grip_place(const editor *e, const context *c, grip which);

/* The one under the pointer, or GRIP_BOX. */
grip editor_find_grip(const editor *e, const context *c);

/* The UV and texel that show at a point; empty over the sky. */
edit_line editor_read_out(const level *l, sward_point point);

/* False if no decoration shows there. */
bool editor_find_plant(const level *l, sward_point point, sward_terrain_decoration *found);

/* arranging.c: what is done to the selection, or with another tool to what is chosen. Each is false
 * if it did nothing. */
bool editor_has_selection(const editor *e);
void editor_gather(editor *e, level *l);
void editor_select_all(editor *e, level *l, bool is_selected);

/* Begins a change, for which the selection is as it is now. */
bool editor_grip(editor *e, level *l, context *c);
bool editor_transform(editor *e, level *l, context *c, sward_affine change);
bool editor_nudge(editor *e, level *l, context *c, sward_point way);
bool editor_flip(editor *e, level *l, context *c, sward_point factors);
bool editor_reorder(editor *e, level *l, context *c, int32_t step);
bool editor_copy(editor *e, level *l, sward_document *to);
bool editor_paste(editor *e, level *l, context *c, const sward_document *from);
bool editor_delete(editor *e, level *l, context *c);

/* With the numbers that a prompt asks for, as text. */
bool editor_apply_typed(editor *e, level *l, context *c, prompt kind, const char *text,
                        problem *why);

/* styling.c. The current style is that of what is chosen, or else that of new ground. */
uint32_t editor_current_style(const editor *e, const level *l);
bool editor_set_style(editor *e, level *l, context *c, const char *name, problem *why);

/* `use` is a slot, or one of those that follow them. A null name goes back to the default. */
bool editor_set_art(editor *e, level *l, context *c, art_target use, const char *name,
                    problem *why);
void editor_press_swatch(editor *e, level *l, context *c, const swatch *pressed);

/* planting.c */
bool editor_touch_plants(editor *e, level *l, context *c, edit_touch touch);
bool editor_change_plant(editor *e, level *l, context *c, double scale, bool flips);
bool editor_remove_plant(editor *e, level *l, context *c);

/* gestures.c */
bool editor_touch(editor *e, level *l, context *c, edit_touch touch, bool is_shifted);
bool editor_toggle_smooth(editor *e, level *l, context *c);

/* The box from where the pointer went down, which Shift makes square. */
sward_box editor_dragged_box(const editor *e, const context *c, bool is_square);

/* actions.c */
enum { EDITOR_ACTIONS = 42 + MOST_SWATCHES };
extern const edit_action editor_actions[EDITOR_ACTIONS];
ui_button editor_button(const scene *s, const context *c, size_t action);
bool editor_act(scene *s, context *c, size_t action);
void editor_type_text(editor *e, const char *text);

/* handles.c */
void editor_draw_handles(const editor *e, const level *l, const context *c, ui_canvas *canvas);
void editor_draw_reference(const reference_image *image, const context *c, ui_canvas *canvas);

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
