/* A style's textures, in the order that they are drawn. */
#ifndef SWARD_TERRAIN_TEXTURE_SLOT_H
#define SWARD_TERRAIN_TEXTURE_SLOT_H

#include <stdint.h>

typedef enum sward_texture_slot {
    SWARD_FILL, /* as the slot of an edge: it is bare */
    SWARD_ROOTS,
    SWARD_ROCK,
    SWARD_GRASS,
    SWARD_PLATFORM,
    SWARD_CAP, /* the right-hand end of grass or a platform */
    SWARD_TEXTURE_SLOTS,
} sward_texture_slot;

static inline const char *sward_texture_slot_name(sward_texture_slot slot) {
    static const char *const names[SWARD_TEXTURE_SLOTS] = {"fill",  "roots",    "rock",
                                                           "grass", "platform", "cap"};
    return names[slot];
}

#endif
