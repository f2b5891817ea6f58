#include "scenes/terrain/editor/editor.h"

#include <stdio.h>
#include <string.h>

#include "core/output.h"
#include "platform/console.h"
#include "platform/references.h"

/* The console's commands */

static bool set_style(scene *s, context *c, const char *name, problem *why) {
    return editor_set_style(s->editor, (level *)s->document, c, name, why);
}

static bool check_image(const workspace *ws, const char *file, problem *why) {
    workspace reader;
    sward_image image = {0};
    const bool is_read = (workspace_copy(ws, &reader) || PROBLEM_MEMORY(why)) &&
                         workspace_read_image(&reader, file, &image, why);
    sward_image_destroy(&image);
    workspace_destroy(&reader);
    return is_read;
}

static bool set_image(scene *s, context *c, const char *words, problem *why) {
    editor *e = s->editor;
    level *l = (level *)s->document;
    const size_t length = strcspn(words, " \t");
    sward_texture_slot slot = 0;
    while (slot < SWARD_TEXTURE_SLOTS &&
           (strlen(sward_texture_slot_name(slot)) != length ||
            strncmp(words, sward_texture_slot_name(slot), length) != 0))
        slot++;
    const path file = console_file_name(words + length);
    if (slot == SWARD_TEXTURE_SLOTS || !file.text[0])
        return PROBLEM(why, "usage: image fill|grass|rock|roots|platform|cap FILE");
    if (!check_image(c->workspace, file.text, why))
        return false;
    const uint32_t style = e->chosen.kind ? level_spline(l, e->chosen.spline)->style : e->style;
    const path name = reference_to(l->base.look.base.text, file.text);
    e->is_held = false;
    if (!output_allow(c->workspace, file.text) || !level_begin_change(l, c->workspace) ||
        !sward_style_set_file(&l->content.styles.items[style], slot, name.text))
        return PROBLEM_MEMORY(why);
    level_changed(l, style_bit(style));
    return true;
}

static bool pick(scene *s, context *c, const char *nothing, problem *why) {
    const edit_line line = editor_read_out(s->editor, (level *)s->document, editor_pointer(c));
    (void)nothing, (void)why;
    answer("%s", line.text[0] ? line.text : "nothing");
    return true;
}

static const edit_command commands[] = {
    {"style", "NAME", "give the chosen shape, and new ones, this style", set_style},
    {"image", "PART FILE", "set that style's fill, grass, rock, roots, platform or cap", set_image},
    {"pick", "", "print the UV and texel under the pointer", pick},
};

/* The window's side */

static ui_button button(const scene *s, const context *c, size_t action) {
    (void)c;
    return editor_button(s->editor, (const level *)s->document, action);
}

static bool act(scene *s, context *c, size_t action) {
    return editor_act(s->editor, (level *)s->document, c, action);
}

static bool touch(scene *s, context *c, edit_touch kind, bool is_shifted) {
    return editor_touch(s->editor, (level *)s->document, c, kind, is_shifted);
}

static edit_line decorate(scene *s, context *c, ui_canvas *canvas) {
    static const char *const hints[] = {
        [TOOL_EDIT] = "Drag a point or shape. Click an edge to add a point, right-click to delete.",
        [TOOL_DRAW] = "Click, or drag a curve. End at the start, or with Enter for a platform.",
        [TOOL_DIG] = "Drag to dig.",
        [TOOL_ADD] = "Drag to add ground."};
    editor *e = s->editor;
    const level *l = (const level *)s->document;
    if (e->tool == TOOL_PAN)
        return (edit_line){""};
    editor_draw_handles(e, l, c, canvas);
    edit_line line = editor_read_out(e, l, editor_pointer(c));
    if (!line.text[0] || e->drawing)
        snprintf(line.text, sizeof line.text, "%s",
                 canvas->is_for_fingers && e->tool == TOOL_EDIT
                     ? "Drag a point or shape. Tap an edge to add a point, hold one to delete."
                     : hints[e->tool]);
    return line;
}

static void forget_document(void *state) {
    editor *e = state;
    editor_deselect(e);
    e->style = 0;
}

static void destroy(void *state) {
    sward_probe_destroy(&((editor *)state)->probe);
}

const editor_type terrain_editor = {.size = sizeof(editor),
                                    .actions = editor_actions,
                                    .action_count = EDITOR_ACTIONS,
                                    .commands = commands,
                                    .command_count = SWARD_COUNT(commands),
                                    .button = button,
                                    .act = act,
                                    .touch = touch,
                                    .decorate = decorate,
                                    .forget_document = forget_document,
                                    .destroy = destroy};
