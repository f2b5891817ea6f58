#include "lib/voxel/journal.h"

#include <string.h>

enum { MOST_ENTRIES = (256 << 20) / sizeof(sward_voxels) };

static void drop_pages(sward_journal *journal, size_t first, size_t end) {
    sward_journal_page *pages = journal->pages.items;
    if (first == end)
        return;
    for (size_t page = first; page < end; page++) {
        for (size_t i = 0; i < pages[page].entries.count; i++)
            sward_chunk_release(pages[page].entries.items[i].chunk);
        sward_free(pages[page].entries.items);
    }
    memmove(pages + first, pages + end, (journal->pages.count - end) * sizeof *pages);
    journal->pages.count -= end - first;
}

static bool open_page(sward_journal *journal, int32_t height) {
    drop_pages(journal, journal->done, journal->pages.count);
    size_t oldest = journal->done;
    for (size_t entries = 0;
         oldest && (entries += journal->pages.items[oldest - 1].entries.count) < MOST_ENTRIES;)
        oldest--;
    drop_pages(journal, 0, oldest);
    journal->is_open = SWARD_PUSH(
        journal->pages, (sward_journal_page){.revision = journal->revision, .height = height});
    journal->done = journal->pages.count;
    return journal->is_open;
}

static bool note_chunk(sward_journal_page *page, const sward_volume *volume, sward_cell at) {
    for (size_t i = 0; i < page->entries.count; i++)
        if (sward_cell_same(page->entries.items[i].at, at))
            return true;
    if (!SWARD_RESERVE(page->entries, page->entries.count + 1))
        return false;
    page->entries.items[page->entries.count++] =
        (sward_journal_entry){at, sward_chunk_share(*sward_volume_chunk(volume, at))};
    return true;
}

bool sward_journal_store(sward_journal *journal, sward_volume *volume, sward_cell chunk,
                         const sward_voxels *voxels, sward_block changed) {
    if (!journal->is_open && !open_page(journal, volume->size.y))
        return false;
    sward_journal_page *page = &journal->pages.items[journal->done - 1];
    if ((chunk.y >= volume->size.y && !sward_volume_raise(volume, chunk.y + 1)) ||
        !note_chunk(page, volume, chunk) || !sward_volume_store(volume, chunk, voxels, NULL))
        return false;
    page->changed = sward_block_join(page->changed, changed);
    journal->revision = ++journal->latest;
    return true;
}

sward_block sward_journal_turn(sward_journal *journal, sward_volume *volume, bool forwards) {
    journal->is_open = false;
    if (journal->done == (forwards ? journal->pages.count : 0))
        return (sward_block){0};
    sward_journal_page *page = &journal->pages.items[journal->done - !forwards];
    const int32_t height = volume->size.y;
    if (page->height > height && !sward_volume_raise(volume, page->height))
        return (sward_block){0};
    journal->done = forwards ? journal->done + 1 : journal->done - 1;
    for (size_t i = 0; i < page->entries.count; i++)
        sward_volume_swap(volume, page->entries.items[i].at, &page->entries.items[i].chunk);
    sward_volume_lower(volume, page->height);
    page->height = height;
    const uint64_t revision = page->revision;
    page->revision = journal->revision;
    journal->revision = revision;
    return page->changed;
}

void sward_journal_destroy(sward_journal *journal) {
    drop_pages(journal, 0, journal->pages.count);
    sward_free(journal->pages.items);
    *journal = (sward_journal){0};
}
