#include "platform/disk.h"

#include <SDL.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum { MOST_LINKS = 40 };

static int fault_of(int result) {
    return result == 0 ? 0 : errno;
}

const char *disk_cause(int fault) {
    return strerror(fault);
}

static int take_facts(int result, const struct stat *s, disk_facts *facts) {
    const int64_t second = 1000000000;
    *facts = (disk_facts){0};
    if (result != 0)
        return errno;
    facts->kind = S_ISREG(s->st_mode)                          ? DISK_PLAIN
                  : S_ISDIR(s->st_mode)                        ? DISK_FOLDER
                  : S_ISCHR(s->st_mode) || S_ISBLK(s->st_mode) ? DISK_DEVICE
                                                               : DISK_OTHER;
    facts->stamp = (file_stamp){s->st_ino, (uint64_t)s->st_size,
                                s->st_mtim.tv_sec * second + s->st_mtim.tv_nsec,
                                s->st_ctim.tv_sec * second + s->st_ctim.tv_nsec};
    facts->volume = (uint64_t)s->st_dev;
    facts->links = s->st_nlink;
    facts->is_read_only = !(s->st_mode & 0222);
    return 0;
}

int disk_facts_of(const char *name, disk_facts *facts) {
    struct stat s;
    return take_facts(stat(name, &s), &s, facts);
}

int disk_facts_of_link(const char *name, disk_facts *facts) {
    struct stat s;
    return take_facts(lstat(name, &s), &s, facts);
}

int disk_facts_of_open(int file, disk_facts *facts) {
    struct stat s;
    return take_facts(fstat(file, &s), &s, facts);
}

int disk_check_writable(const char *name) {
    disk_facts facts;
    disk_facts_of(name, &facts);
    return fault_of(access(name, facts.kind == DISK_FOLDER ? W_OK | X_OK : W_OK));
}

path file_real_name(const char *name) {
    char *real = realpath(name, NULL);
    const path whole = path_of(real && strlen(real) < PATH_SIZE - 1 ? real : NULL);
    free(real);
    return whole;
}

/* The last need not exist. */
int disk_follow_links(path *name) {
    for (int32_t i = 0; i < MOST_LINKS; i++) {
        path target = {""};
        if (path_is_cut(name))
            return ENAMETOOLONG;
        if (readlink(name->text, target.text, sizeof target.text - 1) < 0)
            return 0;
        const path folder = path_folder(name->text);
        *name = path_from(folder.text, target.text);
    }
    return ELOOP;
}

/* Open files */

int disk_open(const char *name, disk_access access) {
    static const int flags[] = {[DISK_READ] = O_RDONLY,
                                [DISK_WRITE] = O_WRONLY,
                                [DISK_UPDATE] = O_RDWR,
                                [DISK_UPDATE_OR_CREATE] = O_RDWR | O_CREAT};
    return open(name, flags[access] | O_CLOEXEC, 0600);
}

/* Neither need succeed: only root may give a file away, and FAT has no modes. */
static bool inherit(int file, const struct stat *old) {
    const bool is_owned =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    return fchmod(file, old->st_mode & 0777) == 0 && is_owned;
}

int disk_create(const char *name, const char *like) {
    struct stat old;
    const int file = open(name, O_WRONLY | O_CREAT | O_EXCL, like ? 0600 : 0666);
    if (file >= 0 && like && stat(like, &old) == 0)
        inherit(file, &old);
    return file;
}

int disk_create_nameless(const char *folder) {
    path name = path_join(folder, ".sward-spool-XXXXXX");
    const int file = mkstemp(name.text);
    if (file >= 0)
        unlink(name.text);
    return file;
}

int disk_close(int file) {
    return fault_of(close(file));
}

int64_t disk_read_at(int file, uint64_t at, void *bytes, size_t size) {
    return pread(file, bytes, size, (off_t)at);
}

int disk_seek(int file, uint64_t at) {
    return lseek(file, (off_t)at, SEEK_SET) < 0 ? errno : 0;
}

/* macOS refuses to write 2 GiB at once. */
int disk_write(int file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t written =
            write(file, (const char *)bytes + done, SDL_min(size - done, (size_t)INT32_MAX));
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

int disk_truncate(int file, uint64_t size) {
    return fault_of(ftruncate(file, (off_t)size));
}

/* Some file systems cannot sync at all. macOS's fsync() stops short of the drive's own cache. */
int disk_sync(int file) {
#ifdef F_FULLFSYNC
    if (fcntl(file, F_FULLFSYNC) == 0)
        return 0;
#endif
    return fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
}

int disk_lock(int file, bool waits) {
    return fault_of(flock(file, waits ? LOCK_EX : LOCK_EX | LOCK_NB));
}

SDL_RWops *disk_open_stream(const char *name) {
    errno = *name ? 0 : ENOENT;
    return SDL_RWFromFile(name, "rb");
}

/* Names */

int disk_remove(const char *file) {
    return fault_of(unlink(file));
}

int disk_rename(const char *from, const char *to) {
    return fault_of(rename(from, to));
}

int disk_link(const char *from, const char *to) {
    return fault_of(link(from, to));
}

/* Folders */

int disk_make_folder(const char *name, bool is_private) {
    return fault_of(mkdir(name, is_private ? 0700 : 0777));
}

bool disk_is_own(const char *folder) {
    struct stat s;
    return stat(folder, &s) == 0 && s.st_uid == geteuid();
}

/* A folder that cannot be read cannot be synced. */
int disk_sync_folder(const char *name) {
    const int folder = open(name, O_RDONLY);
    if (folder < 0)
        return 0;
    const int fault = disk_sync(folder);
    close(folder);
    return fault;
}

disk_listing *disk_list(const char *folder) {
    return (disk_listing *)opendir(folder);
}

bool disk_list_next(disk_listing *listing, path *name, bool *is_hidden) {
    const struct dirent *entry = readdir((DIR *)listing);
    *name = path_of(entry ? entry->d_name : NULL);
    *is_hidden = name->text[0] == '.';
    return entry != NULL;
}

void disk_list_end(disk_listing *listing) {
    if (listing)
        closedir((DIR *)listing);
}

uint32_t disk_drives(void) {
    return 0;
}

#ifdef __linux__

int disk_events_open(void) {
    return inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
}

void disk_events_add(int events, const char *folder) {
    if (events >= 0)
        inotify_add_watch(events, folder, IN_CLOSE_WRITE | IN_MOVE | IN_DELETE);
}

#else

int disk_events_open(void) {
    return -1;
}

void disk_events_add(int events, const char *folder) {
    (void)events;
    (void)folder;
}

#endif

bool disk_events_take(int events) {
    bool any = false;
    char records[4096];
    while (events >= 0 && read(events, records, sizeof records) > 0)
        any = true;
    return any;
}

void disk_events_wait(int events, double seconds) {
    poll(&(struct pollfd){.fd = events, .events = POLLIN}, 1, (int)ceil(seconds * 1000));
}
