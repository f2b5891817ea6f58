#include "platform/spool.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/path.h"

/* Not in /tmp, which is often memory. */
static bool open_beside(spool *s, const char *output) {
    const path folder = path_folder(output);
    path name = path_join(folder.text, ".sward-spool-XXXXXX");
    s->file = mkstemp(name.text);
    s->is_open = s->file >= 0;
    if (s->is_open)
        unlink(name.text);
    return s->is_open;
}

static int append(spool *s, const sward_buffer *content) {
    for (const uint64_t start = s->size; s->size - start < content->count;) {
        const size_t done = (size_t)(s->size - start);
        const ssize_t written = write(s->file, content->items + done, content->count - done);
        if (written >= 0)
            s->size += (uint64_t)written;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

bool spool_take(spool *s, const char *output, sward_buffer *content, problem *why) {
    if (content->failed || !content->count || (!s->is_open && !open_beside(s, output)))
        return true;
    const int fault = append(s, content);
    content->count = 0;
    content->items[0] = '\0';
    return !fault || PROBLEM(why, "%s: cannot write: %s", output, strerror(fault));
}

int spool_read(const spool *s, spool_reader *take, void *user) {
    uint8_t piece[1 << 15];
    int fault = 0;
    for (uint64_t at = 0; s && !fault && at < s->size;) {
        const ssize_t size = pread(s->file, piece, sizeof piece, (off_t)at);
        if (size <= 0)
            return size ? errno : EIO;
        fault = take(user, piece, (size_t)size);
        at += (uint64_t)size;
    }
    return fault;
}

void spool_destroy(spool *s) {
    if (s->is_open)
        close(s->file);
    *s = (spool){0};
}
