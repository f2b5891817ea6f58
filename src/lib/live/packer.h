/* Gathers a record's triangles into chunks that floats and 16-bit indices can hold. */
#ifndef SWARD_LIVE_PACKER_H
#define SWARD_LIVE_PACKER_H

#include "lib/live/layer.h"
#include "lib/live/store.h"

/* Zeroed, but for the first two, is ready. Running out of memory sets `failed`. */
typedef struct sward_packer {
    sward_store *store;
    const sward_live_layer *layer;
    bool failed;

    sward_record_content content;
    sward_live_chunk *last;

    sward_terrain_chunk chunk; /* the one being filled */
    SWARD_ARRAY(sward_terrain_vertex) vertices;
    SWARD_ARRAY(uint16_t) indices;
    sward_sections sections;
} sward_packer;

enum { SWARD_CHUNK_VERTICES = 1 << 14 };

/* What a piece is drawn with. Origins are `spacing` apart, so near chunks meet exactly. */
typedef struct sward_packing {
    uint32_t part;
    float outset;
    sward_point repeat;
    double spacing;
} sward_packing;

#define SWARD_ORIGIN_SPACING 512 /* border widths, at least */

/* Makes room for a piece that starts at `place`, in a new chunk if it must. False on failure. */
bool sward_packer_make_room(sward_packer *p, const sward_packing *how, sward_point place,
                            size_t vertex_count, size_t index_count);

static inline sward_terrain_vertex *sward_packer_add(sward_packer *p, sward_point position) {
    sward_terrain_vertex *v = &p->vertices.items[p->vertices.count++];
    const sward_point local = sward_sub(position, p->chunk.origin);
    p->chunk.bounds = sward_box_with(p->chunk.bounds, position);
    *v = (sward_terrain_vertex){.position = {(float)local.x, (float)local.y}};
    return v;
}

/* Of a quad, whose corners are as in a triangle strip. */
static inline void sward_packer_add_quad(sward_packer *p, size_t first, size_t second, size_t third,
                                         size_t fourth) {
    uint16_t *next = p->indices.items + p->indices.count;
    next[0] = (uint16_t)first;
    next[1] = next[4] = (uint16_t)second;
    next[2] = next[3] = (uint16_t)third;
    next[5] = (uint16_t)fourth;
    p->indices.count += 6;
}

void sward_packer_add_strips(sward_packer *p, const sward_band *band, const sward_spans *spans,
                             double period);
void sward_packer_add_decorations(sward_packer *p, const sward_decorations *all);

/* Gives the record a collider, which takes the rings. */
void sward_packer_add_collider(sward_packer *p, sward_rings *chains, sward_rings *pieces,
                               bool is_platform);

static inline sward_record_key sward_packer_key(const sward_packer *p, uint32_t kind,
                                                sward_segment place) {
    return (sward_record_key){p->layer->group, kind, place};
}

/* Puts the record in the store, and starts another. False if anything has failed. */
bool sward_packer_put(sward_packer *p, uint32_t kind, sward_segment place);
void sward_packer_destroy(sward_packer *p);

#endif
