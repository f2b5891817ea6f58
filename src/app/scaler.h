/* render.scale: drawing the scene small, and stretching it over the frame. */
#ifndef APP_SCALER_H
#define APP_SCALER_H

#include "core/context.h"
#include "gfx/mesh.h"
#include "gfx/target.h"

/* Zeroed is ready. */
typedef struct scaler {
    gfx_target small;
    gfx_mesh square;
} scaler;

/* Where to draw a frame that is bound for `target`, which may be that itself. */
const gfx_target *scaler_begin(scaler *sc, context *c, const gfx_target *target);
void scaler_end(const scaler *sc, context *c, const gfx_target *target);

void scaler_destroy(scaler *sc);

#endif
