#include "lib/level/history.h"

#include <string.h>

#define MOST_BYTES ((size_t)256 << 20)

static size_t bytes_of(const sward_splines *splines) {
    size_t bytes = splines->count * sizeof(sward_spline);
    for (size_t i = 0; i < splines->count; i++)
        bytes += splines->items[i].nodes.count * sizeof(sward_node);
    return bytes;
}

static void drop_oldest(sward_snapshots *snapshots, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sward_splines_destroy(&snapshots->items[i].splines);
        sward_free(snapshots->items[i].image.name);
    }
    snapshots->count -= count;
    if (count)
        memmove(snapshots->items, snapshots->items + count,
                snapshots->count * sizeof(sward_snapshot));
}

bool sward_history_prepare(sward_history *history, const sward_splines *splines,
                           sward_splines *copy) {
    *copy = (sward_splines){0};
    return SWARD_RESERVE(history->past, history->past.count + 1) &&
           sward_splines_copy(splines, copy);
}

void sward_history_keep(sward_history *history, sward_splines *copy) {
    size_t bytes = bytes_of(copy);
    history->past.items[history->past.count++] =
        (sward_snapshot){*copy, .revision = history->revision};
    *copy = (sward_splines){0};
    sward_history_touch(history);
    drop_oldest(&history->future, history->future.count);
    size_t oldest = history->past.count - 1;
    while (oldest && (bytes += bytes_of(&history->past.items[oldest - 1].splines)) < MOST_BYTES)
        oldest--;
    drop_oldest(&history->past, oldest);
}

static void swap_image(sward_image_change *change, sward_document *document) {
    if (!change->is_made)
        return;
    char **image = &document->styles.items[change->style].images[change->slot];
    char *const other = *image;
    *image = change->name;
    change->name = other;
}

bool sward_history_set_image(sward_history *history, sward_document *document, uint32_t style,
                             sward_texture_slot slot, const char *name) {
    sward_splines copy;
    sward_image_change change = {true, style, slot, sward_alloc_copy(name, strlen(name) + 1, 1)};
    if (!change.name || !sward_history_prepare(history, &document->splines, &copy)) {
        sward_free(change.name);
        return false;
    }
    sward_history_keep(history, &copy);
    swap_image(&change, document);
    history->past.items[history->past.count - 1].image = change;
    return true;
}

static bool step(sward_history *history, sward_snapshots *from, sward_snapshots *to,
                 sward_document *document) {
    if (!from->count || !SWARD_RESERVE(*to, to->count + 1))
        return false;
    sward_snapshot other = from->items[--from->count];
    swap_image(&other.image, document);
    to->items[to->count++] = (sward_snapshot){document->splines, history->revision, other.image};
    document->splines = other.splines;
    history->revision = other.revision;
    return true;
}

bool sward_history_undo(sward_history *history, sward_document *document) {
    return step(history, &history->past, &history->future, document);
}

bool sward_history_redo(sward_history *history, sward_document *document) {
    return step(history, &history->future, &history->past, document);
}

void sward_history_destroy(sward_history *history) {
    drop_oldest(&history->past, history->past.count);
    drop_oldest(&history->future, history->future.count);
    sward_free(history->past.items);
    sward_free(history->future.items);
    *history = (sward_history){0};
}
