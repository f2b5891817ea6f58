#include "lib/model/pick_mesh.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/base/public.h"
#include "lib/base/scalar.h"
#include "lib/model/material.h"

#define ON_EDGE 1e-5F    /* a corner's weight */
#define SAME_PLACE 1e-5F /* of the distance */

enum { TEXEL_BYTES = 4, ALPHA = 3 };

static bool check_texture(const sward_pick_texture *t, sward_error *error) {
    if (t->width < 1 || t->width > SWARD_IMAGE_MAX_SIDE || t->height < 1 ||
        t->height > SWARD_IMAGE_MAX_SIDE)
        return SWARD_FAIL(error, "a texture's sides must be from 1 to %d, not %d by %d",
                          SWARD_IMAGE_MAX_SIDE, (int)t->width, (int)t->height);
    const size_t row = (size_t)t->width * TEXEL_BYTES;
    const size_t stride = t->stride ? t->stride : row;
    if (stride < row || stride > PTRDIFF_MAX / (size_t)t->height)
        return SWARD_FAIL(error, "a stride of %zu bytes does not suit a texture of %d by %d",
                          stride, (int)t->width, (int)t->height);
    return ((unsigned)t->wrap[0] <= SWARD_WRAP_MIRROR &&
            (unsigned)t->wrap[1] <= SWARD_WRAP_MIRROR) ||
           SWARD_FAIL(error, "a texture's wrap mode is not a sward_wrap_mode");
}

static const uint8_t *texel_at(const sward_pick_texture *t, const float uv[2], int32_t texel[2]) {
    const size_t stride = t->stride ? t->stride : (size_t)t->width * TEXEL_BYTES;
    texel[0] = sward_wrap_texel(t->wrap[0], uv[0], t->width);
    texel[1] = sward_wrap_texel(t->wrap[1], uv[1], t->height);
    return t->pixels + (size_t)texel[1] * stride + (size_t)texel[0] * TEXEL_BYTES;
}

SWARD_PUBLIC const uint8_t *sward_pick_texel(const sward_pick_texture *texture, const float uv[2],
                                             int32_t texel[2]) {
    int32_t unwanted[2];
    return texture->pixels && check_texture(texture, NULL)
               ? texel_at(texture, uv, texel ? texel : unwanted)
               : NULL;
}

SWARD_PUBLIC sward_pick_material sward_pick_material_defaults(void) {
    return (sward_pick_material){.uv_transform = {{1, 0, 0}, {0, 1, 0}}, .alpha_cutoff = 0.5F};
}

static bool check_material(const sward_pick_material *m, bool has_uvs, sward_error *error) {
    for (size_t i = 0; i < 6; i++)
        if (!isfinite(m->uv_transform[i / 3][i % 3]))
            return SWARD_FAIL(error, "the UV transform has a number that is not finite");
    if (!isfinite(m->alpha_cutoff))
        return SWARD_FAIL(error, "the alpha cutoff is not finite");
    if ((unsigned)m->cull > SWARD_PICK_CULL_FRONT)
        return SWARD_FAIL(error, "the side to cull is not a sward_pick_cull");
    if (m->texture.pixels && !has_uvs)
        return SWARD_FAIL(error, "the material has a texture, but the mesh has no UVs");
    return !m->texture.pixels || check_texture(&m->texture, error);
}

SWARD_PUBLIC bool sward_pick_mesh_set_material(sward_pick_mesh *mesh,
                                               const sward_pick_material *material,
                                               sward_error *error) {
    if (material && !check_material(material, mesh->uvs || !mesh->vertex_count, error))
        return false;
    mesh->material = material ? *material : sward_pick_material_defaults();
    return true;
}

/* Floats of the caller's, which need not be aligned. */
typedef struct attribute {
    const char *bytes;
    size_t stride;
} attribute;

static attribute attribute_of(const float *first, size_t stride, size_t width) {
    return (attribute){(const char *)first, stride ? stride : width * sizeof(float)};
}

static inline sward_vec3 position_at(attribute positions, size_t vertex) {
    sward_vec3 p;
    memcpy(&p, positions.bytes + vertex * positions.stride, sizeof p);
    return p;
}

static bool check_attribute(attribute a, size_t count, size_t width, const char *noun,
                            sward_error *error) {
    if (count && !a.bytes)
        return SWARD_FAIL(error, "there are %zu vertices, but the %ss are null", count, noun);
    if (a.stride < width * sizeof(float) || count > PTRDIFF_MAX / a.stride)
        return SWARD_FAIL(error, "a stride of %zu bytes does not suit %zu %ss", a.stride, count,
                          noun);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < width; k++) {
            float value;
            memcpy(&value, a.bytes + i * a.stride + k * sizeof value, sizeof value);
            if (!isfinite(value))
                return SWARD_FAIL(error, "the %s of vertex %zu is not finite", noun, i);
        }
    return true;
}

static size_t corner_count_of(const sward_pick_geometry *g) {
    return g->indices16 || g->indices32 ? g->index_count : g->vertex_count;
}

static bool check_geometry(const sward_pick_geometry *g, sward_error *error) {
    const size_t corners = corner_count_of(g);
    if (g->indices16 && g->indices32)
        return SWARD_FAIL(error, "there are both 16-bit and 32-bit indices");
    if (g->index_count && !g->indices16 && !g->indices32)
        return SWARD_FAIL(error, "there are %zu indices, but both arrays are null", g->index_count);
    if (corners % 3)
        return SWARD_FAIL(error, "%zu corners do not make whole triangles", corners);
    if (corners / 3 > SWARD_BVH_MAX_ITEMS)
        return SWARD_FAIL(error, "a mesh may have at most %d triangles", SWARD_BVH_MAX_ITEMS);
    return check_attribute(attribute_of(g->positions, g->position_stride, 3), g->vertex_count, 3,
                           "position", error) &&
           (!g->uvs || check_attribute(attribute_of(g->uvs, g->uv_stride, 2), g->vertex_count, 2,
                                       "UV", error));
}

static bool copy_geometry(sward_pick_mesh *mesh, const sward_pick_geometry *g, sward_error *error) {
    const size_t corners = corner_count_of(g);
    mesh->vertex_count = g->vertex_count;
    mesh->indices = sward_alloc_raw(corners, sizeof *mesh->indices);
    mesh->uvs = g->uvs ? sward_alloc_raw(g->vertex_count, 2 * sizeof(float)) : NULL;
    if (!mesh->indices || (g->uvs && !mesh->uvs))
        return SWARD_FAIL_MEMORY(error);
    for (size_t i = 0; i < corners; i++) {
        const size_t index = g->indices32 ? g->indices32[i] : g->indices16 ? g->indices16[i] : i;
        if (index >= g->vertex_count)
            return SWARD_FAIL(error, "index %zu is %zu, but there are only %zu vertices", i, index,
                              g->vertex_count);
        mesh->indices[i] = (uint32_t)index;
    }
    const attribute uvs = attribute_of(g->uvs, g->uv_stride, 2);
    for (size_t i = 0; g->uvs && i < g->vertex_count; i++)
        memcpy(mesh->uvs + 2 * i, uvs.bytes + i * uvs.stride, 2 * sizeof(float));
    return true;
}

typedef struct fitting {
    sward_pick_mesh *mesh;
    attribute positions;
} fitting;

static inline sward_vec3 corner_at(const fitting *f, size_t triangle, size_t corner) {
    return position_at(f->positions, f->mesh->indices[3 * triangle + corner]);
}

static sward_bounds fit_leaf(void *user, void *place, uint32_t slot) {
    (void)slot;
    const fitting *f = user;
    sward_bvh_triangles *leaf = place;
    sward_bounds bounds = SWARD_NO_BOUNDS;
    for (size_t lane = 0; lane < SWARD_BVH_TRIANGLES; lane++)
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t triangle = leaf->triangles[lane];
            const sward_vec3 p = triangle == SWARD_NONE ? (sward_vec3){NAN, NAN, NAN}
                                                        : corner_at(f, triangle, corner);
            leaf->corners[0][corner][lane] = p.x;
            leaf->corners[1][corner][lane] = p.y;
            leaf->corners[2][corner][lane] = p.z;
            bounds = sward_bounds_with(bounds, p);
        }
    return bounds;
}

static bool build_tree(sward_pick_mesh *mesh, const sward_pick_geometry *g, sward_error *error) {
    fitting f = {mesh, attribute_of(g->positions, g->position_stride, 3)};
    const size_t count = corner_count_of(g) / 3;
    sward_bvh_item *items = sward_alloc_raw(count, sizeof *items);
    for (size_t i = 0; items && i < count; i++) {
        const sward_vec3 first = corner_at(&f, i, 0);
        const sward_bounds two =
            sward_bounds_with((sward_bounds){first, first}, corner_at(&f, i, 1));
        items[i] = sward_bvh_item_of(sward_bounds_with(two, corner_at(&f, i, 2)), i);
    }
    const bool built = items && sward_bvh_build(items, count, SWARD_BVH_TRIANGLES,
                                                sizeof(sward_bvh_triangles), &mesh->bvh);
    sward_free(items);
    if (built)
        sward_bvh_refit(&mesh->bvh, fit_leaf, &f);
    return built || SWARD_FAIL_MEMORY(error);
}

SWARD_PUBLIC bool sward_pick_mesh_create(const sward_pick_geometry *geometry,
                                         const sward_pick_material *material,
                                         sward_pick_mesh **mesh, sward_error *error) {
    *mesh = NULL;
    if (!check_geometry(geometry, error))
        return false;
    sward_pick_mesh *made = sward_alloc(1, sizeof *made);
    if (!made)
        return SWARD_FAIL_MEMORY(error);
    made->caster = sward_bvh_caster_best();
    if (copy_geometry(made, geometry, error) &&
        sward_pick_mesh_set_material(made, material, error) && build_tree(made, geometry, error))
        *mesh = made;
    else
        sward_pick_mesh_destroy(made);
    return *mesh != NULL;
}

SWARD_PUBLIC bool sward_pick_mesh_refit(sward_pick_mesh *mesh, const float *positions,
                                        size_t stride, size_t vertex_count, sward_error *error) {
    fitting f = {mesh, attribute_of(positions, stride, 3)};
    if (vertex_count != mesh->vertex_count)
        return SWARD_FAIL(error, "the mesh has %zu vertices, not %zu", mesh->vertex_count,
                          vertex_count);
    if (!check_attribute(f.positions, vertex_count, 3, "position", error))
        return false;
    sward_bvh_refit(&mesh->bvh, fit_leaf, &f);
    return true;
}

SWARD_PUBLIC void sward_pick_mesh_destroy(sward_pick_mesh *mesh) {
    if (!mesh)
        return;
    sward_bvh_destroy(&mesh->bvh);
    sward_free(mesh->indices);
    sward_free(mesh->uvs);
    sward_free(mesh);
}

typedef struct exact {
    double x, y, z;
} exact;

static inline exact edge_of(const sward_bvh_hit *found, size_t corner) {
    const float(*c)[3][SWARD_BVH_TRIANGLES] = found->leaf->corners;
    const size_t lane = found->lane;
    return (exact){(double)c[0][corner][lane] - c[0][0][lane],
                   (double)c[1][corner][lane] - c[1][0][lane],
                   (double)c[2][corner][lane] - c[2][0][lane]};
}

/* In doubles, which neither overflow nor underflow here. */
SWARD_INLINE void find_normal(const sward_pick_query *q, const sward_bvh_hit *found,
                              float normal[3]) {
    const exact a = edge_of(found, 1);
    const exact b = edge_of(found, 2);
    exact n = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    const sward_transform *t = q->for_normals;
    if (t)
        n = (exact){t->x.x * n.x + t->y.x * n.y + t->z.x * n.z,
                    t->x.y * n.x + t->y.y * n.y + t->z.y * n.z,
                    t->x.z * n.x + t->y.z * n.y + t->z.z * n.z};
    const double squared = n.x * n.x + n.y * n.y + n.z * n.z;
    if (squared > 0) {
        const double shrink = 1 / sqrt(squared);
        normal[0] = (float)(n.x * shrink);
        normal[1] = (float)(n.y * shrink);
        normal[2] = (float)(n.z * shrink);
    } else { /* rounding gave the ray an area where there is only a line */
        const sward_vec3 ahead = sward_vec3_unit(sward_vec3_of(q->ray->direction));
        sward_vec3_store(sward_vec3_scale(ahead, found->is_front ? -1 : 1), normal);
    }
}

static void find_texel(const sward_pick_mesh *mesh, sward_pick_hit *hit) {
    const uint32_t *corners = mesh->indices + (size_t)3 * hit->triangle;
    const sward_pick_material *m = &mesh->material;
    float own[2];
    for (size_t i = 0; i < 2; i++) {
        const float *uvs = mesh->uvs + i;
        const float first = uvs[(size_t)2 * corners[0]];
        own[i] = first + (uvs[(size_t)2 * corners[1]] - first) * hit->barycentrics[1] +
                 (uvs[(size_t)2 * corners[2]] - first) * hit->barycentrics[2];
    }
    for (size_t i = 0; i < 2; i++)
        hit->uv[i] =
            m->uv_transform[i][0] * own[0] + m->uv_transform[i][1] * own[1] + m->uv_transform[i][2];
    hit->has_uv = true;
    hit->has_texel = m->texture.pixels != NULL;
    if (hit->has_texel)
        memcpy(hit->rgba, texel_at(&m->texture, hit->uv, hit->texel), sizeof hit->rgba);
}

SWARD_INLINE void describe(const sward_pick_query *q, const sward_bvh_hit *found,
                           sward_pick_hit *hit) {
    memset(hit, 0, sizeof *hit);
    hit->instance = q->instance;
    hit->id = q->id;
    hit->triangle = found->triangle;
    hit->distance = found->distance;
    hit->is_front = found->is_front;
    for (size_t i = 0; i < 3; i++) {
        hit->barycentrics[i] = found->weights[i];
        hit->position[i] = q->ray->origin[i] + q->ray->direction[i] * found->distance;
    }
    find_normal(q, found, hit->normal);
    if (q->mesh->uvs)
        find_texel(q->mesh, hit);
}

static bool add_hit(sward_pick_hits *list, const sward_pick_hit *hit) {
    if (list->count == list->capacity &&
        !sward_grow((void *)&list->hits, &list->capacity, list->count + 1, sizeof *hit))
        return false;
    memcpy(&list->hits[list->count++], hit, sizeof *hit);
    return true;
}

/* Whether a hit must be described before it can be taken. */
static inline bool looks_closely(const sward_pick_query *q) {
    const sward_pick_material *m = &q->mesh->material;
    return q->filter || q->goal == SWARD_PICK_ALL || (m->texture.pixels && m->alpha_cutoff > 0);
}

static bool takes_hit(void *user, const sward_bvh_hit *found) {
    sward_pick_query *q = user;
    const sward_pick_material *m = &q->mesh->material;
    if (m->cull == (found->is_front ? SWARD_PICK_CULL_FRONT : SWARD_PICK_CULL_BACK))
        return false;
    if (!looks_closely(q))
        return true;
    sward_pick_hit hit;
    describe(q, found, &hit);
    if ((hit.has_texel && (float)hit.rgba[ALPHA] / UINT8_MAX < m->alpha_cutoff) ||
        (q->filter && q->filter->accepts && !q->filter->accepts(q->filter->user, &hit)))
        return false;
    if (q->goal == SWARD_PICK_ALL)
        q->lacks_memory |= !add_hit(q->all, &hit);
    return q->goal != SWARD_PICK_ALL;
}

SWARD_INLINE bool search(sward_pick_query *q, const sward_bvh *bvh, const sward_ray *ray,
                         uint32_t rival) {
    const bool is_fussy = looks_closely(q) || q->mesh->material.cull != SWARD_PICK_CULL_NONE;
    sward_bvh_search s = {q->goal == SWARD_PICK_ANY, is_fussy ? takes_hit : NULL, q,
                          .best.triangle = rival};
    if (!q->mesh->caster.triangles(bvh, ray, &s))
        return false;
    if (q->nearest)
        describe(q, &s.best, q->nearest);
    return true;
}

bool sward_pick_search(sward_pick_query *q, const sward_bvh *bvh, const sward_ray *ray,
                       uint32_t rival) {
    return search(q, bvh, ray, rival);
}

static int compare_hits(const void *first, const void *second) {
    const sward_pick_hit *a = first;
    const sward_pick_hit *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    const uint64_t order[2] = {(uint64_t)a->instance << 32 | a->triangle,
                               (uint64_t)b->instance << 32 | b->triangle};
    return (order[0] > order[1]) - (order[0] < order[1]);
}

static bool is_on_edge(const sward_pick_hit *hit) {
    const float *weights = hit->barycentrics;
    return weights[0] <= ON_EDGE || weights[1] <= ON_EDGE || weights[2] <= ON_EDGE;
}

/* A ray through an edge or a corner meets every triangle there, but the surface only once. */
static bool repeats(const sward_pick_hit *hit, const sward_pick_hit *earlier, size_t count) {
    const float reach = hit->distance * (1 - copysignf(SAME_PLACE, hit->distance));
    for (size_t k = count; is_on_edge(hit) && k-- && earlier[k].distance >= reach;)
        if (earlier[k].id == hit->id && earlier[k].is_front == hit->is_front &&
            is_on_edge(&earlier[k]))
            return true;
    return false;
}

bool sward_pick_finish_list(const sward_pick_query *q, sward_error *error) {
    sward_pick_hit *hits = q->all->hits;
    const size_t count = q->lacks_memory ? 0 : q->all->count;
    if (count > 1)
        qsort(hits, count, sizeof *hits, compare_hits);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!repeats(&hits[i], hits, kept))
            memmove(&hits[kept++], &hits[i], sizeof *hits);
    q->all->count = kept;
    return !q->lacks_memory || SWARD_FAIL_MEMORY(error);
}

SWARD_PUBLIC bool sward_pick_mesh_nearest(const sward_pick_mesh *mesh, const sward_ray *ray,
                                          const sward_pick_filter *filter, sward_pick_hit *hit) {
    sward_pick_query q = {SWARD_PICK_NEAREST, ray, filter, .nearest = hit, .mesh = mesh};
    return search(&q, &mesh->bvh, ray, SWARD_NONE);
}

SWARD_PUBLIC bool sward_pick_mesh_any(const sward_pick_mesh *mesh, const sward_ray *ray,
                                      const sward_pick_filter *filter) {
    sward_pick_query q = {SWARD_PICK_ANY, ray, filter, .mesh = mesh};
    return sward_pick_search(&q, &mesh->bvh, ray, SWARD_NONE);
}

SWARD_PUBLIC bool sward_pick_mesh_all(const sward_pick_mesh *mesh, const sward_ray *ray,
                                      const sward_pick_filter *filter, sward_pick_hits *hits,
                                      sward_error *error) {
    sward_pick_query q = {SWARD_PICK_ALL, ray, filter, .all = hits, .mesh = mesh};
    hits->count = 0;
    sward_pick_search(&q, &mesh->bvh, ray, SWARD_NONE);
    return sward_pick_finish_list(&q, error);
}

SWARD_PUBLIC void sward_pick_hits_destroy(sward_pick_hits *hits) {
    if (!hits)
        return;
    sward_free(hits->hits);
    *hits = (sward_pick_hits){0};
}
