/* A damage mark: a scorched pit, with cracks round it. */
#ifndef SWARD_TEXTURE_DAMAGE_H
#define SWARD_TEXTURE_DAMAGE_H

#include "lib/texture/bleed.h"

typedef struct sward_damage {
    int32_t x, y; /* the texel in its middle */
    float radius; /* in texels */
    uint32_t seed;
    sward_wrap wrap;
    bool pierces; /* the pit becomes clear */
} sward_damage;

void sward_damage_stamp(const sward_damage *mark, sward_image *image);

#endif
