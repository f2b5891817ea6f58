/* The front of what is already triangulated in one filled gap of the sweep, after Hertel and
 * Mehlhorn, "Fast Triangulation of Simple Polygons", 1983. It runs from the start of the gap's
 * lower edge to the start of its upper one, and bulges towards the sweep line. */
#ifndef SWARD_TERRAIN_CHAIN_H
#define SWARD_TERRAIN_CHAIN_H

#include <assert.h>

#include "lib/base/alloc.h"
#include "lib/terrain/orient.h"

typedef enum sward_chain_end { SWARD_LOW, SWARD_HIGH } sward_chain_end;

typedef struct sward_chain {
    uint32_t ends[2], latest; /* links */
} sward_chain;

typedef struct sward_link {
    uint32_t point, toward[2];
} sward_link;

/* What the chains of one sweep share. */
typedef struct sward_chains {
    const sward_point *points;
    SWARD_ARRAY(sward_link) links;
    SWARD_ARRAY(uint32_t) indices; /* the triangles so far */
} sward_chains;

/* Makes all the room that the functions below can need; false when memory runs out. */
bool sward_chains_create(sward_chains *chains, const sward_point *points, size_t edge_count);
void sward_chains_destroy(sward_chains *chains);

static inline uint32_t sward_chains_link(sward_chains *chains, uint32_t point) {
    assert(chains->links.count < chains->links.capacity);
    chains->links.items[chains->links.count] = (sward_link){point, {SWARD_NONE, SWARD_NONE}};
    return (uint32_t)chains->links.count++;
}

sward_chain sward_chain_start(sward_chains *chains, uint32_t point);

/* Adds the point at one end, and cuts off every triangle that it can see. */
SWARD_INLINE void sward_chain_extend(sward_chains *chains, sward_chain *chain, sward_chain_end end,
                                     uint32_t point) {
    sward_link *links = chains->links.items;
    uint32_t near = chain->ends[end];
    uint32_t spare = SWARD_NONE; /* reusing a link keeps them all in the cache */
    for (uint32_t far; (far = links[near].toward[!end]) != SWARD_NONE; near = far) {
        const uint32_t upper = links[end == SWARD_HIGH ? near : far].point;
        const uint32_t lower = links[end == SWARD_HIGH ? far : near].point;
        if (sward_orient(chains->points[upper], chains->points[lower], chains->points[point]) <= 0)
            break;
        uint32_t *triangle = chains->indices.items + chains->indices.count;
        triangle[0] = upper;
        triangle[1] = lower;
        triangle[2] = point;
        chains->indices.count += 3;
        spare = near;
    }
    const uint32_t link = spare != SWARD_NONE ? spare : sward_chains_link(chains, point);
    links[link].point = point;
    links[link].toward[end] = SWARD_NONE;
    links[link].toward[!end] = near;
    links[near].toward[end] = link;
    chain->ends[end] = chain->latest = link;
}

/* Cuts the chain at its latest point. It keeps the lower part, and the upper is returned. */
sward_chain sward_chain_split(sward_chains *chains, sward_chain *chain);

/* Appends `upper`, which starts at the point where `lower` ends. */
void sward_chain_join(sward_chains *chains, sward_chain *lower, sward_chain upper);

#endif
