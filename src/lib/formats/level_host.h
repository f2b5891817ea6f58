/* How the reader of a level gets the files that it names, which are Tiled's templates. */
#ifndef SWARD_FORMATS_LEVEL_HOST_H
#define SWARD_FORMATS_LEVEL_HOST_H

#include "lib/base/buffer.h"

/* Zeroed finds nothing. */
typedef struct sward_level_host {
    /* False if there is no such file. Otherwise the caller owns `content`. */
    bool (*read)(void *user, const char *name, sward_buffer *content);
    void *user;
} sward_level_host;

#endif
