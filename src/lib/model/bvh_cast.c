/* Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013. Space is moved and sheared
 * so that the ray runs from the origin along an axis. A vertex lands in the same place whichever
 * triangle it is in, and the side of an edge that the ray passes is then found exactly. */
#include <float.h>

#include "lib/base/scalar.h"
#include "lib/model/bvh_tree.h"

/* More than rounding can move a point along the ray, as a share of the depth of its box. */
#define ROUNDING (16 * FLT_EPSILON)

enum { CACHE_LINE = 64 };

/* The ray's own axes. It goes fastest along the last, and depth is measured on that one. */
enum { ACROSS, UP, ALONG };

typedef struct ray_axis {
    size_t axis, entry_side;
    sward_simd origin, depth_a_unit, shear;
} ray_axis;

typedef struct search {
    ray_axis axes[3];
    sward_simd least_depth, most_depth;
    float speed; /* depth for each unit of distance */
    float near;
    sward_bvh_filter *filter;
    void *user;
    sward_bvh_hit best; /* its distance is the limit, even before it has a triangle */
} search;

/* A box that the ray enters at this depth or later. */
typedef struct visit {
    uint32_t link;
    float depth;
} visit;

static inline ray_axis ray_axis_of(const float *origin, const float *direction, size_t axis,
                                   float along) {
    const float ratio = direction[axis] / along;
    const float shear = fabsf(ratio) < FLT_MIN ? 0 : ratio; /* so that it has a reciprocal */
    const float depth_a_unit = copysignf(1, along) / shear;
    return (ray_axis){axis, depth_a_unit < 0, sward_simd_all(origin[axis]),
                      sward_simd_all(depth_a_unit), sward_simd_all(shear)};
}

static inline void aim(search *s, const sward_ray *ray) {
    float origin[3];
    float direction[3];
    sward_vec3_store(ray->origin, origin);
    sward_vec3_store(ray->direction, direction);
    size_t along = fabsf(direction[1]) > fabsf(direction[0]);
    along = fabsf(direction[2]) > fabsf(direction[along]) ? 2 : along;
    /* Looking down an axis mirrors the view, and swapping the other two undoes that. */
    const size_t across = (along + 1 + (direction[along] < 0)) % 3;
    s->axes[ACROSS] = ray_axis_of(origin, direction, across, direction[along]);
    s->axes[UP] = ray_axis_of(origin, direction, 3 - along - across, direction[along]);
    s->axes[ALONG] = ray_axis_of(origin, direction, along, direction[along]);
    s->speed = fabsf(direction[along]);
    s->near = ray->near;
    s->least_depth = sward_simd_all(ray->near * s->speed);
    s->most_depth = sward_simd_all(ray->far * s->speed);
    s->best = (sward_bvh_hit){.triangle = SWARD_NONE, .distance = ray->far};
}

static inline sward_simd depth_of_plane(const sward_bvh_node *node, const ray_axis *a,
                                        size_t side) {
    return sward_simd_mul(sward_simd_sub(sward_simd_of(node->planes[a->axis][side]), a->origin),
                          a->depth_a_unit);
}

/* Gives a bit for each box that the ray may touch. A ray that lies in a plane meets it at a depth
 * that is not a number, and the order of the arguments to min and max passes over those. */
static inline uint32_t enter_boxes(const search *s, const sward_bvh_node *node, float *depths) {
    const ray_axis *a = s->axes;
    const sward_simd front = depth_of_plane(node, &a[ALONG], a[ALONG].entry_side);
    const sward_simd back = depth_of_plane(node, &a[ALONG], a[ALONG].entry_side ^ 1);
    const sward_simd reach = sward_simd_max(sward_simd_sub(sward_simd_all(0), front), back);
    const sward_simd slack = sward_simd_mul(reach, sward_simd_all(ROUNDING));
    sward_simd in = sward_simd_max(
        sward_simd_max(depth_of_plane(node, &a[ACROSS], a[ACROSS].entry_side), front),
        sward_simd_max(depth_of_plane(node, &a[UP], a[UP].entry_side), s->least_depth));
    const sward_simd out = sward_simd_min(
        sward_simd_min(depth_of_plane(node, &a[ACROSS], a[ACROSS].entry_side ^ 1), back),
        sward_simd_min(depth_of_plane(node, &a[UP], a[UP].entry_side ^ 1), s->most_depth));
    in = sward_simd_sub(in, slack);
    sward_simd_store(in, depths);
    return sward_simd_at_most(in, out);
}

/* One corner of four triangles, in the ray's space. */
typedef struct corners {
    sward_simd x, y, z;
} corners;

static inline sward_simd from_origin(const sward_bvh_leaf *leaf, const ray_axis *a, size_t corner) {
    return sward_simd_sub(sward_simd_of(leaf->corners[a->axis][corner]), a->origin);
}

static inline corners project(const search *s, const sward_bvh_leaf *leaf, size_t corner) {
    const ray_axis *a = s->axes;
    const sward_simd z = from_origin(leaf, &a[ALONG], corner);
    return (corners){
        sward_simd_sub(from_origin(leaf, &a[ACROSS], corner), sward_simd_mul(a[ACROSS].shear, z)),
        sward_simd_sub(from_origin(leaf, &a[UP], corner), sward_simd_mul(a[UP].shear, z)),
        sward_simd_mul(z, a[ALONG].depth_a_unit)};
}

typedef struct point {
    double x, y, z;
} point;

static inline point point_in(const corners *c, size_t lane) {
    float each[3][SWARD_LANES];
    sward_simd_store(c->x, each[0]);
    sward_simd_store(c->y, each[1]);
    sward_simd_store(c->z, each[2]);
    return (point){each[0][lane], each[1][lane], each[2][lane]};
}

/* Products of floats are exact as doubles, so the sign of each area is right. */
static inline void try_triangle(search *s, uint32_t triangle, point a, point b, point c) {
    const double u = c.x * b.y - c.y * b.x;
    const double v = a.x * c.y - a.y * c.x;
    const double w = b.x * a.y - b.y * a.x;
    const double area = u + v + w;
    if (area == 0 || (sward_min(u, sward_min(v, w)) < 0 && sward_max(u, sward_max(v, w)) > 0))
        return;
    const double share = 1 / area;
    const sward_bvh_hit hit = {triangle,
                               (float)((u * a.z + v * b.z + w * c.z) / (area * s->speed)),
                               {(float)(u * share), (float)(v * share), (float)(w * share)},
                               area > 0};
    const bool is_better = hit.distance < s->best.distance ||
                           (hit.distance == s->best.distance && triangle < s->best.triangle);
    if (is_better && hit.distance >= s->near && (!s->filter || s->filter(s->user, &hit))) {
        s->best = hit;
        s->most_depth = sward_simd_all(hit.distance * s->speed);
    }
}

/* Rounding can make these products equal, but it never puts them in the wrong order. */
static inline void keep_sides(const corners *from, const corners *to, uint32_t *left,
                              uint32_t *right) {
    const sward_simd first = sward_simd_mul(from->x, to->y);
    const sward_simd second = sward_simd_mul(from->y, to->x);
    *left &= sward_simd_at_most(first, second);
    *right &= sward_simd_at_most(second, first);
}

static inline void try_leaf(search *s, const sward_bvh_leaf *leaf) {
    const corners a = project(s, leaf, 0);
    const corners b = project(s, leaf, 1);
    const corners c = project(s, leaf, 2);
    /* The triangles that may have the ray to the left of every edge, and to the right. */
    uint32_t left = UINT32_MAX;
    uint32_t right = UINT32_MAX;
    keep_sides(&a, &b, &left, &right);
    keep_sides(&b, &c, &left, &right);
    keep_sides(&c, &a, &left, &right);
    for (uint32_t bits = left | right; bits; bits &= bits - 1) {
        const uint32_t lane = sward_simd_first(bits);
        if (leaf->triangles[lane] != SWARD_NONE)
            try_triangle(s, leaf->triangles[lane], point_in(&a, lane), point_in(&b, lane),
                         point_in(&c, lane));
    }
}

/* Gives the link of the nearest of the boxes in `bits`, and stacks the rest, farthest first. */
static inline uint32_t stack_boxes(const sward_bvh_node *node, uint32_t bits, const float *depths,
                                   visit **top) {
    uint32_t lane = sward_simd_first(bits);
    visit nearest = {node->links[lane], depths[lane]};
    const visit *bottom = *top;
    while ((bits &= bits - 1) != 0) {
        lane = sward_simd_first(bits);
        visit other = {node->links[lane], depths[lane]};
        if (other.depth < nearest.depth) {
            const visit displaced = nearest;
            nearest = other;
            other = displaced;
        }
        visit *at = (*top)++;
        for (; at > bottom && at[-1].depth < other.depth; at--)
            *at = at[-1];
        *at = other;
    }
    return nearest.link;
}

/* Scattered rays spend most of their time waiting for memory. */
SWARD_INLINE void fetch_children(const sward_bvh *bvh, const sward_bvh_node *node) {
    const char *children = sward_bvh_follow(bvh, node->links[0]);
#ifdef __GNUC__
#pragma GCC unroll 8
    for (size_t at = 0; at < SWARD_BVH_FETCHED_ROWS * sizeof(sward_bvh_row); at += CACHE_LINE)
        __builtin_prefetch(children + at);
#endif
    (void)children;
}

static inline void walk(search *s, const sward_bvh *bvh) {
    visit stack[(SWARD_LANES - 1) * SWARD_BVH_MAX_DEPTH];
    visit *top = stack;
    for (uint32_t link = bvh->root;;) {
        if (link & SWARD_BVH_LEAF) {
            try_leaf(s, sward_bvh_follow(bvh, link));
        } else {
            const sward_bvh_node *node = sward_bvh_follow(bvh, link);
            float depths[SWARD_LANES];
            const uint32_t bits = enter_boxes(s, node, depths);
            if (bits) {
                fetch_children(bvh, node);
                link = stack_boxes(node, bits, depths, &top);
                continue;
            }
        }
        do {
            if (top == stack)
                return;
            link = (--top)->link;
        } while (top->depth > s->best.distance * s->speed);
    }
}

bool sward_bvh_cast(const sward_bvh *bvh, const sward_ray *ray, sward_bvh_filter *filter,
                    void *user, sward_bvh_hit *hit) {
    search s;
    s.filter = filter;
    s.user = user;
    aim(&s, ray);
    if (bvh->rows.count && s.speed > 0)
        walk(&s, bvh);
    if (s.best.triangle != SWARD_NONE)
        *hit = s.best;
    return s.best.triangle != SWARD_NONE;
}
