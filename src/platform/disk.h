/* The system's calls on files and folders, which posix/ and windows/ each provide. Names are UTF-8.
 *
 * Those that return an int give 0 or an errno, but for those that open a file: they give its
 * descriptor, or -1 with errno set. An open file may be read, renamed and removed by others. */
#ifndef PLATFORM_DISK_H
#define PLATFORM_DISK_H

#include <stdint.h>

#include "platform/path.h"

/* An errno in words. */
const char *disk_cause(int fault);

/* What changes when a file does. Zeroed when the file is not there. */
typedef struct file_stamp {
    uint64_t inode, size;
    int64_t modified, changed; /* nanoseconds since 1970 */
} file_stamp;

typedef enum disk_kind { DISK_NOTHING, DISK_PLAIN, DISK_FOLDER, DISK_DEVICE, DISK_OTHER } disk_kind;

/* Zeroed on failure. */
typedef struct disk_facts {
    disk_kind kind;
    file_stamp stamp;
    uint64_t volume; /* with the inode, it tells one file from all others */
    uint64_t links;  /* 0 for a file that is open, and has been removed */
    bool is_read_only;
} disk_facts;

/* The first follows a symbolic link, and the second tells of the link itself. */
int disk_facts_of(const char *name, disk_facts *facts);
int disk_facts_of_link(const char *name, disk_facts *facts);
int disk_facts_of_open(int file, disk_facts *facts);

/* Whether this user is allowed to: for a folder, to make files in it. */
int disk_check_writable(const char *name);

/* The absolute name, with no link or ".." in it. Empty if there is no such file. */
path file_real_name(const char *name);

/* Replaces a link's name with that of the file that it leads to. */
int disk_follow_links(path *name);

/* Open files */

typedef enum disk_access {
    DISK_READ,
    DISK_WRITE,
    DISK_UPDATE,
    DISK_UPDATE_OR_CREATE, /* for this user alone */
} disk_access;

int disk_open(const char *name, disk_access access);

/* A new file to write, with the owner and permissions of the file `like`, which may be null. */
int disk_create(const char *name, const char *like);

/* A new file to update, in that folder, of which nothing is left once it is closed. */
int disk_create_nameless(const char *folder);

int disk_close(int file);

/* The bytes read: 0 at the end, or -1 with errno set. Seek before the next write. */
int64_t disk_read_at(int file, uint64_t at, void *bytes, size_t size);

int disk_seek(int file, uint64_t at);
int disk_write(int file, const void *bytes, size_t size);
int disk_truncate(int file, uint64_t size);
int disk_sync(int file);

/* Against others who lock it, until it is closed or this process ends. EWOULDBLOCK if it is held.
 */
int disk_lock(int file, bool waits);

/* To read from start to end. It may be a pipe, or on a phone be in the app's package. Null, with
 * errno or else SDL's error set, on failure. */
struct SDL_RWops *disk_open_stream(const char *name);

/* Names */

int disk_remove(const char *file);
int disk_rename(const char *from, const char *to); /* in one step, replacing what is there */
int disk_link(const char *from, const char *to);

/* Folders */

int disk_make_folder(const char *name, bool is_private);
bool disk_is_own(const char *folder);

/* Makes the renames in it outlast a power cut. */
int disk_sync_folder(const char *name);

typedef struct disk_listing disk_listing;

/* Null, with errno set, on failure. */
disk_listing *disk_list(const char *folder);

/* False at the end. Names that start with a dot are hidden on every system. */
bool disk_list_next(disk_listing *listing, path *name, bool *is_hidden);
void disk_list_end(disk_listing *listing);

/* A bit for each drive from A:, where names start with one. */
uint32_t disk_drives(void);

/* Word that a folder has changed. The first gives -1 where the system sends none, and the others
 * take that too. Close it as a file. */
int disk_events_open(void);
void disk_events_add(int events, const char *folder);
bool disk_events_take(int events);
void disk_events_wait(int events, double seconds);

#endif
