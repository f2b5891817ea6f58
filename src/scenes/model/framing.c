#include "scenes/model/framing.h"

#include "scenes/model/camera.h"

#define MARGIN 1.16F
#define MARGIN_AMONG_CONTROLS 1.05F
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
    const free_area area = viewport_free_area(picture, all, &SET_CAMERA_EYE, &SET_CAMERA_TARGET);
    const float aspect = (float)picture->width / (float)picture->height;
    const float half = (float)tan(settings_number(all, &SET_CAMERA_FOV) * SWARD_PI / 360);
    const float whole = half / (area.size[1] < 1 ? MARGIN_AMONG_CONTROLS : MARGIN);
    const float down = whole * area.size[1];
    const float across = whole * (float)picture->width / (float)picture->height * area.size[0];
    const sward_vec3 lean = {2 * area.shift[0] * half * aspect, -2 * area.shift[1] * half, 0};
    sward_bounds sides = SWARD_NO_BOUNDS;
    for (const sward_bounds *b = f->slices; b < f->slices + FRAMING_SLICES; b++) {
        if (sward_bounds_are_empty(*b))
            continue;
        const sward_vec3 spread = {across * b->max.z, down * b->max.z, 0};
        const sward_vec3 shear = sward_vec3_scale(lean, b->max.z);
        const sward_vec3 low = sward_vec3_add(sward_vec3_sub(b->min, spread), shear);
        const sward_vec3 high = sward_vec3_add(sward_vec3_add(b->max, spread), shear);
        sides.min = sward_bounds_with(sides, low).min;
        sides.max = sward_bounds_with(sides, high).max;
    }
    const sward_vec3 middle = sward_bounds_centre(sides);
    const float back =
        fmaxf(fmaxf((sides.max.x - middle.x) / across, (sides.max.y - middle.y) / down),
              sides.max.z + CLEARANCE * f->size);
    const sward_vec3 aim = sward_vec3_sub(middle, sward_vec3_scale(lean, back));
    const sward_vec3 eye = sward_transform_point(&f->view, (sward_vec3){aim.x, aim.y, back});
    const sward_vec3 target = sward_transform_point(&f->view, (sward_vec3){aim.x, aim.y, 0});
    settings_suggest(all, &SET_CAMERA_EYE, (setting_value){{eye.x, eye.y, eye.z}});
    settings_suggest(all, &SET_CAMERA_TARGET, (setting_value){{target.x, target.y, target.z}});
}
