#include "scenes/model/framing.h"

#include "scenes/model/camera.h"

#define MARGIN 1.16F   /* leaves room for the toolbar */
#define CLEARANCE 0.1F /* before the nearest part, in sizes of the model */

static void take_point(framing *f, sward_vec3 point, float size) {
    const sward_vec3 offset = sward_vec3_sub(point, f->view.origin);
    const sward_vec3 seen = {sward_vec3_dot(offset, f->view.x), sward_vec3_dot(offset, f->view.y),
                             sward_vec3_dot(offset, f->view.z)};
    sward_bounds *slice = &f->slices[(size_t)sward_clampf((seen.z / size + 0.5F) * FRAMING_SLICES,
                                                          0, FRAMING_SLICES - 1)];
    *slice = sward_bounds_with(*slice, seen);
}

void framing_measure(framing *f, const sward_model *model, sward_vec3 from) {
    const sward_bounds subject = camera_subject(model);
    const float size = sward_bounds_size(subject);
    f->view = sward_transform_looking(from, (sward_vec3){0, 0, 0}, (sward_vec3){0, 1, 0});
    f->view.origin = sward_bounds_centre(subject);
    for (size_t i = 0; i < FRAMING_SLICES; i++)
        f->slices[i] = SWARD_NO_BOUNDS;
    take_point(f, f->view.origin, size);
    for (size_t i = 0; i < model->nodes.count; i++) {
        const sward_model_node *node = &model->nodes.items[i];
        const sward_mesh mesh =
            node->mesh == SWARD_NONE ? (sward_mesh){0} : model->meshes.items[node->mesh];
        for (uint32_t k = mesh.first; k < mesh.first + mesh.count; k++) {
            const sward_primitive *p = &model->primitives.items[k];
            for (size_t corner = 0; corner < p->index_count; corner++)
                take_point(f,
                           sward_transform_point(&node->world, sward_vec3_of(sward_primitive_corner(
                                                                   p, SWARD_POSITION, corner))),
                           size);
        }
    }
    f->size = size;
}

/* Each side of the view is pushed in until it touches, and the eye is where opposite sides meet. */
void framing_suggest(const framing *f, settings *all, const viewport *picture) {
    const float down = (float)tan(settings_number(all, &SET_CAMERA_FOV) * SWARD_PI / 360) / MARGIN;
    const float across = down * (float)picture->width / (float)picture->height;
    sward_bounds sides = SWARD_NO_BOUNDS;
    for (const sward_bounds *b = f->slices; b < f->slices + FRAMING_SLICES; b++) {
        if (sward_bounds_are_empty(*b))
            continue;
        const sward_vec3 spread = {across * b->max.z, down * b->max.z, 0};
        const sward_vec3 low = sward_vec3_sub(b->min, spread);
        const sward_vec3 high = sward_vec3_add(b->max, spread);
        sides.min = sward_bounds_with(sides, low).min;
        sides.max = sward_bounds_with(sides, high).max;
    }
    const sward_vec3 middle = sward_bounds_centre(sides);
    const float back =
        fmaxf(fmaxf((sides.max.x - middle.x) / across, (sides.max.y - middle.y) / down),
              sides.max.z + CLEARANCE * f->size);
    const sward_vec3 eye = sward_transform_point(&f->view, (sward_vec3){middle.x, middle.y, back});
    const sward_vec3 target = sward_transform_point(&f->view, (sward_vec3){middle.x, middle.y, 0});
    settings_suggest(all, &SET_CAMERA_EYE, (setting_value){{eye.x, eye.y, eye.z}});
    settings_suggest(all, &SET_CAMERA_TARGET, (setting_value){{target.x, target.y, target.z}});
}
