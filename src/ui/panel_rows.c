#include "ui/panel_rows.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/path.h"
#include "ui/colour_picker.h"
#include "ui/slider.h"
#include "ui/text.h"

#define INSET 8.0F
#define GAP 2.0F
#define NUMBER_WIDTH 72.0F
#define CHOICE_WIDTH 128.0F
#define SWITCH_WIDTH 40.0F
#define SWITCH_HEIGHT 22.0F
#define TRACK_ROOM 16.0F /* under a slider's label */
#define KNOB 12.0F
#define SLOT_HEIGHT 48.0F
#define SQUARE_HEIGHT 104.0F
#define TICK_BOX 18.0F
#define INDENT 16.0F
#define BRIGHT_WELL 0xFFFFFF2CU

enum { DEEPEST_INDENT = 4 };

/* What all rows share */

static bool is_pointed_at(const panel_list *list, ui_rect box) {
    const panel *p = list->panel;
    return !p->is_behind && ui_contains(box, p->x, p->y) && p->y >= list->canvas->clip_top &&
           p->y < list->canvas->clip_bottom &&
           (p->gesture == PANEL_PRESSED || (p->gesture == PANEL_IDLE && !p->is_for_fingers));
}

/* False if it is out of sight. */
static bool take_row(panel_list *list, float height, ui_rect *box) {
    *box = (ui_rect){list->x, list->y, list->width, height};
    list->y += height;
    return !list->only_measures && list->y > list->canvas->clip_top &&
           box->y < list->canvas->clip_bottom;
}

static ui_rect cut_right(ui_rect *box, float width) {
    box->width -= width;
    return (ui_rect){box->x + box->width, box->y, width, box->height};
}

static ui_rect centred(ui_rect box, float width, float height) {
    return panel_inset(box, (box.width - width) / 2, (box.height - height) / 2);
}

/* What is drawn of a control, within all that may be pressed. */
static ui_rect face_of(const panel_list *list, ui_rect box) {
    return centred(box, box.width - 2 * GAP,
                   list->panel->is_for_fingers ? 34 : list->row - 2 * GAP);
}

static float text_height(const panel_list *list, const char *text, float width) {
    return ui_paragraph(list->canvas, (ui_rect){.width = width}, text, 0);
}

/* Of a row that has all of this text in that width. */
static float height_for(const panel_list *list, const char *text, float width) {
    return fmaxf(list->row, text_height(list, text, width) + 3 * GAP);
}

static void draw_wrapped(const panel_list *list, ui_rect box, const char *text, uint32_t ink) {
    ui_paragraph(list->canvas, centred(box, box.width, text_height(list, text, box.width)), text,
                 ink);
}

/* Lines are not clipped, so it is drawn whole or not at all. */
void panel_draw_icon(ui_canvas *c, ui_rect box, panel_icon icon, uint32_t ink) {
    static const float strokes[][4][2] = {[ICON_RIGHT] = {{-2, -4}, {2, 0}, {2, 0}, {-2, 4}},
                                          [ICON_DOWN] = {{-4, -2}, {0, 2}, {0, 2}, {4, -2}},
                                          [ICON_UP] = {{-4, 2}, {0, -2}, {0, -2}, {4, 2}},
                                          [ICON_CROSS] = {{-4, -4}, {4, 4}, {-4, 4}, {4, -4}},
                                          [ICON_TICK] = {{-5, 0}, {-1, 4}, {-2, 4}, {5, -4}},
                                          [ICON_DASH] = {{-4, 0}, {4, 0}}};
    const float x = roundf(box.x + box.width / 2);
    const float y = roundf(box.y + box.height / 2);
    for (size_t i = 0; i < 4 && y - 5 >= c->clip_top && y + 5 <= c->clip_bottom; i += 2) {
        const float(*ends)[2] = &strokes[icon][i];
        ui_line(c, (float[2]){x + ends[0][0], y + ends[0][1]},
                (float[2]){x + ends[1][0], y + ends[1][1]}, 1.6F, ink);
    }
}

void panel_add_target(panel_list *list, panel_target target) {
    panel *p = list->panel;
    const float top = fmaxf(target.box.y, list->canvas->clip_top);
    target.box.height = fminf(target.box.y + target.box.height, list->canvas->clip_bottom) - top;
    target.box.y = top;
    if (target.box.height > 0 && p->target_count < PANEL_MOST_TARGETS)
        p->targets[p->target_count++] = target;
}

static void add_control(panel_list *list, panel_target target, const char *name, ui_control like) {
    like.box = target.box;
    panel_add_target(list, target);
    ui_add_control(list->canvas, name, like);
}

static panel_target retarget(panel_target target, panel_action action, ui_rect box) {
    target.action = action;
    target.box = box;
    return target;
}

static label_text joined(const char *first, const char *second) {
    label_text out;
    snprintf(out.text, sizeof out.text, "%.63s %.63s", first, second);
    return out;
}

void panel_add_button(panel_list *list, panel_target target, panel_button button) {
    const ui_rect face = face_of(list, target.box);
    const bool is_pointed = is_pointed_at(list, target.box);
    if (button.caption || is_pointed)
        ui_box(list->canvas, face, button.is_lit ? UI_ACCENT : is_pointed ? BRIGHT_WELL : UI_WELL);
    const bool fits =
        !button.caption || ui_label(list->canvas, face, UI_CENTRE, button.caption, UI_INK);
    panel_draw_icon(list->canvas, face, button.icon, button.is_lit ? UI_ACCENT_INK : UI_FAINT_INK);
    add_control(list, target, button.name,
                (ui_control){.kind = UI_KIND_BUTTON, .is_lit = button.is_lit, .is_clipped = !fits});
}

void panel_add_field(panel_list *list, panel_target target, ui_field *field, const char *label) {
    panel *p = list->panel;
    const bool is_focused = panel_field(p) == field;
    if (is_focused && (p->moves_cursor || p->gesture == PANEL_SELECTING))
        ui_field_point(field, list->canvas, p->moves_cursor ? p->press_x : p->x, !p->moves_cursor);
    p->moves_cursor &= !is_focused;
    ui_field_draw(field, list->canvas, panel_inset(target.box, GAP, p->is_for_fingers ? 0 : GAP),
                  label, is_focused);
    panel_add_target(list, target);
}

void panel_add_heading(panel_list *list, const char *title, bool is_open, bool is_changed) {
    ui_rect box;
    if (!take_row(list, list->row + GAP, &box))
        return;
    ui_canvas *c = list->canvas;
    ui_rect words = panel_inset(box, 0, GAP);
    ui_box(c, words, is_pointed_at(list, box) ? BRIGHT_WELL : UI_WELL);
    panel_draw_icon(c, (ui_rect){box.x, box.y, 3 * INSET, box.height},
                    is_open ? ICON_DOWN : ICON_RIGHT, UI_FAINT_INK);
    words = panel_inset(words, 3 * INSET, 0);
    const bool fits = ui_label(c, words, UI_LEFT, title, UI_INK);
    if (is_changed)
        ui_dot(c, box.x + box.width - list->row / 2, box.y + box.height / 2, 6, true,
               UI_ACCENT_INK);
    panel_target target = panel_plain_target(PANEL_FOLD, box);
    target.slot = title;
    add_control(list, target, title,
                (ui_control){.kind = UI_KIND_BUTTON, .is_lit = is_open, .is_clipped = !fits});
}

void panel_add_text(panel_list *list, const char *text, uint32_t ink, uint32_t paper) {
    ui_rect box;
    if (!take_row(list, text_height(list, text, list->width - 2 * INSET) + UI_PAD, &box))
        return;
    if (paper)
        ui_box(list->canvas, panel_inset(box, 0, GAP), paper);
    draw_wrapped(list, panel_inset(box, INSET, 0), text, ink);
    ui_add_control(list->canvas, text, (ui_control){box, .kind = UI_KIND_TEXT});
}

void panel_add_footer(panel_list *list) {
    static const panel_action actions[] = {PANEL_RESET_ALL, PANEL_SAVE, PANEL_LOAD};
    static const panel_button buttons[] = {{"Reset all", .caption = "Reset all"},
                                           {"Save settings", .caption = "Save"},
                                           {"Load settings", .caption = "Load"}};
    ui_rect box;
    list->y += 2 * GAP;
    if (!take_row(list, list->row, &box))
        return;
    box.width = floorf(box.width / 3);
    for (size_t i = 0; i < SWARD_COUNT(actions); i++, box.x += box.width)
        panel_add_button(list, panel_plain_target(actions[i], box), buttons[i]);
}

/* Settings */

static const setting *setting_of(const panel_list *list, panel_target target) {
    return &list->panel->settings->items[target.setting];
}

static bool is_same_part(panel_target a, panel_target b) {
    return a.setting == b.setting && a.part == b.part;
}

static bool is_typed_in(const panel_list *list, panel_target target) {
    return list->panel->focus == PANEL_TYPING && is_same_part(list->panel->typed_for, target);
}

static uint32_t ink_of(const setting *s) {
    return setting_is_changed(s) ? UI_ACCENT_INK : UI_INK;
}

/* A row has room for its reset button whether or not it shows, so that nothing moves. */
static float label_room(const panel_list *list, float control_width) {
    return list->width - INSET - control_width - list->row - GAP;
}

/* Takes the reset button's room and the margin from the box. */
static void add_reset(panel_list *list, ui_rect *box, panel_target target, const char *label) {
    const ui_rect place = cut_right(box, list->row);
    box->x += INSET;
    box->width -= INSET;
    if (target.part == PANEL_WHOLE && setting_is_changed(setting_of(list, target)) &&
        !is_typed_in(list, target))
        panel_add_button(list, retarget(target, PANEL_RESET, place),
                         (panel_button){joined("Reset", label).text, NULL, ICON_CROSS, true});
}

/* A label, with a control of this width beside it. False if it is out of sight. */
static bool add_labelled(panel_list *list, panel_target *target, const char *label, float width) {
    ui_rect box;
    if (!take_row(list, height_for(list, label, label_room(list, width)), &box))
        return false;
    add_reset(list, &box, *target, label);
    target->box = cut_right(&box, width);
    box.width -= GAP;
    draw_wrapped(list, box, label, ink_of(setting_of(list, *target)));
    add_control(list, retarget(*target, PANEL_EXPLAIN, box), label,
                (ui_control){.kind = UI_KIND_TEXT});
    return true;
}

static void add_value(panel_list *list, panel_target target, const char *label, const char *text) {
    panel *p = list->panel;
    const label_text name = joined(label, "value");
    target.action = PANEL_TYPE;
    if (is_typed_in(list, target)) {
        target.box.width = list->x + list->width - target.box.x;
        panel_add_field(list, target, &p->typed, "Value");
        return;
    }
    const ui_rect face = face_of(list, target.box);
    ui_box(list->canvas, face, is_pointed_at(list, target.box) ? BRIGHT_WELL : UI_WELL);
    ui_name_label(list->canvas, panel_inset(face, GAP, 0), UI_CENTRE, text, UI_INK);
    add_control(list, target, name.text, (ui_control){.kind = UI_KIND_BUTTON});
}

static label_text number_text(double value) {
    label_text out;
    snprintf(out.text, sizeof out.text, fabs(value) >= 1e3 && fabs(value) < 1e7 ? "%.0f" : "%.3g",
             value);
    return out;
}

/* A vector's exact text would not fit. */
static setting_text summary_of(const setting *s) {
    if (s->kind != SETTING_NUMBER)
        return setting_format(s, setting_get(s));
    setting_text out = {""};
    for (int32_t i = 0; i < s->count; i++) {
        const size_t used = strlen(out.text);
        snprintf(out.text + used, sizeof out.text - used, "%s%.20s", i ? ", " : "",
                 number_text(round(10 * setting_now(s)->n[i]) / 10).text);
    }
    return out;
}

static void draw_track(ui_canvas *c, ui_rect track, float share) {
    ui_box(c, track, BRIGHT_WELL);
    ui_box(c, (ui_rect){track.x, track.y, share * track.width, track.height}, UI_ACCENT);
    ui_dot(c, track.x + share * track.width, track.y + track.height / 2, KNOB, true, UI_INK);
}

/* A mouse must hit the track. A finger may slide anywhere beside the number. */
static void add_number(panel_list *list, panel_target target, const char *label) {
    const panel *p = list->panel;
    const setting *s = setting_of(list, target);
    const bool is_slid = p->gesture == PANEL_SLIDING && p->pressed.action == PANEL_SLIDE &&
                         is_same_part(p->pressed, target);
    const double value =
        is_slid ? p->slid_value : setting_now(s)->n[target.part == PANEL_WHOLE ? 0 : target.part];
    if (!slider_suits(s)) {
        if (add_labelled(list, &target, label, NUMBER_WIDTH))
            add_value(list, target, label, number_text(value).text);
        return;
    }
    const float words = text_height(list, label, label_room(list, NUMBER_WIDTH) - INSET);
    ui_rect box;
    if (!take_row(list, fmaxf(list->row, words + TRACK_ROOM + 2 * GAP), &box))
        return;
    add_reset(list, &box, target, label);
    add_value(list, retarget(target, PANEL_TYPE, cut_right(&box, NUMBER_WIDTH)), label,
              number_text(value).text);
    box.width -= GAP;
    const float top = box.y + (box.height - words - TRACK_ROOM) / 2;
    ui_paragraph(list->canvas, (ui_rect){box.x, top, box.width - INSET, words}, label,
                 target.part == PANEL_WHOLE ? ink_of(s) : UI_FAINT_INK);
    const ui_rect under = {box.x, top + words, box.width, box.y + box.height - top - words};
    target.track = (ui_rect){box.x + GAP, under.y + 5, box.width - KNOB - GAP, 4};
    draw_track(list->canvas, target.track, (float)slider_share(s, value));
    panel_add_target(list, retarget(target, PANEL_EXPLAIN, box));
    add_control(list, retarget(target, PANEL_SLIDE, p->is_for_fingers ? box : under), label,
                (ui_control){.kind = UI_KIND_SLIDER});
}

static void add_switch(panel_list *list, panel_target target, const char *label) {
    if (!add_labelled(list, &target, label, NUMBER_WIDTH))
        return;
    const bool is_on = setting_now(setting_of(list, target))->n[0] != 0;
    ui_rect room = panel_inset(target.box, GAP, 0);
    const ui_rect track = centred(cut_right(&room, SWITCH_WIDTH), SWITCH_WIDTH, SWITCH_HEIGHT);
    ui_rect knob = {track.x, track.y, SWITCH_HEIGHT, SWITCH_HEIGHT};
    knob.x += is_on ? SWITCH_WIDTH - SWITCH_HEIGHT : 0;
    ui_box(list->canvas, track, is_on ? UI_ACCENT : BRIGHT_WELL);
    ui_box(list->canvas, panel_inset(knob, 3, 3), is_on ? UI_INK : UI_FAINT_INK);
    target.action = PANEL_TOGGLE;
    add_control(list, target, label, (ui_control){.kind = UI_KIND_TOGGLE, .is_lit = is_on});
}

static void add_choices(panel_list *list, panel_target target, const char *now) {
    const setting *s = setting_of(list, target);
    for (target.part = 0; target.part < setting_choice_count(s); target.part++) {
        const setting_text name = setting_choice(s, target.part);
        const float indent = list->row + INSET;
        if (!take_row(list, height_for(list, name.text, list->width - 2 * indent), &target.box))
            continue;
        const bool is_chosen = now && !strcmp(now, name.text);
        if (is_chosen || is_pointed_at(list, target.box))
            ui_box(list->canvas, panel_inset(target.box, list->row, GAP),
                   is_chosen ? UI_ACCENT : UI_WELL);
        draw_wrapped(list, panel_inset(target.box, indent, 0), name.text,
                     is_chosen ? UI_INK : UI_FAINT_INK);
        add_control(list, target, name.text,
                    (ui_control){.kind = UI_KIND_ITEM, .is_lit = is_chosen});
    }
}

static void add_picker(panel_list *list, panel_target target, const char *label, const char *text) {
    panel *p = list->panel;
    ui_rect box;
    colour_follow(setting_now(setting_of(list, target))->n, p->hsv);
    if (take_row(list, SQUARE_HEIGHT, &box)) {
        cut_right(&box, list->row);
        target.track = panel_inset(box, INSET, INSET / 2);
        colour_draw_square(list->canvas, target.track, p->hsv);
        add_control(list, retarget(target, PANEL_SHADE, box), "Saturation and value",
                    (ui_control){.kind = UI_KIND_SLIDER});
    }
    if (take_row(list, list->row, &box)) {
        cut_right(&box, list->row);
        add_value(list, retarget(target, PANEL_TYPE, cut_right(&box, NUMBER_WIDTH + UI_PAD)), label,
                  text);
        target.track = centred(box, box.width - 2 * INSET, KNOB);
        colour_draw_hues(list->canvas, target.track, p->hsv);
        add_control(list, retarget(target, PANEL_HUE, box), "Hue",
                    (ui_control){.kind = UI_KIND_SLIDER});
    }
    target.part = 3;
    if (setting_of(list, target)->count > target.part)
        add_number(list, target, "Alpha");
}

static void draw_summary(panel_list *list, panel_target target, const char *text, bool is_open) {
    const setting *s = setting_of(list, target);
    ui_rect face = face_of(list, target.box);
    ui_box(list->canvas, face, is_pointed_at(list, target.box) ? BRIGHT_WELL : UI_WELL);
    panel_draw_icon(list->canvas, cut_right(&face, 3 * INSET), is_open ? ICON_UP : ICON_DOWN,
                    UI_FAINT_INK);
    if (s->kind == SETTING_COLOR)
        ui_box(list->canvas, (ui_rect){face.x + 3, face.y + 3, face.width - 3, face.height - 6},
               colour_packed(setting_now(s)->n));
    else
        ui_name_label(list->canvas,
                      (ui_rect){face.x + INSET, face.y, face.width - INSET, face.height}, UI_LEFT,
                      text, UI_INK);
}

void panel_add_setting(panel_list *list, size_t index, const char *label) {
    static const char *const axes[] = {"X", "Y", "Z", "W"};
    panel_target target = {PANEL_UNFOLD, index, .part = PANEL_WHOLE};
    const setting *s = setting_of(list, target);
    if (s->count == 1 && !setting_has_choices(s)) {
        (s->kind == SETTING_TOGGLE ? add_switch : add_number)(list, target, label);
        return;
    }
    const bool is_open = list->panel->unfolded == index + 1;
    const setting_text text = summary_of(s);
    if (add_labelled(list, &target, label, CHOICE_WIDTH)) {
        draw_summary(list, target, text.text, is_open);
        add_control(list, target, label, (ui_control){.kind = UI_KIND_BUTTON, .is_lit = is_open});
    }
    if (is_open && setting_has_choices(s))
        add_choices(list, retarget(target, PANEL_CHOOSE, target.box), text.text);
    else if (is_open && s->kind == SETTING_COLOR)
        add_picker(list, target, label, text.text);
    else
        for (target.part = 0; is_open && target.part < s->count; target.part++)
            add_number(list, target, axes[target.part % 4]);
}

/* Slots and layers */

static void draw_thumbnail(const panel_list *list, ui_rect box, const char *image) {
    ui_canvas *c = list->canvas;
    const panel_source *source = list->source;
    const ui_picture picture =
        image ? source->thumbnail(source->user, image, (int32_t)lroundf(box.width * c->face->scale))
              : (ui_picture){0};
    ui_box(c, panel_inset(box, -1, -1), BRIGHT_WELL);
    if (picture.texture)
        ui_put_picture(c, box, picture, UINT32_MAX);
    else if (!image)
        ui_label(c, box, UI_CENTRE, "+", UI_FAINT_INK);
}

void panel_add_slot(panel_list *list, const setting_entry *entry, const panel_slot *slot,
                    size_t holder) {
    ui_canvas *c = list->canvas;
    const panel_target target = {PANEL_PICK_ART, holder, PANEL_WHOLE, .slot = entry->name};
    const bool has_stock =
        holder != PANEL_NO_SETTING && setting_choice_count(setting_of(list, target)) > 1;
    const bool is_open = has_stock && list->panel->unfolded == holder + 1;
    ui_rect box;
    if (take_row(list, SLOT_HEIGHT, &box)) {
        panel_add_target(list, retarget(target, PANEL_EXPLAIN, box));
        const ui_rect clear = cut_right(&box, list->row);
        if (slot->can_clear && !slot->obstacle)
            panel_add_button(
                list, retarget(target, PANEL_CLEAR_ART, clear),
                (panel_button){joined("Clear", entry->label).text, NULL, ICON_CROSS, true});
        if (has_stock)
            panel_add_button(
                list, retarget(target, PANEL_UNFOLD, cut_right(&box, NUMBER_WIDTH)),
                (panel_button){joined("Stock", entry->label).text, "Stock", ICON_NONE, is_open});
        if (is_pointed_at(list, box) && !slot->obstacle)
            ui_box(c, box, UI_WELL);
        const float side = SLOT_HEIGHT - INSET;
        draw_thumbnail(list, (ui_rect){box.x + INSET, box.y + INSET / 2, side, side}, slot->image);
        ui_rect line = {box.x + SLOT_HEIGHT + INSET + GAP, box.y + SLOT_HEIGHT / 2 - UI_LINE,
                        box.width - SLOT_HEIGHT - 2 * INSET, UI_LINE};
        const uint32_t ink = slot->obstacle ? UI_DIM_INK : slot->can_clear ? UI_ACCENT_INK : UI_INK;
        const bool fits = ui_label(c, line, UI_LEFT, entry->label, ink);
        line.y += UI_LINE;
        const char *name = slot->value ? sward_path_name(slot->value) : "default";
        ui_name_label(c, line, UI_LEFT, *name ? name : slot->value, UI_FAINT_INK);
        add_control(list, retarget(target, PANEL_PICK_ART, box), entry->label,
                    (ui_control){.kind = UI_KIND_SWATCH,
                                 .is_lit = slot->can_clear,
                                 .is_dim = slot->obstacle != NULL,
                                 .is_clipped = !fits});
    }
    if (is_open)
        add_choices(list, retarget(target, PANEL_CHOOSE_ART, box), slot->value);
}

void panel_add_layer(panel_list *list, size_t index, const panel_layer *layer) {
    const char *name = layer->name[0] ? layer->name : "(no name)";
    const float indent =
        INSET + INDENT * (float)(layer->depth < DEEPEST_INDENT ? layer->depth : DEEPEST_INDENT);
    const float room = list->width - indent - TICK_BOX - 2 * INSET;
    ui_rect box;
    if (!take_row(list, height_for(list, name, room), &box))
        return;
    ui_canvas *c = list->canvas;
    const ui_rect tick =
        centred((ui_rect){box.x + indent, box.y, TICK_BOX, box.height}, TICK_BOX, TICK_BOX);
    if (is_pointed_at(list, box))
        ui_box(c, box, UI_WELL);
    ui_box(c, tick, layer->is_ticked || layer->is_partial ? UI_ACCENT : BRIGHT_WELL);
    panel_draw_icon(c, tick,
                    layer->is_ticked    ? ICON_TICK
                    : layer->is_partial ? ICON_DASH
                                        : ICON_NONE,
                    UI_INK);
    draw_wrapped(list, (ui_rect){tick.x + TICK_BOX + INSET, box.y, room, box.height}, name,
                 layer->is_ticked ? UI_INK : UI_FAINT_INK);
    add_control(list,
                (panel_target){PANEL_TICK_LAYER, PANEL_NO_SETTING, (int32_t)index, .box = box},
                name, (ui_control){.kind = UI_KIND_TOGGLE, .is_lit = layer->is_ticked});
}
