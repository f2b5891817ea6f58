/* The textures that ground can wear, in the order that they are drawn. */
#ifndef SWARD_TERRAIN_PARTS_H
#define SWARD_TERRAIN_PARTS_H

#include <stdint.h>

typedef enum sward_part {
    SWARD_FILL, /* as the part of an edge: it is bare */
    SWARD_ROOTS,
    SWARD_ROCK,
    SWARD_GRASS,
    SWARD_PLATFORM,
    SWARD_CAP, /* the right-hand end of grass or a platform */
    SWARD_PARTS,
} sward_part;

static inline const char *sward_part_name(sward_part part) {
    static const char *const names[SWARD_PARTS] = {"fill",  "roots",    "rock",
                                                   "grass", "platform", "cap"};
    return names[part];
}

#endif
