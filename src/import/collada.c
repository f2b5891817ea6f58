#include "import/collada.h"

#include <stdlib.h>
#include <string.h>

#include "import/views.h"
#include "import/words.h"
#include "lib/base/limits.h"

static uint32_t first_from(const collada *c, uint32_t element, const char *tag) {
    while (element != SWARD_NONE && strcmp(sward_xml_name(&c->xml, element), tag) != 0)
        element = c->xml.nodes.items[element].next;
    return element;
}

uint32_t collada_child(const collada *c, uint32_t element, const char *tag) {
    return element == SWARD_NONE ? SWARD_NONE
                                 : first_from(c, c->xml.nodes.items[element].first_child, tag);
}

uint32_t collada_next(const collada *c, uint32_t element, const char *tag) {
    return element == SWARD_NONE ? SWARD_NONE
                                 : first_from(c, c->xml.nodes.items[element].next, tag);
}

/* Elements are numbered in the file's order, so the descendants of one follow it in a run. */
uint32_t collada_within(const collada *c, uint32_t element, const char *tag) {
    if (element == SWARD_NONE)
        return SWARD_NONE;
    for (uint32_t i = element + 1;
         i < c->xml.nodes.count && c->xml.nodes.items[i].parent >= element; i++)
        if (!strcmp(sward_xml_name(&c->xml, i), tag))
            return i;
    return SWARD_NONE;
}

uint32_t collada_target(const collada *c, uint32_t instance) {
    const char *url = instance == SWARD_NONE ? NULL : sward_xml_attribute(&c->xml, instance, "url");
    return url && url[0] == '#' ? name_index_find(&c->ids, url + 1) : SWARD_NONE;
}

/* "" if it has none. */
static const char *collada_attribute(const collada *c, uint32_t element, const char *name) {
    const char *value = element == SWARD_NONE ? NULL : sward_xml_attribute(&c->xml, element, name);
    return value ? value : "";
}

const char *collada_name(const collada *c, uint32_t element, const char *otherwise) {
    const char *name = element == SWARD_NONE ? NULL : sward_xml_attribute(&c->xml, element, "name");
    return name && name[0] ? name : otherwise;
}

void collada_numbers(const collada *c, uint32_t element, const char *tag, float *values,
                     size_t count) {
    const uint32_t found = collada_within(c, element, tag);
    if (found == SWARD_NONE || !c->xml.nodes.items[found].text.count)
        return;
    const sward_buffer *text = &c->xml.nodes.items[found].text;
    span rest = {text->items, SWARD_END(*text)};
    for (size_t i = 0; i < count; i++)
        span_take_number(&rest, &values[i]);
}

/* assimp also lets an instance refer to a node by its name. */
static uint32_t instanced_node(const collada *c, uint32_t instance) {
    const uint32_t target = collada_target(c, instance);
    const char *url = sward_xml_attribute(&c->xml, instance, "url");
    if (!url || !url[0] || (target != SWARD_NONE && first_from(c, target, "node") == target))
        return target;
    const uint32_t named = name_index_find(&c->nodes, url + 1);
    return named == SWARD_NONE ? target : named;
}

static bool check_tree(const collada *c, uint32_t element, size_t depth, size_t *total,
                       sward_error *error) {
    if (depth > SWARD_MAX_XML_DEPTH)
        return SWARD_FAIL_AT_NODE(error, &c->xml, element,
                                  "a node holds itself, or lies over %d deep", SWARD_MAX_XML_DEPTH);
    if (++*total > SWARD_MODEL_MAX_NODES)
        return SWARD_FAIL_AT_NODE(error, &c->xml, element,
                                  "there are over %d nodes, counting every instance",
                                  SWARD_MODEL_MAX_NODES);
    for (uint32_t i = c->xml.nodes.items[element].first_child; i != SWARD_NONE;
         i = c->xml.nodes.items[i].next) {
        const char *tag = sward_xml_name(&c->xml, i);
        const uint32_t child = !strcmp(tag, "node")            ? i
                               : !strcmp(tag, "instance_node") ? instanced_node(c, i)
                                                               : SWARD_NONE;
        if (child != SWARD_NONE && !check_tree(c, child, depth + 1, total, error))
            return false;
    }
    return true;
}

static bool check_count(const collada *c, uint32_t element, size_t file_size, sward_error *error) {
    const char *count = sward_xml_attribute(&c->xml, element, "count");
    return !count || strtoull(count, NULL, 10) <= file_size ||
           SWARD_FAIL_AT_NODE(error, &c->xml, element,
                              "<%s> has a count of %.24s, which is more than the file can hold",
                              sward_xml_name(&c->xml, element), count);
}

/* Only short texts are read from here, and assimp is about to make its own copy of the long. */
static void drop_bulk(collada *c, uint32_t element) {
    const char *tag = sward_xml_name(&c->xml, element);
    if (!strcmp(tag, "float_array") || !strcmp(tag, "p"))
        sward_buffer_destroy(&c->xml.nodes.items[element].text);
}

static bool index_element(collada *c, uint32_t element) {
    const char *tag = sward_xml_name(&c->xml, element);
    const char *id = sward_xml_attribute(&c->xml, element, "id");
    const char *target = sward_xml_attribute(&c->xml, element, "target");
    if (target && target[0] == '#' && !strcmp(tag, "instance_material"))
        return SWARD_PUSH(c->material_uses, (named_number){target + 1, element});
    if (id && !strcmp(tag, "material") && !SWARD_PUSH(c->materials, (named_number){id, element}))
        return false;
    if (!strcmp(tag, "node") &&
        !SWARD_PUSH(c->nodes, (named_number){collada_name(c, element, ""), element}))
        return false;
    return !id || SWARD_PUSH(c->ids, (named_number){id, element});
}

bool collada_read(const sward_buffer *text, collada *c, sward_error *error) {
    *c = (collada){0};
    if (!sward_xml_read(text->items, text->count, &c->xml, error))
        return false;
    for (uint32_t i = 0; i < c->xml.nodes.count; i++) {
        if (!index_element(c, i))
            return SWARD_FAIL_MEMORY(error);
        if (!check_count(c, i, text->count, error))
            return false;
        drop_bulk(c, i);
    }
    name_index_sort(&c->ids);
    name_index_sort(&c->nodes);
    name_index_sort(&c->materials);
    name_index_sort(&c->material_uses);
    c->scene =
        collada_target(c, collada_child(c, collada_child(c, 0, "scene"), "instance_visual_scene"));
    size_t total = 0;
    return c->scene == SWARD_NONE
               ? SWARD_FAIL_AT_NODE(error, &c->xml, 0, "there is no <scene> with a visual scene")
               : check_tree(c, c->scene, 0, &total, error);
}

static bool agree(const collada *c, uint32_t a, uint32_t b, const char *name) {
    return !strcmp(collada_attribute(c, a, name), collada_attribute(c, b, name));
}

/* assimp joins the values of two inputs for one thing, as when a mesh's <vertices> and its faces
 * both have UVs. Gives the one of the two that can go, if this input of the faces repeats another.
 */
static uint32_t find_spare(const collada *c, uint32_t input) {
    enum { MOST_INPUTS = 16 };
    const uint32_t faces = c->xml.nodes.items[input].parent;
    const uint32_t mesh = c->xml.nodes.items[faces].parent;
    const uint32_t first = collada_child(c, faces, "input");
    const char *source = collada_attribute(c, first, "source");
    const uint32_t vertices =
        source[0] && mesh != SWARD_NONE ? name_index_find(&c->ids, source + 1) : SWARD_NONE;
    uint32_t other = vertices != faces && first_from(c, vertices, "vertices") == vertices
                         ? collada_child(c, vertices, "input")
                         : SWARD_NONE;
    for (size_t i = 0; other != SWARD_NONE && i < MOST_INPUTS;
         i++, other = collada_next(c, other, "input")) {
        if (!agree(c, input, other, "semantic"))
            continue;
        if (agree(c, input, other, "source") && agree(c, input, first, "offset"))
            return input;
        if (strtol(collada_attribute(c, input, "set"), NULL, 10) ==
            strtol(collada_attribute(c, other, "set"), NULL, 10))
            return other;
    }
    return SWARD_NONE;
}

/* assimp passes over an input whose semantic it does not know. */
static void spoil_spare_inputs(const collada *c, char *text) {
    for (uint32_t i = 1; i < c->xml.nodes.count; i++) {
        const uint32_t spare =
            !strcmp(sward_xml_name(&c->xml, i), "input") ? find_spare(c, i) : SWARD_NONE;
        char *semantic = spare == SWARD_NONE || !collada_attribute(c, spare, "semantic")[0]
                             ? NULL
                             : strstr(text + c->xml.nodes.items[spare].offset, "semantic");
        char *quote = semantic ? strpbrk(semantic, "\"'") : NULL;
        if (quote && quote[1])
            quote[1] = '_';
    }
}

bool collada_tidy(const collada *c, const sward_buffer *original, sward_buffer *tidy,
                  sward_error *error) {
    sward_buffer copy = {0};
    const sward_buffer *text = &copy;
    sward_buffer_add(&copy, original->items, original->count);
    if (copy.failed)
        return SWARD_FAIL_MEMORY(error);
    spoil_spare_inputs(c, copy.items);
    /* The declaration may name the encoding that the text had before it was decoded. */
    const char *declared = strncmp(text->items, "<?xml", 5) ? NULL : strstr(text->items, "?>");
    const char *at = declared ? declared + 2 : text->items;
    for (const char *close; (close = strchr(at, '>'));) {
        const char *next = close + 1 + strspn(close + 1, " \t\r\n");
        next = *next && strchr("0123456789+-.", *next) ? next : close + 1;
        sward_buffer_add(tidy, at, (size_t)(close + 1 - at));
        at = next;
    }
    sward_buffer_add(tidy, at, (size_t)(text->items + text->count - at));
    sward_buffer_destroy(&copy);
    return !tidy->failed || SWARD_FAIL_MEMORY(error);
}

void collada_destroy(collada *c) {
    sward_xml_destroy(&c->xml);
    sward_free(c->ids.items);
    sward_free(c->nodes.items);
    sward_free(c->materials.items);
    sward_free(c->material_uses.items);
    *c = (collada){0};
}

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

#define RADIANS ((float)(SWARD_PI / 180))

static float number(const collada *c, uint32_t element, const char *tag, float otherwise) {
    collada_numbers(c, element, tag, &otherwise, 1);
    return otherwise;
}

static const char *name_of(const collada *c, uint32_t element, uint32_t node, sward_model *model) {
    const char *own = collada_name(c, element, NULL);
    return own ? sward_model_string(model, own) : model->nodes.items[node].name;
}

/* A camera gives any two of its width, its height and their ratio, or one alone. Then this is 0. */
static float aspect_of(const collada *c, uint32_t optics) {
    const float width = number(c, optics, "xmag", tanf(number(c, optics, "xfov", 0) * RADIANS / 2));
    const float height =
        number(c, optics, "ymag", tanf(number(c, optics, "yfov", 0) * RADIANS / 2));
    return number(c, optics, "aspect_ratio", height > 0 ? width / height : 0);
}

static bool add_camera(const collada *c, uint32_t element, uint32_t node, sward_model *model) {
    const uint32_t optics = collada_within(c, element, "technique_common");
    const uint32_t unit = collada_child(c, collada_child(c, 0, "asset"), "unit");
    const char *meter = unit == SWARD_NONE ? NULL : sward_xml_attribute(&c->xml, unit, "meter");
    float metres = 1;
    if (meter)
        span_take_number(&(span){meter, meter + strlen(meter)}, &metres);
    const float given = aspect_of(c, optics);
    const float aspect = given > 0 ? given : 1;
    const float from_x = vertical_fov(number(c, optics, "xfov", 0) * RADIANS, aspect) / RADIANS;
    const sward_camera camera = {
        .name = name_of(c, element, node, model),
        .node = node,
        .fov = number(c, optics, "yfov", from_x) * RADIANS,
        .half_height = number(c, optics, "ymag", number(c, optics, "xmag", 0) / aspect) * metres,
        .near = number(c, optics, "znear", 0) * metres,
        .far = number(c, optics, "zfar", 0) * metres,
        .half_width = number(c, optics, "xmag", number(c, optics, "ymag", 0) * given) * metres,
        .aspect = given,
    };
    return views_add_camera(model, camera);
}

static bool add_light(const collada *c, uint32_t element, uint32_t node, sward_model *model) {
    static const char *const tags[] = {
        [SWARD_SUN] = "directional", [SWARD_LAMP] = "point", [SWARD_SPOT] = "spot"};
    for (sward_light_kind kind = 0; kind < SWARD_COUNT(tags); kind++) {
        const uint32_t shape =
            collada_child(c, collada_child(c, element, "technique_common"), tags[kind]);
        if (shape == SWARD_NONE)
            continue;
        sward_light light = {name_of(c, element, node, model), node, kind, .colour = {1, 1, 1}};
        collada_numbers(c, shape, "color", light.colour, 3);
        for (size_t i = 0; i < 3; i++)
            light.colour[i] *= number(c, element, "intensity", 1);
        light.outer = number(c, shape, "falloff_angle", 180) / 2 * RADIANS;
        /* Blender writes the share of the cone that is soft. */
        light.inner = light.outer * (1 - number(c, shape, "falloff_exponent", 0));
        return views_add_light(model, light);
    }
    return true;
}

bool collada_add_views(const collada *c, uint32_t element, uint32_t node, sward_model *model) {
    for (uint32_t i = collada_child(c, element, "instance_camera"); i != SWARD_NONE;
         i = collada_next(c, i, "instance_camera"))
        if (collada_target(c, i) != SWARD_NONE && !add_camera(c, collada_target(c, i), node, model))
            return false;
    for (uint32_t i = collada_child(c, element, "instance_light"); i != SWARD_NONE;
         i = collada_next(c, i, "instance_light"))
        if (!add_light(c, collada_target(c, i), node, model))
            return false;
    return true;
}
