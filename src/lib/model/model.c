#include "lib/model/model.h"

#include <assert.h>
#include <string.h>

#include "sward/shape.h"

static bool are_finite(const float *values, size_t count) {
    bool all = true;
    for (size_t i = 0; i < count; i++)
        all &= isfinite(values[i]) != 0;
    return all;
}

static bool check_primitive(const sward_primitive *p, const char *mesh, sward_error *error) {
    static const char *const names[] = {"position", "normal", "tangent", "colour", "UV"};
    assert(p->attributes[SWARD_POSITION] && p->index_count % 3 == 0);
    for (size_t i = 0; i < p->index_count; i++)
        if (p->indices[i] >= p->vertex_count)
            return SWARD_FAIL(error, "mesh '%s' has %zu vertices, but a triangle uses vertex %lu",
                              mesh, p->vertex_count, (unsigned long)p->indices[i]);
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++)
        if (p->attributes[a] &&
            !are_finite(p->attributes[a], p->vertex_count * sward_attribute_width(a)))
            return SWARD_FAIL(error, "mesh '%s' has a %s that is not a finite number", mesh,
                              names[a < SWARD_UV ? a : SWARD_UV]);
    /* Further out, a triangle's area would overflow. */
    for (size_t i = 0; i < 3 * p->vertex_count; i++)
        if (fabsf(p->attributes[SWARD_POSITION][i]) > SWARD_COORDINATE_LIMIT)
            return SWARD_FAIL(error, "mesh '%s' has a position over 1e15 from zero", mesh);
    return true;
}

static bool check_meshes(sward_model *model, sward_error *error) {
    const uint32_t plain = (uint32_t)model->materials.count;
    for (size_t i = 0; i < model->meshes.count; i++) {
        const sward_mesh *mesh = &model->meshes.items[i];
        for (uint32_t k = 0; k < mesh->count; k++) {
            sward_primitive *p = &model->primitives.items[mesh->first + k];
            if (!check_primitive(p, sward_name_of(mesh->name).text, error))
                return false;
            if (p->material == SWARD_NONE)
                p->material = plain;
            if (p->material == model->materials.count &&
                !SWARD_PUSH(model->materials, sward_model_material_defaults()))
                return SWARD_FAIL_MEMORY(error);
            assert(p->material < model->materials.count);
        }
    }
    return true;
}

static bool count_triangles(sward_model *model, sward_error *error) {
    uint64_t total = 0;
    for (size_t i = 0; i < model->nodes.count; i++) {
        const sward_model_node *node = &model->nodes.items[i];
        const sward_mesh *mesh = node->mesh == SWARD_NONE ? NULL : &model->meshes.items[node->mesh];
        for (uint32_t k = 0; mesh && k < mesh->count; k++)
            total += model->primitives.items[mesh->first + k].index_count / 3;
        if (total > SWARD_MODEL_MAX_TRIANGLES) {
            sward_error_set(error, "there are over %d triangles, counting every instance",
                            SWARD_MODEL_MAX_TRIANGLES);
            sward_error_place(error, "node %zu", i);
            return false;
        }
    }
    model->triangle_count = (size_t)total;
    return true;
}

static bool place_mesh(sward_model *model, const sward_model_node *node, sward_error *error) {
    const sward_mesh *mesh = &model->meshes.items[node->mesh];
    bool has_triangles = false;
    for (uint32_t k = 0; k < mesh->count; k++) {
        const sward_primitive *p = &model->primitives.items[mesh->first + k];
        has_triangles |= p->index_count > 0;
        for (size_t i = 0; i < p->index_count; i++) {
            const sward_vec3 own = sward_vec3_of(sward_primitive_corner(p, SWARD_POSITION, i));
            model->bounds =
                sward_bounds_with(model->bounds, sward_transform_point(&node->world, own));
        }
    }
    return !has_triangles || isfinite(sward_bounds_size(model->bounds)) ||
           SWARD_FAIL(error, "node '%s' reaches further than a number can hold",
                      sward_name_of(node->name).text);
}

#define FILL_NAMES(array)                      \
    for (size_t i = 0; i < (array).count; i++) \
    (array).items[i].name = (array).items[i].name ? (array).items[i].name : ""

static void fill_names(sward_model *model) {
    FILL_NAMES(model->nodes);
    FILL_NAMES(model->meshes);
    FILL_NAMES(model->materials);
    FILL_NAMES(model->cameras);
    FILL_NAMES(model->lights);
}

/* A short one costs a writer no more than the rest of what it belongs to. */
static size_t size_if_long(const char *text) {
    const size_t size = text ? strlen(text) : 0;
    return size < sizeof(sward_name) ? 0 : size;
}

/* Writers repeat strings for each primitive of each instance. */
static bool check_strings(const sward_model *model, sward_error *error) {
    uint64_t total = 0;
    for (size_t i = 0; i < model->nodes.count && total <= SWARD_MAX_COPIED_BYTES; i++) {
        const sward_model_node *node = &model->nodes.items[i];
        const sward_mesh *mesh = node->mesh == SWARD_NONE ? NULL : &model->meshes.items[node->mesh];
        for (uint32_t k = 0; mesh && k < mesh->count && total <= SWARD_MAX_COPIED_BYTES; k++) {
            const sward_primitive *p = &model->primitives.items[mesh->first + k];
            total += size_if_long(node->name) + size_if_long(mesh->name) +
                     size_if_long(model->materials.items[p->material].name) +
                     size_if_long(mesh->extras) + size_if_long(p->extras);
        }
    }
    if (total > SWARD_MAX_COPIED_BYTES || model->strings.bytes > SWARD_MAX_COPIED_BYTES)
        return SWARD_FAIL(error, "the names and extras come to over %d bytes, with every instance",
                          SWARD_MAX_COPIED_BYTES);
    return !(model->strings.failed || model->left_out.phrases.failed) || SWARD_FAIL_MEMORY(error);
}

bool sward_model_finish(sward_model *model, sward_error *error) {
    model->bounds = SWARD_NO_BOUNDS;
    fill_names(model);
    if (!check_meshes(model, error) || !count_triangles(model, error) ||
        !check_strings(model, error))
        return false;
    for (size_t i = 0; i < model->nodes.count; i++) {
        sward_model_node *node = &model->nodes.items[i];
        assert(node->parent == SWARD_NONE || node->parent < i);
        node->world =
            node->parent == SWARD_NONE
                ? node->local
                : sward_transform_product(&model->nodes.items[node->parent].world, &node->local);
        float matrix[16];
        sward_transform_store(&node->world, matrix);
        if (!are_finite(matrix, SWARD_COUNT(matrix)))
            return SWARD_FAIL(error, "the transform of node '%s' is not finite",
                              sward_name_of(node->name).text);
        if (node->mesh != SWARD_NONE && !place_mesh(model, node, error))
            return false;
    }
    return true;
}

void sward_model_add_source(sward_model *model, const char *file) {
    if (!SWARD_PUSH(model->sources, sward_model_string(model, file)))
        model->strings.failed = true;
}

uint32_t sward_model_add_mesh(sward_model *model, const char *name, sward_primitive *primitive) {
    const sward_mesh mesh = {sward_model_string(model, name), (uint32_t)model->primitives.count,
                             .count = 1};
    if (!SWARD_PUSH(model->primitives, *primitive)) {
        sward_primitive_destroy(primitive);
        return SWARD_NONE;
    }
    *primitive = (sward_primitive){0};
    return SWARD_PUSH(model->meshes, mesh) ? (uint32_t)model->meshes.count - 1 : SWARD_NONE;
}

bool sward_model_add_root(sward_model *model, sward_model_node root) {
    for (size_t i = 0; i < model->nodes.count; i++)
        model->nodes.items[i].parent = (uint32_t)model->nodes.count;
    return SWARD_PUSH(model->nodes, root);
}

uint32_t sward_model_find_image(const sward_model *model, const char *name) {
    return sward_lookup_get(&model->image_names, name, strlen(name));
}

static void destroy_image(sward_model_image *image) {
    sward_image_destroy(&image->pixels);
    sward_buffer_destroy(&image->file);
}

static bool note_name(sward_model *model, const char *name, size_t index) {
    uint32_t *first = sward_lookup_add(&model->image_names, name, strlen(name));
    if (first && *first == SWARD_NONE)
        *first = (uint32_t)index;
    return first != NULL;
}

uint32_t sward_model_add_image(sward_model *model, sward_model_image *image) {
    const size_t index = model->images.count;
    image->serial = model->images_made++;
    if ((!image->pixels.pixels && !(image->pixels.width && image->file.count)) ||
        image->file.failed || model->strings.failed || !SWARD_RESERVE(model->images, index + 1) ||
        !note_name(model, image->name, index)) {
        destroy_image(image);
        return SWARD_NONE;
    }
    model->images.items[model->images.count++] = *image;
    model->pixel_count += (uint64_t)image->pixels.width * (uint64_t)image->pixels.height;
    return (uint32_t)index;
}

static uint32_t *image_of_map(const sward_model *model, size_t map) {
    return &model->materials.items[map / SWARD_MAPS].maps[map % SWARD_MAPS].image;
}

void sward_model_mark_used_images(const sward_model *model, bool *is_used) {
    for (size_t i = 0; i < model->materials.count * SWARD_MAPS; i++)
        if (*image_of_map(model, i) != SWARD_NONE)
            is_used[*image_of_map(model, i)] = true;
}

bool sward_model_drop_unused_images(sward_model *model) {
    const size_t map_count = model->materials.count * SWARD_MAPS;
    uint32_t *places =
        sward_alloc(model->images.count, sizeof *places); /* first, whether it is used */
    if (!places)
        return false;
    for (size_t i = 0; i < map_count; i++)
        if (*image_of_map(model, i) != SWARD_NONE)
            places[*image_of_map(model, i)] = true;
    uint32_t kept = 0;
    for (size_t i = 0; i < model->images.count; i++) {
        if (places[i])
            model->images.items[places[i] = kept++] = model->images.items[i];
        else
            destroy_image(&model->images.items[i]);
    }
    model->images.count = kept;
    for (size_t i = 0; i < map_count; i++)
        if (*image_of_map(model, i) != SWARD_NONE)
            *image_of_map(model, i) = places[*image_of_map(model, i)];
    sward_free(places);
    sward_lookup_destroy(&model->image_names);
    for (size_t i = 0; i < kept; i++)
        if (!note_name(model, model->images.items[i].name, i))
            return false;
    return true;
}

static bool material_has_extras(const sward_model_material *m) {
    bool has = m->extras || m->surface_extras;
    for (const sward_map *map = m->maps; map < m->maps + SWARD_MAPS; map++)
        has |= map->extras || map->texture.extras || map->sampler.extras;
    return has;
}

bool sward_model_has_extras(const sward_model *model) {
    bool has = model->extras || model->asset_extras || model->scene.extras;
    for (size_t i = 0; i < model->nodes.count; i++)
        has |= model->nodes.items[i].extras != NULL;
    for (size_t i = 0; i < model->meshes.count; i++)
        has |= model->meshes.items[i].extras != NULL;
    for (size_t i = 0; i < model->primitives.count; i++)
        has |= model->primitives.items[i].extras != NULL;
    for (size_t i = 0; i < model->materials.count; i++)
        has |= material_has_extras(&model->materials.items[i]);
    for (size_t i = 0; i < model->images.count; i++)
        has |= model->images.items[i].label.extras != NULL;
    for (size_t i = 0; i < model->cameras.count; i++)
        has |= model->cameras.items[i].extras || model->cameras.items[i].lens_extras;
    for (size_t i = 0; i < model->lights.count; i++)
        has |= model->lights.items[i].extras || model->lights.items[i].cone_extras;
    return has;
}

#define COPY_ARRAY(to, from)                                                              \
    (((to).items = sward_alloc_copy((from).items, (from).count, sizeof *(from).items)) && \
     ((to).count = (to).capacity = (from).count, true))

bool sward_model_derive(const sward_model *model, sward_model *derived, sward_error *error) {
    *derived = (sward_model){.images = model->images,
                             .image_names = model->image_names,
                             .images_made = model->images_made,
                             .path = model->path,
                             .sources = model->sources,
                             .copyright = model->copyright,
                             .extras = model->extras,
                             .asset_extras = model->asset_extras,
                             .scene = model->scene,
                             .left_out = model->left_out,
                             .is_derived = true,
                             .bounds = model->bounds,
                             .triangle_count = model->triangle_count};
    bool copied = COPY_ARRAY(derived->nodes, model->nodes) &&
                  COPY_ARRAY(derived->meshes, model->meshes) &&
                  COPY_ARRAY(derived->materials, model->materials) &&
                  COPY_ARRAY(derived->cameras, model->cameras) &&
                  COPY_ARRAY(derived->lights, model->lights) &&
                  SWARD_RESERVE(derived->primitives, model->primitives.count);
    for (size_t i = 0; copied && i < model->primitives.count; i++)
        copied = sward_primitive_copy(&model->primitives.items[i],
                                      &derived->primitives.items[derived->primitives.count++]);
    if (!copied)
        sward_model_destroy(derived);
    return copied || SWARD_FAIL_MEMORY(error);
}

static void destroy_shared(sward_model *model) {
    for (size_t i = 0; i < model->images.count; i++)
        destroy_image(&model->images.items[i]);
    sward_free(model->images.items);
    sward_lookup_destroy(&model->image_names);
    sward_free((void *)model->sources.items);
    sward_losses_destroy(&model->left_out);
}

void sward_model_destroy(sward_model *model) {
    if (!model->is_derived)
        destroy_shared(model);
    sward_pool_destroy(&model->strings);
    for (size_t i = 0; i < model->primitives.count; i++)
        sward_primitive_destroy(&model->primitives.items[i]);
    sward_free(model->nodes.items);
    sward_free(model->meshes.items);
    sward_free(model->primitives.items);
    sward_free(model->materials.items);
    sward_free(model->cameras.items);
    sward_free(model->lights.items);
    *model = (sward_model){0};
}
