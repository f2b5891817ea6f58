#include "lib/level/history.h"

#include <string.h>

#define MOST_BYTES ((size_t)256 << 20)

static size_t bytes_of(const sward_figures *figures) {
    size_t bytes = figures->count * sizeof(sward_figure);
    for (size_t i = 0; i < figures->count; i++)
        bytes += figures->items[i].nodes.count * sizeof(sward_node);
    return bytes;
}

static void drop_oldest(sward_snapshots *snapshots, size_t count) {
    for (size_t i = 0; i < count; i++)
        sward_figures_destroy(&snapshots->items[i].figures);
    snapshots->count -= count;
    if (count)
        memmove(snapshots->items, snapshots->items + count,
                snapshots->count * sizeof(sward_snapshot));
}

bool sward_history_prepare(sward_history *history, const sward_figures *figures,
                           sward_figures *copy) {
    *copy = (sward_figures){0};
    bool copied = SWARD_RESERVE(history->past, history->past.count + 1) &&
                  SWARD_RESERVE(*copy, figures->count);
    for (size_t i = 0; copied && i < figures->count; i++)
        copied = sward_figure_copy(&figures->items[i], &copy->items[copy->count++]);
    if (!copied)
        sward_figures_destroy(copy);
    return copied;
}

void sward_history_keep(sward_history *history, sward_figures *copy) {
    size_t bytes = bytes_of(copy);
    history->past.items[history->past.count++] = (sward_snapshot){*copy, history->revision};
    *copy = (sward_figures){0};
    sward_history_touch(history);
    drop_oldest(&history->future, history->future.count);
    size_t oldest = history->past.count - 1;
    while (oldest && (bytes += bytes_of(&history->past.items[oldest - 1].figures)) < MOST_BYTES)
        oldest--;
    drop_oldest(&history->past, oldest);
}

static bool step(sward_history *history, sward_snapshots *from, sward_snapshots *to,
                 sward_figures *figures) {
    if (!from->count || !SWARD_PUSH(*to, (sward_snapshot){*figures, history->revision}))
        return false;
    *figures = from->items[--from->count].figures;
    history->revision = from->items[from->count].revision;
    return true;
}

bool sward_history_undo(sward_history *history, sward_figures *figures) {
    return step(history, &history->past, &history->future, figures);
}

bool sward_history_redo(sward_history *history, sward_figures *figures) {
    return step(history, &history->future, &history->past, figures);
}

void sward_history_destroy(sward_history *history) {
    drop_oldest(&history->past, history->past.count);
    drop_oldest(&history->future, history->future.count);
    sward_free(history->past.items);
    sward_free(history->future.items);
    *history = (sward_history){0};
}
