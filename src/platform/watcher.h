/* The files that something was made from, and noticing when they change.
 *
 * Files are watched by name, so it does not matter how an editor saves. */
#ifndef PLATFORM_WATCHER_H
#define PLATFORM_WATCHER_H

#include "platform/file.h"

typedef struct dependency {
    path name;
    uint64_t first_hash; /* of the content when it was added */

    file_stamp stamp; /* these two, as it was last seen */
    uint64_t hash;
    bool is_racy; /* so new that it could change again and keep its stamp */
    bool is_listened_to;
    double gone_since; /* when it was first seen missing or empty, or 0 */
} dependency;

/* Zeroed is empty, and keeps only names. Any thread may fill one. */
typedef struct dependencies {
    SWARD_ARRAY(dependency) files;
    bool is_watched; /* so it keeps stamps and hashes too */
    bool has_missed; /* a file, for want of memory */
} dependencies;

/* Call before reading the file, so that no change can fall between. It need not exist, and it may
 * be a folder, which changes when its list of names does. */
void dependencies_add(dependencies *d, const char *name);

/* The same for a file that this program has just changed, which need not be read. */
void dependencies_add_known(dependencies *d, const char *name, file_stamp stamp, uint64_t hash);

/* As it was last seen. Zeroed if it is not watched. */
file_stamp dependencies_stamp(const dependencies *d, const char *name);

/* Moves over those of `from` that `to` lacks, and for the others only what was last seen. */
void dependencies_merge(dependencies *to, dependencies *from);

/* Whether this is, by any name, one of the files. */
bool dependencies_hold(const dependencies *d, const char *name);

/* Reads them all, to see whether any differs from when it was added. */
bool dependencies_differ(const dependencies *d);

/* Leaves it empty, and as watched as it was. */
void dependencies_clear(dependencies *d);

/* Names the content. Null gives 0, as a file that cannot be read does. */
uint64_t content_hash(const sward_buffer *content);

/* The same in pieces. The second takes the hash and the size of what follows. */
#define CONTENT_HASH_OF_NOTHING (UINT64_C(1) << 32)
uint64_t content_hash_add(uint64_t hash, const void *bytes, size_t size);
uint64_t content_hash_join(uint64_t hash, uint64_t next, size_t size);

/* Zeroed watches nothing. */
typedef struct watcher {
    bool is_live, has_events;
    int events; /* where the kernel says that a folder has changed, if has_events */
    double next_look;
} watcher;

void watcher_start(watcher *w);
void watcher_destroy(watcher *w);

/* Whether it is time to check every list. Cheap enough to call each frame. */
bool watcher_is_due(watcher *w, double now);

/* Whether the content of any has changed since it was last seen. */
bool watcher_check(const watcher *w, dependencies *d, double now);

/* Sleeps, but wakes at once when a file is saved. */
void watcher_sleep(const watcher *w, double seconds);

#endif
