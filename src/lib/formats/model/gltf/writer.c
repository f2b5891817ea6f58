#include "lib/formats/model/gltf/writer.h"

#include <float.h>
#include <string.h>

#include "lib/base/decompose.h"
#include "lib/formats/json_text.h"
#include "lib/formats/model/gltf/gltf.h"
#include "lib/formats/model/gltf/numbers.h"
#include "lib/formats/model/model_image.h"
#include "lib/model/tangents.h"

/* Writes it unless it has been, and gives its index in the file. */
static uint32_t sward_gltf_write_image(sward_gltf_writer *w, uint32_t index) {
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

/* glTF has no sheared texture transform. Where all the maps on a UV set share one, it goes into the
 * vertices instead, and this gives one of those maps. Otherwise null. */
static const sward_map *sward_gltf_baked_map(const sward_model_material *material,
                                             uint32_t uv_set) {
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

/* glTF takes only unit directions, a tangent's sign as 1 or -1, and colours from 0 to 1. */
static void mend(sward_attribute attribute, float value[4]) {
    if (attribute == SWARD_NORMAL || attribute == SWARD_TANGENT) {
        const sward_vec3 direction = sward_vec3_of(value);
        const sward_vec3 any = {attribute == SWARD_TANGENT, attribute == SWARD_NORMAL, 0};
        sward_vec3_store(isnormal(sward_vec3_length(direction)) ? sward_vec3_unit(direction) : any,
                         value);
        value[3] = value[3] < 0 ? -1 : 1;
    }
    for (size_t c = 0; attribute == SWARD_COLOUR && c < 4; c++)
        value[c] = sward_clampf(value[c], 0, 1);
}

/* One that the primitive lacks is written as zeros. */
static size_t add_attribute(sward_gltf_writer *w, const sward_primitive *p,
                            sward_attribute attribute) {
    const size_t width = sward_attribute_width(attribute);
    const sward_map *baked =
        attribute < SWARD_UV
            ? NULL
            : sward_gltf_baked_map(&w->model->materials.items[p->material], attribute - SWARD_UV);
    sward_bounds b = SWARD_NO_BOUNDS;
    for (size_t i = 0; i < p->vertex_count; i++) {
        float value[4] = {0};
        if (p->attributes[attribute])
            memcpy(value, p->attributes[attribute] + i * width, width * sizeof *value);
        if (baked)
            sward_map_apply(baked, value, value);
        mend(attribute, value);
        b = sward_bounds_with(b, sward_vec3_of(value));
        for (size_t c = 0; c < width; c++)
            sward_glb_add_float(&w->glb, value[c]);
    }
    const double bounds[6] = {b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z};
    return sward_glb_end_accessor(&w->glb, SWARD_GLB_FLOAT, width, p->vertex_count,
                                  attribute == SWARD_POSITION ? bounds : NULL);
}

size_t sward_gltf_write_indices(sward_glb *glb, const sward_primitive *p) {
    const bool are_short = p->vertex_count <= UINT16_MAX;
    for (size_t i = 0; i < p->index_count; i++)
        sward_glb_add_whole(glb, p->indices[i], are_short ? 2 : 4);
    return sward_glb_end_accessor(glb, are_short ? SWARD_GLB_UINT16 : SWARD_GLB_UINT32, 1,
                                  p->index_count, NULL);
}

/* UV sets are numbered with no gap, as far as any map needs. */
static bool is_wanted(const sward_model *model, const sward_primitive *p,
                      sward_attribute attribute) {
    if (attribute < SWARD_UV || p->ground.is_lines)
        return p->attributes[attribute] &&
               (attribute != SWARD_TANGENT || p->attributes[SWARD_NORMAL]);
    const sward_model_material *material = &model->materials.items[p->material];
    for (sward_attribute later = attribute; later < SWARD_ATTRIBUTES; later++)
        if (p->attributes[later])
            return true;
    for (const sward_map *map = material->maps; map < material->maps + SWARD_MAPS; map++)
        if (map->image != SWARD_NONE && SWARD_UV + map->uv_set >= attribute)
            return true;
    return false;
}

static void write_bytes(sward_glb *glb, const char *name, const uint8_t *values, size_t count,
                        sward_glb_component component, sward_buffer *out) {
    if (!values)
        return;
    sward_buffer_add(&glb->bytes, values, 4 * count);
    sward_json_key(out, name);
    sward_buffer_format(out, "%zu", sward_glb_end_accessor(glb, component, 4, count, NULL));
}

static void write_ground(sward_glb *glb, const sward_primitive *p, sward_buffer *out) {
    const sward_ground_data *ground = &p->ground;
    const size_t count = p->vertex_count;
    write_bytes(glb, "_MATERIAL_IDS", ground->material_ids, count, SWARD_GLB_UINT8, out);
    write_bytes(glb, "_MATERIAL_WEIGHTS", ground->material_weights, count, SWARD_GLB_FRACTION8,
                out);
    if (!ground->colours)
        return;
    for (const uint8_t *rgba = ground->colours; rgba < ground->colours + 4 * count; rgba += 4)
        sward_glb_add_colour(glb, rgba, rgba[3]);
    sward_json_key(out, sward_gltf_attribute_name(SWARD_COLOUR));
    sward_buffer_format(out, "%zu",
                        sward_glb_end_accessor(glb, SWARD_GLB_FRACTION16, 4, count, NULL));
}

static void write_primitive(sward_gltf_writer *w, const sward_primitive *p, sward_buffer *out) {
    enum { LINES = 1 };
    sward_json_comma(out);
    sward_buffer_text(out, "{");
    if (p->ground.is_lines)
        sward_buffer_format(out, "\"mode\":%d,", LINES);
    if (p->material != SWARD_NONE)
        sward_buffer_format(out, "\"material\":%lu,", (unsigned long)p->material);
    sward_buffer_format(out, "\"indices\":%zu,\"attributes\":{",
                        sward_gltf_write_indices(&w->glb, p));
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++) {
        if (is_wanted(w->model, p, a)) {
            sward_json_key(out, sward_gltf_attribute_name(a));
            sward_buffer_format(out, "%zu", add_attribute(w, p, a));
        }
    }
    write_ground(&w->glb, p, out);
    sward_buffer_text(out, "}");
    sward_glb_extras(out, p->extras);
    sward_buffer_text(out, "}");
}

/* Without tangents, each reader would light a normal map in its own way. */
static void write_with_tangents(sward_gltf_writer *w, const sward_primitive *p, uint32_t uv_set,
                                sward_buffer *out) {
    const sward_attribute uvs = (sward_attribute)(SWARD_UV + uv_set);
    sward_primitive copy;
    if (sward_primitive_copy(p, &copy) && sward_primitive_give_normals(&copy) &&
        (copy.attributes[uvs] || sward_primitive_add(&copy, uvs)) &&
        sward_primitive_make_tangents(&copy, uv_set))
        write_primitive(w, &copy, out);
    else
        out->failed = true;
    sward_primitive_destroy(&copy);
}

bool sward_gltf_write_mesh(sward_gltf_writer *w) {
    const size_t mesh = w->meshes.count;
    if (mesh == w->model->meshes.count)
        return false;
    w->glb.bytes.failed |= !SWARD_PUSH(w->meshes, SWARD_NONE);
    if (w->glb.bytes.failed)
        return false;
    const sward_mesh *whole = &w->model->meshes.items[mesh];
    sward_buffer *out = NULL;
    for (uint32_t i = 0; i < whole->count; i++) {
        const sward_primitive *p = &w->model->primitives.items[whole->first + i];
        if (!p->index_count)
            continue;
        if (!out) {
            w->meshes.items[mesh] = (uint32_t)w->glb.counts[SWARD_GLB_MESHES];
            out = sward_glb_next_named(&w->glb, SWARD_GLB_MESHES, whole->name);
            sward_glb_extras(out, whole->extras);
            sward_buffer_text(out, ",\"primitives\":[");
        }
        const sward_map *bump =
            p->ground.is_lines ? NULL
                               : &w->model->materials.items[p->material].maps[SWARD_NORMAL_MAP];
        if (!bump || bump->image == SWARD_NONE ||
            (p->attributes[SWARD_NORMAL] && p->attributes[SWARD_TANGENT]))
            write_primitive(w, p, out);
        else
            write_with_tangents(w, p, bump->uv_set, out);
    }
    if (out)
        sward_buffer_text(out, "]}");
    return true;
}

/* The model's nodes keep their indices. More follow them where glTF needs two for one: a parent for
 * half of a sheared transform, or a child for a second camera or light. */

typedef struct node {
    const char *name;
    uint32_t parent, mesh, camera, light;
    uint32_t first_child, next_sibling;
    sward_transform local;
    const char *extras;
} node;

/* Its room is reserved. */
typedef struct tree {
    node *items;
    uint32_t count;
} tree;

static node *add_node(tree *t, const char *name, uint32_t parent) {
    t->items[t->count] = (node){name,       parent,     SWARD_NONE, SWARD_NONE,
                                SWARD_NONE, SWARD_NONE, SWARD_NONE, .local = SWARD_IDENTITY};
    return &t->items[t->count++];
}

static void build_tree(const sward_gltf_writer *w, tree *t) {
    const sward_model *model = w->model;
    for (size_t i = 0; i < model->nodes.count; i++) {
        const sward_model_node *own = &model->nodes.items[i];
        node *n = add_node(t, own->name, own->parent);
        n->mesh = own->mesh == SWARD_NONE ? SWARD_NONE : w->meshes.items[own->mesh];
        n->local = own->local;
        n->extras = own->extras;
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        node *n = &t->items[i];
        sward_transform outer;
        sward_transform inner;
        if (sward_transform_unshear(&n->local, &outer, &inner)) {
            add_node(t, "shear", n->parent)->local = outer;
            n->parent = t->count - 1;
            n->local = inner;
        }
    }
    for (uint32_t i = 0; i < model->cameras.count; i++) {
        const sward_camera *camera = &model->cameras.items[i];
        node *n = &t->items[camera->node];
        (n->camera == SWARD_NONE ? n : add_node(t, camera->name, camera->node))->camera = i;
    }
    for (uint32_t i = 0; i < model->lights.count; i++) {
        const sward_light *light = &model->lights.items[i];
        node *n = &t->items[light->node];
        (n->light == SWARD_NONE ? n : add_node(t, light->name, light->node))->light = i;
    }
    for (uint32_t i = t->count; i--;) {
        node *n = &t->items[i];
        if (n->parent != SWARD_NONE) {
            n->next_sibling = t->items[n->parent].first_child;
            t->items[n->parent].first_child = i;
        }
    }
}

static void write_unless(sward_buffer *out, const char *key, sward_vec3 v, float usual) {
    if (v.x != usual || v.y != usual || v.z != usual)
        sward_glb_numbers(out, key, (float[3]){v.x, v.y, v.z}, 3);
}

static void write_node(sward_glb *glb, const tree *t, const node *n) {
    sward_buffer *out = sward_glb_next_named(glb, SWARD_GLB_NODES, n->name);
    const sward_placement placement = sward_transform_decompose(&n->local);
    write_unless(out, "translation", placement.move, 0);
    if (sward_vec3_length(sward_vec3_of(placement.turn)) > 0)
        sward_glb_numbers(out, "rotation", placement.turn, 4);
    write_unless(out, "scale", placement.scale, 1);
    for (uint32_t i = n->first_child; i != SWARD_NONE; i = t->items[i].next_sibling)
        sward_buffer_format(out, "%s%lu%s", i == n->first_child ? ",\"children\":[" : ",",
                            (unsigned long)i, t->items[i].next_sibling == SWARD_NONE ? "]" : "");
    if (n->mesh != SWARD_NONE)
        sward_buffer_format(out, ",\"mesh\":%lu", (unsigned long)n->mesh);
    if (n->camera != SWARD_NONE)
        sward_buffer_format(out, ",\"camera\":%lu", (unsigned long)n->camera);
    if (n->light != SWARD_NONE)
        sward_buffer_format(out, ",\"extensions\":{\"KHR_lights_punctual\":{\"light\":%lu}}",
                            (unsigned long)n->light);
    sward_glb_extras(out, n->extras);
    sward_buffer_text(out, "}");
}

/* glTF wants a near plane for a perspective view, and a far one for an orthographic view. */
static void write_camera(sward_glb *glb, const sward_camera *camera) {
    static const float usual_near = 0.01F;
    static const float usual_depth = 1e4F;
    sward_buffer *out = sward_glb_next_named(glb, SWARD_GLB_CAMERAS, camera->name);
    const bool is_flat = camera->fov <= 0;
    const char *kind = is_flat ? "orthographic" : "perspective";
    const float near = camera->near > 0 ? camera->near : is_flat ? 0 : usual_near;
    sward_buffer_format(out, ",\"type\":\"%s\",\"%s\":{", kind, kind);
    if (is_flat) {
        sward_glb_number(out, "xmag",
                         camera->half_width > 0 ? camera->half_width : camera->half_height);
        sward_glb_number(out, "ymag", camera->half_height);
    } else {
        sward_glb_number(out, "yfov", camera->fov);
        if (camera->aspect > 0)
            sward_glb_number(out, "aspectRatio", camera->aspect);
    }
    sward_glb_number(out, "znear", near);
    if (camera->far > near || is_flat)
        sward_glb_number(out, "zfar", camera->far > near ? camera->far : 2 * near + usual_depth);
    sward_glb_extras(out, camera->lens_extras);
    sward_buffer_text(out, "}");
    sward_glb_extras(out, camera->extras);
    sward_buffer_text(out, "}");
}

/* glTF wants a colour of at most 1, and a cone within a hemisphere that is not quite hard. */
static void write_light(sward_glb *glb, const sward_light *light) {
    static const char *const kinds[] = {SWARD_GLTF_LIGHT_KINDS};
    static const float least_angle = 1e-4F;
    sward_buffer *out = sward_glb_next_named(glb, SWARD_GLB_LIGHTS, light->name);
    const float *own = light->colour;
    const float excess = fmaxf(fmaxf(own[0], own[1]), fmaxf(own[2], 1));
    float colour[3];
    for (size_t c = 0; c < 3; c++)
        colour[c] = fmaxf(own[c] / excess, 0);
    sward_buffer_format(out, ",\"type\":\"%s\"", kinds[light->kind]);
    sward_glb_numbers(out, "color", colour, 3);
    sward_glb_number(out, "intensity", sward_clampf(light->strength * excess, 0, FLT_MAX));
    if (light->range > 0 && light->kind != SWARD_SUN)
        sward_glb_number(out, "range", light->range);
    sward_glb_extras(out, light->extras);
    if (light->kind == SWARD_SPOT) {
        const float outer =
            sward_clampf(light->outer, least_angle, (float)(SWARD_PI / 2) - least_angle);
        sward_buffer_text(out, ",\"spot\":{");
        sward_glb_number(out, "innerConeAngle", sward_clampf(light->inner, 0, outer - least_angle));
        sward_glb_number(out, "outerConeAngle", outer);
        sward_glb_extras(out, light->cone_extras);
        sward_buffer_text(out, "}");
    }
    sward_buffer_text(out, "}");
}

/* With their cameras and lights, once the meshes are written. */
static void sward_gltf_write_nodes(sward_gltf_writer *w) {
    const sward_model *model = w->model;
    const size_t most = 2 * model->nodes.count + model->cameras.count + model->lights.count;
    tree t = {sward_alloc(most, sizeof *t.items), 0};
    if (!t.items) {
        w->glb.lists[SWARD_GLB_NODES].failed = true;
        return;
    }
    build_tree(w, &t);
    for (uint32_t i = 0; i < t.count; i++) {
        write_node(&w->glb, &t, &t.items[i]);
        if (t.items[i].parent == SWARD_NONE)
            sward_buffer_format(sward_glb_next(&w->glb, SWARD_GLB_ROOTS), "%lu", (unsigned long)i);
    }
    for (size_t i = 0; i < model->cameras.count; i++)
        write_camera(&w->glb, &model->cameras.items[i]);
    for (size_t i = 0; i < model->lights.count; i++)
        write_light(&w->glb, &model->lights.items[i]);
    sward_free(t.items);
}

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
    } all[] = {{"EXT_meshopt_compression", w->glb.unpacked_size > 0},
               {"KHR_lights_punctual", w->model->lights.count > 0},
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
    if (w->glb.unpacked_size)
        sward_buffer_text(out, ",\"extensionsRequired\":[\"EXT_meshopt_compression\"]");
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
        if (model->images.items[i].last_mark) /* the user's work, though nothing may use it now */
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
