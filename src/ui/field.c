#include "ui/field.h"

#include <math.h>
#include <string.h>

#include "ui/controls.h"
#include "ui/text.h"

#define INSET 8.0F
#define PAPER 0x0E1118FFU
#define RIM 0x3A4152FFU
#define SELECTION 0x5A943899U

static size_t after(const ui_field *f, size_t at) {
    return f->text[at] ? at + ui_character_size(f->text + at) : at;
}

/* From the start, since stray bytes cannot be told from the end. */
static size_t before(const ui_field *f, size_t at) {
    size_t last = 0;
    for (size_t next = 0; next < at && f->text[next]; next = after(f, next))
        last = next;
    return last;
}

static bool is_in_word(const ui_field *f, size_t at) {
    return (uint8_t)f->text[at] >= 0x80 || SDL_isalnum(f->text[at]);
}

static size_t word_start(const ui_field *f, size_t at) {
    while (at && is_in_word(f, at - 1))
        at--;
    return at;
}

static size_t word_end(const ui_field *f, size_t at) {
    while (is_in_word(f, at))
        at++;
    return at;
}

/* One character or one word, from the cursor. */
static size_t stride(const ui_field *f, bool is_forwards, bool is_word) {
    size_t at = f->cursor;
    if (!is_word)
        return is_forwards ? after(f, at) : before(f, at);
    while (is_forwards ? f->text[at] && !is_in_word(f, at) : at && !is_in_word(f, at - 1))
        at = is_forwards ? at + 1 : at - 1;
    return is_forwards ? word_end(f, at) : word_start(f, at);
}

static size_t selection_start(const ui_field *f) {
    return SDL_min(f->cursor, f->anchor);
}

static size_t selection_end(const ui_field *f) {
    return SDL_max(f->cursor, f->anchor);
}

static void move(ui_field *f, size_t to, bool extends) {
    f->cursor = to;
    f->anchor = extends ? f->anchor : to;
}

static void erase_selection(ui_field *f) {
    const char *rest = f->text + selection_end(f);
    memmove(f->text + selection_start(f), rest, strlen(rest) + 1);
    move(f, selection_start(f), false);
    f->first = SDL_min(f->first, f->cursor);
}

void ui_field_set(ui_field *f, const char *text) {
    size_t length = 0;
    while (text[length] && length + ui_character_size(text + length) < sizeof f->text)
        length += ui_character_size(text + length);
    memmove(f->text, text, length);
    f->text[length] = '\0';
    f->cursor = length;
    f->anchor = f->first = 0;
}

void ui_field_type(ui_field *f, const char *text) {
    if (*text)
        erase_selection(f);
    for (size_t size = 0, length = strlen(f->text); *text; text += size) {
        size = ui_character_size(text);
        if (length + size >= sizeof f->text)
            return;
        if ((uint8_t)*text < ' ' || *text == '\x7F')
            continue;
        memmove(f->text + f->cursor + size, f->text + f->cursor, length - f->cursor + 1);
        memcpy(f->text + f->cursor, text, size);
        move(f, f->cursor + size, false);
        length += size;
    }
}

static void copy(const ui_field *f) {
    char selected[UI_FIELD_SIZE] = "";
    memcpy(selected, f->text + selection_start(f), selection_end(f) - selection_start(f));
    if (selected[0])
        SDL_SetClipboardText(selected);
}

static void paste(ui_field *f) {
    char *text = SDL_GetClipboardText();
    ui_field_type(f, text ? text : "");
    SDL_free(text);
}

static bool take_chord(ui_field *f, SDL_Keycode key) {
    if (key == SDLK_a)
        ui_field_set(f, f->text);
    if (key == SDLK_c || key == SDLK_x)
        copy(f);
    if (key == SDLK_x)
        erase_selection(f);
    if (key == SDLK_v)
        paste(f);
    return key == SDLK_a || key == SDLK_c || key == SDLK_x || key == SDLK_v;
}

bool ui_field_key(ui_field *f, const SDL_Keysym *key) {
    /* AltGr may come as Ctrl and Alt, and types a character. */
    const bool has_control = key->mod & (KMOD_CTRL | KMOD_GUI) && !(key->mod & KMOD_ALT);
    const bool extends = key->mod & KMOD_SHIFT;
    const bool has_selection = f->cursor != f->anchor;
    if (key->sym == SDLK_LEFT || key->sym == SDLK_RIGHT) {
        const bool is_forwards = key->sym == SDLK_RIGHT;
        const size_t edge = is_forwards ? selection_end(f) : selection_start(f);
        move(f, has_selection && !extends ? edge : stride(f, is_forwards, has_control), extends);
    } else if (key->sym == SDLK_HOME || key->sym == SDLK_END) {
        move(f, key->sym == SDLK_HOME ? 0 : strlen(f->text), extends);
    } else if (key->sym == SDLK_BACKSPACE || key->sym == SDLK_DELETE) {
        if (!has_selection)
            move(f, stride(f, key->sym == SDLK_DELETE, has_control), true);
        erase_selection(f);
    } else {
        return has_control && take_chord(f, key->sym);
    }
    return true;
}

static float width_of(const ui_field *f, ui_canvas *c, size_t from, size_t to) {
    return ui_span(c, 0, 0, f->text + from, f->text + to, 0);
}

void ui_field_point(ui_field *f, ui_canvas *c, float x, bool extends) {
    if (!c->face)
        return;
    size_t at = x < f->box.x ? before(f, f->first) : f->first;
    for (float pen = f->box.x + INSET; f->text[at]; at = after(f, at)) {
        const float width = width_of(f, c, at, after(f, at));
        if (x < pen + width / 2)
            break;
        pen += width;
    }
    move(f, at, extends);
}

void ui_field_select_word(ui_field *f) {
    f->anchor = word_start(f, f->cursor);
    f->cursor = word_end(f, f->cursor);
}

/* Brings the cursor into sight, and returns the end of what is. */
static size_t scroll(ui_field *f, ui_canvas *c, float room) {
    const size_t length = strlen(f->text);
    f->first = width_of(f, c, 0, length) <= room ? 0 : SDL_min(f->first, f->cursor);
    for (float width = width_of(f, c, f->first, f->cursor); width > room && f->first < f->cursor;
         f->first = after(f, f->first))
        width -= width_of(f, c, f->first, after(f, f->first));
    size_t end = f->first;
    for (float width = 0; end < length; end = after(f, end)) {
        width += width_of(f, c, end, after(f, end));
        if (width > room + 1)
            break;
    }
    return end;
}

void ui_field_draw(ui_field *f, ui_canvas *c, ui_rect box, const char *label, bool is_focused) {
    const ui_rect line = {box.x + INSET, box.y + (box.height - UI_LINE) / 2, box.width - 2 * INSET,
                          UI_LINE};
    const size_t end = scroll(f, c, line.width);
    const float from = width_of(f, c, f->first, selection_start(f));
    const float to = width_of(f, c, f->first, SDL_min(selection_end(f), end));
    f->box = box;
    ui_box(c, box, is_focused ? UI_ACCENT : RIM);
    ui_box(c, (ui_rect){box.x + 1, box.y + 1, box.width - 2, box.height - 2}, PAPER);
    if (is_focused && to > from)
        ui_box(c, (ui_rect){line.x + from - 1, line.y, to - from + 2, line.height}, SELECTION);
    if (!f->text[0])
        ui_label(c, line, UI_LEFT, label, UI_DIM_INK);
    ui_span(c, line.x, line.y + line.height / 2, f->text + f->first, f->text + end, UI_INK);
    if (is_focused)
        ui_box(c,
               (ui_rect){line.x + width_of(f, c, f->first, f->cursor) - 1, line.y, 2, line.height},
               UI_ACCENT_INK);
    ui_add_control(c, label, (ui_control){box, UI_KIND_FIELD, .is_focused = is_focused});
}
