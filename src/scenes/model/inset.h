/* A corner of the window that shows a pick in its texture, among the UV layout. */
#ifndef SCENES_MODEL_INSET_H
#define SCENES_MODEL_INSET_H

#include "lib/model/picker.h"
#include "scenes/model/textures.h"
#include "ui/canvas.h"

#define INSET_TRIANGLE 0xFFC845FFU

extern const shader inset_shader;

/* Zeroed is ready. */
typedef struct inset {
    gfx_texture layout;
    uint32_t material; /* whose layout that is */
} inset;

/* The pick has a UV. The picture is drawn at once, and the marks go on the canvas above it. */
void inset_draw(inset *n, context *c, const sward_model *model, const model_textures *maps,
                const gfx_mesh *square, const sward_model_pick *pick, ui_canvas *canvas);

/* A line that shows on any background. */
void inset_line(ui_canvas *canvas, const float from[2], const float to[2], uint32_t colour);

/* Frees the layout, so that it is drawn again. */
void inset_forget(inset *n);

#endif
