/* How the library asks for files, since it opens none itself. */
#ifndef SWARD_READER_H
#define SWARD_READER_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Takes a callback's answer. It lasts only for that call. */
typedef struct sward_reply sward_reply;

/* Zeroed reads nothing. The callbacks run on the calling thread. Names are UTF-8, with '/' between
 * their parts. A level or a theme may name any file, so refuse those that it should not see. */
typedef struct sward_reader {
    /* Gives a file's content to sward_reply_bytes(). False if it cannot be read. May be null. */
    bool (*read)(void *user, const char *file, sward_reply *reply);
    /* Gives the name of each file in a folder to sward_reply_name(), in any order, and without the
     * folder's. False if there is no such folder. Only themes need it. May be null. */
    bool (*list)(void *user, const char *folder, sward_reply *reply);
    void *user; /* passed to both */
} sward_reader;

/* Copies the next `size` bytes of the file. False if it takes no more, for want of memory or
 * because the file is too large; then the function that asked fails, whatever the callback returns.
 */
bool sward_reply_bytes(sward_reply *reply, const void *data, size_t size);

/* Copies one name. False likewise. */
bool sward_reply_name(sward_reply *reply, const char *name);

#ifdef __cplusplus
}
#endif
#endif
