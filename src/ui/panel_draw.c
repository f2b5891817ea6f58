/* The panel's frame, which rows it has, and its tooltip. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/name.h"
#include "lib/base/scalar.h"
#include "ui/panel_rows.h"
#include "ui/text.h"

#define MARGIN 10.0F
#define RIM 8.0F
#define LOG_WIDTH 52.0F
#define SCROLLBAR 3.0F
#define TOOLTIP_WIDTH 290.0F
#define TOOLTIP_PAPER 0x2B3242FCU
#define HOLD 0.5 /* seconds for which a finger rests on a control to have it explained */
#define OWN_GROUP "Your shaders"

enum { MOST_LAYERS = 2000 };

/* The list */

static bool holds(const char *text, const char *word, size_t length) {
    for (; text && *text; text++)
        if (sward_same_in_any_case(text, word, length))
            return true;
    return false;
}

/* Each word of the search is in one of the texts. */
static bool is_found(const panel *p, const char *const texts[4]) {
    for (const char *word = p->search.text; *(word += strspn(word, " "));) {
        const size_t length = strcspn(word, " ");
        size_t i = 0;
        while (i < 4 && !holds(texts[i], word, length))
            i++;
        if (i == 4)
            return false;
        word += length;
    }
    return true;
}

static bool is_searching(const panel *p) {
    return p->search.text[strspn(p->search.text, " ")] != '\0';
}

/* A group is gone through twice: to see what it has, and then to add that. */
typedef struct group {
    const char *title;
    bool adds;
    size_t count;
    bool is_changed;
} group;

static void visit_layers(panel_list *list, group *g) {
    const panel_source *source = list->source;
    panel_layer layer;
    for (size_t i = 0; i < MOST_LAYERS && source->layer(source->user, i, &layer); i++) {
        if (!is_found(list->panel, (const char *[4]){g->title, layer.name}))
            continue;
        g->count++;
        if (g->adds)
            panel_add_layer(list, i, &layer);
    }
}

/* A search finds even what does not apply now, and what is usually left to the console. */
static void visit(panel_list *list, group *g, const setting_entry *entry) {
    panel *p = list->panel;
    const panel_source *source = list->source;
    const setting *s = settings_find(p->settings, entry->name);
    const size_t index = s ? (size_t)(s - p->settings->items) : PANEL_NO_SETTING;
    panel_slot slot = {0};
    const bool is_slot = source->slot(source->user, entry->name, &slot);
    if (!is_slot && !(s && s->scenes & p->scenes))
        return;
    const char *meaning = is_slot ? slot.meaning : s->meaning;
    if (is_searching(p)
            ? !is_found(p, (const char *[4]){g->title, entry->label, entry->name, meaning})
            : (s && s->flags & SETTING_OFF_PANEL) || !source->applies(source->user, entry->name))
        return;
    g->count++;
    g->is_changed |= is_slot ? slot.can_clear : setting_is_changed(s);
    if (s && p->revealed == index + 1)
        panel_open_group(p, g->title, true);
    if (g->adds && s && p->revealed == index + 1) {
        p->scroll = list->y;
        p->revealed = 0;
    }
    if (g->adds && is_slot)
        panel_add_slot(list, entry, &slot, index);
    else if (g->adds)
        panel_add_setting(list, index, entry->label);
}

/* With no heading, it is of the settings that the scene does not list. */
static void visit_group(panel_list *list, group *g, const setting_entry *heading) {
    const settings *all = list->panel->settings;
    for (size_t i = 0; !heading && i < all->count; i++) {
        const setting *s = &all->items[i];
        if (s->scenes & list->panel->scenes && !setting_entry_named(list->source->entries, s->name))
            visit(list, g, &(setting_entry){label_from_name(s->name).text, s->name});
    }
    for (const setting_entry *each = heading ? heading + 1 : NULL; each && each->name; each++) {
        if (!strcmp(each->name, PANEL_LAYERS))
            visit_layers(list, g);
        else
            visit(list, g, each);
    }
}

static size_t add_group(panel_list *list, const setting_entry *heading) {
    const char *unlisted = list->source->entries ? OWN_GROUP : "Settings";
    group g = {.title = heading ? heading->label : unlisted};
    visit_group(list, &g, heading);
    g.adds = is_searching(list->panel) || panel_group_is_open(list->panel, g.title);
    if (g.count)
        panel_add_heading(list, g.title, g.adds, g.is_changed);
    if (g.count && g.adds)
        visit_group(list, &g, heading);
    return g.count;
}

static void add_log(panel_list *list) {
    const panel_source *source = list->source;
    size_t shown = 0;
    bool is_bad = false;
    const char *text = NULL;
    for (size_t age = 0; (text = source->message(source->user, age, &is_bad)); age++)
        if (is_found(list->panel, (const char *[4]){text}) && ++shown)
            panel_add_text(list, text, is_bad ? UI_ALARM_INK : UI_INK, is_bad ? UI_ALARM : UI_WELL);
    if (!shown)
        panel_add_text(list, "No messages.", UI_FAINT_INK, 0);
}

static void add_rows(panel_list *list) {
    if (list->panel->shows_log) {
        add_log(list);
        return;
    }
    size_t count = 0;
    for (const setting_entry *each = list->source->entries; each && each->label; each++)
        count += each->name ? 0 : add_group(list, each);
    if (!(count + add_group(list, NULL)))
        panel_add_text(list, "No setting matches.", UI_FAINT_INK, 0);
    if (!is_searching(list->panel))
        panel_add_footer(list);
}

static void add_header(panel_list *list) {
    panel *p = list->panel;
    ui_rect box = {list->x + list->width - list->row, list->y, list->row, list->row};
    panel_add_button(list, panel_plain_target(PANEL_CLOSE, box),
                     (panel_button){"Close", .icon = ICON_CROSS});
    box = (ui_rect){box.x - LOG_WIDTH, box.y, LOG_WIDTH, box.height};
    panel_add_button(list, panel_plain_target(PANEL_LOG, box),
                     (panel_button){"Log", "Log", .is_lit = p->shows_log});
    box.x -= p->search.text[0] ? LOG_WIDTH : 0;
    if (p->search.text[0])
        panel_add_button(list, panel_plain_target(PANEL_END_SEARCH, box),
                         (panel_button){"Show all", .caption = "All"});
    box = (ui_rect){list->x, box.y, box.x - list->x, box.height};
    panel_add_field(list, panel_plain_target(PANEL_SEARCH, box), &p->search, "Search");
}

/* The tooltip */

typedef struct tooltip {
    const char *meaning;
    char facts[2 * SETTING_TEXT_SIZE];
} tooltip;

static tooltip explain_setting(const setting *s) {
    tooltip tip = {.meaning = s->meaning};
    const bool has_range =
        (s->kind == SETTING_NUMBER || s->kind == SETTING_INTEGER) && s->max < 1e6;
    const setting_text usual = setting_format(s, *setting_default(s));
    snprintf(tip.facts, sizeof tip.facts, "%s%s%.100s, by default %.100s", s->name,
             has_range ? ": " : "", has_range ? setting_range(s).text : "",
             s->flags & SETTING_AUTO ? "automatic" : usual.text);
    return tip;
}

static tooltip explain(const panel_list *list, panel_target target) {
    static const char *const buttons[PANEL_TICK_LAYER + 1] = {
        [PANEL_LOG] = "The messages so far, newest first",
        [PANEL_RESET_ALL] = "Gives every setting of this scene its default",
        [PANEL_SAVE] = "Saves the settings that you have changed, to the settings file",
        [PANEL_LOAD] = "Loads the settings file",
        [PANEL_TICK_LAYER] = "Whether this layer is ground. Shapes that you have edited stay."};
    const panel *p = list->panel;
    panel_slot slot;
    tooltip tip = {.meaning = buttons[target.action]};
    if (target.action == PANEL_FOLD || target.action == PANEL_CHOOSE_ART)
        return tip;
    if (!target.slot || !list->source->slot(list->source->user, target.slot, &slot))
        return target.setting < p->settings->count
                   ? explain_setting(&p->settings->items[target.setting])
                   : tip;
    tip.meaning = slot.obstacle ? slot.obstacle : slot.meaning;
    snprintf(tip.facts, sizeof tip.facts, "%s%s = %.400s",
             p->is_for_fingers || slot.obstacle ? "" : "Click to choose, or drop a file here. ",
             target.slot, slot.value ? slot.value : "default");
    return tip;
}

/* Beside the panel, or above it. */
static void draw_tooltip(const panel_list *list, ui_rect frame) {
    panel *p = list->panel;
    ui_canvas *c = list->canvas;
    p->is_explaining |= p->gesture == PANEL_PRESSED && p->now - p->press_time > HOLD;
    if (p->is_behind || (p->is_for_fingers ? !p->is_explaining : p->gesture > PANEL_PRESSED))
        return;
    const panel_target target = p->is_for_fingers ? p->pressed : panel_target_at(p, p->x, p->y);
    const tooltip tip = target.action ? explain(list, target) : (tooltip){0};
    if (!tip.meaning)
        return;
    const bool is_beside = frame.x > 0;
    ui_rect box = {MARGIN, .width = (is_beside ? frame.x : frame.width) - 2 * MARGIN};
    box.width = is_beside ? fminf(box.width, TOOLTIP_WIDTH) : box.width;
    ui_rect words = panel_inset(box, UI_PAD, 0);
    const float first = ui_paragraph(c, words, tip.meaning, 0);
    box.height = first + ui_paragraph(c, words, tip.facts, 0) + 2 * RIM;
    box.x = is_beside ? frame.x - RIM - box.width : box.x;
    box.y = is_beside ? fminf(target.box.y, c->height - MARGIN - box.height)
                      : frame.y - RIM - box.height;
    box.y = fmaxf(box.y, 0);
    words = panel_inset(box, UI_PAD, RIM);
    ui_set_group(c, "tooltip", UI_LAYER_TOOLTIP);
    ui_box(c, box, TOOLTIP_PAPER);
    ui_paragraph(c, words, tip.meaning, UI_INK);
    ui_add_control(c, tip.meaning,
                   (ui_control){{words.x, words.y, words.width, first}, .kind = UI_KIND_TEXT});
    words = (ui_rect){words.x, words.y + first, words.width, words.height - first};
    ui_paragraph(c, words, tip.facts, UI_FAINT_INK);
    ui_add_control(c, tip.facts, (ui_control){words, .kind = UI_KIND_TEXT});
}

/* The whole */

static void draw_scrollbar(const panel *p, ui_canvas *c, ui_rect view) {
    const float shown = view.height / (view.height + p->most_scroll);
    if (p->most_scroll > 0)
        ui_box(c,
               (ui_rect){view.x + view.width + (RIM - SCROLLBAR) / 2, view.y + p->scroll * shown,
                         SCROLLBAR, view.height * shown},
               UI_DIM_INK);
}

void panel_draw(panel *p, ui_canvas *c, const panel_source *source) {
    p->target_count = 0;
    if (!p->is_open) {
        p->focus = PANEL_UNFOCUSED;
        p->is_explaining = false;
        return;
    }
    ui_rect view = panel_inset(panel_frame(p), RIM, RIM / 2);
    panel_list list = {p, c, source, view.x, 0, view.width, panel_row_height(p), true};
    add_rows(&list);
    p->content_height = list.y + list.row + 2 * RIM;
    const ui_rect frame = panel_frame(p);
    ui_set_group(c, "panel", UI_LAYER_BASE);
    ui_add_control(c, "Panel", (ui_control){frame, .kind = UI_KIND_SURFACE});
    ui_box(c, (ui_rect){frame.x, frame.y, frame.width, frame.height + (frame.x > 0 ? 0 : RIM)},
           UI_PAPER);
    view.y += list.row + RIM / 2;
    view.height = frame.y + frame.height - view.y - RIM / 2;
    p->most_scroll = fmaxf(list.y - view.height, 0);
    p->scroll = sward_clampf(p->scroll, 0, p->most_scroll);

    list.only_measures = false;
    list.y = frame.y + RIM / 2;
    add_header(&list);
    c->clip_top = view.y;
    c->clip_bottom = view.y + view.height;
    list.y = view.y - roundf(p->scroll);
    add_rows(&list);
    draw_scrollbar(p, c, view);
    c->clip_top = 0;
    c->clip_bottom = c->height;
    draw_tooltip(&list, frame);
}
