#include "ui/toolbar.h"

#include <math.h>

#include "ui/controls.h"
#include "ui/text.h"

#define HEIGHT 28.0F
#define RIM 3.0F
#define GAP 6.0F
#define SWATCH 56.0F
#define NARROW_PAD 8.0F /* a phone has little room */

typedef struct layout {
    ui_toolbar *bar;
    ui_canvas *canvas;
    const ui_button *buttons;
    size_t count, row_count;
    float room, top; /* of what is drawn so far */
} layout;

static float width_of(const layout *l, size_t i, ui_tier tier) {
    const ui_button *button = &l->buttons[i];
    if (!button->label[0] || button->tier != tier)
        return 0;
    if (button->picture.texture)
        return SWATCH + 2 * RIM + GAP;
    const float text = ui_text_width(l->canvas, button->label);
    return l->canvas->is_for_fingers ? fmaxf(text + 2 * NARROW_PAD, UI_FINGER) : text + 2 * UI_PAD;
}

static float width_before(const layout *l, size_t end, ui_tier tier) {
    float width = 0;
    for (size_t i = 0; i < end; i++)
        width += width_of(l, i, tier);
    return width;
}

static float row_height(const ui_canvas *c) {
    return (c->is_for_fingers ? UI_FINGER : HEIGHT) + 2 * RIM;
}

static void draw_button(const layout *l, const ui_button *button, ui_rect box) {
    ui_add_control(l->canvas, button->label,
                   (ui_control){box, button->picture.texture ? UI_KIND_SWATCH : UI_KIND_BUTTON,
                                button->is_lit, button->is_dim,
                                .is_clipped = ui_text_width(l->canvas, button->label) > box.width});
    if (button->is_lit)
        ui_box(l->canvas, box, UI_ACCENT);
    if (button->picture.texture)
        box = (ui_rect){box.x, box.y + box.height - UI_LINE, box.width, UI_LINE};
    ui_label(l->canvas, box,
             ui_text_width(l->canvas, button->label) > box.width ? UI_LEFT : UI_CENTRE,
             button->label, button->is_dim ? UI_DIM_INK : UI_INK);
}

/* After the boxes and the labels, so that they take one draw. Gives whether there are any. */
static bool draw_pictures(const layout *l, size_t first, size_t end, ui_tier tier,
                          bool only_looks) {
    bool has_any = false;
    for (size_t i = first; i < end; i++) {
        const ui_rect box = l->bar->boxes[i];
        const bool has_one = l->buttons[i].picture.texture && width_of(l, i, tier) > 0;
        if (has_one && !only_looks)
            ui_put_picture(
                l->canvas,
                (ui_rect){roundf(box.x + RIM + GAP / 2), roundf(box.y + RIM), SWATCH, SWATCH},
                l->buttons[i].picture, UINT32_MAX);
        has_any |= has_one;
    }
    return has_any;
}

/* Draws the last row of the buttons before `end`, and returns its first. Rows are about even. */
static size_t draw_row(layout *l, size_t end, ui_tier tier) {
    const float room = fmaxf(l->room - 2 * (GAP + RIM), 1);
    const float total = width_before(l, end, tier);
    const float rows = ceilf(total / room);
    size_t first = end;
    float width = 0;
    for (; first; width += width_of(l, --first, tier)) {
        const float wider = width + width_of(l, first - 1, tier);
        const bool has_share =
            rows > 1 && wider > total / rows && total - width <= (rows - 1) * room;
        if (width > 0 && (wider > room || has_share))
            break;
    }
    if (width == 0)
        return 0;
    const float height = draw_pictures(l, first, end, tier, true) ? SWATCH + UI_LINE + 3 * RIM
                                                                  : row_height(l->canvas);
    l->top -= height + GAP;
    const ui_rect row = {(l->room - width) / 2 - RIM, l->top, width + 2 * RIM, height};
    l->bar->rows[l->row_count++] = row;
    ui_box(l->canvas, row, UI_PAPER);
    ui_add_control(l->canvas, "", (ui_control){row, .kind = UI_KIND_SURFACE});
    ui_rect box = {row.x + RIM, row.y + RIM, 0, row.height - 2 * RIM};
    for (size_t i = first; i < end; i++, box.x += box.width) {
        box.width = width_of(l, i, tier);
        if (box.width == 0)
            continue;
        l->bar->boxes[i] = box;
        draw_button(l, &l->buttons[i], box);
    }
    draw_pictures(l, first, end, tier, false);
    return first;
}

void ui_toolbar_draw(ui_toolbar *bar, ui_canvas *c, float room, const ui_button *buttons,
                     size_t count, const char *line) {
    *bar = (ui_toolbar){0};
    ui_set_group(c, "toolbar", UI_LAYER_BASE);
    layout l = {bar, c, buttons, count, 0, room, c->height - RIM};
    for (ui_tier tier = 0; tier < UI_TIERS; tier++)
        for (size_t end = count; end;)
            end = draw_row(&l, end, tier);
    if (!line[0])
        return;
    ui_rect text = {.width = fminf(ui_text_width(c, line), room - 2 * (GAP + UI_PAD))};
    text.height = ui_paragraph(c, text, line, 0);
    text.x = (room - text.width) / 2;
    text.y = l.top - GAP - RIM - text.height;
    ui_box(c,
           (ui_rect){text.x - UI_PAD, text.y - RIM, text.width + 2 * UI_PAD, text.height + 2 * RIM},
           UI_PAPER);
    ui_paragraph(c, text, line, UI_FAINT_INK);
    ui_set_group(c, "hint", UI_LAYER_BASE);
    ui_add_control(c, line, (ui_control){text, .kind = UI_KIND_TEXT});
}

float ui_toolbar_draw_at_top(ui_toolbar *bar, ui_canvas *c, const ui_button *buttons,
                             size_t count) {
    *bar = (ui_toolbar){0};
    ui_set_group(c, "bar", UI_LAYER_BASE);
    const float bottom = GAP + row_height(c);
    layout l = {bar, c, buttons, count, 0, 2 * (GAP + RIM) + 1, bottom + GAP};
    l.room += width_before(&l, count, UI_LOWER);
    draw_row(&l, count, UI_LOWER);
    return count ? bottom : 0;
}

static size_t find(const ui_rect boxes[UI_MOST_BUTTONS], float x, float y) {
    size_t i = 0;
    while (i < UI_MOST_BUTTONS && !ui_contains(boxes[i], x, y))
        i++;
    return i;
}

bool ui_toolbar_covers(const ui_toolbar *bar, float x, float y) {
    return find(bar->rows, x, y) < UI_MOST_BUTTONS;
}

size_t ui_toolbar_button_at(const ui_toolbar *bar, float x, float y) {
    return find(bar->boxes, x, y);
}
