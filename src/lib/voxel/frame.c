#include "lib/voxel/frame.h"

#include "lib/base/scalar.h"

static const sward_pieces *pieces_of(const sward_lod_node *node, uint32_t is_cap) {
    return is_cap ? &node->caps : &node->content.ground;
}

static sward_world_chunk chunk_of(const sward_lod_node *node, const sward_pieces *pieces,
                                  const sward_piece *piece, sward_cell origin) {
    const sward_block own = sward_block_move(sward_node_voxels(node->level, node->at), origin);
    sward_world_chunk chunk = {.hash = sward_mix_key(piece->key, (uint64_t)node->level),
                               .level = node->level,
                               .origin = {own.low[0], own.low[1], own.low[2]},
                               .vertices = pieces->vertices.items + piece->first_vertex,
                               .indices = pieces->indices.items + piece->first_index,
                               .vertex_count = piece->vertex_count,
                               .index_count = piece->index_count};
    memcpy(chunk.bounds, pieces->bounds, sizeof chunk.bounds);
    for (size_t i = 0; i < 3; i++)
        chunk.hash = sward_mix_key(chunk.hash, (uint32_t)own.low[i]);
    return chunk;
}

/* It takes the id of the last frame's chunk at this place in the list, if that is the same one. */
static void identify(sward_frame_maker *m, size_t place, uint32_t rank, sward_world_chunk *chunk) {
    const sward_world_chunk *old =
        place < m->last.chunks.count ? &m->last.chunks.items[place] : NULL;
    if (old && m->last.sources.items[place].rank == rank && old->level == chunk->level &&
        !memcmp(old->origin, chunk->origin, sizeof old->origin)) {
        m->last.sources.items[place].is_kept = true;
        chunk->id = old->id;
        chunk->has_changed = old->hash != chunk->hash;
    } else {
        chunk->id = m->free_ids.count ? m->free_ids.items[--m->free_ids.count] : m->id_count++;
        chunk->has_changed = true;
    }
    m->has_changed |= chunk->has_changed;
}

static void list_pieces(sward_frame_maker *m, sward_lod_node *node, uint32_t is_cap,
                        sward_cell origin) {
    const sward_pieces *pieces = pieces_of(node, is_cap);
    const size_t first = m->now.chunks.count;
    for (uint32_t i = 0; i < pieces->list.count; i++) {
        const sward_chunk_source source = {&pieces->list.items[i], 2 * i + is_cap, false};
        sward_world_chunk chunk = chunk_of(node, pieces, source.piece, origin);
        identify(m, (size_t)node->listed[is_cap] + i, source.rank, &chunk);
        m->now.chunks.items[m->now.chunks.count++] = chunk;
        m->now.sources.items[m->now.sources.count++] = source;
    }
    node->listed[is_cap] = (uint32_t)first;
}

bool sward_frame_make(sward_frame_maker *m, const sward_lod *lod, sward_cell origin) {
    size_t count = 0;
    for (size_t i = 0; i < 2 * lod->shown.count; i++)
        count += pieces_of(lod->shown.items[i / 2], i % 2)->list.count;
    if (!SWARD_RESERVE(m->last.chunks, count) || !SWARD_RESERVE(m->last.sources, count) ||
        !SWARD_RESERVE(m->now.chunks, count) || !SWARD_RESERVE(m->now.sources, count) ||
        !SWARD_RESERVE(m->free_ids, m->id_count + count))
        return false;
    SWARD_SWAP(m->now, m->last);
    m->now.chunks.count = m->now.sources.count = m->removed_count = 0;
    m->has_changed = false;
    for (size_t i = 0; i < 2 * lod->shown.count; i++)
        list_pieces(m, lod->shown.items[i / 2], i % 2, origin);
    for (size_t i = 0; i < m->last.chunks.count; i++) {
        if (!m->last.sources.items[i].is_kept) {
            m->free_ids.items[m->free_ids.count++] = m->last.chunks.items[i].id;
            m->removed_count++;
            m->has_changed = true;
        }
    }
    return true;
}

void sward_frame_maker_destroy(sward_frame_maker *maker) {
    sward_free(maker->now.chunks.items);
    sward_free(maker->now.sources.items);
    sward_free(maker->last.chunks.items);
    sward_free(maker->last.sources.items);
    sward_free(maker->free_ids.items);
    *maker = (sward_frame_maker){0};
}
