/* A style that has one of everything: strips of three heights, variants, caps, a corner, a second
 * layer, and decorations of each pose. */
#ifndef TESTS_FULL_STYLE_H
#define TESTS_FULL_STYLE_H

#include "lib/level/style_mesh.h"

static inline sward_style_params full_style(sward_corner_mode corners) {
    const sward_box whole = {{0, 0}, {1, 1}};
    return (sward_style_params){
        16,
        {100, 100},
        50,
        corners,
        .materials = {{{122, 180}, 0, 0, 12, 0.4, {5, 2}, {{1, false, 64, 0}}, .variant_count = 1},
                      {{56, 122},
                       0,
                       0,
                       20,
                       0.4,
                       {8, 2},
                       {{2, false, 64, 0}},
                       1,
                       .corners = {[SWARD_CONCAVE] = {3, false, 20, 0}}},
                      {{0, 56},
                       0,
                       0,
                       16,
                       0.4,
                       {6, 2},
                       {{4, false, 64, 0}, {5, false, 64, 0}},
                       2,
                       .caps = {[SWARD_TAIL] = {6, false, 8, 1}}},
                      {{20, 100}, -1, 1, 8, 0.5, {2, 2}, {{7, false, 32, 0}}, .variant_count = 1}},
        .material_count = 4,
        .by_slot = {SWARD_NO_MATERIAL, 0, 1, 2, 2},
        .sprites =
            {{"tree",
              1,
              SWARD_STANDS,
              false,
              {0, 40},
              60,
              0.03,
              0.2,
              whole,
              {30, 50},
              {0.45, 0.55}},
             {"vine", 1, SWARD_HANGS, false, {140, 180}, 30, 0.03, 0.2, whole, {8, 24}, {0.4, 0.6}},
             {"moss", 1, SWARD_TILTS, true, {0, 180}, 40, 0.1, 0.2, whole, {10, 20}, {0.3, 0.7}}},
        .sprite_count = 3,
        .sprite_parts = {8, 9}};
}

/* Makes the first style's ground, and gives it, or null. */
static inline sward_style_mesh *lay_full_style(sward_ground *ground, const sward_splines *splines,
                                               sward_corner_mode corners, sward_error *error) {
    if (!sward_ground_shape(ground, splines, 1, 50, error) || !ground->count)
        return NULL;
    sward_style_mesh *mesh = sward_ground_mesh(ground, 0);
    mesh->params = full_style(corners);
    return sward_style_mesh_lay(mesh, (sward_progress){0}, error) ? mesh : NULL;
}

#endif
