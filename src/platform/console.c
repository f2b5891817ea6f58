#include "platform/console.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/problem.h"

void console_guard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            break;
    signal(SIGTTIN, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* so that a write past the limit fails, and is cleaned up */
}

/* What is typed at a terminal is for the job in its foreground. */
static bool is_in_background(void) {
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground >= 0 && foreground != getpgrp();
}

static void receive(console *c) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (c->has_ended || poll(&input, 1, 0) <= 0 || is_in_background())
        return;
    const ssize_t size = read(STDIN_FILENO, c->pending + c->count, sizeof c->pending - c->count);
    if (size > 0) {
        c->count += (size_t)size;
    } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
        c->has_ended = true;
        if (c->count)
            c->pending[c->count++] = '\n';
    }
}

bool console_take_line(console *c, char line[CONSOLE_LINE_SIZE]) {
    if (!memchr(c->pending, '\n', c->count))
        receive(c);
    const char *end = memchr(c->pending, '\n', c->count);
    if (!end) {
        if (c->count == sizeof c->pending) {
            if (!c->is_skipping)
                notice("sward: ignoring a command of over %d characters", CONSOLE_LINE_SIZE - 1);
            c->is_skipping = true;
            c->count = 0;
        }
        return false;
    }
    const size_t length = (size_t)(end - c->pending);
    memcpy(line, c->pending, length);
    line[c->is_skipping ? 0 : length - (length && end[-1] == '\r')] = '\0';
    c->is_skipping = false;
    c->count -= length + 1;
    memmove(c->pending, end + 1, c->count);
    return true;
}

#define BLANKS " \t"

/* The rest of the line, less blanks and the quotes that a terminal puts round a dropped file. */
static char *trim(char *text) {
    text += strspn(text, BLANKS);
    size_t length = strlen(text);
    while (length && strchr(BLANKS, text[length - 1]))
        length--;
    const bool is_quoted = length >= 2 && strchr("'\"", text[0]) && text[length - 1] == text[0];
    text[length - is_quoted] = '\0';
    return text + is_quoted;
}

path console_file_name(const char *typed) {
    path copy = path_of(typed);
    const char *text = trim(copy.text);
    const char *home = strncmp(text, "~/", 2) ? NULL : getenv("HOME");
    path out = home ? path_join(home, text + 2) : path_of(text);
    for (char *escape = out.text; (escape = strstr(escape, "\\ "));)
        memmove(escape, escape + 1, strlen(escape));
    return out;
}
