#include "lib/voxel/journal.h"

#include <string.h>

enum { MOST_CHUNKS = (256 << 20) / sizeof(sward_voxels) };

static void drop_pages(sward_journal *journal, size_t first, size_t end) {
    sward_journal_page *pages = journal->pages.items;
    if (first == end)
        return;
    for (size_t page = first; page < end; page++)
        sward_world_destroy(&pages[page].world);
    memmove(pages + first, pages + end, (journal->pages.count - end) * sizeof *pages);
    journal->pages.count -= end - first;
}

static bool open_page(sward_journal *journal, const sward_world *world) {
    drop_pages(journal, journal->done, journal->pages.count);
    size_t oldest = journal->done;
    for (size_t chunks = 0;
         oldest && (chunks += journal->pages.items[oldest - 1].chunks) < MOST_CHUNKS;)
        oldest--;
    drop_pages(journal, 0, oldest);
    journal->is_open =
        SWARD_PUSH(journal->pages, (sward_journal_page){.world = sward_world_share(world),
                                                        .revision = journal->revision});
    journal->done = journal->pages.count;
    return journal->is_open;
}

bool sward_journal_store(sward_journal *journal, sward_world *world, sward_cell chunk,
                         const sward_voxels *voxels, sward_block changed) {
    sward_chunk fresh;
    if ((!journal->is_open && !open_page(journal, world)) || !sward_chunk_create(voxels, &fresh))
        return false;
    sward_journal_page *page = &journal->pages.items[journal->done - 1];
    const bool is_first =
        sward_world_edits(world, 0, chunk) == sward_world_edits(&page->world, 0, chunk);
    const bool stored = sward_world_store(world, chunk, fresh);
    sward_chunk_release(fresh);
    if (!stored)
        return false;
    page->chunks += is_first;
    page->changed = sward_block_join(page->changed, changed);
    journal->revision = ++journal->latest;
    return true;
}

sward_block sward_journal_turn(sward_journal *journal, sward_world *world, bool forwards) {
    journal->is_open = false;
    if (journal->done == (forwards ? journal->pages.count : 0))
        return (sward_block){0};
    sward_journal_page *page = &journal->pages.items[journal->done - !forwards];
    journal->done = forwards ? journal->done + 1 : journal->done - 1;
    SWARD_SWAP(*world, page->world);
    SWARD_SWAP(journal->revision, page->revision);
    return page->changed;
}

void sward_journal_destroy(sward_journal *journal) {
    drop_pages(journal, 0, journal->pages.count);
    sward_free(journal->pages.items);
    *journal = (sward_journal){0};
}
