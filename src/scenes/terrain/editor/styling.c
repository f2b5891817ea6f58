/* Giving shapes their styles, and styles their art. */
#include <stdio.h>
#include <string.h>

#include "core/output.h"
#include "platform/references.h"
#include "scenes/terrain/editor/editor.h"

uint32_t editor_current_style(const editor *e, const level *l) {
    return e->tool == TOOL_SELECT && e->selection.node_count
               ? level_spline(l, e->selection.first_spline)->style
           : e->chosen.kind ? level_spline(l, e->chosen.spline)->style
                            : e->style;
}

bool editor_set_style(editor *e, level *l, context *c, const char *name, problem *why) {
    const uint32_t style = sward_document_style(&l->content, name);
    if (style == SWARD_NONE)
        return PROBLEM(why, "sward: a level can have only %d styles", SWARD_MAX_STYLES);
    e->style = style;
    editor_gather(e, l);
    if (!(e->selection.styles & ~style_bit(style)) || !level_begin_change(l, c->workspace))
        return true;
    level_changed(l, e->selection.styles | style_bit(style));
    for (sward_spline *each = l->content.splines.items; each < SWARD_END(l->content.splines);
         each++)
        each->style = sward_spline_selected(each) ? style : each->style;
    editor_gather(e, l);
    return true;
}

/* So that a mistake changes nothing. */
static bool check_art(const workspace *ws, art_target use, const char *name, problem *why) {
    workspace reader;
    sward_image image = {0};
    sward_theme t = {0};
    const bool is_theme = use == ART_THEME || use == ART_BACKDROP;
    const bool is_sound = (workspace_copy(ws, &reader) || PROBLEM_MEMORY(why)) &&
                          (is_theme ? theme_read(&reader, name, use == ART_BACKDROP, &t, why)
                                    : workspace_read_image(&reader, name, &image, why));
    sward_theme_destroy(&t);
    sward_image_destroy(&image);
    workspace_destroy(&reader);
    return is_sound;
}

static bool set_style_file(level *l, context *c, uint32_t style, art_target use, const char *name,
                           bool is_path) {
    path kept = is_path ? reference_to(l->base.look.base.text, name) : path_of(name);
    kept = is_path && use == ART_THEME ? level_theme_name(kept.text) : kept;
    if ((is_path && !output_allow(c->workspace, name)) || !level_begin_change(l, c->workspace) ||
        !sward_style_set_file(&l->content.styles.items[style], use, name ? kept.text : NULL))
        return false;
    level_changed(l, style_bit(style));
    return true;
}

/* The default style's theme is the level's. */
bool editor_set_art(editor *e, level *l, context *c, art_target use, const char *name,
                    problem *why) {
    const uint32_t style = editor_current_style(e, l);
    const setting_id id = use == ART_BACKDROP    ? &SET_BACKDROP
                          : use == ART_REFERENCE ? &SET_REFERENCE
                          : use == ART_THEME     ? &SET_THEME
                                                 : NULL;
    const bool is_path = name && (!id || setting_names_path(id, name));
    const path file =
        is_path && use == ART_THEME ? theme_folder(c->workspace, name) : path_of(name);
    if (is_path && !check_art(c->workspace, use, name, why))
        return false;
    e->is_held = false;
    if (!id || (use == ART_THEME && (style || l->content.styles.items[0].theme)))
        return set_style_file(l, c, style, use, name ? file.text : NULL, is_path) ||
               PROBLEM_MEMORY(why);
    sward_error error;
    const path value = is_path && use == ART_THEME ? level_theme_name(file.text) : file;
    return settings_assign(c->settings, id->name, name ? value.text : id->initial.text, &error) ||
           PROBLEM(why, "sward: %s", error.cause);
}

static bool add_style(editor *e, level *l, context *c, problem *why) {
    char name[SWARD_NAME_SIZE] = "";
    for (size_t number = l->content.styles.count + 1, i = 0; !name[0]; number++) {
        snprintf(name, sizeof name, "style %zu", number);
        for (i = 0; i < l->content.styles.count; i++)
            if (!strcmp(name, l->content.styles.items[i].name))
                name[0] = '\0';
    }
    return editor_set_style(e, l, c, name, why);
}

void editor_press_swatch(editor *e, level *l, context *c, const swatch *pressed) {
    problem why;
    bool is_done = true;
    switch (pressed->kind) {
    case SWATCH_PAGE:
        e->page = pressed->page;
        break;
    case SWATCH_STYLE:
        is_done = editor_set_style(e, l, c, pressed->name.text, &why);
        break;
    case SWATCH_NEW_STYLE:
        is_done = add_style(e, l, c, &why);
        e->page = (palette_page){.kind = PAGE_TARGETS};
        break;
    case SWATCH_ART:
        is_done = editor_set_art(e, l, c, e->page.target,
                                 pressed->name.text[0] ? pressed->name.text : NULL, &why);
        break;
    case SWATCH_PLANT:
        snprintf(e->seedling, sizeof e->seedling, "%.63s", pressed->name.text);
        e->plant = (sward_terrain_decoration){.index = SWARD_NONE};
        break;
    }
    if (!is_done)
        workspace_tell(c->workspace, true, "%s", why.text);
}
