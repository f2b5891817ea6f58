/* Calling a sward_reader. */
#ifndef SWARD_BASE_READER_H
#define SWARD_BASE_READER_H

#include "lib/base/buffer.h"
#include "sward/reader.h"

struct sward_reply {
    sward_buffer content; /* of a listing, each name with its terminator */
    bool is_too_large;    /* and then the content has failed */
};

/* Takes what the reader gives for a name that starts from `folder`; with a null one, the name goes
 * just as it is. False if it has no such file, or if `reply->content.failed`. Destroy the content
 * either way. */
bool sward_reader_read(const sward_reader *reader, const char *folder, const char *name,
                       sward_reply *reply);
bool sward_reader_list(const sward_reader *reader, const char *folder, sward_reply *reply);

/* Says why one of those was false, and is false. */
bool sward_reply_fail(const sward_reply *reply, const char *if_missing, sward_error *error);

#endif
