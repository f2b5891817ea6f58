/* A toy: a fragment shader alone, as Shadertoy, The Book of Shaders and glslViewer have them. It is
 * given a vertex shader, and whatever its own site would have declared. No GL here. */
#ifndef GFX_TOY_H
#define GFX_TOY_H

#include "gfx/source.h"

enum { GFX_CHANNELS = 4 };

/* What a toy does not say about itself, and only a compiler can find out. */
typedef struct gfx_dialect {
    int32_t version;        /* as gfx_source_begin() takes it; 310 is for implicit conversions */
    bool defers_globals;    /* their values are not constant, so they are assigned before main() */
    uint32_t cube_channels; /* a bit for each iChannel that is a samplerCube */
} gfx_dialect;

/* Whether the name is anywhere in its code. */
bool gfx_source_mentions(const gfx_source *source, const char *name);

/* The first global of that name, or null. */
const gfx_declaration *gfx_source_declaration(const gfx_source *source, const char *name);

/* The nth sampler that any toy may use without declaring it. Null past the last. */
const char *gfx_toy_sampler(size_t n);

/* Whether it uses that name, and leaves it to us to declare. */
bool gfx_toy_implies(const gfx_source *source, const char *name);

/* Fails unless it has a main() or a mainImage(). */
bool gfx_toy_check(const gfx_source *source, problem *why);

/* As gfx_source_assemble(). The program has a bool, sward_keeps_alpha, without which it is opaque.
 */
size_t gfx_toy_assemble(const gfx_source *source, gfx_dialect dialect, gfx_stage stage,
                        const char *defines, sward_buffer *out);

/* Of one that an ES2 compiler has refused with this log. */
bool gfx_toy_needs_es3(const gfx_source *source, const char *log);

#endif
