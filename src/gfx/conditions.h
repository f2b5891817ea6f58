/* As much of the preprocessor as tells which lines an #if leaves out, before any compiler runs. */
#ifndef GFX_CONDITIONS_H
#define GFX_CONDITIONS_H

#include <stdint.h>

#include "lib/base/alloc.h"
#include "lib/base/limits.h"

/* Whether the compiler will see a line. That may depend on the stage, the variant or the driver. */
typedef enum gfx_presence { GFX_PRESENT, GFX_MAYBE, GFX_ABSENT } gfx_presence;

typedef struct gfx_macro {
    uint64_t name;        /* hashed */
    gfx_presence defined; /* absent once it is undefined */
    bool has_value;
    int64_t value;
} gfx_macro;

/* Zeroed is the start of a scene's shader, where any macro may come from the prelude. */
typedef struct gfx_conditions {
    bool is_toy; /* whose prelude has only a few */
    SWARD_ARRAY(gfx_macro) macros;
    bool has_missed; /* a macro, so that none is certainly undefined */
    struct {
        gfx_presence branch, taken; /* this one, with those round it; and any so far */
    } open[SWARD_SHADER_MAX_DEPTH];
    size_t depth; /* which may be past the last that is kept */
} gfx_conditions;

/* What follows `#word`, if that is how the line starts; or null. */
const char *gfx_after_directive(const char *line, const char *word);

gfx_presence gfx_conditions_now(const gfx_conditions *c);

/* Takes each line that does not start inside a comment. */
void gfx_conditions_follow(gfx_conditions *c, const char *line);
void gfx_conditions_destroy(gfx_conditions *c);

#endif
