#include "core/context.h"

#include "core/samplers.h"
#include "ui/canvas.h"

const shader overlay_shader = {"ui/overlay.glsl", .layout = &ui_layout,
                               .state.blend = GFX_PREMULTIPLIED, .samplers = "u_glyphs"};

const shader stretch_shader = {"ui/stretch.glsl", .samplers = "u_frame"};

free_area viewport_free_area(const viewport *picture, const settings *all, setting_id a,
                             setting_id b) {
    const margins m =
        settings_is_given(all, a) == settings_is_given(all, b) ? picture->covered : (margins){0};
    const float width = (float)picture->width;
    const float height = (float)picture->height;
    return (free_area){{1 - m.right / width, 1 - (m.top + m.bottom) / height},
                       {-m.right / 2 / width, (m.top - m.bottom) / 2 / height}};
}

const gfx_program *context_program(context *c, const shader *s, int32_t mode) {
    const settings *all = c->settings;
    return shader_library_program(
        c->shaders, s, shader_variant(s, settings_view(all), settings_are_low(all), mode));
}

const gfx_program *context_use(context *c, const shader *s, int32_t mode) {
    const settings *all = c->settings;
    const gfx_program *program = context_program(c, s, mode);
    if (!program)
        return NULL;
    gfx_program_use(program);
    for (const setting *uniform = all->items; uniform < SWARD_END(*all); uniform++) {
        if (uniform->definition || !uniform->scenes || uniform->kind == SETTING_FILE)
            continue;
        const double *n = setting_now(uniform)->n;
        GFX_SET(program, uniform->name, (float)n[0], (float)n[1], (float)n[2], (float)n[3]);
    }
    shader_library_set_old_uniforms(c->shaders, program);
    const viewport *v = &c->viewport;
    GFX_SET(program, "u_time", (float)c->time);
    GFX_SET(program, "u_resolution", c->scale * (float)v->width, c->scale * (float)v->height);
    GFX_SET(program, "u_pointer", c->scale * v->pointer[0],
            c->scale * ((float)v->height - v->pointer[1]));
    samplers_bind(c->samplers, s, program);
    return program;
}

/* Filtering must not reach past the picture's corner of its texture. */
void context_stretch(context *c, const gfx_mesh *square, const gfx_target *from, bool is_nearest,
                     gfx_blend blend) {
    const gfx_program *program = context_use(c, &stretch_shader, 0);
    if (!program)
        return;
    const gfx_texture picture = gfx_target_texture(from);
    const float inset = is_nearest ? 0 : 0.5F;
    const float across = (float)from->stored_width;
    const float down = (float)from->stored_height;
    gfx_set_state((gfx_state){.blend = blend});
    gfx_set_drawn_texture(program, "u_frame", &picture,
                          (gfx_sampling){is_nearest, .clamps_u = true, .clamps_v = true});
    GFX_SET(program, "u_corners", inset / across, inset / down,
            ((float)from->width - inset) / across, ((float)from->height - inset) / down);
    gfx_mesh_draw(c->gfx, square);
}

gfx_state context_state(const context *c, gfx_state usual) {
    const view_mode view = settings_view(c->settings);
    if (view == VIEW_OVERDRAW)
        usual.blend = GFX_ADD;
    usual.culls_back &= view != VIEW_FACING;
    return usual;
}
