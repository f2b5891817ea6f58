#include "platform/state.h"

#include <errno.h>

#include "platform/file.h"
#include "platform/process.h"

/* Another user could have made it first, among the temporary files. */
static bool make_private(const char *name, problem *why) {
    const path parent = path_folder(name);
    if (!folder_create(parent.text, why))
        return false;
    int fault = disk_make_folder(name, true);
    if (!fault || fault == EEXIST)
        fault = disk_check_writable(name);
    if (fault)
        return PROBLEM(why, "%s: cannot make the folder: %s", name, disk_cause(fault));
    return disk_is_own(name) || PROBLEM(why, "%s: this folder is another user's", name);
}

/* A build server's account often has no home, or one that it cannot write to. */
bool state_folder(const char *name, path *folder, problem *why) {
    path places[STATE_PLACES];
    process_state_places(places);
    for (size_t i = 0; i < SWARD_COUNT(places); i++) {
        *folder = path_join(places[i].text, name);
        if (places[i].text[0] && make_private(places[i].text, why) &&
            make_private(folder->text, why))
            return true;
    }
    return false;
}

int state_file_lock(const char *name, bool waits) {
    for (;;) {
        const int file = disk_open(name, DISK_UPDATE_OR_CREATE);
        disk_facts facts = {0};
        if (file < 0)
            return -1;
        int fault = disk_lock(file, waits);
        if (!fault)
            fault = disk_facts_of_open(file, &facts);
        if (facts.links) /* or its last holder has just removed it */
            return file;
        disk_close(file);
        errno = fault;
        if (fault && fault != EINTR)
            return -1;
    }
}

int state_file_rewrite(int file, const void *bytes, size_t size, bool syncs) {
    int fault = disk_truncate(file, 0);
    if (!fault)
        fault = disk_seek(file, 0);
    return fault ? fault : file_write_bytes(file, bytes, size, syncs);
}
