#include "platform/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

/* The next file opened would get a closed stream's number. Nor may the terminal stop a background
 * job. */
void terminal_start(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            break;
    signal(SIGTTIN, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
}

/* What is typed at a terminal is for the job in its foreground. */
static bool is_in_background(void) {
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground >= 0 && foreground != getpgrp();
}

/* macOS cannot poll a device, and says that it is not open. */
int32_t terminal_read(char *bytes, size_t size) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, 0) <= 0 || is_in_background())
        return 0;
    if (input.revents & POLLNVAL)
        return -1;
    const ssize_t count = read(STDIN_FILENO, bytes, size);
    return count > 0 ? (int32_t)count : count < 0 && (errno == EINTR || errno == EAGAIN) ? 0 : -1;
}

void terminal_print(FILE *stream, const char *text) {
    fputs(text, stream);
}

/* An earlier write may have failed and left nothing to flush, and then only a pipe, which cannot
 * seek, is given the benefit of the doubt. */
int terminal_flush_results(void) {
    if (fflush(stdout) != 0)
        return errno == EPIPE ? 0 : errno;
    return !ferror(stdout) || lseek(STDOUT_FILENO, 0, SEEK_CUR) < 0 ? 0 : EIO;
}

bool terminal_shows_progress(void) {
#ifdef __EMSCRIPTEN__ /* whose stderr is the page's log, and claims to be a terminal */
    return false;
#else
    return isatty(STDERR_FILENO);
#endif
}

/* A desktop keeps stderr in its log. */
void terminal_alert(void) {
}

FILE *terminal_capture_errors(void (*work)(void *data), void *data) {
    FILE *log = tmpfile();
    if (!log)
        return NULL;
    fflush(stderr);
    const int real_stderr = dup(STDERR_FILENO);
    if (real_stderr < 0) {
        fclose(log);
        return NULL;
    }
    dup2(fileno(log), STDERR_FILENO);
    work(data);
    fflush(stderr);
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    fseek(log, 0, SEEK_SET);
    return log;
}
