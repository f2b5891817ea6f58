#include "lib/base/reader.h"

#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/path.h"
#include "lib/base/public.h"

SWARD_PUBLIC bool sward_reply_bytes(sward_reply *reply, const void *data, size_t size) {
    if (size > SWARD_MAX_FILE_BYTES - reply->content.count)
        reply->is_too_large = reply->content.failed = true;
    sward_buffer_add(&reply->content, data, size);
    return !reply->content.failed;
}

SWARD_PUBLIC bool sward_reply_name(sward_reply *reply, const char *name) {
    return sward_reply_bytes(reply, name, strlen(name) + 1);
}

/* Even an empty answer is terminated text. */
static bool finish(sward_reply *reply, bool is_found) {
    return is_found && sward_reply_bytes(reply, NULL, 0);
}

bool sward_reader_read(const sward_reader *reader, const char *folder, const char *name,
                       sward_reply *reply) {
    const sward_path file = sward_path_tidy(sward_path_from(folder, name).text);
    *reply = (sward_reply){0};
    return finish(reply,
                  reader->read && reader->read(reader->user, folder ? file.text : name, reply));
}

bool sward_reader_list(const sward_reader *reader, const char *folder, sward_reply *reply) {
    *reply = (sward_reply){0};
    return finish(reply, reader->list && reader->list(reader->user, folder, reply));
}

bool sward_reply_fail(const sward_reply *reply, const char *if_missing, sward_error *error) {
    if (reply->is_too_large)
        return SWARD_FAIL(error, "it is over %d MB", SWARD_MAX_FILE_BYTES >> 20);
    return SWARD_FAIL(error, "%s", reply->content.failed ? SWARD_NO_MEMORY : if_missing);
}
