#include "core/passes.h"

#include <stdio.h>
#include <string.h>

#include "core/look.h"
#include "core/output.h"
#include "settings/settings_file.h"

bool sampler_is_buffer(const sampler_hint *hint, const settings *all) {
    return hint->role == SAMPLER_BUFFER || hint->role == SAMPLER_OWN_BUFFER ||
           (hint->role == SAMPLER_SETTING && path_is_shader(sampler_file(hint, all)));
}

/* It may read a new shader, and so move the live ones. */
static pass_buffer buffer_of(workspace *ws, const shader *reader, const sampler_hint *hint) {
    if (!sampler_is_buffer(hint, &ws->settings))
        return (pass_buffer){0};
    const path file = path_of(sampler_file(hint, &ws->settings));
    if (hint->role == SAMPLER_OWN_BUFFER || !file.text[0])
        return (pass_buffer){reader, hint->role == SAMPLER_OWN_BUFFER ? hint->variant : 0};
    const uint32_t scenes = shader_library_live(ws->shaders, reader)->scenes;
    return (pass_buffer){shader_library_want_toy(ws->shaders, file.text, true, scenes), 0};
}

static int32_t index_of(const pass_plan *plan, pass_buffer buffer) {
    for (size_t i = 0; i < plan->buffer_count; i++)
        if (plan->buffers[i].shader == buffer.shader && plan->buffers[i].variant == buffer.variant)
            return (int32_t)i;
    return -1;
}

int32_t pass_buffer_read(workspace *ws, const pass_plan *plan, const shader *reader,
                         const sampler_hint *hint) {
    return index_of(plan, buffer_of(ws, reader, hint));
}

static bool add_buffers(workspace *ws, pass_plan *plan, const shader *reader) {
    for (size_t i = 0; i < shader_library_live(ws->shaders, reader)->good.samplers.count; i++) {
        const sampler_hint hint = shader_library_live(ws->shaders, reader)->good.samplers.items[i];
        const pass_buffer buffer = buffer_of(ws, reader, &hint);
        if (!buffer.shader || index_of(plan, buffer) >= 0)
            continue;
        if (plan->buffer_count == MOST_BUFFERS)
            return false;
        plan->buffers[plan->buffer_count++] = buffer;
    }
    return true;
}

static bool comes_before(const pass_plan *plan, pass_buffer a, pass_buffer b) {
    if (a.shader == b.shader)
        return a.variant && (!b.variant || a.variant < b.variant);
    if (a.shader == plan->shader || b.shader == plan->shader)
        return b.shader == plan->shader;
    return path_compare_naturally(path_name(a.shader->file), path_name(b.shader->file)) < 0;
}

static pass_plan plan_of(workspace *ws, const char *file, bool is_users, uint32_t scenes) {
    pass_plan plan = {.shader = shader_library_want_toy(ws->shaders, file, is_users, scenes)};
    bool fits = !plan.shader || add_buffers(ws, &plan, plan.shader);
    for (size_t i = 0; fits && i < plan.buffer_count; i++)
        fits = add_buffers(ws, &plan, plan.buffers[i].shader);
    problem why;
    if (!fits && !PROBLEM(&why, "%s: it reads over %d buffers", file, MOST_BUFFERS))
        shader_library_blame(ws->shaders, plan.shader, &why);
    for (size_t i = 1; i < plan.buffer_count; i++)
        for (pass_buffer *at = &plan.buffers[i];
             at > plan.buffers && comes_before(&plan, at[0], at[-1]); at--)
            SWARD_SWAP(at[0], at[-1]);
    return plan;
}

static bool is_stock_post(const char *name) {
    return setting_find_choice(&SET_POST, name) > 0;
}

static void add_post(workspace *ws, const char *name) {
    passes *all = ws->passes;
    const setting_text stock = setting_choice(&SET_POST, setting_find_choice(&SET_POST, name));
    char file[64];
    snprintf(file, sizeof file, "post/%.32s.glsl", stock.text);
    all->posts[all->post_count] =
        plan_of(ws, is_stock_post(name) ? file : name, !is_stock_post(name), EVERY_SCENE);
    all->post_count += all->posts[all->post_count].shader != NULL;
}

bool passes_check_posts(const workspace *ws, problem *why) {
    const char *name = NULL;
    for (size_t i = 0; (name = argument_nth(ws->arguments, &OPT_POST, i)); i++) {
        if (i == MOST_POSTS)
            return PROBLEM(why, "sward: --post may be given %d times at most", MOST_POSTS);
        if (!is_stock_post(name) && !file_exists(name))
            return PROBLEM(why, "%s: there is no such file; the stock passes are %s", name,
                           strchr(SET_POST.choices, '|') + 1);
    }
    return true;
}

void passes_follow(workspace *ws) {
    passes *all = ws->passes;
    const size_t known = ws->shaders->shaders.count;
    const bool is_users = all->toy_file.text[0] != '\0';
    if (all->toy_scene)
        all->toy =
            plan_of(ws, is_users ? all->toy_file.text : TOY_TEMPLATE, is_users, all->toy_scene);
    all->post_count = 0;
    const char *name = NULL;
    for (size_t i = 0; i < MOST_POSTS && (name = argument_nth(ws->arguments, &OPT_POST, i)); i++)
        add_post(ws, name);
    if (setting_find_choice(&SET_POST, settings_text(&ws->settings, &SET_POST)) != 0)
        add_post(ws, settings_value(&ws->settings, &SET_POST).text);
    if (ws->look && ws->shaders->shaders.count > known)
        look_apply(ws->look, &ws->settings);
    shader_library_sweep(ws->shaders);
}

/* The last one goes first, so that their hints do not meet. */
void passes_open_toy(workspace *ws, const char *file, uint32_t scene) {
    if (ws->passes->toy_scene && strcmp(ws->passes->toy_file.text, file ? file : "") != 0) {
        ws->passes->toy_scene = 0;
        passes_follow(ws);
    }
    ws->passes->toy_file = path_of(file);
    ws->passes->toy_scene = scene;
    passes_follow(ws);
}

bool passes_write_template(workspace *ws, const char *file, problem *why) {
    const path stock = path_join(ws->shaders->stock_folder.text, TOY_TEMPLATE);
    sward_buffer text = {0};
    const bool is_written =
        file_read(stock.text, &text, why) && output_save(ws, file, &text, false, why);
    sward_buffer_destroy(&text);
    return is_written;
}

/* One with no function to start from is an include. */
static bool is_example(const char *file) {
    sward_buffer text = {0};
    problem ignored;
    const bool has_main = path_is_shader(file) && file_read_text(file, &text, &ignored) &&
                          strstr(text.items, "void main");
    sward_buffer_destroy(&text);
    return has_main;
}

bool passes_want_examples(workspace *ws, uint32_t toy_scene) {
    const char *const tops[] = {ws->shaders->stock_folder.text, ws->shaders->own_folder.text};
    bool has_room = true;
    for (size_t i = 0; i < 2 * SWARD_COUNT(tops) && tops[i / 2][0]; i++) {
        const char *kind = i % 2 ? "post" : "toy";
        const path folder = path_join(tops[i / 2], kind);
        path_list names = {0};
        problem ignored; /* the user need have no such folder */
        folder_list(folder.text, &names, &ignored);
        for (size_t k = 0; has_room && k < names.count; k++)
            has_room =
                !is_example(path_join(folder.text, names.items[k].text).text) ||
                shader_library_want_toy(ws->shaders, path_join(kind, names.items[k].text).text,
                                        false, i % 2 ? EVERY_SCENE : toy_scene);
        sward_free(names.items);
    }
    return has_room;
}

static void follow_settings(void *ws) {
    passes_follow(ws);
}

bool passes_load_settings(workspace *ws, const char *file, problem *why) {
    return settings_load_then(&ws->settings, file, follow_settings, ws, why);
}
