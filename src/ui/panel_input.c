/* What the pointer and the keyboard do to the panel. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/number.h"
#include "lib/base/scalar.h"
#include "ui/colour_picker.h"
#include "ui/panel.h"
#include "ui/slider.h"

#define WIDTH 340.0F
#define NARROW_WINDOW 610.0F
#define SHEET_SHARE 0.5F /* of the window's height */
#define MARGIN 10.0F
#define TAP_SLOP 8.0F /* a finger may move this far and still tap */

/* Where it is */

ui_rect panel_frame(const panel *p) {
    if (!p->is_open)
        return (ui_rect){0};
    if (p->window_width < NARROW_WINDOW && p->window_width < 1.5F * p->window_height) {
        const float height = floorf(SHEET_SHARE * p->window_height);
        return (ui_rect){0, p->window_height - height, p->window_width, height};
    }
    const float width = fminf(WIDTH, fmaxf(floorf(p->window_width / 2) - MARGIN, 300));
    const float top = p->top + MARGIN;
    const float room = p->window_height - top - MARGIN;
    return (ui_rect){p->window_width - MARGIN - width, top, width,
                     p->is_for_fingers ? room : fminf(room, p->content_height)};
}

bool panel_covers(const panel *p, float x, float y) {
    return ui_contains(panel_frame(p), x, y);
}

panel_target panel_target_at(const panel *p, float x, float y) {
    for (size_t i = p->is_open ? p->target_count : 0; i-- > 0;)
        if (ui_contains(p->targets[i].box, x, y))
            return p->targets[i];
    return (panel_target){PANEL_NOTHING, .setting = PANEL_NO_SETTING};
}

bool panel_group_is_open(const panel *p, const char *title) {
    return sward_choice_find(p->open_groups, title) >= 0;
}

void panel_open_group(panel *p, const char *title, bool is_open) {
    char *groups = p->open_groups;
    const int32_t index = sward_choice_find(groups, title);
    const size_t used = strlen(groups);
    if (is_open && index < 0 && used + strlen(title) + 2 <= sizeof p->open_groups)
        snprintf(groups + used, sizeof p->open_groups - used, "%s%s", used ? "|" : "", title);
    if (is_open || index < 0)
        return;
    char *start = groups + (sward_choice_at(groups, index) - groups);
    const char *end = start + strcspn(start, "|");
    memmove(*end || !index ? start : start - 1, end + (*end != '\0'),
            strlen(end + (*end != '\0')) + 1);
}

/* Typing */

static setting *setting_of(const panel *p, panel_target target) {
    return &p->settings->items[target.setting];
}

static size_t component_of(panel_target target) {
    return target.part == PANEL_WHOLE ? 0 : (size_t)target.part % 4;
}

setting_text panel_text_of(const panel *p, panel_target target) {
    const setting *s = setting_of(p, target);
    if (target.part == PANEL_WHOLE && s->count > 1)
        return setting_format(s, setting_get(s));
    setting_text out;
    snprintf(out.text, sizeof out.text, "%.6g", setting_now(s)->n[component_of(target)]);
    return out;
}

/* A phone's keypad may have only a decimal comma, and people leave out a colour's '#'. */
void panel_enter(panel *p, panel_target target, const char *text) {
    setting *s = setting_of(p, target);
    text += strspn(text, " ");
    if (!*text || !strcmp(text, panel_text_of(p, target).text))
        return;
    const bool is_bare_hex = s->kind == SETTING_COLOR && target.part == PANEL_WHOLE &&
                             !text[strspn(text, "0123456789abcdefABCDEF")];
    setting_text typed;
    snprintf(typed.text, sizeof typed.text, "%s%s", is_bare_hex ? "#" : "", text);
    char *comma = strchr(typed.text, ',');
    if (comma && (s->count == 1 || target.part != PANEL_WHOLE))
        *comma = '.';
    setting one = *s;
    one.kind = s->kind == SETTING_COLOR ? SETTING_NUMBER : s->kind;
    one.count = 1;
    setting_value value = setting_get(s);
    setting_value part;
    if (target.part == PANEL_WHOLE) {
        settings_assign(p->settings, s->name, typed.text, &p->complaint);
    } else if (setting_parse(&one, typed.text, &part, &p->complaint)) {
        value.n[component_of(target)] = part.n[0];
        setting_put(s, value);
    }
}

static void unfocus(panel *p) {
    if (p->focus == PANEL_TYPING)
        panel_enter(p, p->typed_for, p->typed.text);
    p->focus = PANEL_UNFOCUSED;
}

ui_field *panel_field(panel *p) {
    if (!p->is_open || p->focus == PANEL_UNFOCUSED)
        return NULL;
    return p->focus == PANEL_SEARCHING ? &p->search : &p->typed;
}

void panel_search(panel *p) {
    unfocus(p);
    p->is_open = true;
    p->focus = PANEL_SEARCHING;
    p->search.anchor = 0;
    p->search.cursor = strlen(p->search.text);
    p->scroll = 0;
}

bool panel_key(panel *p, const SDL_Keysym *key) {
    ui_field *field = panel_field(p);
    if (!field)
        return false;
    if (key->sym == SDLK_ESCAPE)
        ui_field_set(field, "");
    if (key->sym == SDLK_ESCAPE || key->sym == SDLK_RETURN || key->sym == SDLK_KP_ENTER ||
        key->sym == SDLK_TAB)
        unfocus(p);
    else
        ui_field_key(field, key);
    return true;
}

/* Sliding */

static bool slides(panel_target target) {
    return target.action == PANEL_SLIDE || target.action == PANEL_SHADE ||
           target.action == PANEL_HUE;
}

static void commit_slide(panel *p) {
    setting *s = setting_of(p, p->pressed);
    setting_value value = setting_get(s);
    if (p->pressed.action == PANEL_SLIDE)
        value.n[component_of(p->pressed)] = p->slid_value;
    else
        colour_from_hsv(p->hsv, value.n);
    setting_put(s, value);
}

/* A finger hides the knob, so it moves a number on from where it was. */
static void slide(panel *p) {
    const ui_rect track = p->pressed.track;
    const setting *s = setting_of(p, p->pressed);
    const float across = sward_clampf((p->x - track.x) / track.width, 0, 1);
    if (p->pressed.action == PANEL_HUE) {
        p->hsv[0] = across;
    } else if (p->pressed.action == PANEL_SHADE) {
        p->hsv[1] = across;
        p->hsv[2] = 1 - sward_clampf((p->y - track.y) / track.height, 0, 1);
    } else {
        p->slid_value = slider_value(
            s, p->is_for_fingers ? p->first_share + (p->x - p->press_x) / track.width : across);
    }
    if (!(s->flags & SETTING_COSTLY))
        commit_slide(p);
}

static void begin_slide(panel *p) {
    const setting *s = setting_of(p, p->pressed);
    p->first_share = slider_share(s, setting_now(s)->n[component_of(p->pressed)]);
    p->gesture = PANEL_SLIDING;
    p->is_explaining = false;
    slide(p);
}

/* The pointer */

static bool is_focused_on(const panel *p, panel_target target) {
    return p->focus == PANEL_SEARCHING
               ? target.action == PANEL_SEARCH
               : p->focus == PANEL_TYPING && target.action == PANEL_TYPE &&
                     target.setting == p->typed_for.setting && target.part == p->typed_for.part;
}

bool panel_press(panel *p, float x, float y) {
    const panel_target target = panel_target_at(p, x, y);
    p->is_explaining = false;
    p->moves_cursor = is_focused_on(p, target);
    if (!p->moves_cursor)
        unfocus(p);
    if (!panel_covers(p, x, y))
        return false;
    p->x = p->press_x = x;
    p->y = p->press_y = y;
    p->press_time = p->now;
    p->pressed = target;
    p->gesture = p->moves_cursor ? PANEL_SELECTING : PANEL_PRESSED;
    if (slides(target) && (!p->is_for_fingers || target.action == PANEL_SHADE))
        begin_slide(p);
    return true;
}

void panel_scroll(panel *p, float rows) {
    p->scroll = sward_clampf(p->scroll + rows * panel_row_height(p), 0, p->most_scroll);
    p->is_explaining = false;
}

/* The way that a finger first goes decides whether it slides or scrolls. */
void panel_move(panel *p, float x, float y) {
    const float across = fabsf(x - p->press_x);
    const float down = fabsf(y - p->press_y);
    const float last_y = p->gesture == PANEL_PRESSED ? p->press_y : p->y;
    p->x = x;
    p->y = y;
    if (p->gesture == PANEL_PRESSED && fmaxf(across, down) > TAP_SLOP) {
        p->gesture = PANEL_SCROLLING;
        if (slides(p->pressed) && across > down)
            begin_slide(p);
    }
    if (p->gesture == PANEL_SCROLLING)
        panel_scroll(p, (last_y - y) / panel_row_height(p));
    else if (p->gesture == PANEL_SLIDING)
        slide(p);
}

static void tap_setting(panel *p, panel_target target) {
    setting *s = setting_of(p, target);
    setting_value value;
    if (target.action == PANEL_UNFOLD) {
        p->unfolded = p->unfolded == target.setting + 1 ? 0 : target.setting + 1;
    } else if (target.action == PANEL_TOGGLE) {
        setting_put(s, (setting_value){{setting_now(s)->n[0] == 0}});
    } else if (target.action == PANEL_RESET) {
        setting_restore_default(s);
    } else if (target.action == PANEL_HUE) {
        begin_slide(p);
    } else if (target.action == PANEL_TYPE) {
        p->focus = PANEL_TYPING;
        p->typed_for = target;
        ui_field_set(&p->typed, panel_text_of(p, target).text);
    } else if (setting_parse(s, setting_choice(s, target.part).text, &value, NULL)) {
        setting_put(s, value);
    }
}

static void tap(panel *p, panel_target target) {
    switch (target.action) {
    case PANEL_NOTHING:
        break;
    case PANEL_EXPLAIN:
    case PANEL_SLIDE:
        p->is_explaining = true;
        break;
    case PANEL_CLOSE:
        p->is_open = false;
        break;
    case PANEL_SEARCH:
        panel_search(p);
        break;
    case PANEL_END_SEARCH:
    case PANEL_LOG:
        ui_field_set(&p->search, "");
        p->shows_log ^= target.action == PANEL_LOG;
        p->scroll = 0;
        break;
    case PANEL_FOLD:
        if (!p->search.text[0])
            panel_open_group(p, target.slot, !panel_group_is_open(p, target.slot));
        break;
    case PANEL_RESET_ALL:
        settings_restore_defaults(p->settings, p->scenes);
        break;
    default:
        tap_setting(p, target);
    }
}

panel_target panel_release(panel *p) {
    const panel_target target = p->pressed;
    const bool is_tap = p->gesture == PANEL_PRESSED && p->is_open;
    const bool is_owners =
        target.action > PANEL_TYPE || (target.action == PANEL_TYPE && p->is_for_fingers);
    if (p->gesture == PANEL_SLIDING)
        commit_slide(p);
    if (is_tap && !is_owners)
        tap(p, target);
    p->is_explaining &= !is_owners;
    p->gesture = PANEL_IDLE;
    return is_tap && is_owners ? target : (panel_target){PANEL_NOTHING};
}
