/* Shaders are small, so the text is one array, and each change copies it. */
#include "ui/text_buffer.h"

#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/name.h"
#include "lib/formats/text.h"

#define BLANKS " \t"
#define ENDINGS "\r\n"

enum { MOST_HISTORY_BYTES = 32 << 20 };

/* Places */

size_t text_line_of(const text_buffer *b, size_t at) {
    size_t low = 0;
    for (size_t high = b->lines.count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(b->lines.items[middle] <= at ? &low : &high) = middle;
    }
    return low;
}

static size_t line_start(const text_buffer *b, size_t at) {
    return b->lines.items[text_line_of(b, at)];
}

size_t text_line_end(const text_buffer *b, size_t line) {
    return b->lines.items[line] + strcspn(b->text.items + b->lines.items[line], ENDINGS);
}

static bool is_inside_character(const text_buffer *b, size_t at) {
    const char *text = b->text.items;
    return at &&
           (((uint8_t)text[at] & 0xC0U) == 0x80U || (text[at] == '\n' && text[at - 1] == '\r'));
}

static size_t character_start(const text_buffer *b, size_t at) {
    while (is_inside_character(b, at))
        at--;
    return at;
}

size_t text_after(const text_buffer *b, size_t at) {
    for (at += at < b->text.count; is_inside_character(b, at);)
        at++;
    return at;
}

size_t text_column_of(const text_buffer *b, size_t at) {
    size_t column = 0;
    for (size_t each = line_start(b, at); each < at; each = text_after(b, each))
        column = text_next_column(column, b->text.items[each]);
    return column;
}

size_t text_place(const text_buffer *b, size_t line, size_t column) {
    line = line < b->lines.count ? line : b->lines.count - 1;
    const size_t end = text_line_end(b, line);
    size_t at = b->lines.items[line];
    for (size_t left = 0; at < end; at = text_after(b, at)) {
        const size_t right = text_next_column(left, b->text.items[at]);
        if (column <= (left + right) / 2)
            break;
        left = right;
    }
    return at;
}

/* Moving */

typedef enum letter_kind { BLANK, ENDING, IN_WORD, SIGN } letter_kind;

static letter_kind kind_of(char letter) {
    const char lower = sward_lower(letter);
    if ((uint8_t)letter >= 0x80 || letter == '_' || (lower >= 'a' && lower <= 'z') ||
        (letter >= '0' && letter <= '9'))
        return IN_WORD;
    return strchr(ENDINGS, letter) ? ENDING : strchr(BLANKS, letter) ? BLANK : SIGN;
}

static letter_kind kind_beside(const text_buffer *b, size_t at, bool is_forwards) {
    return is_forwards || at ? kind_of(b->text.items[at - !is_forwards]) : ENDING;
}

static size_t skip(const text_buffer *b, size_t at, letter_kind kind, bool is_forwards) {
    while (kind != ENDING && kind_beside(b, at, is_forwards) == kind)
        at = is_forwards ? at + 1 : at - 1;
    return at;
}

static size_t stride_from(const text_buffer *b, size_t at, text_stride stride, bool is_forwards) {
    if (stride == TEXT_WHOLE)
        return is_forwards ? b->text.count : 0;
    if (stride == TEXT_LINE) {
        const size_t first_word = skip(b, line_start(b, at), BLANK, true);
        return is_forwards        ? text_line_end(b, text_line_of(b, at))
               : at == first_word ? line_start(b, at)
                                  : first_word;
    }
    if (stride == TEXT_CHARACTER || kind_beside(b, at, is_forwards) == ENDING)
        return is_forwards ? text_after(b, at) : character_start(b, at - (at > 0));
    at = skip(b, at, BLANK, is_forwards);
    return skip(b, at, kind_beside(b, at, is_forwards), is_forwards);
}

void text_move_to(text_buffer *b, size_t at, bool extends) {
    b->selection = (text_selection){at, extends ? b->selection.anchor : at};
    b->goal = 0;
    b->run = TEXT_NO_RUN;
}

static bool has_selection(const text_buffer *b) {
    return b->selection.cursor != b->selection.anchor;
}

void text_move(text_buffer *b, text_stride stride, bool is_forwards, bool extends) {
    if (has_selection(b) && !extends && stride == TEXT_CHARACTER)
        text_move_to(b, is_forwards ? text_selection_end(b) : text_selection_start(b), false);
    else
        text_move_to(b, stride_from(b, b->selection.cursor, stride, is_forwards), extends);
}

void text_move_down(text_buffer *b, int64_t lines, bool extends) {
    const size_t goal = b->goal ? b->goal : 1 + text_column_of(b, b->selection.cursor);
    const int64_t line = (int64_t)text_line_of(b, b->selection.cursor) + lines;
    text_move_to(b,
                 line < 0                          ? 0
                 : line >= (int64_t)b->lines.count ? b->text.count
                                                   : text_place(b, (size_t)line, goal - 1),
                 extends);
    b->goal = goal;
}

void text_select_word(text_buffer *b) {
    const size_t at = b->selection.cursor;
    const letter_kind kind =
        kind_beside(b, at, false) == IN_WORD ? IN_WORD : kind_beside(b, at, true);
    text_move_to(b, skip(b, at, kind, false), false);
    text_move_to(b, skip(b, at, kind, true), true);
}

bool text_find(text_buffer *b, const char *wanted, size_t from, bool is_forwards) {
    const size_t length = strlen(wanted);
    const size_t size = b->text.count;
    for (size_t i = 0; length && i < size; i++) {
        const size_t at = (is_forwards ? from + i : from + size - 1 - i) % size;
        if (at + length <= size && sward_same_in_any_case(b->text.items + at, wanted, length) &&
            !is_inside_character(b, at) && !is_inside_character(b, at + length)) {
            text_move_to(b, at, false);
            text_move_to(b, at + length, true);
            return true;
        }
    }
    return false;
}

/* The text and its history */

static bool splice(text_buffer *b, size_t at, size_t removed, const sward_buffer *added) {
    sward_buffer fresh = {0};
    sward_buffer_add(&fresh, b->text.items, at);
    sward_buffer_add(&fresh, added->items, added->count);
    sward_buffer_text(&fresh, b->text.items ? b->text.items + at + removed : "");
    size_t count = 1;
    for (size_t i = 0; !fresh.failed && i < fresh.count; i++)
        count += sward_text_ends_line(fresh.items + i, fresh.items + fresh.count);
    if (fresh.failed || added->failed || !SWARD_RESERVE(b->lines, count)) {
        sward_buffer_destroy(&fresh);
        return false;
    }
    sward_buffer_destroy(&b->text);
    b->text = fresh;
    b->lines.items[0] = 0;
    b->lines.count = 1;
    for (size_t i = 0; i < fresh.count; i++)
        if (sward_text_ends_line(fresh.items + i, fresh.items + fresh.count))
            b->lines.items[b->lines.count++] = i + 1;
    b->revision++;
    return true;
}

/* From the first line's ending, and the first line that is indented. */
static void learn_habits(text_buffer *b) {
    const char *ending = b->text.items + text_line_end(b, 0);
    b->newline = *ending != '\r' ? "\n" : ending[1] == '\n' ? "\r\n" : "\r";
    b->indent = NULL;
    for (size_t i = 0; !b->indent && i < b->lines.count; i++) {
        const char *line = b->text.items + b->lines.items[i];
        const size_t spaces = strspn(line, " ");
        b->indent = *line == '\t' ? "\t" : spaces == 2 ? "  " : spaces > 2 ? "    " : NULL;
    }
    b->indent = b->indent ? b->indent : "    ";
}

bool text_create(text_buffer *b, const char *text) {
    sward_buffer all = {0};
    *b = (text_buffer){0};
    sward_buffer_text(&all, text);
    const bool made = splice(b, 0, 0, &all);
    sward_buffer_destroy(&all);
    if (made)
        learn_habits(b);
    return made;
}

static void destroy_step(text_step *step) {
    sward_buffer_destroy(&step->removed);
    sward_buffer_destroy(&step->added);
}

void text_destroy(text_buffer *b) {
    for (size_t i = 0; i < b->steps.count; i++)
        destroy_step(&b->steps.items[i]);
    sward_free(b->steps.items);
    sward_free(b->lines.items);
    sward_buffer_destroy(&b->text);
    *b = (text_buffer){0};
}

static void forget_oldest_steps(text_buffer *b) {
    text_step *steps = b->steps.items;
    size_t first = b->done;
    for (size_t bytes = 0; first && bytes < MOST_HISTORY_BYTES; first--)
        bytes +=
            sizeof *steps + steps[first - 1].removed.capacity + steps[first - 1].added.capacity;
    for (size_t i = 0; i < first; i++)
        destroy_step(&steps[i]);
    b->steps.count = b->done -= first;
    memmove(steps, steps + first, b->done * sizeof *steps);
    steps[0].is_joined = false;
}

/* Takes over `added`, which goes in place of what lies from `at` to `end`. An edit may bring a CR
 * and an LF together, so the selection is moved out from between them. */
static bool edit(text_buffer *b, size_t at, size_t end, sward_buffer added, text_selection after,
                 bool is_joined) {
    text_step step = {at, .added = added, .before = b->selection, .is_joined = is_joined};
    sward_buffer_add(&step.removed, b->text.items + at, end - at);
    const bool is_idle = !added.failed && added.count == end - at &&
                         (at == end || !memcmp(added.items, b->text.items + at, end - at));
    const bool is_done = !is_idle && !step.removed.failed &&
                         b->text.count - (end - at) + added.count <= SWARD_SHADER_MAX_BYTES &&
                         SWARD_RESERVE(b->steps, b->done + 1) && splice(b, at, end - at, &added);
    if (is_done || is_idle) {
        text_move_to(b, character_start(b, after.anchor), false);
        text_move_to(b, character_start(b, after.cursor), true);
    }
    if (!is_done) {
        destroy_step(&step);
        return is_idle;
    }
    while (b->steps.count > b->done)
        destroy_step(&b->steps.items[--b->steps.count]);
    step.after = b->selection;
    b->steps.items[b->done++] = step;
    forget_oldest_steps(b);
    return true;
}

static bool replace(text_buffer *b, size_t at, size_t end, sward_buffer added, bool is_joined) {
    return edit(b, at, end, added, (text_selection){at + added.count, at + added.count}, is_joined);
}

static void restore_selection(text_buffer *b, text_selection selection) {
    text_move_to(b, selection.anchor, false);
    text_move_to(b, selection.cursor, true);
}

bool text_undo(text_buffer *b) {
    for (bool goes_on = b->done > 0; goes_on; b->done--) {
        const text_step *step = &b->steps.items[b->done - 1];
        if (!splice(b, step->at, step->added.count, &step->removed))
            return false;
        restore_selection(b, step->before);
        goes_on = step->is_joined;
    }
    return true;
}

bool text_redo(text_buffer *b) {
    for (bool goes_on = b->done < b->steps.count; goes_on;) {
        const text_step *step = &b->steps.items[b->done];
        if (!splice(b, step->at, step->removed.count, &step->added))
            return false;
        restore_selection(b, step->after);
        goes_on = ++b->done < b->steps.count && step[1].is_joined;
    }
    return true;
}

/* Editing */

static sward_buffer cleaned(const text_buffer *b, const char *text) {
    sward_buffer out = {0};
    while (*text) {
        const size_t length = *text == '\t' ? 1 : sward_printable_length(text);
        if (*text == '\n' || (*text == '\r' && text[1] != '\n'))
            sward_buffer_text(&out, b->newline);
        sward_buffer_add(&out, text, length);
        text += length ? length : 1;
    }
    return out;
}

bool text_paste(text_buffer *b, const char *text) {
    return !*text ||
           replace(b, text_selection_start(b), text_selection_end(b), cleaned(b, text), false);
}

static size_t indent_width(const text_buffer *b) {
    return b->indent[0] == '\t' ? TEXT_TAB_WIDTH : strlen(b->indent);
}

/* One level back if only blanks lie before that on its line, and otherwise where it is. */
static size_t outdented(const text_buffer *b, size_t at) {
    const size_t start = line_start(b, at);
    if (at == start || skip(b, start, BLANK, true) < at)
        return at;
    if (b->text.items[at - 1] == '\t')
        return at - 1;
    size_t spaces = (text_column_of(b, at) - 1) % indent_width(b) + 1;
    for (; spaces && b->text.items[at - 1] == ' '; spaces--)
        at--;
    return at;
}

bool text_type(text_buffer *b, const char *text) {
    const size_t start = text_selection_start(b);
    const bool ends_word = kind_of(*text) == BLANK && kind_beside(b, start, false) != BLANK;
    const uint64_t revision = b->revision;
    const bool is_typed =
        replace(b, *text == '}' ? outdented(b, start) : start, text_selection_end(b),
                cleaned(b, text), b->run == TEXT_TYPING && !ends_word);
    b->run = b->revision == revision ? TEXT_NO_RUN : TEXT_TYPING;
    return is_typed;
}

bool text_break_line(text_buffer *b) {
    const char *text = b->text.items;
    const size_t at = text_selection_start(b);
    const size_t start = line_start(b, at);
    const size_t blanks = strspn(text + start, BLANKS);
    const int kept = (int)(blanks < at - start ? blanks : at - start);
    const size_t from = skip(b, at, BLANK, false);
    const bool opens = from > start && text[from - 1] == '{';
    sward_buffer added = {0};
    sward_buffer_format(&added, "%s%.*s%s", b->newline, kept, text + start, opens ? b->indent : "");
    const text_selection after = {from + added.count, from + added.count};
    if (opens && text[text_selection_end(b)] == '}')
        sward_buffer_format(&added, "%s%.*s", b->newline, kept, text + start);
    return edit(b, from, text_selection_end(b), added, after, false);
}

bool text_erase(text_buffer *b, text_stride stride, bool is_forwards) {
    const size_t cursor = b->selection.cursor;
    const bool outdents = stride == TEXT_CHARACTER && !is_forwards && outdented(b, cursor) < cursor;
    const size_t other = has_selection(b) ? b->selection.anchor
                         : outdents       ? outdented(b, cursor)
                                          : stride_from(b, cursor, stride, is_forwards);
    const uint64_t revision = b->revision;
    const bool is_erased =
        replace(b, other < cursor ? other : cursor, other < cursor ? cursor : other,
                (sward_buffer){0}, b->run == TEXT_ERASING);
    b->run = b->revision == revision ? TEXT_NO_RUN : TEXT_ERASING;
    return is_erased;
}

/* Whole lines */

/* How a line's start changes: after `kept` bytes, `removed` give way to `added`. */
typedef struct line_change {
    size_t kept, removed;
    const char *added;
} line_change;

typedef enum line_edit { INDENT, OUTDENT, COMMENT, UNCOMMENT } line_edit;

static bool is_blank(const char *line) {
    return kind_of(line[strspn(line, BLANKS)]) == ENDING;
}

static line_change change_of(const text_buffer *b, const char *line, line_edit what) {
    const size_t blanks = strspn(line, BLANKS);
    const size_t spaces = strspn(line, " ");
    if (what == OUTDENT)
        return (line_change){0,
                             *line == '\t'              ? 1
                             : spaces < indent_width(b) ? spaces
                                                        : indent_width(b),
                             ""};
    if (is_blank(line))
        return (line_change){0, 0, ""};
    if (what == UNCOMMENT)
        return (line_change){blanks, line[blanks + 2] == ' ' ? 3 : 2, ""};
    return what == INDENT ? (line_change){0, 0, b->indent} : (line_change){blanks, 0, "// "};
}

/* A selection that ends at the start of a line leaves that line out. */
static size_t last_selected_line(const text_buffer *b) {
    return text_line_of(b, text_selection_end(b) - has_selection(b));
}

static size_t follow_change(size_t place, size_t at, line_change change) {
    return place <= at                   ? place
           : place < at + change.removed ? at
                                         : place - change.removed + strlen(change.added);
}

static bool edit_lines(text_buffer *b, line_edit what) {
    const size_t from = line_start(b, text_selection_start(b));
    const size_t last = last_selected_line(b);
    text_selection after = b->selection;
    sward_buffer added = {0};
    size_t done = from;
    for (size_t line = text_line_of(b, from); line <= last; line++) {
        const line_change change = change_of(b, b->text.items + b->lines.items[line], what);
        const size_t at = b->lines.items[line] + change.kept;
        sward_buffer_add(&added, b->text.items + done, at - done);
        after.cursor = follow_change(after.cursor, from + added.count, change);
        after.anchor = follow_change(after.anchor, from + added.count, change);
        sward_buffer_text(&added, change.added);
        done = at + change.removed;
    }
    return edit(b, from, done, added, after, false);
}

bool text_indent(text_buffer *b) {
    const size_t start = text_selection_start(b);
    if (text_line_of(b, start) != text_line_of(b, text_selection_end(b)))
        return edit_lines(b, INDENT);
    const size_t past_stop = b->indent[0] == ' ' ? text_column_of(b, start) % indent_width(b) : 0;
    return text_paste(b, b->indent + past_stop);
}

bool text_outdent(text_buffer *b) {
    return edit_lines(b, OUTDENT);
}

bool text_toggle_comment(text_buffer *b) {
    bool is_commented = true;
    for (size_t i = text_line_of(b, text_selection_start(b)); i <= last_selected_line(b); i++) {
        const char *line = b->text.items + b->lines.items[i];
        is_commented &= is_blank(line) || !strncmp(line + strspn(line, BLANKS), "//", 2);
    }
    return edit_lines(b, is_commented ? UNCOMMENT : COMMENT);
}

bool text_replace_all(text_buffer *b, const char *text) {
    const char *old = b->text.items;
    size_t at = 0;
    size_t old_end = b->text.count;
    size_t end = strlen(text);
    while (old[at] && old[at] == text[at])
        at++;
    for (; old_end > at && end > at && old[old_end - 1] == text[end - 1]; end--)
        old_end--;
    size_t cursor = b->selection.cursor;
    cursor = cursor <= at        ? cursor
             : cursor >= old_end ? cursor - old_end + end
             : cursor < end      ? cursor
                                 : end;
    sward_buffer added = {0};
    sward_buffer_add(&added, text + at, end - at);
    if (!edit(b, at, old_end, added, (text_selection){cursor, cursor}, false))
        return false;
    learn_habits(b);
    return true;
}
