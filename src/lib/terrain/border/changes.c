#include "lib/terrain/border/changes.h"

/* With more than this share of the edges changed, sorting out the rest is not worth its time. */
#define MOST_CHANGED 0.25

static bool are_alike(const sward_border_edge *a, const sward_border_edge *b) {
    return sward_same(a->from, b->from) && sward_same(a->to, b->to) &&
           (a->next == SWARD_NONE) == (b->next == SWARD_NONE);
}

static uint32_t find_twin(const sward_border_edges *old, const sward_border_edge *edge,
                          uint32_t guess) {
    if (guess < old->count && are_alike(&old->items[guess], edge))
        return guess;
    sward_box_search search;
    sward_box_search_start(&search, &old->tree, (sward_capsule){edge->from, edge->from, 0});
    uint32_t found = sward_box_search_next(&search);
    while (found != SWARD_NONE && !are_alike(&old->items[found], edge))
        found = sward_box_search_next(&search);
    return found;
}

/* An edge that comes or goes matters to a cell only if it touches one of that cell's discs. */
static void disturb(const sward_band *old, const sward_border_edges *edges,
                    const sward_border_edge *changed, uint32_t *twins) {
    const double reach = sward_band_reach(old);
    const sward_box box = sward_border_edge_box(changed);
    sward_box_search search;
    sward_box_search_start(&search, &edges->tree,
                           (sward_capsule){changed->from, changed->to, reach});
    for (uint32_t edge; (edge = sward_box_search_next(&search)) != SWARD_NONE;) {
        if (twins[edge] == SWARD_NONE)
            continue;
        const double own_reach = 2.001 * old->stretches[twins[edge]].deepest;
        if (sward_box_overlaps(sward_box_grow(box, own_reach),
                               sward_border_edge_box(&edges->items[edge])))
            twins[edge] = SWARD_NONE;
    }
}

typedef SWARD_ARRAY(sward_border_edge) edge_list;

static bool wear_the_same(const sward_edge_mark *a, const sward_edge_mark *b) {
    return a->covers == b->covers && a->passes == b->passes && a->is_broken == b->is_broken &&
           a->is_bare == b->is_bare;
}

/* Lists the edges that are in only one of the two outlines, that wear something else, or that now
 * lead on to another. */
static bool match(const sward_border_edges *old, const sward_border_edges *edges, uint32_t *twins,
                  edge_list *changed) {
    bool *is_kept = sward_alloc(old->count, sizeof *is_kept);
    bool listed = is_kept != NULL;
    for (uint32_t i = 0; listed && i < edges->count; i++) {
        twins[i] = find_twin(old, &edges->items[i], i ? twins[i - 1] + 1 : 0);
        if (twins[i] == SWARD_NONE)
            listed = SWARD_PUSH(*changed, edges->items[i]);
        else
            is_kept[twins[i]] = true;
    }
    for (uint32_t i = 0; listed && i < edges->count; i++) {
        const uint32_t next = edges->items[i].next;
        if (twins[i] != SWARD_NONE &&
            ((next != SWARD_NONE && twins[next] != old->items[twins[i]].next) ||
             (edges->marks && !wear_the_same(&edges->marks[i], &old->marks[twins[i]]))))
            listed = SWARD_PUSH(*changed, edges->items[i]);
    }
    for (uint32_t i = 0; listed && i < old->count; i++)
        listed = is_kept[i] || SWARD_PUSH(*changed, old->items[i]);
    sward_free(is_kept);
    return listed;
}

uint32_t *sward_changes_find_twins(const sward_band *old, const sward_border_edges *edges,
                                   sward_box *bounds) {
    uint32_t *twins = sward_alloc(edges->count, sizeof *twins);
    edge_list changed = {0};
    if (!twins || !match(&old->edges, edges, twins, &changed)) {
        sward_free(twins);
        twins = NULL;
    } else if ((double)changed.count > MOST_CHANGED * (edges->count + old->edges.count)) {
        for (uint32_t i = 0; i < edges->count; i++)
            twins[i] = SWARD_NONE;
    } else {
        for (size_t i = 0; i < changed.count; i++)
            disturb(old, edges, &changed.items[i], twins);
    }
    *bounds = sward_box_empty();
    for (size_t i = 0; i < changed.count; i++)
        *bounds = sward_box_join(*bounds, sward_border_edge_box(&changed.items[i]));
    sward_free(changed.items);
    return twins;
}
