/* What the reader of a level asks of the program round it. Only Tiled's maps need any of it. */
#ifndef SWARD_FORMATS_LEVEL_LEVEL_HOST_H
#define SWARD_FORMATS_LEVEL_LEVEL_HOST_H

#include "lib/base/buffer.h"

/* Either function may be null. */
typedef struct sward_level_host {
    /* A template, a tileset or an image, named from the map's folder. False if there is no such
     * file. Otherwise the caller owns `content`. */
    bool (*read)(void *user, const char *name, sward_buffer *content);
    void *user;
    /* False unless the zstd data unpacks to exactly `size` bytes. */
    bool (*unpack_zstd)(const sward_buffer *packed, void *bytes, size_t size);
} sward_level_host;

#endif
