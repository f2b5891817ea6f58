/* One tunable value: its kind and range, and its form as text. */
#ifndef SETTINGS_SETTING_H
#define SETTINGS_SETTING_H

#include <stdint.h>

#include "lib/base/value.h"

typedef enum setting_kind {
    SETTING_NUMBER = SWARD_VALUE_NUMBER,
    SETTING_INTEGER = SWARD_VALUE_INTEGER,
    SETTING_TOGGLE = SWARD_VALUE_TOGGLE,
    SETTING_CHOICE = SWARD_VALUE_CHOICE,
    SETTING_COLOR = SWARD_VALUE_COLOR,
    SETTING_FILE, /* text: one of its choices, or else a file or folder */
} setting_kind;

enum {
    SETTING_AUTO = 1,       /* the scene works out the default */
    SETTING_COSTLY = 2,     /* a change takes long, so a slider waits until it is let go */
    SETTING_OFF_PANEL = 4,  /* the mouse or the console sets it */
    SETTING_OF_LOOK = 8,    /* its scene's document keeps it */
    SETTING_OF_CAMERA = 16, /* but a change to it is no edit */
    SETTING_FITTED = 32,    /* and keeps even its default, which an edit would change */
    SETTING_UNSTORED = 64,  /* of the look, but the document keeps it in a form of its own */
    SETTING_OF_FILE = 128,  /* it is for the file that is open, and is reset when another is */
};

enum { SETTING_TEXT_SIZE = 400 };

typedef union setting_value {
    double n[4];
    char text[SETTING_TEXT_SIZE];
} setting_value;

typedef struct setting {
    char name[64];
    setting_kind kind;
    int32_t count; /* of numbers in a value */
    double min, max;
    setting_value initial;
    uint32_t flags;
    uint32_t scenes;   /* a bit for each that it is for; none once a uniform has gone */
    char choices[384]; /* separated by '|' */
    char meaning[160];

    const struct setting *definition; /* that it was registered from; null for a uniform */
    /* The first of these that it has holds, or else `initial`. */
    setting_value value, document_value, preset;
    bool is_set; /* by the user */
    bool is_in_document;
    bool hides_document; /* the user has asked for the default in place of the document's value */
    bool has_preset;     /* from the document's theme */
    bool is_from_start;  /* it was set on the command line, and not since */
    bool was_reset;      /* by the user, so that a saved value is no longer wanted */
} setting;

/* For definitions, which are constants with a name, one of these, flags and a meaning. */
#define SETTING_FAR 1e15
#define SETTING_TINY 1e-15
#define A_NUMBER(low, high, start) \
    .kind = SETTING_NUMBER, .count = 1, .min = (low), .max = (high), .initial = {{start}}
#define AN_INTEGER(low, high, start) \
    .kind = SETTING_INTEGER, .count = 1, .min = (low), .max = (high), .initial = {{start}}
#define A_POINT(size, limit) \
    .kind = SETTING_NUMBER, .count = (size), .min = -(limit), .max = (limit)
#define A_TOGGLE(start) .kind = SETTING_TOGGLE, .count = 1, .initial = {{start}}
#define A_CHOICE(names) .kind = SETTING_CHOICE, .count = 1, .choices = {names}
#define A_FILE(names, start) .kind = SETTING_FILE, .choices = {names}, .initial.text = {start}

typedef struct setting_text {
    char text[SETTING_TEXT_SIZE];
} setting_text;

static inline const setting_value *setting_default(const setting *s) {
    return s->has_preset ? &s->preset : &s->initial;
}

static inline bool setting_is_stored(const setting *s) {
    return s->is_in_document && !s->hides_document;
}

static inline const setting_value *setting_now(const setting *s) {
    return s->is_set ? &s->value : setting_is_stored(s) ? &s->document_value : setting_default(s);
}

static inline setting_value setting_get(const setting *s) {
    return *setting_now(s);
}

static inline bool setting_is_given(const setting *s) {
    return s->is_set || setting_is_stored(s);
}

void setting_put(setting *s, setting_value value);

/* The first goes back to the document's value, if it has one. The second goes past that too. */
void setting_reset(setting *s);
void setting_restore_default(setting *s);

/* Whether it has been given a value, by the user or the document, other than its default. */
bool setting_is_changed(const setting *s);

/* Of any but a file. It points into the setting. */
sward_value_type setting_type(const setting *s);

/* On failure the error's cause says what was expected. */
bool setting_parse(const setting *s, const char *text, setting_value *value, sward_error *error);

/* Text that setting_parse() reads back. */
setting_text setting_format(const setting *s, setting_value value);

/* "number", "vec3", "color", ..., and "0 to 1" or "a|b". */
const char *setting_type_name(const setting *s);
setting_text setting_range(const setting *s);

static inline bool setting_has_choices(const setting *s) {
    return s->kind == SETTING_CHOICE || s->kind == SETTING_FILE;
}

int32_t setting_choice_count(const setting *s);
setting_text setting_choice(const setting *s, int32_t index);

/* Which of its choices this is, in any letter case, or -1. */
int32_t setting_find_choice(const setting *s, const char *text);

/* Whether this text, as its value, is a path. */
bool setting_names_path(const setting *s, const char *text);

/* Folds a value into a key that stands for many. */
uint64_t setting_key(const setting *s, const setting_value *value, uint64_t key);

#endif
