#include "lib/formats/model/gltf/materials.h"

#include <string.h>

#include "lib/formats/model/gltf/glossy.h"
#include "lib/formats/model/gltf/numbers.h"
#include "lib/formats/model/gltf/views.h"

/* Plain images are many times the size of their files, so a pixel is charged as one byte. */
static void finish_image(sward_gltf *g, const sward_gltf_item *item, bool is_side_file) {
    sward_model_image *image = &g->model->images.items[item->made];
    image->label = sward_gltf_label(g, item);
    if (is_side_file)
        sward_gltf_earn(g, image->file.count);
    sward_gltf_spend(g, item->json, image->file.count + sward_image_bytes(&image->pixels) / 4);
}

static uint32_t embed_image(sward_gltf *g, const sward_gltf_item *item, const void *data,
                            size_t size) {
    for (uint32_t i = 0; size && i < g->model->images.count; i++) {
        const sward_buffer *known = &g->model->images.items[i].file;
        if (known->count == size && !memcmp(known->items, data, size))
            return i;
    }
    return sward_model_embed_image(g->model, g->host, sward_gltf_name(g, item, "image"), data,
                                   size);
}

static void load_image(sward_gltf *g, sward_gltf_item *item) {
    const sward_gltf_item *view = sward_gltf_follow(g, item->json, "bufferView", SWARD_GLTF_VIEWS);
    sward_gltf_value uri = sward_gltf_member(g, item->json, "uri", SWARD_JSON_STRING);
    const bool is_side_file = !view && !sward_gltf_is_data(sward_json_text(&g->tree, uri));
    const size_t known = g->model->images.count;
    sward_buffer decoded = {0};
    sward_cursor bytes;
    sward_gltf_spend(g, item->json, known); /* for the search among them */
    if (view && sward_gltf_open_view(g, view, &bytes))
        item->made = embed_image(g, item, bytes.bytes + bytes.at, sward_cursor_left(&bytes));
    else if (sward_gltf_require(g, item->json, "uri") && sward_gltf_decode_uri(g, uri, &decoded))
        item->made = is_side_file ? sward_model_load_image(g->model, g->host, decoded.items)
                                  : embed_image(g, item, decoded.items, decoded.count);
    sward_buffer_destroy(&decoded);
    if (item->made == SWARD_NONE)
        sward_gltf_blame(g, NULL, "out of memory");
    else if (item->made >= known)
        finish_image(g, item, is_side_file);
}

static sward_wrap_mode read_wrap(sward_gltf *g, sward_gltf_value sampler, const char *key) {
    const uint32_t mode = sward_gltf_whole(g, sampler, key, SWARD_GLTF_REPEAT);
    return mode == SWARD_GLTF_CLAMP    ? SWARD_WRAP_CLAMP
           : mode == SWARD_GLTF_MIRROR ? SWARD_WRAP_MIRROR
                                       : SWARD_WRAP_REPEAT;
}

static void read_transform(sward_gltf *g, sward_gltf_value json, sward_map *map) {
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    sward_gltf_numbers(g, json, "offset", offset, 2);
    sward_gltf_numbers(g, json, "scale", scale, 2);
    const float angle = sward_gltf_number(g, json, "rotation", 0);
    const float transform[2][3] = {{cosf(angle) * scale[0], sinf(angle) * scale[1], offset[0]},
                                   {-sinf(angle) * scale[0], cosf(angle) * scale[1], offset[1]}};
    memcpy(map->transform, transform, sizeof transform);
    map->uv_set = sward_gltf_whole(g, json, "texCoord", map->uv_set);
}

sward_gltf_item *sward_gltf_source_of(sward_gltf *g, const sward_gltf_item *texture) {
    sward_gltf_item *plain = sward_gltf_follow(g, texture->json, "source", SWARD_GLTF_IMAGES);
    return plain ? plain
                 : sward_gltf_follow(g, sward_gltf_extension(g, texture->json, "EXT_texture_webp"),
                                     "source", SWARD_GLTF_IMAGES);
}

static sward_map read_map(sward_gltf *g, sward_gltf_value holder, const char *key) {
    sward_gltf_value json = sward_gltf_object(g, holder, key);
    const sward_gltf_item *texture = sward_gltf_follow(g, json, "index", SWARD_GLTF_TEXTURES);
    sward_gltf_item *image = texture ? sward_gltf_source_of(g, texture) : NULL;
    if (!image)
        return sward_map_of(SWARD_NONE);
    if (image->made == SWARD_NONE)
        load_image(g, image);
    sward_map map = sward_map_of(image->made);
    const sward_gltf_item *sampler =
        sward_gltf_follow(g, texture->json, "sampler", SWARD_GLTF_SAMPLERS);
    if (sampler) {
        map.wrap[0] = read_wrap(g, sampler->json, "wrapS");
        map.wrap[1] = read_wrap(g, sampler->json, "wrapT");
        map.is_nearest = sward_gltf_whole(g, sampler->json, "magFilter", 0) == SWARD_GLTF_NEAREST;
        map.min_filter = sward_gltf_whole(g, sampler->json, "minFilter", 0);
    }
    map.extras = sward_gltf_extras(g, json);
    map.texture = sward_gltf_label(g, texture);
    map.sampler = sward_gltf_label(g, sampler);
    map.uv_set = sward_gltf_whole(g, json, "texCoord", 0);
    read_transform(g, sward_gltf_extension(g, json, "KHR_texture_transform"), &map);
    if (map.uv_set >= SWARD_UV_SETS) {
        sward_host_warn(g->host,
                        "only %d UV sets are read, so the first stands in for TEXCOORD_%lu",
                        SWARD_UV_SETS, (unsigned long)map.uv_set);
        map.uv_set = 0;
    }
    return map;
}

static float read_share(sward_gltf *g, sward_gltf_value json, const char *key, float fallback) {
    return sward_clampf(sward_gltf_number(g, json, key, fallback), 0, 1);
}

static void read_metal_and_roughness(sward_gltf *g, sward_gltf_value json,
                                     sward_model_material *m) {
    sward_gltf_numbers(g, json, "baseColorFactor", m->colour, 4);
    m->metal = read_share(g, json, "metallicFactor", 1);
    m->roughness = read_share(g, json, "roughnessFactor", 1);
    m->maps[SWARD_COLOUR_MAP] = read_map(g, json, "baseColorTexture");
    m->maps[SWARD_SURFACE_MAP] = read_map(g, json, "metallicRoughnessTexture");
    m->surface_extras = sward_gltf_extras(g, json);
}

static void read_specular_and_gloss(sward_gltf *g, sward_gltf_value json, sward_model_material *m) {
    sward_glossy glossy = {{1, 1, 1}, read_share(g, json, "glossinessFactor", 1)};
    sward_gltf_numbers(g, json, "diffuseFactor", m->colour, 4);
    sward_gltf_numbers(g, json, "specularFactor", glossy.specular, 3);
    m->maps[SWARD_COLOUR_MAP] = read_map(g, json, "diffuseTexture");
    const sward_map map = read_map(g, json, "specularGlossinessTexture");
    if (!g->failed && !sward_glossy_convert(g->model, &glossy, &map, &g->conversions, m))
        sward_gltf_blame(g, NULL, "out of memory");
}

/* Glass is blended, with enough left of it to show. Metal lets nothing through. */
static void read_transmission(sward_gltf *g, sward_gltf_value json, sward_model_material *m) {
    static const float clearest = 0.75F;
    const float metal = m->maps[SWARD_SURFACE_MAP].image == SWARD_NONE ? m->metal : 0;
    const float through = read_share(g, json, "transmissionFactor", 0) * (1 - metal);
    if (through == 0)
        return;
    m->colour[3] = (m->alpha_mode == SWARD_OPAQUE ? 1 : m->colour[3]) * (1 - clearest * through);
    m->alpha_mode = SWARD_BLENDED;
}

static void read_emission(sward_gltf *g, sward_gltf_value json, sward_model_material *m) {
    static const float strongest = 1e6F;
    const float strength = sward_gltf_number(
        g, sward_gltf_extension(g, json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    sward_gltf_numbers(g, json, "emissiveFactor", m->emission, 3);
    for (size_t c = 0; c < 3; c++)
        m->emission[c] = sward_clampf(m->emission[c] * strength, 0, strongest);
    m->maps[SWARD_EMISSION_MAP] = read_map(g, json, "emissiveTexture");
}

static void read_material(sward_gltf *g, sward_gltf_value json, sward_model_material *m) {
    static const char *const alpha_modes[] = {SWARD_GLTF_ALPHA_MODES};
    sward_gltf_value glossy = sward_gltf_extension(g, json, SWARD_GLTF_GLOSSY);
    if (glossy)
        read_specular_and_gloss(g, glossy, m);
    else
        read_metal_and_roughness(g, sward_gltf_object(g, json, "pbrMetallicRoughness"), m);
    for (size_t c = 0; c < 4; c++)
        m->colour[c] = sward_clampf(m->colour[c], 0, 1);
    m->maps[SWARD_NORMAL_MAP] = read_map(g, json, "normalTexture");
    m->bump = sward_gltf_number(g, sward_gltf_object(g, json, "normalTexture"), "scale", 1);
    m->maps[SWARD_OCCLUSION_MAP] = read_map(g, json, "occlusionTexture");
    m->occlusion = read_share(g, sward_gltf_object(g, json, "occlusionTexture"), "strength", 1);
    m->alpha_mode = (sward_alpha_mode)sward_gltf_choice(g, json, "alphaMode", alpha_modes);
    m->cutoff = sward_gltf_number(g, json, "alphaCutoff", m->cutoff);
    m->is_double_sided = sward_gltf_truth(g, json, "doubleSided");
    m->is_unlit = sward_gltf_extension(g, json, "KHR_materials_unlit") != NULL;
    read_emission(g, json, m);
    read_transmission(g, sward_gltf_extension(g, json, "KHR_materials_transmission"), m);
}

uint32_t sward_gltf_use_material(sward_gltf *g, sward_gltf_item *material) {
    if (!material)
        return SWARD_NONE;
    if (material->made == SWARD_NONE) {
        sward_model_material made = sward_model_material_defaults();
        made.name = sward_gltf_name(g, material, "material");
        made.extras = sward_gltf_extras(g, material->json);
        read_material(g, material->json, &made);
        if (sward_gltf_spend(g, material->json, sizeof made) &&
            (SWARD_PUSH(g->model->materials, made) || SWARD_GLTF_FAIL_MEMORY(g)))
            material->made = (uint32_t)g->model->materials.count - 1;
    }
    return material->made;
}
