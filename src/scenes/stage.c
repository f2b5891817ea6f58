#include "scenes/stage.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "io/stock.h"
#include "lib/formats/image_file.h"

enum { LOW_TEXTURE_LIMIT = 2048 };

bool stage_create(stage *s, const stage_inputs *inputs, bool watches, problem *why) {
    *s = (stage){.inputs = *inputs, .stale = UINT32_MAX, .width = 1, .height = 1, .scale = 1};
    s->shaders.gfx = &s->gfx;
    s->shaders.settings = &s->settings;
    s->shaders.watcher = &s->watcher;
    if (watches)
        watcher_go_live(&s->watcher);
    path root;
    if (!(settings_create(&s->settings) || PROBLEM_MEMORY(why)) || !stock_find(&root, why))
        return false;
    if (inputs->shaders && !file_is_folder(inputs->shaders))
        return PROBLEM(why, "%s: there is no such folder; `sward shaders %s` would make it",
                       inputs->shaders, inputs->shaders);
    s->assets = path_join(root.text, "assets");
    s->shaders.own_folder = path_of(inputs->shaders);
    s->shaders.stock_folder = path_join(root.text, "shaders");
    shader_set_load(&s->shaders, SHADERS_OF_ALL);
    return true;
}

void stage_destroy(stage *s) {
    shader_set_destroy(&s->shaders);
    watcher_destroy(&s->watcher);
    sward_free(s->allowed.items);
    settings_destroy(&s->settings);
    gfx_close(&s->gfx);
}

int32_t stage_texture_limit(const stage *s) {
    const int32_t limit = s->gfx.caps.max_texture_size;
    return stage_is_low(s) && limit > LOW_TEXTURE_LIMIT ? LOW_TEXTURE_LIMIT : limit;
}

bool stage_take_stale(stage *s, stage_part part) {
    const bool is_stale = s->stale & stage_tag(part);
    s->stale &= ~stage_tag(part);
    return is_stale;
}

bool stage_settle(stage *s, stage_part part, bool succeeded, const problem *why) {
    s->problems[part] = succeeded ? (problem){0} : *why;
    s->warned &= ~stage_tag(part);
    if (!succeeded)
        problem_print(why);
    return succeeded;
}

void stage_warn(stage *s, stage_part part, const problem *why) {
    if (strcmp(s->problems[part].text, why->text) != 0)
        problem_print(why);
    s->problems[part] = *why;
    s->warned |= stage_tag(part);
}

void stage_tell(stage *s, bool is_bad, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(s->news.text, sizeof s->news.text, format, arguments);
    va_end(arguments);
    s->news_is_bad = is_bad;
    problem_print(&s->news);
}

static const problem *problem_at(const stage *s, size_t index) {
    return index < PART_COUNT ? &s->problems[index]
                              : &s->shaders.shaders[index - PART_COUNT].problem;
}

const problem *stage_problem(const stage *s, size_t n, bool with_shaders) {
    for (size_t i = 0; i < PART_COUNT + (with_shaders ? SHADER_COUNT : 0); i++) {
        const problem *candidate = problem_at(s, i);
        bool is_new = candidate->text[0] != '\0';
        for (size_t before = 0; is_new && before < i; before++)
            is_new = strcmp(problem_at(s, before)->text, candidate->text) != 0;
        if (is_new && n-- == 0)
            return candidate;
    }
    return NULL;
}

bool stage_has_failed(const stage *s, bool with_shaders) {
    for (size_t i = 0; i < PART_COUNT + (with_shaders ? SHADER_COUNT : 0); i++)
        if (problem_at(s, i)->text[0] && !(i < PART_COUNT && s->warned & stage_tag((stage_part)i)))
            return true;
    return false;
}

bool stage_read(stage *s, stage_part part, const char *name, sward_buffer *content, problem *why) {
    watcher_add(&s->watcher, name, stage_tag(part));
    return file_read(name, content, why);
}

bool stage_read_image(stage *s, stage_part part, const char *name, sward_image *image,
                      problem *why) {
    sward_buffer content;
    sward_error error;
    *image = (sward_image){0};
    if (!stage_read(s, part, name, &content, why))
        return false;
    const bool read =
        sward_image_read_flipped(content.items, content.count, stage_flips(s), image, &error);
    sward_buffer_destroy(&content);
    return read || PROBLEM_IN_FILE(why, name, &error);
}

const gfx_program *stage_use(stage *s, shader_id id, int32_t variant) {
    const gfx_program *program = shader_set_program(
        &s->shaders, id, catalog_form(id, stage_view(s), stage_is_low(s), variant));
    if (!program)
        return NULL;
    gfx_program_use(program);
    for (size_t i = SET_FIXED_COUNT; i < s->settings.count; i++) {
        const setting *uniform = &s->settings.items[i];
        const setting_value value = setting_get(uniform);
        if (uniform->shaders)
            GFX_SET(program, uniform->name, (float)value.n[0], (float)value.n[1], (float)value.n[2],
                    (float)value.n[3]);
    }
    GFX_SET(program, "u_time", (float)s->time);
    GFX_SET(program, "u_resolution", s->scale * (float)s->width, s->scale * (float)s->height);
    GFX_SET(program, "u_pointer", s->scale * s->pointer[0],
            s->scale * ((float)s->height - s->pointer[1]));
    return program;
}

gfx_state stage_state(const stage *s, gfx_state usual) {
    const view_mode view = stage_view(s);
    if (view == VIEW_OVERDRAW)
        usual.blend = GFX_ADD;
    usual.culls_back &= view != VIEW_FACING;
    return usual;
}
