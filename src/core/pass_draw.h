/* Drawing toys: their buffers, the uniforms that each convention expects, and the post passes. */
#ifndef CORE_PASS_DRAW_H
#define CORE_PASS_DRAW_H

#include "core/context.h"
#include "core/passes.h"

/* A picture that a shader reads from 0 to 1. Where it lies in a corner of its texture, it is spread
 * over the whole of a second. */
typedef struct pass_picture {
    gfx_target target, spread;
} pass_picture;

/* What a plan keeps from frame to frame. Zeroed is ready. */
typedef struct pass_state {
    pass_plan plan; /* that the pictures were made for */
    pass_picture buffers[MOST_BUFFERS][2];
    gfx_mesh square;
    int32_t width, height;
    int64_t
        frame; /* since it last started, which is when the clock went back or the size changed */
    double time, time_step;
    bool has_begun; /* frame 0 has been drawn with all that it needs */
} pass_state;

/* Fills the target, which it leaves bound. `scene` is null but for a post pass. Buffers move on
 * when the time does, so a frame may be drawn again. False, and black, if there is nothing to draw
 * with. */
bool pass_draw(pass_state *state, const pass_plan *plan, context *c, const pass_picture *scene,
               const gfx_target *depth, const gfx_target *target);
void pass_state_destroy(pass_state *state);

/* Zeroed is ready. */
typedef struct post_chain {
    pass_picture pictures[3]; /* the scene's, and two that the passes take turns with */
    pass_state states[MOST_POSTS + 1];
    gfx_mesh square;
    bool is_smoothed;
} post_chain;

/* Where to draw a scene that is bound for `target`: with no passes, that itself. */
const gfx_target *post_begin(post_chain *chain, context *c, const gfx_target *target);
bool post_reads_depth(const context *c);
void post_end(post_chain *chain, context *c, const gfx_target *target);
void post_destroy(post_chain *chain);

#endif
