#include "lib/live/strips.h"

#include <string.h>

/* In widths of the widest strip. */
#define MARK_SPREAD 3 /* how far along a ring a change can alter what edges wear */
#define OVERRUN 2     /* how far past a corner a strip may look for room */
#define CONTEXT 5     /* of ring each way, for an edge to be marked as in the whole */

enum { GROUP = 16 }; /* edges in a row, whose neighbours are looked for together */

/* What an edge has been stamped with. A later one stands for the earlier too. */
enum { ASKED, PIN_CHECKED, NEARBY, IN_MARGIN, IN_SPAN, STAMPS };

/* From one pin up to the next, which is SWARD_NONE for a ring that is too short for any. */
typedef struct span {
    uint32_t pins[2];
} span;

typedef struct relayer {
    sward_packer *packer;
    sward_live_layer *layer;
    sward_outline *outline;
    const sward_border_edge *edges;
    sward_traced_edges *traced;
    uint32_t kind, stamp;
    sward_edge_layer strips;
    const sward_span_rules *rules;
    double width;

    sward_edge_list seeds; /* edges whose spans may have changed */
    SWARD_ARRAY(span) spans;
    sward_edge_list taken;   /* those for the excerpt */
    sward_edge_list sources; /* by edge of the excerpt */
    sward_band band;
    bool failed;
} relayer;

static bool has_stamp(const relayer *r, uint32_t edge, uint32_t stamp) {
    return r->outline->tags.items[edge].stamp >= r->stamp + stamp;
}

static void add_edge(relayer *r, sward_edge_list *list, uint32_t edge) {
    r->failed |= !SWARD_PUSH(*list, edge);
}

/* False if it had the stamp already. */
static bool stamp_edge(relayer *r, uint32_t edge, uint32_t stamp) {
    if (has_stamp(r, edge, stamp))
        return false;
    if (stamp >= NEARBY && !has_stamp(r, edge, NEARBY))
        add_edge(r, &r->taken, edge);
    r->outline->tags.items[edge].stamp = r->stamp + stamp;
    return true;
}

static uint32_t step_from(const relayer *r, uint32_t edge, bool goes_on) {
    return goes_on ? r->edges[edge].next : r->edges[edge].before;
}

static sward_record_key key_of(const relayer *r, sward_segment edge) {
    return sward_packer_key(r->packer, r->kind, edge);
}

static bool is_pin(const relayer *r, uint32_t edge) {
    return sward_edge_is_pin(r->edges, edge, r->rules->pin_spacing);
}

/* Which spans may have changed */

static void check_pin(relayer *r, uint32_t edge) {
    const sward_record_key key = key_of(r, sward_outline_segment(r->outline, edge));
    if (!stamp_edge(r, edge, PIN_CHECKED) ||
        is_pin(r, edge) == (sward_store_find(r->packer->store, key) != NULL))
        return;
    r->failed |= !sward_store_drop(r->packer->store, key);
    add_edge(r, &r->seeds, edge);
    add_edge(r, &r->seeds, r->edges[edge].before);
}

/* Pins come and go for their spacing each way along the ring from where it has changed. */
static void check_pins(relayer *r, uint32_t edge, sward_box changed) {
    check_pin(r, edge);
    for (size_t goes_on = 0; goes_on < 2; goes_on++) {
        double length = 0;
        for (uint32_t i = step_from(r, edge, goes_on);
             !sward_box_overlaps(sward_border_edge_box(&r->edges[i]), changed);
             i = step_from(r, i, goes_on)) {
            check_pin(r, i);
            if (length > r->rules->pin_spacing)
                break;
            length += r->edges[i].length;
        }
    }
}

/* What a long edge wears matters to the cells all along it. */
static void add_seeds_along(relayer *r, uint32_t edge, double reach) {
    const sward_capsule near = {r->edges[edge].from, r->edges[edge].to, reach};
    sward_dynamic_search search;
    sward_dynamic_search_start(&search, &r->outline->tree);
    for (uint32_t i; (i = sward_dynamic_search_capsule(&search, &near)) != SWARD_NONE;)
        add_edge(r, &r->seeds, i);
}

static void add_seeds(relayer *r, sward_box changed) {
    const double reach = sward_band_reach(&r->band);
    const sward_box marked = sward_box_grow(changed, MARK_SPREAD * r->width);
    const sward_box touched = sward_box_grow(changed, reach);
    const size_t first = r->seeds.count;
    r->failed |= !sward_outline_list(
        r->outline, sward_box_grow(marked, sward_max(reach + r->width, r->rules->overlap)),
        &r->seeds);
    for (size_t i = first, end = r->seeds.count; i < end; i++) {
        const uint32_t edge = r->seeds.items[i];
        const sward_box box = sward_border_edge_box(&r->edges[edge]);
        if (r->traced->items[edge] && sward_box_overlaps(box, touched))
            r->traced->items[edge]->is_stale = true;
        if (r->edges[edge].length > r->width && sward_box_overlaps(box, marked) &&
            stamp_edge(r, edge, ASKED))
            add_seeds_along(r, edge, reach);
    }
}

static void find_seeds(relayer *r) {
    const sward_live_layer *layer = r->layer;
    if (layer->is_stale) {
        for (uint32_t i = 0; i < r->outline->edges.count; i++)
            if (r->outline->tags.items[i].leaf)
                add_edge(r, &r->seeds, i);
        return;
    }
    for (const sward_segment *s = layer->log.items; s < SWARD_END(layer->log); s++)
        r->failed |=
            !sward_store_drop(r->packer->store, key_of(r, (sward_segment){s->to, s->from}));
    for (size_t i = 0; i < layer->changed.count; i++)
        add_seeds(r, layer->changed.items[i]);
    for (const sward_box *box = layer->changed.items; box < SWARD_END(layer->changed); box++) {
        sward_dynamic_search search;
        sward_dynamic_search_start(&search, &r->outline->tree);
        for (uint32_t i; (i = sward_dynamic_search_box(&search, box)) != SWARD_NONE;)
            check_pins(r, i, *box);
    }
}

static bool is_on_short_ring(const relayer *r, uint32_t edge) {
    double length = r->edges[edge].length;
    for (uint32_t i = r->edges[edge].next; i != edge && length <= 2 * r->rules->pin_spacing;
         i = r->edges[i].next)
        length += r->edges[i].length;
    return length <= 2 * r->rules->pin_spacing;
}

/* Stamps the edges for some way along the ring from this one, and not it. */
static void stamp_along(relayer *r, uint32_t edge, bool goes_on, double distance, uint32_t stamp) {
    while (distance > 0) {
        edge = step_from(r, edge, goes_on);
        distance -= r->edges[edge].length;
        if (has_stamp(r, edge, IN_SPAN))
            return;
        stamp_edge(r, edge, stamp);
    }
}

static void add_span(relayer *r, uint32_t seed) {
    bool is_short = is_on_short_ring(r, seed);
    uint32_t first = seed;
    while (!is_short && !is_pin(r, first))
        is_short = (first = r->edges[first].before) == seed;
    first = is_short ? sward_outline_ring_start(r->outline, seed) : first;
    uint32_t edge = first;
    do {
        stamp_edge(r, edge, IN_SPAN);
        if (is_short && !r->layer->is_stale)
            r->failed |= !sward_store_drop(r->packer->store,
                                           key_of(r, sward_outline_segment(r->outline, edge)));
        edge = r->edges[edge].next;
    } while (edge != first && (is_short || !is_pin(r, edge)));
    r->failed |= !SWARD_PUSH(r->spans, (span){{first, is_short ? SWARD_NONE : edge}});
}

/* The excerpt */

static void take_neighbours(relayer *r) {
    const double reach = sward_band_reach(&r->band) + OVERRUN * r->width;
    for (size_t first = 0, end = 0, count = r->taken.count;
         first < count && r->taken.count < r->outline->tree.leaf_count; first = end) {
        sward_box box = sward_border_edge_box(&r->edges[r->taken.items[end++]]);
        for (; end < count && end < first + GROUP && sward_box_size(box) < 2 * reach &&
               sward_box_has(sward_box_grow(box, reach), r->edges[r->taken.items[end]].from);
             end++)
            box = sward_box_join(box, sward_border_edge_box(&r->edges[r->taken.items[end]]));
        box = sward_box_grow(box, reach);
        sward_dynamic_search search;
        sward_dynamic_search_start(&search, &r->outline->tree);
        for (uint32_t i; (i = sward_dynamic_search_box(&search, &box)) != SWARD_NONE;)
            stamp_edge(r, i, NEARBY);
    }
}

/* Takes more at each loose end of what has been taken. */
static void take_ends(relayer *r, uint32_t had, double distance, uint32_t stamp) {
    r->seeds.count = 0;
    for (size_t i = 0; i < 2 * r->taken.count; i++)
        if (!has_stamp(r, step_from(r, r->taken.items[i / 2], i % 2), had))
            add_edge(r, &r->seeds, (uint32_t)i);
    for (size_t i = 0; i < r->seeds.count; i++)
        stamp_along(r, r->taken.items[r->seeds.items[i] / 2], r->seeds.items[i] % 2, distance,
                    stamp);
}

/* A part of a ring is closed with a false link, which is too far from any span to matter. */
static void copy_chain(relayer *r, uint32_t any) {
    sward_edge_tag *tags = r->outline->tags.items;
    sward_border_edges *copy = &r->band.edges;
    uint32_t first = any;
    while (has_stamp(r, r->edges[first].before, NEARBY) && (first = r->edges[first].before) != any)
        ;
    if (has_stamp(r, r->edges[first].before, NEARBY))
        first = sward_outline_ring_start(r->outline, any);
    const uint32_t start = copy->count;
    for (uint32_t i = first; has_stamp(r, i, NEARBY) && tags[i].place == SWARD_NONE;
         i = r->edges[i].next) {
        const uint32_t at = tags[i].place = copy->count++;
        r->sources.items[at] = i;
        copy->items[at] = r->edges[i];
        copy->items[at].before = at - 1;
        copy->items[at].next = at + 1;
    }
    copy->items[start].before = copy->count - 1;
    copy->items[copy->count - 1].next = start;
    copy->ends[copy->ring_count++] = copy->count;
}

static bool list_overrides(const sward_outline *outline, const uint32_t *edges, uint32_t first,
                           size_t count, sward_overrides *overrides) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t edge = edges ? edges[i] : first + i;
        const uint8_t slot = outline->tags.items[edge].slot;
        if (slot != SWARD_NO_SLOT &&
            !SWARD_PUSH(*overrides, (sward_override){sward_outline_segment(outline, edge), slot}))
            return false;
    }
    return true;
}

static bool make_excerpt(relayer *r) {
    take_ends(r, IN_SPAN, r->rules->overlap, IN_MARGIN);
    take_neighbours(r);
    take_ends(r, NEARBY, CONTEXT * r->width, NEARBY);
    sward_border_edges *copy = &r->band.edges;
    copy->items = sward_alloc_raw(r->taken.count, sizeof *copy->items);
    copy->ends = sward_alloc_raw(r->taken.count, sizeof *copy->ends);
    if (r->failed || !copy->items || !copy->ends || !SWARD_RESERVE(r->sources, r->taken.count))
        return false;
    sward_edge_tag *tags = r->outline->tags.items;
    for (size_t i = 0; i < r->taken.count; i++)
        tags[r->taken.items[i]].place = SWARD_NONE;
    for (size_t i = 0; i < r->taken.count; i++)
        if (tags[r->taken.items[i]].place == SWARD_NONE)
            copy_chain(r, r->taken.items[i]);
    sward_overrides overrides = {0};
    const bool is_made =
        list_overrides(r->outline, r->sources.items, 0, copy->count, &overrides) &&
        sward_border_edges_index(copy) &&
        sward_band_mark(&r->band, &(sward_band_options){&r->strips, .overrides = &overrides});
    sward_free(overrides.items);
    return is_made;
}

/* Its cells */

static bool wear_the_same(const sward_edge_mark *a, const sward_edge_mark *b) {
    return a->covers == b->covers && a->passes == b->passes && a->is_broken == b->is_broken &&
           a->is_bare == b->is_bare;
}

static void disturb(const relayer *r, const sward_border_edge *edge) {
    sward_box_search search;
    sward_box_search_start(&search, &r->band.edges.tree,
                           (sward_capsule){edge->from, edge->to, sward_band_reach(&r->band)});
    for (uint32_t i; (i = sward_box_search_next(&search)) != SWARD_NONE;)
        if (r->traced->items[r->sources.items[i]])
            r->traced->items[r->sources.items[i]]->is_stale = true;
}

static bool trace(relayer *r, uint32_t edge, sward_nearby *nearby) {
    sward_band *band = &r->band;
    r->layer->traced_count++;
    if (!sward_band_trace(band, 0, edge, nearby))
        return false;
    const size_t size =
        sward_stretch_sample_count(&band->stretches[edge]) * sizeof(sward_offset_sample);
    sward_traced_edge **kept = &r->traced->items[r->sources.items[edge]];
    sward_traced_edge *fresh = sward_realloc(*kept, sizeof *fresh + size);
    if (!fresh)
        return false;
    *(*kept = fresh) = (sward_traced_edge){band->stretches[edge], band->edges.marks[edge], false};
    memcpy(fresh->samples, sward_band_cell(band, edge, 0), size);
    return true;
}

static bool find_cells(relayer *r) {
    const sward_border_edges *edges = &r->band.edges;
    for (uint32_t i = 0; !r->layer->is_stale && i < edges->count; i++) {
        const sward_traced_edge *kept = r->traced->items[r->sources.items[i]];
        if (has_stamp(r, r->sources.items[i], IN_MARGIN) &&
            (!kept || !wear_the_same(&kept->mark, &edges->marks[i])))
            disturb(r, &edges->items[i]);
    }
    sward_nearby nearby = {.count = 0};
    bool is_found = true;
    for (uint32_t i = 0; is_found && i < edges->count; i++) {
        const sward_traced_edge *kept = r->traced->items[r->sources.items[i]];
        if (has_stamp(r, r->sources.items[i], IN_MARGIN) && (!kept || kept->is_stale))
            is_found = trace(r, i, &nearby);
        else if (kept &&
                 r->edges[r->sources.items[i]].next == r->sources.items[edges->items[i].next])
            is_found = sward_band_restore(&r->band, i, &kept->stretch, kept->samples);
    }
    return is_found;
}

static bool lay_spans(relayer *r) {
    const sward_edge_tag *tags = r->outline->tags.items;
    sward_spans laid = {0};
    bool is_laid = true;
    for (const span *s = r->spans.items; is_laid && s < SWARD_END(r->spans); s++) {
        const uint32_t first = tags[s->pins[0]].place;
        laid.strips.count = 0;
        is_laid =
            s->pins[1] == SWARD_NONE
                ? sward_spans_lay_ring(&r->band, &r->strips, r->rules, first, &laid)
                : sward_spans_lay_between(&r->band, &r->strips, r->rules,
                                          (uint32_t[2]){first, tags[s->pins[1]].place}, &laid);
        sward_packer_add_strips(r->packer, &r->band, &laid, r->rules->period);
        is_laid = is_laid && sward_packer_put(r->packer, r->kind,
                                              sward_outline_segment(r->outline, s->pins[0]));
    }
    sward_spans_destroy(&laid);
    return is_laid;
}

bool sward_update_spans(sward_packer *p, sward_live_layer *layer, uint32_t band) {
    sward_outline *outline = &layer->outlines[SWARD_ROUND_GROUND];
    relayer r = {p,
                 layer,
                 outline,
                 outline->edges.items,
                 &layer->traced[band],
                 SWARD_SPAN_RECORD + band,
                 sward_outline_stamps(outline, STAMPS),
                 sward_style_layer(layer->params, band),
                 .rules = &layer->scale.rules[2 * (size_t)band]};
    if (!r.strips.count)
        return true;
    r.band = sward_band_of(&(sward_band_options){.layer = &r.strips});
    for (uint32_t i = 0; i < r.strips.count; i++)
        r.width = sward_max(r.width, r.strips.materials[i].width);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression) */
    if (!SWARD_RESERVE(*r.traced, outline->edges.count))
        return false;
    while (r.traced->count < outline->edges.count)
        r.traced->items[r.traced->count++] = NULL;
    find_seeds(&r);
    for (size_t i = 0; !r.failed && i < r.seeds.count; i++)
        if (!has_stamp(&r, r.seeds.items[i], IN_SPAN))
            add_span(&r, r.seeds.items[i]);
    const bool is_done =
        !r.failed && (!r.spans.count || (make_excerpt(&r) && find_cells(&r) && lay_spans(&r)));
    sward_free(r.seeds.items);
    sward_free(r.spans.items);
    sward_free(r.taken.items);
    sward_free(r.sources.items);
    sward_band_destroy(&r.band);
    return is_done;
}

/* Platforms. Each takes no notice of the others, and is known by all of its points. */

/* `points` has a ghost at each end. */
static bool lay_path(sward_packer *p, sward_point *points, uint32_t first, uint32_t count) {
    const sward_live_layer *layer = p->layer;
    const sward_rings path = {points + 1, &(uint32_t){count + 1}, count + 1, 1};
    sward_overrides overrides = {0};
    bool is_laid =
        list_overrides(&layer->outlines[SWARD_ALONG_PATHS], NULL, first, count, &overrides);
    for (uint32_t i = 0; is_laid && layer->params && i < SWARD_MAX_STRIP_LAYERS; i++) {
        const sward_edge_layer strips = sward_style_layer(layer->params, i);
        const sward_span_rules *rules = &layer->scale.rules[2 * i + SWARD_ALONG_PATHS];
        const sward_band_options options = {&strips, &overrides, true, .slots = layer->slots};
        sward_band band = {0};
        sward_spans laid = {0};
        is_laid = !strips.count || (sward_band_build(&band, &path, &options) &&
                                    sward_spans_lay_ring(&band, &strips, rules, 0, &laid));
        sward_packer_add_strips(p, &band, &laid, rules->period);
        sward_spans_destroy(&laid);
        sward_band_destroy(&band);
    }
    sward_free(overrides.items);
    return is_laid;
}

static bool make_path(sward_packer *p, uint32_t first, uint32_t count) {
    const sward_border_edge *edges = p->layer->outlines[SWARD_ALONG_PATHS].edges.items + first;
    const sward_border_edge *last = &edges[count - 1];
    sward_ring_builder builder = {0};
    sward_ring_add(&builder, sward_along(edges->from, edges->direction, -edges->length));
    for (uint32_t i = 0; i < count; i++)
        sward_ring_add(&builder, edges[i].from);
    sward_ring_add(&builder, last->to);
    sward_ring_add(&builder, sward_along(last->to, last->direction, last->length));
    sward_rings chain;
    const bool is_made =
        sward_ring_finish(&builder, &chain) && lay_path(p, chain.points, first, count);
    if (p->layer->options->collision)
        sward_packer_add_collider(p, &chain, &(sward_rings){0}, true);
    sward_rings_destroy(&chain);
    return is_made;
}

bool sward_update_paths(sward_packer *p) {
    const sward_outline *paths = &p->layer->outlines[SWARD_ALONG_PATHS];
    const sward_border_edge *edges = paths->edges.items;
    for (uint32_t first = 0, end = 0; first < paths->edges.count; first = end) {
        uint64_t hash = 0;
        do
            hash = sward_mix_key(sward_mix_point(hash, edges[end].to), paths->tags.items[end].slot);
        while (edges[end++].next != SWARD_NONE);
        const sward_segment place = {edges[first].from, {(double)(hash >> 32), (uint32_t)hash}};
        sward_record *old =
            sward_store_find(p->store, sward_packer_key(p, SWARD_PATH_RECORD, place));
        if (old && !p->layer->is_stale)
            old->seen = p->store->update;
        else if (!make_path(p, first, end - first) ||
                 !sward_packer_put(p, SWARD_PATH_RECORD, place))
            return false;
    }
    return sward_store_sweep(p->store, p->layer->group, 1U << SWARD_PATH_RECORD);
}
