/* What the editor's keys and buttons do. */
#include <stdio.h>
#include <string.h>

#include "scenes/terrain/editor/editor.h"
#include "scenes/terrain/theme/save.h"
#include "scenes/terrain/view.h"

#define BRUSH_FACTOR 1.25
#define SKIRT_IN_WIDTHS 6

/* The first are in the order of editor_tool, and the prompts in theirs. */
typedef enum action_id {
    SMOOTH = TOOL_PLANT + 1,
    EDGE,
    SKIRT,
    CLOSE,
    STYLE,
    PLACE,
    SIZE,
    TURN,
    FLIP,
    FLIP_DOWN,
    BACKWARD,
    FORWARD,
    COPY,
    PASTE,
    DUPLICATE,
    ALL,
    DELETE,
    FINISH,
    SMALLER,
    LARGER,
    SNAP,
    SAVE_THEME,
    ART,
    UNDO,
    REDO,
    CUT,
    QUARTER_TURN,
    LEFT,
    RIGHT,
    UP,
    DOWN,
    BACKSPACE,
    ESCAPE,
    FIRST_SWATCH,
} action_id;

_Static_assert(FIRST_SWATCH + MOST_SWATCHES == EDITOR_ACTIONS, "the header has their number");

const edit_action editor_actions[EDITOR_ACTIONS] = {
    [TOOL_PAN] = {"Pan", SDLK_h, false, "H, P, L, Z",
                  "Pan, edit points, select, plant decorations"},
    [TOOL_EDIT] = {"Edit", SDLK_p},
    [TOOL_SELECT] = {"Select", SDLK_l},
    [TOOL_DRAW] = {"Draw", SDLK_n, false, "N, R, I", "Draw a shape, a rectangle, an ellipse"},
    [TOOL_RECTANGLE] = {"Rectangle", SDLK_r},
    [TOOL_ELLIPSE] = {"Ellipse", SDLK_i},
    [TOOL_DIG] = {"Dig", SDLK_x, false, "X, B, [, ]", "Dig, add ground; a smaller or larger brush"},
    [TOOL_ADD] = {"Add", SDLK_b},
    [TOOL_PLANT] = {"Plant", SDLK_z},
    [SMOOTH] = {"Smooth", SDLK_m, false, "M, O, Y, F2",
                "Smooth or corner; the edge's texture; the style; art"},
    [EDGE] = {"Edge", SDLK_o},
    [SKIRT] = {"Skirt", SDLK_k, false, "K, J, G", "Skirt a path; close or open a shape; snap"},
    [CLOSE] = {"Closed", SDLK_j},
    [STYLE] = {"Style", SDLK_y},
    [PLACE] = {"X, Y", SDLK_t, false, "T, U, F, arrows",
               "Type a place; turn, flip, nudge the selection"},
    [SIZE] = {.label = "Size"},
    [TURN] = {.label = "Turn"},
    [FLIP] = {"Flip", SDLK_f},
    [FLIP_DOWN] = {.label = "Flip down"},
    [BACKWARD] = {"Lower", SDLK_PAGEDOWN},
    [FORWARD] = {"Raise", SDLK_PAGEUP, false, "Page Up, Down, Delete", "Raise, lower or delete it"},
    [COPY] = {"Copy", SDLK_c, true, "Ctrl+A, C, X, V, D",
              "Select all, copy, cut, paste, duplicate"},
    [PASTE] = {"Paste", SDLK_v, true},
    [DUPLICATE] = {"Duplicate", SDLK_d, true},
    [ALL] = {"All", SDLK_a, true},
    [DELETE] = {"Delete", SDLK_DELETE},
    [FINISH] = {"Finish", SDLK_RETURN},
    [SMALLER] = {"Smaller", SDLK_LEFTBRACKET},
    [LARGER] = {"Larger", SDLK_RIGHTBRACKET},
    [SNAP] = {"Snap", SDLK_g},
    [SAVE_THEME] = {.label = "Save theme"},
    [ART] = {"Art", SDLK_F2},
    [UNDO] = {"Undo", SDLK_z, true, "Ctrl+Z, Ctrl+Y", "Undo, redo"},
    [REDO] = {"Redo", SDLK_y, true},
    [CUT] = {"", SDLK_x, true},
    [QUARTER_TURN] = {"", SDLK_u},
    [LEFT] = {"", SDLK_LEFT},
    [RIGHT] = {"", SDLK_RIGHT},
    [UP] = {"", SDLK_UP},
    [DOWN] = {"", SDLK_DOWN},
    [BACKSPACE] = {"", SDLK_BACKSPACE},
    [ESCAPE] = {"", SDLK_ESCAPE},
};

/* For a finger, which has no keys. Undo takes one back. */
static const char *const keypad[] = {"1", "2", "3", "4", "5", "6", "7",
                                     "8", "9", "0", "-", ".", ",", "OK"};

/* What applies */

static const sward_spline *chosen_spline(const editor *e, const level *l) {
    return e->chosen.kind && !e->drawing ? level_spline(l, e->chosen.spline) : NULL;
}

static bool has_shapes(const editor *e) {
    return editor_has_selection(e) &&
           (e->tool == TOOL_SELECT ? e->selection.node_count > 1 : e->chosen.kind == TARGET_SPLINE);
}

static bool applies_to_chosen(const editor *e, const level *l, size_t action) {
    const sward_spline *spline = chosen_spline(e, l);
    if (!spline)
        return false;
    if (action == SMOOTH || action == EDGE)
        return e->chosen.kind >= TARGET_NODE &&
               (action == SMOOTH || sward_spline_next(spline, e->chosen.node) != SWARD_NONE);
    return action == SKIRT
               ? spline->is_open
               : spline->ends.count == 1 && (spline->nodes.count > 2 || !spline->is_open);
}

static bool applies(const editor *e, const level *l, size_t action) {
    const bool has_plant = e->plant.placement.name[0] != '\0';
    if (e->prompt && action > TOOL_PLANT)
        return action == FINISH || action == BACKSPACE || action == UNDO || action == ESCAPE ||
               action == (size_t)PLACE + e->prompt - PROMPT_PLACE;
    if (action >= SMOOTH && action <= CLOSE)
        return applies_to_chosen(e, l, action);
    if (action == PLACE || action == CUT || (action >= LEFT && action <= DOWN))
        return editor_has_selection(e);
    if ((action >= SIZE && action <= COPY) || action == DUPLICATE || action == QUARTER_TURN)
        return has_shapes(e) || (action == FLIP && has_plant);
    switch (action) {
    case STYLE:
        return editor_has_selection(e) || editor_is_drawing(e) || e->tool == TOOL_ADD;
    case PASTE:
        return e->clipboard.splines.count > 0;
    case DELETE:
    case BACKSPACE:
        return editor_has_selection(e) || has_plant;
    case FINISH:
        return e->drawing != NOT_DRAWING;
    case SMALLER:
    case LARGER:
        return editor_is_brushing(e) || has_plant;
    case SNAP:
        return e->tool >= TOOL_EDIT && e->tool <= TOOL_ELLIPSE;
    case SAVE_THEME:
        return e->page.kind >= PAGE_STYLES;
    case ESCAPE:
        return e->tool != TOOL_PAN || e->page.kind != PAGE_NONE;
    default:
        return true;
    }
}

/* Buttons */

static bool is_in_tray(size_t action) {
    return (action > TOOL_PLANT && action < ART) || action == TOOL_RECTANGLE ||
           action == TOOL_ELLIPSE;
}

/* The tool alone decides, so that no button comes or goes with the selection. */
static bool is_offered(const editor *e, size_t action) {
    const bool is_of_shape =
        action == SKIRT || action == CLOSE || action == STYLE || action == DELETE || action == SNAP;
    const bool is_size = action == SMALLER || action == LARGER;
    if (e->page.kind >= PAGE_STYLES)
        return action == SAVE_THEME;
    if (editor_is_drawing(e))
        return is_of_shape || action == TOOL_RECTANGLE || action == TOOL_ELLIPSE ||
               action == FINISH;
    switch (e->tool) {
    case TOOL_EDIT:
        return is_of_shape || action == SMOOTH || action == EDGE || action == PLACE;
    case TOOL_SELECT:
        return (action >= STYLE && action <= DELETE) || action == SNAP;
    case TOOL_PLANT:
        return is_size || action == FLIP || action == DELETE;
    default:
        return editor_is_brushing(e) && (is_size || (action == STYLE && e->tool == TOOL_ADD));
    }
}

static const char *edge_name(const sward_node *node) {
    return !node->is_overridden       ? "by slope"
           : node->slot == SWARD_FILL ? "bare"
                                      : sward_texture_slot_name(node->slot);
}

/* False if no page is open, or it is still being made. */
static bool has_swatches(const scene *s) {
    const editor *e = s->editor;
    return e->page.kind != PAGE_NONE &&
           palette_page_is(((const terrain_view *)s->view)->swatches.page, e->page);
}

/* Null if there is none. */
static const swatch *swatch_at(const scene *s, size_t index) {
    const swatches *all = &((const terrain_view *)s->view)->swatches;
    return has_swatches(s) && index < all->count ? &all->items[index] : NULL;
}

static bool has_keypad(const editor *e, const context *c) {
    return e->prompt && settings_index(c->settings, &SET_UI_TOUCH);
}

static ui_button swatch_button(const scene *s, const context *c, size_t index) {
    const editor *e = s->editor;
    const swatch *own = swatch_at(s, index);
    ui_button button = {.tier = UI_SWATCHES};
    if (has_keypad(e, c) && index < SWARD_COUNT(keypad))
        snprintf(button.label, sizeof button.label, "%s", keypad[index]);
    if (e->prompt || !own)
        return button;
    snprintf(button.label, sizeof button.label, "%.*s",
             (int)sward_fitting_length(own->label.text, sizeof button.label - 1), own->label.text);
    button.is_lit =
        own->kind == SWATCH_PLANT ? !strcmp(own->name.text, e->seedling) : own->is_current;
    button.picture = swatch_picture(&((const terrain_view *)s->view)->swatches, index);
    return button;
}

static bool is_lit(const editor *e, const level *l, size_t action) {
    const sward_spline *spline = chosen_spline(e, l);
    return action == e->tool || (action == SNAP && e->snaps) ||
           (action == ART && e->page.kind >= PAGE_STYLES) ||
           (e->prompt && action == (size_t)PLACE + e->prompt - PROMPT_PLACE) ||
           (spline && action == SMOOTH && level_node(l, e->chosen)->is_smooth) ||
           (spline && action == SKIRT && sward_spline_skirt(spline, l->skirt) > 0) ||
           (spline && action == CLOSE && !spline->is_open);
}

ui_button editor_button(const scene *s, const context *c, size_t action) {
    const editor *e = s->editor;
    const level *l = (const level *)s->document;
    if (action >= FIRST_SWATCH)
        return swatch_button(s, c, action - FIRST_SWATCH);
    ui_button button = {.has_value = action == EDGE || action == STYLE,
                        .tier = action == SAVE_THEME ? UI_AFTER_SWATCHES
                                : is_in_tray(action) ? UI_OPTIONS
                                                     : UI_TOOLS};
    const bool awaits_swatches = e->page.kind != PAGE_NONE && !has_swatches(s);
    if (is_in_tray(action) && (!is_offered(e, action) || has_keypad(e, c) || awaits_swatches))
        return button;
    const char *value = action == STYLE  ? l->content.styles.items[editor_current_style(e, l)].name
                        : action != EDGE ? NULL
                        : applies_to_chosen(e, l, action) ? edge_name(level_node(l, e->chosen))
                                                          : "by slope";
    snprintf(button.label, sizeof button.label, "%s%s%s", editor_actions[action].label,
             value ? ": " : "", value ? value : "");
    button.is_lit = is_lit(e, l, action);
    button.is_dim = !applies(e, l, action) ||
                    (action == UNDO && !e->prompt && !e->drawing && !l->history.past.count &&
                     !l->base.look.past.count) ||
                    (action == REDO && !l->history.future.count && !l->base.look.future.count);
    return button;
}

/* Acting */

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

static bool cycle_style(editor *e, level *l, context *c) {
    sward_document_style(&l->content, SWARD_STONE_STYLE);
    const uint32_t next = (editor_current_style(e, l) + 1) % (uint32_t)l->content.styles.count;
    problem why;
    return editor_set_style(e, l, c, l->content.styles.items[next].name, &why);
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
    editor_gather(e, l);
    if (goes_on) {
        e->drawing = DRAWING;
        e->chosen = (target){TARGET_NODE, chosen.spline,
                             (uint32_t)level_spline(l, chosen.spline)->nodes.count - 1, 0, 0};
    }
    return true;
}

/* What is chosen stays selected on the way to the Select tool. */
static void take_tool(editor *e, level *l, editor_tool tool) {
    if (tool != TOOL_SELECT)
        editor_deselect(e);
    editor_gather(e, l);
    editor_deselect(e);
    e->tool = tool;
    if (tool == TOOL_PLANT || e->page.kind == PAGE_PLANTS)
        e->page = (palette_page){.kind = tool == TOOL_PLANT ? PAGE_PLANTS : PAGE_NONE};
}

static void escape(editor *e, level *l) {
    if (e->page.kind >= PAGE_STYLES) {
        e->page = (palette_page){.kind = e->tool == TOOL_PLANT ? PAGE_PLANTS : PAGE_NONE};
    } else if (editor_has_selection(e) || e->drawing || e->plant.placement.name[0]) {
        editor_deselect(e);
        editor_select_all(e, l, false);
    } else {
        take_tool(e, l, TOOL_PAN);
    }
}

void editor_type_text(editor *e, const char *text) {
    for (size_t length = strlen(e->typed); *text && length + 1 < sizeof e->typed; text++) {
        if (strchr("0123456789+-.,e ", *text)) {
            e->typed[length++] = *text;
            e->typed[length] = '\0';
        }
    }
}

static void act_on_prompt(editor *e, level *l, context *c, size_t action) {
    const size_t last_key = FIRST_SWATCH + SWARD_COUNT(keypad) - 1;
    problem why;
    if (action == BACKSPACE || action == UNDO)
        e->typed[strlen(e->typed) - (e->typed[0] != '\0')] = '\0';
    else if (action >= FIRST_SWATCH && action < last_key)
        editor_type_text(e, keypad[action - FIRST_SWATCH]);
    else if ((action != FINISH && action != last_key) || !e->typed[0] ||
             editor_apply_typed(e, l, c, e->prompt, e->typed, &why))
        e->prompt = PROMPT_NONE;
    else
        workspace_tell(c->workspace, true, "%s", why.text);
}

static bool duplicate(editor *e, level *l, context *c) {
    sward_document copy = {0};
    const bool is_done = editor_copy(e, l, &copy) && editor_paste(e, l, c, &copy);
    sward_document_destroy(&copy);
    return is_done;
}

static bool arrange(editor *e, level *l, context *c, size_t action) {
    problem why;
    switch (action) {
    case FLIP:
    case FLIP_DOWN:
        return e->tool == TOOL_PLANT
                   ? editor_change_plant(e, l, c, 1, true)
                   : editor_flip(e, l, c,
                                 action == FLIP ? (sward_point){-1, 1} : (sward_point){1, -1});
    case QUARTER_TURN:
        return editor_apply_typed(e, l, c, PROMPT_TURN, c->is_shifted ? "-90" : "90", &why);
    case BACKWARD:
    case FORWARD:
        return editor_reorder(e, l, c, action == FORWARD ? 1 : -1);
    case COPY:
    case CUT:
        return editor_copy(e, l, &e->clipboard) && (action == COPY || editor_delete(e, l, c));
    case PASTE:
        take_tool(e, l, TOOL_SELECT);
        return editor_paste(e, l, c, &e->clipboard);
    case DUPLICATE:
        return duplicate(e, l, c);
    case ALL:
        take_tool(e, l, TOOL_SELECT);
        editor_select_all(e, l, true);
        return true;
    case DELETE:
    case BACKSPACE:
        return (e->tool == TOOL_PLANT ? editor_remove_plant : editor_delete)(e, l, c);
    default:
        return editor_nudge(
            e, l, c,
            (sward_point){(action == RIGHT) - (action == LEFT), (action == DOWN) - (action == UP)});
    }
}

static bool resize(editor *e, level *l, context *c, double factor) {
    if (e->tool == TOOL_PLANT)
        return editor_change_plant(e, l, c, factor, false);
    settings_put(c->settings, &SET_EDIT_BRUSH,
                 (setting_value){{settings_number(c->settings, &SET_EDIT_BRUSH) * factor}});
    return true;
}

static bool act_on_level(editor *e, level *l, context *c, size_t action) {
    switch (action) {
    case SMOOTH:
        return editor_toggle_smooth(e, l, c);
    case EDGE:
    case SKIRT:
    case CLOSE:
        return change_spline(e, l, c, action);
    case STYLE:
        return cycle_style(e, l, c);
    case UNDO:
    case REDO:
        return undo(e, l, c, action == REDO);
    case SMALLER:
    case LARGER:
        return resize(e, l, c, action == LARGER ? BRUSH_FACTOR : 1 / BRUSH_FACTOR);
    default:
        return arrange(e, l, c, action);
    }
}

bool editor_act(scene *s, context *c, size_t action) {
    editor *e = s->editor;
    level *l = (level *)s->document;
    if (action < FIRST_SWATCH && !applies(e, l, action))
        return false;
    e->before.is_known = false;
    e->is_held &=
        action == SNAP || (editor_is_brushing(e) && (action == SMALLER || action == LARGER));
    if (action <= TOOL_PLANT) {
        take_tool(e, l, (editor_tool)action);
    } else if (e->prompt) {
        act_on_prompt(e, l, c, action);
    } else if (action >= FIRST_SWATCH) {
        if (swatch_at(s, action - FIRST_SWATCH))
            editor_press_swatch(e, l, c, swatch_at(s, action - FIRST_SWATCH));
    } else if (action >= PLACE && action <= TURN) {
        editor_gather(e, l);
        e->prompt = (prompt)(PROMPT_PLACE + action - PLACE);
        e->typed[0] = '\0';
    } else if (action == ART && e->page.kind < PAGE_STYLES) {
        e->page = (palette_page){.kind = PAGE_STYLES};
    } else if (action == ART || action == ESCAPE) {
        escape(e, l);
    } else if (action == SAVE_THEME) {
        c->wanted_export = THEME_EXTENSION;
    } else if (action == SNAP) {
        e->snaps = !e->snaps;
    } else if (action == FINISH) {
        e->drawing = NOT_DRAWING;
    } else {
        return act_on_level(e, l, c, action);
    }
    return true;
}
