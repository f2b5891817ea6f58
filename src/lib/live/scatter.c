#include "lib/live/scatter.h"

#include <stdlib.h>

/* The edges of every layer in a box. */
typedef struct surroundings {
    sward_turf *turfs;
    sward_border_edges *edges; /* two for each */
    uint32_t count;
} surroundings;

static bool copy_edges(const sward_outline *outline, sward_box box, sward_border_edges *copy) {
    sward_edge_list near = {0};
    bool is_copied = sward_outline_list(outline, box, &near);
    if (is_copied && near.count) {
        copy->items = sward_alloc_raw(near.count, sizeof *copy->items);
        copy->marks = sward_alloc(near.count, sizeof *copy->marks);
        for (; copy->items && copy->marks && copy->count < near.count; copy->count++) {
            const uint32_t edge = near.items[copy->count];
            copy->items[copy->count] = outline->edges.items[edge];
            copy->marks[copy->count].is_bare = outline->tags.items[edge].slot == SWARD_FILL;
        }
        is_copied = copy->count && sward_border_edges_index(copy);
    }
    sward_free(near.items);
    return is_copied;
}

static bool gather(surroundings *s, const sward_terrain *terrain, sward_box box) {
    const size_t count = terrain->layers.count;
    *s = (surroundings){sward_alloc(count, sizeof *s->turfs),
                        sward_alloc(2 * count, sizeof *s->edges), 0};
    bool is_gathered = s->turfs && s->edges;
    while (is_gathered && s->count < count) {
        const sward_live_layer *layer = terrain->layers.items[s->count];
        sward_border_edges *edges = s->edges + 2 * (size_t)s->count;
        s->turfs[s->count++] = (sward_turf){layer->params,
                                            {edges, edges + 1},
                                            {layer->scale.kinds[0], layer->scale.kinds[1]},
                                            layer->outlines,
                                            layer->outlines[SWARD_ALONG_PATHS].edges.count > 0};
        edges[SWARD_ALONG_PATHS].are_open = true;
        is_gathered = copy_edges(&layer->outlines[0], box, &edges[0]) &&
                      copy_edges(&layer->outlines[1], box, &edges[1]);
    }
    return is_gathered;
}

static void let_go(surroundings *s) {
    for (size_t i = 0; i < 2 * (size_t)s->count; i++)
        sward_border_edges_destroy(&s->edges[i]);
    sward_free(s->turfs);
    sward_free(s->edges);
}

/* A placement may take a seat on any layer, so it looks as far as any does. */
static double seating_reach(const sward_terrain *terrain, double largest) {
    double reach = 0;
    for (size_t i = 0; i < terrain->layers.count; i++)
        reach = sward_max(
            reach, sward_decoration_reach_of(terrain->layers.items[i]->params, largest).ground);
    return reach;
}

const sward_live_layer *sward_terrain_find_seat(const sward_terrain *terrain,
                                                const sward_placement *placement,
                                                sward_decoration *seated) {
    const sward_box at = {placement->at, placement->at};
    surroundings s;
    const uint32_t nth =
        gather(&s, terrain, sward_box_grow(at, seating_reach(terrain, placement->scale)))
            ? sward_decoration_seat((sward_turfs){s.turfs, s.count}, placement, seated)
            : SWARD_NONE;
    let_go(&s);
    return nth == SWARD_NONE ? NULL : terrain->layers.items[nth];
}

/* Batches */

static sward_point square_of(const sward_style_params *params, sward_point point) {
    return (sward_point){sward_decoration_square(params, point.x),
                         sward_decoration_square(params, point.y)};
}

/* A decoration that was found, or with SWARD_NONE only a square that may have lost some. */
typedef struct entry {
    sward_point square;
    uint32_t index;
} entry;

typedef SWARD_ARRAY(entry) entries;

static int compare_entries(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    const int order = sward_point_compare(a->square, b->square);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static bool list_squares(const sward_packer *p, const sward_decorations *found, sward_box box,
                         entries *all) {
    bool is_listed = true;
    for (uint32_t i = 0; is_listed && i < found->count; i++)
        is_listed = SWARD_PUSH(*all, (entry){square_of(p->layer->params, found->items[i].root), i});
    sward_dynamic_search search;
    sward_dynamic_search_start(&search, &p->store->tree);
    for (uint32_t id; is_listed && (id = sward_dynamic_search_box(&search, &box)) != SWARD_NONE;) {
        const sward_record_key key = p->store->chunks.items[id]->record->key;
        if (key.kind == SWARD_DECORATION_RECORD && key.group == p->layer->group)
            is_listed = SWARD_PUSH(*all, (entry){key.place.from, SWARD_NONE});
    }
    if (all->count)
        qsort(all->items, all->count, sizeof *all->items, compare_entries);
    return is_listed;
}

/* What was in the box gives way to what was found there. */
static bool put_batch(sward_packer *p, const sward_decorations *found, sward_box box,
                      const entry *first, const entry *end) {
    const sward_segment place = {first->square, {0, 0}};
    const sward_record_key key = sward_packer_key(p, SWARD_DECORATION_RECORD, place);
    const sward_record *old = sward_store_find(p->store, key);
    sward_decorations *batch = &p->content.decorations;
    for (size_t i = 0; old && i < old->content.decorations.count; i++)
        if (!sward_box_has(box, old->content.decorations.items[i].root))
            p->failed |= !SWARD_PUSH(*batch, old->content.decorations.items[i]);
    for (; first < end && first->index != SWARD_NONE; first++)
        p->failed |= !SWARD_PUSH(*batch, found->items[first->index]);
    if (!batch->count)
        return !p->failed && sward_store_drop(p->store, key);
    sward_decorations_sort(batch);
    sward_packer_add_decorations(p, batch);
    return sward_packer_put(p, SWARD_DECORATION_RECORD, place);
}

static bool scatter_again(sward_packer *p, const sward_terrain *terrain, uint32_t nth,
                          sward_box changed) {
    const sward_decoration_reach own = sward_decoration_reach_of(p->layer->params, 0);
    const double reach =
        terrain->largest > 0 ? seating_reach(terrain, terrain->largest) : own.ground;
    const sward_point both = {reach + own.crowd.x, reach + own.crowd.y};
    const sward_box box = {sward_sub(changed.min, both), sward_add(changed.max, both)};
    surroundings s;
    sward_decorations found = {0};
    entries all = {0};
    bool is_done =
        gather(&s, terrain, (sward_box){sward_sub(box.min, both), sward_add(box.max, both)}) &&
        sward_decorations_scatter((sward_turfs){s.turfs, s.count}, nth, &terrain->placements, box,
                                  &found) &&
        list_squares(p, &found, sward_box_grow(box, reach), &all);
    for (const entry *first = all.items, *end = first; is_done && first < SWARD_END(all);
         first = end) {
        while (end < SWARD_END(all) && sward_same(end->square, first->square))
            end++;
        is_done = put_batch(p, &found, box, first, end);
    }
    let_go(&s);
    sward_free(found.items);
    sward_free(all.items);
    return is_done;
}

bool sward_update_decorations(sward_packer *p, const sward_terrain *terrain, uint32_t nth) {
    enum { MOST_BOXES = 16, EDGES_A_BOX = 256 }; /* with more, one pass over it all is quicker */
    const sward_live_layer *layer = p->layer;
    if (!layer->params->sprite_count)
        return true;
    size_t count = terrain->replanted.count;
    size_t edges = 0;
    for (size_t i = 0; i < terrain->layers.count; i++) {
        const sward_live_layer *each = terrain->layers.items[i];
        count += each->disturbed.count;
        edges += each->outlines[0].tree.leaf_count + each->outlines[1].tree.leaf_count;
    }
    if (layer->is_stale || count > MOST_BOXES + edges / EDGES_A_BOX)
        return scatter_again(p, terrain, nth, sward_box_everywhere());
    for (size_t i = 0; i <= terrain->layers.count; i++) {
        const sward_boxes *boxes =
            i < terrain->layers.count ? &terrain->layers.items[i]->disturbed : &terrain->replanted;
        for (size_t k = 0; k < boxes->count; k++)
            if (!scatter_again(p, terrain, nth, boxes->items[k]))
                return false;
    }
    return true;
}
