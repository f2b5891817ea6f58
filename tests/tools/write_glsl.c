/* write_glsl OUT: writes each variant of each shader, in each dialect, as a compiler gets it.
 */
#include <stdio.h>

#include "core/passes.h"
#include "gfx/toy.h"
#include "program.h"

static bool write_variants(const live_shader *live, size_t id, const char *folder, problem *why) {
    bool written = true;
    for (int32_t i = 0; written && i < 6 * shader_variant_count(live->shader); i++) {
        const gfx_stage stage = i % 2 ? GFX_FRAGMENT : GFX_VERTEX;
        const int32_t version = (const int32_t[]){100, 300, GFX_DESKTOP_GLSL}[i / 2 % 3];
        const shader_defines defines = shader_defines_of(live->shader, i / 6);
        if (!shader_version_has(&live->good, i / 6))
            continue;
        char name[128];
        snprintf(name, sizeof name, "%d-%s-variant%d-glsl%d.%s", (int)id,
                 path_name(live->shader->file), (int)(i / 6), (int)version,
                 stage == GFX_VERTEX ? "vert" : "frag");
        const path file = path_join(folder, name);
        sward_buffer text = {0};
        if (live->toy)
            gfx_toy_assemble(&live->good.source, (gfx_dialect){.version = version}, stage,
                             defines.text, &text);
        else
            gfx_source_assemble(&live->good.source, version, stage, defines.text, &text);
        written = file_write(file.text, &text, why);
        sward_buffer_destroy(&text);
    }
    return written;
}

static bool write_all(workspace *ws, const options *o, const char *const files[2], problem *why) {
    (void)o;
    bool written = (files[0] || PROBLEM(why, "usage: write_glsl OUT")) &&
                   folder_create(files[0], why) && passes_want_examples(ws, 1) &&
                   !shader_library_has_failed(ws->shaders);
    for (size_t id = 0; written && id < ws->shaders->shaders.count; id++)
        written = write_variants(&ws->shaders->shaders.items[id], id, files[0], why);
    return written;
}

int main(int argc, char **argv) {
    return run_as_command(argc, argv, false, write_all);
}
