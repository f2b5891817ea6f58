/* draw_variants STOCK OWN WORD...: draws once with each variant whose name has all the words, in
 * the way that its scene does. OWN is a folder as for --shaders, one toy's file, or empty. A word
 * that is one of a shader's promises is added to its variants.
 *
 * Drivers report on stderr, so this does too: "variant: NAME", and then whatever came of that
 * variant.
 */
#include <SDL.h>
#include <glad/gles2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/passes.h"
#include "scenes/list.h"

enum { SIDE = 16, DEBUG_OUTPUT = 0x92E0, DEBUG_OUTPUT_SYNCHRONOUS = 0x8242 };

typedef struct rig {
    gfx_device gfx;
    gfx_texture flat, cube, array;
    gfx_search_path search_path;
    char **words;
} rig;

static void GLAD_API_PTR print_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                       GLsizei length, const GLchar *text, const void *user) {
    (void)source, (void)type, (void)id, (void)severity, (void)user;
    fprintf(stderr, "%.*s\n", (int)length, text);
}

/* vc4 gives its counts in no other way. */
static void print_driver_messages(void) {
    union {
        void *address;
        void (*set_callback)(GLDEBUGPROC, const void *);
        void (*control)(GLenum, GLenum, GLenum, GLsizei, const GLuint *, GLboolean);
    } found = {SDL_GL_GetProcAddress("glDebugMessageCallbackKHR")};
    found.set_callback(print_message, NULL);
    found.address = SDL_GL_GetProcAddress("glDebugMessageControlKHR");
    found.control(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glEnable(DEBUG_OUTPUT_SYNCHRONOUS);
    glEnable(DEBUG_OUTPUT);
}

static void make_textures(rig *r) {
    uint8_t pixels[2 * 2 * 4] = {0};
    const sward_mips mips = {.levels = {{pixels, 2, 2}, {pixels, 1, 1}}, .count = 2};
    const sward_mips faces[SWARD_CUBE_FACES] = {mips, mips, mips, mips, mips, mips};
    gfx_texture_load(&r->flat, mips.levels, mips.count, (gfx_sampling){0});
    gfx_texture_load_cube(&r->cube, faces);
    if (r->gfx.caps.es >= 3)
        gfx_texture_load_array(&r->array, faces, SWARD_CUBE_FACES, (gfx_sampling){0});
}

static bool draw(rig *r, const gfx_program *program, gfx_trial trial, problem *why) {
    gfx_program_use(program);
    for (size_t i = 0; i < program->uniform_count; i++) {
        const uint32_t type = program->uniforms[i].type;
        gfx_set_texture(program, program->uniforms[i].name,
                        type == GL_SAMPLER_CUBE       ? &r->cube
                        : type == GL_SAMPLER_2D_ARRAY ? &r->array
                                                      : &r->flat);
    }
    fprintf(stderr, "drawing\n");
    gfx_trial_draw(&r->gfx, program, trial);
    glFlush(); /* lima's shim would never finish */
    return gfx_check(why);
}

/* As in "voxel/ground VIEW_LIT=1 MATERIALS=3". */
static path variant_name(const char *file, const char *defines) {
    path name;
    int length = snprintf(name.text, sizeof name.text, "%s", path_stem(file).text);
    char macro[64];
    char value[64];
    for (int used = 0; sscanf(defines, " #define %63s %63s%n", macro, value, &used) == 2;
         defines += used)
        length +=
            snprintf(name.text + length, sizeof name.text - (size_t)length, " %s=%s", macro, value);
    return name;
}

static void try_variant(rig *r, const shader *s, int32_t variant) {
    const shader_defines defines = shader_defines_of(s, variant);
    const path name = variant_name(s->is_users ? path_name(s->file) : s->file, defines.text);
    for (char **word = r->words; *word; word++)
        if (!strstr(name.text, *word))
            return;
    fprintf(stderr, "variant: %s\nnumber: %d\n", name.text, (int)variant);
    gfx_source source;
    gfx_program program = {0};
    problem why;
    if (!gfx_source_read(&r->search_path, s->file, &source, &why) ||
        !gfx_program_build(&source, r->gfx.caps.es, defines.text, &program, &why) ||
        !draw(r, &program, shader_trial(s, variant), &why))
        fprintf(stderr, "refused: %s\n", why.text);
    gfx_program_destroy(&program);
    gfx_source_destroy(&source);
}

static int32_t promises_named(const shader *s, char *const *words) {
    int32_t promises = 0;
    for (; *words; words++)
        for (int32_t i = 0; s->promises && s->promises[i]; i++)
            promises |= strcmp(*words, s->promises[i]) ? 0 : FIRST_PROMISE << i;
    return promises;
}

static void try_shaders(rig *r, const shader *const *list) {
    for (; *list; list++) {
        const int32_t promises = promises_named(*list, r->words);
        for (int32_t i = 0; !promises && i < shader_variant_count(*list); i++)
            try_variant(r, *list, i);
        for (int32_t i = 0; promises && i < 2 * MOST_MODES; i++)
            try_variant(r, *list, shader_variant(*list, VIEW_LIT, i % 2, i / 2 | promises));
    }
}

/* With the buffers that it draws itself. One that cannot be read is refused as a variant. */
static void try_toy(rig *r, const char *file, bool is_users, bool is_post) {
    shader toy = shader_for_toy(is_post);
    toy.file = file;
    toy.is_users = is_users;
    r->search_path.is_toy = true;
    r->search_path.own_file = is_users ? file : NULL;
    shader_version read = {0};
    problem ignored;
    if (gfx_source_read(&r->search_path, file, &read.source, &ignored))
        sampler_hints_read(&read.source, (sampler_rules){0}, &read.samplers, &read.hints, &ignored);
    read.source.is_toy = true;
    for (int32_t variant = 0; variant < shader_variant_count(&toy); variant++)
        if (shader_version_has(&read, variant))
            try_variant(r, &toy, variant);
    gfx_source_destroy(&read.source);
    settings_destroy(&read.hints);
    sward_free(read.samplers.items);
}

static void try_stock(rig *r) {
    for (size_t id = 0; id < scene_count; id++)
        try_shaders(r, scene_types[id]->shaders);
    try_shaders(r, (const shader *const[]){&stretch_shader, &overlay_shader, NULL});
    try_toy(r, TOY_TEMPLATE, false, false);
    try_toy(r, "toy/trails.glsl", false, false);
    for (int32_t i = 1; i < setting_choice_count(&SET_POST); i++) {
        char file[64];
        snprintf(file, sizeof file, "post/%.32s.glsl", setting_choice(&SET_POST, i).text);
        try_toy(r, file, false, true);
    }
}

int main(int argc, char **argv) {
    rig r = {0};
    problem why;
    const gfx_options options = {.width = SIDE, .height = SIDE, .is_headless = true};
    if (!(argc >= 3 || PROBLEM(&why, "usage: draw_variants STOCK OWN WORD...")) ||
        !gfx_open(&r.gfx, &options, &why)) {
        problem_print(&why);
        return EXIT_FAILURE;
    }
    const bool is_toy = path_is_shader(argv[2]) && !file_is_folder(argv[2]);
    r.search_path = (gfx_search_path){.folders = {is_toy ? NULL : argv[2], argv[1]}};
    r.words = argv + 3;
    fprintf(stderr, "renderer: %s\n", r.gfx.caps.renderer);
    make_textures(&r);
    print_driver_messages();
    if (is_toy)
        try_toy(&r, argv[2], true, false);
    else
        try_stock(&r);
    gfx_close(&r.gfx);
    return EXIT_SUCCESS;
}
