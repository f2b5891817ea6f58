#include "import/obj_tidy.h"

#include <stdlib.h>
#include <string.h>

#include "import/words.h"
#include "lib/base/alloc.h"
#include "lib/base/limits.h"
#include "lib/base/lookup.h"

enum { POSITIONS, UVS, NORMALS, LISTS };
enum { COLOURED_VERTEX = 6 };

static const struct {
    const char *keyword, *noun;
    size_t least, most; /* numbers on its line */
} lists[LISTS] = {{"v", "vertex", 3, 3}, {"vt", "UV", 1, 2}, {"vn", "normal", 3, 3}};

typedef struct tidier {
    line_reader lines;
    size_t totals[LISTS], seen[LISTS], parts;
    bool has_colours, has_groups;
    sward_lookup materials;
    sward_buffer *out;
    sward_error *error;
} tidier;

#define FAIL_AT(t, word, ...) \
    SWARD_FAIL_AT_LINE((t)->error, (t)->lines.number, (word).at - (t)->lines.start + 1, __VA_ARGS__)

static size_t list_of(span keyword) {
    size_t list = 0;
    while (list < LISTS && !span_is(keyword, lists[list].keyword))
        list++;
    return list;
}

static bool is_data(span word) {
    return span_length(word) && *word.at != '#';
}

static size_t count_words(span line) {
    size_t count = 0;
    while (is_data(span_take_word(&line)))
        count++;
    return count;
}

static void survey(tidier *t) {
    line_reader lines = t->lines;
    for (span line; lines_next(&lines, &line);) {
        const span keyword = span_take_word(&line);
        const size_t list = list_of(keyword);
        t->has_groups |= span_is(keyword, "g");
        if (list < LISTS)
            t->totals[list]++;
        t->has_colours |= list == POSITIONS && count_words(line) >= COLOURED_VERTEX;
    }
}

static void add_word(tidier *t, span word) {
    sward_buffer_text(t->out, *word.at == '.' || *word.at == ',' ? " 0" : " ");
    const char *comma = span_decimal_comma(word);
    if (comma) {
        sward_buffer_format(t->out, "%.*s.", (int)(comma - word.at), word.at);
        word.at = comma + 1;
    }
    sward_buffer_add(t->out, word.at, span_length(word));
}

static bool tidy_numbers(tidier *t, size_t list, span line) {
    const size_t given = count_words(line);
    if (given < lists[list].least)
        return FAIL_AT(t, line, "a %s has too few numbers", lists[list].noun);
    const bool is_coloured = list == POSITIONS && given >= COLOURED_VERTEX;
    sward_buffer_text(t->out, lists[list].keyword);
    for (size_t i = 0; i < (is_coloured ? COLOURED_VERTEX : lists[list].most); i++) {
        const span word = span_take_word(&line);
        span digits = word;
        float value = 0;
        if (i >= given || (list != POSITIONS && !span_take_number(&digits, &value)))
            sward_buffer_text(t->out, " 0"); /* exporters write NaN for a face with no area */
        else if (list != POSITIONS || span_take_number(&digits, &value))
            add_word(t, word);
        else
            return FAIL_AT(t, word, "expected a finite number");
    }
    if (list == POSITIONS && t->has_colours && !is_coloured)
        sward_buffer_text(t->out, " 1 1 1");
    sward_buffer_text(t->out, "\n");
    t->seen[list]++;
    return true;
}

/* A corner is V, V/T, V//N or V/T/N. What refers to an empty list of UVs or normals is dropped. */
static bool tidy_corner(tidier *t, span word) {
    static const char *const joints[] = {" ", "/", "//"};
    size_t written = 0;
    span rest = word;
    for (size_t list = 0; list < LISTS && span_length(rest); list++) {
        char *end = NULL;
        const long index = strtol(rest.at, &end, 10);
        const span digits = {rest.at, end};
        if (end > rest.end || (end < rest.end && *end != '/') || (!list && !span_length(digits)))
            return FAIL_AT(t, word, "expected a corner of a face, such as 1, 1/2 or 1/2/3");
        rest.at = end + (end < rest.end);
        if (list != POSITIONS && (!index || !t->totals[list]))
            continue;
        if (!index || index > (long)t->totals[list] || index < -(long)t->seen[list])
            return FAIL_AT(t, word, "a face uses %s %ld, but the file has %zu", lists[list].noun,
                           index, index < 0 ? t->seen[list] : t->totals[list]);
        sward_buffer_text(t->out, joints[list - written]);
        sward_buffer_add(t->out, digits.at, span_length(digits));
        written = list;
    }
    return true;
}

static bool tidy_face(tidier *t, span line) {
    if (!count_words(line))
        return FAIL_AT(t, line, "a face has no corners");
    sward_buffer_text(t->out, "f");
    for (span word; is_data(word = span_take_word(&line));)
        if (!tidy_corner(t, word))
            return false;
    sward_buffer_text(t->out, "\n");
    return true;
}

static bool tidy_material(tidier *t, span keyword, span line) {
    const path name = span_name(line);
    if (!sward_lookup_add(&t->materials, name.text, strlen(name.text)))
        return SWARD_FAIL_MEMORY(t->error);
    sward_buffer_format(t->out, "usemtl %s\n", name.text);
    return t->materials.count <= SWARD_OBJ_MAX_MATERIALS ||
           FAIL_AT(t, keyword, "there are over %d materials", SWARD_OBJ_MAX_MATERIALS);
}

/* assimp compares each `o` with every object before it. A `g` makes the same node at once. */
static bool tidy_name(tidier *t, span keyword, span line) {
    const bool is_searched = t->has_groups && span_is(keyword, "o");
    sward_buffer_format(t->out, "%s %s\n", is_searched ? "o" : "g", span_name(line).text);
    return ++t->parts <= SWARD_MODEL_MAX_NODES ||
           FAIL_AT(t, keyword, "there are over %d objects and groups", SWARD_MODEL_MAX_NODES);
}

static bool tidy_line(tidier *t, span line) {
    const span keyword = span_take_word(&line);
    const size_t list = list_of(keyword);
    if (list < LISTS)
        return tidy_numbers(t, list, line);
    if (span_is(keyword, "f"))
        return tidy_face(t, line);
    if (span_is(keyword, "usemtl"))
        return tidy_material(t, keyword, line);
    return (!span_is(keyword, "o") && !span_is(keyword, "g")) || tidy_name(t, keyword, line);
}

bool obj_tidy(const sward_buffer *text, sward_buffer *tidy, sward_error *error) {
    tidier t = {.lines = lines_of(text), .out = tidy, .error = error};
    survey(&t);
    sward_buffer_text(tidy, "# assimp refuses a very short file\n");
    bool is_good = true;
    for (span line; is_good && lines_next(&t.lines, &line);)
        is_good = tidy_line(&t, line);
    sward_lookup_destroy(&t.materials);
    return is_good && (!tidy->failed || SWARD_FAIL_MEMORY(error));
}
