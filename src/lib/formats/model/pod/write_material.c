/* A material as POD has it, for any reader, and then in full, for ours. */
#include "lib/formats/model/pod/conventions.h"
#include "lib/formats/model/pod/writer.h"

enum { GL_ZERO = 0, GL_ONE = 1, GL_SRC_ALPHA = 0x302, GL_ONE_MINUS_SRC_ALPHA = 0x303 };

static bool lie_alike(const sward_map *a, const sward_map *b) {
    for (size_t row = 0; row < 2; row++)
        for (size_t column = 0; column < 3; column++)
            if (a->transform[row][column] != b->transform[row][column])
                return false;
    return a->uv_set == b->uv_set;
}

pod_uv_plan sward_pod_plan_uvs(const sward_model_material *material) {
    pod_uv_plan plan = {0};
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++) {
        const sward_map *map = &material->maps[kind];
        uint32_t set = 0;
        while (set < plan.count && !lie_alike(&plan.sources[set], map))
            set++;
        plan.of_map[kind] = map->image != SWARD_NONE && set < SWARD_UV_SETS ? set : SWARD_NONE;
        if (plan.of_map[kind] == plan.count)
            plan.sources[plan.count++] = *map;
    }
    return plan;
}

static sward_pod_use use_of(const sward_model_material *material, sward_map_kind kind) {
    if (kind == SWARD_COLOUR_MAP && material->alpha_mode != SWARD_OPAQUE)
        return SWARD_POD_COLOUR_AND_ALPHA;
    return kind == SWARD_COLOUR_MAP || kind == SWARD_EMISSION_MAP ? SWARD_POD_OPAQUE_COLOUR
                                                                  : SWARD_POD_DATA;
}

static uint32_t find_texture(const sward_pod_textures *textures,
                             const sward_model_material *material, sward_map_kind kind) {
    for (uint32_t i = 0; i < textures->count; i++)
        if (textures->items[i].image == material->maps[kind].image &&
            textures->items[i].use == use_of(material, kind))
            return i;
    return SWARD_NONE;
}

bool sward_pod_list_textures(const sward_model *model, sward_pod_textures *textures) {
    for (size_t i = 0; i < model->materials.count; i++) {
        const sward_model_material *material = &model->materials.items[i];
        const pod_uv_plan plan = sward_pod_plan_uvs(material);
        for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++) {
            const sward_map *map = &material->maps[kind];
            if (plan.of_map[kind] == SWARD_NONE ||
                find_texture(textures, material, kind) != SWARD_NONE)
                continue;
            const sward_pod_texture texture = {map->image,
                                               use_of(material, kind),
                                               {map->wrap[0], map->wrap[1]},
                                               model->images.items[map->image].name};
            if (!SWARD_PUSH(*textures, texture))
                return false;
        }
    }
    return true;
}

static void write_maps(const sward_model_material *m, const sward_pod_textures *textures,
                       sward_buffer *out) {
    static const pod_tag tags[SWARD_MAPS] = {[SWARD_COLOUR_MAP] = POD_DIFFUSE_TEXTURE,
                                             [SWARD_NORMAL_MAP] = POD_BUMP_TEXTURE,
                                             [SWARD_EMISSION_MAP] = POD_EMISSIVE_TEXTURE};
    const pod_uv_plan plan = sward_pod_plan_uvs(m);
    uint32_t words[SWARD_MAPS * POD_MAP_WORDS];
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++) {
        const bool is_there = plan.of_map[kind] != SWARD_NONE;
        uint32_t *map = words + (size_t)kind * POD_MAP_WORDS;
        map[POD_MAP_TEXTURE] = is_there ? find_texture(textures, m, kind) : SWARD_NONE;
        map[POD_MAP_UV_SET] = is_there ? plan.of_map[kind] : 0;
        map[POD_MAP_WRAP_U] = m->maps[kind].wrap[0];
        map[POD_MAP_WRAP_V] = m->maps[kind].wrap[1];
        map[POD_MAP_IS_NEAREST] = m->maps[kind].is_nearest;
        if (tags[kind] != POD_ABSENT)
            sward_pod_put_whole(out, tags[kind], map[POD_MAP_TEXTURE]);
    }
    sward_pod_put_wholes(out, POD_OWN_MAPS, words, SWARD_COUNT(words));
}

/* POD has no alpha test, so other readers blend a cut-out. */
static void write_blending(const sward_model_material *m, sward_buffer *out) {
    const bool blends = m->alpha_mode != SWARD_OPAQUE;
    sward_pod_put_whole(out, POD_MATERIAL_FLAGS, blends ? POD_MATERIAL_BLENDS : 0);
    sward_pod_put_real(out, POD_OPACITY, blends ? m->colour[3] : 1);
    sward_pod_put_whole(out, POD_BLEND_SOURCE_RGB, blends ? GL_SRC_ALPHA : GL_ONE);
    sward_pod_put_whole(out, POD_BLEND_SOURCE_ALPHA, GL_ONE);
    sward_pod_put_whole(out, POD_BLEND_TARGET_RGB, blends ? GL_ONE_MINUS_SRC_ALPHA : GL_ZERO);
    sward_pod_put_whole(out, POD_BLEND_TARGET_ALPHA, blends ? GL_ONE_MINUS_SRC_ALPHA : GL_ZERO);
}

void sward_pod_write_material(const sward_model_material *material,
                              const sward_pod_textures *textures, sward_buffer *out) {
    const float gloss = (1 - material->roughness) * (1 - material->roughness);
    const float surface[POD_SURFACE_REALS] = {[POD_ROUGHNESS] = material->roughness,
                                              [POD_METAL] = material->metal,
                                              [POD_BUMP] = material->bump,
                                              [POD_OCCLUSION] = material->occlusion,
                                              [POD_CUTOFF] = material->cutoff};
    sward_pod_begin(out, POD_MATERIAL, 0);
    sward_pod_put_text(out, POD_MATERIAL_NAME, material->name);
    sward_pod_put_colour(out, POD_AMBIENT, material->colour);
    sward_pod_put_colour(out, POD_DIFFUSE, material->colour);
    sward_pod_put_colour(out, POD_SPECULAR, (const float[3]){gloss, gloss, gloss});
    sward_pod_put_real(out, POD_SHININESS, pod_shininess_of(material->roughness));
    write_blending(material, out);
    write_maps(material, textures, out);
    sward_pod_put_reals(out, POD_OWN_EMISSION, material->emission, 3);
    sward_pod_put_reals(out, POD_OWN_SURFACE, surface, POD_SURFACE_REALS);
    sward_pod_put_whole(out, POD_OWN_ALPHA_MODE, material->alpha_mode);
    sward_pod_put_whole(out, POD_OWN_FLAGS,
                        (material->is_double_sided ? POD_IS_DOUBLE_SIDED : 0) |
                            (material->is_unlit ? POD_IS_UNLIT : 0));
    sward_pod_end(out, POD_MATERIAL);
}
