#include "scenes/model/sky_box.h"

#include "core/sky_file.h"
#include "lib/base/scalar.h"

enum { LARGEST_FACE = 2048, SPHERE_MAP_SIDE = 256 };

static bool build_mips(const sward_cube *cube, sward_mips faces[SWARD_CUBE_FACES]) {
    const int32_t side = cube->faces[0].width;
    const sward_mip_options options = {side, side, .wrap = {true, false}};
    bool built = true;
    for (size_t i = 0; built && i < SWARD_CUBE_FACES; i++)
        built = sward_mips_build(&cube->faces[i], &options, &faces[i], NULL);
    return built;
}

bool sky_box_stage(sky_box *sky, sky_mips *mips, workspace *ws, const char *file,
                   texture_style style, problem *why) {
    sward_cube cube;
    sward_cube blurred = {0};
    sward_image sphere = {0};
    if (!sky_file_load(ws, file, sward_clampi(style.caps->max_cube_size, 1, LARGEST_FACE), &cube,
                       why))
        return false;
    sward_cube_ambient(&cube, sky->ambient);
    const bool staged = sward_cube_blur(&cube, &blurred, NULL) &&
                        sward_cube_sphere_map(&cube, SPHERE_MAP_SIDE, &sphere, NULL) &&
                        build_mips(&cube, mips->sharp) && build_mips(&blurred, mips->blurred) &&
                        texture_stage(&sphere, TEXTURE_SPRITE, style, &sky->sphere, why);
    sward_cube_destroy(&cube);
    sward_cube_destroy(&blurred);
    sward_image_destroy(&sphere);
    return staged || PROBLEM_MEMORY(why);
}

void sky_box_upload(sky_box *sky, const sky_mips *mips) {
    gfx_texture_load_cube(&sky->sharp, mips->sharp);
    gfx_texture_load_cube(&sky->blurred, mips->blurred);
    gfx_texture_upload(&sky->sphere);
}

void sky_mips_destroy(sky_mips *mips) {
    for (size_t i = 0; i < SWARD_CUBE_FACES; i++) {
        sward_mips_destroy(&mips->sharp[i]);
        sward_mips_destroy(&mips->blurred[i]);
    }
}

void sky_box_destroy(sky_box *sky) {
    gfx_texture_destroy(&sky->sharp);
    gfx_texture_destroy(&sky->blurred);
    gfx_texture_destroy(&sky->sphere);
}
