/* Replacing files so that a full disk, a kill or a power cut leaves each one old or new, and whole.
 * The functions here that return an int give 0 or an errno. */
#include <SDL.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/name.h"
#include "lib/base/scalar.h"
#include "platform/file.h"
#include "platform/process.h"

enum { LONGEST_BACKUP_STEM = 240 };

/* Where an output goes, once links are followed. */
typedef struct destination {
    path file, folder;
    path temporary; /* empty for a pipe or a device, which must not be renamed over */
    bool exists;
    disk_facts old;
} destination;

/* A temporary file is named PREFIX-PROCESS-THREAD-INDEX.tmp. The prefix stands for this machine,
 * since the folder may be shared with others, whose processes cannot be seen. */
typedef struct prefix {
    char text[24];
} prefix;

static prefix temporary_prefix(void) {
    const path host = process_machine_name();
    uint64_t key = 0;
    for (const char *letter = host.text; *letter; letter++)
        key = sward_mix_key(key, (uint8_t)*letter);
    prefix out;
    snprintf(out.text, sizeof out.text, ".sward-%08lx-", (unsigned long)(uint32_t)key);
    return out;
}

static bool is_litter(const char *name, const prefix *ours) {
    const size_t length = strlen(ours->text);
    if (strncmp(name, ours->text, length) != 0 || !path_has_extension(name, ".tmp"))
        return false;
    const int32_t writer = (int32_t)strtol(name + length, NULL, 10);
    return writer > 0 && process_has_ended(writer);
}

/* Removes what killed processes left. */
static void sweep(const char *name) {
    disk_listing *folder = disk_list(name);
    const prefix ours = temporary_prefix();
    bool is_hidden = false;
    for (path entry; folder && disk_list_next(folder, &entry, &is_hidden);) {
        if (is_litter(entry.text, &ours)) {
            const path litter = path_join(name, entry.text);
            disk_remove(litter.text);
        }
    }
    disk_list_end(folder);
}

static int locate(const path *name, size_t index, destination *to) {
    *to = (destination){.file = *name};
    int fault = disk_facts_of(name->text, &to->old);
    to->exists = !fault;
    if (fault && fault != ENOENT)
        return fault;
    if (to->exists && to->old.kind != DISK_PLAIN)
        return to->old.kind == DISK_FOLDER ? EISDIR : 0;
    fault = disk_follow_links(&to->file);
    if (fault)
        return fault;
    const prefix ours = temporary_prefix();
    char unique[80];
    snprintf(unique, sizeof unique, "%s%ld-%lx-%zu.tmp", ours.text, (long)process_id(),
             SDL_ThreadID(), index);
    to->folder = path_folder(to->file.text);
    to->temporary = path_join(to->folder.text, unique);
    return path_is_cut(&to->temporary) ? ENAMETOOLONG : 0;
}

int file_write_bytes(int descriptor, const void *bytes, size_t size, bool syncs) {
    const int fault = disk_write(descriptor, bytes, size);
    return !fault && syncs ? disk_sync(descriptor) : fault;
}

static int write_piece(void *file, const void *bytes, size_t size) {
    return file_write_bytes(*(const int *)file, bytes, size, false);
}

static int write_and_close(int file, const file_output *output, bool syncs) {
    int fault = spool_read(output->head, write_piece, &file);
    if (!fault)
        fault = file_write_bytes(file, output->content->items, output->content->count, syncs);
    const int last = disk_close(file);
    return fault ? fault : last;
}

static int write_temporary(file_output *output, size_t index) {
    destination to;
    int fault = output->content->failed ? ENOMEM : locate(&output->name, index, &to);
    if (fault || !to.temporary.text[0])
        return fault;
    /* Renaming asks only the folder's leave, and root is refused nothing. */
    fault = to.exists ? disk_check_writable(to.file.text) : 0;
    if (fault || to.old.is_read_only)
        return fault ? fault : EACCES;
    if (index == 0)
        sweep(to.folder.text);
    disk_remove(to.temporary.text);
    const int file = disk_create(to.temporary.text, to.exists ? to.file.text : NULL);
    return file < 0 ? errno : write_and_close(file, output, true);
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
    const int file = disk_create(to, NULL);
    if (file < 0)
        return errno;
    int fault = disk_close(file);
    if (!fault)
        fault = disk_rename(from, to);
    if (fault)
        disk_remove(to);
    return fault;
}

/* With a second link the name never stands empty. A killed run may have left that link. */
static int back_up(const destination *to, path *backup) {
    int fault = EEXIST;
    for (uint32_t number = 1; fault == EEXIST; number++) {
        disk_facts taken;
        *backup = backup_name(to, number);
        if (path_is_cut(backup))
            return ENAMETOOLONG;
        if (disk_link(to->file.text, backup->text) == 0)
            return 0;
        if (disk_facts_of_link(backup->text, &taken) != 0)
            fault = move_to_free_name(to->file.text, backup->text);
        else if (taken.volume == to->old.volume && taken.stamp.inode == to->old.stamp.inode)
            return 0;
    }
    return fault;
}

static int replace(const destination *to, file_output *output) {
    path backup = {""};
    int fault = output->needs_backup && to->exists ? back_up(to, &backup) : 0;
    if (fault)
        return fault;
    fault = disk_rename(to->temporary.text, to->file.text);
    const bool is_undone =
        fault && backup.text[0] &&
        (file_exists(to->file.text) ? disk_remove(backup.text)
                                    : disk_rename(backup.text, to->file.text)) == 0;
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
    const int file = disk_open(to.file.text, DISK_WRITE);
    return file < 0 ? errno : write_and_close(file, output, false);
}

/* Until then a power cut could undo the rename. */
static int sync_folder(file_output *output, size_t index) {
    destination to;
    const bool was_renamed = !locate(&output->name, index, &to) && to.temporary.text[0];
    return was_renamed ? disk_sync_folder(to.folder.text) : 0;
}

static void discard(const file_output *outputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        destination to;
        if (!locate(&outputs[i].name, i, &to) && to.temporary.text[0])
            disk_remove(to.temporary.text);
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
                                 outputs[at].name.text, disk_cause(fault));
    }
    discard(outputs, count);
    if (is_renaming && at > 0)
        return PROBLEM(why, "%s: cannot write: %s. The export is only partly new, up to %s",
                       outputs[at].name.text, disk_cause(fault), outputs[at - 1].name.text);
    const path folder = path_folder(outputs[at].name.text);
    if (fault == ENOENT && !file_exists(folder.text))
        return PROBLEM(why, "%s: cannot write: there is no folder %s", outputs[at].name.text,
                       folder.text);
    return PROBLEM(why, "%s: cannot write: %s", outputs[at].name.text, disk_cause(fault));
}

typedef struct batch {
    file_output *outputs;
    size_t count;
    problem *why;
} batch;

static bool write_batch(void *data) {
    const batch *b = data;
    return write_all(b->outputs, b->count, b->why);
}

/* A request to stop waits until the files are in place, unless a pipe could keep it waiting. */
bool file_write_all(file_output *outputs, size_t count, problem *why) {
    bool may_block = false;
    for (size_t i = 0; i < count; i++) {
        destination to;
        may_block |= !locate(&outputs[i].name, i, &to) && !to.temporary.text[0];
    }
    batch all = {outputs, count, why};
    return may_block ? write_batch(&all) : process_run_unstopped(write_batch, &all);
}

bool file_write(const char *name, const sward_buffer *content, problem *why) {
    return file_write_all(&(file_output){path_of(name), .content = content}, 1, why);
}
