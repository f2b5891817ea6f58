/* The border of a ring is two strips that share the outline and its u: one in the ground and,
 * with an outset, one outside. A gentle corner is mitred, so that the texture bends round it. A
 * sharp one has a round fan on its open side, and on the other the two edges meet as in a frame. */
#include "lib/terrain/border.h"

#include "lib/base/fail.h"
#include "lib/terrain/rings.h"
#include "lib/terrain/strip.h"

#define GENTLE_TURN (25 * SWARD_PI / 180)
#define FAN_SLICE (10 * SWARD_PI / 180)

enum { INSIDE, OUTSIDE, SIDES };

typedef struct range {
    size_t first, end;
} range;

/* An edge and the corner at its end. */
typedef struct stretch {
    range edge_ribs[SIDES], fan_ribs[SIDES];
    double turn;  /* radians; positive when the ground is convex */
    double mitre; /* tan(turn / 2) if the corner is mitred, else 0 */
    bool is_mitred;
    double edge_length, fan_length; /* how far each moves the texture on */
} stretch;

typedef struct builder {
    sward_band bands[SIDES];
    sward_wall *walls;
    sward_box_tree tree;
    sward_ribs ribs;
    SWARD_ARRAY(stretch) ring;
    sward_strip_writer writer;
    sward_progress progress;
} builder;

sward_border_options sward_border_defaults(void) {
    return (sward_border_options){.width = 16, .repeat = 64, .outset = 0};
}

static bool index_walls(builder *b, const sward_rings *outline, sward_point origin) {
    b->walls = sward_alloc(outline->point_count, sizeof *b->walls);
    sward_box *boxes = b->walls ? sward_alloc(outline->point_count, sizeof *boxes) : NULL;
    for (size_t ring = 0; boxes && ring < outline->ring_count; ring++) {
        const uint32_t start = sward_ring_start(outline, ring);
        for (uint32_t i = start; i < outline->ends[ring]; i++) {
            const sward_point from = outline->points[i];
            const sward_point to = outline->points[i + 1 < outline->ends[ring] ? i + 1 : start];
            b->walls[i] = (sward_wall){sward_sub(from, origin), sward_sub(to, origin),
                                       sward_unit(sward_sub(to, from)), sward_distance(from, to)};
            boxes[i] =
                sward_box_with((sward_box){b->walls[i].from, b->walls[i].from}, b->walls[i].to);
        }
    }
    const bool built =
        boxes && sward_box_tree_build(boxes, (uint32_t)outline->point_count, &b->tree);
    sward_free(boxes);
    return built;
}

static sward_point rotate(sward_point direction, double angle) {
    return sward_along(sward_scale(direction, cos(angle)), sward_left(direction), sin(angle));
}

static bool trace_fan(builder *b, const sward_band *band, const sward_wall *wall, double turn) {
    const sward_point normal = sward_scale(sward_left(wall->direction), band->side);
    const int32_t slices = (int32_t)ceil(fabs(turn) / FAN_SLICE);
    for (int32_t slice = 0; slice < slices; slice++) {
        const sward_site site = {
            {wall->to, wall->to},
            {rotate(normal, turn * slice / slices), rotate(normal, turn * (slice + 1) / slices)}};
        const size_t first = b->ribs.count;
        if (!sward_ribs_trace(band, &site, &b->ribs))
            return false;
        for (size_t i = first; i < b->ribs.count; i++)
            b->ribs.items[i].at = (slice + b->ribs.items[i].at) / slices;
    }
    return true;
}

static bool trace_stretch(builder *b, const sward_wall *wall, const sward_wall *next, stretch *s) {
    *s = (stretch){.turn = atan2(sward_cross(wall->direction, next->direction),
                                 sward_dot(wall->direction, next->direction))};
    for (int32_t side = 0; side < SIDES; side++) {
        const sward_band *band = &b->bands[side];
        if (band->depth == 0)
            continue;
        const sward_point normal = sward_scale(sward_left(wall->direction), band->side);
        const sward_site edge = {{wall->from, wall->to}, {normal, normal}};
        s->edge_ribs[side].first = b->ribs.count;
        if (!sward_ribs_trace(band, &edge, &b->ribs))
            return false;
        s->edge_ribs[side].end = s->fan_ribs[side].first = b->ribs.count;
        if (s->turn * band->side < 0 && !trace_fan(b, band, wall, s->turn))
            return false;
        s->fan_ribs[side].end = b->ribs.count;
    }
    return true;
}

/* A mitre stands in for a fan only where nothing cuts that fan short. */
static void shape_corner(const builder *b, stretch *s) {
    const int32_t open_side = s->turn < 0 ? INSIDE : OUTSIDE;
    const range fan = s->fan_ribs[open_side];
    double deepest = 0;
    bool is_whole = true;
    for (size_t i = fan.first; i < fan.end; i++) {
        deepest = sward_max(deepest, b->ribs.items[i].depth);
        is_whole &= b->ribs.items[i].depth == b->bands[open_side].depth;
    }
    s->is_mitred = is_whole && fabs(s->turn) < GENTLE_TURN;
    s->mitre = s->is_mitred ? tan(s->turn / 2) : 0;
    s->fan_length = s->is_mitred ? 0 : deepest * fabs(s->turn);
}

/* The longest of an edge's rails moves the texture on. Returns the length of the whole ring. */
static double measure_ring(builder *b, const sward_wall *walls) {
    stretch *ring = b->ring.items;
    const size_t count = b->ring.count;
    for (size_t i = 0; i < count; i++)
        shape_corner(b, &ring[i]);
    double total = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        const double spread = ring[before].mitre + ring[i].mitre;
        ring[i].edge_length =
            walls[i].length + fabs(spread) * b->bands[spread < 0 ? INSIDE : OUTSIDE].depth;
        total += ring[i].edge_length + ring[i].fan_length;
    }
    return total;
}

/* The rib along a mitred corner's bisector, which replaces those of `ribs` whose tips lie on it.
 * `inward` is 1 at the start of the edge and -1 at its end. */
static sward_rib mitre_rib(const builder *b, const sward_band *band, const sward_wall *wall,
                           double mitre, int32_t inward, range *ribs) {
    const double slant = mitre * band->side;
    size_t at = inward > 0 ? ribs->first : ribs->end - 1;
    sward_rib rib = b->ribs.items[at];
    const size_t stop = inward > 0 ? ribs->end - 1 : ribs->first;
    while (at != stop) {
        const size_t next = inward > 0 ? at + 1 : at - 1;
        const sward_rib *other = &b->ribs.items[next];
        const double slack = 1e-6 * band->depth;
        if (other->depth < rib.depth ||
            sward_distance(other->foot, rib.foot) > other->depth * slant + slack)
            break;
        rib.depth = other->depth;
        at = next;
    }
    rib.direction = sward_along(rib.direction, wall->direction, inward * slant);
    if (inward > 0)
        ribs->first = at + 1;
    else
        ribs->end = at;
    return rib;
}

static void write_edge(builder *b, int32_t side, const sward_wall *wall, const stretch *before,
                       const stretch *s, const double u[2]) {
    const sward_band *band = &b->bands[side];
    range head = s->edge_ribs[side];
    range tail = head;
    if (before->is_mitred)
        sward_strip_add(&b->writer, band->side, mitre_rib(b, band, wall, before->mitre, 1, &head),
                        u[0]);
    const sward_rib last =
        s->is_mitred ? mitre_rib(b, band, wall, s->mitre, -1, &tail) : (sward_rib){0};
    for (size_t i = head.first; i < tail.end; i++) {
        const sward_rib rib = b->ribs.items[i];
        sward_strip_add(&b->writer, band->side, rib, u[0] + (u[1] - u[0]) * rib.at);
    }
    if (s->is_mitred)
        sward_strip_add(&b->writer, band->side, last, u[1]);
}

static void write_side(builder *b, int32_t side, const sward_wall *walls, double total) {
    const double repeats = sward_max(1, round(total / b->writer.options.repeat));
    const stretch *ring = b->ring.items;
    double walked = 0;
    for (size_t i = 0, before = b->ring.count - 1; i < b->ring.count; before = i++) {
        const stretch *s = &ring[i];
        const double u[2] = {walked / total * repeats, (walked + s->edge_length) / total * repeats};
        write_edge(b, side, &walls[i], &ring[before], s, u);
        for (size_t k = s->fan_ribs[side].first; !s->is_mitred && k < s->fan_ribs[side].end; k++) {
            const sward_rib rib = b->ribs.items[k];
            sward_strip_add(&b->writer, b->bands[side].side, rib,
                            u[1] + s->fan_length * rib.at / total * repeats);
        }
        walked += s->edge_length + s->fan_length;
    }
    sward_strip_end(&b->writer);
}

static bool build_ring(builder *b, const sward_wall *walls, size_t count) {
    b->ribs.count = 0;
    if (!SWARD_RESERVE(b->ring, count))
        return false;
    b->ring.count = count;
    for (size_t i = 0; i < count; i++) {
        if (!trace_stretch(b, &walls[i], &walls[(i + 1) % count], &b->ring.items[i]))
            return false;
        sward_progress_report(b->progress, (size_t)(walls - b->walls) + i, b->tree.item_count);
    }
    const double total = count ? measure_ring(b, walls) : 0;
    for (int32_t side = 0; side < SIDES && total > 0; side++)
        if (b->bands[side].depth > 0)
            write_side(b, side, walls, total);
    return !b->writer.failed;
}

static bool build_rings(builder *b, const sward_rings *outline) {
    /* Working near zero keeps the precision of a level that lies far from it. */
    const sward_point origin = outline->point_count ? outline->points[0] : (sward_point){0, 0};
    if (!index_walls(b, outline, origin))
        return false;
    const sward_border_options *options = &b->writer.options;
    b->bands[INSIDE] = (sward_band){b->walls, &b->tree, 1, options->width * (1 - options->outset)};
    b->bands[OUTSIDE] = (sward_band){b->walls, &b->tree, -1, options->width * options->outset};
    for (size_t ring = 0; ring < outline->ring_count; ring++) {
        const uint32_t start = sward_ring_start(outline, ring);
        if (!build_ring(b, b->walls + start, outline->ends[ring] - start))
            return false;
    }
    for (size_t i = 0; i < b->writer.vertices.count; i++) {
        sward_point *position = &b->writer.vertices.items[i].position;
        *position = sward_add(*position, origin);
    }
    return true;
}

static bool is_length(double value) {
    return value >= 1 / SWARD_COORDINATE_LIMIT && value <= SWARD_COORDINATE_LIMIT;
}

bool sward_border_build_reporting(const sward_rings *outline, const sward_border_options *options,
                                  sward_progress progress, sward_border *border,
                                  sward_error *error) {
    *border = (sward_border){0};
    if (!is_length(options->width) || !is_length(options->repeat))
        return SWARD_FAIL(error, "the border's width and repeat must be from 1e-15 to 1e15");
    if (!(options->outset >= 0 && options->outset <= 1))
        return SWARD_FAIL(error, "the border's outset must be from 0 to 1");

    builder b = {.writer.options = *options, .progress = progress};
    const bool built = build_rings(&b, outline);
    *border = (sward_border){b.writer.vertices.items, b.writer.ends.items, b.writer.vertices.count,
                             b.writer.ends.count};
    sward_free(b.walls);
    sward_free(b.ribs.items);
    sward_free(b.ring.items);
    sward_box_tree_destroy(&b.tree);
    if (!built)
        sward_border_destroy(border);
    return built || SWARD_FAIL_MEMORY(error);
}

bool sward_border_build(const sward_rings *outline, const sward_border_options *options,
                        sward_border *border, sward_error *error) {
    return sward_border_build_reporting(outline, options, (sward_progress){0}, border, error);
}

void sward_border_destroy(sward_border *border) {
    sward_free(border->vertices);
    sward_free(border->ends);
    *border = (sward_border){0};
}
