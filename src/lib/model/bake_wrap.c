#include "lib/model/bake_wrap.h"

#include <assert.h>
#include <float.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"

/* How far rounding may have moved a vertex, as a share of the largest coordinate. */
static const float ROUNDING = 4 * FLT_EPSILON;

/* A fan's hub is no further from the axis than this share of its rim's distance. */
static const float HUB_SHARE = 0.25F;

/* A corner's weight under this counts as 0. */
static const double ON_EDGE = 1e-5;

/* For each axis, a turn that stands it along y. */
static const sward_transform UPRIGHT[] = {{.x = {0, 1, 0}, .y = {-1, 0, 0}, .z = {0, 0, 1}},
                                          {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}},
                                          {.x = {1, 0, 0}, .y = {0, 0, -1}, .z = {0, 1, 0}}};

typedef struct wrap {
    sward_texgen texgen;
    const sward_transform *upright;
    sward_bounds bounds; /* once upright */
    float slack;         /* a distance that counts as none */
    float hub_radius;    /* of the furthest hub whose fan the axis goes through */
} wrap;

/* In the wrap's frame. */
typedef struct triangle {
    sward_vec3 corners[3];
    float radii[3];
} triangle;

static sward_vec3 upright_corner(const wrap *w, const sward_primitive *p, size_t corner) {
    return sward_transform_vector(w->upright,
                                  sward_vec3_of(sward_primitive_corner(p, SWARD_POSITION, corner)));
}

static triangle triangle_at(const wrap *w, const sward_primitive *p, size_t first_corner) {
    const sward_vec3 centre = sward_bounds_centre(w->bounds);
    triangle t;
    for (size_t i = 0; i < 3; i++) {
        t.corners[i] = sward_vec3_sub(upright_corner(w, p, first_corner + i), centre);
        t.radii[i] = hypotf(t.corners[i].x, t.corners[i].z);
    }
    return t;
}

/* Twice the area, as seen along the axis, between it and the edge that is opposite a corner. */
static double turn_opposite(const triangle *t, size_t i) {
    const sward_vec3 a = t->corners[(i + 1) % 3];
    const sward_vec3 b = t->corners[(i + 2) % 3];
    return (double)a.z * b.x - (double)a.x * b.z;
}

static bool meets_axis(const triangle *t) {
    bool left = false;
    bool right = false;
    for (size_t i = 0; i < 3; i++) {
        left |= turn_opposite(t, i) > 0;
        right |= turn_opposite(t, i) < 0;
    }
    return left != right;
}

static bool is_hub(const triangle *t, size_t i) {
    return t->radii[i] < HUB_SHARE * fminf(t->radii[(i + 1) % 3], t->radii[(i + 2) % 3]);
}

/* Where the axis goes through a triangle, unless that is at or beside a corner. */
static bool find_crossing(const triangle *t, double weights[3]) {
    const double area = turn_opposite(t, 0) + turn_opposite(t, 1) + turn_opposite(t, 2);
    const double reach = (double)t->radii[0] + t->radii[1] + t->radii[2];
    if (fabs(area) <= ON_EDGE * reach * reach)
        return false;
    double sum = 0;
    for (size_t i = 0; i < 3; i++) {
        const double weight = turn_opposite(t, i) / area;
        if (weight < -ON_EDGE || is_hub(t, i))
            return false;
        sum += weights[i] = weight > ON_EDGE ? weight : 0;
    }
    for (size_t i = 0; i < 3; i++)
        weights[i] /= sum;
    return true;
}

/* No coordinates at three corners can go all the way round, so the pole gets a vertex. */
static bool cut_at_axis(const wrap *w, sward_primitive *p) {
    for (size_t i = 0, count = p->index_count / 3; i < count; i++) {
        const triangle t = triangle_at(w, p, 3 * i);
        double weights[3];
        if (find_crossing(&t, weights) && !sward_primitive_cut(p, i, weights))
            return false;
    }
    return true;
}

/* With an odd number of sides, a cone's tip is beside the middle of its bounds. It is still a pole.
 */
static float find_hub_radius(const wrap *w, const sward_primitive *p) {
    float radius = 0;
    for (size_t corner = 0; corner < p->index_count; corner += 3) {
        const triangle t = triangle_at(w, p, corner);
        for (size_t i = 0; i < 3; i++)
            if (is_hub(&t, i) && meets_axis(&t))
                radius = fmaxf(radius, t.radii[i]);
    }
    return radius;
}

static bool is_pole(const wrap *w, const triangle *t, size_t i) {
    return t->radii[i] <= w->slack || (t->radii[i] <= w->hub_radius + w->slack && is_hub(t, i));
}

/* Adds a turn to those that need it for all to lie on the shortest arc. */
static void close_seam(float *const s[3], size_t count) {
    float start = 0;
    double shortest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        double arc = 0;
        for (size_t k = 0; k < count; k++)
            arc = sward_max(arc, (double)*s[k] - *s[i] + (*s[k] < *s[i] ? 1 : 0));
        if (arc < shortest) {
            shortest = arc;
            start = *s[i];
        }
    }
    for (size_t i = 0; i < count; i++)
        if (*s[i] < start)
            *s[i] += 1;
}

static void wrap_triangle(const wrap *w, const triangle *t, float *uvs) {
    const float height = w->bounds.max.y - w->bounds.min.y;
    float positions[3][3];
    for (size_t i = 0; i < 3; i++) {
        sward_vec3_store(t->corners[i], positions[i]);
        if (w->texgen.mode == SWARD_TEXGEN_CYLINDRICAL && height > 0)
            positions[i][1] /= height;
    }
    sward_texgen_apply(&w->texgen, 3, positions[0], sizeof *positions, NULL, 0, uvs,
                       2 * sizeof *uvs, 2);
    float *rim[3] = {NULL};
    size_t rim_count = 0;
    for (size_t i = 0; i < 3; i++) {
        float *uv = uvs + 2 * i;
        uv[1] = 1 - uv[1];
        if (uv[0] >= 1 || (t->corners[i].z < 0 && fabsf(t->corners[i].x) <= w->slack))
            uv[0] = 0; /* on the seam, whichever side rounding left it */
        if (!is_pole(w, t, i))
            rim[rim_count++] = uv;
    }
    close_seam(rim, rim_count);
    for (size_t i = 0; i < 3; i++)
        if (is_pole(w, t, i))
            uvs[2 * i] = rim_count ? (*rim[0] + *rim[rim_count - 1]) / 2 : 0.5F;
}

static bool wrap_primitive(const wrap *w, sward_primitive *p) {
    float *uvs = sward_alloc_raw(p->index_count, 2 * sizeof *uvs);
    for (size_t corner = 0; uvs && corner < p->index_count; corner += 3) {
        const triangle t = triangle_at(w, p, corner);
        wrap_triangle(w, &t, uvs + 2 * corner);
    }
    const bool wrapped = uvs && sward_primitive_set_corners(p, SWARD_UV, uvs);
    sward_free(uvs);
    return wrapped;
}

bool sward_bake_wrap(sward_primitive *primitives, size_t count, sward_texgen_mode mode,
                     uint32_t axis) {
    assert(axis < SWARD_COUNT(UPRIGHT));
    wrap w = {sward_texgen_defaults(mode), &UPRIGHT[axis], SWARD_NO_BOUNDS, 0, 0};
    for (size_t i = 0; i < count; i++)
        for (size_t corner = 0; corner < primitives[i].index_count; corner++)
            w.bounds = sward_bounds_with(w.bounds, upright_corner(&w, &primitives[i], corner));
    w.slack = ROUNDING *
              fmaxf(fmaxf(-w.bounds.min.x, w.bounds.max.x), fmaxf(-w.bounds.min.z, w.bounds.max.z));
    for (size_t i = 0; i < count; i++) {
        if (!cut_at_axis(&w, &primitives[i]))
            return false;
        w.hub_radius = fmaxf(w.hub_radius, find_hub_radius(&w, &primitives[i]));
    }
    for (size_t i = 0; i < count; i++)
        if (!wrap_primitive(&w, &primitives[i]))
            return false;
    return true;
}
