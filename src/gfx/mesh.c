#include "gfx/mesh.h"

#include <assert.h>
#include <glad/gles2.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/batches.h"

enum { VERTICES, INDICES };

/* A software renderer keeps about 200 bytes for each triangle until it has drawn them all. */
enum { MOST_QUEUED_TRIANGLES = 300000 };

static void upload(gfx_mesh *mesh, const gfx_geometry *geometry) {
    assert(geometry->vertex_count <= SWARD_BATCH_MAX_VERTICES);
    gfx_mesh_destroy(mesh);
    *mesh = (gfx_mesh){
        {0, 0}, geometry->layout, geometry->primitive, (int32_t)geometry->index_count, NULL};
    glGenBuffers(2, mesh->buffers);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[VERTICES]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(geometry->vertex_count * geometry->layout->stride),
                 geometry->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[INDICES]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(geometry->index_count * sizeof(uint16_t)),
                 geometry->indices, GL_STATIC_DRAW);
}

/* `ends` has room for six indices a triangle. Gives their count. */
static size_t find_edges(const gfx_geometry *geometry, uint16_t *ends) {
    const size_t step = geometry->primitive == GFX_TRIANGLES ? 3 : 1;
    size_t count = 0;
    for (size_t i = 0; i + 3 <= geometry->index_count; i += step) {
        const uint16_t *corners = geometry->indices + i;
        const bool joins_strips = corners[0] == corners[1] || corners[1] == corners[2];
        for (size_t end = 1; !joins_strips && end <= 6; end++)
            ends[count++] = corners[end / 2 % 3];
    }
    return count;
}

bool gfx_mesh_stage(gfx_mesh *mesh, const gfx_geometry *geometry, problem *why) {
    const size_t vertex_bytes = geometry->vertex_count * geometry->layout->stride;
    const size_t growth = !geometry->as_wire ? 1 : geometry->primitive == GFX_TRIANGLES ? 2 : 6;
    gfx_geometry *copy = sward_alloc_raw(1, sizeof *copy + vertex_bytes +
                                                growth * geometry->index_count * sizeof(uint16_t));
    if (!copy)
        return PROBLEM_MEMORY(why);
    uint16_t *indices = (uint16_t *)(copy + 1) + vertex_bytes / sizeof *indices;
    *copy = *geometry;
    copy->vertices = copy + 1;
    copy->indices = indices;
    if (vertex_bytes)
        memcpy(copy + 1, geometry->vertices, vertex_bytes);
    if (geometry->as_wire) {
        copy->primitive = GFX_LINES;
        copy->index_count = find_edges(geometry, indices);
    } else if (geometry->index_count) {
        memcpy(indices, geometry->indices, geometry->index_count * sizeof *indices);
    }
    gfx_mesh_destroy(mesh);
    *mesh = (gfx_mesh){.layout = geometry->layout, .staged = copy};
    return true;
}

bool gfx_mesh_upload(gfx_mesh *mesh) {
    gfx_geometry *staged = mesh->staged;
    mesh->staged = NULL;
    if (staged)
        upload(mesh, staged);
    sward_free(staged);
    return staged != NULL;
}

bool gfx_mesh_load(gfx_mesh *mesh, const gfx_geometry *geometry, problem *why) {
    if (geometry->as_wire)
        return gfx_mesh_stage(mesh, geometry, why) && gfx_mesh_upload(mesh);
    upload(mesh, geometry);
    return true;
}

bool gfx_mesh_load_square(gfx_mesh *mesh, problem *why) {
    static const gfx_layout layout = {2 * sizeof(float), {[GFX_POSITION] = {2, GFX_FLOAT, 0}}};
    static const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    static const uint16_t order[] = {0, 1, 2, 3};
    return gfx_mesh_load(
        mesh, &(gfx_geometry){&layout, GFX_TRIANGLE_STRIP, corners, order, 4, 4, false}, why);
}

void gfx_mesh_stream(gfx_mesh *mesh, const void *vertices, size_t vertex_count,
                     size_t index_count) {
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[VERTICES]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertex_count * mesh->layout->stride), vertices,
                 GL_STREAM_DRAW);
    mesh->index_count = (int32_t)index_count;
}

static void bind_layout(gfx_device *gfx, const gfx_layout *layout) {
    static const GLenum types[] = {GL_FLOAT, GL_UNSIGNED_SHORT, GL_BYTE, GL_UNSIGNED_BYTE,
                                   GL_UNSIGNED_BYTE};
    for (GLuint slot = 0; slot < GFX_SLOTS; slot++) {
        const bool is_used = layout->slots[slot].count > 0;
        if (is_used != (gfx->enabled_slots >> slot & 1)) {
            (is_used ? glEnableVertexAttribArray : glDisableVertexAttribArray)(slot);
            gfx->enabled_slots ^= 1U << slot;
        }
        const gfx_scalar type = layout->slots[slot].type;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer. */
        const void *offset = (const void *)layout->slots[slot].offset;
        if (is_used)
            glVertexAttribPointer(slot, layout->slots[slot].count, types[type],
                                  type == GFX_FRACTION, (GLsizei)layout->stride, offset);
    }
}

void gfx_mesh_draw(gfx_device *gfx, const gfx_mesh *mesh) {
    gfx_mesh_draw_part(gfx, mesh, 0, mesh->index_count);
}

void gfx_mesh_draw_part(gfx_device *gfx, const gfx_mesh *mesh, int32_t first, int32_t count) {
    static const GLenum modes[] = {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES};
    if (!count)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[VERTICES]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[INDICES]);
    bind_layout(gfx, mesh->layout);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): as above. */
    const void *offset = (const void *)((size_t)first * sizeof(uint16_t));
    glDrawElements(modes[mesh->primitive], count, GL_UNSIGNED_SHORT, offset);
    const int32_t triangles[] = {count / 3, count - 2, count / 6};
    gfx->stats.draws++;
    const uint64_t before = gfx->stats.triangles;
    gfx->stats.triangles += (uint64_t)triangles[mesh->primitive];
    if (gfx->caps.is_software &&
        before / MOST_QUEUED_TRIANGLES != gfx->stats.triangles / MOST_QUEUED_TRIANGLES)
        glFinish();
}

void gfx_mesh_destroy(gfx_mesh *mesh) {
    if (mesh->buffers[VERTICES]) {
        glDeleteBuffers(2, mesh->buffers);
    }
    sward_free(mesh->staged);
    *mesh = (gfx_mesh){0};
}
