#include "scenes/terrain/editor/editor.h"

#include <stdio.h>

#include "io/references.h"
#include "scenes/output.h"
#include "scenes/terrain/level_file.h"
#include "scenes/terrain/scene.h"

void editor_let_go(editor *e) {
    e->chosen = (target){0};
    e->is_held = false;
    e->drawing = NOT_DRAWING;
}

void editor_destroy(editor *e) {
    sward_free(e->probe.ribs.items);
    *e = (editor){0};
}

bool editor_set_style(editor *e, ground *g, stage *s, const char *name, problem *why) {
    if (!g->document.styles.count)
        return PROBLEM(why, "sward: no level is open");
    const uint32_t style = sward_document_style(&g->document, name);
    if (style == SWARD_NONE)
        return PROBLEM(why, "sward: a level can have only %d styles", SWARD_MAX_STYLES);
    e->style = style;
    sward_figure *figure = e->chosen.kind ? ground_figure(g, e->chosen.figure) : NULL;
    if (figure && figure->style != style && ground_begin_change(g, s)) {
        ground_changed(g, style_bit(figure->style) | style_bit(style));
        figure->style = style;
    }
    return true;
}

bool editor_set_image(editor *e, ground *g, stage *s, sward_part part, const char *file,
                      problem *why) {
    if (!g->document.styles.count)
        return PROBLEM(why, "sward: no level is open");
    sward_image image;
    if (!stage_read_image(s, PART_SKINS, file, &image, why))
        return false;
    sward_image_destroy(&image);
    const uint32_t style = e->chosen.kind ? ground_figure(g, e->chosen.figure)->style : e->style;
    const path name = reference_to(g->look.base.text, file);
    g->has_before = e->is_held = false;
    if (!output_allow(s, file) ||
        !sward_history_set_image(&g->history, &g->document, style, part, name.text))
        return PROBLEM_MEMORY(why);
    s->stale |= stage_tag(PART_SKINS);
    return true;
}

static ui_button button(const void *scene, const stage *s, size_t action) {
    const terrain_scene *t = scene;
    (void)s;
    return editor_button(&t->editor, &t->ground, action);
}

static bool act(void *scene, stage *s, size_t action) {
    terrain_scene *t = scene;
    return t->ground.in_use && editor_act(&t->editor, &t->ground, s, action);
}

static bool touch(void *scene, stage *s, edit_touch kind, bool is_shifted) {
    terrain_scene *t = scene;
    return t->ground.in_use && editor_touch(&t->editor, &t->ground, s, kind, is_shifted);
}

static edit_line decorate(void *scene, stage *s, ui_canvas *c) {
    static const char *const hints[] = {
        [TOOL_EDIT] = "Drag a point or shape. Click an edge to add a point, right-click to delete.",
        [TOOL_DRAW] = "Click, or drag a curve. End at the start, or with Enter for a platform.",
        [TOOL_DIG] = "Drag to dig.",
        [TOOL_ADD] = "Drag to add ground."};
    terrain_scene *t = scene;
    if (t->editor.tool == TOOL_PAN || !t->ground.in_use)
        return (edit_line){""};
    editor_draw_marks(&t->editor, &t->ground, s, c);
    edit_line line = editor_read_out(&t->editor, &t->ground, editor_pointer(s));
    if (!line.text[0] || t->editor.drawing)
        snprintf(line.text, sizeof line.text, "%s",
                 c->is_for_fingers && t->editor.tool == TOOL_EDIT
                     ? "Drag a point or shape. Tap an edge to add a point, hold one to delete."
                     : hints[t->editor.tool]);
    return line;
}

static keeper *keeper_in(void *scene, stage *s, keeping *now) {
    ground *g = &((terrain_scene *)scene)->ground;
    *now = level_keeping(g, s);
    return &g->keeper;
}

const scene_editing terrain_editing = {editor_actions, EDITOR_ACTIONS, button,   act,
                                       touch,          decorate,       keeper_in};
