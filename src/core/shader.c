#include "core/shader.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "gfx/toy.h"

static int32_t mode_count(const shader *s) {
    int32_t count = 1;
    while (count < MOST_MODES && s->modes[count])
        count++;
    return count;
}

static int32_t view_count(const shader *s) {
    return s->has_views ? VIEW_COUNT : 1;
}

static int32_t first_special(const shader *s) {
    return (view_count(s) + s->has_low) * mode_count(s);
}

static int32_t length_of(const char *const *list) {
    int32_t count = 0;
    while (list && list[count])
        count++;
    return count;
}

static int32_t first_lean(const shader *s) {
    return first_special(s) + length_of(s->specials);
}

int32_t shader_variant_count(const shader *s) {
    const int32_t count = first_lean(s) + (s->promises ? 1 + s->has_low : 0);
    assert(count <= FIRST_PROMISE);
    return count;
}

int32_t shader_variant(const shader *s, view_mode view, bool is_low, int32_t mode) {
    const int32_t promises = mode & -FIRST_PROMISE;
    mode -= promises;
    if (mode >= mode_count(s))
        return first_special(s) + mode - mode_count(s);
    const int32_t own = s->has_views ? (int32_t)view : VIEW_LIT;
    const bool is_lowered = own == VIEW_LIT && is_low && s->has_low;
    return (is_lowered ? view_count(s) : own) * mode_count(s) + mode +
           (own == VIEW_LIT ? promises : 0);
}

int32_t shader_heeded_bits(const shader *s, const gfx_source *source) {
    int32_t bits = FIRST_PROMISE - 1;
    for (int32_t i = 0; i < length_of(s->promises); i++)
        bits |= gfx_source_mentions(source, s->promises[i]) ? FIRST_PROMISE << i : 0;
    return bits;
}

shader shader_for_toy(bool is_post) {
    static const char *const buffers[] = {
        "#define BUFFER_0 1\n",        "#define BUFFER_1 1\n",        "#define BUFFER_2 1\n",
        "#define BUFFER_3 1\n",        "#define DOUBLE_BUFFER_0 1\n", "#define DOUBLE_BUFFER_1 1\n",
        "#define DOUBLE_BUFFER_2 1\n", "#define DOUBLE_BUFFER_3 1\n", NULL};
    return (shader){"", .modes = {is_post ? "#define POSTPROCESSING 1\n" : ""}, .specials = buffers,
                    .is_toy = true};
}

static shader_defines defines_of_mode(const shader *s, int32_t variant) {
    static const char *const views[VIEW_COUNT] = {"LIT",       "ALBEDO",  "CHECKER", "UV",
                                                  "WIRE",      "MIP",     "NORMALS", "FACING",
                                                  "MATERIALS", "OVERDRAW"};
    shader_defines out;
    if (variant >= first_special(s)) {
        snprintf(out.text, sizeof out.text, "%s", s->specials[variant - first_special(s)]);
        return out;
    }
    if (s->is_toy) {
        snprintf(out.text, sizeof out.text, "%s", s->modes[0]);
        return out;
    }
    const int32_t view = variant / mode_count(s);
    const bool is_low = view == view_count(s);
    const char *mode = s->modes[variant % mode_count(s)];
    snprintf(out.text, sizeof out.text, "#define VIEW_%s 1\n%s%s", views[is_low ? VIEW_LIT : view],
             is_low ? "#define LOW_QUALITY 1\n" : "", mode ? mode : "");
    return out;
}

shader_defines shader_defines_of(const shader *s, int32_t variant) {
    if (variant >= first_lean(s) && variant < FIRST_PROMISE)
        variant = shader_variant(s, VIEW_LIT, variant > first_lean(s), -FIRST_PROMISE & INT32_MAX);
    shader_defines out = defines_of_mode(s, variant % FIRST_PROMISE);
    for (int32_t i = 0; i < length_of(s->promises); i++) {
        const size_t used = strlen(out.text);
        if (variant & FIRST_PROMISE << i)
            snprintf(out.text + used, sizeof out.text - used, "#define %s 1\n", s->promises[i]);
    }
    return out;
}

gfx_trial shader_trial(const shader *s, int32_t variant) {
    const shader_defines defines = shader_defines_of(s, variant);
    gfx_trial trial = {s->layout, s->state, strstr(defines.text, "VIEW_WIRE") != NULL};
    if (strstr(defines.text, "VIEW_OVERDRAW"))
        trial.state.blend = GFX_ADD;
    if (s->blends_if && strstr(defines.text, s->blends_if))
        trial.state.blend = GFX_PREMULTIPLIED;
    return trial;
}

bool shader_build(gfx_device *gfx, const gfx_source *source, int32_t es, const shader *s,
                  int32_t variant, gfx_program *program, problem *why) {
    const shader_defines defines = shader_defines_of(s, variant);
    if (!gfx_program_build(source, es, defines.text, program, why))
        return false;
    if (!gfx->caps.is_vc4 || gfx_trial_allocates(gfx, program, shader_trial(s, variant)))
        return true;
    gfx_program_destroy(program);
    return PROBLEM(why,
                   "%s: this GPU has too few registers for it; keep fewer values alive at once, or "
                   "move work to the vertex shader",
                   source->files.items[0].text);
}
