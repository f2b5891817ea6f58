/* The kernel's events only say when to look. What counts is the stamp and then the content, which
 * are also checked a few times a second, for network folders and systems without such events. */
#include "tweak/watcher.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

#include "lib/base/limits.h"

/* Seconds. */
#define LOOK_INTERVAL 0.25
#define LOOK_INTERVAL_WITHOUT_EVENTS 0.04
#define GRACE 0.4   /* for a file that is missing or empty in the middle of a save */
#define RACY_SPAN 3 /* the coarsest file times, FAT's, step by 2 */

#define NANOSECONDS INT64_C(1000000000)

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

void watcher_go_live(watcher *w) {
    w->is_live = true;
#ifdef __linux__
    w->events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    w->has_events = w->events >= 0;
#endif
}

void watcher_destroy(watcher *w) {
    if (w->has_events)
        close(w->events);
    sward_free(w->files.items);
    *w = (watcher){0};
}

static void listen_to_folder_of(const watcher *w, const char *name) {
#ifdef __linux__
    const path folder = path_folder(name);
    if (w->has_events)
        inotify_add_watch(w->events, folder.text, IN_CLOSE_WRITE | IN_MOVE | IN_DELETE);
#else
    (void)w;
    (void)name;
#endif
}

static bool take_events(const watcher *w) {
    bool any = false;
    char events[4096];
    while (w->has_events && read(w->events, events, sizeof events) > 0)
        any = true;
    return any;
}

static file_stamp stamp_of(const char *name, bool *is_plain) {
    struct stat facts;
    *is_plain = false;
    if (stat(name, &facts) != 0 || !(S_ISREG(facts.st_mode) || S_ISDIR(facts.st_mode)))
        return (file_stamp){0};
    *is_plain = S_ISREG(facts.st_mode) && facts.st_size <= SWARD_MAX_FILE_BYTES;
    return (file_stamp){facts.st_ino, (uint64_t)facts.st_size,
                        facts.st_mtim.tv_sec * NANOSECONDS + facts.st_mtim.tv_nsec,
                        facts.st_ctim.tv_sec * NANOSECONDS + facts.st_ctim.tv_nsec};
}

/* FNV-1a. It is 0 for a file that cannot be read. */
static uint64_t hash_file(const char *name) {
    const int file = open(name, O_RDONLY);
    if (file < 0)
        return 0;
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    uint8_t piece[1 << 14];
    for (ssize_t size; (size = read(file, piece, sizeof piece)) > 0;)
        for (ssize_t i = 0; i < size; i++)
            hash = (hash ^ piece[i]) * UINT64_C(0x100000001b3);
    close(file);
    return hash;
}

static void record(const watcher *w, watched_file *file, file_stamp stamp, bool is_plain) {
    listen_to_folder_of(w, file->name.text);
    file->is_racy = is_plain && llabs(time(NULL) - stamp.changed / NANOSECONDS) < RACY_SPAN;
    file->stamp = stamp;
    file->hash = is_plain ? hash_file(file->name.text) : (uint64_t)stamp.modified;
    file->gone_since = 0;
}

void watcher_add(watcher *w, const char *name, uint32_t tags) {
    for (size_t i = 0; i < w->files.count; i++) {
        if (!strcmp(w->files.items[i].name.text, name)) {
            w->files.items[i].tags |= tags;
            return;
        }
    }
    watched_file file = {.name = path_of(name), .tags = tags};
    if (w->is_live) {
        bool is_plain = false;
        const file_stamp stamp = stamp_of(name, &is_plain);
        record(w, &file, stamp, is_plain);
    }
    if (SWARD_PUSH(w->files, file))
        return;
    w->has_missed = true;
    notice("%s: out of memory, so changes to this file will be missed", name);
}

void watcher_remove(watcher *w, const char *name, uint32_t tags) {
    size_t kept = 0;
    for (size_t i = 0; i < w->files.count; i++) {
        watched_file *file = &w->files.items[i];
        if (!name || !strcmp(file->name.text, name))
            file->tags &= ~tags;
        if (file->tags)
            w->files.items[kept++] = *file;
    }
    w->files.count = kept;
}

bool watcher_holds(const watcher *w, const char *name) {
    for (size_t i = 0; i < w->files.count; i++)
        if (file_is_same(w->files.items[i].name.text, name))
            return true;
    return false;
}

static bool has_changed(const watcher *w, watched_file *file, double now) {
    bool is_plain = false;
    const file_stamp stamp = stamp_of(file->name.text, &is_plain);
    if (!memcmp(&stamp, &file->stamp, sizeof stamp) && !file->is_racy) {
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
    record(w, file, stamp, is_plain);
    return file->hash != old;
}

uint32_t watcher_poll(watcher *w, double now) {
    if (!w->is_live || (!take_events(w) && now < w->next_look))
        return 0;
    w->next_look = now + (w->has_events ? LOOK_INTERVAL : LOOK_INTERVAL_WITHOUT_EVENTS);
    uint32_t tags = 0;
    for (size_t i = 0; i < w->files.count; i++)
        if (has_changed(w, &w->files.items[i], now))
            tags |= w->files.items[i].tags;
    return tags;
}

void watcher_sleep(const watcher *w, double seconds) {
    struct pollfd events = {.fd = w->has_events ? w->events : -1, .events = POLLIN};
    if (seconds > 0)
        poll(&events, 1, (int)ceil(seconds * 1000));
}
