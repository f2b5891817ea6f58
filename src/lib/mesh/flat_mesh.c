#include "lib/mesh/flat_mesh.h"

#include <string.h>

static double power_for(double step) {
    return step > 0 ? pow(10, sward_max(ceil(-log10(step)), 0)) : 0;
}

sward_flat_rounding sward_flat_rounding_of(const sward_flat_batch *batch, double scale) {
    return (sward_flat_rounding){scale, power_for(batch->position_step * scale),
                                 power_for(batch->uv_step)};
}

static sward_point rounded(sward_point point, double power) {
    return power > 0 ? (sward_point){floor(point.x * power + 0.5) / power,
                                     floor(point.y * power + 0.5) / power}
                     : point;
}

sward_flat_vertex sward_flat_as_written(const sward_flat_vertex *vertex,
                                        const sward_flat_rounding *rounding) {
    sward_flat_vertex written = *vertex;
    written.position = rounded(sward_scale(vertex->position, rounding->scale), rounding->position);
    written.uv = rounded(vertex->uv, rounding->uv);
    return written;
}

sward_box sward_flat_mesh_bounds(const sward_flat_mesh *mesh) {
    sward_box box =
        sward_box_join(sward_box_round(mesh->outlines.points, mesh->outlines.point_count),
                       sward_box_round(mesh->paths.points, mesh->paths.point_count));
    for (const sward_flat_batch *b = mesh->batches.items; b < SWARD_END(mesh->batches); b++)
        for (size_t i = 0; b->role != SWARD_FLAT_BACKDROP && i < b->vertices.count; i++)
            box = sward_box_with(box, b->vertices.items[i].position);
    return box.min.x > box.max.x ? (sward_box){{0, 0}, {0, 0}} : box;
}

void sward_flat_batch_empty(sward_flat_batch *batch) {
    sward_free(batch->vertices.items);
    sward_free(batch->indices.items);
    memset(&batch->vertices, 0, sizeof batch->vertices);
    memset(&batch->indices, 0, sizeof batch->indices);
}

void sward_flat_mesh_destroy(sward_flat_mesh *mesh) {
    for (size_t i = 0; i < mesh->batches.count; i++)
        sward_flat_batch_empty(&mesh->batches.items[i]);
    sward_free(mesh->batches.items);
    sward_rings_destroy(&mesh->outlines);
    sward_rings_destroy(&mesh->paths);
    sward_rings_destroy(&mesh->convex);
    *mesh = (sward_flat_mesh){0};
}
