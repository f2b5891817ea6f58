/* A shader that a scene draws with, and the variants that it is compiled in. */
#ifndef CORE_SHADER_H
#define CORE_SHADER_H

#include "gfx/trial.h"

#define VIEW_NAMES "lit|albedo|checker|uv|wire|mip|normals|facing|materials|overdraw"

typedef enum view_mode {
    VIEW_LIT,
    VIEW_ALBEDO,
    VIEW_CHECKER,
    VIEW_UV,
    VIEW_WIRE,
    VIEW_MIP,
    VIEW_NORMALS,
    VIEW_FACING,
    VIEW_MATERIALS,
    VIEW_OVERDRAW,
    VIEW_COUNT,
} view_mode;

/* In the number of a mode or a variant, the bits from FIRST_PROMISE up are the shader's promises.
 */
enum { MOST_MODES = 4, FIRST_PROMISE = 256 };

/* Its address is its handle. A mode is a set of defines that the scene asks for by number. */
typedef struct shader {
    const char *file;
    bool has_views, has_low; /* it heeds VIEW_NAME; it heeds LOW_QUALITY when lit */

    const char *modes[MOST_MODES]; /* each is in every view; none at all is one with no defines */
    const char *const *specials; /* more modes, each in the view that it names; ends with a null */

    /* Defines that each say what a draw does not use, so that the lit view can leave that out. Any
     * may be added to a mode, and none changes the picture. It ends with a null. */
    const char *const *promises;

    /* How it is drawn, since vc4 blends and unpacks attributes in the shader's own code. */
    const gfx_layout *layout; /* null for a square */
    gfx_state state;
    const char *blends_if; /* a define, under which it is blended instead; or null */

    const char *samplers; /* that the program sets, with spaces between; any other is a setting */
    bool is_toy;          /* a fragment shader alone, whose further modes draw its own buffers */
    bool is_users;        /* its file is a path, and not a name in the folders of shaders */
} shader;

/* A variant is one mode in one view. They count from 0, which is the first mode, lit. Of the many
 * that make promises, the count takes in only the two that make all: at high quality and at low. */
int32_t shader_variant_count(const shader *s);
int32_t shader_variant(const shader *s, view_mode view, bool is_low, int32_t mode);

/* The bits of a variant that this text can tell apart: all but the promises that it never names. */
int32_t shader_heeded_bits(const shader *s, const gfx_source *source);

/* One with its file left empty. A post pass's has POSTPROCESSING defined. */
shader shader_for_toy(bool is_post);

typedef struct shader_defines {
    char text[640];
} shader_defines;

shader_defines shader_defines_of(const shader *s, int32_t variant);

/* The state that its scene draws this variant under. */
gfx_trial shader_trial(const shader *s, int32_t variant);

/* As gfx_program_build(), but on vc4 a variant whose registers cannot be allocated fails too. */
bool shader_build(gfx_device *gfx, const gfx_source *source, int32_t es, const shader *s,
                  int32_t variant, gfx_program *program, problem *why);

#endif
