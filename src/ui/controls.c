#include "ui/controls.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void ui_set_group(ui_canvas *c, const char *group, ui_layer layer) {
    c->group = group;
    c->layer = layer;
}

/* Whole characters, on one line. */
static void copy_label(ui_control *control, const char *label) {
    size_t length = 0;
    while (label[length] && length < sizeof control->label - 1)
        length++;
    while (length && ((uint8_t)label[length] & 0xC0U) == 0x80U)
        length--;
    memcpy(control->label, label, length);
    control->label[length] = '\0';
    for (size_t i = 0; i < length; i++)
        if ((uint8_t)label[i] < ' ')
            control->label[i] = ' ';
}

void ui_add_control(ui_canvas *c, const char *label, ui_control control) {
    ui_rect *box = &control.box;
    if (c->clip_top > 0 || c->clip_bottom < c->height) {
        const float top = fmaxf(box->y, c->clip_top);
        const float bottom = fminf(box->y + box->height, c->clip_bottom);
        control.is_partial = top > box->y || bottom < box->y + box->height;
        *box = (ui_rect){box->x, top, box->width, bottom - top};
    }
    if (box->height <= 0 || c->control_count == UI_MOST_CONTROLS)
        return;
    copy_label(&control, label);
    control.group = c->group ? c->group : "window";
    control.layer = c->layer;
    c->controls[c->control_count++] = control;
}

bool ui_is_reachable(const ui_canvas *c, const ui_control *control) {
    for (size_t i = 0; i < c->control_count; i++) {
        const ui_layer layer = c->controls[i].layer;
        if (layer > control->layer && layer >= UI_LAYER_MENU && layer < UI_LAYER_TOOLTIP)
            return false;
    }
    return true;
}

static bool lies_over(const ui_control *later, const ui_control *found) {
    return !found || later->layer > found->layer ||
           (later->layer == found->layer && (ui_is_pressable(later) || !ui_is_pressable(found)));
}

const ui_control *ui_find_control(const ui_canvas *c, const char *group, const char *label) {
    const ui_control *found = NULL;
    for (size_t i = 0; i < c->control_count; i++) {
        const ui_control *each = &c->controls[i];
        if (!strcmp(each->label, label) && (!group || !strcmp(each->group, group)) &&
            lies_over(each, found))
            found = each;
    }
    return found;
}

const ui_control *ui_control_at(const ui_canvas *c, float x, float y) {
    const ui_control *found = NULL;
    for (size_t i = 0; i < c->control_count; i++)
        if (ui_contains(c->controls[i].box, x, y) && lies_over(&c->controls[i], found))
            found = &c->controls[i];
    return found;
}

ui_control_line ui_describe_control(const ui_canvas *c, const ui_control *control) {
    static const char *const kinds[UI_KINDS] = {"button", "toggle", "slider", "field",
                                                "item",   "swatch", "text",   "surface"};
    char states[64];
    snprintf(states, sizeof states, "%s%s%s%s%s%s", control->is_lit ? ",lit" : "",
             control->is_dim ? ",dim" : "", control->is_focused ? ",focused" : "",
             control->is_clipped ? ",clipped" : "", control->is_partial ? ",partial" : "",
             ui_is_reachable(c, control) ? "" : ",blocked");
    const float scale = c->face->scale;
    const ui_rect box = control->box;
    ui_control_line line;
    snprintf(line.text, sizeof line.text, "%s\t%s\t%ld %ld %ld %ld\t%s\t%s", control->group,
             kinds[control->kind], lroundf(box.x * scale), lroundf(box.y * scale),
             lroundf(box.width * scale), lroundf(box.height * scale), states[0] ? states + 1 : "-",
             control->label);
    return line;
}
