/* write_glsl SHADERS OUT: writes each form of each shader, in both dialects, as a compiler gets it.
 */
#include <stdio.h>
#include <stdlib.h>

#include "gfx/source.h"
#include "tweak/catalog.h"

static bool write_forms(const gfx_source *source, shader_id id, const char *folder, problem *why) {
    bool written = true;
    for (int32_t i = 0; written && i < 4 * catalog_form_count(id); i++) {
        const gfx_stage stage = i % 2 ? GFX_FRAGMENT : GFX_VERTEX;
        const int32_t es = 2 + i / 2 % 2;
        const shader_defines defines = catalog_defines(id, i / 4);
        char name[128];
        snprintf(name, sizeof name, "%d-%s-form%d-es%d.%s", (int)id, path_name(catalog_file(id)),
                 (int)(i / 4), (int)es, stage == GFX_VERTEX ? "vert" : "frag");
        const path file = path_join(folder, name);
        sward_buffer text = {0};
        gfx_source_assemble(source, es, stage, defines.text, &text);
        written = file_write(file.text, &text, why);
        sward_buffer_destroy(&text);
    }
    return written;
}

int main(int argc, char **argv) {
    problem why;
    bool written =
        argc == 3 ? folder_create(argv[2], &why) : PROBLEM(&why, "usage: write_glsl SHADERS OUT");
    for (shader_id id = 0; written && id < SHADER_COUNT; id++) {
        gfx_source source;
        written =
            gfx_source_read(&(gfx_shelf){.folders = {argv[1]}}, catalog_file(id), &source, &why) &&
            write_forms(&source, id, argv[2], &why);
        gfx_source_destroy(&source);
    }
    if (!written)
        problem_print(&why);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
