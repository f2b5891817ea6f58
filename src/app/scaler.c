#include "app/scaler.h"

#include <math.h>

#define LOW_PIXELS (1280.0 * 720.0) /* the most that low quality draws, unless asked */

const shader stretch_shader = {.file = "ui/stretch.glsl"};

const gfx_target *scaler_begin(scaler *sc, context *c, const gfx_target *target) {
    const double fitting = sqrt(LOW_PIXELS / ((double)target->width * target->height));
    settings_suggest(c->settings, &SET_RENDER_SCALE,
                     (setting_value){{settings_are_low(c->settings) ? fitting : 1}});
    const double scale = settings_view(c->settings) == VIEW_LIT
                             ? settings_number(c->settings, &SET_RENDER_SCALE)
                             : 1;
    const int32_t width = (int32_t)ceil(target->width * scale);
    const int32_t height = (int32_t)ceil(target->height * scale);
    const bool is_whole = width == target->width && height == target->height;
    if (is_whole || width != sc->small.width || height != sc->small.height)
        scaler_destroy(sc);
    problem ignored; /* with no room for the small picture, the whole one is drawn */
    if (!is_whole && !sc->small.framebuffer &&
        !(gfx_mesh_load_square(&sc->square, &ignored) &&
          gfx_target_create(c->gfx, width, height, false, &sc->small, &ignored)))
        scaler_destroy(sc);
    c->scale = sc->small.framebuffer ? (float)scale : 1;
    return sc->small.framebuffer ? &sc->small : target;
}

void scaler_end(const scaler *sc, context *c, const gfx_target *target) {
    static const float black[4] = {0, 0, 0, 1};
    const gfx_stats stats = c->gfx->stats;
    c->scale = 1;
    if (!sc->small.framebuffer)
        return;
    gfx_clear(c->gfx, target, black);
    c->gfx->stats = stats;
    const gfx_program *program = context_use(c, &stretch_shader, 0);
    if (!program)
        return;
    float texel[2];
    const gfx_texture picture = gfx_target_texture(c->gfx, &sc->small, texel);
    gfx_set_state((gfx_state){0});
    gfx_set_texture(program, "u_frame", &picture);
    GFX_SET(program, "u_corners", texel[0] / 2, texel[1] / 2,
            ((float)sc->small.width - 0.5F) * texel[0],
            ((float)sc->small.height - 0.5F) * texel[1]);
    gfx_mesh_draw(c->gfx, &sc->square);
}

void scaler_destroy(scaler *sc) {
    gfx_target_destroy(&sc->small);
    gfx_mesh_destroy(&sc->square);
}
