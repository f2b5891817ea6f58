/* Replacing files so that a full disk, a kill or a power cut leaves each one old or new, and whole.
 * The functions here that return an int give 0 or an errno. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/alloc.h"
#include "lib/base/name.h"
#include "lib/base/scalar.h"
#include "platform/file.h"

enum { MOST_LINKS = 40, LONGEST_BACKUP_STEM = 240 };

/* Where an output goes, once links are followed. */
typedef struct destination {
    path file, folder;
    path temporary; /* empty for a pipe or a device, which must not be renamed over */
    bool exists;
    struct stat old;
} destination;

/* A temporary file is named PREFIX-PROCESS-INDEX.tmp. The prefix stands for this machine, since the
 * folder may be shared with others, whose processes cannot be seen. */
typedef struct prefix {
    char text[24];
} prefix;

static prefix temporary_prefix(void) {
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    uint64_t key = 0;
    for (const char *letter = host; *letter; letter++)
        key = sward_mix_key(key, (uint8_t)*letter);
    prefix out;
    snprintf(out.text, sizeof out.text, ".sward-%08lx-", (unsigned long)(uint32_t)key);
    return out;
}

static bool is_litter(const char *name, const prefix *ours) {
    const size_t length = strlen(ours->text);
    if (strncmp(name, ours->text, length) != 0 || !path_has_extension(name, ".tmp"))
        return false;
    const pid_t writer = (pid_t)strtol(name + length, NULL, 10);
    return writer > 0 && kill(writer, 0) != 0 && errno == ESRCH;
}

/* Removes what killed processes left. */
static void sweep(const char *name) {
    DIR *folder = opendir(name);
    if (!folder)
        return;
    const prefix ours = temporary_prefix();
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (is_litter(entry->d_name, &ours))
            unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
}

/* A path that fills its room may have been cut. */
static bool is_cut(const path *name) {
    return strlen(name->text) == PATH_SIZE - 1;
}

/* The last need not exist. */
static int follow_links(path *name) {
    for (int32_t i = 0; i < MOST_LINKS; i++) {
        path target = {""};
        if (is_cut(name))
            return ENAMETOOLONG;
        if (readlink(name->text, target.text, sizeof target.text - 1) < 0)
            return 0;
        const path folder = path_folder(name->text);
        *name = path_join(target.text[0] == '/' ? "" : folder.text, target.text);
    }
    return ELOOP;
}

static int locate(const path *name, size_t index, destination *to) {
    *to = (destination){.file = *name};
    to->exists = stat(name->text, &to->old) == 0;
    if (!to->exists && errno != ENOENT)
        return errno;
    if (to->exists && !S_ISREG(to->old.st_mode))
        return S_ISDIR(to->old.st_mode) ? EISDIR : 0;
    const int fault = follow_links(&to->file);
    if (fault)
        return fault;
    const prefix ours = temporary_prefix();
    char unique[80];
    snprintf(unique, sizeof unique, "%s%ld-%zu.tmp", ours.text, (long)getpid(), index);
    to->folder = path_folder(to->file.text);
    to->temporary = path_join(to->folder.text, unique);
    return is_cut(&to->temporary) ? ENAMETOOLONG : 0;
}

/* Some file systems cannot sync at all. */
static int sync_file(int file) {
    return fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
}

int file_write_bytes(int descriptor, const void *bytes, size_t size, bool syncs) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return errno;
    }
    return syncs ? sync_file(descriptor) : 0;
}

static int write_piece(void *file, const void *bytes, size_t size) {
    return file_write_bytes(*(const int *)file, bytes, size, false);
}

static int write_and_close(int file, const file_output *output, bool syncs) {
    int fault = spool_read(output->head, write_piece, &file);
    if (!fault)
        fault = file_write_bytes(file, output->content->items, output->content->count, syncs);
    return close(file) != 0 && !fault ? errno : fault;
}

/* Neither need succeed: only root may give a file away, and FAT has no modes. */
static bool inherit(int file, const struct stat *old) {
    const bool is_owned =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    return fchmod(file, old->st_mode & 0777) == 0 && is_owned;
}

static int write_temporary(file_output *output, size_t index) {
    destination to;
    const int fault = output->content->failed ? ENOMEM : locate(&output->name, index, &to);
    if (fault || !to.temporary.text[0])
        return fault;
    /* Renaming asks only the folder's leave, and root is refused nothing. */
    if (to.exists && access(to.file.text, W_OK) != 0)
        return errno;
    if (to.exists && !(to.old.st_mode & 0222))
        return EACCES;
    if (index == 0)
        sweep(to.folder.text);
    unlink(to.temporary.text);
    const int file = open(to.temporary.text, O_WRONLY | O_CREAT | O_EXCL, to.exists ? 0600 : 0666);
    if (file < 0)
        return errno;
    if (to.exists)
        inherit(file, &to.old);
    return write_and_close(file, output, true);
}

/* NAME.bak, NAME.2.bak, ...: no pattern that finds the files of a kind finds these. */
static path backup_name(const destination *to, uint32_t number) {
    const char *name = path_name(to->file.text);
    const size_t length = sward_fitting_length(name, LONGEST_BACKUP_STEM);
    path out;
    const int kept = (int)((size_t)(name - to->file.text) + length);
    if (number == 1)
        snprintf(out.text, sizeof out.text, "%.*s.bak", kept, to->file.text);
    else
        snprintf(out.text, sizeof out.text, "%.*s.%lu.bak", kept, to->file.text,
                 (unsigned long)number);
    return out;
}

/* For file systems with no hard links, such as FAT. */
static int move_to_free_name(const char *from, const char *to) {
    const int file = open(to, O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (file < 0)
        return errno;
    const int fault = close(file) != 0 || rename(from, to) != 0 ? errno : 0;
    if (fault)
        unlink(to);
    return fault;
}

/* With a second link the name never stands empty. A killed run may have left that link. */
static int back_up(const destination *to, path *backup) {
    int fault = EEXIST;
    for (uint32_t number = 1; fault == EEXIST; number++) {
        struct stat taken;
        *backup = backup_name(to, number);
        if (is_cut(backup))
            return ENAMETOOLONG;
        if (link(to->file.text, backup->text) == 0)
            return 0;
        if (lstat(backup->text, &taken) != 0)
            fault = move_to_free_name(to->file.text, backup->text);
        else if (taken.st_dev == to->old.st_dev && taken.st_ino == to->old.st_ino)
            return 0;
    }
    return fault;
}

static int replace(const destination *to, file_output *output) {
    path backup = {""};
    int fault = output->needs_backup && to->exists ? back_up(to, &backup) : 0;
    if (fault)
        return fault;
    fault = rename(to->temporary.text, to->file.text) == 0 ? 0 : errno;
    const bool is_undone = fault && backup.text[0] &&
                           (file_exists(to->file.text) ? unlink(backup.text)
                                                       : rename(backup.text, to->file.text)) == 0;
    if (!is_undone)
        output->backup = backup;
    return fault;
}

static int put_in_place(file_output *output, size_t index) {
    destination to;
    const int fault = locate(&output->name, index, &to);
    if (fault)
        return fault;
    if (to.temporary.text[0])
        return replace(&to, output);
    const int file = open(to.file.text, O_WRONLY);
    return file < 0 ? errno : write_and_close(file, output, false);
}

/* Until then a power cut could undo the rename. A folder that cannot be read cannot be synced. */
static int sync_folder(file_output *output, size_t index) {
    destination to;
    const bool was_renamed = !locate(&output->name, index, &to) && to.temporary.text[0];
    const int folder = was_renamed ? open(to.folder.text, O_RDONLY) : -1;
    if (folder < 0)
        return 0;
    const int fault = sync_file(folder);
    close(folder);
    return fault;
}

static void discard(const file_output *outputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        destination to;
        if (!locate(&outputs[i].name, i, &to) && to.temporary.text[0])
            unlink(to.temporary.text);
    }
}

/* Stops at the first that fails, and leaves `done` at it. */
static int for_each(int (*step)(file_output *, size_t), file_output *outputs, size_t count,
                    size_t *done) {
    for (*done = 0; *done < count; ++*done) {
        const int fault = step(&outputs[*done], *done);
        if (fault)
            return fault;
    }
    return 0;
}

static bool write_all(file_output *outputs, size_t count, problem *why) {
    size_t at = 0;
    int fault = for_each(write_temporary, outputs, count, &at);
    const bool is_renaming = !fault;
    if (is_renaming)
        fault = for_each(put_in_place, outputs, count, &at);
    if (!fault) {
        fault = for_each(sync_folder, outputs, count, &at);
        return !fault || PROBLEM(why, "%s: written, but the disk may not have kept it: %s",
                                 outputs[at].name.text, strerror(fault));
    }
    discard(outputs, count);
    if (is_renaming && at > 0)
        return PROBLEM(why, "%s: cannot write: %s. The export is only partly new, up to %s",
                       outputs[at].name.text, strerror(fault), outputs[at - 1].name.text);
    const path folder = path_folder(outputs[at].name.text);
    if (fault == ENOENT && !file_exists(folder.text))
        return PROBLEM(why, "%s: cannot write: there is no folder %s", outputs[at].name.text,
                       folder.text);
    return PROBLEM(why, "%s: cannot write: %s", outputs[at].name.text, strerror(fault));
}

/* A request to stop waits until the files are in place, unless a pipe could keep it waiting. */
bool file_write_all(file_output *outputs, size_t count, problem *why) {
    static const int requests[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    bool may_block = false;
    for (size_t i = 0; i < count; i++) {
        destination to;
        may_block |= !locate(&outputs[i].name, i, &to) && !to.temporary.text[0];
    }
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    for (size_t i = 0; !may_block && i < SWARD_COUNT(requests); i++)
        sigaddset(&held, requests[i]);
    sigprocmask(SIG_BLOCK, &held, &before);
    const bool written = write_all(outputs, count, why);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return written;
}

bool file_write(const char *name, const sward_buffer *content, problem *why) {
    return file_write_all(&(file_output){path_of(name), .content = content}, 1, why);
}
