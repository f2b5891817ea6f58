#include "app/scaler.h"

#include <math.h>

#define LOW_PIXELS (1280.0 * 720.0) /* the most that low quality draws, unless asked */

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
    c->scale = 1;
    if (!sc->small.framebuffer)
        return;
    gfx_timers_mark(&c->gfx->timers, "stretch");
    gfx_clear(target, black);
    context_stretch(c, &sc->square, &sc->small, false, GFX_OPAQUE);
    gfx_drop_depth(c->gfx, target);
}

void scaler_destroy(scaler *sc) {
    gfx_target_destroy(&sc->small);
    gfx_mesh_destroy(&sc->square);
}
