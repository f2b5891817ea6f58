/* Which toys are in use: the one that is open, the post passes, and the buffers that each reads.
 * No GL here. */
#ifndef CORE_PASSES_H
#define CORE_PASSES_H

#include "core/workspace.h"

#define TOY_TEMPLATE "toy/template.glsl"

enum { MOST_BUFFERS = 12, MOST_POSTS = 8 };

typedef struct pass_buffer {
    const shader *shader;
    int32_t variant;
} pass_buffer;

/* A shader and its buffers, in the order that they are drawn: by name, and its own last. */
typedef struct pass_plan {
    const shader *shader; /* null for none */
    pass_buffer buffers[MOST_BUFFERS];
    size_t buffer_count;
} pass_plan;

typedef struct passes {
    path toy_file;      /* empty for the template */
    uint32_t toy_scene; /* its bit, or 0 while no toy is open */
    pass_plan toy;
    pass_plan posts[MOST_POSTS + 1]; /* those of --post, and then the setting's */
    size_t post_count;
} passes;

/* Fails unless each --post names a file or a stock pass. */
bool passes_check_posts(const workspace *ws, problem *why);

/* Brings the plans up to date with the settings and the shaders, and declares the uniforms of any
 * that are new. While nothing changes it allocates nothing. */
void passes_follow(workspace *ws);

/* The same, with this toy. */
void passes_open_toy(workspace *ws, const char *file, uint32_t scene);

/* What had that name is backed up. */
bool passes_write_template(workspace *ws, const char *file, problem *why);

/* Reads every file in the folders toy/ and post/, the user's too, until the plans are next
 * followed. False when memory runs out. */
bool passes_want_examples(workspace *ws, uint32_t toy_scene);

/* As settings_load(), for a file that may name a pass and then set its uniforms. */
bool passes_load_settings(workspace *ws, const char *file, problem *why);

/* Whether a sampler of a toy is drawn by a shader. */
bool sampler_is_buffer(const sampler_hint *hint, const settings *all);

/* The buffer that a sampler of one of the plan's shaders reads, or -1. */
int32_t pass_buffer_read(workspace *ws, const pass_plan *plan, const shader *reader,
                         const sampler_hint *hint);

#endif
