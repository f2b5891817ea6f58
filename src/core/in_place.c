#include "core/in_place.h"

#include <string.h>

#include "lib/base/limits.h"
#include "lib/formats/world/swvox_root.h"
#include "platform/file_patch.h"

static uint64_t hash_of(const char *bytes, size_t size) {
    return content_hash_add(CONTENT_HASH_OF_NOTHING, bytes, size);
}

static uint64_t hash_round(const char *head, const file_base *base, const char *tail, size_t size) {
    return content_hash_add(content_hash_join(hash_of(head, SWARD_HEIGHTS_AT), base->hash,
                                              base->end - SWARD_HEIGHTS_AT),
                            tail, size);
}

file_base file_base_of(const sward_buffer *content, uint64_t key, file_stamp stamp) {
    sward_swvox_root root;
    if (!content || !key || !sward_root_is_there(content->items, content->count) ||
        !sward_root_read(content->items, content->count, &root, NULL) ||
        root.heights_end > content->count)
        return (file_base){.file_hash = content_hash(content)};
    file_base base = {
        key, root.heights_end,
        hash_of(content->items + SWARD_HEIGHTS_AT, root.heights_end - SWARD_HEIGHTS_AT),
        .stamp = stamp};
    base.file_hash =
        hash_round(content->items, &base, content->items + base.end, content->count - base.end);
    return base;
}

/* All of a file but its heights. */
typedef struct survey {
    char head[SWARD_HEIGHTS_AT];
    file_stamp stamp;
    uint64_t file_hash;
} survey;

static bool take_survey(file_patch file, const file_base *base, survey *found) {
    found->stamp = file_patch_stamp(file);
    bool read =
        found->stamp.size >= base->end && file_patch_read(file, 0, found->head, sizeof found->head);
    found->file_hash = read ? hash_round(found->head, base, NULL, 0) : 0;
    char piece[1 << 14];
    for (uint64_t at = base->end; read && at < found->stamp.size; at += sizeof piece) {
        const uint64_t left = found->stamp.size - at;
        const size_t size = left < sizeof piece ? (size_t)left : sizeof piece;
        read = file_patch_read(file, at, piece, size);
        found->file_hash = content_hash_add(found->file_hash, piece, read ? size : 0);
    }
    return read;
}

/* Where the copies of the root differ, a save was cut off, and the second may point to free space.
 */
static bool is_as_left(file_patch file, const file_base *base, sward_swvox_root *root) {
    survey found;
    const char *first = found.head + SWARD_ROOTS_AT;
    return take_survey(file, base, &found) && file_stamp_is_same(found.stamp, base->stamp) &&
           found.file_hash == base->file_hash &&
           !memcmp(first, first + SWARD_ROOT_SIZE, SWARD_ROOT_SIZE) &&
           sward_root_read(found.head, sizeof found.head, root, NULL);
}

/* The second copy is needed only if the next save tears the first, and that one syncs it before.
 * Trimming may fail with no harm. */
static int switch_root(file_patch file, const in_place_save *save, sward_swvox_root root) {
    uint8_t section[SWARD_ROOT_SIZE];
    sward_root_encode(root, section);
    int fault = file_patch_write(file, root.start, save->live.items, root.size, true);
    if (fault) {
        file_patch_trim(file, save->base.stamp.size);
        return fault;
    }
    fault = file_patch_write(file, SWARD_ROOTS_AT, section, sizeof section, true);
    if (!fault)
        fault = file_patch_write(file, SWARD_ROOTS_AT + SWARD_ROOT_SIZE, section, sizeof section,
                                 false);
    if (!fault)
        file_patch_trim(file, (uint64_t)root.start + root.size);
    return fault;
}

static int update(file_patch file, in_place_save *save, job *j) {
    sward_swvox_root root;
    if (!is_as_left(file, &save->base, &root))
        return 0;
    const size_t start = sward_root_find_space(root, save->live.count);
    if ((uint64_t)start + save->live.count > SWARD_MAX_FILE_BYTES || !job_commit(j))
        return 0;
    const int fault = switch_root(
        file, save, sward_root_of(root.heights_end, start, save->live.items, save->live.count));
    survey found;
    const bool is_known = take_survey(file, &save->base, &found);
    save->base.stamp = is_known ? found.stamp : (file_stamp){0};
    save->base.file_hash = found.file_hash;
    save->has_written = true;
    return fault;
}

step_result in_place_step(in_place_save *save, snapshot copy, const char *name, job *j) {
    if (!save->has_begun && (!save->key || save->key != save->base.key ||
                             !file_stamp_is_same(file_stamp_of(name), save->base.stamp)))
        return STEP_DONE;
    save->has_begun = true;
    copy.write = copy.write_live;
    const step_result result = snapshot_step(copy, name, &save->live, j);
    file_patch file;
    if (result != STEP_DONE || !file_patch_open(name, &file))
        return result;
    const int fault = update(file, save, j);
    const int last = file_patch_close(file);
    save->is_done = save->has_written && !fault && !last;
    return step_done_if(
        save->is_done || !save->has_written ||
        PROBLEM(&j->why, "%s: cannot write: %s", name, disk_cause(fault ? fault : last)));
}

void in_place_destroy(in_place_save *save) {
    sward_buffer_destroy(&save->live);
}
