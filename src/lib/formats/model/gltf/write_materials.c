#include "lib/formats/json_text.h"
#include "lib/formats/model/gltf/gltf.h"
#include "lib/formats/model/gltf/numbers.h"
#include "lib/formats/model/gltf/writer.h"
#include "lib/formats/model/model_image.h"

uint32_t sward_gltf_write_image(sward_gltf_writer *w, uint32_t index) {
    if (w->images[index] != SWARD_NONE)
        return w->images[index];
    const sward_model_image *image = &w->model->images.items[index];
    const bool is_jpeg = sward_model_image_is(image, "JPEG");
    if (is_jpeg)
        sward_buffer_add(&w->glb.bytes, image->file.items, image->file.count);
    else if (!sward_model_image_png(image, &w->glb.bytes, NULL))
        w->glb.bytes.failed = true;
    const size_t view = sward_glb_end_view(&w->glb, 0);
    w->images[index] = (uint32_t)w->glb.counts[SWARD_GLB_IMAGES];
    sward_buffer *out = sward_glb_next_named(&w->glb, SWARD_GLB_IMAGES,
                                             image->label.name ? image->label.name : image->name);
    sward_glb_extras(out, image->label.extras);
    sward_buffer_format(out, ",\"mimeType\":\"image/%s\",\"bufferView\":%zu}",
                        is_jpeg ? "jpeg" : "png", view);
    return w->images[index];
}

static void close_labelled(sward_buffer *out, sward_label label) {
    sward_glb_text(out, "name", label.name);
    sward_glb_extras(out, label.extras);
    sward_buffer_text(out, "}");
}

static uint32_t min_filter_of(const sward_map *map) {
    const uint32_t own = map->min_filter;
    if (own == SWARD_GLTF_NEAREST || own == SWARD_GLTF_LINEAR ||
        (own >= SWARD_GLTF_NEAREST_MIP && own <= SWARD_GLTF_TRILINEAR))
        return own;
    return map->is_nearest ? SWARD_GLTF_NEAREST : SWARD_GLTF_TRILINEAR;
}

static size_t add_texture(sward_gltf_writer *w, const sward_map *map) {
    static const int wraps[] = {[SWARD_WRAP_REPEAT] = SWARD_GLTF_REPEAT,
                                [SWARD_WRAP_CLAMP] = SWARD_GLTF_CLAMP,
                                [SWARD_WRAP_MIRROR] = SWARD_GLTF_MIRROR};
    const size_t index = w->glb.counts[SWARD_GLB_TEXTURES];
    const size_t image = sward_gltf_write_image(w, map->image);
    sward_buffer *out = sward_glb_next(&w->glb, SWARD_GLB_TEXTURES);
    sward_buffer_format(out, "{\"sampler\":%zu,\"source\":%zu", w->glb.counts[SWARD_GLB_SAMPLERS],
                        image);
    close_labelled(out, map->texture);
    out = sward_glb_next(&w->glb, SWARD_GLB_SAMPLERS);
    sward_buffer_format(out, "{\"magFilter\":%d,\"minFilter\":%d,\"wrapS\":%d,\"wrapT\":%d",
                        map->is_nearest ? SWARD_GLTF_NEAREST : SWARD_GLTF_LINEAR,
                        (int)min_filter_of(map), wraps[map->wrap[0]], wraps[map->wrap[1]]);
    close_labelled(out, map->sampler);
    return index;
}

static bool is_sheared(const sward_map *map) {
    static const float nearly_square = 1e-5F;
    const float(*t)[3] = map->transform;
    return fabsf(t[0][0] * t[0][1] + t[1][0] * t[1][1]) >
           nearly_square * hypotf(t[0][0], t[1][0]) * hypotf(t[0][1], t[1][1]);
}

const sward_map *sward_gltf_baked_map(const sward_model_material *material, uint32_t uv_set) {
    const sward_map *first = NULL;
    for (const sward_map *map = material->maps; map < material->maps + SWARD_MAPS; map++) {
        if (map->image == SWARD_NONE || map->uv_set != uv_set)
            continue;
        if (first && !sward_maps_share_transform(first, map))
            return NULL;
        first = map;
    }
    return first && is_sheared(first) ? first : NULL;
}

static void write_transform(sward_buffer *out, const sward_map *map) {
    const float(*t)[3] = map->transform;
    const float angle = t[0][1] == 0 && t[1][0] == 0   ? 0
                        : t[0][0] == 0 && t[1][0] == 0 ? atan2f(t[0][1], t[1][1])
                                                       : atan2f(-t[1][0], t[0][0]);
    const float scale[2] = {t[0][0] * cosf(angle) - t[1][0] * sinf(angle),
                            t[0][1] * sinf(angle) + t[1][1] * cosf(angle)};
    sward_buffer_text(out, ",\"extensions\":{\"KHR_texture_transform\":{");
    sward_glb_numbers(out, "offset", (float[2]){t[0][2], t[1][2]}, 2);
    sward_glb_number(out, "rotation", angle);
    sward_glb_numbers(out, "scale", scale, 2);
    sward_buffer_text(out, "}}");
}

static float share(float value) {
    return sward_clampf(value, 0, 1);
}

void sward_gltf_write_map(sward_gltf_writer *w, const sward_model_material *m, sward_map_kind kind,
                          const char *key) {
    const sward_map *map = &m->maps[kind];
    const sward_map plain = sward_map_of(SWARD_NONE);
    sward_buffer *out = &w->glb.lists[SWARD_GLB_MATERIALS];
    if (map->image == SWARD_NONE)
        return;
    sward_json_key(out, key);
    sward_buffer_format(out, "{\"index\":%zu,\"texCoord\":%lu", add_texture(w, map),
                        (unsigned long)map->uv_set);
    if (kind == SWARD_NORMAL_MAP)
        sward_glb_number(out, "scale", m->bump);
    if (kind == SWARD_OCCLUSION_MAP)
        sward_glb_number(out, "strength", share(m->occlusion));
    if (!sward_maps_share_transform(map, &plain) && !sward_gltf_baked_map(m, map->uv_set)) {
        write_transform(out, map);
        w->uses_transform = true;
    }
    sward_glb_extras(out, map->extras);
    sward_buffer_text(out, "}");
}

static void write_surface(sward_gltf_writer *w, const sward_model_material *m, sward_buffer *out) {
    float colour[4];
    for (size_t c = 0; c < 4; c++)
        colour[c] = share(m->colour[c]);
    sward_buffer_text(out, ",\"pbrMetallicRoughness\":{");
    sward_glb_numbers(out, "baseColorFactor", colour, 4);
    sward_glb_number(out, "metallicFactor", share(m->metal));
    sward_glb_number(out, "roughnessFactor", share(m->roughness));
    sward_gltf_write_map(w, m, SWARD_COLOUR_MAP, "baseColorTexture");
    sward_gltf_write_map(w, m, SWARD_SURFACE_MAP, "metallicRoughnessTexture");
    sward_glb_extras(out, m->surface_extras);
    sward_buffer_text(out, "}");
}

/* An unlit material takes no other extension. */
static void write_light_given(sward_gltf_writer *w, const sward_model_material *m,
                              sward_buffer *out) {
    const float strength = fmaxf(fmaxf(m->emission[0], m->emission[1]), fmaxf(m->emission[2], 1));
    float emission[3];
    for (size_t c = 0; c < 3; c++)
        emission[c] = share(m->emission[c] / strength);
    sward_glb_numbers(out, "emissiveFactor", emission, 3);
    sward_gltf_write_map(w, m, SWARD_EMISSION_MAP, "emissiveTexture");
    if (m->is_unlit) {
        sward_buffer_text(out, ",\"extensions\":{\"KHR_materials_unlit\":{}}");
        w->uses_unlit = true;
    } else if (strength > 1) {
        sward_buffer_text(out, ",\"extensions\":{\"KHR_materials_emissive_strength\":{");
        sward_glb_number(out, "emissiveStrength", strength);
        sward_buffer_text(out, "}}");
        w->uses_strength = true;
    }
}

void sward_gltf_write_material(sward_gltf_writer *w, const sward_model_material *material) {
    static const char *const alpha_modes[] = {SWARD_GLTF_ALPHA_MODES};
    sward_buffer *out = sward_glb_next_named(&w->glb, SWARD_GLB_MATERIALS, material->name);
    sward_glb_extras(out, material->extras);
    write_surface(w, material, out);
    write_light_given(w, material, out);
    sward_gltf_write_map(w, material, SWARD_NORMAL_MAP, "normalTexture");
    sward_gltf_write_map(w, material, SWARD_OCCLUSION_MAP, "occlusionTexture");
    sward_buffer_format(out, ",\"alphaMode\":\"%s\"", alpha_modes[material->alpha_mode]);
    if (material->alpha_mode == SWARD_MASKED)
        sward_glb_number(out, "alphaCutoff", fmaxf(material->cutoff, 0));
    sward_buffer_format(out, ",\"doubleSided\":%s}", material->is_double_sided ? "true" : "false");
}

void sward_model_glb_list_losses(const sward_model *model, sward_losses *losses) {
    for (size_t i = 0; i < model->materials.count; i++) {
        const sward_model_material *m = &model->materials.items[i];
        for (const sward_map *map = m->maps; map < m->maps + SWARD_MAPS; map++)
            sward_losses_add_if(losses,
                                map->image != SWARD_NONE && is_sheared(map) &&
                                    !sward_gltf_baked_map(m, map->uv_set),
                                "the shear of textures");
    }
}
