#include "platform/state.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/file.h"

/* Another user could have made it first, among the temporary files. */
static bool make_private(const char *name, problem *why) {
    const path parent = path_folder(name);
    struct stat facts;
    if (!folder_create(parent.text, why))
        return false;
    if ((mkdir(name, 0700) != 0 && errno != EEXIST) || access(name, W_OK | X_OK) != 0)
        return PROBLEM(why, "%s: cannot make the folder: %s", name, strerror(errno));
    return (stat(name, &facts) == 0 && facts.st_uid == geteuid()) ||
           PROBLEM(why, "%s: this folder is another user's", name);
}

/* A build server's account often has no home, or one that it cannot write to. */
bool state_folder(const char *name, path *folder, problem *why) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    const char *temporary = getenv("TMPDIR");
    char own_name[32];
    snprintf(own_name, sizeof own_name, "sward-%lu", (unsigned long)geteuid());
    const path places[] = {state && *state == '/'         ? path_join(state, "sward")
                           : home && file_is_folder(home) ? path_join(home, ".local/state/sward")
                                                          : path_of(NULL),
                           path_join(temporary && *temporary ? temporary : P_tmpdir, own_name)};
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
        const int file = open(name, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
        struct stat facts = {0};
        if (file < 0)
            return -1;
        const int fault =
            flock(file, waits ? LOCK_EX : LOCK_EX | LOCK_NB) || fstat(file, &facts) ? errno : 0;
        if (!fault && facts.st_nlink) /* or its last holder has just removed it */
            return file;
        close(file);
        errno = fault;
        if (fault && fault != EINTR)
            return -1;
    }
}
