#include "scenes/terrain/editor/editor.h"

#include <SDL_stdinc.h>
#include <stdio.h>
#include <string.h>

#include "platform/console.h"
#include "scenes/terrain/view.h"

/* The console's commands */

static bool set_style(scene *s, context *c, const char *name, problem *why) {
    return editor_set_style(s->editor, (level *)s->document, c, name, why);
}

static bool set_image(scene *s, context *c, const char *words, problem *why) {
    const size_t length = strcspn(words, " \t");
    sward_texture_slot slot = 0;
    while (slot < SWARD_TEXTURE_SLOTS &&
           (strlen(sward_texture_slot_name(slot)) != length ||
            strncmp(words, sward_texture_slot_name(slot), length) != 0))
        slot++;
    const path file = console_file_name(words + length);
    if (slot == SWARD_TEXTURE_SLOTS || !file.text[0])
        return PROBLEM(why,
                       "usage: image fill|grass|rock|roots|platform|cap|cap-left|outer|inner FILE");
    return editor_set_art(s->editor, (level *)s->document, c, (art_target)slot, file.text, why);
}

static bool set_theme(scene *s, context *c, const char *name, problem *why) {
    return editor_set_art(s->editor, (level *)s->document, c, ART_THEME, name, why);
}

static bool place(scene *s, context *c, const char *numbers, problem *why) {
    return editor_apply_typed(s->editor, (level *)s->document, c, PROMPT_PLACE, numbers, why);
}

static bool resize(scene *s, context *c, const char *numbers, problem *why) {
    return editor_apply_typed(s->editor, (level *)s->document, c, PROMPT_SIZE, numbers, why);
}

static bool turn(scene *s, context *c, const char *number, problem *why) {
    return editor_apply_typed(s->editor, (level *)s->document, c, PROMPT_TURN, number, why);
}

static bool pick(scene *s, context *c, const char *nothing, problem *why) {
    const edit_line line = editor_read_out((level *)s->document, editor_pointer(c));
    (void)nothing, (void)why;
    answer("%s", line.text[0] ? line.text : "nothing");
    return true;
}

static const edit_command commands[] = {
    {"style", "NAME", "give the chosen shape, and new ones, this style", set_style},
    {"image", "PART FILE", "set that style's fill, grass, rock, roots, platform, cap or corner",
     set_image},
    {"theme", "NAME", "give that style a stock theme, or a folder", set_theme},
    {"place", "X,Y", "move the selection's top left corner there", place},
    {"size", "W,H", "scale the selection to that size", resize},
    {"turn", "DEGREES", "turn the selection clockwise", turn},
    {"pick", "", "print the UV and texel under the pointer", pick},
};

/* The window's side */

static bool touch(scene *s, context *c, edit_touch kind, bool is_shifted) {
    return editor_touch(s->editor, (level *)s->document, c, kind, is_shifted);
}

static bool type(scene *s, const char *text) {
    editor *e = s->editor;
    if (e->prompt)
        editor_type_text(e, text);
    return e->prompt != PROMPT_NONE;
}

/* It goes to the slot that is open. Otherwise a folder is a theme, and a file is a document. */
static bool take_file(scene *s, context *c, const char *file) {
    editor *e = s->editor;
    const bool is_folder =
        file_is_folder(file) || !SDL_strcasecmp(path_name(file), SWARD_THEME_TEXT);
    const bool is_open = e->page.kind == PAGE_CHOICES;
    const art_target use =
        is_open && (!is_folder || e->page.target == ART_BACKDROP) ? e->page.target : ART_THEME;
    if (!is_folder && (use == ART_THEME || !path_is_image(file)))
        return false;
    const path name = level_theme_name(file);
    problem why;
    if (!editor_set_art(e, (level *)s->document, c, use, is_folder ? name.text : file, &why))
        workspace_tell(c->workspace, true, "%s", why.text);
    return true;
}

static void update(scene *s, context *c) {
    editor *e = s->editor;
    terrain_view *v = s->view;
    level *l = (level *)s->document;
    if (l->mask.cover)
        level_update_outlines(l, c->settings);
    if (e->traced_key != l->traced_key) { /* so its shapes are new */
        editor_deselect(e);
        editor_select_all(e, l, false);
        e->traced_key = l->traced_key;
    }
    if (!c->is_interactive)
        return;
    if (e->page.kind >= PAGE_STYLES)
        l->used_styles |= EVERY_STYLE >> (SWARD_MAX_STYLES - l->content.styles.count);
    reference_update(&v->reference, s, c);
    if (e->page.kind != PAGE_NONE)
        swatches_update(&v->swatches, e->page, editor_current_style(e, l), s, c);
}

static edit_line prompt_line(const editor *e) {
    const sward_box box = e->selection.bounds;
    const sward_point now = e->prompt == PROMPT_PLACE ? box.min : sward_sub(box.max, box.min);
    edit_line line;
    if (e->prompt == PROMPT_TURN)
        snprintf(line.text, sizeof line.text, "Turn clockwise, in degrees:  %s|", e->typed);
    else
        snprintf(line.text, sizeof line.text, "%s, now %.7g, %.7g:  %s|",
                 e->prompt == PROMPT_PLACE ? "X and Y" : "Width and height", now.x, now.y,
                 e->typed);
    return line;
}

/* Each is for the mouse, and then for a finger if that differs. */
static edit_line hint(const scene *s, const context *c) {
    static const char *const tools[][2] = {
        [TOOL_PAN] = {""},
        [TOOL_EDIT] =
            {"Drag a point or shape. Click an edge to add a point, right-click to delete.",
             "Drag a point or shape. Tap an edge to add a point, or a point twice to "
             "smooth it."},
        [TOOL_SELECT] = {"Click, or drag a box. Then drag it, a corner to scale, or the knob to "
                         "turn.",
                         "Tap, or drag a box. Then drag it, a corner to scale, or the knob to "
                         "turn."},
        [TOOL_DRAW] = {"Click, or drag a curve. End at the start, or with Enter for a platform.",
                       "Tap, or drag a curve. End at the start, or with Finish for a platform."},
        [TOOL_RECTANGLE] = {"Drag a rectangle."},
        [TOOL_ELLIPSE] = {"Drag an ellipse."},
        [TOOL_DIG] = {"Drag to dig.", "Drag to dig. Two fingers move the view."},
        [TOOL_ADD] = {"Drag to add ground.", "Drag to add ground. Two fingers move the view."},
        [TOOL_PLANT] = {"Pick a decoration and click the ground, or drag one that is there.",
                        "Pick a decoration and tap the ground, or drag one that is there."}};
    static const char *const pages[][2] = {
        [PAGE_STYLES] = {"Pick a style for the selection and for new ground. Images changes its "
                         "art."},
        [PAGE_TARGETS] = {"Pick what to change."},
        [PAGE_CHOICES] = {"Pick from the level's folder, or drop a file on the window.",
                          "Pick from the level's folder, or use Import art in the menu."}};
    const editor *e = s->editor;
    if (e->prompt)
        return prompt_line(e);
    const char *const *texts = e->page.kind >= PAGE_STYLES ? pages[e->page.kind] : tools[e->tool];
    edit_line line;
    snprintf(line.text, sizeof line.text, "%s", texts[c->is_touched && texts[1]]);
    return line;
}

static edit_line decorate(scene *s, context *c, ui_canvas *canvas) {
    editor *e = s->editor;
    const level *l = (const level *)s->document;
    editor_draw_reference(&((const terrain_view *)s->view)->reference, c, canvas);
    if (e->tool != TOOL_PAN)
        editor_draw_handles(e, l, c, canvas);
    const bool reads_out = c->is_pointing && e->tool != TOOL_PAN && !e->prompt && !e->drawing &&
                           e->page.kind == PAGE_NONE;
    return reads_out ? editor_read_out(l, editor_pointer(c)) : (edit_line){""};
}

static void forget_document(void *state) {
    editor *e = state;
    editor_deselect(e);
    sward_selection_destroy(&e->selection);
    e->style = 0;
}

static void destroy(void *state) {
    editor *e = state;
    sward_selection_destroy(&e->selection);
    sward_document_destroy(&e->clipboard);
}

const editor_type terrain_editor = {.size = sizeof(editor),
                                    .actions = editor_actions,
                                    .action_count = EDITOR_ACTIONS,
                                    .commands = commands,
                                    .command_count = SWARD_COUNT(commands),
                                    .button = editor_button,
                                    .act = editor_act,
                                    .touch = touch,
                                    .type = type,
                                    .take_file = take_file,
                                    .update = update,
                                    .decorate = decorate,
                                    .hint = hint,
                                    .forget_document = forget_document,
                                    .destroy = destroy};
