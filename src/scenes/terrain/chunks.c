#include "scenes/terrain/chunks.h"

#include <stdlib.h>

#include "scenes/terrain/packer.h"

#define ORIGIN_SPACING 512 /* border widths; near chunks share an origin, and so meet exactly */

/* A border that is a hair wide would otherwise have a chunk for each of its repeats. */
enum { MOST_MOVES = 4096 };

static const gfx_layout layout = {
    sizeof(chunk_vertex),
    {[GFX_POSITION] = {2, GFX_FLOAT, offsetof(chunk_vertex, position)},
     [GFX_UV] = {2, GFX_FLOAT, offsetof(chunk_vertex, uv)},
     [GFX_NORMAL] = {2, GFX_FLOAT, offsetof(chunk_vertex, normal)},
     [GFX_DATA] = {2, GFX_FLOAT, offsetof(chunk_vertex, data)}}};

static void end_chunk(packer *p) {
    const gfx_geometry geometry = {
        &layout,           p->chunk.part == SWARD_FILL ? GFX_TRIANGLES : GFX_TRIANGLE_STRIP,
        p->vertices.items, p->indices.items,
        p->vertices.count, p->indices.count,
        p->as_wire};
    p->vertices.count = p->indices.count = 0;
    if (geometry.index_count && !p->failed)
        p->failed = !SWARD_PUSH(p->fresh, p->chunk) ||
                    !gfx_mesh_load(&p->fresh.items[p->fresh.count - 1].mesh, &geometry, p->why);
}

bool packer_wants(packer *p, uint64_t key) {
    end_chunk(p);
    p->chunk.key = sward_mix_key(sward_mix_key(sward_dress_key(&p->plot->dress), p->as_wire), key);
    size_t at = 0;
    for (size_t end = p->old.count; at < end;) {
        const size_t middle = (at + end) / 2;
        if (p->old.items[middle].key < p->chunk.key)
            at = middle + 1;
        else
            end = middle;
    }
    const size_t count = p->fresh.count;
    for (; !p->failed && at < p->old.count && p->old.items[at].key == p->chunk.key &&
           p->old.items[at].mesh.layout;
         at++) {
        p->failed = !SWARD_PUSH(p->fresh, p->old.items[at]);
        if (!p->failed)
            p->old.items[at].mesh = (gfx_mesh){0};
    }
    return !p->failed && p->fresh.count == count;
}

bool packer_make_room(packer *p, sward_part part, sward_point place, size_t vertex_count,
                      size_t index_count) {
    const double spacing = ORIGIN_SPACING * p->plot->dress.width;
    const sward_point offset = sward_sub(place, p->chunk.origin);
    const bool moves = p->vertices.count && p->moves < MOST_MOVES &&
                       sward_max(fabs(offset.x), fabs(offset.y)) > 2 * spacing;
    p->moves += moves;
    if (part != p->chunk.part || p->vertices.count + vertex_count > CHUNK_VERTICES || moves)
        end_chunk(p);
    if (!p->vertices.count) {
        p->chunk.part = part;
        p->chunk.origin =
            (sward_point){round(place.x / spacing) * spacing, round(place.y / spacing) * spacing};
        p->chunk.bounds = sward_box_empty();
    }
    p->failed |= !SWARD_RESERVE(p->vertices, p->vertices.count + vertex_count) ||
                 !SWARD_RESERVE(p->indices, p->indices.count + index_count);
    return !p->failed;
}

chunk_vertex *packer_add(packer *p, sward_point position) {
    p->chunk.bounds = sward_box_with(p->chunk.bounds, position);
    const sward_point local = sward_sub(position, p->chunk.origin);
    p->vertices.items[p->vertices.count] =
        (chunk_vertex){.position = {(float)local.x, (float)local.y}};
    return &p->vertices.items[p->vertices.count++];
}

static int compare_keys(const void *first, const void *second) {
    const terrain_chunk *a = first;
    const terrain_chunk *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->order > b->order) - (a->order < b->order);
}

bool terrain_chunks_update(terrain_chunks *chunks, const sward_plot *plot, bool as_wire,
                           problem *why) {
    packer p = {.plot = plot, .as_wire = as_wire, .why = why, .old = *chunks};
    (void)PROBLEM_MEMORY(why); /* unless something says otherwise */
    for (size_t i = 0; i < p.old.count; i++)
        p.old.items[i].order = i;
    if (p.old.count)
        qsort(p.old.items, p.old.count, sizeof(terrain_chunk), compare_keys);
    packer_pack_fill(&p);
    for (int32_t border = 0; border < SWARD_BORDERS; border++)
        packer_pack_border(&p, border);
    end_chunk(&p);
    sward_free(p.vertices.items);
    sward_free(p.indices.items);
    terrain_chunks_destroy(&p.old);
    if (p.failed)
        terrain_chunks_destroy(&p.fresh);

    *chunks = p.fresh;
    return !p.failed;
}

void terrain_chunks_destroy(terrain_chunks *chunks) {
    for (size_t i = 0; i < chunks->count; i++)
        gfx_mesh_destroy(&chunks->items[i].mesh);
    sward_free(chunks->items);
    *chunks = (terrain_chunks){0};
}
