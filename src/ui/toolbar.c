#include "ui/toolbar.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/scalar.h"
#include "ui/controls.h"
#include "ui/text.h"

#define MOUSE_ROW 28.0F
#define RIM 3.0F
#define GAP 3.0F
#define LEAST_PAD 3.0F       /* beside a label */
#define FINGER_PAD 9.0F      /* where there is room */
#define SHORT_BAR_SHARE 0.4F /* of that, which leaves more for the hint */
#define VALUE_WIDTH 76.0F
#define SWATCH 56.0F
#define SMALL_SWATCH 36.0F
#define SWATCH_LABEL 96.0F /* the most */

/* Of the room. */
#define NARROWEST 320.0F
#define PHONE 420.0F /* every row takes the whole width */
#define WIDE 620.0F  /* the tools take one row */
#define TALL 440.0F  /* the tray may take two */

#define FIELD_GAP "   "

enum { TEXT_LINES = 3 };

/* A button, or two that stand one on the other beside swatches. */
typedef struct cell {
    size_t buttons[2], count;
    float least, wanted; /* widths */
} cell;

typedef struct layout {
    ui_toolbar *bar;
    ui_canvas *canvas;
    const ui_button *buttons;
    float room, inside; /* widths: of the window, and of a row */
    float top;          /* of what is drawn so far */
    size_t surface_count;
    cell cells[UI_MOST_BUTTONS];
    size_t cell_count;
} layout;

/* Sizes */

static float row_height(const ui_canvas *c) {
    return c->is_for_fingers ? UI_FINGER : MOUSE_ROW;
}

static bool is_tall(const ui_canvas *c) {
    return c->height >= TALL;
}

static float swatch_height(const ui_canvas *c) {
    return is_tall(c) ? fmaxf(2 * row_height(c), SWATCH + UI_LINE + 2 * RIM) : UI_FINGER;
}

float ui_bar_height(const ui_canvas *c) {
    return GAP + row_height(c) + 2 * RIM;
}

/* In a wide window the hint stands where swatches would, or beside the bar. */
float ui_toolbar_height(const ui_canvas *c, float room) {
    const bool is_wide = room >= WIDE;
    if (room < c->width && room < (is_tall(c) ? NARROWEST : WIDE))
        return 0;
    const float rim = GAP + 2 * RIM;
    const float text = is_wide ? (c->is_for_fingers && is_tall(c) ? 2 : 0) : TEXT_LINES;
    return (is_wide ? 1 : 2) * row_height(c) + rim + swatch_height(c) + rim +
           (text > 0 ? text * UI_LINE + rim : 0);
}

static bool has_text_at_top(const ui_canvas *c, float room) {
    return !is_tall(c) && room >= WIDE;
}

float ui_top_height(const ui_canvas *c, float room) {
    return has_text_at_top(c, room) ? GAP + TEXT_LINES * UI_LINE + 2 * RIM : ui_bar_height(c);
}

static const char *value_of(const ui_button *button) {
    const char *colon = button->has_value ? strchr(button->label, ':') : NULL;
    return colon && colon[1] ? colon + 2 : NULL;
}

static ui_button name_of(const ui_button *button) {
    ui_button name = *button;
    if (value_of(button))
        name.label[strcspn(name.label, ":")] = '\0';
    return name;
}

static cell cell_of(const ui_canvas *c, const ui_button *buttons, size_t index) {
    const ui_button name = name_of(&buttons[index]);
    float text = ceilf(ui_text_width(c, name.label));
    if (name.picture.texture) {
        text = fminf(text, SWATCH_LABEL);
        text = is_tall(c) ? fmaxf(text, SWATCH) : SMALL_SWATCH + 2 * RIM + text;
        return (cell){{index}, 1, text + 2 * LEAST_PAD, text + 4 * LEAST_PAD};
    }
    if (name.has_value)
        text = c->is_for_fingers ? fmaxf(text, VALUE_WIDTH) : text + LEAST_PAD + VALUE_WIDTH;
    const float least = c->is_for_fingers ? UI_FINGER : 0;
    return (cell){{index},
                  1,
                  fmaxf(text + 2 * LEAST_PAD, least),
                  fmaxf(text + 2 * (c->is_for_fingers ? FINGER_PAD : UI_PAD), least)};
}

static void gather(layout *l, size_t count, ui_tier tier, bool stacks) {
    for (size_t i = 0; i < count; i++) {
        if (!l->buttons[i].label[0] || l->buttons[i].tier != tier)
            continue;
        const cell fresh = cell_of(l->canvas, l->buttons, i);
        cell *last = l->cell_count ? &l->cells[l->cell_count - 1] : NULL;
        if (stacks && last && last->count == 1)
            *last = (cell){{last->buttons[0], i},
                           2,
                           fmaxf(last->least, fresh.least),
                           fmaxf(last->wanted, fresh.wanted)};
        else
            l->cells[l->cell_count++] = fresh;
    }
}

static cell sum_of(const layout *l, size_t first, size_t end) {
    cell sum = {0};
    for (size_t i = first; i < end; i++) {
        sum.least += l->cells[i].least;
        sum.wanted += l->cells[i].wanted;
    }
    return sum;
}

/* The end of those from `first` that fit, which are at least one. */
static size_t end_of_row(const layout *l, size_t first, float width) {
    size_t end = first + (first < l->cell_count);
    while (end < l->cell_count && sum_of(l, first, end + 1).least <= width)
        end++;
    return end;
}

/* Where two rows are most even. */
static size_t middle_of(const layout *l) {
    size_t middle = 0;
    while (middle < l->cell_count &&
           sum_of(l, 0, middle + 1).least < sum_of(l, middle, l->cell_count).least)
        middle++;
    return middle;
}

/* Drawing */

static ui_rect picture_box(const ui_canvas *c, ui_rect box) {
    const float side = is_tall(c) ? SWATCH : SMALL_SWATCH;
    return (ui_rect){roundf(box.x + (is_tall(c) ? (box.width - side) / 2 : RIM)),
                     roundf(box.y + (box.height - side - (is_tall(c) ? UI_LINE - 2 : 0)) / 2), side,
                     side};
}

static void draw_two_lines(ui_canvas *c, ui_rect box, const char *lines[2], uint32_t second_ink,
                           uint32_t ink) {
    const float middle = box.y + box.height / 2;
    ui_label(c, (ui_rect){box.x, middle - UI_LINE + 1, box.width, UI_LINE}, UI_CENTRE, lines[0],
             ink);
    ui_label(c, (ui_rect){box.x, middle - 1, box.width, UI_LINE}, UI_CENTRE, lines[1], second_ink);
}

/* The names of swatches and values are the user's, and may be cut short. */
static void draw_button(const layout *l, size_t index, ui_rect box) {
    ui_canvas *c = l->canvas;
    const ui_button *button = &l->buttons[index];
    const ui_button name = name_of(button);
    const bool is_swatch = button->picture.texture != NULL;
    const uint32_t ink = button->is_dim ? UI_DIM_INK : UI_INK;
    l->bar->boxes[index] = box;
    ui_add_control(
        c, button->label,
        (ui_control){box, is_swatch ? UI_KIND_SWATCH : UI_KIND_BUTTON, button->is_lit,
                     button->is_dim,
                     .is_clipped = !is_swatch && ui_text_width(c, name.label) > box.width});
    if (button->is_lit)
        ui_box(c, (ui_rect){box.x + 1, box.y, box.width - 2, box.height}, UI_ACCENT);
    const ui_rect picture = picture_box(c, box);
    if (is_swatch && is_tall(c))
        box = (ui_rect){box.x + RIM, picture.y + picture.height, box.width - 2 * RIM, UI_LINE};
    else if (is_swatch)
        box = (ui_rect){picture.x + picture.width + RIM, box.y, box.width - picture.width - 2 * RIM,
                        box.height};
    if (value_of(button) && c->is_for_fingers)
        draw_two_lines(c, box, (const char *[]){name.label, value_of(button)},
                       button->is_dim ? ink : UI_ACCENT_INK, ink);
    else
        ui_label(c, box, UI_CENTRE, button->label, ink);
}

/* Squeezes or stretches the cells to the row's width. */
static void draw_row(const layout *l, size_t first, size_t end, ui_rect row) {
    const cell sum = sum_of(l, first, end);
    const float slack = fmaxf(sum.wanted - sum.least, 1);
    const float share = sward_clampf((row.width - sum.least) / slack, 0, 1);
    const float spare = row.width - sward_mix(sum.least, sum.wanted, share);
    for (const cell *each = l->cells + first; each < l->cells + end; each++) {
        const float width =
            sward_mix(each->least, each->wanted, share) + spare / (float)(end - first);
        const float height = row.height / (float)each->count;
        for (size_t i = 0; i < each->count; i++)
            draw_button(l, each->buttons[i],
                        (ui_rect){row.x, row.y + (float)i * height, width, height});
        row.x += width;
    }
}

/* Gives its inside. */
static ui_rect draw_surface(layout *l, float x, float width, float height) {
    l->top -= height + 2 * RIM + GAP;
    const ui_rect paper = {x - RIM, l->top, width + 2 * RIM, height + 2 * RIM};
    l->bar->rows[l->surface_count++] = paper;
    ui_box(l->canvas, paper, UI_PAPER);
    ui_add_control(l->canvas, "", (ui_control){paper, .kind = UI_KIND_SURFACE});
    return (ui_rect){x, l->top + RIM, width, height};
}

/* In one row or two. False if they need more. */
static bool draw_whole(layout *l, size_t most_rows, float height) {
    const bool is_split = sum_of(l, 0, l->cell_count).least > l->inside;
    const size_t middle = is_split ? middle_of(l) : l->cell_count;
    const cell rows[2] = {sum_of(l, 0, middle), sum_of(l, middle, l->cell_count)};
    if (is_split && (most_rows < 2 || fmaxf(rows[0].least, rows[1].least) > l->inside))
        return false;
    const float wanted = fmaxf(rows[0].wanted, rows[1].wanted);
    const float width =
        l->room < PHONE && 2 * wanted > l->inside ? l->inside : fminf(wanted, l->inside);
    const ui_rect box = draw_surface(l, (l->room - width) / 2, width, height * (is_split ? 2 : 1));
    draw_row(l, 0, middle, (ui_rect){box.x, box.y, width, height});
    draw_row(l, middle, l->cell_count, (ui_rect){box.x, box.y + height, width, height});
    return true;
}

/* The tools, in a window too narrow for two rows of them. */
static void draw_in_rows(layout *l) {
    for (size_t first = 0, end = 0; first < l->cell_count; first = end) {
        end = end_of_row(l, first, l->inside);
        draw_row(l, first, end, draw_surface(l, GAP + RIM, l->inside, row_height(l->canvas)));
    }
}

static void draw_pager(const layout *l, const ui_pages *pages, ui_rect box) {
    char place[48];
    snprintf(place, sizeof place, "%zu/%zu", pages->current + 1, pages->count);
    l->bar->boxes[UI_PAGER] = box;
    ui_add_control(l->canvas, "Next page", (ui_control){box, .kind = UI_KIND_BUTTON});
    ui_box(l->canvas, box, UI_WELL);
    if (box.height < 2 * UI_LINE)
        ui_label(l->canvas, box, UI_CENTRE, place, UI_INK);
    else
        draw_two_lines(l->canvas, box, (const char *[]){"\xC2\xBB", place}, UI_FAINT_INK, UI_INK);
}

/* The tray then takes the whole width, so that the pager is in one place on every page. */
static void draw_page(layout *l, ui_pages *pages, size_t rows, float height) {
    const float width = l->inside - UI_FINGER;
    size_t row_count = 0;
    for (size_t first = 0; first < l->cell_count; row_count++)
        first = end_of_row(l, first, width);
    pages->count = (row_count + rows - 1) / rows;
    pages->current %= pages->count;
    const ui_rect box = draw_surface(l, GAP + RIM, l->inside, (float)rows * height);
    for (size_t row = 0, first = 0, end = 0; row < row_count; row++, first = end) {
        end = end_of_row(l, first, width);
        const float wanted = sum_of(l, first, end).wanted;
        if (row / rows == pages->current)
            draw_row(l, first, end,
                     (ui_rect){box.x, box.y + (float)(row % rows) * height,
                               end < l->cell_count ? width : fminf(wanted, width), height});
    }
    draw_pager(l, pages, (ui_rect){box.x + width, box.y, UI_FINGER, box.height});
}

static uint64_t key_of_tray(const layout *l, size_t count) {
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++) {
        const ui_button name = name_of(&l->buttons[i]);
        key = sward_mix_text(key, name.label);
    }
    return key;
}

static void draw_tray(layout *l, ui_pages *pages, size_t count) {
    ui_canvas *c = l->canvas;
    bool has_pictures = false;
    for (size_t i = 0; i < count; i++)
        has_pictures |= l->buttons[i].label[0] && l->buttons[i].picture.texture;
    l->cell_count = 0;
    for (ui_tier tier = UI_OPTIONS; tier < UI_TIERS; tier++)
        gather(l, count, tier, tier == UI_OPTIONS && has_pictures && is_tall(c));
    const uint64_t key = key_of_tray(l, count);
    *pages = (ui_pages){key == pages->key ? pages->current : 0, 1, key};
    const size_t rows = is_tall(c) && !has_pictures ? 2 : 1;
    const float height = has_pictures ? swatch_height(c) : row_height(c);
    if (l->cell_count && !draw_whole(l, rows, height))
        draw_page(l, pages, rows, height);

    /* After the boxes and the labels, so that they take one draw. */
    for (size_t i = 0; i < count; i++)
        if (l->buttons[i].picture.texture && l->bar->boxes[i].width > 0)
            ui_put_picture(c, picture_box(c, l->bar->boxes[i]), l->buttons[i].picture, UINT32_MAX);
}

static void drop_fields(ui_canvas *c, char *readout, float width, float height) {
    while (ui_paragraph(c, (ui_rect){.width = width}, readout, 0) > height) {
        char *last = readout;
        for (char *gap = readout; (gap = strstr(gap, FIELD_GAP)); gap++)
            last = gap;
        *last = '\0';
    }
}

/* The readout has the lines that the hint leaves. */
static void draw_text(const layout *l, const ui_toolbar_content *content) {
    ui_canvas *c = l->canvas;
    const bool is_at_top = has_text_at_top(c, l->room);
    const float left = is_at_top ? content->bar_width : 0;
    const float pad = UI_PAD / 2 + RIM;
    char readout[256];
    snprintf(readout, sizeof readout, "%s", content->readout);
    const char *const texts[2] = {readout, content->hint};
    ui_rect box = {.width = l->room - left - 2 * (GAP + pad)};
    const float hint_height = ui_paragraph(c, box, content->hint, 0);
    drop_fields(c, readout, box.width, fmaxf(TEXT_LINES * UI_LINE - hint_height, 0));
    box.height = hint_height + ui_paragraph(c, box, readout, 0);
    if (box.height == 0)
        return;
    box.width = fminf(box.width, fmaxf(ui_text_width(c, readout), ui_text_width(c, content->hint)));
    box.x = is_at_top ? left + GAP + pad : (l->room - box.width) / 2;
    box.y = is_at_top ? GAP + RIM : l->top - GAP - RIM - box.height;
    ui_box(c, (ui_rect){box.x - pad, box.y - RIM, box.width + 2 * pad, box.height + 2 * RIM},
           UI_PAPER);
    for (size_t i = 0; i < 2; i++, box.y += box.height) {
        const size_t which = is_at_top ? 1 - i : i;
        box.height = ui_paragraph(c, box, texts[which], which ? UI_FAINT_INK : UI_ACCENT_INK);
        ui_set_group(c, which ? "hint" : "readout", UI_LAYER_BASE);
        ui_add_control(c, texts[which], (ui_control){box, .kind = UI_KIND_TEXT});
    }
}

void ui_toolbar_draw(ui_toolbar *bar, ui_pages *pages, ui_canvas *c, float room,
                     const ui_toolbar_content *content) {
    *bar = (ui_toolbar){0};
    layout l = {bar, c, content->buttons, room, room - 2 * (GAP + RIM), .top = c->height};
    ui_set_group(c, "toolbar", UI_LAYER_BASE);
    gather(&l, content->count, UI_TOOLS, false);
    if (l.cell_count && !draw_whole(&l, 2, row_height(c)))
        draw_in_rows(&l);
    draw_tray(&l, pages, content->count);
    draw_text(&l, content);
}

float ui_bar_width(const ui_canvas *c, const ui_button *buttons, size_t count) {
    float width = GAP + 2 * RIM;
    for (size_t i = 0; i < count; i++) {
        const cell each = cell_of(c, buttons, i);
        width += is_tall(c) ? each.wanted : sward_mix(each.least, each.wanted, SHORT_BAR_SHARE);
    }
    return fminf(width, c->width - GAP);
}

void ui_bar_draw(ui_toolbar *bar, ui_canvas *c, const ui_button *buttons, size_t count) {
    *bar = (ui_toolbar){0};
    layout l = {bar, c, buttons, .top = ui_bar_height(c) + GAP};
    ui_set_group(c, "bar", UI_LAYER_BASE);
    gather(&l, count, UI_TOOLS, false);
    const float width = ui_bar_width(c, buttons, count) - GAP - 2 * RIM;
    if (l.cell_count)
        draw_row(&l, 0, l.cell_count, draw_surface(&l, GAP + RIM, width, row_height(c)));
}

/* Input */

void ui_turn_page(ui_pages *pages, bool forwards) {
    if (pages->count)
        pages->current = (pages->current + (forwards ? 1 : pages->count - 1)) % pages->count;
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
