#include "lib/terrain/border/marks.h"

/* In widths. */
#define CHORD_REACH 0.8
#define SHORTEST_RUN 0.6
#define SHORTEST_ARM 0.3 /* of a corner at which strips go straight on */

#define BREAK_COSINE 0.82   /* 35 degrees */
#define STRAIGHT_COSINE 0.9 /* 25 degrees */
#define PIECE_COSINE 0.51   /* an image is skewed to turns from 60 to 120 degrees */

typedef struct marker {
    const sward_border_edge *edges;
    sward_edge_mark *marks;
    const sward_edge_layer *layer;
    double width; /* of the widest material */
    double cosines[SWARD_MAX_STRIPS][2];
} marker;

/* By slope */

/* A slope of exactly a limit, as a 45 degree ramp may be, counts as the gentler. */
static void find_cosines(marker *m) {
    for (uint32_t i = 0; i < m->layer->count; i++) {
        const double *slopes = m->layer->materials[i].slopes;
        m->cosines[i][0] = slopes[0] > 0 ? cos(slopes[0] * SWARD_PI / 180) - 1e-9 : 2;
        m->cosines[i][1] = slopes[1] >= 0 ? cos(slopes[1] * SWARD_PI / 180) - 1e-9 : 2;
    }
}

static uint8_t choose(const marker *m, sward_point chord) {
    const double size = sward_length(chord);
    uint8_t best = SWARD_NO_MATERIAL;
    double narrowest = HUGE_VAL;
    for (uint32_t i = 0; i < m->layer->count; i++) {
        const sward_edge_material *each = &m->layer->materials[i];
        const double range = each->slopes[1] - each->slopes[0] - (each->facing != 0);
        if (chord.x <= m->cosines[i][0] * size && chord.x >= m->cosines[i][1] * size &&
            each->facing * chord.y >= 0 && range <= narrowest) {
            best = (uint8_t)i;
            narrowest = range;
        }
    }
    return best;
}

uint8_t sward_material_for(const sward_edge_layer *layer, sward_point direction) {
    marker m = {.layer = layer};
    find_cosines(&m);
    return choose(&m, direction);
}

/* Walks forward round a ring. */
typedef struct walker {
    const sward_border_edge *edges, *edge;
    double start; /* of that edge */
} walker;

static sward_point walk_to(walker *w, double place) {
    for (; place > w->start + w->edge->length; w->edge = &w->edges[w->edge->next])
        w->start += w->edge->length;
    return sward_along(w->edge->from, w->edge->direction, place - w->start);
}

static bool is_upright_or_level(const sward_border_edge *edge) {
    return edge->direction.x == 0 || edge->direction.y == 0;
}

/* A step of a tile map is meant as it is drawn, however wide the border. */
static bool is_its_own_slope(const marker *m, const sward_border_edge *edge, double reach) {
    return edge->length > reach ||
           (edge->length > SHORTEST_ARM * m->width && is_upright_or_level(edge) &&
            is_upright_or_level(&m->edges[edge->before]) &&
            is_upright_or_level(&m->edges[edge->next]));
}

static void sort_ring(const marker *m, uint32_t first, uint32_t end) {
    const sward_border_edge *edges = m->edges;
    double length = 0;
    for (uint32_t i = first; i < end; i++)
        length += edges[i].length;
    const double reach = sward_min(CHORD_REACH * m->width, length / 12);
    walker ahead = {edges, &edges[first], 0};
    walker behind = ahead;
    while (behind.start > -reach) {
        behind.edge = &edges[behind.edge->before];
        behind.start -= behind.edge->length;
    }
    double walked = 0;
    for (uint32_t i = first; i < end; walked += edges[i++].length) {
        const double middle = walked + edges[i].length / 2;
        m->marks[i].material = choose(
            m, is_its_own_slope(m, &edges[i], reach)
                   ? edges[i].direction
                   : sward_sub(walk_to(&ahead, middle + reach), walk_to(&behind, middle - reach)));
    }
}

/* A short run between two of one material takes that, unless it is a ledge for grass to grow on. */
static void drop_short_runs(const marker *m, uint32_t first, uint32_t end) {
    sward_edge_mark *marks = m->marks;
    for (uint32_t start = first; start < end; start++) {
        const uint8_t before = marks[m->edges[start].before].material;
        const uint8_t own = marks[start].material;
        if (before == own)
            continue;
        const bool is_ledge = own != SWARD_NO_MATERIAL && m->layer->materials[own].slopes[0] == 0;
        const double shortest = SHORTEST_RUN * m->width / (is_ledge ? 2 : 1);
        uint32_t after = start;
        for (double length = 0;
             marks[after].material == own && (length += m->edges[after].length) < shortest;)
            after = m->edges[after].next;
        for (uint32_t i = start; marks[after].material == before && i != after;
             i = m->edges[i].next)
            marks[i].material = before;
    }
}

/* The edges along it may have been cut shorter by crossings. */
static void apply_override(const marker *m, const sward_border_edges *edges,
                           const sward_override *override) {
    const sward_segment edge = override->edge;
    sward_box_search search;
    sward_box_search_start(&search, &edges->tree,
                           (sward_capsule){edge.from, edge.to, sward_segment_doubt(edge)});
    for (uint32_t i; edges->count && (i = sward_box_search_next(&search)) != SWARD_NONE;)
        if (sward_segment_holds(edge, (sward_segment){m->edges[i].from, m->edges[i].to}))
            m->marks[i] = (sward_edge_mark){.material = m->layer->by_slot[override->slot],
                                            .is_bare = override->slot == SWARD_FILL};
}

/* Corners. An arm of one starts with the edge that has its head or its tail there. */

static uint32_t away_from(const marker *m, uint32_t edge, int32_t end) {
    return end == SWARD_HEAD ? m->edges[edge].next : m->edges[edge].before;
}

static bool is_straight(const marker *m, uint32_t arm, int32_t end) {
    double length = 0;
    for (uint32_t i = arm; length < SHORTEST_ARM * m->width; i = away_from(m, i, end)) {
        if (sward_dot(m->edges[i].direction, m->edges[arm].direction) < STRAIGHT_COSINE ||
            m->marks[i].material != m->marks[arm].material)
            return false;
        length += m->edges[i].length;
    }
    return true;
}

static uint32_t bit_of(uint8_t material) {
    return material == SWARD_NO_MATERIAL ? 0 : 1U << material;
}

static void let_pass(const marker *m, uint32_t arm, int32_t end, uint8_t material) {
    double length = 0;
    for (uint32_t i = arm;
         length < m->width &&
         sward_dot(m->edges[i].direction, m->edges[arm].direction) >= STRAIGHT_COSINE;
         length += m->edges[i].length, i = away_from(m, i, end))
        m->marks[i].passes |= bit_of(material);
}

static bool has_image(const sward_edge_layer *layer, uint8_t material, int32_t kind) {
    return layer->materials[material].corners[kind].length > 0;
}

int32_t sward_corner_owner(const sward_border_edges *edges, const sward_edge_layer *layer,
                           uint32_t edge) {
    const sward_border_edge *own = &edges->items[edge];
    const sward_border_edge *next = &edges->items[own->next];
    const int32_t kind = sward_corner_kind(own, next);
    return has_image(layer, edges->marks[edge].material, kind) &&
                   (fabs(own->direction.x) >= fabs(next->direction.x) ||
                    !has_image(layer, edges->marks[own->next].material, kind))
               ? SWARD_TAIL
               : SWARD_HEAD;
}

static void mark_corner(const marker *m, uint32_t edge) {
    const uint32_t next = m->edges[edge].next;
    const double cosine = sward_dot(m->edges[edge].direction, m->edges[next].direction);
    if (cosine > BREAK_COSINE)
        return;
    const uint8_t both[2] = {m->marks[edge].material, m->marks[next].material};
    const int32_t kind = sward_corner_kind(&m->edges[edge], &m->edges[next]);
    const bool fits_piece =
        fabs(cosine) < PIECE_COSINE && both[0] != SWARD_NO_MATERIAL &&
        both[1] != SWARD_NO_MATERIAL &&
        (has_image(m->layer, both[0], kind) || has_image(m->layer, both[1], kind));
    if ((both[0] == both[1] && !fits_piece) || !is_straight(m, edge, SWARD_TAIL) ||
        !is_straight(m, next, SWARD_HEAD))
        return;
    const bool is_dressed = both[0] != SWARD_NO_MATERIAL && both[1] != SWARD_NO_MATERIAL;
    if (cosine < SWARD_ACUTE_COSINE && is_dressed && m->layer->corners != SWARD_ROUND_CORNERS &&
        !fits_piece)
        return; /* they share its facets */
    m->marks[edge].has_piece = fits_piece;
    m->marks[edge].is_broken = both[0] != both[1];
    if (both[0] != both[1] && cosine > SWARD_ACUTE_COSINE) {
        let_pass(m, edge, SWARD_TAIL, both[1]);
        let_pass(m, next, SWARD_HEAD, both[0]);
    }
}

/* As far as the material's run can go, which is not past the end of its neighbour's. */
static void overlap(const marker *m, uint32_t arm, int32_t end, uint8_t material) {
    double length = 0;
    for (uint32_t i = arm; i != SWARD_NONE && length <= SWARD_LONGEST_OVERLAP * m->width &&
                           m->marks[i].material == m->marks[arm].material;
         length += m->edges[i].length, i = away_from(m, i, end))
        m->marks[i].covers |= bit_of(material);
}

static void mark_covers(const marker *m, uint32_t edge) {
    const uint32_t next = m->edges[edge].next;
    sward_edge_mark *own = &m->marks[edge];
    own->covers |= bit_of(own->material);
    if (next != SWARD_NONE && !own->is_broken && own->material != m->marks[next].material) {
        overlap(m, edge, SWARD_TAIL, m->marks[next].material);
        overlap(m, next, SWARD_HEAD, own->material);
    }
}

bool sward_edges_mark(sward_border_edges *edges, const sward_edge_layer *layer,
                      const sward_overrides *overrides) {
    edges->marks = sward_alloc(edges->count, sizeof *edges->marks);
    if (!edges->marks)
        return false;
    marker m = {edges->items, edges->marks, .layer = layer};
    for (uint32_t i = 0; i < layer->count; i++)
        m.width = sward_max(m.width, layer->materials[i].width);
    find_cosines(&m);
    for (uint32_t i = 0; edges->are_open && i < edges->count; i++)
        m.marks[i].material = layer->by_slot[SWARD_PLATFORM];
    for (uint32_t ring = 0; !edges->are_open && ring < edges->ring_count; ring++) {
        sort_ring(&m, sward_border_edges_start(edges, ring), edges->ends[ring]);
        drop_short_runs(&m, sward_border_edges_start(edges, ring), edges->ends[ring]);
    }
    for (size_t i = 0; i < overrides->count; i++)
        apply_override(&m, edges, &overrides->items[i]);
    for (uint32_t i = 0; !edges->are_open && i < edges->count; i++)
        mark_corner(&m, i);
    for (uint32_t i = 0; i < edges->count; i++)
        mark_covers(&m, i);
    return true;
}
