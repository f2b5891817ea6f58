#include "lib/mesh/flat_mesh.h"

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
