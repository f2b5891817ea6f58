/* Where plants grow. Each layer of them has a hashed, jittered grid of seeds over the whole world,
 * which are dropped onto a mesh: so a plant keeps its place at every level, and follows sculpting.
 */
#ifndef SWARD_VOXEL_SCATTER_H
#define SWARD_VOXEL_SCATTER_H

#include "lib/base/space.h"
#include "lib/voxel/habitat.h"
#include "lib/voxel/mesher.h"

/* Ranges are in voxels, for a view in which level 1 takes over at SWARD_PLANT_DETAIL. They are kept
 * as logarithms, so that they sort into a few classes. */
enum { SWARD_PLANT_DETAIL = 128, SWARD_RANGES_PER_OCTAVE = 16 };

static inline uint8_t sward_range_class(float range) {
    const float steps = range > 1 ? SWARD_RANGES_PER_OCTAVE * log2f(range) : 0;
    return (uint8_t)(steps < UINT8_MAX ? steps : UINT8_MAX);
}

typedef struct sward_plant {
    uint16_t position[3]; /* as the mesh's are */
    uint8_t species, material;
    uint8_t range; /* the class of that at which it has shrunk away */
    uint8_t size;  /* 128 is its species' own */
    uint8_t sun, sky;
    int8_t normal[2]; /* the ground's x and z, out of 127 */
    uint16_t random;
} sward_plant;

/* Those of one mesh. Zeroed is empty. */
typedef struct sward_plants {
    sward_plant *items;
    size_t count;
    sward_cell corner; /* in the world */
    int32_t level;
    uint32_t tally[SWARD_SPECIES];
    sward_bounds bounds; /* of their roots, in voxels from the corner */
    uint8_t range;       /* the longest */
    uint64_t key;        /* changes when any of this does */
} sward_plants;

/* In voxels from the corner. */
static inline sward_vec3 sward_plant_root(const sward_plants *plants, const sward_plant *plant) {
    const float step = (float)(1 << plants->level) / SWARD_POSITION_STEPS;
    return (sward_vec3){step * plant->position[0], step * plant->position[1],
                        step * plant->position[2]};
}

/* `mesh` is lit, and its cells are 2^level voxels. A coarse level has only the plants that can be
 * seen from as far as it is. Replaces what `plants` held; it is empty when memory runs out. */
bool sward_scatter(const sward_scatter_plan *plan, const sward_chunk_mesh *mesh, int32_t level,
                   sward_cell corner, sward_plants *plants);
void sward_plants_destroy(sward_plants *plants);

#endif
