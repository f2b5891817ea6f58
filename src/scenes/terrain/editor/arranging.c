/* Moving, turning, copying and deleting what is selected. */
#include <string.h>

#include "lib/base/number.h"
#include "platform/ownership.h"
#include "platform/references.h"
#include "scenes/terrain/camera.h"
#include "scenes/terrain/editor/editor.h"

#define LONG_NUDGE 10   /* steps, with Shift */
#define PASTE_OFFSET 24 /* points */

bool editor_has_selection(const editor *e) {
    return e->tool == TOOL_SELECT ? e->selection.node_count > 0 : e->chosen.kind && !e->drawing;
}

void editor_select_all(editor *e, level *l, bool is_selected) {
    for (uint32_t i = 0; i < l->content.splines.count; i++)
        sward_spline_select(level_spline(l, i), is_selected);
    sward_selection_measure(&e->selection, &l->content.splines);
}

void editor_gather(editor *e, level *l) {
    if (e->tool != TOOL_SELECT) {
        editor_select_all(e, l, false);
        if (e->chosen.kind == TARGET_SPLINE)
            sward_spline_select(level_spline(l, e->chosen.spline), true);
        else if (e->chosen.kind)
            level_node(l, e->chosen)->is_selected = true;
    }
    sward_selection_measure(&e->selection, &l->content.splines);
}

bool editor_grip(editor *e, level *l, context *c) {
    editor_gather(e, l);
    return e->selection.node_count && level_begin_change(l, c->workspace) &&
           sward_selection_grip(&e->selection, &l->content,
                                settings_number(c->settings, &SET_BORDER_WIDTH) / 4);
}

bool editor_transform(editor *e, level *l, context *c, sward_affine change) {
    if (!editor_grip(e, l, c) || !sward_selection_transform(&e->selection, &l->content, change))
        return false;
    level_changed(l, e->selection.styles);
    return true;
}

/* By the grid, or by a power of two that is about a point on the screen. */
bool editor_nudge(editor *e, level *l, context *c, sward_point way) {
    const double step = e->snaps ? settings_number(c->settings, &SET_EDIT_GRID)
                                 : exp2(round(log2(editor_units(c, 1))));
    return editor_transform(
        e, l, c, sward_affine_shift(sward_scale(way, step * (c->is_shifted ? LONG_NUDGE : 1))));
}

static sward_point middle_of(sward_box box) {
    return sward_between(box.min, box.max, 0.5);
}

bool editor_flip(editor *e, level *l, context *c, sward_point factors) {
    editor_gather(e, l);
    return editor_transform(
        e, l, c,
        sward_affine_about((sward_affine){{factors.x, 0}, .y_axis = {0, factors.y}},
                           middle_of(e->selection.bounds)));
}

/* Gives how many there were, or 0 if it has anything else. */
static size_t read_numbers(const char *text, double numbers[2]) {
    const char *end = text + strlen(text);
    size_t count = 0;
    for (text += strspn(text, " "); *text; text += strspn(text, " ,"))
        if (count == 2 || !sward_number_read(&text, end, &numbers[count]) ||
            !(fabs(numbers[count++]) <= SWARD_COORDINATE_LIMIT))
            return 0;
    return count;
}

/* One number keeps the proportions. */
static sward_affine resizing(sward_box box, const double *size, size_t count) {
    const sward_point now = sward_sub(box.max, box.min);
    const double across = now.x > 0 ? size[0] / now.x : 1;
    const double down = count == 1 ? across : now.y > 0 ? size[1] / now.y : 1;
    return sward_affine_about((sward_affine){{across, 0}, .y_axis = {0, down}}, box.min);
}

bool editor_apply_typed(editor *e, level *l, context *c, prompt kind, const char *text,
                        problem *why) {
    double n[2] = {0, 0};
    const size_t count = read_numbers(text, n);
    editor_gather(e, l);
    const sward_box box = e->selection.bounds;
    if (!e->selection.node_count)
        return PROBLEM(why, "sward: select a point or a shape first");
    if (kind == PROMPT_PLACE && count != 2)
        return PROBLEM(why, "sward: a place is two numbers, as in 100, 250");
    if (kind == PROMPT_TURN && count != 1)
        return PROBLEM(why, "sward: a turn is one number of degrees, clockwise");
    if (kind == PROMPT_SIZE && (!count || n[0] <= 0 || n[count - 1] <= 0))
        return PROBLEM(why, "sward: a size is a width, or a width and a height, above 0");
    const sward_affine change =
        kind == PROMPT_PLACE  ? sward_affine_shift(sward_sub((sward_point){n[0], n[1]}, box.min))
        : kind == PROMPT_TURN ? sward_affine_about(sward_affine_rotation(n[0]), middle_of(box))
                              : resizing(box, n, count);
    if (!editor_transform(e, l, c, change))
        return PROBLEM(why, "sward: that would put a point over %g from zero",
                       SWARD_COORDINATE_LIMIT);
    if (kind == PROMPT_PLACE && e->selection.node_count == 1) { /* to the last digit */
        const sward_spline *spline = level_spline(l, e->selection.first_spline);
        for (sward_node *node = spline->nodes.items; node < SWARD_END(spline->nodes); node++)
            node->at = node->is_selected ? (sward_point){n[0], n[1]} : node->at;
    }
    return true;
}

bool editor_reorder(editor *e, level *l, context *c, int32_t step) {
    editor_gather(e, l);
    if (!level_begin_change(l, c->workspace))
        return false;
    for (sward_spline *each = l->content.splines.items; each < SWARD_END(l->content.splines);
         each++) {
        if (sward_spline_selected(each) && each->order != step * SWARD_MAX_ORDER) {
            each->order += step;
            level_changed(l, style_bit(each->style));
        }
    }
    return true;
}

bool editor_delete(editor *e, level *l, context *c) {
    editor_gather(e, l);
    if (!level_begin_change(l, c->workspace))
        return false;
    level_changed(l, e->selection.styles);
    sward_selection_delete(&l->content.splines);
    editor_deselect(e);
    editor_select_all(e, l, false);
    return true;
}

/* A clipboard outlasts its level, so it names files from the root, and a level from its folder. */
static bool rename_files(sward_document *content, size_t first, const char *base, bool is_leaving) {
    for (size_t i = first * SWARD_STYLE_FILES; i < content->styles.count * SWARD_STYLE_FILES; i++) {
        sward_style *style = &content->styles.items[i / SWARD_STYLE_FILES];
        const uint32_t which = (uint32_t)(i % SWARD_STYLE_FILES);
        const char *name = *sward_style_file(style, which);
        if (!name || (which == SWARD_TEXTURE_SLOTS && !setting_names_path(&SET_THEME, name)))
            continue;
        path file =
            is_leaving ? file_real_name(reference_path(base, name).text) : reference_to(base, name);
        file = which == SWARD_TEXTURE_SLOTS && file.text[0] ? level_theme_name(file.text) : file;
        if (file.text[0] && !sward_style_set_file(style, which, file.text))
            return false;
    }
    return true;
}

bool editor_copy(editor *e, level *l, sward_document *to) {
    editor_gather(e, l);
    sward_document_destroy(to);
    if (sward_selection_copy(&l->content, to) && rename_files(to, 0, l->base.look.base.text, true))
        return true;
    sward_document_destroy(to);
    return false;
}

/* A little aside from where they were, or in the middle of the window if that is out of sight. */
bool editor_paste(editor *e, level *l, context *c, const sward_document *from) {
    if (!from->splines.count || !level_begin_change(l, c->workspace))
        return false;
    const size_t styles = l->content.styles.count;
    editor_deselect(e);
    e->tool = TOOL_SELECT;
    editor_select_all(e, l, false);
    if (!sward_selection_copy(from, &l->content) ||
        !rename_files(&l->content, styles, l->base.look.base.text, false))
        workspace_tell(c->workspace, true, "sward: there is no room for all that was copied");
    const bool is_gripped = sward_selection_grip(&e->selection, &l->content, 0);
    const sward_box box = e->selection.bounds;
    const double aside = editor_units(c, PASTE_OFFSET);
    const sward_point shift = sward_box_overlaps(box, camera2d_sees(c))
                                  ? (sward_point){aside, aside}
                                  : sward_sub(camera2d_of(c).centre, middle_of(box));
    if (is_gripped && e->selection.node_count)
        sward_selection_transform(&e->selection, &l->content,
                                  sward_affine_shift(editor_snap(e, c, shift)));
    level_changed(l, e->selection.styles);
    return true;
}
