/* A shader's samplers, and what their comments ask for, as in
 *
 *     uniform sampler2D u_bricks; // image bricks.png, clamp, nearest
 *
 * docs/shader-lab.md lists the forms. */
#ifndef SETTINGS_SAMPLER_HINTS_H
#define SETTINGS_SAMPLER_HINTS_H

#include "gfx/source.h"
#include "settings/settings.h"

#define SAMPLER_NOISE "noise"

enum { OWN_BUFFERS = 4 }; /* of each kind, in one file */

typedef enum sampler_role {
    SAMPLER_SETTING,    /* the user may give it an image, or a buffer's shader */
    SAMPLER_BUFFER,     /* `file` draws it; an empty name is the shader itself */
    SAMPLER_OWN_BUFFER, /* the shader's `variant` draws it */
    SAMPLER_SCENE,
    SAMPLER_DEPTH,
} sampler_role;

typedef enum sampler_wrap { WRAP_UNSAID, WRAPS_ROUND, WRAPS_CLAMPED, WRAPS_MIRRORED } sampler_wrap;
typedef enum sampler_filter {
    FILTER_UNSAID,
    READS_NEAREST,
    READS_LINEAR,
    READS_MIPS
} sampler_filter;

typedef struct sampler_hint {
    char name[64];
    sampler_role role;
    char file[SETTING_TEXT_SIZE]; /* empty for none */
    int32_t variant;
    sampler_wrap wrap;
    sampler_filter filter;
    bool is_cube, flips;
    bool may_be_missing; /* its comment only happens to name a file */
} sampler_hint;

typedef SWARD_ARRAY(sampler_hint) sampler_hints;

typedef struct sampler_rules {
    const char *reserved; /* those that the program sets, with spaces between; or null */
    uint32_t scenes;
    bool is_post; /* there is a scene's picture to read */
} sampler_rules;

/* Appends the samplers, and a setting for each that takes one. */
bool sampler_hints_read(const gfx_source *source, sampler_rules rules, sampler_hints *samplers,
                        settings *found, problem *why);

/* What it reads: the setting's value if that was given, or else its hint's. Empty for noise. */
const char *sampler_file(const sampler_hint *hint, const settings *all);

/* By its extension. */
bool path_is_shader(const char *file);

#endif
