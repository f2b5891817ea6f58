#include "lib/formats/json_text.h"
#include "lib/formats/model/gltf/gltf.h"
#include "lib/formats/model/gltf/writer.h"

uint32_t *sward_gltf_make_numbers(size_t count) {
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
    const size_t start = out->count;
    for (size_t i = 0; i < SWARD_COUNT(all); i++) {
        if (!all[i].is_used)
            continue;
        if (out->count == start)
            sward_buffer_text(out, ",\"extensionsUsed\":[");
        sward_json_string(out, all[i].name);
    }
    sward_buffer_text(out, out->count > start ? "]" : "");
}

bool sward_gltf_writer_create(sward_gltf_writer *w, const sward_model *model) {
    *w =
        (sward_gltf_writer){.model = model, .images = sward_gltf_make_numbers(model->images.count)};
    return w->images != NULL;
}

void sward_gltf_writer_destroy(sward_gltf_writer *w) {
    sward_glb_destroy(&w->glb);
    sward_free(w->images);
    sward_free(w->meshes.items);
    *w = (sward_gltf_writer){0};
}

void sward_gltf_write_start(sward_gltf_writer *w) {
    const sward_model *model = w->model;
    sward_glb_text(&w->glb.asset, "copyright", model->copyright);
    sward_glb_extras(&w->glb.asset, model->asset_extras);
    sward_glb_text(&w->glb.scene, "name", model->scene.name);
    sward_glb_extras(&w->glb.scene, model->scene.extras);
    for (size_t i = 0; i < model->materials.count; i++)
        sward_gltf_write_material(w, &model->materials.items[i]);
    for (uint32_t i = 0; i < model->images.count; i++)
        if (model->images.items[i].last_mark) /* the user's work, though nothing may wear it now */
            sward_gltf_write_image(w, i);
}

bool sward_gltf_write_end(sward_gltf_writer *w, sward_buffer *out, sward_error *error) {
    while (sward_gltf_write_mesh(w))
        continue;
    if (w->glb.bytes.failed)
        return SWARD_FAIL_MEMORY(error);
    sward_buffer members = {0};
    sward_gltf_write_nodes(w);
    if (w->model->extras)
        sward_buffer_format(&members, ",\"extras\":%s", w->model->extras);
    list_extensions(w, &members);
    const bool written = (!members.failed || SWARD_FAIL_MEMORY(error)) &&
                         sward_glb_pack(&w->glb, members.items, out, error);
    sward_buffer_destroy(&members);
    return written;
}

bool sward_model_glb_write(const sward_model *model, sward_buffer *out, sward_error *error) {
    sward_gltf_writer w;
    bool written = sward_gltf_writer_create(&w, model) || SWARD_FAIL_MEMORY(error);
    if (written) {
        sward_gltf_write_start(&w);
        written = sward_gltf_write_end(&w, out, error);
    }
    sward_gltf_writer_destroy(&w);
    return written;
}
