/* Half-edge collapses. The mappings before and after one are piecewise linear, so they differ most
 * at the vertex that goes, or where a new edge crosses an old one: J. Cohen, M. Olano and
 * D. Manocha, "Appearance-Preserving Simplification", 1998. Each triangle carries the sum. */
#include "lib/mesh/flat_decimate.h"

#define STRAIGHT 1e-5     /* texels; an edge that moves no more opens no gap */
#define SLIGHT_SKEW 0.1   /* as a share of the most; such collapses go first */
#define MOST_RIM_MOVE 0.8 /* likewise */

enum { MOST_SPOKES = 12, MOST_TINT_CHANGE = 4 };

/* Vertices and corners count from the first that it was given. */
typedef struct decimator {
    const sward_decimation *options;
    sward_flat_vertex *vertices;
    uint32_t *corners;
    uint32_t *first_corner, *next_corner; /* a list for each vertex */
    uint32_t vertex_count, corner_count;
} decimator;

/* The triangles round a vertex, each by the edge that faces it. */
typedef struct star {
    uint32_t centre, count;
    uint32_t triangles[MOST_SPOKES], from[MOST_SPOKES], to[MOST_SPOKES];
    uint32_t ends[2]; /* its neighbours along the mesh's boundary, or SWARD_NONE */
    double skew;      /* the worst of them */
} star;

static sward_point place_of(const decimator *d, uint32_t vertex) {
    return d->vertices[vertex].position;
}

static bool is_gone(const decimator *d, uint32_t triangle) {
    return d->options->skews[triangle] < 0;
}

static bool is_among(uint32_t vertex, const uint32_t *vertices, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (vertices[i] == vertex)
            return true;
    return false;
}

/* False unless the triangles make one fan or one disc, and are few. */
static bool find_star(const decimator *d, uint32_t centre, star *s) {
    *s = (star){centre, .ends = {SWARD_NONE, SWARD_NONE}};
    for (uint32_t at = d->first_corner[centre]; at != SWARD_NONE; at = d->next_corner[at]) {
        if (is_gone(d, at / 3))
            continue;
        if (s->count == MOST_SPOKES)
            return false;
        s->skew = sward_max(s->skew, d->options->skews[at / 3]);
        s->triangles[s->count] = at / 3;
        s->from[s->count] = d->corners[at - at % 3 + (at + 1) % 3];
        s->to[s->count++] = d->corners[at - at % 3 + (at + 2) % 3];
    }
    uint32_t loose = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        if (!is_among(s->from[i], s->to, s->count) && ++loose)
            s->ends[0] = s->from[i];
        if (!is_among(s->to[i], s->from, s->count) && ++loose)
            s->ends[1] = s->to[i];
    }
    return s->count > 1 &&
           (loose == 0 || (loose == 2 && s->ends[0] != SWARD_NONE && s->ends[1] != SWARD_NONE));
}

static double skew_between(const decimator *d, sward_point a, sward_point b, double thickness) {
    const sward_point texels = sward_times(sward_sub(a, b), d->options->texels);
    return sward_length((sward_point){texels.x, texels.y * thickness});
}

/* At the centre, if it is drawn as this blend of three others. Infinity if its tint would change.
 */
static double skew_of_blend(const decimator *d, uint32_t centre, const uint32_t others[3],
                            const double weights[3]) {
    const sward_flat_vertex *own = &d->vertices[centre];
    sward_point uv = {0, 0};
    for (size_t c = 0; c < 3; c++) {
        double tint = 0;
        for (size_t i = 0; i < 3; i++)
            tint += weights[i] * d->vertices[others[i]].colour[c];
        if (fabs(tint - own->colour[c]) > MOST_TINT_CHANGE)
            return HUGE_VAL;
        uv = sward_along(uv, d->vertices[others[c]].uv, weights[c]);
    }
    return skew_between(d, uv, own->uv, d->options->leeways[centre].thickness);
}

static double skew_on_boundary(const decimator *d, const star *s) {
    const sward_vertex_leeway *leeways = d->options->leeways;
    const sward_segment chord = {place_of(d, s->ends[0]), place_of(d, s->ends[1])};
    const double move = sward_segment_distance(chord, place_of(d, s->centre)) / d->options->texel;
    const bool may_move = leeways[s->centre].is_on_rim && leeways[s->ends[0]].is_on_rim &&
                          leeways[s->ends[1]].is_on_rim;
    if (move > (may_move ? MOST_RIM_MOVE * d->options->most_skew : STRAIGHT))
        return HUGE_VAL;
    const double share = sward_segment_share(chord, place_of(d, s->centre));
    return move + skew_of_blend(d, s->centre, (uint32_t[]){s->ends[0], s->ends[1], s->centre},
                                (double[]){1 - share, share, 0});
}

/* Where the new edge from `target` to `far` crosses the old ones. */
static double skew_on_edge(const decimator *d, const star *s, uint32_t target, uint32_t far) {
    const sward_flat_vertex *v = d->vertices;
    const sward_vertex_leeway *leeways = d->options->leeways;
    const sward_point edge = sward_sub(v[far].position, v[target].position);
    const sward_point gap = sward_sub(v[s->centre].position, v[target].position);
    double worst = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        const uint32_t tip = s->from[i];
        const sward_point spoke = sward_sub(v[tip].position, v[s->centre].position);
        const double on_edge = sward_cross(gap, spoke) / sward_cross(edge, spoke);
        const double on_spoke = sward_cross(gap, edge) / sward_cross(edge, spoke);
        if (tip != target && tip != far && on_edge > 0 && on_edge < 1 && on_spoke > 0 &&
            on_spoke < 1)
            worst = sward_max(
                worst, skew_between(d, sward_between(v[target].uv, v[far].uv, on_edge),
                                    sward_between(v[s->centre].uv, v[tip].uv, on_spoke),
                                    fmaxf(leeways[s->centre].thickness, leeways[tip].thickness)));
    }
    return worst;
}

/* Of moving the centre to `target`. Infinity if a triangle would turn over. */
static double skew_within(const decimator *d, const star *s, uint32_t target) {
    const sward_point centre = place_of(d, s->centre);
    double worst = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        const uint32_t ids[3] = {target, s->from[i], s->to[i]};
        if (target == ids[1] || target == ids[2])
            continue;
        double weights[3];
        for (size_t k = 0; k < 3; k++)
            weights[k] = sward_cross(sward_sub(place_of(d, ids[(k + 1) % 3]), centre),
                                     sward_sub(place_of(d, ids[(k + 2) % 3]), centre));
        const double area = weights[0] + weights[1] + weights[2];
        if (area <= STRAIGHT * d->options->texel * sward_distance(centre, place_of(d, ids[1])))
            return HUGE_VAL;
        for (size_t k = 0; k < 3; k++)
            weights[k] /= area;
        if (weights[1] > -STRAIGHT && weights[2] > -STRAIGHT)
            worst = sward_max(worst, skew_of_blend(d, s->centre, ids, weights));
        worst = sward_max(worst, sward_max(skew_on_edge(d, s, target, ids[1]),
                                           skew_on_edge(d, s, target, ids[2])));
    }
    return worst;
}

static void link_corner(const decimator *d, uint32_t corner, uint32_t vertex) {
    d->corners[corner] = vertex;
    d->next_corner[corner] = d->first_corner[vertex];
    d->first_corner[vertex] = corner;
}

static void collapse(const decimator *d, const star *s, uint32_t target, double added) {
    for (uint32_t i = 0; i < s->count; i++)
        d->options->skews[s->triangles[i]] =
            target == s->from[i] || target == s->to[i] ? -1 : (float)(s->skew + added);
    for (uint32_t at = d->first_corner[s->centre], next = 0; at != SWARD_NONE; at = next) {
        next = d->next_corner[at];
        if (!is_gone(d, at / 3))
            link_corner(d, at, target);
    }
    d->first_corner[s->centre] = SWARD_NONE;
}

static void remove_if_unseen(const decimator *d, uint32_t vertex, double most_added) {
    star s;
    if (!find_star(d, vertex, &s))
        return;
    const bool is_inner = s.ends[0] == SWARD_NONE;
    const double on_boundary = is_inner ? 0 : skew_on_boundary(d, &s);
    double least = sward_min(most_added, d->options->most_skew - s.skew);
    uint32_t best = SWARD_NONE;
    for (uint32_t i = 0; on_boundary < least && i < (is_inner ? s.count : 2); i++) {
        const uint32_t target = is_inner ? s.from[i] : s.ends[i];
        const double added = sward_max(on_boundary, skew_within(d, &s, target));
        best = added < least ? target : best;
        least = sward_min(least, added);
    }
    if (best != SWARD_NONE)
        collapse(d, &s, best, least);
}

/* The lists' heads become the vertices' new numbers. */
static void close_up(const decimator *d, sward_flat_batch *batch) {
    uint32_t *numbers = d->first_corner;
    for (uint32_t i = 0; i < d->vertex_count; i++)
        numbers[i] = SWARD_NONE;
    for (uint32_t i = 0; i < d->corner_count; i++)
        if (!is_gone(d, i / 3))
            numbers[d->corners[i]] = 0;
    batch->vertices.count = d->options->first_vertex;
    for (uint32_t i = 0; i < d->vertex_count; i++) {
        if (numbers[i] == SWARD_NONE)
            continue;
        numbers[i] = (uint32_t)batch->vertices.count;
        batch->vertices.items[batch->vertices.count++] = d->vertices[i];
    }
    batch->indices.count = d->options->first_index;
    for (uint32_t i = 0; i < d->corner_count; i++)
        if (!is_gone(d, i / 3))
            batch->indices.items[batch->indices.count++] = numbers[d->corners[i]];
}

bool sward_flat_decimate(sward_flat_batch *batch, const sward_decimation *options) {
    const size_t vertex_count = batch->vertices.count - options->first_vertex;
    const size_t corner_count = batch->indices.count - options->first_index;
    uint32_t *lists = sward_alloc_raw(vertex_count + corner_count, sizeof *lists);
    if (lists && corner_count) {
        const decimator d = {options,
                             batch->vertices.items + options->first_vertex,
                             batch->indices.items + options->first_index,
                             lists,
                             lists + vertex_count,
                             (uint32_t)vertex_count,
                             (uint32_t)corner_count};
        for (uint32_t i = 0; i < d.vertex_count; i++)
            d.first_corner[i] = SWARD_NONE;
        for (uint32_t i = 0; i < d.corner_count; i++)
            link_corner(&d, i, d.corners[i] - (uint32_t)options->first_vertex);
        for (int32_t pass = 0; pass < 2; pass++)
            for (uint32_t i = 0; i < d.vertex_count; i++)
                remove_if_unseen(&d, i, (pass ? 1 : SLIGHT_SKEW) * options->most_skew);
        close_up(&d, batch);
    }
    sward_free(lists);
    return lists != NULL;
}
