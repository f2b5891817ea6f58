#include "scenes/terrain/fit.h"

#include "lib/level/decorations.h"

sward_box fit_subject(const sward_ground *ground) {
    sward_box box = sward_fit_bounds(ground);
    for (uint32_t nth = 0; nth < ground->count; nth++) {
        const sward_style_mesh *mesh = sward_ground_mesh(ground, nth);
        for (size_t i = 0; i < mesh->decorations.count; i++) {
            const sward_quad quad = sward_decoration_quad(mesh, &mesh->decorations.items[i]);
            for (size_t k = 0; k < 4; k++)
                box = sward_box_with(box, quad.sections[k / 2][k % 2].position);
        }
    }
    return box;
}
