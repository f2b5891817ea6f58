#include "scenes/voxel/chunks.h"

#include "lib/mesh/batches.h"
#include "lib/voxel/daylight.h"

typedef sward_voxel_vertex vertex;

/* Attributes start on four-byte boundaries, so the light is read together with z. */
static const gfx_layout layout = {
    sizeof(vertex),
    {[GFX_POSITION] = {3, GFX_UINT16, offsetof(vertex, position)},
     [GFX_COLOR] = {4, GFX_FRACTION, offsetof(vertex, sun) - sizeof(uint16_t)},
     [GFX_NORMAL] = {3, GFX_INT8, offsetof(vertex, normal)},
     [GFX_DATA] = {4, GFX_UINT8, offsetof(vertex, materials)}}};

typedef struct packer {
    voxel_chunks chunks;
    bool as_wire;
    sward_chunk_mesh mesh;
    sward_batcher batch;
    SWARD_ARRAY(vertex) vertices; /* the batch's */
} packer;

static void include_point(vec3 bounds[2], vec3 point) {
    glm_vec3_minv(bounds[0], point, bounds[0]);
    glm_vec3_maxv(bounds[1], point, bounds[1]);
}

static bool pack_batch(packer *p, sward_blend blend, sward_cell corner, problem *why) {
    const size_t count = p->batch.vertices.count;
    if (!SWARD_RESERVE(p->vertices, count) ||
        !SWARD_PUSH(p->chunks.lists[blend], (voxel_chunk){.corner = corner}))
        return PROBLEM_MEMORY(why);
    voxel_chunk *chunk = &p->chunks.lists[blend].items[p->chunks.lists[blend].count - 1];
    glm_aabb_invalidate(chunk->bounds);
    for (size_t i = 0; i < count; i++) {
        const vertex v = p->mesh.vertices.items[p->batch.vertices.items[i]];
        p->vertices.items[i] = v;
        vec3 point = {v.position[0], v.position[1], v.position[2]};
        glm_vec3_divs(point, SWARD_POSITION_STEPS, point);
        include_point(chunk->bounds, point);
    }
    for (size_t end = 0; end < 2; end++) {
        vec3 point = {(float)corner.x, (float)corner.y, (float)corner.z};
        glm_vec3_add(point, chunk->bounds[end], point);
        include_point(p->chunks.bounds, point);
    }
    const gfx_geometry geometry = {
        &layout, GFX_TRIANGLES,          p->vertices.items, p->batch.indices.items,
        count,   p->batch.indices.count, p->as_wire};
    return gfx_mesh_load(&chunk->mesh, &geometry, why);
}

static bool pack_mesh(packer *p, sward_cell corner, problem *why) {
    for (sward_blend blend = 0; blend < SWARD_BLENDS; blend++) {
        const uint32_t *indices = p->mesh.indices[blend].items;
        const size_t count = p->mesh.indices[blend].count;
        for (size_t at = 0; at < count; at += p->batch.indices.count) {
            if (!sward_batch_take(&p->batch, indices + at, count - at, SWARD_BATCH_MAX_VERTICES))
                return PROBLEM_MEMORY(why);
            if (!pack_batch(p, blend, corner, why))
                return false;
        }
    }
    return true;
}

bool voxel_chunks_build(voxel_chunks *chunks, const sward_volume *volume, const float sun[3],
                        bool as_wire, problem *why) {
    packer p = {.as_wire = as_wire};
    glm_aabb_invalidate(p.chunks.bounds);
    progress_meter meter;
    const sward_progress progress = progress_start(&meter, "Meshing the ground");
    sward_mesher *mesher = sward_mesher_create();
    bool built = mesher || PROBLEM_MEMORY(why);
    const size_t total = sward_volume_chunk_count(volume);
    for (size_t i = 0; built && i < total; i++) {
        const sward_cell at = sward_volume_chunk_at(volume, i);
        const sward_cell corner = {volume->origin.x + at.x * SWARD_CHUNK,
                                   volume->origin.y + at.y * SWARD_CHUNK,
                                   volume->origin.z + at.z * SWARD_CHUNK};
        built = sward_mesher_run(mesher, volume, at, &p.mesh, NULL) || PROBLEM_MEMORY(why);
        if (built)
            sward_daylight_bake(volume, at, sun, &p.mesh);
        built = built && pack_mesh(&p, corner, why);
        sward_progress_report(progress, i + 1, total);
    }
    progress_end(&meter);
    sward_mesher_destroy(mesher);
    sward_chunk_mesh_destroy(&p.mesh);
    sward_batcher_destroy(&p.batch);
    sward_free(p.vertices.items);
    voxel_chunks_destroy(built ? chunks : &p.chunks);
    if (built)
        *chunks = p.chunks;
    return built;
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
        if (!glm_aabb_frustum(box, view->planes))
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
    *chunks = (voxel_chunks){0};
}
