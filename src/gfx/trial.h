/* A draw that touches no pixel. Mesa makes a GPU's code at the first draw, not at the link. */
#ifndef GFX_TRIAL_H
#define GFX_TRIAL_H

#include "gfx/mesh.h"
#include "gfx/program.h"
#include "gfx/target.h"

typedef struct gfx_trial {
    const gfx_layout *layout; /* null for a_position alone, as two floats */
    gfx_state state;
    bool is_wire;
} gfx_trial;

/* These leave the program in use, and the state as it was, so a frame may be under way. */
void gfx_trial_draw(gfx_device *gfx, const gfx_program *program, gfx_trial trial);

/* False if vc4 ran out of registers, after which it would skip every draw with this program. */
bool gfx_trial_allocates(gfx_device *gfx, const gfx_program *program, gfx_trial trial);

#endif
