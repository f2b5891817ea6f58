/* The log is a run of records, of which the last for a key holds. */
#include "platform/export_log.h"

#include <string.h>
#include <zlib.h>

#include "lib/base/scalar.h"
#include "platform/state.h"

enum { KEPT_RECORDS = 1 << 17, PIECE = 1 << 11 };

/* A key, and in the lowest bit whether it is an export's. */
typedef uint64_t record;

typedef struct digest {
    uLong crc, adler;
    uint64_t size;
} digest;

static digest digest_add(digest d, const void *bytes, size_t size) {
    return size ? (digest){crc32_z(d.crc, bytes, size), adler32_z(d.adler, bytes, size),
                           d.size + size}
                : d;
}

static record key_of(const path *file, digest content) {
    uint64_t key = sward_mix_key(content.size, (uint64_t)content.crc << 32 | content.adler);
    for (const char *letter = path_name(file->text); *letter; letter++)
        key = sward_mix_key(key, (uint8_t)*letter);
    return key & ~UINT64_C(1);
}

static int digest_piece(void *user, const void *bytes, size_t size) {
    digest *d = user;
    *d = digest_add(*d, bytes, size);
    return 0;
}

/* If its head cannot be read, it will not be written either. */
static record key_of_output(const file_output *output) {
    digest head = {0};
    spool_read(output->head, digest_piece, &head);
    return key_of(&output->name, digest_add(head, output->content->items, output->content->count));
}

/* In pieces, since an export may be larger than anything that is read whole. */
static bool find_key_on_disk(const path *name, record *key) {
    const int file = disk_open(name->text, DISK_READ);
    if (file < 0)
        return false;
    digest content = {0};
    uint8_t piece[1 << 14];
    int64_t size = 0;
    while ((size = disk_read_at(file, content.size, piece, sizeof piece)) > 0)
        content = digest_add(content, piece, (size_t)size);
    disk_close(file);
    *key = key_of(name, content);
    return size == 0;
}

static int open_log(void) {
    path folder;
    problem ignored;
    if (!state_folder("exports", &folder, &ignored))
        return -1;
    const path name = path_join(folder.text, "log");
    return state_file_lock(name.text, true);
}

static bool is_logged_export(int log, record key) {
    bool is_export = false;
    record records[PIECE];
    int64_t size = 0;
    for (uint64_t at = 0; log >= 0 && (size = disk_read_at(log, at, records, sizeof records)) > 0;
         at += (uint64_t)size)
        for (size_t i = 0; i < (size_t)size / sizeof(record); i++)
            is_export = (records[i] ^ key) <= 1 ? records[i] & 1 : is_export;
    return is_export;
}

void export_log_check(file_output *outputs, size_t count) {
    int log = -1;
    for (size_t i = 0; i < count; i++) {
        disk_facts facts;
        record key = 0;
        outputs[i].needs_backup = !disk_facts_of(outputs[i].name.text, &facts) &&
                                  facts.kind == DISK_PLAIN && facts.stamp.size;
        if (!outputs[i].needs_backup || !find_key_on_disk(&outputs[i].name, &key))
            continue;
        log = log < 0 ? open_log() : log;
        outputs[i].needs_backup = !is_logged_export(log, key) && key != key_of_output(&outputs[i]);
    }
    if (log >= 0)
        disk_close(log);
}

/* Drops a record that was cut short, and the older half of a long log, and goes to its end. */
static bool trim(int log) {
    disk_facts facts;
    if (disk_facts_of_open(log, &facts))
        return false;
    const uint64_t end = facts.stamp.size / sizeof(record) * sizeof(record);
    const size_t size = KEPT_RECORDS * sizeof(record);
    if (end < 2 * (uint64_t)size)
        return !disk_truncate(log, end) && !disk_seek(log, end);
    record *kept = sward_alloc_raw(KEPT_RECORDS, sizeof *kept);
    const bool trimmed = kept && disk_read_at(log, end - size, kept, size) == (int64_t)size &&
                         !state_file_rewrite(log, kept, size, false);
    sward_free(kept);
    return trimmed;
}

void export_log_add(const file_output *outputs, size_t count, bool is_export) {
    const int log = open_log();
    bool is_sound = log >= 0 && trim(log);
    for (size_t i = 0; is_sound && i < count; i++) {
        const record entry = key_of_output(&outputs[i]) | is_export;
        is_sound = !disk_write(log, &entry, sizeof entry);
    }
    if (log >= 0)
        disk_close(log);
}
