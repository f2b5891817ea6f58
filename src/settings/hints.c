#include "settings/hints.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/name.h"
#include "lib/base/number.h"
#include "lib/base/scalar.h"

#define BLANKS " \t"

typedef struct word {
    char text[64];
} word;

static word take_word(const char **at) {
    *at += strspn(*at, BLANKS);
    const size_t length = strspn(*at, GFX_NAME_LETTERS);
    word out;
    snprintf(out.text, sizeof out.text, "%.*s", (int)length, *at);
    *at += length;
    return out;
}

static bool is_one_of(word w, const char *list) {
    char padded[sizeof w.text + 2];
    snprintf(padded, sizeof padded, " %s ", w.text);
    return w.text[0] && strstr(list, padded);
}

static bool take_number(const char **at, double *value) {
    *at += strspn(*at, BLANKS ",");
    return sward_number_read(at, *at + strlen(*at), value);
}

/* Tells a hint from prose that starts with the same word, such as "color of the sky". */
static bool is_hint(const char *comment) {
    const word first = take_word(&comment);
    const char next = comment[strspn(comment, BLANKS)];
    if (is_one_of(first, " color colour toggle "))
        return next == ',' || !next || !strcmp(take_word(&comment).text, "default");
    if (is_one_of(first, " range default "))
        return !next || strchr("0123456789+-.#,", next) ||
               is_one_of(take_word(&comment), " true false ");
    return !strcmp(first.text, "choice") && strcmp(take_word(&comment).text, "of") != 0;
}

static bool take_type(word type, setting *s) {
    static const char *const types[] = {"float", "vec2", "vec3", "vec4", "int", "bool"};
    for (int32_t i = 0; i < (int32_t)SWARD_COUNT(types); i++) {
        if (!strcmp(type.text, types[i])) {
            s->kind = i < 4 ? SETTING_NUMBER : i == 4 ? SETTING_INTEGER : SETTING_TOGGLE;
            s->count = i < 4 ? i + 1 : 1;
            return true;
        }
    }
    return false;
}

static bool take_choices(const char **at, setting *s) {
    for (word name = take_word(at); name.text[0]; name = take_word(at)) {
        const size_t used = strlen(s->choices);
        if (used + strlen(name.text) + 2 > sizeof s->choices)
            return false;
        snprintf(s->choices + used, sizeof s->choices - used, "%s%s", used ? "|" : "", name.text);
        *at += **at == '|';
    }
    const bool fits = s->kind == SETTING_INTEGER && setting_choice_count(s) > 1;
    s->kind = SETTING_CHOICE;
    return fits;
}

static bool take_control(word control, const char **at, setting *s, sward_error *error) {
    if (!strcmp(control.text, "range"))
        return (s->kind != SETTING_TOGGLE && take_number(at, &s->min) && take_number(at, &s->max) &&
                s->min < s->max && s->min >= -1e9 && s->max <= 1e9) ||
               SWARD_FAIL(
                   error,
                   "expected 'range LOW HIGH', rising and within 1e9, on a float, int or vector");
    if (!strcmp(control.text, "choice"))
        return take_choices(at, s) ||
               SWARD_FAIL(error, "expected 'choice' and a few names, on an int");
    if (!strcmp(control.text, "toggle")) {
        s->kind = SETTING_TOGGLE;
        return s->count == 1 || SWARD_FAIL(error, "a toggle is a bool, int or float");
    }
    s->kind = SETTING_COLOR;
    return s->count >= 3 || SWARD_FAIL(error, "a color is a vec3 or vec4");
}

static bool read_default(const char *text, setting *s, sward_error *error) {
    text += strspn(text, BLANKS);
    double all = 0;
    const char *after = text;
    if (s->kind != SETTING_NUMBER || !take_number(&after, &all) || *after || all < s->min ||
        all > s->max)
        return setting_parse(s, text, &s->initial, error);
    for (int32_t i = 0; i < s->count; i++)
        s->initial.n[i] = all;
    return true;
}

static bool read_hint(const char *at, setting *s, sward_error *error) {
    s->max = 1;
    word next = take_word(&at);
    if (strcmp(next.text, "default") != 0) {
        if (!take_control(next, &at, s, error))
            return false;
        at += strspn(at, BLANKS ",");
        next = take_word(&at);
    }
    if (!strcmp(next.text, "default"))
        return read_default(at, s, error);
    for (int32_t i = 0; i < s->count; i++)
        s->initial.n[i] = s->kind == SETTING_COLOR ? 1 : sward_clamp(0, s->min, s->max);
    return (!next.text[0] && !*at) ||
           SWARD_FAIL(error, "expected ', default VALUE' or the end of the line");
}

static void copy_line(const gfx_source *source, size_t line, char *out, size_t size) {
    const char *text = source->text.items + source->lines.items[line].start;
    text += strspn(text, BLANKS);
    size_t length = strcspn(text, "\n");
    while (length && strchr(BLANKS, text[length - 1]))
        length--;
    snprintf(out, size, "%.*s", (int)length, text);
}

void hints_read_meaning(const gfx_source *source, size_t line, setting *s) {
    char above[sizeof s->meaning] = "";
    if (line)
        copy_line(source, line - 1, above, sizeof above);
    if (!strncmp(above, "//", 2))
        snprintf(s->meaning, sizeof s->meaning, "%s", above + strspn(above, "/" BLANKS));
    sward_make_printable(s->meaning);
    const size_t length = strlen(s->meaning);
    if (length && s->meaning[length - 1] == '.')
        s->meaning[length - 1] = '\0';
}

/* People write "Range: [0, 2]" and "range 0..2" too. */
static void simplify(char *comment) {
    comment += strspn(comment, "/" BLANKS);
    *comment = (char)tolower((unsigned char)*comment);
    for (char *at = comment; *at; at++) {
        if (!strncmp(at, "..", 2) || !strncmp(at, " to ", 4))
            memset(at, ' ', *at == '.' ? 2 : 3);
        else if (strchr(":=[]()", *at))
            *at = ' ';
    }
    for (size_t length = strlen(comment); length && comment[length - 1] == ' '; length--)
        comment[length - 1] = '\0';
}

/* Leaves the name empty if the line is no hinted uniform. */
static bool read_line(const gfx_source *source, size_t line, setting *s, sward_error *error) {
    char text[512];
    copy_line(source, line, text, sizeof text);
    const char *at = text;
    char *comment = strstr(text, "//");
    if (comment)
        simplify(comment);
    if (source->lines.items[line].is_commented || strcmp(take_word(&at).text, "uniform") != 0 ||
        !comment || !is_hint(comment + 2))
        return true;
    word type = take_word(&at);
    if (is_one_of(type, " lowp mediump highp FINE "))
        type = take_word(&at);
    if (is_one_of(type, " sampler2D samplerCube "))
        return true;
    const word name = take_word(&at);
    snprintf(s->name, sizeof s->name, "%s", name.text);
    if (!take_type(type, s) || !name.text[0] || at[strspn(at, BLANKS)] != ';')
        return SWARD_FAIL(error, "expected one float, int, bool, vec2, vec3 or vec4, and then ';'");
    if (is_one_of(name, " view filter version "))
        return SWARD_FAIL(error, "the name '%s' is taken", name.text);
    hints_read_meaning(source, line, s);
    return read_hint(comment + 2, s, error);
}

bool hints_read(const gfx_source *source, uint32_t scenes, settings *found, problem *why) {
    for (size_t line = 0, count = 0; line < source->lines.count; line++) {
        setting s = {.scenes = scenes};
        sward_error error;
        if (!read_line(source, line, &s, &error) ||
            (s.name[0] && ++count > SWARD_SHADER_MAX_HINTS &&
             !SWARD_FAIL(&error, "the shader has over %d of them", SWARD_SHADER_MAX_HINTS))) {
            char message[sizeof error.cause + 16];
            snprintf(message, sizeof message, "bad hint: %s", error.cause);
            gfx_source_blame(source, line, message, why);
            return false;
        }
        if (s.name[0] && !SWARD_PUSH(*found, s))
            return PROBLEM_MEMORY(why);
    }
    return true;
}
