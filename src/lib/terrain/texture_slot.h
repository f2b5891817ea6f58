/* The images that a style can name. */
#ifndef SWARD_TERRAIN_TEXTURE_SLOT_H
#define SWARD_TERRAIN_TEXTURE_SLOT_H

#include <stdint.h>

typedef enum sward_texture_slot {
    SWARD_FILL, /* as the slot of an edge: it is bare */
    SWARD_ROOTS,
    SWARD_ROCK,
    SWARD_GRASS,
    SWARD_PLATFORM,
    SWARD_CAP, /* the right-hand end of grass or a platform; no edge has this slot, or a later one
                */
    SWARD_CAP_LEFT,
    SWARD_OUTER, /* the grass's convex corner */
    SWARD_INNER,
    SWARD_TEXTURE_SLOTS,
} sward_texture_slot;

static inline const char *sward_texture_slot_name(sward_texture_slot slot) {
    static const char *const names[SWARD_TEXTURE_SLOTS] = {
        "fill", "roots", "rock", "grass", "platform", "cap", "cap-left", "outer", "inner"};
    return names[slot];
}

#endif
