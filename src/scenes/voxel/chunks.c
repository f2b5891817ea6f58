#include "scenes/voxel/chunks.h"

typedef sward_voxel_vertex vertex;

/* Attributes start on four-byte boundaries, so the light is read together with z. */
const gfx_layout voxel_layout = {
    sizeof(vertex),
    {[GFX_POSITION] = {3, GFX_UINT16, offsetof(vertex, position)},
     [GFX_COLOR] = {4, GFX_FRACTION, offsetof(vertex, sun) - sizeof(uint16_t)},
     [GFX_NORMAL] = {4, GFX_INT8, offsetof(vertex, normal)},
     [GFX_DATA] = {4, GFX_UINT8, offsetof(vertex, materials)}}};

void chunk_surface_destroy(chunk_surface *made) {
    for (size_t level = 0; level < CHUNK_LEVELS; level++)
        sward_ranged_mesh_destroy(&made->levels[level]);
}

static void include_point(vec3 bounds[2], vec3 point) {
    glm_vec3_minv(bounds[0], point, bounds[0]);
    glm_vec3_maxv(bounds[1], point, bounds[1]);
}

static bool pack_batch(voxel_chunks *chunks, const sward_ranged_mesh *mesh, bool as_wire,
                       voxel_chunk *chunk, problem *why) {
    const sward_batcher *batch = &chunks->batch;
    const size_t count = batch->vertices.count;
    if (!SWARD_RESERVE(chunks->vertices, count))
        return PROBLEM_MEMORY(why);
    glm_aabb_invalidate(chunk->bounds);
    chunk->is_underside = true;
    for (size_t i = 0; i < count; i++) {
        const vertex v = mesh->vertices.items[batch->vertices.items[i]];
        chunks->vertices.items[i] = v;
        chunk->is_underside &=
            v.normal[1] < 0 && v.position[1] == chunks->vertices.items[0].position[1];
        vec3 point = {v.position[0], v.position[1], v.position[2]};
        glm_vec3_divs(point, SWARD_POSITION_STEPS, point);
        include_point(chunk->bounds, point);
    }
    const gfx_geometry geometry = {
        &voxel_layout,        GFX_TRIANGLES, chunks->vertices.items, batch->indices.items, count,
        batch->indices.count, as_wire};
    return gfx_mesh_load(&chunk->mesh, &geometry, why);
}

static bool comes_before(sward_cell a, sward_cell b) {
    return a.z != b.z ? a.z < b.z : a.y != b.y ? a.y < b.y : a.x < b.x;
}

/* Returns where they were. */
static size_t remove_at(voxel_chunks *chunks, size_t kind, sward_cell corner) {
    voxel_chunk *list = chunks->lists[kind].items;
    size_t *count = &chunks->lists[kind].count;
    size_t at = *count;
    while (at && !comes_before(list[at - 1].corner, corner))
        at--;
    while (at < *count && sward_cell_same(list[at].corner, corner)) {
        gfx_mesh_destroy(&list[at].mesh);
        memmove(list + at, list + at + 1, (--*count - at) * sizeof *list);
    }
    return at;
}

/* `chunk` has all but its mesh and tiles. Moves `place` past what it adds. */
static bool insert_range(voxel_chunks *chunks, const sward_ranged_mesh *mesh,
                         const sward_range *range, voxel_chunk chunk, bool as_wire, size_t *place,
                         problem *why) {
    size_t *count = &chunks->lists[range->kind].count;
    memcpy(chunk.tiles, range->tiles, sizeof chunk.tiles);
    for (size_t at = 0; at < range->count; at += chunks->batch.indices.count) {
        if (!SWARD_RESERVE(chunks->lists[range->kind], *count + 1) ||
            !sward_batch_take(&chunks->batch, mesh->indices.items + range->first + at,
                              range->count - at, SWARD_BATCH_MAX_VERTICES))
            return PROBLEM_MEMORY(why);
        chunk.mesh = (gfx_mesh){0};
        if (!pack_batch(chunks, mesh, as_wire, &chunk, why))
            return false;
        voxel_chunk *list = chunks->lists[range->kind].items;
        memmove(list + *place + 1, list + *place, ((*count)++ - *place) * sizeof *list);
        list[(*place)++] = chunk;
    }
    return true;
}

bool voxel_chunks_replace(voxel_chunks *chunks, sward_cell corner, const chunk_surface *made,
                          bool as_wire, problem *why) {
    size_t places[SWARD_RANGE_KINDS];
    for (size_t kind = 0; kind < SWARD_RANGE_KINDS; kind++)
        places[kind] = remove_at(chunks, kind, corner);
    for (uint32_t level = 0; level < CHUNK_LEVELS; level++) {
        const sward_ranged_mesh *mesh = &made->levels[level];
        const voxel_chunk blank = {
            .corner = corner, .level = level, .is_rough = !made->levels[0].ranges.count};
        for (size_t i = 0; i < mesh->ranges.count; i++) {
            const sward_range *range = &mesh->ranges.items[i];
            if (!insert_range(chunks, mesh, range, blank, as_wire, &places[range->kind], why))
                return false;
        }
    }
    return true;
}

void voxel_chunks_measure(voxel_chunks *chunks) {
    glm_aabb_invalidate(chunks->bounds);
    for (size_t kind = 0; kind < SWARD_RANGE_KINDS; kind++) {
        for (size_t i = 0; i < 2 * chunks->lists[kind].count; i++) {
            voxel_chunk *chunk = &chunks->lists[kind].items[i / 2];
            vec3 point = {(float)chunk->corner.x, (float)chunk->corner.y, (float)chunk->corner.z};
            glm_vec3_add(point, chunk->bounds[i % 2], point);
            include_point(chunks->bounds, point);
        }
    }
}

/* It goes by the chunk's middle, so that all its ranges agree. */
uint32_t voxel_chunk_level_wanted(const voxel_chunk *chunk, camera3d *view, float coarse_from) {
    vec3 middle = {(float)chunk->corner.x, (float)chunk->corner.y, (float)chunk->corner.z};
    glm_vec3_sub(middle, view->anchor, middle);
    glm_vec3_adds(middle, (float)SWARD_CHUNK / 2, middle);
    const float range = glm_vec3_distance(middle, view->eye);
    uint32_t level = 0;
    while (coarse_from > 0 && level + 1 < CHUNK_LEVELS &&
           range > coarse_from * (float)(1U << level))
        level++;
    return level;
}

const voxel_chunk *chunk_walk_next(chunk_walk *walk) {
    camera3d *view = walk->view;
    const size_t count = walk->chunks->lists[walk->kind].count;
    while (walk->done < count) {
        /* They are in order of z. Near ones first lets the depth test save shading far ones. */
        const size_t index = view->forward[2] < 0 ? count - 1 - walk->done : walk->done;
        voxel_chunk *chunk = &walk->chunks->lists[walk->kind].items[index];
        walk->done++;
        vec3 corner = {(float)chunk->corner.x, (float)chunk->corner.y, (float)chunk->corner.z};
        glm_vec3_sub(corner, view->anchor, walk->offset);
        vec3 box[2];
        glm_vec3_add(chunk->bounds[0], walk->offset, box[0]);
        glm_vec3_add(chunk->bounds[1], walk->offset, box[1]);
        const uint32_t level = voxel_chunk_level_wanted(chunk, view, walk->coarse_from);
        if (chunk->level == (level ? level : chunk->is_rough) &&
            glm_aabb_frustum(box, view->planes) &&
            !(chunk->is_underside && view->eye[1] > box[1][1]))
            return chunk;
    }
    return NULL;
}

void voxel_chunks_destroy(voxel_chunks *chunks) {
    for (size_t kind = 0; kind < SWARD_RANGE_KINDS; kind++) {
        for (size_t i = 0; i < chunks->lists[kind].count; i++)
            gfx_mesh_destroy(&chunks->lists[kind].items[i].mesh);
        sward_free(chunks->lists[kind].items);
    }
    sward_batcher_destroy(&chunks->batch);
    sward_free(chunks->vertices.items);
    *chunks = (voxel_chunks){0};
}
