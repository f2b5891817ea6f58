#include "core/pass_draw.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "core/samplers.h"
#include "gfx/toy.h"
#include "platform/process.h"

#define FIRST_STEP (1.0 / 60)
#define SAMPLE_RATE 44100.0F

static const float clear[4] = {0, 0, 0, 0};
static const float black[4] = {0, 0, 0, 1};

/* Pictures */

static void destroy_picture(pass_picture *picture) {
    gfx_target_destroy(&picture->target);
    gfx_target_destroy(&picture->spread);
}

/* It starts clear. */
static bool create_picture(context *c, const gfx_target *like, uint32_t wishes,
                           pass_picture *picture, problem *why) {
    gfx_target *t = &picture->target;
    if (!gfx_target_create_as(c->gfx, like->width, like->height, wishes, t, why))
        return false;
    gfx_clear(t, clear);
    if (t->stored_width == t->width && t->stored_height == t->height)
        return true;
    if (!gfx_target_create_as(c->gfx, t->stored_width, t->stored_height, GFX_NO_DEPTH,
                              &picture->spread, why))
        return false;
    gfx_clear(&picture->spread, clear);
    return true;
}

/* Each pixel gets a texel or more, so a lookup at its middle finds it exactly. */
static void finish_picture(context *c, const gfx_mesh *square, const pass_picture *picture) {
    gfx_target_resolve(&picture->target);
    if (!picture->spread.framebuffer)
        return;
    gfx_clear(&picture->spread, clear);
    context_stretch(c, square, &picture->target, true, GFX_OPAQUE);
}

static void bind_picture(const context *c, const gfx_program *program, const sampler_hint *hint,
                         const pass_picture *picture) {
    const bool is_spread = picture->spread.framebuffer != 0;
    const gfx_texture texture = gfx_target_texture(is_spread ? &picture->spread : &picture->target);
    gfx_sampling sampling = sampler_sampling(hint, false);
    sampling.is_nearest |= is_spread;
    if (c->gfx->caps.es < 3) /* which has no more for a texture of any size */
        sampling = (gfx_sampling){sampling.is_nearest, .clamps_u = true, .clamps_v = true};
    gfx_set_drawn_texture(program, hint->name, &texture, sampling);
}

/* Uniforms */

/* A picture that is made with no window is the same on every run. */
static void set_date(const context *c, const gfx_program *program) {
    struct tm date = {.tm_year = 100, .tm_mday = 1};
    const double fraction = c->is_interactive ? process_local_time(&date) : 0;
    const double seconds = c->is_interactive
                               ? 3600.0 * date.tm_hour + 60.0 * date.tm_min + date.tm_sec + fraction
                               : c->time;
    const float values[4] = {(float)(date.tm_year + 1900), (float)date.tm_mon, (float)date.tm_mday,
                             (float)seconds};
    gfx_set_floats(program, "iDate", values, 4);
    gfx_set_floats(program, "u_date", values, 4);
}

/* Unless the user has made a setting of that name. */
static void set_plain(const context *c, const gfx_program *program, const char *name, float x,
                      float y) {
    if (!settings_find(c->settings, name))
        GFX_SET(program, name, x, y);
}

static void set_uniforms(const pass_state *state, const context *c, const gfx_program *program) {
    const float width = (float)state->width;
    const float height = (float)state->height;
    const float time = (float)c->time;
    const float *pointer = c->viewport.pointer;
    const bool has_moved = pointer[0] != 0 || pointer[1] != 0;
    const float mouse[2] = {c->scale * pointer[0],
                            has_moved ? c->scale * ((float)c->viewport.height - pointer[1]) : 0};
    GFX_SET(program, "sward_size", width, height);
    GFX_SET(program, "iResolution", width, height, 1);
    GFX_SET(program, "u_resolution", width, height, 1);
    GFX_SET(program, "iTime", time);
    GFX_SET(program, "iGlobalTime", time);
    GFX_SET(program, "iTimeDelta", (float)state->time_step);
    GFX_SET(program, "u_delta", (float)state->time_step);
    GFX_SET(program, "iFrameRate", (float)(1 / state->time_step));
    GFX_SET(program, "iFrame", (float)state->frame);
    GFX_SET(program, "u_frame", (float)state->frame);
    GFX_SET(program, "iSampleRate", SAMPLE_RATE);
    GFX_SET(program, "u_mouse", mouse[0], mouse[1]);
    GFX_SET(program, "iMouse", c->scale * c->click[0], c->scale * c->click[1],
            c->scale * c->click[2], c->scale * c->click[3]);
    gfx_set_array(program, "iChannelTime[0]",
                  (const float[3 * GFX_CHANNELS]){time, time, time, time}, GFX_CHANNELS);
    set_plain(c, program, "time", time, 0);
    set_plain(c, program, "resolution", width, height);
    set_plain(c, program, "mouse", mouse[0] / width, mouse[1] / height);
    set_date(c, program);
}

/* One draw */

typedef struct pass {
    pass_state *state;
    context *context;
    const pass_picture *scene;
    const gfx_target *depth;
} pass;

static pass_picture *buffer_picture(pass_state *state, size_t index, bool is_last_frames) {
    return &state->buffers[index][(state->frame + is_last_frames) % 2];
}

/* The first `drawn` of the buffers have this frame's picture. */
static void set_samplers(const pass *p, const shader *s, const gfx_program *program, size_t drawn) {
    context *c = p->context;
    const sampler_hints hints = shader_library_live(c->shaders, s)->good.samplers;
    const gfx_texture depth = p->depth ? gfx_target_depth(p->depth) : (gfx_texture){0};
    float sizes[GFX_CHANNELS][3] = {0};
    for (const sampler_hint *hint = hints.items; hint < SWARD_END(hints); hint++) {
        const int32_t buffer = pass_buffer_read(c->workspace, &p->state->plan, s, hint);
        const pass_picture *picture =
            buffer >= 0 ? buffer_picture(p->state, (size_t)buffer, (size_t)buffer >= drawn)
            : hint->role == SAMPLER_SCENE ? p->scene
                                          : NULL;
        const sampler_image *image = samplers_find(c->samplers, s, hint->name);
        const float size[3] = {(float)(image ? image->width : p->state->width),
                               (float)(image ? image->height : p->state->height), 1};
        if (!image)
            gfx_unset_texture(program, hint->name);
        if (picture)
            bind_picture(c, program, hint, picture);
        if (hint->role == SAMPLER_DEPTH)
            gfx_set_texture(program, hint->name, &depth);
        char name[sizeof hint->name + 16];
        snprintf(name, sizeof name, "%sResolution", hint->name);
        gfx_set_floats(program, name, size, 3);
        for (size_t i = 0; i < GFX_CHANNELS; i++)
            if (!strcmp(hint->name, gfx_toy_sampler(i)))
                memcpy(sizes[i], size, sizeof size);
    }
    gfx_set_array(program, "iChannelResolution[0]", sizes[0], GFX_CHANNELS);
    GFX_SET(program, "u_has_depth", depth.name != 0);
}

static void mark_timer(context *c, pass_buffer what) {
    if (!c->gfx->timers.is_timing)
        return;
    const shader_defines defines = shader_defines_of(what.shader, what.variant);
    const char *macro = what.variant ? strchr(defines.text, ' ') : "";
    char name[sizeof c->gfx->timers.pending->name];
    snprintf(name, sizeof name, "%.40s%.*s", path_name(what.shader->file),
             what.variant ? (int)(strrchr(macro, ' ') - macro) : 0, macro);
    gfx_timers_mark(&c->gfx->timers, name);
}

static void draw(const pass *p, pass_buffer what, size_t drawn, bool is_buffer) {
    context *c = p->context;
    const gfx_program *program = context_use(c, what.shader, what.variant);
    if (!program)
        return;
    set_uniforms(p->state, c, program);
    set_samplers(p, what.shader, program, drawn);
    GFX_SET(program, "sward_keeps_alpha", is_buffer);
    gfx_set_state((gfx_state){0});
    gfx_mesh_draw(c->gfx, &p->state->square);
}

/* A plan */

void pass_state_destroy(pass_state *state) {
    for (size_t i = 0; i < 2 * state->plan.buffer_count; i++)
        destroy_picture(&state->buffers[i / 2][i % 2]);
    gfx_mesh_destroy(&state->square);
    *state = (pass_state){0};
}

static bool is_same_plan(const pass_plan *a, const pass_plan *b) {
    bool is_same = a->shader == b->shader && a->buffer_count == b->buffer_count;
    for (size_t i = 0; is_same && i < a->buffer_count; i++)
        is_same = a->buffers[i].shader == b->buffers[i].shader &&
                  a->buffers[i].variant == b->buffers[i].variant;
    return is_same;
}

static bool start(pass_state *state, const pass_plan *plan, context *c, const gfx_target *target) {
    pass_state_destroy(state);
    *state = (pass_state){*plan, .width = target->width, .height = target->height, .time = c->time,
                          .time_step = c->time_step > 0 ? c->time_step : FIRST_STEP};
    problem why;
    bool is_made = gfx_mesh_load_square(&state->square, &why);
    for (size_t i = 0; is_made && i < 2 * plan->buffer_count; i++)
        is_made = create_picture(c, target, GFX_FLOATS | GFX_NO_DEPTH,
                                 &state->buffers[i / 2][i % 2], &why);
    if (!is_made) {
        shader_library_blame(c->shaders, plan->shader, &why);
        pass_state_destroy(state);
    }
    return is_made;
}

/* A simulation seeds itself on frame 0, so that lasts until its images have been read and its
 * shaders compile. */
static bool is_ready(const pass_plan *plan, context *c) {
    bool ready = true;
    for (const sampler_image *each = c->samplers; each; each = each->next)
        ready &= !each->shader || each->texture.name || !each->resource.job;
    for (size_t i = 0; i < plan->buffer_count; i++)
        ready &= context_program(c, plan->buffers[i].shader, plan->buffers[i].variant) != NULL;
    return ready;
}

static bool follow_clock(pass_state *state, const pass_plan *plan, context *c,
                         const gfx_target *target) {
    const bool is_resized = state->width != target->width || state->height != target->height;
    if (!is_same_plan(&state->plan, plan) || c->time < state->time ||
        (is_resized && plan->buffer_count)) {
        if (!start(state, plan, c, target))
            return false;
    } else if (c->time > state->time && state->has_begun) {
        state->frame++;
        state->time_step = c->time - state->time;
    }
    state->has_begun |= is_ready(plan, c);
    state->time = c->time;
    state->width = target->width;
    state->height = target->height;
    return true;
}

static void draw_buffers(const pass *p) {
    for (size_t i = 0; i < p->state->plan.buffer_count; i++) {
        const pass_picture *picture = buffer_picture(p->state, i, false);
        mark_timer(p->context, p->state->plan.buffers[i]);
        gfx_clear(&picture->target, clear);
        draw(p, p->state->plan.buffers[i], i, true);
        finish_picture(p->context, &p->state->square, picture);
    }
}

/* The next frame goes on from what the present shaders make of this one. */
static void redo_buffers(const pass *p, const gfx_target *target) {
    p->context->shaders->shows_before = false;
    draw_buffers(p);
    p->context->shaders->shows_before = true;
    gfx_bind(target);
}

/* A GPU that draws in tiles gains by it, but a CPU would write every pixel twice. */
static bool needs_clearing(const context *c, const shader *s) {
    return !c->gfx->caps.is_software || c->shaders->shows_before ||
           shader_library_live(c->shaders, s)->good.discards;
}

bool pass_draw(pass_state *state, const pass_plan *plan, context *c, const pass_picture *scene,
               const gfx_target *depth, const gfx_target *target) {
    if (!plan->shader || !context_program(c, plan->shader, 0) ||
        !follow_clock(state, plan, c, target)) {
        gfx_clear_colour(target, black);
        return false;
    }
    const pass p = {state, c, scene, depth};
    const size_t count = plan->buffer_count;
    draw_buffers(&p);
    /* One that reads itself has just been drawn as the last buffer. Added to black, it is opaque.
     */
    const pass_buffer last = count ? plan->buffers[count - 1] : (pass_buffer){0};
    const bool is_drawn = last.shader == plan->shader && !last.variant;
    if (!is_drawn)
        mark_timer(c, (pass_buffer){plan->shader, 0});
    if (is_drawn || needs_clearing(c, plan->shader))
        gfx_clear_colour(target, black);
    else
        gfx_bind(target);
    if (is_drawn)
        context_stretch(c, &state->square, &buffer_picture(state, count - 1, false)->target, true,
                        GFX_ADD);
    else
        draw(&p, (pass_buffer){plan->shader, 0}, count, false);
    if (c->shaders->shows_before)
        redo_buffers(&p, target);
    return true;
}

/* Post passes */

static void destroy_pictures(post_chain *chain) {
    for (size_t i = 0; i < SWARD_COUNT(chain->pictures); i++)
        destroy_picture(&chain->pictures[i]);
    gfx_mesh_destroy(&chain->square);
}

void post_destroy(post_chain *chain) {
    destroy_pictures(chain);
    for (size_t i = 0; i < SWARD_COUNT(chain->states); i++)
        pass_state_destroy(&chain->states[i]);
}

/* The scene is multisampled if it would have been without the passes. */
const gfx_target *post_begin(post_chain *chain, context *c, const gfx_target *target) {
    const passes *all = c->workspace->passes;
    const gfx_target *scene = &chain->pictures[0].target;
    for (size_t i = all->post_count; i < SWARD_COUNT(chain->states); i++)
        if (chain->states[i].plan.shader)
            pass_state_destroy(&chain->states[i]);
    const bool is_smoothed =
        target->framebuffer ? target->sampled_framebuffer != 0 : c->gfx->caps.samples > 0;
    if (scene->framebuffer &&
        (!all->post_count || scene->width != target->width || scene->height != target->height ||
         is_smoothed != chain->is_smoothed))
        destroy_pictures(chain);
    chain->is_smoothed = is_smoothed;
    const uint32_t wishes = GFX_READABLE_DEPTH | (is_smoothed ? GFX_MULTISAMPLED : 0);
    problem why;
    bool is_made =
        all->post_count && (scene->framebuffer || gfx_mesh_load_square(&chain->square, &why));
    for (size_t i = 0; is_made && i < all->post_count && i < SWARD_COUNT(chain->pictures); i++)
        is_made = chain->pictures[i].target.framebuffer ||
                  create_picture(c, target, i ? GFX_NO_DEPTH : wishes, &chain->pictures[i], &why);
    if (!is_made && all->post_count) {
        shader_library_blame(c->shaders, all->posts[0].shader, &why);
        destroy_pictures(chain);
    }
    return is_made ? scene : target;
}

static bool reads_depth(const context *c, const shader *s) {
    const live_shader *live = shader_library_live(c->shaders, s);
    const sampler_hints *hints = &live->good.samplers;
    for (size_t i = 0; i < hints->count; i++)
        if (hints->items[i].role == SAMPLER_DEPTH)
            return true;
    return c->shaders->shows_before;
}

bool post_reads_depth(const context *c) {
    const passes *all = c->workspace->passes;
    bool is_read = false;
    for (const pass_plan *plan = all->posts; plan < all->posts + all->post_count; plan++) {
        is_read |= plan->shader && reads_depth(c, plan->shader);
        for (size_t i = 0; i < plan->buffer_count; i++)
            is_read |= reads_depth(c, plan->buffers[i].shader);
    }
    return is_read;
}

/* One that has never compiled passes the picture on as it is. */
void post_end(post_chain *chain, context *c, const gfx_target *target) {
    const passes *all = c->workspace->passes;
    const pass_picture *from = &chain->pictures[0];
    for (size_t i = 0; from->target.framebuffer && i < all->post_count; i++) {
        const pass_picture *next = &chain->pictures[1 + i % 2];
        const gfx_target *to = i + 1 < all->post_count ? &next->target : target;
        finish_picture(c, &chain->square, from);
        if (!pass_draw(&chain->states[i], &all->posts[i], c, from, &chain->pictures[0].target,
                       to)) {
            context_stretch(c, &chain->square, &from->target, true, GFX_OPAQUE);
        }
        from = next;
    }
}
