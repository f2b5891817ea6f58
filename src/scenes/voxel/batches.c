#include "scenes/voxel/batches.h"

#include <stdlib.h>

#include "lib/base/batches.h"

typedef sward_voxel_vertex vertex;

enum { HEIGHT_BITS = 4 }; /* a batch is 2 to this power nodes tall */

const gfx_layout voxel_layout = {sizeof(vertex),
                                 {[GFX_POSITION] = {3, GFX_FLOAT, offsetof(vertex, position)},
                                  [GFX_COLOR] = {4, GFX_FRACTION, offsetof(vertex, weight)},
                                  [GFX_NORMAL] = {4, GFX_INT8, offsetof(vertex, normal)},
                                  [GFX_DATA] = {4, GFX_UINT8, offsetof(vertex, materials)}}};

/* The chunks of one node, and the batch that they belong to. */
typedef struct batch_member {
    size_t first, end; /* in the frame */
    int32_t level;
    sward_cell corner;
} batch_member;

typedef struct batch_part {
    const sward_world_chunk *chunk;
    const sward_piece *piece;
} batch_part;

typedef struct shown {
    const sward_world_view *view;
    const sward_world_frame *frame;
} shown;

/* Making one */

static uint64_t shader_key(const sward_piece *piece) {
    uint64_t key = 2 * piece->kind + piece->is_underside;
    for (size_t i = 0; i < SWARD_MOST_LAYERS; i++)
        key = key << 9 | (uint64_t)piece->tiles[i].material << 1 | piece->tiles[i].is_side;
    return key;
}

static int compare_parts(const void *first, const void *second) {
    const batch_part *a = first;
    const batch_part *b = second;
    if (shader_key(a->piece) != shader_key(b->piece))
        return shader_key(a->piece) < shader_key(b->piece) ? -1 : 1;
    return (a->chunk > b->chunk) - (a->chunk < b->chunk);
}

static bool list_parts(voxel_batches *all, shown s, const batch_member *members, size_t count) {
    all->parts.count = 0;
    for (const batch_member *member = members; member < members + count; member++)
        for (size_t i = member->first; i < member->end; i++)
            if (!SWARD_PUSH(all->parts,
                            (batch_part){&s.frame->chunks[i], sward_view_piece(s.view, i)}))
                return false;
    if (all->parts.count)
        qsort(all->parts.items, all->parts.count, sizeof *all->parts.items, compare_parts);
    return true;
}

/* The shaders take positions in steps. */
static bool append(voxel_batches *all, voxel_batch *batch, const sward_world_chunk *chunk) {
    vec3 shift = {(float)(chunk->origin[0] - batch->corner.x),
                  (float)(chunk->origin[1] - batch->corner.y),
                  (float)(chunk->origin[2] - batch->corner.z)};
    const int32_t per_index = all->as_wire ? 2 : 1;
    batch_span span = {.first = per_index * (int32_t)all->indices.count,
                       .end = per_index * (int32_t)(all->indices.count + chunk->index_count)};
    for (size_t i = 0; i < 6; i++)
        span.bounds[i / 3][i % 3] = chunk->bounds[i / 3][i % 3] + shift[i % 3];
    if (!SWARD_RESERVE(all->vertices, all->vertices.count + chunk->vertex_count) ||
        !SWARD_RESERVE(all->indices, all->indices.count + chunk->index_count) ||
        !SWARD_PUSH(batch->spans, span))
        return false;
    const uint16_t base = (uint16_t)all->vertices.count;
    for (size_t i = 0; i < chunk->index_count; i++)
        all->indices.items[all->indices.count + i] = (uint16_t)(base + chunk->indices[i]);
    vertex *moved = all->vertices.items + base;
    memcpy(moved, chunk->vertices, chunk->vertex_count * sizeof *moved);
    for (size_t i = 0; i < chunk->vertex_count; i++)
        for (size_t k = 0; k < 3; k++)
            moved[i].position[k] = (moved[i].position[k] + shift[k]) * SWARD_POSITION_STEPS;
    all->vertices.count += chunk->vertex_count;
    all->indices.count += chunk->index_count;
    return true;
}

/* Takes as many parts as one mesh can, and moves `next` past them. */
static bool add_mesh(voxel_batches *all, voxel_batch *batch, size_t *next, problem *why) {
    const batch_part *parts = all->parts.items;
    batch_mesh made = {.like = *parts[*next].piece, .first_span = batch->spans.count};
    all->vertices.count = all->indices.count = 0;
    for (; *next < all->parts.count && shader_key(parts[*next].piece) == shader_key(&made.like) &&
           all->vertices.count + parts[*next].chunk->vertex_count <= SWARD_BATCH_MAX_VERTICES;
         ++*next, made.span_count++)
        if (!append(all, batch, parts[*next].chunk))
            return PROBLEM_MEMORY(why);
    const gfx_geometry geometry = {&voxel_layout,      GFX_TRIANGLES,       all->vertices.items,
                                   all->indices.items, all->vertices.count, all->indices.count,
                                   all->as_wire};
    if (!SWARD_RESERVE(batch->meshes, batch->meshes.count + 1))
        return PROBLEM_MEMORY(why);
    if (!gfx_mesh_load(&made.mesh, &geometry, why))
        return false;
    batch->meshes.items[batch->meshes.count++] = made;
    return true;
}

static void destroy_batch(voxel_batch *batch) {
    for (size_t i = 0; i < batch->meshes.count; i++)
        gfx_mesh_destroy(&batch->meshes.items[i].mesh);
    sward_free(batch->meshes.items);
    sward_free(batch->spans.items);
}

/* Keeping them all */

static int compare_members(const void *first, const void *second) {
    const batch_member *a = first;
    const batch_member *b = second;
    if (a->level != b->level)
        return a->level - b->level;
    const int32_t apart[3] = {a->corner.x - b->corner.x, a->corner.y - b->corner.y,
                              a->corner.z - b->corner.z};
    for (size_t i = 0; i < 3; i++)
        if (apart[i])
            return apart[i];
    return (a->first > b->first) - (a->first < b->first);
}

static int32_t align(int32_t place, int32_t origin, int32_t bits) {
    return origin + sward_shift_down(place - origin, bits) * (1 << bits);
}

static bool is_of_one_node(const sward_world_chunk *a, const sward_world_chunk *b) {
    return a->level == b->level && !memcmp(a->origin, b->origin, sizeof a->origin);
}

static bool list_members(voxel_batches *all, const sward_world_frame *frame, sward_cell origin) {
    all->members.count = 0;
    for (size_t first = 0, end = 0; first < frame->chunk_count; first = end) {
        const sward_world_chunk *chunk = &frame->chunks[first];
        while (end < frame->chunk_count && is_of_one_node(chunk, &frame->chunks[end]))
            end++;
        const int32_t bits = SWARD_CHUNK_BITS + chunk->level;
        const sward_cell corner = {align(chunk->origin[0], origin.x, bits + all->width_bits),
                                   align(chunk->origin[1], origin.y, bits + HEIGHT_BITS),
                                   align(chunk->origin[2], origin.z, bits + all->width_bits)};
        if (!SWARD_PUSH(all->members, (batch_member){first, end, chunk->level, corner}))
            return false;
    }
    if (all->members.count)
        qsort(all->members.items, all->members.count, sizeof *all->members.items, compare_members);
    return true;
}

/* Moves the batch of these members to this place in the list, or makes it there. */
static bool place_batch(voxel_batches *all, shown s, const batch_member *members, size_t count,
                        size_t place, problem *why) {
    voxel_batch fresh = {.level = members->level, .corner = members->corner};
    for (const batch_member *member = members; member < members + count; member++)
        for (size_t i = member->first; i < member->end; i++)
            fresh.key = sward_mix_key(sward_mix_key(fresh.key, s.frame->chunks[i].hash),
                                      shader_key(sward_view_piece(s.view, i)));
    size_t found = place;
    while (found < all->list.count && all->list.items[found].key != fresh.key)
        found++;
    bool made = true;
    if (found == all->list.count) {
        if (!SWARD_RESERVE(all->list, found + 1) || !list_parts(all, s, members, count))
            return PROBLEM_MEMORY(why);
        for (size_t next = 0; made && next < all->parts.count;)
            made = add_mesh(all, &fresh, &next, why);
        fresh.key = made ? fresh.key : 0;
        all->list.items[all->list.count++] = fresh;
    }
    SWARD_SWAP(all->list.items[place], all->list.items[found]);
    return made;
}

bool voxel_batches_regroup(voxel_batches *batches, const sward_world_view *view,
                           const sward_world_frame *frame, sward_cell origin, problem *why) {
    voxel_batches *all = batches;
    if (!list_members(all, frame, origin))
        return PROBLEM_MEMORY(why);
    const batch_member *members = all->members.items;
    size_t placed = 0;
    for (size_t first = 0, end = 0; first < all->members.count; first = end) {
        while (end < all->members.count && members[end].level == members[first].level &&
               sward_cell_same(members[end].corner, members[first].corner))
            end++;
        if (!place_batch(all, (shown){view, frame}, members + first, end - first, placed++, why))
            return false;
    }
    while (all->list.count > placed)
        destroy_batch(&all->list.items[--all->list.count]);
    return true;
}

/* Near ones first lets the depth test save shading far ones. They are nearly in order already. */
void voxel_batches_sort(voxel_batches *batches, const double eye[3]) {
    voxel_batch *list = batches->list.items;
    for (size_t i = 0; i < batches->list.count; i++) {
        voxel_batch batch = list[i];
        const float half = (float)(SWARD_CHUNK << (batch.level + batches->width_bits)) / 2;
        batch.distance = hypotf((float)(batch.corner.x - floor(eye[0])) + half,
                                (float)(batch.corner.z - floor(eye[2])) + half);
        size_t at = i;
        for (; at && list[at - 1].distance > batch.distance; at--)
            list[at] = list[at - 1];
        list[at] = batch;
    }
}

void voxel_batches_destroy(voxel_batches *batches) {
    for (size_t i = 0; i < batches->list.count; i++)
        destroy_batch(&batches->list.items[i]);
    sward_free(batches->list.items);
    sward_free(batches->members.items);
    sward_free(batches->parts.items);
    sward_free(batches->vertices.items);
    sward_free(batches->indices.items);
    *batches = (voxel_batches){0};
}

/* Drawing */

/* From the first span in view to the last. */
static bool find_spans(batch_walk *walk, const voxel_batch *batch) {
    const batch_mesh *mesh = walk->mesh;
    walk->count = 0;
    glm_aabb_invalidate(walk->bounds);
    for (size_t i = 0; i < mesh->span_count; i++) {
        batch_span *span = &batch->spans.items[mesh->first_span + i];
        vec3 box[2];
        glm_vec3_add(span->bounds[0], walk->offset, box[0]);
        glm_vec3_add(span->bounds[1], walk->offset, box[1]);
        const float floor = box[0][1] + (float)(1 << batch->level);
        if (!glm_aabb_frustum(box, walk->view->planes) ||
            (mesh->like.is_underside && walk->view->eye[1] > floor))
            continue;
        walk->first = walk->count ? walk->first : span->first;
        walk->count = span->end - walk->first;
        glm_aabb_merge(walk->bounds, box, walk->bounds);
    }
    return walk->count > 0;
}

bool batch_walk_next(batch_walk *walk) {
    for (; walk->next_batch < walk->batches->list.count; walk->next_batch++, walk->next_mesh = 0) {
        const voxel_batch *batch = &walk->batches->list.items[walk->next_batch];
        const int32_t corner[3] = {batch->corner.x, batch->corner.y, batch->corner.z};
        for (size_t i = 0; i < 3; i++) {
            walk->corner[i] = (float)corner[i];
            walk->offset[i] = (float)(corner[i] - (int32_t)walk->view->anchor[i]);
        }
        while (walk->next_mesh < batch->meshes.count) {
            walk->mesh = &batch->meshes.items[walk->next_mesh++];
            if (walk->mesh->like.kind == walk->kind && find_spans(walk, batch))
                return true;
        }
    }
    return false;
}
