/* What the reader of a level asks of the program round it. Only Tiled's maps need any of it. */
#ifndef SWARD_FORMATS_LEVEL_LEVEL_HOST_H
#define SWARD_FORMATS_LEVEL_LEVEL_HOST_H

#include "lib/base/reader.h"

/* Any of it may be zeroed. */
typedef struct sward_level_host {
    sward_reader reader; /* of templates, tilesets and images */
    const char *folder;  /* the map's, from which their names start */
    /* False unless the zstd data unpacks to exactly `size` bytes. */
    bool (*unpack_zstd)(const sward_buffer *packed, void *bytes, size_t size);
} sward_level_host;

#endif
