/* The body of a caster, which is compiled once for each instruction set. The file that includes it
 * first defines TARGET, the attributes of its functions; `lanes`, which is LANES floats; and
 * LANES_OP(), which names their operations, as in lib/base/simd.h. It then defines what is declared
 * here.
 *
 * The triangle test is from Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013.
 * Space is moved and sheared so that the ray runs from the origin along an axis. A vertex lands in
 * the same place whichever triangle it is in, and the side of an edge that the ray passes is then
 * found exactly. That is rounded alike in every caster. The test of a box need not be, since it
 * only ever errs towards entering.
 *
 * A ray is one long chain of steps that each wait for the last, so the code is shaped to shorten
 * that chain, and to branch little. */
#ifndef SWARD_MODEL_BVH_WALK_H
#define SWARD_MODEL_BVH_WALK_H

#include <string.h>

#include "lib/base/scalar.h"
#include "lib/model/bvh_cast.h"

#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define UNROLLED _Pragma("GCC unroll 8")
#else
#define UNROLLED
#endif

#ifdef __GNUC__
/* This also keeps the ray in registers from node to node. */
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define LIKELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#endif

enum { CACHE_LINE = 64 };

/* A ray, made ready for the planes of boxes. Depth is distance times `scale`. */
typedef struct aim {
    float entry[4], exit[4], depth_a_unit[4]; /* by axis, for depth_of_planes() */
    float scale;
    uint32_t backwards; /* a bit for each axis */
    uint32_t along;     /* the first of the axes on which it goes fastest */
} aim;

TARGET SWARD_INLINE lanes depth_of_planes(lanes planes, lanes offset, lanes depth_a_unit);

/* A bit for each lane where all three of `a` are at most those of `b`, or all at least. */
TARGET SWARD_INLINE uint32_t lanes_agree(const lanes a[3], const lanes b[3]);

/* The ray against the planes across one axis. The pointers are to those of the root. */
typedef struct slab {
    lanes entry, exit, depth_a_unit;
    const char *entry_planes, *exit_planes;
} slab;

/* The ray's own axes. */
enum { ACROSS, UP, ALONG };

typedef struct walker {
    slab slabs[3];
    lanes least_depth, most_depth;
    int32_t limit; /* the bits of the second, or of 0 if that is more */
    float scale;
    const char *root;
    const sward_ray *ray;
    size_t axes[3];
    float shear[2];
} walker;

TARGET SWARD_INLINE void shorten(walker *w, float distance) {
    const float depth = distance * w->scale;
    const float limit = depth > 0 ? depth : 0;
    w->most_depth = LANES_OP(all)(depth);
    memcpy(&w->limit, &limit, sizeof limit);
}

TARGET SWARD_INLINE void start(walker *w, const sward_bvh *bvh, const sward_ray *ray,
                               const aim *a) {
    const size_t row = SWARD_BVH_WIDTH * sizeof(float);
    w->root = (const char *)bvh->nodes;
    UNROLLED
    for (size_t axis = 0; axis < 3; axis++) {
        const size_t entry = (2 * axis + (a->backwards >> axis & 1)) * row;
        w->slabs[axis] =
            (slab){LANES_OP(all)(a->entry[axis]), LANES_OP(all)(a->exit[axis]),
                   LANES_OP(all)(a->depth_a_unit[axis]), w->root + entry, w->root + (entry ^ row)};
    }
    w->ray = ray;
    w->scale = a->scale;
    w->least_depth = LANES_OP(all)(ray->min_distance * a->scale);
    shorten(w, ray->max_distance);
    w->axes[ALONG] = a->along;
    w->axes[ACROSS] = 1U << a->along & 3; /* the next after it */
    w->axes[UP] = 3 - w->axes[ALONG] - w->axes[ACROSS];
    w->shear[ACROSS] = ray->direction[w->axes[ACROSS]] / ray->direction[a->along];
    w->shear[UP] = ray->direction[w->axes[UP]] / ray->direction[a->along];
}

/* Gives a bit for each box that the ray may touch, and the depths at which it enters them. */
TARGET SWARD_INLINE uint32_t enter_boxes(const walker *w, size_t link, float *depths) {
    uint32_t bits = 0;
    UNROLLED
    for (size_t lane = 0; lane < SWARD_BVH_WIDTH; lane += LANES) {
        const size_t at = link * SWARD_BVH_STEP + lane * sizeof(float);
        lanes ins[3];
        lanes outs[3];
        UNROLLED
        for (size_t axis = 0; axis < 3; axis++) {
            const slab *s = &w->slabs[axis];
            ins[axis] = depth_of_planes(LANES_OP(of)((const void *)(s->entry_planes + at)),
                                        s->entry, s->depth_a_unit);
            outs[axis] = depth_of_planes(LANES_OP(of)((const void *)(s->exit_planes + at)), s->exit,
                                         s->depth_a_unit);
        }
        const lanes in =
            LANES_OP(max)(LANES_OP(max)(ins[0], ins[1]), LANES_OP(max)(ins[2], w->least_depth));
        const lanes out =
            LANES_OP(min)(LANES_OP(min)(outs[0], outs[1]), LANES_OP(min)(outs[2], w->most_depth));
        LANES_OP(store)(in, depths + lane);
        bits |= LANES_OP(at_most)(in, out) << lane;
    }
    return bits;
}

/* A box to go into: the bits of its depth, above its link. So nearer ones are less, but for those
 * behind the origin, whose order only costs time. */
typedef int64_t visit;

#define VISIT(depth_bits, link) ((int64_t)(depth_bits) * (INT64_C(1) << 32) + (link))

/* Takes the first box out of `bits`. Scattered rays spend much of their time waiting for memory. */
TARGET SWARD_INLINE visit take_box(const walker *w, const sward_bvh_node *node, const float *depths,
                                   uint32_t *bits, size_t *link) {
    const size_t lane = LANES_OP(first)(*bits);
    *bits &= *bits - 1;
    *link = node->links[lane];
    UNROLLED
    for (size_t at = 0; at < SWARD_BVH_FETCHED; at += CACHE_LINE)
        PREFETCH(w->root + *link * SWARD_BVH_STEP + at);
    int32_t depth;
    memcpy(&depth, depths + lane, sizeof depth);
    return VISIT(depth, (int64_t)*link);
}

TARGET SWARD_INLINE void put_in_order(visit *a, visit *b) {
    const visit less = *a < *b ? *a : *b;
    *b = *a < *b ? *b : *a;
    *a = less;
}

/* Gives the link of the nearest of the boxes in `bits`, and stacks the rest, with the next two on
 * top. */
TARGET SWARD_INLINE size_t stack_boxes(const walker *w, const sward_bvh_node *node,
                                       const float *depths, uint32_t bits, visit **top) {
    size_t link;
    visit first = take_box(w, node, depths, &bits, &link);
    if (!bits)
        return link;
    visit second = take_box(w, node, depths, &bits, &link);
    put_in_order(&first, &second);
    if (bits) {
        visit third = take_box(w, node, depths, &bits, &link);
        put_in_order(&first, &third);
        put_in_order(&second, &third);
        while (bits) {
            visit other = take_box(w, node, depths, &bits, &link);
            put_in_order(&first, &other);
            put_in_order(&second, &other);
            put_in_order(&third, &other);
            *(*top)++ = other;
        }
        *(*top)++ = third;
    }
    *(*top)++ = second;
    return (uint32_t)first;
}

/* A leaf's corners in the ray's space: by its axes, then by corner. */
typedef struct projection {
    float corners[3][3][SWARD_BVH_TRIANGLES];
} projection;

TARGET SWARD_INLINE lanes from_origin(const walker *w, const sward_bvh_triangles *leaf, size_t axis,
                                      size_t corner, size_t lane) {
    return LANES_OP(sub)(LANES_OP(of)(leaf->corners[w->axes[axis]][corner] + lane),
                         LANES_OP(all)(w->ray->origin[w->axes[axis]]));
}

/* Gives a bit for each triangle that may have the ray on the same side of every edge. Rounding can
 * make the two products of an edge equal, but it never puts them in the wrong order. */
TARGET SWARD_INLINE uint32_t project(const walker *w, const sward_bvh_triangles *leaf,
                                     projection *p) {
    uint32_t bits = 0;
    UNROLLED
    for (size_t lane = 0; lane < SWARD_BVH_TRIANGLES; lane += LANES) {
        lanes x[3];
        lanes y[3];
        UNROLLED
        for (size_t i = 0; i < 3; i++) {
            const lanes z = from_origin(w, leaf, ALONG, i, lane);
            x[i] = LANES_OP(sub)(from_origin(w, leaf, ACROSS, i, lane),
                                 LANES_OP(mul)(LANES_OP(all)(w->shear[ACROSS]), z));
            y[i] = LANES_OP(sub)(from_origin(w, leaf, UP, i, lane),
                                 LANES_OP(mul)(LANES_OP(all)(w->shear[UP]), z));
            LANES_OP(store)(x[i], p->corners[ACROSS][i] + lane);
            LANES_OP(store)(y[i], p->corners[UP][i] + lane);
            LANES_OP(store)(z, p->corners[ALONG][i] + lane);
        }
        const lanes firsts[3] = {LANES_OP(mul)(x[0], y[1]), LANES_OP(mul)(x[1], y[2]),
                                 LANES_OP(mul)(x[2], y[0])};
        const lanes seconds[3] = {LANES_OP(mul)(y[0], x[1]), LANES_OP(mul)(y[1], x[2]),
                                  LANES_OP(mul)(y[2], x[0])};
        bits |= lanes_agree(firsts, seconds) << lane;
    }
    return bits;
}

typedef struct point {
    double x, y, z;
} point;

TARGET SWARD_INLINE point point_of(const projection *p, size_t corner, size_t lane) {
    return (point){p->corners[ACROSS][corner][lane], p->corners[UP][corner][lane],
                   p->corners[ALONG][corner][lane]};
}

/* Products of floats are exact as doubles, so the sign of each area is right. */
TARGET SWARD_INLINE bool meet(const walker *w, const projection *p, sward_bvh_hit *hit) {
    const point a = point_of(p, 0, hit->lane);
    const point b = point_of(p, 1, hit->lane);
    const point c = point_of(p, 2, hit->lane);
    const double areas[3] = {c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x};
    const double whole = areas[0] + areas[1] + areas[2];
    const double least = sward_min(areas[0], sward_min(areas[1], areas[2]));
    const double most = sward_max(areas[0], sward_max(areas[1], areas[2]));
    if (whole == 0 || sward_min(-least, most) > 0)
        return false;
    /* Looking down an axis mirrors the view. */
    const double facing = whole * w->ray->direction[w->axes[ALONG]];
    hit->is_front = facing > 0;
    hit->distance = (float)((areas[0] * a.z + areas[1] * b.z + areas[2] * c.z) / facing);
    const double share = 1 / whole;
    UNROLLED
    for (size_t i = 0; i < 3; i++)
        hit->weights[i] = (float)(areas[i] * share);
    return hit->distance >= w->ray->min_distance && fabsf(hit->distance) <= FLT_MAX;
}

/* True ends the cast. */
TARGET SWARD_INLINE bool try_triangles(walker *w, const sward_bvh_triangles *leaf,
                                       sward_bvh_search *s) {
    projection p;
    for (uint32_t bits = project(w, leaf, &p); bits; bits &= bits - 1) {
        const uint32_t lane = LANES_OP(first)(bits);
        sward_bvh_hit hit = {.leaf = leaf, .lane = lane, .triangle = leaf->triangles[lane]};
        if (!meet(w, &p, &hit) || hit.distance > s->best.distance ||
            (hit.distance == s->best.distance && hit.triangle >= s->best.triangle))
            continue;
        if (!LIKELY(!s->filter)) {
            const sward_bvh_hit shown = hit; /* so that `hit` can stay in registers */
            if (!s->filter(s->user, &shown))
                continue;
        }
        s->best = hit;
        if (s->wants_any)
            return true;
        shorten(w, hit.distance);
    }
    return false;
}

typedef struct visitor {
    sward_bvh_visitor *visit;
    void *user;
    float limit;
} visitor;

TARGET SWARD_INLINE bool try_leaf(walker *w, const void *leaf, visitor *v) {
    const bool is_over = v->visit(v->user, leaf, &v->limit);
    shorten(w, v->limit);
    return is_over;
}

/* Gives the link of the next box that is still near enough, or 0 at the end. */
TARGET SWARD_INLINE size_t unstack(const walker *w, visit **top) {
    while (*--*top > VISIT(w->limit, UINT32_MAX))
        ;
    return (uint32_t) * *top;
}

/* One of `search` and `v` is null, and the compiler can see which. */
TARGET SWARD_INLINE void walk(const sward_bvh *bvh, const sward_ray *ray, const aim *a,
                              sward_bvh_search *search, visitor *v) {
    walker w;
    start(&w, bvh, ray, a);
    visit stack[1 + (SWARD_BVH_WIDTH - 1) * SWARD_BVH_MAX_DEPTH];
    visit *top = stack;
    *top++ = VISIT(0, 0);
    const size_t first_leaf = bvh->first_leaf;
    for (size_t link = 0;;) {
        while (LIKELY(link < first_leaf)) {
            const sward_bvh_node *node = (const void *)(w.root + link * SWARD_BVH_STEP);
            /* Siblings lie together, so this finds their page while the boxes are tested. */
            PREFETCH(w.root + (size_t)node->links[0] * SWARD_BVH_STEP);
            float depths[SWARD_BVH_WIDTH];
            const uint32_t bits = enter_boxes(&w, link, depths);
            if (LIKELY(bits))
                link = stack_boxes(&w, node, depths, bits, &top);
            else if (!(link = unstack(&w, &top)))
                return;
        }
        const void *leaf = w.root + link * SWARD_BVH_STEP;
        if (v ? try_leaf(&w, leaf, v) : try_triangles(&w, leaf, search))
            return;
        link = unstack(&w, &top);
        if (!link)
            return;
    }
}

TARGET SWARD_INLINE bool find_triangle(const sward_bvh *bvh, const sward_ray *ray, const aim *a,
                                       sward_bvh_search *search) {
    search->best.leaf = NULL;
    search->best.distance = ray->max_distance;
    walk(bvh, ray, a, search, NULL);
    return search->best.leaf != NULL;
}

#endif
