#include "core/facts.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/name.h"
#include "lib/formats/json_text.h"

facts facts_start(bool as_json) {
    facts f = {.as_json = as_json};
    sward_buffer_text(&f.text, as_json ? "{" : "");
    return f;
}

static void write_name(facts *f, const char *name) {
    if (f->as_json)
        sward_json_key(&f->text, name);
    else
        sward_buffer_format(&f->text, "%*s%s:", 2 * f->depth, f->starts_item ? "- " : "", name);
    f->starts_item = false;
}

static void write_printable(facts *f, const char *before, const char *value, const char *after) {
    const size_t start = f->text.count;
    sward_buffer_format(&f->text, "%s%s", before, value);
    if (!f->text.failed)
        sward_make_printable(f->text.items + start);
    sward_buffer_text(&f->text, after);
}

void facts_text(facts *f, const char *name, const char *value) {
    write_name(f, name);
    if (f->as_json)
        sward_json_string(&f->text, value);
    else
        write_printable(f, " ", value, "\n");
}

void facts_printable(facts *f, const char *name, const char *value) {
    char *copy = sward_alloc_copy(value, strlen(value) + 1, 1);
    f->text.failed |= !copy;
    if (!copy)
        return;
    sward_make_printable(copy);
    facts_text(f, name, copy);
    sward_free(copy);
}

void facts_number(facts *f, const char *name, double value) {
    if (f->as_json) {
        write_name(f, name);
        sward_json_number(&f->text, value);
    } else {
        facts_list(f, name, &value, 1);
    }
}

void facts_truth(facts *f, const char *name, bool value) {
    write_name(f, name);
    if (f->as_json)
        sward_buffer_text(&f->text, value ? "true" : "false");
    else
        sward_buffer_text(&f->text, value ? " yes\n" : " no\n");
}

void facts_null(facts *f, const char *name) {
    write_name(f, name);
    sward_buffer_text(&f->text, f->as_json ? "null" : " none\n");
}

void facts_open_names(facts *f, const char *name) {
    write_name(f, name);
    sward_buffer_text(&f->text, f->as_json ? "[" : "");
}

void facts_name(facts *f, const char *value) {
    if (f->as_json)
        sward_json_string(&f->text, value);
    else
        write_printable(f, " '", value, "'");
}

void facts_close_names(facts *f) {
    sward_buffer_text(&f->text, f->as_json ? "]" : "\n");
}

void facts_list(facts *f, const char *name, const double *values, size_t count) {
    facts_open_names(f, name);
    for (size_t i = 0; i < count; i++) {
        if (f->as_json)
            sward_json_number(&f->text, values[i]);
        else
            sward_buffer_format(&f->text, " %.10g", values[i]);
    }
    facts_close_names(f);
}

void facts_open_object(facts *f, const char *name) {
    if (name) {
        write_name(f, name);
        sward_buffer_text(&f->text, f->as_json ? "{" : "\n");
    } else if (f->as_json) {
        sward_json_comma(&f->text);
        sward_buffer_text(&f->text, "{");
    }
    f->starts_item = !name;
    f->depth++;
}

void facts_close_object(facts *f) {
    sward_buffer_text(&f->text, f->as_json ? "}" : "");
    f->starts_item = false;
    f->depth--;
}

void facts_open_objects(facts *f, const char *name) {
    write_name(f, name);
    sward_buffer_text(&f->text, f->as_json ? "[" : "\n");
    f->depth++;
}

void facts_close_objects(facts *f) {
    sward_buffer_text(&f->text, f->as_json ? "]" : "");
    f->depth--;
}

bool facts_finish(facts *f, bool is_whole, problem *why) {
    sward_buffer_text(&f->text, f->as_json ? "}\n" : "");
    const bool printed = is_whole && (!f->text.failed || PROBLEM_MEMORY(why));
    if (printed)
        fputs(f->text.items, stdout);
    sward_buffer_destroy(&f->text);
    return printed;
}
