/* The file as a whole, its images and its materials. The views are packed afresh into one buffer,
 * so that an image leaves no old bytes behind. */
#include <string.h>

#include "lib/formats/json_text.h"
#include "lib/formats/model/gltf/materials.h"
#include "lib/formats/model/gltf/numbers.h"
#include "lib/formats/model/gltf/rewriter.h"
#include "lib/formats/model/gltf/views.h"
#include "lib/formats/model/model_image.h"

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

bool sward_gltf_map_has_changed(const sward_gltf_rewriter *r, uint32_t material,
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
