#include <string.h>

#include "lib/formats/json_text.h"
#include "lib/formats/model/gltf/accessor.h"
#include "lib/formats/model/gltf/materials.h"
#include "lib/formats/model/gltf/numbers.h"
#include "lib/formats/model/gltf/rewriter.h"
#include "lib/formats/model/gltf/views.h"
#include "lib/formats/model/model_image.h"

/* The file as a whole, its images and its materials. The views are packed afresh into one buffer,
 * so that an image leaves no old bytes behind. */

void sward_gltf_copy_members(sward_gltf_rewriter *r, sward_gltf_value object,
                             const char *const *except, sward_buffer *out) {
    for (sward_gltf_value at = sward_json_first(sward_gltf_as(&r->g, object, SWARD_JSON_OBJECT));
         at; at = sward_json_next(at)) {
        if (!sward_gltf_is_among(sward_json_name(&r->g.tree, at), except)) {
            sward_json_comma(out);
            sward_json_copy(&r->g.tree, at, true, out);
        }
    }
}

static void copy_list(sward_gltf_rewriter *r, sward_gltf_list from, sward_glb_list to) {
    for (uint32_t i = 0; i < r->g.lists[from].count; i++)
        sward_json_copy(&r->g.tree, r->g.lists[from].items[i].json, false,
                        sward_glb_next(&r->w.glb, to));
}

/* Null if the model never had it, or has dropped it. Serials rise with the index. */
static const sward_model_image *image_of(const sward_gltf_rewriter *r,
                                         const sward_gltf_item *item) {
    const sward_model *model = r->w.model;
    for (size_t i = item->made == SWARD_NONE ? 0 : (size_t)item->made + 1; i--;)
        if (i < model->images.count && model->images.items[i].serial <= item->made)
            return model->images.items[i].serial == item->made ? &model->images.items[i] : NULL;
    return NULL;
}

static const sward_gltf_item *view_of(sward_gltf_rewriter *r, const sward_gltf_item *image) {
    return sward_gltf_follow(&r->g, image->json, "bufferView", SWARD_GLTF_VIEWS);
}

static void add_png(sward_gltf_rewriter *r, const sward_model_image *image) {
    r->w.glb.bytes.failed |= !sward_model_image_png(image, &r->w.glb.bytes, NULL);
}

/* A compressed view is written as it was unpacked, so what says how it was packed must go. */
static bool is_packed(sward_gltf_rewriter *r, const sward_gltf_item *view) {
    bool is_so = false;
    for (sward_gltf_value at = sward_json_first(sward_gltf_object(&r->g, view->json, "extensions"));
         at; at = sward_json_next(at))
        is_so |= sward_json_member(&r->g.tree, at, "buffer") != NULL;
    return is_so;
}

static void write_views(sward_gltf_rewriter *r) {
    sward_gltf *g = &r->g;
    const sward_model_image **marked = sward_gltf_alloc(
        g, g->root, g->lists[SWARD_GLTF_VIEWS].count, sizeof(const sward_model_image *));
    for (uint32_t i = 0; marked && i < g->lists[SWARD_GLTF_IMAGES].count; i++) {
        const sward_gltf_item *item = &g->lists[SWARD_GLTF_IMAGES].items[i];
        const sward_model_image *image = image_of(r, item);
        const sward_gltf_item *view = image && image->last_mark ? view_of(r, item) : NULL;
        if (view)
            marked[view->index] = image;
    }
    for (uint32_t i = 0; marked && i < g->lists[SWARD_GLTF_VIEWS].count; i++) {
        const sward_gltf_item *view = &g->lists[SWARD_GLTF_VIEWS].items[i];
        sward_cursor bytes;
        if (marked[i])
            add_png(r, marked[i]);
        else if (sward_gltf_open_view(g, view, &bytes))
            sward_buffer_add(&r->w.glb.bytes, bytes.bytes + bytes.at, sward_cursor_left(&bytes));
        sward_buffer *out = sward_glb_open_view(&r->w.glb);
        SWARD_GLTF_COPY_EXCEPT(r, view->json, out, "buffer", "byteOffset", "byteLength",
                               is_packed(r, view) ? "extensions" : NULL);
        sward_buffer_text(out, "}");
    }
    sward_free((void *)marked);
}

/* What was in the file stays as it was, unless it is marked. Side files come in. `views` is by the
 * model's image, which several of the file's may share. */
static void write_image(sward_gltf_rewriter *r, const sward_gltf_item *item, uint32_t *views) {
    const sward_model_image *image = image_of(r, item);
    const size_t index = image ? (size_t)(image - r->w.model->images.items) : 0;
    const sward_buffer *file = image ? &image->file : &r->original->side_images[item->index];
    const bool is_marked = image && image->last_mark;
    sward_buffer *out = sward_glb_next(&r->w.glb, SWARD_GLB_IMAGES);
    if (image && r->w.images[index] == SWARD_NONE)
        r->w.images[index] = item->index;
    if (!is_marked && (!file->count || (image && !image->sources[0]))) {
        sward_json_copy(&r->g.tree, item->json, false, out);
        return;
    }
    const char *type = is_marked ? NULL : sward_gltf_media_type(file);
    const sward_gltf_item *own = view_of(r, item);
    uint32_t view = own ? own->index : image ? views[index] : SWARD_NONE;
    if (view == SWARD_NONE) {
        if (type || !image)
            sward_buffer_add(&r->w.glb.bytes, file->items, file->count);
        else
            add_png(r, image);
        view = (uint32_t)sward_glb_end_view(&r->w.glb, 0);
    }
    if (image)
        views[index] = view;
    sward_buffer_format(out, "{\"bufferView\":%lu,\"mimeType\":\"%s\"", (unsigned long)view,
                        type ? type : "image/png");
    SWARD_GLTF_COPY_EXCEPT(r, item->json, out, "bufferView", "mimeType", "uri");
    sward_buffer_text(out, "}");
}

/* A marked image is a PNG, and no other form of it has the marks. */
static void write_textures(sward_gltf_rewriter *r) {
    for (uint32_t i = 0; i < r->g.lists[SWARD_GLTF_TEXTURES].count; i++) {
        const sward_gltf_item *texture = &r->g.lists[SWARD_GLTF_TEXTURES].items[i];
        const sward_gltf_item *item = sward_json_member(&r->g.tree, texture->json, "extensions")
                                          ? sward_gltf_source_of(&r->g, texture)
                                          : NULL;
        const sward_model_image *image = item ? image_of(r, item) : NULL;
        sward_buffer *out = sward_glb_next(&r->w.glb, SWARD_GLB_TEXTURES);
        if (!image || !image->last_mark) {
            sward_json_copy(&r->g.tree, texture->json, false, out);
            continue;
        }
        sward_buffer_format(out, "{\"source\":%lu", (unsigned long)item->index);
        SWARD_GLTF_COPY_EXCEPT(r, texture->json, out, "source", "extensions");
        sward_buffer_text(out, "}");
    }
}

static void write_images(sward_gltf_rewriter *r) {
    uint32_t *views = sward_gltf_make_numbers(r->w.model->images.count);
    r->w.glb.bytes.failed |= !views;
    for (uint32_t i = 0; views && i < r->g.lists[SWARD_GLTF_IMAGES].count; i++)
        write_image(r, &r->g.lists[SWARD_GLTF_IMAGES].items[i], views);
    sward_free(views);
}

/* Whether one of a material's maps must be written anew. */
static bool sward_gltf_map_has_changed(const sward_gltf_rewriter *r, uint32_t material,
                                       sward_map_kind kind) {
    const sward_map *was = &r->original->materials[material].maps[kind];
    const sward_map *now = &r->w.model->materials.items[material].maps[kind];
    return now->image != SWARD_NONE && (r->w.model->images.items[now->image].serial != was->image ||
                                        now->wrap[0] != was->wrap[0]);
}

/* The key of a map that has changed, which has now been written, or else "". */
static const char *write_new_map(sward_gltf_rewriter *r, uint32_t material, sward_map_kind kind,
                                 const char *key) {
    if (!sward_gltf_map_has_changed(r, material, kind))
        return "";
    sward_gltf_write_map(&r->w, &r->w.model->materials.items[material], kind, key);
    return key;
}

static void write_surface(sward_gltf_rewriter *r, uint32_t material, sward_gltf_value json,
                          bool is_glossy, sward_buffer *out) {
    const char *factor_key = is_glossy ? "diffuseFactor" : "baseColorFactor";
    float factor[4] = {1, 1, 1, 1};
    sward_gltf_numbers(&r->g, json, factor_key, factor, 4);
    const sward_model *model = r->w.model;
    const uint32_t image = model->materials.items[material].maps[SWARD_COLOUR_MAP].image;
    const bool is_replaced =
        image != SWARD_NONE && model->images.items[image].serial !=
                                   r->original->materials[material].maps[SWARD_COLOUR_MAP].image;
    sward_buffer_text(out, "{");
    if (is_replaced)
        sward_glb_numbers(out, factor_key, (float[4]){1, 1, 1, factor[3]}, 4);
    const char *colour = write_new_map(r, material, SWARD_COLOUR_MAP,
                                       is_glossy ? "diffuseTexture" : "baseColorTexture");
    const char *surface = write_new_map(r, material, SWARD_SURFACE_MAP, "metallicRoughnessTexture");
    SWARD_GLTF_COPY_EXCEPT(r, json, out, colour, surface, is_replaced ? factor_key : NULL);
    sward_buffer_text(out, "}");
}

static void write_changed_material(sward_gltf_rewriter *r, const sward_gltf_item *item,
                                   sward_buffer *out) {
    static const char *const alpha_modes[] = {SWARD_GLTF_ALPHA_MODES};
    const sward_model_material *now = &r->w.model->materials.items[item->made];
    const bool is_cleared = now->alpha_mode != r->original->materials[item->made].alpha_mode;
    sward_gltf_value glossy = sward_gltf_extension(&r->g, item->json, SWARD_GLTF_GLOSSY);
    sward_buffer_text(out, glossy ? "{\"extensions\":{\"" SWARD_GLTF_GLOSSY "\":"
                                  : "{\"pbrMetallicRoughness\":");
    write_surface(r, item->made,
                  glossy ? glossy : sward_gltf_object(&r->g, item->json, "pbrMetallicRoughness"),
                  glossy, out);
    if (glossy) {
        SWARD_GLTF_COPY_EXCEPT(r, sward_gltf_object(&r->g, item->json, "extensions"), out,
                               SWARD_GLTF_GLOSSY);
        sward_buffer_text(out, "}");
    }
    const char *normal = write_new_map(r, item->made, SWARD_NORMAL_MAP, "normalTexture");
    const char *emission = write_new_map(r, item->made, SWARD_EMISSION_MAP, "emissiveTexture");
    const char *occlusion = write_new_map(r, item->made, SWARD_OCCLUSION_MAP, "occlusionTexture");
    if (is_cleared)
        sward_buffer_format(out, ",\"alphaMode\":\"%s\",\"doubleSided\":true",
                            alpha_modes[now->alpha_mode]);
    SWARD_GLTF_COPY_EXCEPT(r, item->json, out, glossy ? "extensions" : "pbrMetallicRoughness",
                           normal, emission, occlusion, is_cleared ? "alphaMode" : NULL,
                           "doubleSided");
    sward_buffer_text(out, "}");
}

static bool has_changed(const sward_gltf_rewriter *r, uint32_t material) {
    bool has = false;
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++)
        has |= sward_gltf_map_has_changed(r, material, kind);
    return has;
}

/* Maps that were worked out from specular and gloss cannot be changed as those. */
static bool needs_converting(sward_gltf_rewriter *r, const sward_gltf_item *item) {
    const sward_model_material *now = &r->w.model->materials.items[item->made];
    const uint32_t colours = now->maps[SWARD_COLOUR_MAP].image;
    return r->original->materials[item->made].maps[SWARD_SURFACE_MAP].image != SWARD_NONE &&
           sward_gltf_extension(&r->g, item->json, SWARD_GLTF_GLOSSY) &&
           (has_changed(r, item->made) || (now->metal > 0 && colours != SWARD_NONE &&
                                           r->w.model->images.items[colours].last_mark));
}

static void write_materials(sward_gltf_rewriter *r) {
    uint32_t plain = 0; /* it follows those that were read, if any primitive needed it */
    for (uint32_t i = 0; i < r->g.lists[SWARD_GLTF_MATERIALS].count; i++) {
        const sward_gltf_item *item = &r->g.lists[SWARD_GLTF_MATERIALS].items[i];
        plain += item->made != SWARD_NONE;
        if (item->made != SWARD_NONE && needs_converting(r, item)) {
            sward_gltf_write_material(&r->w, &r->w.model->materials.items[item->made]);
            continue;
        }
        sward_buffer *out = sward_glb_next(&r->w.glb, SWARD_GLB_MATERIALS);
        if (item->made != SWARD_NONE && has_changed(r, item->made))
            write_changed_material(r, item, out);
        else
            sward_json_copy(&r->g.tree, item->json, false, out);
    }
    if (plain < r->w.model->materials.count && has_changed(r, plain)) {
        r->plain_material = (uint32_t)r->w.glb.counts[SWARD_GLB_MATERIALS];
        sward_gltf_write_material(&r->w, &r->w.model->materials.items[plain]);
    }
}

/* Its views are now plain. */
static void list_all_but_meshopt(sward_gltf_rewriter *r, const char *key, sward_buffer *out) {
    static const char *const gone[] = {SWARD_GLTF_MESHOPT, NULL};
    size_t count = 0;
    for (sward_gltf_value at = sward_gltf_first(&r->g, r->g.root, key); at;
         at = sward_json_next(at)) {
        if (sward_gltf_is_among(sward_json_text(&r->g.tree, at), gone))
            continue;
        if (!count++)
            sward_json_key(out, key);
        sward_buffer_text(out, count == 1 ? "[" : ",");
        sward_json_copy(&r->g.tree, at, false, out);
    }
    sward_buffer_text(out, count ? "]" : "");
}

bool sward_gltf_rewrite(const sward_gltf_original *original, const sward_model *model,
                        sward_buffer *out, sward_error *error) {
    sward_gltf_rewriter r = {original, original->file, .plain_material = SWARD_NONE};
    r.g.tree.error = error;
    r.g.allowance = UINT64_MAX;
    sward_buffer json = {.failed = !sward_gltf_writer_create(&r.w, model)};
    if (!json.failed) {
        write_views(&r);
        copy_list(&r, SWARD_GLTF_ACCESSORS, SWARD_GLB_ACCESSORS);
        copy_list(&r, SWARD_GLTF_SAMPLERS, SWARD_GLB_SAMPLERS);
        write_textures(&r);
        write_images(&r);
        write_materials(&r);
        sward_gltf_rewrite_meshes(&r);
        sward_buffer_text(&json, "{");
        SWARD_GLTF_COPY_EXCEPT(&r, r.g.root, &json, "buffers", "bufferViews", "accessors",
                               "samplers", "textures", "images", "materials", "meshes", "nodes",
                               "extensionsUsed", "extensionsRequired");
        list_all_but_meshopt(&r, "extensionsUsed", &json);
        list_all_but_meshopt(&r, "extensionsRequired", &json);
    }
    const bool written = !r.g.failed && sward_glb_pack_onto(&r.w.glb, &json, out, error);
    sward_buffer_destroy(&json);
    sward_gltf_writer_destroy(&r.w);
    return written;
}

/* New UVs in an original's meshes. Where they split or add vertices, all else that a vertex has
 * goes along: joints, weights, morph targets and the user's own attributes. */

/* Primitives may share one long run of vertices. Past this much waste, each gets a run of its own.
 */
enum { MOST_ELEMENTS_A_VERTEX = 4 };

/* A primitive as it was read, and as it is now. */
typedef struct remapping {
    const sward_gltf_vertices *was;
    const sward_primitive *now;
    bool is_rebuilt; /* otherwise its indices and other accessors still serve */
} remapping;

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

static void blend(const remapping *m, const sward_gltf_accessor *from, size_t vertex,
                  bool may_blend, float value[4]) {
    const sward_vertex_origin *origin = &m->now->origins[vertex];
    sward_gltf_get_floats(from, m->was->sources[origin->vertices[0]], value);
    for (size_t k = 0; may_blend && origin->weights[0] < 1 && k < 3; k++) {
        float part[4];
        sward_gltf_get_floats(from, m->was->sources[origin->vertices[k]], part);
        for (size_t c = 0; c < from->width; c++)
            value[c] = (k ? value[c] : 0) + origin->weights[k] * part[c];
    }
}

/* Gives the new accessor of an attribute, or of a morph target's changes to it. */
static size_t gather(sward_gltf_rewriter *r, const remapping *m, sward_gltf_value holder,
                     const char *name) {
    sward_gltf_accessor from;
    if (!sward_gltf_require(&r->g, holder, name) ||
        !sward_gltf_open_accessor(&r->g, holder, name, 1, 4, &from) ||
        !sward_gltf_holds_enough(&r->g, &from, m->was->count))
        return 0;
    const bool is_joints = starts_with(name, "JOINTS_");
    const bool may_blend = !is_joints && !starts_with(name, "WEIGHTS_") && name[0] != '_';
    const bool is_unit =
        holder == m->was->attributes && (!strcmp(name, "NORMAL") || !strcmp(name, "TANGENT"));
    sward_bounds b = SWARD_NO_BOUNDS;
    for (size_t i = 0; i < m->now->vertex_count; i++) {
        float value[4] = {0};
        blend(m, &from, i, may_blend, value);
        if (is_unit && (m->now->origins[i].weights[0] < 1 || from.is_normalised)) {
            sward_vec3_store(sward_vec3_unit(sward_vec3_of(value)), value);
            value[3] = value[3] < 0 ? -1 : 1;
        }
        b = sward_bounds_with(b, sward_vec3_of(value));
        for (size_t c = 0; c < from.width; c++) {
            if (is_joints)
                sward_glb_add_whole(&r->w.glb, (uint32_t)sward_clampf(value[c], 0, UINT16_MAX), 2);
            else
                sward_glb_add_float(&r->w.glb, value[c]);
        }
    }
    const double bounds[6] = {b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z};
    return sward_glb_end_accessor(&r->w.glb, is_joints ? SWARD_GLB_UINT16 : SWARD_GLB_FLOAT,
                                  from.width, m->now->vertex_count,
                                  strcmp(name, "POSITION") == 0 ? bounds : NULL);
}

static size_t add_uvs(sward_gltf_rewriter *r, const remapping *m, const float *uvs) {
    const size_t count = m->is_rebuilt ? m->now->vertex_count : m->was->count;
    float(*placed)[2] = sward_gltf_alloc(&r->g, m->was->primitive, count, sizeof *placed);
    for (size_t i = 0; placed && i < m->now->vertex_count; i++)
        memcpy(placed[m->is_rebuilt ? i : m->was->sources[m->now->origins[i].vertices[0]]],
               uvs + 2 * i, sizeof *placed);
    for (size_t i = 0; placed && i < 2 * count; i++)
        sward_glb_add_float(&r->w.glb, placed[i / 2][i % 2]);
    sward_free(placed);
    return sward_glb_end_accessor(&r->w.glb, SWARD_GLB_FLOAT, 2, count, NULL);
}

/* Writes the sets that the material reads, and gives a bit for each such attribute. A texgen makes
 * only the first, for all the maps. */
static uint32_t write_uvs(sward_gltf_rewriter *r, const remapping *m, sward_buffer *out) {
    const uint32_t material = m->now->material;
    uint32_t written = 0;
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++) {
        const sward_map *map = sward_gltf_map_has_changed(r, material, kind)
                                   ? &r->w.model->materials.items[material].maps[kind]
                                   : &r->original->materials[material].maps[kind];
        const sward_attribute set = (sward_attribute)(SWARD_UV + map->uv_set);
        const float *uvs = m->now->attributes[m->now->attributes[set] ? set : SWARD_UV];
        if (map->image == SWARD_NONE || !uvs || written & 1U << set)
            continue;
        written |= 1U << set;
        sward_json_key(out, sward_gltf_attribute_name(set));
        sward_buffer_format(out, "%zu", add_uvs(r, m, uvs));
    }
    return written;
}

/* Closes the object too. `skipped` has a bit for each attribute that is to be left out. */
static void carry(sward_gltf_rewriter *r, const remapping *m, sward_gltf_value holder,
                  uint32_t skipped, sward_buffer *out) {
    for (sward_gltf_value at = sward_json_first(sward_gltf_as(&r->g, holder, SWARD_JSON_OBJECT));
         at; at = sward_json_next(at)) {
        const char *name = sward_json_name(&r->g.tree, at);
        bool is_skipped = false;
        for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++)
            is_skipped |= skipped & 1U << a && !strcmp(name, sward_gltf_attribute_name(a));
        if (is_skipped)
            continue;
        sward_json_key(out, name);
        if (m->is_rebuilt)
            sward_buffer_format(out, "%zu", gather(r, m, holder, name));
        else
            sward_json_copy(&r->g.tree, at, false, out);
    }
    sward_buffer_text(out, "}");
}

static void write_remapped(sward_gltf_rewriter *r, const remapping *m, sward_buffer *out) {
    /* Tangents for the old UVs would light a normal map wrongly, and a reader can make new ones. */
    const bool is_bumpy =
        r->w.model->materials.items[m->now->material].maps[SWARD_NORMAL_MAP].image != SWARD_NONE;
    const uint32_t stale = is_bumpy ? 1U << SWARD_TANGENT : 0;
    sward_json_key(out, "attributes");
    sward_buffer_text(out, "{");
    carry(r, m, m->was->attributes, stale | write_uvs(r, m, out), out);
    sward_gltf_value first = sward_gltf_first(&r->g, m->was->primitive, "targets");
    for (sward_gltf_value at = first; at; at = sward_json_next(at)) {
        sward_buffer_text(out, at == first ? ",\"targets\":[{" : ",{");
        carry(r, m, at, stale, out);
    }
    sward_buffer_text(out, first ? "]" : "");
    if (m->is_rebuilt)
        sward_buffer_format(out, ",\"indices\":%zu", sward_gltf_write_indices(&r->w.glb, m->now));
    sward_gltf_value extensions = sward_gltf_object(&r->g, m->was->primitive, "extensions");
    if (extensions &&
        extensions->count > (sward_json_member(&r->g.tree, extensions, SWARD_GLTF_DRACO) != NULL)) {
        sward_buffer_text(out, ",\"extensions\":{");
        SWARD_GLTF_COPY_EXCEPT(r, extensions, out, SWARD_GLTF_DRACO);
        sward_buffer_text(out, "}");
    }
    SWARD_GLTF_COPY_EXCEPT(r, m->was->primitive, out, "attributes", "targets", "extensions",
                           m->is_rebuilt ? "indices" : NULL, "mode");
}

/* `m` is null for one that has no triangles. */
static void write_primitive(sward_gltf_rewriter *r, sward_gltf_value json, const remapping *m,
                            sward_buffer *out) {
    sward_json_comma(out);
    sward_buffer_text(out, "{");
    if (m && m->now->origins)
        write_remapped(r, m, out);
    else
        SWARD_GLTF_COPY_EXCEPT(r, json, out, NULL);
    if (m && r->plain_material != SWARD_NONE && !sward_json_member(&r->g.tree, json, "material"))
        sward_buffer_format(out, ",\"material\":%lu", (unsigned long)r->plain_material);
    sward_buffer_text(out, "}");
}

static uint32_t mesh_of(const sward_gltf_rewriter *r, const sward_gltf_instance *instance) {
    return r->w.model->nodes.items[instance->holder].mesh;
}

static void write_mesh(sward_gltf_rewriter *r, const sward_gltf_instance *instance) {
    const sward_model *model = r->w.model;
    const sward_mesh *mesh = &model->meshes.items[mesh_of(r, instance)];
    sward_gltf_value json = r->g.lists[SWARD_GLTF_MESHES].items[instance->mesh].json;
    r->w.meshes.items[mesh_of(r, instance)] = (uint32_t)r->w.glb.counts[SWARD_GLB_MESHES];
    sward_buffer *out = sward_glb_next(&r->w.glb, SWARD_GLB_MESHES);
    sward_buffer_text(out, "{\"primitives\":[");
    uint32_t next = 0;
    for (sward_gltf_value at = sward_gltf_first(&r->g, json, "primitives"); at;
         at = sward_json_next(at)) {
        if (next == mesh->count ||
            r->g.primitives.items[instance->first_primitive + next].primitive != at) {
            write_primitive(r, at, NULL, out);
            continue;
        }
        remapping m = {&r->g.primitives.items[instance->first_primitive + next],
                       .now = &model->primitives.items[mesh->first + next]};
        m.is_rebuilt = m.now->vertex_count != m.was->used ||
                       sward_gltf_extension(&r->g, at, SWARD_GLTF_DRACO) ||
                       m.was->count / MOST_ELEMENTS_A_VERTEX > m.was->used;
        write_primitive(r, at, &m, out);
        next++;
    }
    sward_buffer_text(out, "]");
    SWARD_GLTF_COPY_EXCEPT(r, json, out, "primitives");
    sward_buffer_text(out, "}");
}

static bool is_remapped(const sward_model *model, uint32_t mesh) {
    bool is_so = false;
    for (uint32_t k = 0; k < model->meshes.items[mesh].count; k++)
        is_so |= model->primitives.items[model->meshes.items[mesh].first + k].origins != NULL;
    return is_so;
}

/* A mesh's first instance keeps its index, and any other with UVs of its own gets a copy. `firsts`
 * is by the file's mesh, and `moved` gets the copy for each such node. */
static void write_meshes(sward_gltf_rewriter *r, uint32_t *firsts, uint32_t *moved) {
    const sward_gltf_instance *instances = r->g.instances.items;
    for (size_t i = r->g.instances.count; i--;)
        firsts[instances[i].mesh] = (uint32_t)i;
    for (uint32_t i = 0; i < r->g.lists[SWARD_GLTF_MESHES].count; i++) {
        if (firsts[i] != SWARD_NONE)
            write_mesh(r, &instances[firsts[i]]);
        else
            sward_json_copy(&r->g.tree, r->g.lists[SWARD_GLTF_MESHES].items[i].json, false,
                            sward_glb_next(&r->w.glb, SWARD_GLB_MESHES));
    }
    for (size_t i = 0; i < r->g.instances.count; i++) {
        const uint32_t mesh = mesh_of(r, &instances[i]);
        if (r->w.meshes.items[mesh] == SWARD_NONE && is_remapped(r->w.model, mesh))
            write_mesh(r, &instances[i]);
        if (r->w.meshes.items[mesh] != instances[i].mesh)
            moved[instances[i].node] = r->w.meshes.items[mesh];
    }
}

void sward_gltf_rewrite_meshes(sward_gltf_rewriter *r) {
    while (!r->w.glb.bytes.failed && r->w.meshes.count < r->w.model->meshes.count)
        r->w.glb.bytes.failed = !SWARD_PUSH(r->w.meshes, SWARD_NONE);
    if (r->w.glb.bytes.failed)
        return;
    const uint32_t node_count = r->g.lists[SWARD_GLTF_NODES].count;
    uint32_t *firsts = sward_gltf_make_numbers(r->g.lists[SWARD_GLTF_MESHES].count);
    uint32_t *moved = sward_gltf_make_numbers(node_count);
    if ((firsts && moved) || SWARD_GLTF_FAIL_MEMORY(&r->g))
        write_meshes(r, firsts, moved);
    for (uint32_t i = 0; moved && i < node_count; i++) {
        sward_buffer *out = sward_glb_next(&r->w.glb, SWARD_GLB_NODES);
        sward_buffer_text(out, "{");
        if (moved[i] != SWARD_NONE)
            sward_buffer_format(out, "\"mesh\":%lu", (unsigned long)moved[i]);
        SWARD_GLTF_COPY_EXCEPT(r, r->g.lists[SWARD_GLTF_NODES].items[i].json, out,
                               moved[i] != SWARD_NONE ? "mesh" : NULL);
        sward_buffer_text(out, "}");
    }
    sward_free(firsts);
    sward_free(moved);
}
