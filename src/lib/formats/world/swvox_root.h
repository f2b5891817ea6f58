/* The ROOT section of a .swvox with heights. It points to the live part, which is all that edits
 * change, so that a save can leave the heights where they are. A file has two copies of it. */
#ifndef SWARD_FORMATS_WORLD_SWVOX_ROOT_H
#define SWARD_FORMATS_WORLD_SWVOX_ROOT_H

#include "lib/base/bytes.h"

enum {
    SWARD_ROOTS_AT = 12,
    SWARD_ROOT_SIZE = 28,
    SWARD_HEIGHTS_AT = SWARD_ROOTS_AT + 2 * SWARD_ROOT_SIZE,
};

typedef struct sward_swvox_root {
    uint32_t heights_end;
    uint32_t start, size, sum; /* of the live part */
} sward_swvox_root;

sward_swvox_root sward_root_of(size_t heights_end, size_t start, const void *live, size_t size);
void sward_root_encode(sward_swvox_root root, uint8_t section[SWARD_ROOT_SIZE]);

/* These take the start of a file, or all of it. The second gives the first copy that is sound. */
bool sward_root_is_there(const void *data, size_t size);
bool sward_root_read(const void *data, size_t size, sward_swvox_root *root, sward_error *error);

/* Checks the live part of a whole file, and gives a cursor over it. */
bool sward_root_follow(sward_swvox_root root, const void *data, size_t size, sward_cursor *live,
                       sward_error *error);

/* Where a new live part may be written, with no harm to the present one. */
size_t sward_root_find_space(sward_swvox_root root, size_t size);

#endif
