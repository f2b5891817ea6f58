#include "lib/level/history.h"

#include <string.h>

#define MOST_BYTES ((size_t)256 << 20)

static size_t bytes_of(const sward_document *content) {
    size_t bytes = content->splines.count * sizeof(sward_spline) +
                   content->styles.count * sizeof(sward_style) +
                   content->placements.count * sizeof(sward_placement);
    for (size_t i = 0; i < content->splines.count; i++)
        bytes += content->splines.items[i].nodes.count * sizeof(sward_node);
    return bytes;
}

static void drop_oldest(sward_snapshots *snapshots, size_t count) {
    for (size_t i = 0; i < count; i++)
        sward_document_destroy(&snapshots->items[i].content);
    snapshots->count -= count;
    if (count)
        memmove(snapshots->items, snapshots->items + count,
                snapshots->count * sizeof(sward_snapshot));
}

bool sward_history_prepare(sward_history *history, const sward_document *document,
                           sward_document *copy) {
    *copy = (sward_document){0};
    if (SWARD_RESERVE(history->past, history->past.count + 1) &&
        sward_document_copy_content(document, copy))
        return true;
    sward_document_destroy(copy);
    return false;
}

void sward_history_keep(sward_history *history, sward_document *copy) {
    size_t bytes = bytes_of(copy);
    history->past.items[history->past.count++] = (sward_snapshot){*copy, history->revision};
    *copy = (sward_document){0};
    sward_history_touch(history);
    drop_oldest(&history->future, history->future.count);
    size_t oldest = history->past.count - 1;
    while (oldest && (bytes += bytes_of(&history->past.items[oldest - 1].content)) < MOST_BYTES)
        oldest--;
    drop_oldest(&history->past, oldest);
}

static bool step(sward_history *history, sward_snapshots *from, sward_snapshots *to,
                 sward_document *document) {
    if (!from->count || !SWARD_RESERVE(*to, to->count + 1))
        return false;
    sward_snapshot *other = &from->items[from->count - 1];
    for (size_t i = other->content.styles.count; i < document->styles.count; i++)
        if (sward_document_style(&other->content, document->styles.items[i].name) != i)
            return false;
    SWARD_SWAP(other->content.splines, document->splines);
    SWARD_SWAP(other->content.styles, document->styles);
    SWARD_SWAP(other->content.placements, document->placements);
    SWARD_SWAP(other->revision, history->revision);
    to->items[to->count++] = *other;
    from->count--;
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
