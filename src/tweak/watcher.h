/* The files that the program has read, and which of them have changed since.
 *
 * Files are watched by name, so it does not matter how an editor saves. Each carries tags, a bit
 * for each thing that was made from it. */
#ifndef TWEAK_WATCHER_H
#define TWEAK_WATCHER_H

#include "io/file.h"

/* What stat() says. Zeroed when the file is not there. */
typedef struct file_stamp {
    uint64_t inode, size;
    int64_t modified, changed; /* nanoseconds */
} file_stamp;

typedef struct watched_file {
    path name;
    uint32_t tags;
    file_stamp stamp;
    uint64_t hash;     /* of the content */
    bool is_racy;      /* so new that it could change again and keep its stamp */
    double gone_since; /* when it was first seen missing or empty, or 0 */
} watched_file;

/* Zeroed is ready, and only keeps the list. */
typedef struct watcher {
    SWARD_ARRAY(watched_file) files;
    bool is_live, has_events;
    bool has_missed; /* a file, for want of memory */
    int events;      /* where the kernel says that a folder has changed, if has_events */
    double next_look;
} watcher;

/* Call before adding files, if watcher_poll() is to be used. */
void watcher_go_live(watcher *w);
void watcher_destroy(watcher *w);

/* Call before reading the file, so that no change can fall between. It need not exist, and it may
 * be a folder, which changes when its list of names does. */
void watcher_add(watcher *w, const char *name, uint32_t tags);

/* Takes the tags off one file, or with null off all. */
void watcher_remove(watcher *w, const char *name, uint32_t tags);

/* Whether this is, by any name, one of the files. */
bool watcher_holds(const watcher *w, const char *name);

/* The tags of the files whose content has changed. Cheap enough to call every frame. */
uint32_t watcher_poll(watcher *w, double now);

/* Sleeps, but wakes at once when a file is saved. */
void watcher_sleep(const watcher *w, double seconds);

#endif
