#include "lib/model/pick.h"

#include <stdlib.h>

#define ON_EDGE 1e-5F    /* a corner's weight */
#define SAME_PLACE 1e-5F /* of the distance */

typedef struct search {
    sward_picker *picker;
    const sward_texgen *texgen;
    sward_ray ray; /* in the world, and no longer than is still of use */
    bool wants_all, has_failed;
    sward_picks *picks;
    uint32_t node, primitive, first_triangle;
} search;

static bool pick_at(const search *s, const sward_bvh_hit *hit, sward_pick *pick) {
    const sward_model *model = s->picker->model;
    const sward_primitive *p = &model->primitives.items[s->primitive];
    if (!hit->is_front && !model->materials.items[p->material].is_double_sided)
        return false;
    *pick = (sward_pick){s->node, s->primitive, s->first_triangle + hit->triangle, *hit,
                         sward_spot_at(model, &model->nodes.items[s->node].world, p, hit->triangle,
                                       hit->weights, s->texgen)};
    return pick->spot.is_solid;
}

static bool takes_hit(void *user, const sward_bvh_hit *hit) {
    search *s = user;
    sward_pick pick;
    const bool is_solid = pick_at(s, hit, &pick);
    if (is_solid && s->wants_all && !SWARD_PUSH(*s->picks, pick))
        s->has_failed = true;
    return is_solid && !s->wants_all;
}

static void search_tree(search *s, const sward_bvh *tree, const sward_ray *ray) {
    sward_bvh_hit hit;
    s->has_failed |= !tree;
    if (tree && sward_bvh_cast(tree, ray, takes_hit, s, &hit) &&
        pick_at(s, &hit, s->picks->items)) {
        s->picks->count = 1;
        s->ray.far = hit.distance;
    }
}

/* No ray can be taken into the space of a node that is scaled flat, so it comes to the world. */
static void search_flattened(search *s, const sward_primitive *p, const sward_transform *world) {
    float *positions = sward_alloc(p->vertex_count, 3 * sizeof *positions);
    for (size_t i = 0; positions && i < 3 * p->vertex_count; i += 3)
        sward_vec3_store(
            sward_transform_point(world, sward_vec3_of(p->attributes[SWARD_POSITION] + i)),
            positions + i);
    sward_bvh *tree = positions ? sward_bvh_build(positions, p->indices, p->index_count / 3) : NULL;
    search_tree(s, tree, &s->ray);
    sward_bvh_destroy(tree);
    sward_free(positions);
}

static void search_node(search *s) {
    const sward_model *model = s->picker->model;
    const sward_model_node *node = &model->nodes.items[s->node];
    const sward_mesh *mesh = &model->meshes.items[node->mesh];
    const sward_transform turn = sward_transform_for_normals(&node->world);
    if (sward_vec3_length(turn.x) + sward_vec3_length(turn.y) + sward_vec3_length(turn.z) == 0)
        return; /* it is scaled to a line or a point, as animators hide things */
    sward_transform inverse;
    const bool has_inverse = sward_transform_invert(&node->world, &inverse);
    s->first_triangle = 0;
    for (s->primitive = mesh->first; s->primitive < mesh->first + mesh->count; s->primitive++) {
        const sward_primitive *p = &model->primitives.items[s->primitive];
        sward_bvh **tree = &s->picker->trees[s->primitive];
        if (has_inverse) {
            const sward_vec3 origin = sward_vec3_sub(s->ray.origin, node->world.origin);
            if (!*tree)
                *tree =
                    sward_bvh_build(p->attributes[SWARD_POSITION], p->indices, p->index_count / 3);
            search_tree(s, *tree,
                        &(sward_ray){sward_transform_vector(&inverse, origin),
                                     sward_transform_vector(&inverse, s->ray.direction),
                                     s->ray.near, s->ray.far});
        } else {
            search_flattened(s, p, &node->world);
        }
        s->first_triangle += (uint32_t)(p->index_count / 3);
    }
}

static int compare_picks(const void *first, const void *second) {
    const sward_pick *a = first;
    const sward_pick *b = second;
    if (a->hit.distance != b->hit.distance)
        return a->hit.distance < b->hit.distance ? -1 : 1;
    const uint64_t order[2] = {(uint64_t)a->node << 32 | a->triangle,
                               (uint64_t)b->node << 32 | b->triangle};
    return (order[0] > order[1]) - (order[0] < order[1]);
}

static bool is_on_edge(const sward_bvh_hit *hit) {
    return fminf(hit->weights[0], fminf(hit->weights[1], hit->weights[2])) <= ON_EDGE;
}

/* A ray through an edge or a corner meets every triangle there, but the surface only once. */
static void drop_repeats(sward_picks *picks) {
    size_t kept = 0;
    for (size_t i = 0; i < picks->count; i++) {
        const sward_pick *pick = &picks->items[i];
        const float reach = pick->hit.distance * (1 - SAME_PLACE);
        bool is_repeat = false;
        for (size_t k = kept;
             is_on_edge(&pick->hit) && k-- && picks->items[k].hit.distance >= reach;)
            is_repeat |= picks->items[k].node == pick->node && is_on_edge(&picks->items[k].hit) &&
                         picks->items[k].hit.is_front == pick->hit.is_front;
        if (!is_repeat)
            picks->items[kept++] = *pick;
    }
    picks->count = kept;
}

bool sward_pick_cast(sward_picker *picker, const sward_ray *ray, const sward_texgen *texgen,
                     bool wants_all, sward_picks *picks) {
    const sward_model *model = picker->model;
    picks->count = 0;
    if (!picker->trees)
        picker->trees = sward_alloc(model->primitives.count, sizeof(sward_bvh *));
    if (!picker->trees || !SWARD_RESERVE(*picks, 1))
        return false;
    search s = {picker, texgen, *ray, wants_all, .picks = picks};
    for (; s.node < model->nodes.count && !s.has_failed; s.node++)
        if (model->nodes.items[s.node].mesh != SWARD_NONE)
            search_node(&s);
    if (s.has_failed)
        picks->count = 0;
    if (picks->count > 1)
        qsort(picks->items, picks->count, sizeof *picks->items, compare_picks);
    drop_repeats(picks);
    return !s.has_failed;
}

bool sward_picker_prepare(sward_picker *picker, uint32_t primitive) {
    const sward_primitive *p = &picker->model->primitives.items[primitive];
    if (!picker->trees)
        picker->trees =
            (sward_bvh **)sward_alloc(picker->model->primitives.count, sizeof(sward_bvh *));
    if (picker->trees && !picker->trees[primitive])
        picker->trees[primitive] =
            sward_bvh_build(p->attributes[SWARD_POSITION], p->indices, p->index_count / 3);
    return picker->trees && picker->trees[primitive];
}

void sward_picker_destroy(sward_picker *picker) {
    for (size_t i = 0; picker->trees && i < picker->model->primitives.count; i++)
        sward_bvh_destroy(picker->trees[i]);
    sward_free(picker->trees);
    picker->trees = NULL;
}
