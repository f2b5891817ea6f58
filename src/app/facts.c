#include "app/facts.h"

#include <stdio.h>

#include "lib/formats/json_text.h"

facts facts_start(bool as_json) {
    facts f = {.as_json = as_json};
    sward_buffer_text(&f.text, as_json ? "{" : "");
    return f;
}

void facts_text(facts *f, const char *name, const char *value) {
    if (f->as_json) {
        sward_json_key(&f->text, name);
        sward_json_string(&f->text, value);
    } else {
        sward_buffer_format(&f->text, "%s: %s\n", name, value);
    }
}

void facts_number(facts *f, const char *name, double value) {
    if (f->as_json) {
        sward_json_key(&f->text, name);
        sward_json_number(&f->text, value);
    } else {
        facts_list(f, name, &value, 1);
    }
}

void facts_open_names(facts *f, const char *name) {
    if (f->as_json)
        sward_json_key(&f->text, name);
    sward_buffer_format(&f->text, "%s%s", f->as_json ? "" : name, f->as_json ? "[" : ":");
}

void facts_name(facts *f, const char *value) {
    if (f->as_json)
        sward_json_string(&f->text, value);
    else
        sward_buffer_format(&f->text, " '%s'", value);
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

bool facts_finish(facts *f, bool is_whole, problem *why) {
    sward_buffer_text(&f->text, f->as_json ? "}\n" : "");
    const bool printed = is_whole && (!f->text.failed || PROBLEM_MEMORY(why));
    if (printed)
        fputs(f->text.items, stdout);
    sward_buffer_destroy(&f->text);
    return printed;
}
