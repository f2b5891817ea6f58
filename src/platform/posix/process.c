#include "platform/process.h"

#include <errno.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/base/alloc.h"
#include "platform/clock.h"
#include "platform/disk.h"

#ifdef __APPLE__
#define STATE_AT_HOME "Library/Application Support/sward"
#else
#define STATE_AT_HOME ".local/state/sward"
#endif

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows replaces them */
void process_start(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    signal(SIGXFSZ, SIG_IGN); /* so that a write past the limit fails, and is cleaned up */
}

int32_t process_id(void) {
    return getpid();
}

bool process_has_ended(int32_t id) {
    return kill(id, 0) != 0 && errno == ESRCH;
}

path process_variable(const char *name) {
    return path_of(getenv(name));
}

path process_machine_name(void) {
    path name = {""};
    gethostname(name.text, sizeof name.text - 1);
    return name;
}

path process_home(void) {
    return process_variable("HOME");
}

path process_account_home(void) {
    const struct passwd *account = getpwuid(getuid());
    return path_of(account ? account->pw_dir : NULL);
}

path process_temporary_folder(void) {
    const path given = process_variable("TMPDIR");
    return given.text[0] ? given : path_of(P_tmpdir);
}

/* A build server's account often has no home. */
void process_state_places(path places[STATE_PLACES]) {
    const path state = process_variable("XDG_STATE_HOME");
    const path home = process_home();
    const path temporary = process_temporary_folder();
    disk_facts at_home;
    disk_facts_of(home.text, &at_home);
    char own_name[32];
    snprintf(own_name, sizeof own_name, "sward-%lu", (unsigned long)geteuid());
    places[0] = state.text[0] == '/'          ? path_join(state.text, "sward")
                : at_home.kind == DISK_FOLDER ? path_join(home.text, STATE_AT_HOME)
                                              : path_of(NULL);
    places[1] = path_join(temporary.text, own_name);
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double process_local_time(struct tm *date) {
    struct timespec now = {0};
    if (timespec_get(&now, TIME_UTC))
        localtime_r(&now.tv_sec, date);
    return 1e-9 * (double)now.tv_nsec;
}

bool process_run_unstopped(bool (*work)(void *data), void *data) {
    static const int requests[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    for (size_t i = 0; i < SWARD_COUNT(requests); i++)
        sigaddset(&held, requests[i]);
    sigprocmask(SIG_BLOCK, &held, &before);
    const bool result = work(data);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return result;
}

static void exit_now(int request) {
    (void)request;
    _Exit(EXIT_SUCCESS);
}

void process_exit_on_interrupt(void) {
    signal(SIGINT, exit_now);
}

/* SDL turns this into a request to quit. */
static void hang_up(int signal_number) {
    (void)signal_number;
    raise(SIGTERM); /* NOLINT(bugprone-signal-handler): POSIX allows it */
}

void process_quit_on_hang_up(void) {
    if (signal(SIGHUP, hang_up) == SIG_IGN)
        signal(SIGHUP, SIG_IGN);
}
