#include "lib/voxel/journal.h"

#include <string.h>

#include "lib/base/fail.h"
#include "lib/voxel/world.h"

enum { MOST_CHUNKS = (256 << 20) / sizeof(sward_voxels) };

static void drop_pages(sward_journal *journal, size_t first, size_t end) {
    sward_journal_page *pages = journal->pages.items;
    if (first == end)
        return;
    for (size_t page = first; page < end; page++)
        sward_world_destroy(pages[page].world);
    memmove(pages + first, pages + end, (journal->pages.count - end) * sizeof *pages);
    journal->pages.count -= end - first;
}

static void count_chunk(void *count, sward_cell at) {
    (void)at;
    ++*(size_t *)count;
}

/* Takes over the copy. There is room for the page. */
static void open_page(sward_journal *journal, sward_world *before) {
    drop_pages(journal, journal->done, journal->pages.count);
    size_t oldest = journal->done;
    if (oldest) {
        sward_journal_page *last = &journal->pages.items[oldest - 1];
        last->chunks = 0;
        sward_world_compare(last->world, before, count_chunk, &last->chunks);
    }
    for (size_t chunks = 0;
         oldest && (chunks += journal->pages.items[oldest - 1].chunks) < MOST_CHUNKS;)
        oldest--;
    drop_pages(journal, 0, oldest);
    journal->pages.items[journal->pages.count++] =
        (sward_journal_page){before, journal->revision, 0};
    journal->done = journal->pages.count;
    journal->is_open = true;
}

bool sward_journal_edit(sward_journal *journal, sward_world *world, const sward_world_brush *brush,
                        sward_error *error) {
    sward_world *before = NULL;
    const bool edited =
        (SWARD_RESERVE(journal->pages, journal->done + 1) || SWARD_FAIL_MEMORY(error)) &&
        sward_world_copy(world, &before, error) && sward_world_edit(world, brush, error);
    const bool has_changed = edited && world->edits != before->edits;
    if (has_changed && !journal->is_open)
        open_page(journal, before);
    else
        sward_world_destroy(before);
    if (has_changed)
        journal->revision = ++journal->latest;
    return edited;
}

bool sward_journal_turn(sward_journal *journal, sward_world *world, bool forwards) {
    journal->is_open = false;
    if (journal->done == (forwards ? journal->pages.count : 0))
        return false;
    sward_journal_page *page = &journal->pages.items[journal->done - !forwards];
    journal->done = forwards ? journal->done + 1 : journal->done - 1;
    SWARD_SWAP(*world, *page->world);
    SWARD_SWAP(journal->revision, page->revision);
    return true;
}

void sward_journal_destroy(sward_journal *journal) {
    drop_pages(journal, 0, journal->pages.count);
    sward_free(journal->pages.items);
    *journal = (sward_journal){0};
}
