/* The editor's text against a plain array of characters, and its colouring. */
#include "../unit/support.h"
#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "ui/glsl_syntax.h"
#include "ui/text_buffer.h"

enum { MOST = 600, ROUNDS = 60, EDITS = 300 };

/* In the model '\n' is a line's ending, and these capitals stand for longer characters. */
static const char *spelling(char letter, const char *newline) {
    static char plain[2];
    plain[0] = letter;
    return letter == '\n'  ? newline
           : letter == 'E' ? "\xC3\xA9"
           : letter == 'J' ? "\xE6\x97\xA5"
           : letter == 'T' ? "\xF0\x9F\x8C\xB3"
                           : plain;
}

typedef struct page {
    char text[MOST];
    size_t cursor, anchor;
} page;

typedef struct model {
    page now, before[EDITS], after[EDITS];
    size_t done, count;
    char run; /* 't' while typing, 'e' while erasing */
    const char *newline;
} model;

static size_t spell(const model *m, const char *text, size_t length, char *out) {
    size_t size = 0;
    for (size_t i = 0; i < length; i++)
        for (const char *byte = spelling(text[i], m->newline); *byte; byte++)
            out[size++] = *byte;
    out[size] = '\0';
    return size;
}

static size_t bytes_to(const model *m, size_t place) {
    char spelt[4 * MOST];
    return spell(m, m->now.text, place, spelt);
}

static void insert(page *p, size_t at, char letter) {
    memmove(p->text + at + 1, p->text + at, strlen(p->text + at) + 1);
    p->text[at] = letter;
    p->cursor += p->cursor > at;
    p->anchor += p->anchor > at;
}

static void delete_at(page *p, size_t at) {
    memmove(p->text + at, p->text + at + 1, strlen(p->text + at));
    p->cursor -= p->cursor > at;
    p->anchor -= p->anchor > at;
}

static size_t low_end(const page *p) {
    return p->cursor < p->anchor ? p->cursor : p->anchor;
}

static void type_over(page *p, const char *text) {
    while (p->cursor != p->anchor)
        delete_at(p, low_end(p));
    for (; *text; text++) {
        insert(p, p->cursor, *text);
        p->anchor = ++p->cursor;
    }
}

static size_t start_of_line(const page *p, size_t at) {
    while (at && p->text[at - 1] != '\n')
        at--;
    return at;
}

static size_t below(uint32_t *seed, size_t count) {
    return (size_t)(random_share(seed) * (double)count);
}

static void random_text(uint32_t *seed, const char *letters, size_t length, char *out) {
    for (size_t i = 0; i < length; i++)
        out[i] = letters[below(seed, strlen(letters))];
    out[length] = '\0';
}

/* The files here are indented with tabs. */
static void break_line(page *p) {
    type_over(p, "");
    char indent[MOST] = "\n";
    const size_t start = start_of_line(p, p->cursor);
    for (size_t i = start; i < p->cursor && strchr(" \t", p->text[i]); i++)
        indent[1 + i - start] = p->text[i];
    while (p->cursor > start && strchr(" \t", p->text[p->cursor - 1]))
        delete_at(p, p->cursor - 1);
    const bool opens = p->cursor > start && p->text[p->cursor - 1] == '{';
    type_over(p, indent);
    type_over(p, opens ? "\t" : "");
}

static void outdent(page *p) {
    const size_t first = start_of_line(p, low_end(p));
    for (size_t at = p->cursor + p->anchor - low_end(p) + (p->cursor == p->anchor); at-- > first;) {
        if (at != start_of_line(p, at))
            continue;
        const bool is_tab = p->text[at] == '\t';
        for (size_t i = 0; is_tab ? i < 1 : i < 4 && p->text[at] == ' '; i++)
            delete_at(p, at);
    }
}

static void erase(page *p, bool is_forwards) {
    if (p->cursor != p->anchor)
        type_over(p, "");
    else if (is_forwards ? p->text[p->cursor] != '\0' : p->cursor > 0)
        delete_at(p, p->cursor - !is_forwards);
}

/* Gives the run that it is part of. */
static char edit_both(model *m, text_buffer *b, uint32_t *seed) {
    page *p = &m->now;
    char text[16] = "";
    char spelt[64];
    const size_t choice = below(seed, 7);
    if (choice < 3) {
        random_text(seed, choice ? "ab_1;{EJT" : "ab{;EJT \t\n\n", choice ? 1 : 1 + below(seed, 12),
                    text);
        spell(&(model){.newline = below(seed, 2) ? "\n" : "\r\n"}, text, strlen(text), spelt);
        CHECK(choice ? text_type(b, spelt) : text_paste(b, spelt));
        type_over(p, text);
        return choice ? 't' : 0;
    }
    if (choice < 5) {
        const bool is_forwards = choice == 3 || (p->cursor && p->text[p->cursor - 1] == ' ');
        CHECK(text_erase(b, TEXT_CHARACTER, is_forwards));
        erase(p, is_forwards);
        return 'e';
    }
    CHECK(choice == 5 ? text_break_line(b) : text_outdent(b));
    (choice == 5 ? break_line : outdent)(p);
    return 0;
}

static void edit(model *m, text_buffer *b, uint32_t *seed) {
    const page before = m->now;
    const char run = edit_both(m, b, seed);
    const bool has_changed = strcmp(before.text, m->now.text) != 0;
    if (has_changed && !(run && run == m->run))
        m->before[m->done++] = before;
    if (has_changed)
        m->after[(m->count = m->done) - 1] = m->now;
    m->run = has_changed ? run : 0;
}

static void move(model *m, text_buffer *b, uint32_t *seed) {
    page *p = &m->now;
    const bool extends = !below(seed, 3);
    const bool has_selection = p->cursor != p->anchor && !extends;
    const size_t choice = below(seed, 4);
    if (choice == 0) {
        p->cursor = below(seed, strlen(p->text) + 1);
        text_move_to(b, bytes_to(m, p->cursor), extends);
    } else if (choice == 1) {
        p->cursor = has_selection ? low_end(p) : p->cursor - (p->cursor > 0);
        text_move(b, TEXT_CHARACTER, false, extends);
    } else if (choice == 2) {
        p->cursor =
            has_selection ? p->cursor + p->anchor - low_end(p) : p->cursor + !!p->text[p->cursor];
        text_move(b, TEXT_CHARACTER, true, extends);
    } else {
        p->cursor += strcspn(p->text + p->cursor, "\n");
        text_move(b, TEXT_LINE, true, extends);
    }
    p->anchor = extends ? p->anchor : p->cursor;
    m->run = 0;
}

static void travel(model *m, text_buffer *b, bool is_back) {
    CHECK(is_back ? text_undo(b) : text_redo(b));
    if (is_back ? m->done == 0 : m->done == m->count)
        return;
    m->now = is_back ? m->before[--m->done] : m->after[m->done++];
    m->run = 0;
}

static void compare(const model *m, const text_buffer *b) {
    const page *p = &m->now;
    char spelt[4 * MOST];
    assert_int_equal(b->text.count, spell(m, p->text, strlen(p->text), spelt));
    assert_string_equal(b->text.items, spelt);
    assert_int_equal(b->selection.cursor, bytes_to(m, p->cursor));
    assert_int_equal(b->selection.anchor, bytes_to(m, p->anchor));
    size_t line = 0;
    size_t column = 0;
    for (size_t i = 0; i < p->cursor; i++) {
        line += p->text[i] == '\n';
        column = p->text[i] == '\n' ? 0 : p->text[i] == '\t' ? column + 4 - column % 4 : column + 1;
    }
    assert_int_equal(text_line_of(b, b->selection.cursor), line);
    assert_int_equal(text_column_of(b, b->selection.cursor), column);
    assert_int_equal(text_place(b, line, column), b->selection.cursor);
}

TEST(random_edits_agree_with_the_model) {
    static const char *const newlines[] = {"\n", "\r\n", "\r"};
    static model m;
    uint32_t seed = 7;
    for (size_t round = 0; round < ROUNDS; round++) {
        char first[4 * MOST];
        text_buffer b;
        m = (model){.now.text = "a {\n\tb;\n\n", .newline = newlines[round % 3]};
        spell(&m, m.now.text, strlen(m.now.text), first);
        CHECK(text_create(&b, first));
        for (size_t i = 0; i < EDITS; i++) {
            const size_t choice = below(&seed, 10);
            if (choice < 5 && strlen(m.now.text) < MOST / 3)
                edit(&m, &b, &seed);
            else if (choice < 8)
                move(&m, &b, &seed);
            else
                travel(&m, &b, choice == 8);
            compare(&m, &b);
        }
        CHECK(m.done > 10);
        for (; m.done; compare(&m, &b))
            travel(&m, &b, true);
        assert_string_equal(b.text.items, first);
        text_destroy(&b);
    }
}

/* '|' is the cursor, and '^' the anchor if that is elsewhere. */
static text_buffer buffer_of(const char *marked) {
    char text[200];
    text_selection selection = {0, SIZE_MAX};
    size_t length = 0;
    for (; *marked; marked++) {
        if (strchr("|^", *marked))
            *(*marked == '|' ? &selection.cursor : &selection.anchor) = length;
        else
            text[length++] = *marked;
    }
    text[length] = '\0';
    text_buffer b;
    CHECK(text_create(&b, text));
    text_move_to(&b, selection.anchor == SIZE_MAX ? selection.cursor : selection.anchor, false);
    text_move_to(&b, selection.cursor, true);
    return b;
}

#define AFTER(before, action, after)            \
    do {                                        \
        text_buffer buffer = buffer_of(before); \
        text_buffer *b = &buffer;               \
        (void)(action);                         \
        check_and_destroy(b, after);            \
    } while (0)

static void check_and_destroy(text_buffer *b, const char *marked) {
    text_buffer wanted = buffer_of(marked);
    assert_string_equal(b->text.items, wanted.text.items);
    assert_int_equal(b->selection.cursor, wanted.selection.cursor);
    assert_int_equal(b->selection.anchor, wanted.selection.anchor);
    text_destroy(&wanted);
    text_destroy(b);
}

TEST(indenting_follows_the_file) {
    AFTER("if (a) {|}", text_break_line(b), "if (a) {\n    |\n}");
    AFTER("{\r\n  f() {|", text_break_line(b), "{\r\n  f() {\r\n    |");
    AFTER("{\n    a;\n    |", text_type(b, "}"), "{\n    a;\n}|");
    AFTER("    a = {|", text_type(b, "}"), "    a = {}|");
    AFTER("    a;\n      |b", text_erase(b, TEXT_CHARACTER, false), "    a;\n    |b");
    AFTER("a|b", text_indent(b), "a   |b");
    AFTER("\ta|b", text_indent(b), "\ta\t|b");
    AFTER("^a\n\nb\n|c", text_indent(b), "^    a\n\n    b\n|c");
    AFTER("  ^a\n\n  b|", text_toggle_comment(b), "  ^// a\n\n  // b|");
    AFTER("  // ^a\n\n  //b|", text_toggle_comment(b), "  ^a\n\n  b|");
}

TEST(the_cursor_moves_by_words_and_keeps_its_column) {
    AFTER("a = u_time| + 1", text_move(b, TEXT_WORD, false, true), "a = |u_time^ + 1");
    AFTER("a|  += 1", text_move(b, TEXT_WORD, true, false), "a  +=| 1");
    AFTER("a|\r\nb", text_move(b, TEXT_WORD, true, false), "a\r\n|b");
    AFTER("  ab|", text_move(b, TEXT_LINE, false, false), "  |ab");
    AFTER("  |ab", text_move(b, TEXT_LINE, false, false), "|  ab");
    AFTER("abcde|\na\n\tbc", (text_move_down(b, 1, false), text_move_down(b, 1, false)),
          "abcde\na\n\tb|c");
    AFTER("a|b\ncd", text_move_down(b, 9, true), "a^b\ncd|");
    AFTER("f(u_ti|me)", text_select_word(b), "f(^u_time|)");
    AFTER("Sky sky| x", text_find(b, "SKY", 7, true), "^Sky| sky x");
    AFTER("|sky sky x", text_find(b, "sky", 0, false), "sky ^sky| x");
}

TEST(words_are_steps_of_undo) {
    AFTER("|",
          text_type(b, "a") && text_type(b, "b") && text_type(b, " ") && text_type(b, "c") &&
              text_undo(b),
          "ab|");
    AFTER("a\nb|c\nd", text_replace_all(b, "x\na\nbc\nd"), "x\na\nb|c\nd");
    AFTER("a\nb|c\nd", text_replace_all(b, "") && text_undo(b), "a\nb|c\nd");
}

TEST(only_text_gets_in) {
    AFTER("^a|", text_paste(b, "\x01x\xFF\x7Fy\r"), "xy\n|");
    AFTER("^a|", text_paste(b, ""), "^a|");
    AFTER("a\rb|\nc", text_erase(b, TEXT_CHARACTER, false), "a|\r\nc");
    char *large = calloc(SWARD_SHADER_MAX_BYTES + 1, 1);
    CHECK(large);
    memset(large, 'a', SWARD_SHADER_MAX_BYTES);
    AFTER("b|", CHECK(!text_paste(b, large)), "b|");
    free(large);
}

/* An edit that fails changes nothing. */
static bool edit_a_little(sward_error *error) {
    text_buffer b;
    const bool is_made = text_create(&b, "a\n");
    const bool is_pasted = is_made && text_paste(&b, "b\nc\n");
    CHECK(!is_made || !strcmp(b.text.items, is_pasted ? "b\nc\na\n" : "a\n"));
    const bool is_done = is_pasted && text_toggle_comment(&b) && text_undo(&b) && text_redo(&b);
    CHECK(!is_done || !strcmp(b.text.items, "b\nc\n// a\n"));
    text_destroy(&b);
    return is_done || SWARD_FAIL_MEMORY(error);
}

TEST(any_allocation_may_fail) {
    fail_each_allocation(edit_a_little);
}

/* A letter for each byte, in the order of the kinds. */
static void check_colours(const char *line, bool in_comment, const char *wanted, bool stays_in) {
    char kinds[100] = "";
    size_t at = 0;
    for (glsl_token token; (token = glsl_next_token(line + at, &in_comment)).length;
         at += token.length)
        memset(kinds + at, " nktfi0#sc"[token.kind], token.length);
    assert_string_equal(kinds, wanted);
    CHECK(in_comment == stays_in);
}

TEST(glsl_is_coloured_by_kind) {
    check_colours("uniform vec3 u_sun; // a /* b\nx", false, "kkkkkkk tttt iiiii  ccccccccc",
                  false);
    check_colours("vec4(mix (a2, 1.e-3+.5, 0xE+1).x)", false, "tttt fff  nn  00000 00  000 0  n ",
                  false);
    check_colours("# include \"a//b\" iTime if iffy", false, "######### ssssss iiiii kk nnnn",
                  false);
    check_colours("a */ true /*/ \xC3\xA9", true, "cccc 0000 cccccc", true);
    check_colours("\r\n*/", true, "", true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_agree_with_the_model),
        cmocka_unit_test(indenting_follows_the_file),
        cmocka_unit_test(the_cursor_moves_by_words_and_keeps_its_column),
        cmocka_unit_test(words_are_steps_of_undo),
        cmocka_unit_test(only_text_gets_in),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(glsl_is_coloured_by_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
