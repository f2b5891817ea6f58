/* The kernel's events only say when to look. What counts is the stamp and then the content, which
 * are also checked a few times a second, for network folders and systems without such events. */
#include "platform/watcher.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <zlib.h>

#include "lib/base/limits.h"

/* Seconds. */
#define LOOK_INTERVAL 0.25
#define LOOK_INTERVAL_WITHOUT_EVENTS 0.04
#define GRACE 0.4   /* for a file that is missing or empty in the middle of a save */
#define RACY_SPAN 3 /* the coarsest file times, FAT's, step by 2 */

/* A larger file takes too long to hash between frames, so its stamp alone tells. */
enum { MOST_CHECKED_BYTES = 16 << 20 };

#define NANOSECONDS INT64_C(1000000000)

void watcher_start(watcher *w) {
    w->is_live = true;
    w->events = disk_events_open();
    w->has_events = w->events >= 0;
}

void watcher_destroy(watcher *w) {
    if (w->has_events)
        disk_close(w->events);
    *w = (watcher){0};
}

static int events_of(const watcher *w) {
    return w->has_events ? w->events : -1;
}

static void listen_to_folder_of(const watcher *w, const char *name) {
    const path folder = path_folder(name);
    disk_events_add(events_of(w), folder.text);
}

static file_stamp stamp_of(const char *name, bool *is_plain) {
    disk_facts facts;
    disk_facts_of(name, &facts);
    *is_plain = facts.kind == DISK_PLAIN && facts.stamp.size <= SWARD_MAX_FILE_BYTES;
    return facts.kind == DISK_PLAIN || facts.kind == DISK_FOLDER ? facts.stamp : (file_stamp){0};
}

/* A CRC alone would be the same for all .swvox files whose sections have the same lengths, since
 * each ends with its own. */
uint64_t content_hash_add(uint64_t hash, const void *bytes, size_t size) {
    return size ? (uint64_t)adler32_z((uLong)(hash >> 32), bytes, size) << 32 |
                      crc32_z((uint32_t)hash, bytes, size)
                : hash;
}

uint64_t content_hash_join(uint64_t hash, uint64_t next, size_t size) {
    return (uint64_t)adler32_combine((uLong)(hash >> 32), (uLong)(next >> 32), (z_off_t)size)
               << 32 |
           crc32_combine((uint32_t)hash, (uint32_t)next, (z_off_t)size);
}

uint64_t content_hash(const sward_buffer *content) {
    return content ? content_hash_add(CONTENT_HASH_OF_NOTHING, content->items, content->count) : 0;
}

static uint64_t hash_file(const char *name, file_stamp stamp, bool is_plain) {
    const int file = is_plain ? disk_open(name, DISK_READ) : -1;
    if (file < 0)
        return is_plain ? 0 : (uint64_t)stamp.modified;
    uint64_t hash = CONTENT_HASH_OF_NOTHING;
    uint8_t piece[1 << 14];
    for (int64_t at = 0, size; (size = disk_read_at(file, (uint64_t)at, piece, sizeof piece)) > 0;
         at += size)
        hash = content_hash_add(hash, piece, (size_t)size);
    disk_close(file);
    return hash;
}

static void record(dependency *file, file_stamp stamp, bool is_plain, uint64_t hash) {
    file->is_racy = is_plain && stamp.size <= MOST_CHECKED_BYTES &&
                    llabs(time(NULL) - stamp.changed / NANOSECONDS) < RACY_SPAN;
    file->stamp = stamp;
    file->hash = hash;
    file->gone_since = 0;
    file->is_listened_to = false;
}

static dependency *find(const dependencies *d, const char *name) {
    for (dependency *file = d->files.items; file < SWARD_END(d->files); file++)
        if (!strcmp(file->name.text, name))
            return file;
    return NULL;
}

static void push(dependencies *d, const dependency *file) {
    if (SWARD_PUSH(d->files, *file))
        return;
    d->has_missed = true;
    notice("%s: out of memory, so changes to this file will be missed", file->name.text);
}

void dependencies_add(dependencies *d, const char *name) {
    if (find(d, name))
        return;
    dependency file = {.name = path_of(name)};
    if (d->is_watched) {
        bool is_plain = false;
        const file_stamp stamp = stamp_of(name, &is_plain);
        file.first_hash = hash_file(name, stamp, is_plain);
        record(&file, stamp, is_plain, file.first_hash);
    }
    push(d, &file);
}

void dependencies_add_known(dependencies *d, const char *name, file_stamp stamp, uint64_t hash) {
    if (!find(d, name))
        push(d, &(dependency){path_of(name), hash, stamp, hash, .is_racy = false});
}

file_stamp dependencies_stamp(const dependencies *d, const char *name) {
    const dependency *file = find(d, name);
    return file ? file->stamp : (file_stamp){0};
}

void dependencies_merge(dependencies *to, dependencies *from) {
    for (dependency *file = from->files.items; file < SWARD_END(from->files); file++) {
        dependency *known = find(to, file->name.text);
        if (known) {
            file->first_hash = known->first_hash;
            *known = *file;
        } else {
            push(to, file);
        }
    }
    to->has_missed |= from->has_missed;
    dependencies_clear(from);
}

bool dependencies_hold(const dependencies *d, const char *name) {
    for (size_t i = 0; i < d->files.count; i++)
        if (file_is_same(d->files.items[i].name.text, name))
            return true;
    return false;
}

bool dependencies_differ(const dependencies *d) {
    for (const dependency *file = d->files.items; file < SWARD_END(d->files); file++) {
        bool is_plain = false;
        const file_stamp stamp = stamp_of(file->name.text, &is_plain);
        if (hash_file(file->name.text, stamp, is_plain) != file->first_hash)
            return true;
    }
    return d->has_missed;
}

void dependencies_clear(dependencies *d) {
    sward_free(d->files.items);
    *d = (dependencies){.is_watched = d->is_watched};
}

/* On Windows, a program that is saving a file may let nobody read it until it has done. */
static bool is_held(const char *name) {
    const int file = disk_open(name, DISK_READ);
    if (file < 0)
        return errno == EBUSY;
    disk_close(file);
    return false;
}

static bool has_changed(dependency *file, double now) {
    bool is_plain = false;
    const file_stamp stamp = stamp_of(file->name.text, &is_plain);
    if (file_stamp_is_same(stamp, file->stamp) && !file->is_racy) {
        file->gone_since = 0;
        return false;
    }
    if (!stamp.size && file->stamp.size) {
        if (file->gone_since == 0)
            file->gone_since = now;
        if (now - file->gone_since < GRACE)
            return false;
    }
    const uint64_t old = file->hash;
    const bool is_checked = stamp.size <= MOST_CHECKED_BYTES;
    if (is_plain && is_held(file->name.text))
        return false;
    record(file, stamp, is_plain, is_checked ? hash_file(file->name.text, stamp, is_plain) : ~old);
    return file->hash != old;
}

bool watcher_is_due(watcher *w, double now) {
    if (!w->is_live || (!disk_events_take(events_of(w)) && now < w->next_look))
        return false;
    w->next_look = now + (w->has_events ? LOOK_INTERVAL : LOOK_INTERVAL_WITHOUT_EVENTS);
    return true;
}

bool watcher_check(const watcher *w, dependencies *d, double now) {
    bool any = false;
    for (dependency *file = d->files.items; file < SWARD_END(d->files); file++) {
        if (!file->is_listened_to)
            listen_to_folder_of(w, file->name.text);
        file->is_listened_to = true;
        any |= has_changed(file, now);
    }
    return any;
}

void watcher_sleep(const watcher *w, double seconds) {
    if (seconds > 0)
        disk_events_wait(events_of(w), seconds);
}
