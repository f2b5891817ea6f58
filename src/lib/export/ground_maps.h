/* A part of a world as an engine's own terrain takes it: the height and the material of each
 * column's top. */
#ifndef SWARD_EXPORT_GROUND_MAPS_H
#define SWARD_EXPORT_GROUND_MAPS_H

#include "lib/formats/image/image_file.h"
#include "lib/mesh/world_part.h"
#include "lib/voxel/materials.h"

enum { SWARD_SPLAT_MAPS = SWARD_MAX_MATERIALS / 4 };

/* Set the first two fields, and zero the rest. It must not move once it has begun. */
typedef struct sward_ground_maps {
    sward_world_part part;  /* with no more round the ground than is wanted */
    int32_t material_count; /* a number past the last counts round again */

    sward_buffer raw;                      /* 16-bit heights, little-endian */
    sward_buffer png;                      /* the same */
    sward_buffer splats[SWARD_SPLAT_MAPS]; /* RGBA: the weights of four materials each */
    bool is_used[SWARD_SPLAT_MAPS];
    float black, white; /* in the world */
    int32_t rows_done;

    sward_chunk_cache *cache;
    sward_png_stream *streams[1 + SWARD_SPLAT_MAPS];
    struct sward_column_top *tops;
    uint8_t *row;
} sward_ground_maps;

/* Does some rows. False when memory runs out. */
bool sward_ground_maps_step(sward_ground_maps *maps, bool *is_done);
void sward_ground_maps_destroy(sward_ground_maps *maps);

#endif
