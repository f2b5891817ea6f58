#include "scenes/model/sky_box.h"

#include "lib/base/scalar.h"
#include "scenes/model/sky_file.h"
#include "scenes/skin.h"

enum { LARGEST_FACE = 2048, SPHERE_MAP_SIDE = 256 };

static bool load_cube(gfx_texture *texture, const sward_cube *cube) {
    const int32_t side = cube->faces[0].width;
    const sward_mip_options options = {side, side, .clamp_rows = true};
    sward_mips faces[SWARD_CUBE_FACES] = {0};
    bool built = true;
    for (size_t i = 0; built && i < SWARD_CUBE_FACES; i++)
        built = sward_mips_build(&cube->faces[i], &options, &faces[i], NULL);
    if (built)
        gfx_texture_load_cube(texture, faces);
    for (size_t i = 0; i < SWARD_CUBE_FACES; i++)
        sward_mips_destroy(&faces[i]);
    return built;
}

bool sky_box_load(sky_box *sky, stage *s, const char *file, problem *why) {
    sward_cube cube;
    sward_cube blurred = {0};
    sward_image sphere = {0};
    if (!sky_file_load(s, file, sward_clampi(s->gfx.caps.max_cube_size, 1, LARGEST_FACE), &cube,
                       why))
        return false;
    sward_cube_ambient(&cube, sky->ambient);
    const bool loaded = sward_cube_blur(&cube, &blurred, NULL) &&
                        sward_cube_sphere_map(&cube, SPHERE_MAP_SIDE, &sphere, NULL) &&
                        load_cube(&sky->sharp, &cube) && load_cube(&sky->blurred, &blurred) &&
                        skin_load(s, &sphere, SKIN_SPRITE, (skin_style){0}, &sky->sphere, why);
    sward_cube_destroy(&cube);
    sward_cube_destroy(&blurred);
    sward_image_destroy(&sphere);
    return loaded || PROBLEM_MEMORY(why);
}

void sky_box_destroy(sky_box *sky) {
    gfx_texture_destroy(&sky->sharp);
    gfx_texture_destroy(&sky->blurred);
    gfx_texture_destroy(&sky->sphere);
}
