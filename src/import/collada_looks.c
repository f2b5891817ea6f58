#include <stdlib.h>
#include <string.h>

#include "import/collada.h"

static uint32_t parent_of(const collada *c, uint32_t element) {
    return element == SWARD_NONE ? SWARD_NONE : c->xml.nodes.items[element].parent;
}

/* Of `element` and its later siblings with the tag, the first whose attribute has the value. */
static uint32_t first_with(const collada *c, uint32_t element, const char *tag, const char *name,
                           const char *value) {
    while (element != SWARD_NONE && strcmp(collada_attribute(c, element, name), value) != 0)
        element = collada_next(c, element, tag);
    return element;
}

static bool says(const collada *c, uint32_t element, const char *tag, const char *word) {
    const uint32_t found = collada_within(c, element, tag);
    const char *text = found == SWARD_NONE ? NULL : c->xml.nodes.items[found].text.items;
    return text && strstr(text, word);
}

static void read_sampler(const collada *c, uint32_t effect, uint32_t texture, sward_map *map) {
    static const char *const tags[] = {"wrap_s", "wrap_t"};
    const uint32_t sampler = first_with(c, collada_within(c, effect, "newparam"), "newparam", "sid",
                                        collada_attribute(c, texture, "texture"));
    for (size_t i = 0; i < SWARD_COUNT(tags); i++)
        if (says(c, sampler, tags[i], "MIRROR"))
            map->wrap[i] = SWARD_WRAP_MIRROR;
        else if (says(c, sampler, tags[i], "CLAMP") || says(c, sampler, tags[i], "BORDER"))
            map->wrap[i] = SWARD_WRAP_CLAMP;
    map->is_nearest = says(c, sampler, "magfilter", "NEAREST");
}

/* Some exporters count their UV sets from 1. */
static long first_uv_set(const collada *c, uint32_t geometry) {
    static const char *const kinds[] = {"triangles", "polylist", "polygons"};
    for (size_t i = 0; i < SWARD_COUNT(kinds); i++) {
        const uint32_t inputs = collada_child(c, collada_within(c, geometry, kinds[i]), "input");
        const uint32_t input = first_with(c, inputs, "input", "semantic", "TEXCOORD");
        if (input != SWARD_NONE)
            return strtol(collada_attribute(c, input, "set"), NULL, 10);
    }
    return 0;
}

/* It goes by the material's first use. */
static void read_uv_set(const collada *c, uint32_t material, uint32_t texture, sward_map *map) {
    const uint32_t use = name_index_find(&c->material_uses, collada_attribute(c, material, "id"));
    const uint32_t binding =
        first_with(c, collada_child(c, use, "bind_vertex_input"), "bind_vertex_input", "semantic",
                   collada_attribute(c, texture, "texcoord"));
    if (binding == SWARD_NONE)
        return;
    const uint32_t instance = parent_of(c, parent_of(c, parent_of(c, use)));
    const long first = first_uv_set(c, collada_target(c, instance));
    const long set = strtol(collada_attribute(c, binding, "input_set"), NULL, 10);
    map->uv_set =
        first >= 0 && set > first && set - first < SWARD_UV_SETS ? (uint32_t)(set - first) : 0;
}

void collada_mend_look(const collada *c, uint32_t index, sward_model *model, look *to) {
    static const char *const tags[] = {[LOOK_COLOUR] = "diffuse",
                                       [LOOK_OPACITY] = "transparent",
                                       [LOOK_BUMP] = "bump",
                                       [LOOK_EMISSION] = "emission"};
    if (index >= c->materials.count)
        return;
    const uint32_t material = c->materials.items[index].number;
    const uint32_t effect = collada_target(c, collada_child(c, material, "instance_effect"));
    if (collada_name(c, material, NULL))
        to->material.name = sward_model_string(model, collada_name(c, material, NULL));
    to->material.is_double_sided = !says(c, effect, "double_sided", "0");
    for (size_t i = 0; i < SWARD_COUNT(tags); i++) {
        const uint32_t texture = collada_child(c, collada_within(c, effect, tags[i]), "texture");
        if (texture != SWARD_NONE) {
            read_sampler(c, effect, texture, &to->layers[i]);
            read_uv_set(c, material, texture, &to->layers[i]);
        }
    }
}
