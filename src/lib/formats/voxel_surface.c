#include "lib/formats/voxel_surface.h"

#include <math.h>

#include "lib/base/fail.h"
#include "lib/base/scalar.h"

bool sward_surface_walk(const sward_volume *volume, sward_progress progress,
                        sward_surface_visitor *visit, void *user, sward_error *error) {
    /* The chunks of air just before the volume hold the faces towards its first layers. */
    const sward_volume widened = {
        .size = {volume->size.x + 1, volume->size.y + 1, volume->size.z + 1}};
    const size_t total = sward_volume_chunk_count(&widened);
    sward_mesher *mesher = sward_mesher_create();
    sward_chunk_mesh mesh = {0};
    bool walked = mesher != NULL;
    for (size_t i = 0; walked && i < total; i++) {
        const sward_cell place = sward_volume_chunk_at(&widened, i);
        const sward_cell at = {place.x - 1, place.y - 1, place.z - 1};
        const sward_cell corner = {at.x * SWARD_CHUNK, at.y * SWARD_CHUNK, at.z * SWARD_CHUNK};
        walked = sward_mesher_run(mesher, volume, at, &mesh, NULL) &&
                 (!mesh.vertices.count || visit(user, corner, &mesh));
        sward_progress_report(progress, i + 1, total);
    }
    sward_chunk_mesh_destroy(&mesh);
    sward_mesher_destroy(mesher);
    return walked || SWARD_FAIL_MEMORY(error);
}

typedef struct surveyor {
    const sward_volume *volume;
    sward_surface_extent *extent;
} surveyor;

static bool measure_chunk(void *user, sward_cell corner, const sward_chunk_mesh *mesh) {
    const surveyor *s = user;
    double *bounds = s->extent->bounds;
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
        s->extent->triangles += mesh->indices[blend].count / 3;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        double position[3];
        sward_vertex_in_world(s->volume, corner, &mesh->vertices.items[i], position);
        for (size_t axis = 0; axis < 3; axis++) {
            bounds[axis] = sward_min(bounds[axis], position[axis]);
            bounds[axis + 3] = sward_max(bounds[axis + 3], position[axis]);
        }
    }
    return true;
}

bool sward_surface_measure(const sward_volume *volume, sward_surface_extent *extent,
                           sward_error *error) {
    *extent =
        (sward_surface_extent){0, {HUGE_VAL, HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    return sward_surface_walk(volume, (sward_progress){0}, measure_chunk,
                              &(surveyor){volume, extent}, error);
}

typedef struct tally {
    uint64_t triangles, most;
} tally;

static bool count_chunk(void *user, sward_cell corner, const sward_chunk_mesh *mesh) {
    tally *t = user;
    (void)corner;
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
        t->triangles += mesh->indices[blend].count / 3;
    return t->triangles <= t->most;
}

bool sward_surface_check(const sward_volume *volume, uint32_t most, sward_error *error) {
    tally t = {0, most};
    const bool walked = sward_surface_walk(volume, (sward_progress){0}, count_chunk, &t, error);
    return t.triangles > most
               ? SWARD_FAIL(error, "the mesh would have over %lu triangles", (unsigned long)most)
               : walked;
}

void sward_vertex_in_world(const sward_volume *volume, sward_cell corner,
                           const sward_voxel_vertex *vertex, double position[3]) {
    const int32_t whole[3] = {volume->origin.x + corner.x, volume->origin.y + corner.y,
                              volume->origin.z + corner.z};
    for (size_t axis = 0; axis < 3; axis++)
        position[axis] = whole[axis] + (double)vertex->position[axis] / SWARD_POSITION_STEPS;
}

void sward_vertex_unit_normal(const sward_voxel_vertex *vertex, double normal[3]) {
    const int8_t *n = vertex->normal;
    const double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    for (size_t axis = 0; axis < 3; axis++)
        normal[axis] = n[axis] / length;
}
