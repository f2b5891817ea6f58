#include "ui/code_view.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "lib/base/scalar.h"
#include "ui/controls.h"
#include "ui/glsl_syntax.h"
#include "ui/text.h"

#define CURRENT_LINE 0xFFFFFF0CU
#define SELECTION 0x5A943859U
#define IDLE_SELECTION 0x8A93A640U
#define ERROR_LINE 0xD8404A3DU
#define ERROR_INK 0xFF8A85FFU
#define FADED 0xFFFFFF66U
#define THUMB 0xA3ACBD55U

#define GUTTER_PAD 8.0F
#define SCROLL_BAR 12.0F /* that a mouse can hit */
#define THUMB_WIDTH 4.0F
#define LEAST_THUMB 24.0F
#define SWIPE_SLOP 8.0F
#define LEAST_ERROR_ROOM 120.0F

enum { SPARE_COLUMNS = 3, LEAST_DIGITS = 3 };

static const uint32_t inks[GLSL_KINDS] = {
    [GLSL_SIGN] = 0xB4BDCEFFU,   [GLSL_NAME] = UI_INK,           [GLSL_KEYWORD] = 0xDDA8F2FFU,
    [GLSL_TYPE] = 0x7ED3E0FFU,   [GLSL_FUNCTION] = 0xF0D98CFFU,  [GLSL_INPUT] = UI_ACCENT_INK,
    [GLSL_NUMBER] = 0xFFAE7DFFU, [GLSL_DIRECTIVE] = 0x93B4FFFFU, [GLSL_STRING] = 0xE8C39EFFU,
    [GLSL_COMMENT] = 0x8892A6FFU};

/* Keys */

static void copy(const text_buffer *b) {
    const size_t start = text_selection_start(b);
    sward_buffer selected = {0};
    sward_buffer_add(&selected, b->text.items + start, text_selection_end(b) - start);
    if (selected.count)
        SDL_SetClipboardText(selected.items);
    sward_buffer_destroy(&selected);
}

static bool cut(text_buffer *b) {
    copy(b);
    return b->selection.cursor == b->selection.anchor || text_erase(b, TEXT_CHARACTER, true);
}

static bool paste(text_buffer *b) {
    char *text = SDL_GetClipboardText();
    const bool is_pasted = text_paste(b, text ? text : "");
    SDL_free(text);
    return is_pasted;
}

static bool take_chord(text_buffer *b, SDL_Keycode key, bool is_shifted) {
    switch (key) {
    case SDLK_a:
        text_move_to(b, 0, false);
        text_move_to(b, b->text.count, true);
        return true;
    case SDLK_c:
        copy(b);
        return true;
    case SDLK_x:
        return cut(b);
    case SDLK_v:
        return paste(b);
    case SDLK_y:
    case SDLK_z:
        return key == SDLK_y || is_shifted ? text_redo(b) : text_undo(b);
    case SDLK_SLASH:
    case SDLK_KP_DIVIDE:
        return text_toggle_comment(b);
    default:
        return true;
    }
}

static void turn_page(code_view *view, text_buffer *b, int64_t way, bool extends) {
    const int64_t lines = way * (int64_t)fmaxf(view->page.height / UI_LINE - 1, 1);
    text_move_down(b, lines, extends);
    code_view_scroll(view, 0, (float)lines);
}

bool code_view_key(code_view *view, text_buffer *b, const SDL_Keysym *key) {
    /* AltGr may come as Ctrl and Alt, and types a character. */
    const bool has_control = key->mod & (KMOD_CTRL | KMOD_GUI) && !(key->mod & KMOD_ALT);
    const bool is_shifted = key->mod & KMOD_SHIFT;
    const text_stride stride = has_control ? TEXT_WORD : TEXT_CHARACTER;
    const SDL_Keycode code = key->sym;
    const text_buffer before = *b;
    bool is_done = true;
    if (code == SDLK_LEFT || code == SDLK_RIGHT)
        text_move(b, stride, code == SDLK_RIGHT, is_shifted);
    else if (code == SDLK_HOME || code == SDLK_END)
        text_move(b, has_control ? TEXT_WHOLE : TEXT_LINE, code == SDLK_END, is_shifted);
    else if ((code == SDLK_UP || code == SDLK_DOWN) && has_control)
        code_view_scroll(view, 0, code == SDLK_UP ? -1 : 1);
    else if (code == SDLK_UP || code == SDLK_DOWN)
        text_move_down(b, code == SDLK_UP ? -1 : 1, is_shifted);
    else if (code == SDLK_PAGEUP || code == SDLK_PAGEDOWN)
        turn_page(view, b, code == SDLK_PAGEUP ? -1 : 1, is_shifted);
    else if (code == SDLK_BACKSPACE || code == SDLK_DELETE)
        is_done = text_erase(b, stride, code == SDLK_DELETE);
    else if (code == SDLK_RETURN || code == SDLK_KP_ENTER)
        is_done = text_break_line(b);
    else if (code == SDLK_TAB && !(key->mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)))
        is_done = is_shifted ? text_outdent(b) : text_indent(b);
    else if (has_control)
        is_done = take_chord(b, code, is_shifted);
    if (b->revision != before.revision ||
        (b->selection.cursor != before.selection.cursor && code != SDLK_a))
        view->reveal = CODE_FOLLOWS_CURSOR;
    return is_done;
}

/* The pointer */

static void scroll_by(code_view *view, float across, float down) {
    view->scroll[0] = sward_clampf(view->scroll[0] + across, 0, view->overflow[0]);
    view->scroll[1] = sward_clampf(view->scroll[1] + down, 0, view->overflow[1]);
}

void code_view_scroll(code_view *view, float columns, float lines) {
    scroll_by(view, columns * view->cell[0], lines * view->cell[1]);
}

/* Where the scroll bar's thumb starts along an axis, and its length. */
static void find_thumb(const code_view *view, size_t axis, float thumb[2]) {
    const float track = axis ? view->page.height : view->page.width;
    const float overflow = fmaxf(view->overflow[axis], 1);
    thumb[1] = fminf(fmaxf(track * track / (track + overflow), LEAST_THUMB), track);
    thumb[0] =
        (axis ? view->page.y : view->page.x) + (track - thumb[1]) * view->scroll[axis] / overflow;
}

static size_t place_at(const code_view *view, const text_buffer *b, float x, float y) {
    if (view->cell[0] == 0)
        return b->selection.cursor;
    const float line = floorf((y - view->page.y + view->scroll[1]) / view->cell[1]);
    const float column = roundf((x - view->page.x + view->scroll[0]) / view->cell[0]);
    return line < 0                        ? 0
           : line >= (float)b->lines.count ? b->text.count
                                           : text_place(b, (size_t)line, (size_t)fmaxf(column, 0));
}

void code_view_press(code_view *view, text_buffer *b, code_press press) {
    view->grip[0] = press.x;
    view->grip[1] = press.y;
    if (press.is_finger && !press.is_second) {
        view->gesture = CODE_TOUCHED;
    } else if (!press.is_finger && view->overflow[1] > 0 &&
               press.x >= view->box.x + view->box.width - SCROLL_BAR) {
        float thumb[2];
        find_thumb(view, 1, thumb);
        const float down = press.y - thumb[0];
        view->grip[1] = down >= 0 && down < thumb[1] ? down : thumb[1] / 2;
        view->gesture = CODE_ON_SCROLL_BAR;
        code_view_move(view, b, press.x, press.y);
    } else {
        view->gesture = CODE_SELECTING;
        text_move_to(b, place_at(view, b, press.x, press.y), press.extends);
        if (press.is_second)
            text_select_word(b);
    }
}

/* One that starts along an axis keeps to it. */
static void swipe(code_view *view, float x, float y) {
    const float moved[2] = {view->grip[0] - x, view->grip[1] - y};
    if (view->gesture == CODE_TOUCHED && hypotf(moved[0], moved[1]) <= SWIPE_SLOP)
        return;
    for (size_t i = 0; view->gesture == CODE_TOUCHED && i < 2; i++)
        view->locks[i] = 2 * fabsf(moved[i]) < fabsf(moved[!i]);
    view->gesture = CODE_SWIPING;
    scroll_by(view, view->locks[0] ? 0 : moved[0], view->locks[1] ? 0 : moved[1]);
    view->grip[0] = x;
    view->grip[1] = y;
}

void code_view_move(code_view *view, text_buffer *b, float x, float y) {
    if (view->gesture == CODE_TOUCHED || view->gesture == CODE_SWIPING) {
        swipe(view, x, y);
    } else if (view->gesture == CODE_ON_SCROLL_BAR) {
        float thumb[2];
        find_thumb(view, 1, thumb);
        const float travel = fmaxf(view->page.height - thumb[1], 1);
        scroll_by(view, 0, (y - view->grip[1] - thumb[0]) / travel * view->overflow[1]);
    } else if (view->gesture == CODE_SELECTING &&
               hypotf(x - view->grip[0], y - view->grip[1]) > view->cell[0] / 2) {
        view->grip[0] = INFINITY; /* a word that was picked outlasts a tremor, but no more */
        text_move_to(b, place_at(view, b, x, y), true);
        view->reveal = ui_contains(view->page, x, y) ? CODE_STAYS : CODE_FOLLOWS_CURSOR;
    }
}

void code_view_release(code_view *view, text_buffer *b) {
    if (view->gesture == CODE_TOUCHED)
        text_move_to(b, place_at(view, b, view->grip[0], view->grip[1]), false);
    view->gesture = CODE_IDLE;
}

/* Layout */

static void follow_text(code_view *view, const text_buffer *b) {
    if (view->revision == b->revision)
        return;
    view->revision = b->revision;
    view->columns = view->scanned_line = 0;
    view->is_commented = false;
    for (size_t line = 0; line < b->lines.count; line++) {
        const size_t columns = text_column_of(b, text_line_end(b, line));
        view->columns = SDL_max(view->columns, columns);
    }
}

static bool starts_in_comment(code_view *view, const text_buffer *b, size_t line) {
    if (view->scanned_line > line) {
        view->scanned_line = 0;
        view->is_commented = false;
    }
    for (; view->scanned_line < line; view->scanned_line++)
        view->is_commented = glsl_ends_in_comment(
            b->text.items + b->lines.items[view->scanned_line], view->is_commented);
    return view->is_commented;
}

static void reveal_cursor(code_view *view, const text_buffer *b) {
    const float x = (float)text_column_of(b, b->selection.cursor) * view->cell[0];
    const float y = (float)text_line_of(b, b->selection.cursor) * view->cell[1];
    const float spare = SPARE_COLUMNS * view->cell[0];
    const float lowest = y + 2 * view->cell[1] - view->page.height; /* with the next line */
    const bool is_hidden = view->scroll[1] > y || view->scroll[1] < lowest;
    view->scroll[0] = x + spare <= view->page.width
                          ? 0
                          : fminf(fmaxf(view->scroll[0], x + spare - view->page.width), x - spare);
    view->scroll[1] = view->reveal == CODE_CENTRES_CURSOR && is_hidden
                          ? roundf((y + lowest) / 2 / view->cell[1]) * view->cell[1]
                          : fminf(fmaxf(view->scroll[1], lowest), y);
}

static void lay_out(code_view *view, const text_buffer *b, const ui_canvas *c, ui_rect box) {
    const ui_face *face = c->code_face;
    const int32_t digits = (int32_t)fmax(floor(log10((double)b->lines.count)) + 1, LEAST_DIGITS);
    follow_text(view, b);
    view->cell[0] = roundf(face->glyphs[ui_glyph_index('0')].advance) / face->scale;
    view->cell[1] = roundf(UI_LINE * face->scale) / face->scale;
    const float gutter = (float)digits * view->cell[0] + 2 * GUTTER_PAD;
    const float cursor =
        (float)text_line_of(b, b->selection.cursor) * view->cell[1] - view->scroll[1];
    if (!view->reveal && box.height < view->box.height && cursor >= 0 && cursor < view->box.height)
        view->reveal = CODE_FOLLOWS_CURSOR; /* the window has shrunk */
    view->box = box;
    view->page = (ui_rect){box.x + gutter, box.y, fmaxf(box.width - gutter - GUTTER_PAD, 1),
                           fmaxf(box.height, 1)};
    view->overflow[0] =
        fmaxf((float)(view->columns + SPARE_COLUMNS) * view->cell[0] - view->page.width, 0);
    view->overflow[1] = fmaxf((float)(b->lines.count + 1) * view->cell[1] - view->page.height, 0);
    if (view->reveal)
        reveal_cursor(view, b);
    view->reveal = CODE_STAYS;
    scroll_by(view, 0, 0);
}

static float x_of(const code_view *view, size_t column) {
    return view->page.x + (float)column * view->cell[0] - view->scroll[0];
}

static float y_of(const code_view *view, size_t line) {
    return view->page.y + ((float)line * view->cell[1] - view->scroll[1]);
}

/* Drawing */

static void draw_selection(const code_view *view, const text_buffer *b, ui_canvas *c, size_t line,
                           uint32_t colour) {
    const size_t end = text_line_end(b, line);
    const size_t from = SDL_max(text_selection_start(b), b->lines.items[line]);
    const size_t to = SDL_min(text_selection_end(b), end);
    if (from > to)
        return;
    const float left = fmaxf(x_of(view, text_column_of(b, from)), view->page.x);
    const float right = fminf(x_of(view, text_column_of(b, to) + (text_selection_end(b) > end)),
                              view->page.x + view->page.width);
    if (left < right)
        ui_fill(c, (ui_rect){left, y_of(view, line), right - left, view->cell[1]}, colour);
}

static void draw_behind_line(const code_view *view, const text_buffer *b, ui_canvas *c, size_t line,
                             const code_marks *marks) {
    const ui_rect row = {view->box.x, y_of(view, line), view->box.width, view->cell[1]};
    if (line + 1 == marks->error_line) {
        const float left = fmaxf(
            x_of(view, text_column_of(b, text_line_end(b, line)) + SPARE_COLUMNS), view->page.x);
        const float room = view->page.x + view->page.width - left;
        ui_fill(c, row, ERROR_LINE);
        ui_fill(c, (ui_rect){row.x, row.y, 3, row.height}, ERROR_INK);
        if (room >= LEAST_ERROR_ROOM)
            ui_label(c, (ui_rect){left, row.y, room, row.height}, UI_LEFT, marks->error, ERROR_INK);
    } else if (marks->is_focused && line == text_line_of(b, b->selection.cursor)) {
        ui_fill(c, row, CURRENT_LINE);
    }
    draw_selection(view, b, c, line, marks->is_focused ? SELECTION : IDLE_SELECTION);
}

static void draw_character(const code_view *view, ui_canvas *c, float x, size_t line,
                           const char *text, uint32_t colour) {
    const ui_face *face = c->code_face;
    const float middle = (y_of(view, line) + view->cell[1] / 2) * face->scale;
    utf8proc_int32_t code = 0;
    utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
    if (code != '\t' && code != ' ')
        ui_put_code_glyph(c, &face->glyphs[ui_glyph_index(code)], x * face->scale,
                          floorf(middle + face->capital_height / 2), colour);
}

static void draw_number(const code_view *view, ui_canvas *c, size_t line, uint32_t colour) {
    char digits[24];
    const int count = snprintf(digits, sizeof digits, "%zu", line + 1);
    for (int i = 0; i < count; i++)
        draw_character(view, c, view->page.x - GUTTER_PAD - 2 - (float)(count - i) * view->cell[0],
                       line, digits + i, colour);
}

static void draw_line(const code_view *view, const text_buffer *b, ui_canvas *c, size_t line,
                      uint32_t mask, bool *in_comment) {
    const float last = view->page.x + view->page.width - view->cell[0] / 2;
    size_t at = b->lines.items[line];
    size_t column = 0;
    for (glsl_token token; (token = glsl_next_token(b->text.items + at, in_comment)).length;) {
        for (const size_t end = at + token.length; at < end; at = text_after(b, at)) {
            const float x = x_of(view, column);
            if (x > view->page.x - view->cell[0] / 2 && x < last)
                draw_character(view, c, x, line, b->text.items + at, inks[token.kind] & mask);
            column = text_next_column(column, b->text.items[at]);
        }
    }
}

static void draw_cursor(const code_view *view, const text_buffer *b, ui_canvas *c) {
    const float x = x_of(view, text_column_of(b, b->selection.cursor));
    const float y = y_of(view, text_line_of(b, b->selection.cursor));
    if (x >= view->page.x && x <= view->page.x + view->page.width)
        ui_fill(c, (ui_rect){x - 1, y, 2, view->cell[1]}, UI_ACCENT_INK);
}

static void draw_thumbs(const code_view *view, ui_canvas *c) {
    const float inset = THUMB_WIDTH + 2;
    float thumb[2];
    find_thumb(view, 0, thumb);
    if (view->overflow[0] > 0)
        ui_box(c,
               (ui_rect){thumb[0], view->box.y + view->box.height - inset, thumb[1], THUMB_WIDTH},
               THUMB);
    find_thumb(view, 1, thumb);
    if (view->overflow[1] > 0)
        ui_box(c, (ui_rect){view->box.x + view->box.width - inset, thumb[0], THUMB_WIDTH, thumb[1]},
               THUMB);
}

void code_view_draw(code_view *view, const text_buffer *b, ui_canvas *c, ui_rect box,
                    const code_marks *marks) {
    lay_out(view, b, c, box);
    const size_t current = text_line_of(b, b->selection.cursor);
    const size_t first = SDL_min((size_t)(view->scroll[1] / view->cell[1]), b->lines.count - 1);
    const size_t end =
        SDL_min(first + (size_t)(view->page.height / view->cell[1]) + 2, b->lines.count);
    ui_add_control(c, "Code", (ui_control){box, UI_KIND_FIELD, .is_focused = marks->is_focused});
    c->clip_top = box.y;
    c->clip_bottom = box.y + box.height;
    for (size_t line = first; line < end; line++)
        draw_behind_line(view, b, c, line, marks);
    bool in_comment = starts_in_comment(view, b, first);
    for (size_t line = first; line < end; line++) {
        draw_number(view, c, line,
                    line + 1 == marks->error_line ? ERROR_INK
                    : line == current             ? UI_INK
                                                  : UI_DIM_INK);
        draw_line(view, b, c, line,
                  marks->is_left_out && marks->is_left_out[line] ? FADED : UINT32_MAX, &in_comment);
    }
    if (marks->is_focused)
        draw_cursor(view, b, c);
    draw_thumbs(view, c);
    c->clip_top = 0;
    c->clip_bottom = c->height;
}
