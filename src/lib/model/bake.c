#include "lib/model/bake.h"

#include "lib/base/fail.h"
#include "lib/model/bake_wrap.h"

/* In widths of the picture: where a point ends up if it is beside or behind the projector. */
static const double OUT_OF_SIGHT = 1024;

static bool is_wrap(const sward_bake_options *options) {
    return options->generates && (options->texgen.mode == SWARD_TEXGEN_CYLINDRICAL ||
                                  options->texgen.mode == SWARD_TEXGEN_SPHERICAL);
}

static bool starts_from_world(sward_texgen_mode mode) {
    return mode == SWARD_TEXGEN_PROJECTOR || mode == SWARD_TEXGEN_TRIPLANAR;
}

static void store_uv(sward_texgen_mode mode, const float strq[4], float *uv) {
    double q = strq[3];
    if (mode == SWARD_TEXGEN_PROJECTOR)
        q = sward_max(q, fmaxf(fabsf(strq[0]), fabsf(strq[1])) / OUT_OF_SIGHT);
    uv[0] = (float)(q == 0 ? -OUT_OF_SIGHT : strq[0] / q);
    uv[1] = (float)(1 - (q == 0 ? -OUT_OF_SIGHT : strq[1] / q));
}

static bool bake_vertices(sward_primitive *p, const sward_texgen *texgen) {
    float(*made)[4] = sward_alloc_raw(p->vertex_count, sizeof *made);
    float *uvs = made ? sward_primitive_add(p, SWARD_UV) : NULL;
    if (uvs) {
        sward_texgen_apply(texgen, p->vertex_count, p->attributes[SWARD_POSITION],
                           3 * sizeof(float), NULL, 0, made[0], sizeof *made, 4);
        for (size_t i = 0; i < p->vertex_count; i++)
            store_uv(texgen->mode, made[i], uvs + 2 * i);
    }
    sward_free(made);
    return uvs != NULL;
}

/* The face's own normal picks the projection that stretches it least. */
static bool bake_faces(sward_primitive *p, const sward_texgen *texgen) {
    float *uvs = sward_alloc_raw(p->index_count, 2 * sizeof *uvs);
    for (size_t corner = 0; uvs && corner < p->index_count; corner += 3) {
        float normal[3];
        float positions[3][3];
        float made[3][4];
        sward_vec3_store(sward_primitive_facing(p, corner / 3), normal);
        for (size_t i = 0; i < 3; i++)
            sward_vec3_store(sward_vec3_of(sward_primitive_corner(p, SWARD_POSITION, corner + i)),
                             positions[i]);
        sward_texgen_apply(texgen, 3, positions[0], sizeof *positions, normal, 0, made[0],
                           sizeof *made, 4);
        for (size_t i = 0; i < 3; i++)
            store_uv(texgen->mode, made[i], uvs + 2 * (corner + i));
    }
    const bool baked = uvs && sward_primitive_set_corners(p, SWARD_UV, uvs);
    sward_free(uvs);
    return baked;
}

/* The same generator, starting from an instance's own coordinates. */
static sward_texgen placed(const sward_texgen *texgen, const sward_transform *world) {
    sward_texgen own = *texgen;
    float inner[16];
    sward_transform_store(world, inner);
    for (size_t i = 0; i < SWARD_COUNT(inner); i++) {
        double sum = 0;
        for (size_t k = 0; k < 4; k++)
            sum += (double)texgen->matrix[4 * k + i % 4] * inner[i - i % 4 + k];
        own.matrix[i] = (float)sum;
    }
    return own;
}

static bool generate_mesh(sward_primitive *primitives, size_t count,
                          const sward_bake_options *options, const sward_transform *world) {
    for (size_t i = 0; i < count; i++) {
        sward_primitive_remove(&primitives[i], SWARD_TANGENT);
        for (sward_attribute a = SWARD_UV; a < SWARD_ATTRIBUTES; a++)
            sward_primitive_remove(&primitives[i], a);
    }
    if (is_wrap(options))
        return sward_bake_wrap(primitives, count, options->texgen.mode, options->axis);
    const sward_texgen texgen = placed(&options->texgen, world);
    for (size_t i = 0; i < count; i++)
        if (!(texgen.mode == SWARD_TEXGEN_TRIPLANAR ? bake_faces(&primitives[i], &texgen)
                                                    : bake_vertices(&primitives[i], &texgen)))
            return false;
    return true;
}

/* Gives a node a copy of its mesh. */
static bool copy_mesh(sward_model *model, sward_model_node *node) {
    const sward_mesh shared = model->meshes.items[node->mesh];
    sward_mesh copy = shared;
    copy.first = (uint32_t)model->primitives.count;
    if (!SWARD_RESERVE(model->primitives, model->primitives.count + shared.count) ||
        !SWARD_PUSH(model->meshes, copy))
        return false;
    node->mesh = (uint32_t)model->meshes.count - 1;
    for (size_t i = 0; i < shared.count; i++)
        if (!sward_primitive_copy(&model->primitives.items[shared.first + i],
                                  &model->primitives.items[model->primitives.count++]))
            return false;
    return true;
}

/* Fills in the one node of each mesh that has any. */
static bool separate_instances(sward_model *model, const sward_model_node **owners) {
    for (size_t i = 0; i < model->nodes.count; i++) {
        sward_model_node *node = &model->nodes.items[i];
        if (node->mesh == SWARD_NONE)
            continue;
        if (owners[node->mesh] && !copy_mesh(model, node))
            return false;
        owners[node->mesh] = node;
    }
    return true;
}

static void adapt_map(sward_map *map, const sward_bake_options *options) {
    map->uv_set = 0;
    if (!is_wrap(options))
        return;
    map->wrap[0] = SWARD_WRAP_REPEAT;
    /* A cylinder's cap lies on the picture's very edge, where a repeat would show both ends. */
    const float *v = map->transform[1];
    if (!options->reboxes && v[0] == 0 && v[1] == 1 && v[2] == 0)
        map->wrap[1] = SWARD_WRAP_CLAMP;
}

static bool generate(sward_model *model, const sward_bake_options *options) {
    const sward_model_node **owners =
        sward_alloc(model->meshes.count + model->nodes.count, sizeof(const sward_model_node *));
    bool made =
        owners && (!starts_from_world(options->texgen.mode) || separate_instances(model, owners));
    for (size_t i = 0; made && i < model->meshes.count; i++) {
        const sward_mesh *mesh = &model->meshes.items[i];
        made =
            !mesh->count || generate_mesh(&model->primitives.items[mesh->first], mesh->count,
                                          options, owners[i] ? &owners[i]->world : &SWARD_IDENTITY);
    }
    sward_free(owners);
    for (size_t i = 0; i < model->materials.count; i++)
        for (size_t kind = 0; kind < SWARD_MAPS; kind++)
            adapt_map(&model->materials.items[i].maps[kind], options);
    return made;
}

typedef struct range {
    double low, high;
} range;

/* Of u or v, over the vertices that triangles use. */
static range measure(const sward_primitive *primitives, size_t count, sward_attribute set,
                     size_t component) {
    range found = {INFINITY, -INFINITY};
    for (const sward_primitive *p = primitives; p < primitives + count; p++) {
        for (size_t corner = 0; p->attributes[set] && corner < p->index_count; corner++) {
            const float value = sward_primitive_corner(p, set, corner)[component];
            found = (range){sward_min(value, found.low), sward_max(value, found.high)};
        }
    }
    return found;
}

static void stretch(sward_primitive *p, sward_attribute set, size_t component, range from,
                    range to) {
    for (size_t i = 0; p->attributes[set] && i < p->vertex_count; i++) {
        float *value = &p->attributes[set][2 * i + component];
        const double share =
            from.high > from.low ? (*value - from.low) / (from.high - from.low) : 0.5;
        *value = (float)(to.low * (1 - share) + to.high * share);
    }
}

/* Stretching u or v turns no tangent, unless the range runs backwards. */
static void reverse_tangents(sward_primitive *p, bool reverses_s, bool reverses_t) {
    for (size_t i = 0; p->attributes[SWARD_TANGENT] && i < p->vertex_count; i++) {
        float *tangent = p->attributes[SWARD_TANGENT] + 4 * i;
        if (reverses_s)
            sward_vec3_store(sward_vec3_scale(sward_vec3_of(tangent), -1), tangent);
        if (reverses_s != reverses_t)
            tangent[3] = -tangent[3];
    }
}

static void rebox_mesh(sward_primitive *primitives, size_t count,
                       const sward_bake_options *options) {
    const range targets[2] = {{options->low[0], options->high[0]},
                              {1.0 - options->high[1], 1.0 - options->low[1]}};
    for (sward_attribute set = SWARD_UV; set < SWARD_ATTRIBUTES; set++) {
        for (size_t component = 0; component < 2; component++) {
            range own = measure(primitives, count, set, component);
            /* To fit more than one turn into the range would open the seam. */
            if (is_wrap(options) && component == 0)
                own.high = sward_min(own.high, own.low + 1);
            for (size_t i = 0; i < count; i++)
                stretch(&primitives[i], set, component, own, targets[component]);
        }
    }
    for (size_t i = 0; i < count; i++)
        reverse_tangents(&primitives[i], options->high[0] < options->low[0],
                         options->high[1] < options->low[1]);
}

bool sward_model_bake(sward_model *model, const sward_bake_options *options, sward_error *error) {
    const sward_texgen_mode mode = options->texgen.mode;
    if (options->generates && mode != SWARD_TEXGEN_OBJECT && !is_wrap(options) &&
        !starts_from_world(mode))
        return SWARD_FAIL(error, "this texgen changes with the view, so it cannot be baked; "
                                 "object, cylindrical, spherical, projector and triplanar can");
    if (options->generates && !generate(model, options))
        return SWARD_FAIL_MEMORY(error);
    for (size_t i = 0; options->reboxes && i < model->meshes.count; i++) {
        const sward_mesh *mesh = &model->meshes.items[i];
        if (mesh->count)
            rebox_mesh(&model->primitives.items[mesh->first], mesh->count, options);
    }
    return sward_model_finish(model, error); /* refuses coordinates that overflowed */
}

/* A mesh is mapped as a whole, so the primitives that were not chosen are put back afterwards. */
static bool restore_mesh(const sward_model *model, const bool *is_chosen, uint32_t own,
                         sward_model *baked, uint32_t *mesh) {
    const sward_mesh *from = &model->meshes.items[own];
    sward_mesh *to = &baked->meshes.items[*mesh];
    bool is_untouched = true;
    for (uint32_t k = 0; k < to->count; k++) {
        sward_primitive *p = &baked->primitives.items[to->first + k];
        is_untouched &= !is_chosen[p->material];
        if (is_chosen[p->material])
            continue;
        sward_primitive_destroy(p);
        if (!sward_primitive_copy(&model->primitives.items[from->first + k], p))
            return false;
    }
    if (is_untouched && *mesh != own) {
        to->count = 0;
        *mesh = own;
    }
    return true;
}

bool sward_model_bake_some(const sward_model *model, const sward_bake_options *options,
                           const bool *is_chosen, sward_model *baked, sward_error *error) {
    bool made = sward_model_derive(model, baked, error);
    for (size_t i = 0; made && i < baked->primitives.count; i++)
        made = !is_chosen[baked->primitives.items[i].material] ||
               sward_primitive_track_origins(&baked->primitives.items[i]) ||
               SWARD_FAIL_MEMORY(error);
    made = made && sward_model_bake(baked, options, error);
    for (uint32_t i = 0; made && i < model->meshes.count; i++)
        made = restore_mesh(model, is_chosen, i, baked, &(uint32_t){i}) || SWARD_FAIL_MEMORY(error);
    for (size_t i = 0; made && i < model->nodes.count; i++)
        made = baked->nodes.items[i].mesh == model->nodes.items[i].mesh ||
               restore_mesh(model, is_chosen, model->nodes.items[i].mesh, baked,
                            &baked->nodes.items[i].mesh) ||
               SWARD_FAIL_MEMORY(error);
    for (size_t i = 0; made && i < model->materials.count; i++)
        if (!is_chosen[i])
            baked->materials.items[i] = model->materials.items[i];
    if (!made)
        sward_model_destroy(baked);
    return made;
}
