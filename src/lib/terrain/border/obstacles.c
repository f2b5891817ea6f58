#include "lib/terrain/border/obstacles.h"

#include "lib/terrain/border/marks.h"
#include "lib/terrain/orient.h"

/* A height under this share of its distance may have the wrong sign. */
#define DOUBT 1e-14

/* Stands for a distance that is not quite zero. */
#define SPECK 1e-30

#define ALONGSIDE_SINE 0.02

/* Edges that a search meets before it takes more care. */
enum { MET_BEFORE_CASTING = 16, MET_BEFORE_PROBING = 48 };

/* Works in a frame at the site, in which the band is 1 deep. For an edge, x is along it and y is
 * along its cross-sections. For a corner, x is along the middle cross-section. */
typedef struct gatherer {
    const sward_site *site;
    const sward_border_edge *own;
    sward_envelope *envelope;
    sward_point origin, axes[2];
    double scale;
    double from, to;
    double deepest; /* of the cell so far */
    bool has_shrunk;
    bool is_probing;    /* it is only asked whether the cell would shrink */
    bool has_points[2]; /* whether the ends of the edge in hand count */
    uint32_t met[4];    /* the site's own edges, and their neighbours */
} gatherer;

static sward_point turned(const gatherer *g, sward_point direction) {
    return (sward_point){sward_dot(direction, g->axes[0]), sward_dot(direction, g->axes[1])};
}

static sward_point placed(const gatherer *g, sward_point point) {
    return sward_scale(turned(g, sward_sub(point, g->origin)), g->scale);
}

static void offer(gatherer *g, sward_parabola curve, double from, double to) {
    const int32_t first = from < g->to && to > g->from
                              ? sward_envelope_first_above(g->envelope, &curve, from, to)
                              : -1;
    g->has_shrunk |= first >= 0;
    if (first >= 0 && !g->is_probing)
        sward_envelope_lower(g->envelope, first, &curve, from, to);
}

static void edge_meets_point(gatherer *g, sward_point p, uint32_t id) {
    const double beyond = sward_max(0, sward_max(g->from - p.x, p.x - g->to));
    const double room = p.y * (2 * g->deepest - p.y);
    if (room <= beyond * beyond || p.y <= DOUBT * fabs(p.x))
        return;
    const double half_width = sqrt(room);
    offer(g, (sward_parabola){p.x, 0.5 / p.y, 0, 0.5 * p.y, id}, p.x - half_width,
          p.x + half_width);
}

/* The face runs from a to b, and looks to its left. */
static void edge_meets_face(gatherer *g, sward_point a, sward_point b, sward_point direction,
                            uint32_t id) {
    const sward_point normal = sward_left(direction);
    const double closing = normal.y > 0 ? normal.x * normal.x / (1 + normal.y) : 1 - normal.y;
    const double highest = g->deepest * closing;
    if (!(closing > SPECK) || sward_max(a.y, b.y) <= 0 || sward_min(a.y, b.y) >= highest)
        return;
    const double slope = normal.x / closing;
    const sward_point low = a.y < b.y ? a : b;
    const sward_parabola line = {low.x + low.y * slope, 0, slope, low.y / closing, id};
    double from = b.x + b.y * slope;
    double to = a.x + a.y * slope;
    if (low.y < 0) { /* the face passes through the edge's line */
        const double through = a.x + (b.x - a.x) * a.y / (a.y - b.y);
        *(a.y < b.y ? &to : &from) = through;
        offer(g, (sward_parabola){through, 0, slope, 0, id}, from, to);
    } else {
        offer(g, line, from, to);
    }
}

/* An edge that runs back along this one bounds either a sliver of ground or a crack. Only the exact
 * test can tell which. */
static double settled_height(const gatherer *g, sward_point local, sward_point point) {
    if (fabs(local.y) > DOUBT * fabs(local.x))
        return local.y;
    return SPECK * g->site->side * sward_orient(g->own->from, g->own->to, point);
}

static void edge_meets_edge(gatherer *g, const sward_border_edge *edge, uint32_t id) {
    sward_point a = placed(g, edge->from);
    sward_point b = placed(g, edge->to);
    if (sward_max(a.y, b.y) < -DOUBT * (fabs(a.x) + fabs(b.x)))
        return;
    const sward_point direction = turned(g, edge->direction);
    if (direction.x < -0.999) {
        a.y = settled_height(g, a, edge->from);
        b.y = settled_height(g, b, edge->to);
    }
    edge_meets_face(g, a, b, direction, id + SWARD_FACE);
    if (g->has_points[0])
        edge_meets_point(g, a, id + SWARD_FIRST_POINT);
    if (g->site->edges->are_open)
        edge_meets_face(g, b, a, sward_scale(direction, -1), id + SWARD_BACK_FACE);
    if (g->has_points[1])
        edge_meets_point(g, b, id + SWARD_LAST_POINT);
}

static void corner_meets_point(gatherer *g, sward_point p, uint32_t id) {
    const sward_corner *corner = g->site->corner;
    const double ahead = sward_max(p.x, p.x * corner->cosine) + fabs(p.y) * corner->sine;
    const double square = sward_dot(p, p);
    if (square < 2 * g->deepest * ahead && square > 0) {
        const sward_point bend = sward_scale(p, 2 / square);
        offer(g, (sward_parabola){0, bend.x, -2 * bend.y, -bend.x, id}, g->from, g->to);
    }
}

/* The face runs from a to b, and looks to its left, where the corner is at `height`. */
static void corner_meets_face(gatherer *g, sward_point a, sward_point b, sward_point direction,
                              double height, uint32_t id) {
    if (!(height > 0 && height < 2 * g->deepest))
        return;
    /* `half` has half the angle of the face's normal. The cross-section whose disc touches the face
     * at a point is then that point's direction, measured from it. */
    const sward_point normal = sward_left(direction);
    const sward_point half = normal.x > 0 ? (sward_point){1 + normal.x, normal.y}
                                          : (sward_point){normal.y, 1 - normal.x};
    const double runs[2] = {sward_cross(half, a), sward_cross(half, b)};
    const double from = -sward_dot(half, a) / runs[0];
    const double to = -sward_dot(half, b) / runs[1];
    const bool wraps = signbit(runs[0]) != signbit(runs[1]);
    if (!wraps && !(from < g->to && to > g->from))
        return;
    const double steep = -(1 + normal.x) / height;
    const sward_parabola curve =
        normal.x > 0 ? (sward_parabola){half.y / half.x, steep, 0, 0, id}
                     : (sward_parabola){0, steep, 2 * normal.y / height, -half.y / height, id};
    offer(g, curve, from, wraps ? HUGE_VAL : to);
    if (wraps)
        offer(g, curve, -HUGE_VAL, to);
}

/* Where rings touch, their corners would share a fan. It goes to the one whose first cross-section
 * is free.
 */
static void corner_meets_spoke(gatherer *g, sward_point away, uint32_t id) {
    const sward_corner *corner = g->site->corner;
    if (away.x * corner->cosine - away.y * corner->sine > DOUBT)
        offer(g, (sward_parabola){0, 0, 0, -1 / SPECK, id}, g->from, g->to);
    else
        corner_meets_point(g, sward_scale(away, SPECK), id);
}

static void corner_meets_edge(gatherer *g, const sward_border_edge *edge, uint32_t id) {
    const sward_point a = placed(g, edge->from);
    const sward_point b = placed(g, edge->to);
    const sward_point direction = turned(g, edge->direction);
    const bool starts_here = sward_same(edge->from, g->origin);
    if (starts_here || sward_same(edge->to, g->origin)) {
        corner_meets_spoke(g, sward_scale(direction, starts_here ? 1 : -1),
                           id + (starts_here ? SWARD_FIRST_POINT : SWARD_LAST_POINT));
        if (!starts_here)
            return;
    }
    /* This frame is a mirror image of an edge's, so faces run the other way. */
    double height = sward_cross(direction, a);
    if (fabs(height) <= DOUBT * (fabs(a.x) + fabs(a.y)))
        height = SPECK * g->site->side * sward_orient(edge->from, edge->to, g->origin);
    corner_meets_face(g, b, a, sward_scale(direction, -1), height, id + SWARD_FACE);
    if (g->has_points[0])
        corner_meets_point(g, a, id + SWARD_FIRST_POINT);
    if (g->site->edges->are_open)
        corner_meets_face(g, a, b, direction, -height, id + SWARD_BACK_FACE);
    if (g->has_points[1])
        corner_meets_point(g, b, id + SWARD_LAST_POINT);
}

/* Walls. Like faces, they count only from the site's side. */

static void edge_meets_wall(gatherer *g, const sward_border_edge *edge, uint32_t id) {
    sward_point a = placed(g, edge->from);
    sward_point b = placed(g, edge->to);
    if (a.x - b.x < 1e-9 || sward_min(a.y, b.y) >= g->deepest)
        return;
    a.y = settled_height(g, a, edge->from);
    b.y = settled_height(g, b, edge->to);
    if (sward_max(a.y, b.y) <= 0)
        return;
    const double slope = (a.y - b.y) / (a.x - b.x);
    const sward_point low = a.y < b.y ? a : b;
    const sward_point start = low.y < 0 ? (sward_point){low.x - low.y / slope, 0} : low;
    offer(g, (sward_parabola){start.x, 0, slope, start.y, id}, b.y < 0 ? start.x : b.x,
          a.y < 0 ? start.x : a.x);
}

/* The t of the cross-section that points this way. */
static double t_towards(sward_point p) {
    const double length = sward_length(p);
    return p.x > 0 ? p.y / (length + p.x) : p.y != 0 ? (length - p.x) / p.y : HUGE_VAL;
}

static void corner_meets_wall(gatherer *g, const sward_border_edge *edge, uint32_t id) {
    const sward_point a = placed(g, edge->from);
    const sward_point b = placed(g, edge->to);
    const sward_point direction = turned(g, edge->direction);
    const double height = sward_cross(direction, a);
    if (sward_same(edge->from, g->origin) || sward_same(edge->to, g->origin))
        corner_meets_spoke(g, sward_scale(direction, sward_same(edge->from, g->origin) ? 1 : -1),
                           id);
    if (!(height > DOUBT * (fabs(a.x) + fabs(a.y)) && height < g->deepest))
        return;
    const sward_point bend = sward_scale(sward_left(direction), 1 / height);
    const sward_parabola curve = {0, bend.x, -2 * bend.y, -bend.x, id};
    const double from = t_towards(b);
    const double to = t_towards(a);
    offer(g, curve, from, from > to ? HUGE_VAL : to);
    if (from > to)
        offer(g, curve, -HUGE_VAL, to);
}

static void measure(gatherer *g) {
    const sward_envelope *e = g->envelope;
    g->deepest = 0;
    for (int32_t i = 0; i < e->count && g->deepest < 1; i++)
        g->deepest = sward_max(
            g->deepest, sward_max(sward_obstacle_depth(g->site, &e->pieces[i], e->starts[i]),
                                  sward_obstacle_depth(g->site, &e->pieces[i], e->starts[i + 1])));
}

/* A capsule that holds every disc of the cell so far. Only an edge that touches it can matter. */
typedef struct hull {
    sward_point middle, direction;
    double half_length, radius;
} hull;

static hull hull_of(const gatherer *g) {
    const sward_site *site = g->site;
    const double radius = g->deepest * site->depth;
    if (site->corner)
        return (hull){sward_along(g->origin, g->axes[0], radius * site->corner->cosine), g->axes[1],
                      radius * site->corner->sine, radius * (2 - site->corner->cosine)};
    const sward_point foot =
        sward_along(g->origin, g->axes[0], (g->from + g->to) / 2 * site->depth);
    return (hull){sward_along(foot, g->axes[1], radius), g->axes[0],
                  (g->to - g->from) / 2 * site->depth, radius};
}

static sward_capsule capsule_of(const gatherer *g) {
    const hull h = hull_of(g);
    return (sward_capsule){sward_along(h.middle, h.direction, -h.half_length),
                           sward_along(h.middle, h.direction, h.half_length), h.radius};
}

/* Only the arm of a corner goes through the other arm. */
static bool passes(const gatherer *g, uint32_t edge) {
    const sward_border_edges *edges = g->site->edges;
    const sward_edge_mark *other = &edges->marks[edge];
    const sward_edge_mark *own = &edges->marks[g->site->edge];
    return other->passes & g->site->covers &&
           (other->material == SWARD_NO_MATERIAL || own->passes & other->covers) &&
           (!g->site->corner || g->site->corner->sine < SWARD_GENTLE_SINE) &&
           sward_dot(edges->items[edge].direction, g->own->direction) > SWARD_ACUTE_COSINE;
}

/* True if the cell has shrunk. */
static bool meet(gatherer *g, uint32_t edge) {
    const sward_site *site = g->site;
    if (edge < site->rivals[0] || edge >= site->rivals[1])
        return false;
    const sward_border_edge *other = &site->edges->items[edge];
    const sward_edge_mark *marks = site->edges->are_open ? NULL : site->edges->marks;
    g->has_shrunk = false;
    /* No strip goes round a broken corner, so one that runs alongside can pass it. */
    const bool is_alongside =
        !site->corner && fabs(sward_cross(other->direction, g->own->direction)) < ALONGSIDE_SINE;
    g->has_points[0] = !marks || !is_alongside || !marks[other->before].is_broken;
    g->has_points[1] = marks ? !is_alongside && marks[edge].is_broken : site->edges->are_open;
    if (!marks || marks[edge].covers & site->covers)
        (site->corner ? corner_meets_edge : edge_meets_edge)(g, other, 4 * edge);
    else if (!passes(g, edge))
        (site->corner ? corner_meets_wall : edge_meets_wall)(g, other, 4 * edge + SWARD_WALL);
    if (g->has_shrunk)
        measure(g);
    return g->has_shrunk;
}

static bool is_new(const gatherer *g, uint32_t edge) {
    bool is_met = false;
    for (size_t i = 0; i < SWARD_COUNT(g->met); i++)
        is_met |= g->met[i] == edge;
    return !is_met;
}

/* The edges just before and after take the most, and so spare much of the search. */
static void meet_neighbours(gatherer *g) {
    const sward_border_edge *edges = g->site->edges->items;
    const uint32_t after = g->own->next == SWARD_NONE ? SWARD_NONE : edges[g->own->next].next;
    const uint32_t first = g->site->corner ? after : g->own->next;
    g->met[0] = g->site->edge;
    g->met[1] = g->site->corner ? g->own->next : SWARD_NONE;
    g->met[2] = g->met[3] = SWARD_NONE;
    if (is_new(g, first))
        meet(g, g->met[2] = first);
    if (is_new(g, g->own->before))
        meet(g, g->met[3] = g->own->before);
}

static void meet_listed(gatherer *g) {
    const hull h = hull_of(g);
    uint32_t found[SWARD_NEARBY_MOST];
    const uint32_t count =
        sward_nearby_sift(g->site->nearby, h.middle, h.direction, h.half_length, h.radius, found);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        found[kept] = found[i];
        kept += is_new(g, found[i]);
    }
    for (uint32_t i = 0; i < kept; i++)
        meet(g, found[i]);
}

/* What is in a box can take from the cell only if an island of that shape would. */
static bool may_take(void *user, const sward_tilted_box *box) {
    gatherer *g = user;
    const sward_segment own = {g->origin, g->own->to};
    const sward_box extent = box->extent;
    if (sward_box_overlaps(sward_box_grow(extent, sward_segment_doubt(own)),
                           sward_tilted_segment(box->direction, own)))
        return true;
    sward_point corners[4];
    for (size_t i = 0; i < 4; i++)
        corners[i] = sward_along(sward_scale(box->direction, i % 3 ? extent.max.x : extent.min.x),
                                 sward_left(box->direction), i < 2 ? extent.min.y : extent.max.y);
    const bool is_inside = g->site->side > 0;
    sward_point direction = box->direction;
    g->is_probing = true;
    g->has_shrunk = g->has_points[1] = false;
    g->has_points[0] = true;
    for (size_t i = 0; i < 4 && !g->has_shrunk; i++, direction = sward_left(direction)) {
        const sward_border_edge side = {corners[(i + is_inside) % 4], corners[(i + !is_inside) % 4],
                                        .direction = sward_scale(direction, is_inside ? -1 : 1)};
        (g->site->corner ? corner_meets_edge : edge_meets_edge)(g, &side, 0);
    }
    g->is_probing = false;
    return g->has_shrunk;
}

/* The edge straight ahead may take at once what many would take in turn. */
static bool meet_facing(gatherer *g) {
    const sward_site *site = g->site;
    const double middle = (g->from + g->to) / 2;
    const sward_point foot =
        sward_along(g->origin, g->axes[0], site->corner ? 0 : middle * site->depth);
    const sward_point way = site->corner ? sward_corner_section(site->corner, middle) : g->axes[1];
    sward_segment ray = {foot, sward_along(foot, way, 2 * g->deepest * site->depth)};
    const uint32_t edge = g->deepest > 0 ? sward_border_edges_cast(site->edges, &ray) : SWARD_NONE;
    return is_new(g, edge) && meet(g, edge);
}

/* The hull of a cell that is deep and thin holds far more than its discs do. */
static void meet_searched(gatherer *g) {
    sward_box_search search;
    sward_box_search_start(&search, &g->site->edges->tree, capsule_of(g));
    search.focus =
        g->site->corner ? g->origin : sward_along(g->origin, g->axes[0], g->from * g->site->depth);
    search.user = g;
    for (uint32_t edge, count = 0;
         !g->envelope->overflowed && (edge = sward_box_search_next(&search)) != SWARD_NONE;) {
        if (is_new(g, edge) && meet(g, edge))
            search.capsule = capsule_of(g);
        if (++count == MET_BEFORE_CASTING && meet_facing(g))
            search.capsule = capsule_of(g);
        search.filter = count < MET_BEFORE_PROBING ? NULL : may_take;
    }
}

static gatherer start(const sward_site *site, double from, double to, sward_envelope *envelope) {
    const sward_border_edge *own = &site->edges->items[site->edge];
    gatherer g = {site,         own,      envelope,    .scale = 1 / site->depth,
                  .from = from, .to = to, .deepest = 1};
    if (site->corner) {
        g.origin = own->to;
        g.axes[0] = site->corner->middle;
        g.axes[1] = site->corner->forward;
        sward_envelope_start(envelope, (sward_parabola){0, -1, 0, -1, SWARD_FULL_DEPTH}, from, to);
    } else {
        g.origin = own->from;
        g.axes[0] = own->direction;
        g.axes[1] = sward_scale(sward_left(own->direction), site->side);
        sward_envelope_start(envelope, (sward_parabola){0, 0, 0, 1, SWARD_FULL_DEPTH}, from, to);
    }
    return g;
}

void sward_obstacles_gather(const sward_site *site, double from, double to,
                            sward_envelope *envelope) {
    gatherer g = start(site, from, to, envelope);
    meet_neighbours(&g);
    (site->nearby->is_crowded ? meet_searched : meet_listed)(&g);
}
