/* One tile's images, and the two mip chains that are made of them. No GL here. */
#ifndef SCENES_VOXEL_TILE_MAPS_H
#define SCENES_VOXEL_TILE_MAPS_H

#include "core/texture.h"
#include "lib/texture/pixel_art.h"
#include "scenes/voxel/tile_folder.h"

/* Zeroed is empty. */
typedef struct tile_maps {
    sward_image images[TILE_MAPS]; /* without pixels where there is none */
    int32_t size;                  /* the longest side of any, as it is in its file */
    sward_art_size art;            /* the colour's, likewise */
} tile_maps;

/* `contents` are the bytes of the files. An image larger than
 * `largest`, a power of two, is reduced at once, which bounds the memory that a folder of them
 * takes. Destroy `maps` whether or not this succeeds. */
bool tile_maps_decode(const tile_files *files, const sward_buffer contents[TILE_MAPS], bool flips,
                      int32_t largest, tile_maps *maps, problem *why);

/* `colour` has the height in its alpha, and `normal` may be null. A style with a tally is for one
 * thread alone. Destroy both chains whether or not this succeeds. */
bool tile_maps_build(const tile_maps *maps, int32_t size, texture_style style, sward_mips *colour,
                     sward_mips *normal, problem *why);
/* Replaces what it holds with the picture for a missing tile. False when memory runs out. */
bool tile_maps_make_checker(tile_maps *maps);

void tile_maps_destroy(tile_maps *maps);

#endif
