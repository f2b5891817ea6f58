/* Pixel art whose sides are not powers of two, in textures whose sides must be. */
#ifndef SWARD_TEXTURE_PIXEL_ART_H
#define SWARD_TEXTURE_PIXEL_ART_H

#include "lib/texture/image.h"

typedef struct sward_art_size {
    int32_t width, height;
} sward_art_size;

static inline bool sward_art_is_odd(sward_art_size art) {
    return art.width != sward_power_of_two(art.width) ||
           art.height != sward_power_of_two(art.height);
}

/* The size of level 0 in which its texels come out nearly even. Both sides grow alike, or the GPU
 * would choose a level by the denser one and blur the other. `limit` is a power of two. */
sward_art_size sward_art_mipmapped_size(sward_art_size art, int32_t limit);

/* The same for a texture with no mips, where only an odd side need grow, and may grow further. */
sward_art_size sward_art_single_size(sward_art_size art, int32_t limit);

/* In a chain that was enlarged from the art, makes each level that still has room for every texel
 * show them unmixed. */
void sward_art_sharpen(sward_art_size art, sward_mips *mips);

/* Copies the art to a size that is no smaller, repeating its texels. */
bool sward_art_enlarge(const sward_image *art, sward_art_size size, sward_image *enlarged,
                       sward_error *error);

#endif
