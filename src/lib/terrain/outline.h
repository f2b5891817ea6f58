/* An outline that can change in place: edges that are linked along their rings, and found by place.
 */
#ifndef SWARD_TERRAIN_OUTLINE_H
#define SWARD_TERRAIN_OUTLINE_H

#include "lib/terrain/border/edges.h"
#include "lib/terrain/border/marks.h"
#include "lib/terrain/dynamic_tree.h"
#include "lib/terrain/rings.h"

enum { SWARD_NO_SLOT = SWARD_CAP }; /* as the slot of an edge: its author has given it none */

typedef struct sward_edge_tag {
    uint32_t leaf;  /* in the tree; 0 for an edge that is spare, or not there yet */
    uint32_t stamp; /* for a walk to mark where it has been */
    uint32_t place; /* likewise, for the edge's index in a copy */
    uint8_t slot;
} sward_edge_tag;

typedef SWARD_ARRAY(uint32_t) sward_edge_list;
typedef SWARD_ARRAY(sward_segment) sward_segments;

/* Zeroed is empty. An edge keeps its index for as long as it lasts. */
typedef struct sward_outline {
    SWARD_ARRAY(sward_border_edge) edges;
    SWARD_ARRAY(sward_edge_tag) tags; /* by edge */
    sward_edge_list spare;
    sward_dynamic_tree tree;
    double length;
    uint32_t stamp;
} sward_outline;

/* From a fill's outline, or from paths with two ends. False when memory runs out; destroy it either
 * way. */
bool sward_outline_build(sward_outline *outline, const sward_rings *rings, bool are_open,
                         const sward_overrides *overrides);
void sward_outline_destroy(sward_outline *outline);

/* To the edges that lie along them. */
void sward_outline_give_slots(sward_outline *outline, const sward_overrides *overrides);

/* An edit adds edges, links them, and then either shows them and removes others, or takes them
 * back with sward_outline_remove(). After this, none of that can fail. */
bool sward_outline_reserve(sward_outline *outline, size_t added);
uint32_t sward_outline_add(sward_outline *outline, sward_segment segment, uint8_t slot);
void sward_outline_show(sward_outline *outline, uint32_t edge);
void sward_outline_remove(sward_outline *outline, uint32_t edge);

/* Returns a stamp that no edge has, nor the `count` - 1 after it. */
uint32_t sward_outline_stamps(sward_outline *outline, uint32_t count);

static inline sward_segment sward_outline_segment(const sward_outline *outline, uint32_t edge) {
    return (sward_segment){outline->edges.items[edge].from, outline->edges.items[edge].to};
}

/* These append to the list, and are false when memory runs out. The first gives the edges whose
 * boxes overlap this one. The second gives the ground in it, as a closed boundary. */
bool sward_outline_list(const sward_outline *outline, sward_box box, sward_edge_list *list);
bool sward_outline_clip(const sward_outline *outline, sward_box box, sward_segments *region);

/* The edge with these ends, or SWARD_NONE. `guess` is tried first. */
uint32_t sward_outline_find(const sward_outline *outline, sward_segment segment, uint32_t guess);

/* Exact. A point on the outline goes with what is just to its right, or else just below it. */
bool sward_outline_holds(const sward_outline *outline, sward_point point);

/* What a segment adds to a point's winding number, by the same rule. */
int32_t sward_segment_winding_exact(sward_segment s, sward_point point);

/* The edge at which a fill would start the ring that has this one. */
uint32_t sward_outline_ring_start(const sward_outline *outline, uint32_t edge);

void sward_outline_add_ring(const sward_outline *outline, uint32_t first,
                            sward_ring_builder *builder);

/* Closed rings, each from that edge, in order of their starts. The caller owns them. False when
 * memory runs out. */
bool sward_outline_rings(const sward_outline *outline, sward_rings *rings);

#endif
