/* A command's results on stdout: `name: value` lines, or one JSON object. */
#ifndef CORE_FACTS_H
#define CORE_FACTS_H

#include "lib/base/buffer.h"
#include "platform/problem.h"

typedef struct facts {
    bool as_json;
    sward_buffer text;
    int depth;        /* of the lines' indent */
    bool starts_item; /* so the next line has a dash */
} facts;

facts facts_start(bool as_json);
void facts_text(facts *f, const char *name, const char *value);
void facts_printable(facts *f, const char *name, const char *value); /* in JSON too */
void facts_number(facts *f, const char *name, double value);
void facts_truth(facts *f, const char *name, bool value);
void facts_null(facts *f, const char *name);
void facts_list(facts *f, const char *name, const double *values, size_t count);

/* A list of names, given one at a time between these two. */
void facts_open_names(facts *f, const char *name);
void facts_name(facts *f, const char *value);
void facts_close_names(facts *f);

/* The facts between these two make an object. In a list of objects its name is null. */
void facts_open_object(facts *f, const char *name);
void facts_close_object(facts *f);

void facts_open_objects(facts *f, const char *name);
void facts_close_objects(facts *f);

/* Prints them if `is_whole`, and frees them. Returns whether they were printed. */
bool facts_finish(facts *f, bool is_whole, problem *why);

#endif
