#include "lib/formats/gltf/gltf.h"
#include "lib/formats/gltf/writer.h"
#include "lib/formats/json_text.h"

static uint32_t *make_numbers(size_t count) {
    uint32_t *numbers = sward_alloc_raw(count, sizeof *numbers);
    for (size_t i = 0; numbers && i < count; i++)
        numbers[i] = SWARD_NONE;
    return numbers;
}

static void list_extensions(const sward_gltf_writer *w, sward_buffer *out) {
    const struct {
        const char *name;
        bool is_used;
    } all[] = {{"KHR_lights_punctual", w->model->lights.count > 0},
               {"KHR_materials_emissive_strength", w->uses_strength},
               {"KHR_materials_unlit", w->uses_unlit},
               {"KHR_texture_transform", w->uses_transform}};
    for (size_t i = 0; i < SWARD_COUNT(all); i++) {
        if (!all[i].is_used)
            continue;
        if (!out->count)
            sward_buffer_text(out, ",\"extensionsUsed\":[");
        sward_json_string(out, all[i].name);
    }
    sward_buffer_text(out, out->count ? "]" : "");
}

bool sward_model_glb_write(const sward_model *model, sward_buffer *out, sward_error *error) {
    sward_gltf_writer w = {.model = model,
                           .images = make_numbers(model->images.count),
                           .meshes = make_numbers(model->meshes.count)};
    sward_buffer extensions = {.failed = !w.images || !w.meshes};
    if (!extensions.failed) {
        for (size_t i = 0; i < model->materials.count; i++)
            sward_gltf_write_material(&w, &model->materials.items[i]);
        for (uint32_t i = 0; i < model->meshes.count; i++)
            sward_gltf_write_mesh(&w, i);
        sward_gltf_write_nodes(&w);
        list_extensions(&w, &extensions);
    }
    const bool written =
        (!(extensions.failed || w.parts.bytes.failed) || SWARD_FAIL_MEMORY(error)) &&
        sward_glb_pack(&w.parts, extensions.items, out, error);
    sward_buffer_destroy(&extensions);
    sward_glb_parts_destroy(&w.parts);
    sward_free(w.images);
    sward_free(w.meshes);
    return written;
}
