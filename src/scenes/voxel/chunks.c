#include "scenes/voxel/chunks.h"

typedef sward_voxel_vertex vertex;

/* Attributes start on four-byte boundaries, so the light is read together with z. */
static const gfx_layout layout = {
    sizeof(vertex),
    {[GFX_POSITION] = {3, GFX_UINT16, offsetof(vertex, position)},
     [GFX_COLOR] = {4, GFX_FRACTION, offsetof(vertex, sun) - sizeof(uint16_t)},
     [GFX_NORMAL] = {3, GFX_INT8, offsetof(vertex, normal)},
     [GFX_DATA] = {4, GFX_UINT8, offsetof(vertex, materials)}}};

static void include_point(vec3 bounds[2], vec3 point) {
    glm_vec3_minv(bounds[0], point, bounds[0]);
    glm_vec3_maxv(bounds[1], point, bounds[1]);
}

static bool pack_batch(voxel_chunks *chunks, const sward_chunk_mesh *mesh, bool as_wire,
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
    const gfx_geometry geometry = {&layout,
                                   GFX_TRIANGLES,
                                   chunks->vertices.items,
                                   batch->indices.items,
                                   count,
                                   batch->indices.count,
                                   as_wire};
    return gfx_mesh_load(&chunk->mesh, &geometry, why);
}

static bool comes_before(sward_cell a, sward_cell b) {
    return a.z != b.z ? a.z < b.z : a.y != b.y ? a.y < b.y : a.x < b.x;
}

/* Returns where they were. */
static size_t remove_at(voxel_chunks *chunks, sward_blend blend, sward_cell corner) {
    voxel_chunk *list = chunks->lists[blend].items;
    size_t *count = &chunks->lists[blend].count;
    size_t at = *count;
    while (at && !comes_before(list[at - 1].corner, corner))
        at--;
    while (at < *count && sward_cell_same(list[at].corner, corner)) {
        gfx_mesh_destroy(&list[at].mesh);
        memmove(list + at, list + at + 1, (--*count - at) * sizeof *list);
    }
    return at;
}

bool voxel_chunks_replace(voxel_chunks *chunks, sward_cell corner, const sward_chunk_mesh *mesh,
                          bool as_wire, problem *why) {
    for (sward_blend blend = 0; blend < SWARD_BLENDS; blend++) {
        size_t place = remove_at(chunks, blend, corner);
        const size_t count = mesh->indices[blend].count;
        for (size_t at = 0; at < count; at += chunks->batch.indices.count) {
            voxel_chunk chunk = {.corner = corner};
            if (!SWARD_RESERVE(chunks->lists[blend], chunks->lists[blend].count + 1) ||
                !sward_batch_take(&chunks->batch, mesh->indices[blend].items + at, count - at,
                                  SWARD_BATCH_MAX_VERTICES))
                return PROBLEM_MEMORY(why);
            if (!pack_batch(chunks, mesh, as_wire, &chunk, why))
                return false;
            voxel_chunk *list = chunks->lists[blend].items;
            memmove(list + place + 1, list + place,
                    (chunks->lists[blend].count++ - place) * sizeof *list);
            list[place++] = chunk;
        }
    }
    return true;
}

void voxel_chunks_measure(voxel_chunks *chunks) {
    glm_aabb_invalidate(chunks->bounds);
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++) {
        for (size_t i = 0; i < 2 * chunks->lists[blend].count; i++) {
            voxel_chunk *chunk = &chunks->lists[blend].items[i / 2];
            vec3 point = {(float)chunk->corner.x, (float)chunk->corner.y, (float)chunk->corner.z};
            glm_vec3_add(point, chunk->bounds[i % 2], point);
            include_point(chunks->bounds, point);
        }
    }
}

void voxel_chunks_draw(const voxel_chunks *chunks, sward_blend blend, stage *s,
                       const gfx_program *program, space_view *view) {
    const size_t count = chunks->lists[blend].count;
    for (size_t i = 0; i < count; i++) {
        /* They are in order of z. Near ones first lets the depth test save the shading of far ones.
         */
        voxel_chunk *chunk = &chunks->lists[blend].items[view->forward[2] < 0 ? count - 1 - i : i];
        vec3 offset = {(float)chunk->corner.x, (float)chunk->corner.y, (float)chunk->corner.z};
        glm_vec3_sub(offset, view->anchor, offset);
        vec3 box[2];
        glm_vec3_add(chunk->bounds[0], offset, box[0]);
        glm_vec3_add(chunk->bounds[1], offset, box[1]);
        if (!glm_aabb_frustum(box, view->planes) ||
            (chunk->is_underside && view->eye[1] > box[1][1]))
            continue;
        gfx_set_floats(program, "u_offset", offset, 3);
        gfx_mesh_draw(&s->gfx, &chunk->mesh);
    }
}

void voxel_chunks_destroy(voxel_chunks *chunks) {
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++) {
        for (size_t i = 0; i < chunks->lists[blend].count; i++)
            gfx_mesh_destroy(&chunks->lists[blend].items[i].mesh);
        sward_free(chunks->lists[blend].items);
    }
    sward_batcher_destroy(&chunks->batch);
    sward_free(chunks->vertices.items);
    *chunks = (voxel_chunks){0};
}
