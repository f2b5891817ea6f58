/* A BVH with an instance in each leaf. A ray is taken into the space of each mesh that it nears. */
#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/base/scalar.h"
#include "lib/model/pick_mesh.h"

/* Taking a ray into a mesh's space rounds it again. Boxes allow for that many times the usual
 * rounding, times the matrix's condition number, but no more than a ray could still mean. */
#define MATRIX_ROUNDING (4 * SWARD_BVH_ROUNDING)
#define MOST_ROUNDING 0.01

typedef struct placement {
    const sward_pick_mesh *mesh; /* null if there is nothing to hit */
    sward_transform to_scene, to_mesh, for_normals;
    bool is_flat; /* so there is no `to_mesh` */
    float rounding;
    uint32_t id, slot;
} placement;

typedef struct leaf {
    uint32_t instance, padding;
} leaf;

struct sward_pick_scene {
    sward_bvh bvh;
    sward_bvh_caster caster;
    placement *instances;
    size_t count;
    float rounding; /* at least that of every instance */
};

SWARD_PUBLIC sward_pick_instance sward_pick_instance_defaults(const sward_pick_mesh *mesh) {
    sward_pick_instance instance = {.mesh = mesh};
    sward_transform_store(&SWARD_IDENTITY, instance.matrix);
    return instance;
}

static bool check_instance(const sward_pick_instance *instance, size_t index, sward_error *error) {
    const float *m = instance->matrix;
    for (size_t i = 0; i < SWARD_COUNT(instance->matrix); i++)
        if (!isfinite(m[i]))
            return SWARD_FAIL(error, "the matrix of instance %zu is not finite", index);
    /* A general inverse leaves the last row a little off. */
    const float off = fabsf(m[3]) + fabsf(m[7]) + fabsf(m[11]) + fabsf(m[15] - 1);
    return !instance->mesh || off < 1e-4F ||
           SWARD_FAIL(error,
                      "the last row of the matrix of instance %zu is not 0, 0, 0, 1; is it "
                      "stored column by column?",
                      index);
}

static sward_vec3 magnitudes(sward_vec3 v) {
    return (sward_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

/* The most that a vector's parts can come to, from the most that they were. */
static sward_vec3 reach_through(const sward_transform *t, sward_vec3 reach) {
    const sward_transform sizes = {magnitudes(t->x), magnitudes(t->y), magnitudes(t->z), {0, 0, 0}};
    return sward_transform_vector(&sizes, reach);
}

static double largest_part(sward_vec3 v) {
    return sward_max(v.x, sward_max(v.y, v.z));
}

static placement placement_of(const sward_pick_instance *instance) {
    placement p = {.to_scene = sward_transform_of(instance->matrix), .id = instance->id};
    p.for_normals = sward_transform_for_normals(&p.to_scene);
    /* Animators hide things by scaling them to a line or a point. */
    if (largest_part(reach_through(&p.for_normals, (sward_vec3){1, 1, 1})) > 0)
        p.mesh = instance->mesh;
    p.is_flat = !sward_transform_invert(&p.to_scene, &p.to_mesh);
    /* Skeel's number, which stays small however unevenly a mesh is scaled before it is turned. */
    const sward_vec3 there = reach_through(&p.to_mesh, (sward_vec3){1, 1, 1});
    const double condition = p.is_flat ? 1 : largest_part(reach_through(&p.to_scene, there));
    p.rounding = (float)sward_min(MATRIX_ROUNDING * condition, MOST_ROUNDING);
    return p;
}

static sward_bounds bounds_of(const placement *p) {
    const sward_bounds own = p->mesh ? sward_bvh_bounds(&p->mesh->bvh) : SWARD_NO_BOUNDS;
    if (sward_bounds_are_empty(own))
        return own;
    sward_bounds placed = SWARD_NO_BOUNDS;
    double reach = 0;
    bool is_finite = true;
    for (uint32_t i = 0; i < 8; i++) {
        const sward_vec3 corner = {i & 1 ? own.max.x : own.min.x, i & 2 ? own.max.y : own.min.y,
                                   i & 4 ? own.max.z : own.min.z};
        const sward_vec3 at = sward_transform_point(&p->to_scene, corner);
        is_finite &= isfinite(at.x) && isfinite(at.y) && isfinite(at.z);
        placed = sward_bounds_with(placed, at);
        reach = sward_max(reach, largest_part(reach_through(&p->to_scene, magnitudes(corner))));
    }
    if (!is_finite)
        return (sward_bounds){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
    reach += largest_part(magnitudes(p->to_scene.origin));
    const float margin = (float)sward_min(reach * p->rounding, FLT_MAX);
    const sward_vec3 all = {margin, margin, margin};
    return (sward_bounds){sward_vec3_sub(placed.min, all), sward_vec3_add(placed.max, all)};
}

static void allow_for(sward_pick_scene *scene, const placement *p) {
    if (p->mesh && p->rounding > scene->rounding)
        scene->rounding = p->rounding;
}

static sward_bounds fit_leaf(void *user, void *place, uint32_t slot) {
    sward_pick_scene *scene = user;
    const uint32_t index = ((const leaf *)place)->instance;
    if (index == SWARD_NONE)
        return SWARD_NO_BOUNDS;
    scene->instances[index].slot = slot;
    allow_for(scene, &scene->instances[index]);
    return bounds_of(&scene->instances[index]);
}

SWARD_PUBLIC void sward_pick_scene_refit(sward_pick_scene *scene) {
    scene->rounding = SWARD_BVH_ROUNDING;
    sward_bvh_refit(&scene->bvh, fit_leaf, scene);
}

static bool build_tree(sward_pick_scene *scene) {
    sward_bvh_item *items = sward_alloc_raw(scene->count, sizeof *items);
    for (size_t i = 0; items && i < scene->count; i++) {
        const sward_vec3 origin = scene->instances[i].to_scene.origin;
        const sward_bounds b = bounds_of(&scene->instances[i]);
        const bool is_finite = isfinite(sward_bounds_size(b));
        items[i] = sward_bvh_item_of(is_finite ? b : (sward_bounds){origin, origin}, i);
    }
    const bool built = items && sward_bvh_build(items, scene->count, 1, sizeof(leaf), &scene->bvh);
    sward_free(items);
    if (built)
        sward_pick_scene_refit(scene);
    return built;
}

SWARD_PUBLIC bool sward_pick_scene_create(const sward_pick_instance *instances, size_t count,
                                          sward_pick_scene **scene, sward_error *error) {
    *scene = NULL;
    if (count > SWARD_BVH_MAX_ITEMS)
        return SWARD_FAIL(error, "a scene may have at most %d instances", SWARD_BVH_MAX_ITEMS);
    if (count && !instances)
        return SWARD_FAIL(error, "there are %zu instances, but their array is null", count);
    for (size_t i = 0; i < count; i++)
        if (!check_instance(&instances[i], i, error))
            return false;
    sward_pick_scene *made = sward_alloc_raw(1, sizeof *made);
    if (!made)
        return SWARD_FAIL_MEMORY(error);
    *made = (sward_pick_scene){.caster = sward_bvh_caster_best(),
                               .instances = sward_alloc_raw(count, sizeof(placement)),
                               .count = count};
    for (size_t i = 0; made->instances && i < count; i++)
        made->instances[i] = placement_of(&instances[i]);
    if (made->instances && build_tree(made))
        *scene = made;
    else
        sward_pick_scene_destroy(made);
    return *scene || SWARD_FAIL_MEMORY(error);
}

SWARD_PUBLIC bool sward_pick_scene_set(sward_pick_scene *scene, size_t index,
                                       const sward_pick_instance *instance, sward_error *error) {
    if (index >= scene->count)
        return SWARD_FAIL(error, "there is no instance %zu in a scene of %zu", index, scene->count);
    if (!check_instance(instance, index, error))
        return false;
    placement *p = &scene->instances[index];
    const uint32_t slot = p->slot;
    *p = placement_of(instance);
    p->slot = slot;
    allow_for(scene, p);
    sward_bvh_move(&scene->bvh, slot, bounds_of(p));
    return true;
}

SWARD_PUBLIC void sward_pick_scene_destroy(sward_pick_scene *scene) {
    if (!scene)
        return;
    sward_bvh_destroy(&scene->bvh);
    sward_free(scene->instances);
    sward_free(scene);
}

typedef struct search {
    const sward_pick_scene *scene;
    sward_pick_query query;
    bool has_hit;
} search;

/* `ray` is in the tree's space, and ends at the nearest hit so far. True ends the cast. */
static bool search_tree(search *s, const sward_bvh *bvh, sward_ray *ray) {
    sward_pick_query *q = &s->query;
    const sward_pick_hit *best = s->has_hit ? q->nearest : NULL;
    const uint32_t rival = !best || best->instance < q->instance ? SWARD_NONE
                           : best->instance == q->instance       ? best->triangle
                                                                 : 0;
    if (sward_pick_search(q, bvh, ray, rival)) {
        s->has_hit = true;
        if (!q->nearest)
            return true;
        ray->max_distance = q->nearest->distance;
    }
    return q->lacks_memory;
}

/* No ray can be taken into the space of a mesh that is scaled flat, so it comes to the scene. */
static bool search_flattened(search *s, const placement *p, sward_ray *ray) {
    const sward_bvh_triangles *leaves = p->mesh->bvh.leaves;
    for (size_t i = 0; i < p->mesh->bvh.leaf_count; i++) {
        sward_bvh_triangles moved = leaves[i];
        for (size_t corner = 0; corner < 3; corner++)
            for (size_t lane = 0; lane < SWARD_BVH_TRIANGLES; lane++) {
                float *x = &moved.corners[0][corner][lane];
                float *y = &moved.corners[1][corner][lane];
                float *z = &moved.corners[2][corner][lane];
                const sward_vec3 at = sward_transform_point(&p->to_scene, (sward_vec3){*x, *y, *z});
                *x = at.x;
                *y = at.y;
                *z = at.z;
            }
        if (search_tree(s, &(sward_bvh){.nodes = (void *)&moved}, ray))
            return true;
    }
    return false;
}

static bool search_instance(void *user, const void *place, float *limit) {
    search *s = user;
    sward_pick_query *q = &s->query;
    q->instance = ((const leaf *)place)->instance;
    const placement *p = &s->scene->instances[q->instance];
    q->mesh = p->mesh;
    q->id = p->id;
    q->for_normals = p->is_flat ? NULL : &p->for_normals;
    sward_ray ray = *q->ray;
    ray.max_distance = *limit;
    if (!p->is_flat) {
        const sward_vec3 origin = sward_vec3_sub(sward_vec3_of(ray.origin), p->to_scene.origin);
        sward_vec3_store(sward_transform_vector(&p->to_mesh, origin), ray.origin);
        sward_vec3_store(sward_transform_vector(&p->to_mesh, sward_vec3_of(ray.direction)),
                         ray.direction);
    }
    const bool is_over =
        p->is_flat ? search_flattened(s, p, &ray) : search_tree(s, &p->mesh->bvh, &ray);
    *limit = ray.max_distance;
    return is_over;
}

static bool cast(search *s) {
    const sward_pick_scene *scene = s->scene;
    scene->caster.leaves(&scene->bvh, s->query.ray, scene->rounding, search_instance, s);
    return s->has_hit;
}

SWARD_PUBLIC bool sward_pick_scene_nearest(const sward_pick_scene *scene, const sward_ray *ray,
                                           const sward_pick_filter *filter, sward_pick_hit *hit) {
    return cast(&(search){scene, .query = {SWARD_PICK_NEAREST, ray, filter, .nearest = hit}});
}

SWARD_PUBLIC bool sward_pick_scene_any(const sward_pick_scene *scene, const sward_ray *ray,
                                       const sward_pick_filter *filter) {
    return cast(&(search){scene, .query = {SWARD_PICK_ANY, ray, .filter = filter}});
}

SWARD_PUBLIC bool sward_pick_scene_all(const sward_pick_scene *scene, const sward_ray *ray,
                                       const sward_pick_filter *filter, sward_pick_hits *hits,
                                       sward_error *error) {
    search s = {scene, .query = {SWARD_PICK_ALL, ray, filter, .all = hits}};
    hits->count = 0;
    cast(&s);
    return sward_pick_finish_list(&s.query, error);
}
