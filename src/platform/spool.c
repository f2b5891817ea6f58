#include "platform/spool.h"

#include <errno.h>

#include "platform/disk.h"

/* Not in /tmp, which is often memory. */
static bool open_beside(spool *s, const char *output) {
    const path folder = path_folder(output);
    s->file = disk_create_nameless(folder.text);
    s->is_open = s->file >= 0;
    return s->is_open;
}

static int append(spool *s, const sward_buffer *content) {
    int fault = disk_seek(s->file, s->size);
    if (!fault)
        fault = disk_write(s->file, content->items, content->count);
    s->size += fault ? 0 : content->count;
    return fault;
}

bool spool_take(spool *s, const char *output, sward_buffer *content, problem *why) {
    if (content->failed || !content->count || (!s->is_open && !open_beside(s, output)))
        return true;
    const int fault = append(s, content);
    content->count = 0;
    content->items[0] = '\0';
    return !fault || PROBLEM(why, "%s: cannot write: %s", output, disk_cause(fault));
}

int spool_read(const spool *s, spool_reader *take, void *user) {
    uint8_t piece[1 << 15];
    int fault = 0;
    for (uint64_t at = 0; s && !fault && at < s->size;) {
        const int64_t size = disk_read_at(s->file, at, piece, sizeof piece);
        if (size <= 0)
            return size ? errno : EIO;
        fault = take(user, piece, (size_t)size);
        at += (uint64_t)size;
    }
    return fault;
}

void spool_destroy(spool *s) {
    if (s->is_open)
        disk_close(s->file);
    *s = (spool){0};
}
