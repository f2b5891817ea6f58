#include "app/scaler.h"

#include <math.h>

#define LOW_PIXELS (1280.0 * 720.0) /* the most that low quality draws, unless asked */

const gfx_target *scaler_begin(scaler *c, stage *s, const gfx_target *target) {
    const double fitting = sqrt(LOW_PIXELS / ((double)target->width * target->height));
    settings_suggest(&s->settings, SET_RENDER_SCALE,
                     (setting_value){{stage_is_low(s) ? fitting : 1}});
    const double scale =
        stage_view(s) == VIEW_LIT ? settings_number(&s->settings, SET_RENDER_SCALE) : 1;
    const int32_t width = (int32_t)ceil(target->width * scale);
    const int32_t height = (int32_t)ceil(target->height * scale);
    const bool is_whole = width == target->width && height == target->height;
    if (is_whole || width != c->small.width || height != c->small.height)
        scaler_destroy(c);
    problem ignored; /* with no room for the small picture, the whole one is drawn */
    if (!is_whole && !c->small.framebuffer &&
        !(gfx_mesh_load_square(&c->square, &ignored) &&
          gfx_target_create(&s->gfx, width, height, false, &c->small, &ignored)))
        scaler_destroy(c);
    s->scale = c->small.framebuffer ? (float)scale : 1;
    return c->small.framebuffer ? &c->small : target;
}

void scaler_end(const scaler *c, stage *s, const gfx_target *target) {
    static const float black[4] = {0, 0, 0, 1};
    const gfx_stats stats = s->gfx.stats;
    s->scale = 1;
    if (!c->small.framebuffer)
        return;
    gfx_clear(&s->gfx, target, black);
    s->gfx.stats = stats;
    const gfx_program *program = stage_use(s, SHADER_STRETCH, 0);
    if (!program)
        return;
    float texel[2];
    const gfx_texture picture = gfx_target_texture(&s->gfx, &c->small, texel);
    gfx_set_state((gfx_state){0});
    gfx_set_texture(program, "u_frame", &picture);
    GFX_SET(program, "u_corners", texel[0] / 2, texel[1] / 2,
            ((float)c->small.width - 0.5F) * texel[0], ((float)c->small.height - 0.5F) * texel[1]);
    gfx_mesh_draw(&s->gfx, &c->square);
}

void scaler_destroy(scaler *c) {
    gfx_target_destroy(&c->small);
    gfx_mesh_destroy(&c->square);
}
