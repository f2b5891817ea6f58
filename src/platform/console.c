#include "platform/console.h"

#include <string.h>

#include "platform/problem.h"
#include "platform/process.h"
#include "platform/terminal.h"

#define MARK "\xef\xbb\xbf" /* with which Notepad and PowerShell may start a text */

static void receive(console *c) {
    if (c->has_ended)
        return;
    const int32_t size = terminal_read(c->pending + c->count, sizeof c->pending - c->count);
    if (size >= 0) {
        c->count += (size_t)size;
    } else {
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
    if (!strncmp(line, MARK, strlen(MARK)))
        memmove(line, line + strlen(MARK), strlen(line) - strlen(MARK) + 1);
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
    const path home = strncmp(text, "~/", 2) ? path_of(NULL) : process_home();
    path out = home.text[0] ? path_join(home.text, text + 2) : path_of(text);
    for (char *escape = out.text; (escape = strstr(escape, "\\ "));)
        memmove(escape, escape + 1, strlen(escape));
    return out;
}
