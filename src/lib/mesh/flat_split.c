#include "lib/mesh/flat_split.h"

#include <string.h>

#include "lib/base/batches.h"
#include "lib/terrain/orient.h"

enum { SLOTS = 1 << 17 };

typedef struct splitter {
    const sward_flat_batch *whole;
    sward_flat_rounding rounding;
    sward_flat_batch *piece;
    uint16_t *slots; /* a hash table of 1 + an index in the piece, or 0 */
} splitter;

static bool are_alike(const sward_flat_vertex *a, const sward_flat_vertex *b) {
    return sward_same(a->position, b->position) && sward_same(a->uv, b->uv) &&
           !memcmp(a->colour, b->colour, sizeof a->colour);
}

/* Its room is reserved. */
static uint32_t add_vertex(const splitter *s, const sward_flat_vertex *vertex,
                           const sward_flat_vertex *written) {
    sward_flat_batch *piece = s->piece;
    const uint64_t key = sward_mix_point(sward_mix_point(0, written->position), written->uv);
    uint32_t slot = sward_hash((uint32_t)(key ^ key >> 32)) % SLOTS;
    for (; s->slots[slot]; slot = (slot + 1) % SLOTS) {
        const sward_flat_vertex old =
            sward_flat_as_written(&piece->vertices.items[s->slots[slot] - 1], &s->rounding);
        if (are_alike(&old, written))
            return s->slots[slot] - 1U;
    }
    piece->vertices.items[piece->vertices.count++] = *vertex;
    s->slots[slot] = (uint16_t)piece->vertices.count;
    return s->slots[slot] - 1U;
}

static bool begin_piece(splitter *s, sward_flat_mesh *mesh) {
    sward_flat_batch piece = *s->whole;
    memset(&piece.vertices, 0, sizeof piece.vertices);
    memset(&piece.indices, 0, sizeof piece.indices);
    piece.piece = s->piece ? s->piece->piece + 1 : 0;
    memset(s->slots, 0, SLOTS * sizeof *s->slots);
    if (!SWARD_PUSH(mesh->batches, piece))
        return false;
    s->piece = &mesh->batches.items[mesh->batches.count - 1];
    return true;
}

static bool add_triangle(splitter *s, const uint32_t corners[3], sward_flat_mesh *mesh) {
    const sward_flat_vertex *vertices = s->whole->vertices.items;
    sward_flat_vertex written[3];
    for (size_t i = 0; i < 3; i++)
        written[i] = sward_flat_as_written(&vertices[corners[i]], &s->rounding);
    if (sward_orient(written[0].position, written[1].position, written[2].position) <= 0)
        return true;
    bool added = (s->piece && s->piece->vertices.count + 3 <= SWARD_BATCH_MAX_VERTICES) ||
                 begin_piece(s, mesh);
    added = added && SWARD_RESERVE(s->piece->vertices, s->piece->vertices.count + 3);
    for (size_t i = 0; added && i < 3; i++)
        added = SWARD_PUSH(s->piece->indices, add_vertex(s, &vertices[corners[i]], &written[i]));
    return added;
}

bool sward_flat_split(const sward_flat_batch *whole, double scale, sward_flat_mesh *mesh) {
    splitter s = {whole, sward_flat_rounding_of(whole, scale),
                  .slots = sward_alloc(SLOTS, sizeof *s.slots)};
    bool added = s.slots != NULL;
    for (size_t i = 0; added && i < whole->indices.count; i += 3)
        added = add_triangle(&s, whole->indices.items + i, mesh);
    sward_free(s.slots);
    return added;
}
