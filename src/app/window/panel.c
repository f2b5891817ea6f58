/* Joins the panel to the scene, the log, the dialogs and what is remembered. */
#include <stdio.h>

#include "app/window/internal.h"
#include "core/slots.h"

/* Null unless the scene can be asked. */
static const panel_type *live_panel(const viewer *v) {
    return viewer_scene(v)->is_drawable ? viewer_scene(v)->type->panel : NULL;
}

static bool applies(void *user, const char *name) {
    const viewer *v = user;
    return !live_panel(v) || live_panel(v)->applies(viewer_scene(v), &v->bench->context, name);
}

static bool show_slot(void *user, const char *name, panel_slot *out) {
    const viewer *v = user;
    const art_slot slot = slot_find(viewer_scene(v), v->panel.settings, name);
    if (!slot.name || !viewer_scene(v)->is_drawable)
        return false;
    const slot_content now = slot_show(viewer_scene(v), &v->bench->context, &slot);
    *out = (panel_slot){
        slot.meaning ? slot.meaning : settings_find(v->panel.settings, name)->meaning, now.value,
        now.image && path_is_image(now.image) ? now.image : NULL, now.obstacle, now.can_clear};
    return true;
}

static ui_picture show_thumbnail(void *user, const char *image, int32_t pixels) {
    viewer *v = user;
    return thumbnail_of(&v->thumbnails, &v->bench->jobs, image, pixels);
}

static bool show_layer(void *user, size_t index, panel_layer *layer) {
    const panel_type *type = live_panel(user);
    return type && type->show_layer && type->show_layer(viewer_scene(user), index, layer);
}

static const char *show_message(void *user, size_t age, bool *is_bad) {
    const message_log *log = &((const viewer *)user)->log;
    if (age >= log->count || age >= MOST_MESSAGES)
        return NULL;
    const logged_message *message = &log->items[(log->count - 1 - age) % MOST_MESSAGES];
    *is_bad = message->is_bad;
    return message->text;
}

static void tell_of_typing(viewer *v) {
    problem why;
    if (v->panel.complaint.cause[0] && !PROBLEM(&why, "sward: %s", v->panel.complaint.cause))
        viewer_complain(v, &why);
    v->panel.complaint = (sward_error){0};
}

label_text viewer_label(const viewer *v, const setting *s) {
    const panel_type *type = viewer_scene(v)->type->panel;
    return setting_label(type ? type->entries : NULL, s);
}

void viewer_recall_panel(viewer *v) {
    const char *groups = remembered_text(&v->remembered, "panel.groups");
    const bool is_known = remembered_number(&v->remembered, "panel.open", -1) >= 0;
    v->panel.is_open = remembered_number(&v->remembered, "panel.open", 0) > 0;
    snprintf(v->panel.open_groups, sizeof v->panel.open_groups, "%s",
             is_known ? groups : PANEL_FIRST_GROUPS);
}

void viewer_draw_panel(viewer *v) {
    panel *p = &v->panel;
    const panel_type *type = viewer_scene(v)->type->panel;
    const panel_source source = {type ? type->entries : NULL,
                                 v,
                                 applies,
                                 show_slot,
                                 show_thumbnail,
                                 show_layer,
                                 show_message};
    tell_of_typing(v);
    p->now = v->last_step;
    p->is_behind = v->dialogs.count > 0;
    panel_draw(p, &v->canvas, &source);
    if (p->is_open || remembered_number(&v->remembered, "panel.open", -1) >= 0) {
        remember_number(&v->remembered, "panel.open", p->is_open);
        remember(&v->remembered, "panel.groups", p->open_groups);
    }
}

enum { PARTS = 5 }; /* the whole, and each component */

static void take_typed(viewer *v, const reply *r) {
    const panel_target target = {PANEL_TYPE, r->tag / PARTS,
                                 .part = (int32_t)(r->tag % PARTS) + PANEL_WHOLE};
    panel_enter(&v->panel, target, r->text);
}

/* A phone's keyboard would cover a field in the panel. */
static void ask_for_value(viewer *v, panel_target target) {
    const setting *s = &v->panel.settings->items[target.setting];
    const label_text label = viewer_label(v, s);
    const setting_text now = panel_text_of(&v->panel, target);
    viewer_ask(v, &(question){label.text, s->meaning, .buttons = {"Set"}, .field = "Value",
                              .typed = now.text, .answer = take_typed,
                              .tag = target.setting * PARTS + (size_t)(target.part - PANEL_WHOLE)});
}

void viewer_release_panel(viewer *v) {
    const panel_target target = panel_release(&v->panel);
    const panel_type *type = live_panel(v);
    switch (target.action) {
    case PANEL_TYPE:
        ask_for_value(v, target);
        break;
    case PANEL_SAVE:
        viewer_save_settings(v, NULL);
        break;
    case PANEL_LOAD:
        viewer_load_settings(v, NULL);
        break;
    case PANEL_PICK_ART:
        viewer_pick_art(v, target.slot);
        break;
    case PANEL_CHOOSE_ART:
        viewer_set_slot(
            v, target.slot,
            setting_choice(&v->panel.settings->items[target.setting], target.part).text);
        break;
    case PANEL_CLEAR_ART:
        viewer_set_slot(v, target.slot, NULL);
        break;
    case PANEL_TICK_LAYER:
        if (type && type->tick_layer && !viewer_is_locked(v))
            type->tick_layer(viewer_scene(v), (size_t)target.part);
        break;
    default:
        break;
    }
}

bool viewer_give_panel(viewer *v, const SDL_Event *event) {
    ui_field *field = panel_field(&v->panel);
    if (event->type == SDL_TEXTINPUT && field) {
        ui_field_type(field, event->text.text);
        return true;
    }
    if (event->type != SDL_KEYDOWN)
        return false;
    const SDL_Keysym *key = &event->key.keysym;
    const bool has_control = key->mod & (KMOD_CTRL | KMOD_GUI);
    if (key->sym == SDLK_f && has_control && !(key->mod & (KMOD_ALT | KMOD_SHIFT))) {
        panel_search(&v->panel);
        return true;
    }
    const bool is_windows =
        (key->sym >= SDLK_F1 && key->sym <= SDLK_F12) || (has_control && key->sym == SDLK_s);
    return !is_windows && panel_key(&v->panel, key);
}
