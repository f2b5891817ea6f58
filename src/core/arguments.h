/* The command line's options that scenes read. A scene registers its own, as it does settings. */
#ifndef CORE_ARGUMENTS_H
#define CORE_ARGUMENTS_H

#include <stdint.h>

#include "lib/base/alloc.h"

enum {
    OPTION_IS_INPUT = 1,     /* it names a file or folder, which must exist and may be exported */
    OPTION_HOLDS_INPUTS = 2, /* and no output may replace a file in that folder */
    OPTION_PICKS_SCENE = 4,  /* with no file, the scene that has this option is shown first */
};

/* Its address is its handle. */
typedef struct option {
    const char *name, *value, *meaning; /* as --help shows them */
    uint32_t flags;
    bool (*is_valid)(const char *value); /* null takes any but an empty one */
} option;

extern const option OPT_SHADERS, OPT_POST, OPT_LAYER, OPT_FORMAT, OPT_ALLOW;

typedef struct option_value {
    const option *option;
    const char *value;
} option_value;

/* Zeroed is none. They do not change once a job may read them. */
typedef struct arguments {
    option_value *items;
    size_t count, capacity;
    const char *file; /* the first on the command line, or null */
} arguments;

/* The last that was given, and the nth. Null if there is none. */
const char *argument_of(const arguments *all, const option *o);
const char *argument_nth(const arguments *all, const option *o, size_t n);

#endif
