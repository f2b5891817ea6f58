#include "lib/mesh/flat_mesh.h"

#define Z_STEP (1.0 / 4000) /* of the shorter side */

void sward_flat_mesh_destroy(sward_flat_mesh *mesh) {
    for (size_t i = 0; i < mesh->batches.count; i++) {
        sward_free(mesh->batches.items[i].vertices.items);
        sward_free(mesh->batches.items[i].indices.items);
    }
    sward_free(mesh->batches.items);
    sward_rings_destroy(&mesh->outlines);
    sward_rings_destroy(&mesh->paths);
    *mesh = (sward_flat_mesh){0};
}

sward_flat_frame sward_flat_frame_of(const sward_flat_mesh *mesh) {
    sward_box box =
        sward_box_join(sward_box_round(mesh->outlines.points, mesh->outlines.point_count),
                       sward_box_round(mesh->paths.points, mesh->paths.point_count));
    for (size_t i = 0; i < mesh->batches.count; i++)
        for (size_t j = 0; j < mesh->batches.items[i].vertices.count; j++)
            box = sward_box_with(box, mesh->batches.items[i].vertices.items[j].position);
    if (box.min.x > box.max.x)
        return (sward_flat_frame){{0, 0}, 0};
    const sward_point size = sward_sub(box.max, box.min);
    return (sward_flat_frame){sward_between(box.min, box.max, 0.5),
                              Z_STEP * sward_min(size.x, size.y)};
}
