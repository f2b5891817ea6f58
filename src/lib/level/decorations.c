#include "lib/level/decorations.h"

#include <stdlib.h>
#include <string.h>

#define FULL_CELLS 0.7 /* the share that have one, which makes the gaps uneven */
#define TALLEST_CELL 3 /* widths, so that ledges one above another differ */
#define BATCH 256      /* widths */
#define SEAT_REACH 2   /* widths, or its own height if that is more */
#define HAND_SLOPE 70  /* degrees from level that a placed one can stand on, or hang from */
#define MOST_SUNK 0.6  /* of its height */
#define CLOSEST 0.36   /* of the sum of two widths, between two that are of a size */
#define OF_A_SIZE 3    /* times as tall, at most */
#define HAND_BODY 0.5  /* the share of its width that needs room */

/* Of one kind along the outline. Past this they would be specks. */
#define MOST_CELLS 5e4
enum { MOST_TRIES = 2000000, MOST_RIVALS = 512 };

typedef struct scatterer {
    sward_turfs turfs;
    const sward_turf *turf;
    const sward_style_params *params;
    sward_box box;
    sward_decorations found;
    size_t tries;
    bool failed;
} scatterer;

/* Shape */

static sward_point size_of(const sward_sprite *sprite, const sward_decoration *d) {
    return sward_scale(sprite->size, d->scale);
}

/* The place at a share of the image's width, and of its height from its foot. */
static sward_point point_in(const sward_sprite *sprite, const sward_decoration *d, double across,
                            double up) {
    const sward_point size = size_of(sprite, d);
    const bool is_reversed = d->is_flipped != (sprite->pose == SWARD_HANGS);
    const double aside = (across - (sprite->foot[0] + sprite->foot[1]) / 2) * size.x;
    return sward_along(sward_along(d->base, d->up, up * size.y), sward_left(d->up),
                       is_reversed ? -aside : aside);
}

sward_quad sward_decoration_quad(const sward_style_params *params, const sward_decoration *d) {
    const sward_sprite *sprite = &params->sprites[d->sprite];
    sward_quad quad = {.thickness = {1, 1}};
    for (size_t i = 0; i < 4; i++) {
        const bool is_right = (i >= 2) != d->is_flipped;
        const bool is_low = i % 2;
        quad.sections[i / 2][i % 2] = (sward_border_vertex){
            point_in(sprite, d, is_right, is_low == (sprite->pose == SWARD_HANGS)),
            is_right ? sprite->uv.max.x : sprite->uv.min.x,
            (float)(is_low ? sprite->uv.max.y : sprite->uv.min.y),
            1,
            {(float)d->up.x, (float)d->up.y}};
    }
    return quad;
}

/* Room */

static bool crosses(const sward_border_edge *edge, const sward_point *corners, size_t count) {
    const double way =
        sward_cross(sward_sub(corners[1], corners[0]), sward_sub(corners[2], corners[1]));
    double range[2] = {0, 1};
    for (size_t i = 0; i < count && range[0] < range[1]; i++) {
        const sward_point side = sward_sub(corners[(i + 1) % count], corners[i]);
        const double a = way * sward_cross(side, sward_sub(edge->from, corners[i]));
        const double b = way * sward_cross(side, sward_sub(edge->to, corners[i]));
        if (a <= 0 && b <= 0)
            return false;
        if (a < 0)
            range[0] = sward_max(range[0], a / (a - b));
        else if (b < 0)
            range[1] = sward_min(range[1], a / (a - b));
    }
    return range[0] < range[1];
}

static bool any_crosses(const sward_border_edges *edges, const sward_point *corners, size_t count) {
    const sward_box box = sward_box_round(corners, count);
    if (!edges->count || !sward_box_overlaps(box, edges->tree.nodes[1]))
        return false;
    const sward_point middle = sward_between(box.min, box.max, 0.5);
    sward_box_search search;
    sward_box_search_start(&search, &edges->tree,
                           (sward_capsule){middle, middle, sward_distance(middle, box.max)});
    for (uint32_t i; (i = sward_box_search_next(&search)) != SWARD_NONE;)
        if (crosses(&edges->items[i], corners, count))
            return true;
    return false;
}

static bool is_buried(const sward_turf *turf, sward_point point) {
    const sward_border_edges *edges = turf->edges[SWARD_ROUND_GROUND];
    if (turf->outline)
        return sward_outline_holds(turf->outline, point);
    if (!edges->count || !sward_box_overlaps(edges->tree.nodes[1], (sward_box){point, point}))
        return false;
    const sward_box bounds = edges->tree.nodes[1];
    sward_segment ray = {point, {point.x, 2 * bounds.min.y - bounds.max.y}};
    const uint32_t hit = sward_border_edges_cast(edges, &ray);
    return hit != SWARD_NONE && edges->items[hit].direction.x > 0;
}

/* Its body is a house upside down, which leaves room for ground that rises beside its foot. */
static bool has_room(sward_turfs turfs, const sward_turf *own, const sward_decoration *d,
                     double share) {
    const sward_sprite *sprite = &own->params->sprites[d->sprite];
    const double middle = (sprite->foot[0] + sprite->foot[1]) / 2;
    const double sides[2] = {middle * (1 - share), middle + (1 - middle) * share};
    const double height = size_of(sprite, d).y;
    const double start = sward_dot(sward_sub(d->root, d->base), d->up) / height + 0.05;
    const double shoulder = start + 0.45 * (1 - start);
    const sward_point body[] = {point_in(sprite, d, middle, start),
                                point_in(sprite, d, sides[0], shoulder),
                                point_in(sprite, d, sides[0], 1), point_in(sprite, d, sides[1], 1),
                                point_in(sprite, d, sides[1], shoulder)};
    if (start > MOST_SUNK)
        return false;
    for (const sward_turf *turf = turfs.items; turf < turfs.items + turfs.count; turf++)
        if (any_crosses(turf->edges[SWARD_ROUND_GROUND], body, SWARD_COUNT(body)) ||
            any_crosses(turf->edges[SWARD_ALONG_PATHS], body, SWARD_COUNT(body)) ||
            ((turf != own || turf->has_paths) && is_buried(turf, body[0])))
            return false;
    return true;
}

/* Sinks it until both ends of its foot are in the ground. False if one is over a drop, or
 * would come out of the other side. */
static bool plant(const sward_border_edges *edges, const sward_sprite *sprite,
                  sward_point direction, sward_decoration *d) {
    d->up = sprite->pose == SWARD_TILTS   ? sward_scale(sward_left(direction), -1)
            : sprite->pose == SWARD_HANGS ? (sward_point){0, 1}
                                          : (sward_point){0, -1};
    d->base = d->root;
    const sward_point size = size_of(sprite, d);
    const double reach = 0.45 * size.y;
    const double hair = 1e-3 * size.y;
    sward_point entries[2];
    double lowest = 0;
    for (size_t i = 0; i < 2; i++) {
        const sward_point toe = point_in(sprite, d, sprite->foot[i], 0);
        sward_segment ray = {sward_along(toe, d->up, reach), sward_along(toe, d->up, -reach)};
        const uint32_t hit = sward_border_edges_cast(edges, &ray);
        if (hit == SWARD_NONE || sward_cross(edges->items[hit].direction, d->up) >= 0)
            return false;
        entries[i] = ray.to;
        lowest = sward_max(lowest, sward_dot(sward_sub(toe, ray.to), d->up));
    }
    d->base = sward_along(d->root, d->up, -lowest - sprite->sink * size.y);
    const sward_point sole[2] = {
        sward_along(point_in(sprite, d, sprite->foot[0], 0), d->up, -hair),
        sward_along(point_in(sprite, d, sprite->foot[1], 0), d->up, -hair)};
    sward_segment rays[] = {{sward_along(entries[0], d->up, -hair / 2), sole[0]},
                            {sole[0], sole[1]}};
    for (size_t i = 0; !edges->are_open && i < SWARD_COUNT(rays); i++)
        if (sward_border_edges_cast(edges, &rays[i]) != SWARD_NONE)
            return false;
    return true;
}

/* Scattering */

static double share_of(uint64_t key, uint64_t which) {
    return (double)(sward_mix_key(sward_mix_key(key, which), 0) >> 40) / (1 << 24);
}

static void try_cell(scatterer *s, const sward_border_edges *edges, const sward_border_edge *edge,
                     uint32_t kind, uint64_t key, sward_point root) {
    const sward_sprite *first = &s->params->sprites[kind];
    sward_decoration d = {root, .scale = (float)(1 - first->variety * share_of(key, 2)),
                          .is_flipped = share_of(key, 3) < 0.5,
                          .sprite = kind + (uint32_t)(share_of(key, 4) * first->variant_count),
                          .placement = SWARD_NONE};
    if (sward_box_has(s->box, root) &&
        plant(edges, &s->params->sprites[d.sprite], edge->direction, &d) &&
        has_room(s->turfs, s->turf, &d, 1))
        s->failed |= !SWARD_PUSH(s->found, d);
}

static sward_point turned(sward_point point, bool is_steep) {
    return is_steep ? (sward_point){point.y, point.x} : point;
}

/* The lines are upright, but level for an edge that is steep. */
static void scatter_on_edge(scatterer *s, const sward_border_edges *edges,
                            const sward_border_edge *edge, uint32_t kind, uint64_t seed) {
    const bool is_steep = fabs(edge->direction.x) < 0.5;
    const double cell = FULL_CELLS * s->params->sprites[kind].spacing;
    const double tall = sward_min(cell, TALLEST_CELL * s->params->width);
    const sward_point a = turned(edge->from, is_steep);
    const sward_point b = turned(edge->to, is_steep);
    const double slope = (b.y - a.y) / (b.x - a.x);
    const double low = sward_max(sward_min(a.x, b.x), turned(s->box.min, is_steep).x - cell);
    const double high = sward_min(sward_max(a.x, b.x), turned(s->box.max, is_steep).x + cell);
    for (int64_t column = (int64_t)floor(low / cell);
         (double)column * cell < high && s->tries++ < MOST_TRIES; column++) {
        const double y = a.y + slope * (((double)column + 0.5) * cell - a.x);
        const double spread = fabs(slope) * cell / 2;
        for (int64_t row = (int64_t)floor((y - spread) / tall);
             (double)row * tall <= y + spread && s->tries++ < MOST_TRIES; row++) {
            const uint64_t key =
                sward_mix_key(sward_mix_key(seed + is_steep, (uint64_t)column), (uint64_t)row);
            const double x = ((double)column + 0.1 + 0.8 * share_of(key, 0)) * cell;
            const sward_point at = {x, a.y + slope * (x - a.x)};
            if (x >= low && x < high && floor(at.y / tall) == (double)row &&
                share_of(key, 1) < FULL_CELLS)
                try_cell(s, edges, edge, kind, key, turned(at, is_steep));
        }
    }
}

static void scatter_kind(scatterer *s, const sward_border_edges *edges, const uint32_t *near,
                         uint32_t count, uint32_t kind) {
    const sward_sprite *sprite = &s->params->sprites[kind];
    const uint64_t seed = sward_mix_text(s->params->seed, sprite->name);
    const double cosines[2] = {cos(sprite->slopes[0] * SWARD_PI / 180) + 1e-9,
                               cos(sprite->slopes[1] * SWARD_PI / 180) - 1e-9};
    for (uint32_t i = 0; i < count; i++) {
        const sward_border_edge *edge = &edges->items[near[i]];
        if (edge->direction.x <= cosines[0] && edge->direction.x >= cosines[1] &&
            !edges->marks[near[i]].is_bare)
            scatter_on_edge(s, edges, edge, kind, seed);
    }
}

static void scatter(scatterer *s, const sward_border_edges *edges, uint64_t kinds) {
    if (!edges->count || !kinds)
        return;
    uint32_t *near = sward_alloc_raw(edges->count, sizeof *near);
    s->failed |= !near;
    const uint32_t count = near ? sward_box_tree_list(&edges->tree, s->box, near, edges->count) : 0;
    for (uint32_t kind = 0; kind < s->params->sprite_count; kind++)
        if (kinds >> kind & 1)
            scatter_kind(s, edges, near, count, kind);
    sward_free(near);
}

uint64_t sward_decoration_kinds(const sward_style_params *params, double length, sward_box bounds) {
    uint64_t kinds = 0;
    for (uint32_t kind = 0; kind < params->sprite_count; kind++) {
        const sward_sprite *sprite = &params->sprites[kind];
        if (sprite->variant_count && sprite->spacing * MOST_CELLS > length &&
            sprite->spacing >= 0x1p-40 * sward_box_furthest(bounds))
            kinds |= UINT64_C(1) << kind;
    }
    return kinds;
}

/* By hand */

static uint32_t find_sprite(const sward_style_params *params, const char *name) {
    for (uint32_t i = 0; i < params->sprite_count; i++)
        if (!strcmp(params->sprites[i].name, name))
            return i;
    return SWARD_NONE;
}

typedef struct seat {
    double distance;
    const sward_border_edges *edges;
    const sward_border_edge *edge;
} seat;

/* True if it has found a nearer one. */
static bool find_seat(const sward_border_edges *edges, sward_pose pose, sward_point at,
                      double reach, seat *best) {
    const double level = cos(HAND_SLOPE * SWARD_PI / 180);
    bool is_found = false;
    sward_box_search search;
    sward_box_search_start(&search, &edges->tree, (sward_capsule){at, at, reach});
    for (uint32_t i; edges->count && (i = sward_box_search_next(&search)) != SWARD_NONE;) {
        const sward_border_edge *edge = &edges->items[i];
        const double distance = sward_segment_distance((sward_segment){edge->from, edge->to}, at);
        if (distance < sward_min(reach, best->distance) &&
            (pose == SWARD_TILTS ||
             (pose == SWARD_HANGS ? -edge->direction.x : edge->direction.x) > level)) {
            *best = (seat){distance, edges, edge};
            search.capsule.radius = distance;
            is_found = true;
        }
    }
    return is_found;
}

static double seat_reach(const sward_style_params *params, const sward_sprite *sprite) {
    return sward_max(SEAT_REACH * params->width, sprite->size.y);
}

uint32_t sward_decoration_seat(sward_turfs turfs, const sward_placement *placement,
                               sward_decoration *seated) {
    seat best = {HUGE_VAL, NULL, NULL};
    uint32_t found = SWARD_NONE;
    for (uint32_t nth = 0; nth < turfs.count; nth++) {
        const sward_style_params *params = turfs.items[nth].params;
        const uint32_t index = find_sprite(params, placement->name);
        for (size_t i = 0; index != SWARD_NONE && i <= SWARD_ALONG_PATHS; i++) {
            const sward_sprite *sprite = &params->sprites[index];
            if (find_seat(turfs.items[nth].edges[i], sprite->pose, placement->at,
                          seat_reach(params, sprite), &best))
                found = nth;
        }
    }
    if (found == SWARD_NONE)
        return SWARD_NONE;
    const sward_turf *turf = &turfs.items[found];
    const sward_segment line = {best.edge->from, best.edge->to};
    *seated = (sward_decoration){
        sward_between(line.from, line.to, sward_segment_share(line, placement->at)),
        .scale = (float)placement->scale, .is_flipped = placement->is_flipped,
        .sprite = find_sprite(turf->params, placement->name)};
    return plant(best.edges, &turf->params->sprites[seated->sprite], best.edge->direction,
                 seated) &&
                   has_room(turfs, turf, seated, HAND_BODY)
               ? found
               : SWARD_NONE;
}

static size_t first_from(const sward_decorations *all, double x) {
    size_t low = 0;
    for (size_t high = all->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (all->items[middle].root.x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A mark goes on hiding its decoration while the ground under it moves a little. */
static void hide(scatterer *s, const sward_placement *mark) {
    const uint32_t index = find_sprite(s->params, mark->name);
    const double reach = s->params->width / 4;
    for (size_t i = first_from(&s->found, mark->at.x - reach);
         i < s->found.count && s->found.items[i].root.x <= mark->at.x + reach; i++) {
        sward_decoration *d = &s->found.items[i];
        if (d->sprite == index && fabs(d->root.y - mark->at.y) <= 4 * reach)
            d->scale = 0;
    }
}

static int compare(const void *first, const void *second) {
    const sward_decoration *a = first;
    const sward_decoration *b = second;
    const double apart[] = {a->root.x - b->root.x, a->root.y - b->root.y,
                            (double)a->sprite - b->sprite, (double)a->placement - b->placement};
    size_t i = 0;
    while (i + 1 < SWARD_COUNT(apart) && apart[i] == 0)
        i++;
    return (apart[i] > 0) - (apart[i] < 0);
}

void sward_decorations_sort(sward_decorations *all) {
    if (all->count)
        qsort(all->items, all->count, sizeof *all->items, compare);
}

static bool crowds(const sward_style_params *params, const sward_decoration *a,
                   const sward_decoration *b) {
    const sward_point sizes[2] = {size_of(&params->sprites[a->sprite], a),
                                  size_of(&params->sprites[b->sprite], b)};
    const sward_point apart = sward_sub(b->root, a->root);
    return sizes[0].y >= sizes[1].y && sizes[0].y < OF_A_SIZE * sizes[1].y &&
           sward_dot(a->up, b->up) > 0 &&
           fabs(sward_cross(apart, a->up)) < CLOSEST * (sizes[0].x + sizes[1].x) &&
           fabs(sward_dot(apart, a->up)) < sizes[1].y;
}

/* Of two that crowd each other the shorter goes, even if the taller goes too: so no change spreads.
 * Those outside `box` were wanted only for this. */
static void thin_out(scatterer *s, double margin, sward_box box) {
    sward_decoration *all = s->found.items;
    bool *goes = sward_alloc(s->found.count, sizeof *goes);
    s->failed |= !goes;
    size_t kept = 0;
    for (size_t i = 0; goes && i < s->found.count; i++) {
        const double reach =
            (OF_A_SIZE + 1) * sward_length(size_of(&s->params->sprites[all[i].sprite], &all[i]));
        for (size_t k = i + 1; k < s->found.count && k <= i + MOST_RIVALS &&
                               all[k].root.x - all[i].root.x < sward_min(reach, margin);
             k++) {
            if (fabs(all[k].root.y - all[i].root.y) > reach)
                continue;
            if (crowds(s->params, &all[i], &all[k]))
                goes[k] = true;
            else
                goes[i] |= crowds(s->params, &all[k], &all[i]);
        }
    }
    s->box = box;
    for (size_t i = 0; goes && i < s->found.count; i++)
        if (!goes[i] && sward_box_has(box, all[i].root))
            all[kept++] = all[i];
    s->found.count = kept;
    sward_free(goes);
}

static void apply_placements(scatterer *s, const sward_placements *all, double reach) {
    const sward_box near = sward_box_grow(s->box, reach);
    for (const sward_placement *each = all->items; each < SWARD_END(*all); each++)
        if (each->is_removal && sward_box_has(near, each->at))
            hide(s, each);
    size_t kept = 0;
    for (size_t i = 0; i < s->found.count; i++)
        if (s->found.items[i].scale > 0)
            s->found.items[kept++] = s->found.items[i];
    s->found.count = kept;
    for (uint32_t i = 0; i < all->count; i++) {
        const sward_placement *each = &all->items[i];
        sward_decoration d;
        if (each->is_removal || !sward_box_has(near, each->at) ||
            sward_decoration_seat(s->turfs, each, &d) != (uint32_t)(s->turf - s->turfs.items) ||
            !sward_box_has(s->box, d.root))
            continue;
        d.placement = i;
        s->failed |= !SWARD_PUSH(s->found, d);
    }
    if (s->found.count > kept)
        sward_decorations_sort(&s->found);
}

/* All together */

sward_decoration_reach sward_decoration_reach_of(const sward_style_params *params, double largest) {
    sward_decoration_reach reach = {0, {0, 0}};
    for (const sward_sprite *s = params->sprites; s < params->sprites + params->sprite_count; s++) {
        const double size = sward_length(s->size);
        reach.ground = sward_max(reach.ground, sward_max(largest, 1) * size +
                                                   (largest > 0 ? 2 * seat_reach(params, s) : 0));
        reach.crowd =
            (sward_point){sward_max(reach.crowd.x, s->size.x),
                          sward_max(reach.crowd.y, (OF_A_SIZE + 1) * CLOSEST * size + size)};
    }
    return reach;
}

bool sward_decorations_scatter(sward_turfs turfs, uint32_t nth, const sward_placements *placements,
                               sward_box box, sward_decorations *found) {
    const sward_turf *turf = &turfs.items[nth];
    const sward_decoration_reach reach = sward_decoration_reach_of(turf->params, 1);
    scatterer s = {turfs, turf, turf->params,
                   .box = {sward_sub(box.min, reach.crowd), sward_add(box.max, reach.crowd)}};
    for (size_t i = 0; i <= SWARD_ALONG_PATHS; i++)
        scatter(&s, turf->edges[i], turf->kinds[i]);
    sward_decorations_sort(&s.found);
    thin_out(&s, reach.crowd.x, box);
    apply_placements(&s, placements, reach.ground);
    *found = s.found;
    return !s.failed;
}

static sward_turf turf_of(const sward_style_mesh *mesh) {
    sward_turf turf = {&mesh->params, .has_paths = mesh->paths.ring_count > 0};
    for (size_t i = 0; i <= SWARD_ALONG_PATHS; i++) {
        const sward_border_edges *edges = turf.edges[i] = &mesh->bands[i].edges;
        double length = 0;
        for (uint32_t k = 0; k < edges->count; k++)
            length += edges->items[k].length;
        if (edges->count)
            turf.kinds[i] = sward_decoration_kinds(&mesh->params, length, edges->tree.nodes[1]);
    }
    return turf;
}

bool sward_ground_decorate(sward_ground *ground, const sward_placements *placements) {
    sward_turf *turfs = sward_alloc(ground->count, sizeof *turfs);
    bool is_done = turfs != NULL;
    for (uint32_t nth = 0; is_done && nth < ground->count; nth++)
        turfs[nth] = turf_of(sward_ground_mesh(ground, nth));
    for (uint32_t nth = 0; is_done && nth < ground->count; nth++) {
        sward_decorations *own = &sward_ground_mesh(ground, nth)->decorations;
        sward_free(own->items);
        is_done = sward_decorations_scatter((sward_turfs){turfs, ground->count}, nth, placements,
                                            sward_box_everywhere(), own);
    }
    sward_free(turfs);
    return is_done;
}

double sward_decoration_square(const sward_style_params *params, double coordinate) {
    return floor(coordinate / (BATCH * params->width) + 0.25);
}

void sward_decorations_cut(const sward_style_params *params, const sward_decoration *all,
                           size_t count, bool is_in_front, const sward_quad_sink *sink) {
    for (uint32_t sprite = 0; sprite < params->sprite_count; sprite++) {
        for (size_t i = 0; params->sprites[sprite].is_in_front == is_in_front && i < count; i++) {
            if (all[i].sprite != sprite)
                continue;
            const sward_quad quad = sward_decoration_quad(params, &all[i]);
            sink->take(sink->user, &quad);
        }
    }
}
