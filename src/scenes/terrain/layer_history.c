#include "scenes/terrain/layer_history.h"

#include <stdlib.h>

#include "lib/base/scalar.h"

uint64_t shape_key(const sward_document *content, const sward_spline *shape) {
    uint64_t key = sward_mix_text(shape->is_open, content->styles.items[shape->style].name);
    key =
        sward_mix_number(sward_mix_number(key, shape->order), shape->has_skirt ? shape->skirt : -1);
    for (const sward_node *node = shape->nodes.items; node < SWARD_END(shape->nodes); node++) {
        const sward_point points[] = {node->at, node->handles[0], node->handles[1]};
        for (size_t i = 0; i < SWARD_COUNT(points); i++)
            key = sward_mix_number(sward_mix_number(key, points[i].x), points[i].y);
        key = sward_mix_key(sward_mix_key(key, node->is_smooth),
                            node->is_overridden ? 1U + node->slot : 0);
    }
    return key;
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

void shape_keys_sort(shape_keys *keys) {
    if (keys->count)
        qsort(keys->items, keys->count, sizeof *keys->items, compare_keys);
}

bool shape_keys_hold(const shape_keys *keys, uint64_t key) {
    return keys->count && bsearch(&key, keys->items, keys->count, sizeof key, compare_keys);
}

bool shape_keys_of(const sward_document *content, shape_keys *keys) {
    if (!SWARD_RESERVE(*keys, content->splines.count))
        return false;
    for (; keys->count < content->splines.count; keys->count++)
        keys->items[keys->count] = shape_key(content, &content->splines.items[keys->count]);
    shape_keys_sort(keys);
    return true;
}

size_t layer_end(const sward_document *content, size_t index) {
    const sward_layer *layers = content->layers.items;
    size_t end = index + 1;
    while (end < content->layers.count && layers[end].depth > layers[index].depth)
        end++;
    return end;
}

void layers_settle(const sward_document *content, bool *ticks) {
    for (size_t i = 0; i < content->layers.count; i++)
        for (size_t inner = layer_end(content, i); ticks[i] && --inner > i;)
            ticks[i] = ticks[inner];
}

bool layer_history_begin(layer_history *h, const sward_document *content, const char *file,
                         bool is_ticked) {
    if (!content->layers.count)
        return true;
    h->file = path_of(file);
    h->began_ticked = is_ticked;
    if (!SWARD_PUSH(h->states, (layer_state){0}))
        return false;
    layer_state *first = h->states.items;
    first->ticks = sward_alloc(content->layers.count, sizeof *first->ticks);
    if (!first->ticks)
        return false;
    for (size_t i = 0; i < content->layers.count; i++)
        first->ticks[i] = content->layers.items[i].is_taken;
    layers_settle(content, first->ticks);
    return shape_keys_of(content, &first->given);
}

const layer_state *layer_history_at(const layer_history *h, uint64_t revision) {
    size_t count = h->states.count;
    while (count && h->states.items[count - 1].revision > revision)
        count--;
    return count ? &h->states.items[count - 1] : NULL;
}

void layer_state_destroy(layer_state *state) {
    sward_free(state->ticks);
    sward_free(state->given.items);
    sward_free(state->edited.items);
    *state = (layer_state){0};
}

void layer_history_cut(layer_history *h, uint64_t revision) {
    while (h->states.count && h->states.items[h->states.count - 1].revision > revision)
        layer_state_destroy(&h->states.items[--h->states.count]);
}

void layer_history_destroy(layer_history *h) {
    while (h->states.count)
        layer_state_destroy(&h->states.items[--h->states.count]);
    sward_free(h->states.items);
    *h = (layer_history){0};
}
