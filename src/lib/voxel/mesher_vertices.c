/* Crossings are gathered into batches, an array for each field. The arithmetic on a batch has a
 * fixed length and no branches, so compilers vectorise it, and every processor rounds it alike. */
#include "lib/voxel/mesher_vertices.h"

#include <float.h>
#include <math.h>

#include "lib/base/scalar.h"

enum { BATCH = 64 };

static const int32_t strides[3] = {1, SWARD_WINDOW_ROW, SWARD_WINDOW_LAYER};

/* One end of each edge. `fall` is how the density drops along each axis. */
typedef struct edge_ends {
    int32_t density[BATCH], fall[3][BATCH];
} edge_ends;

typedef struct batch {
    uint16_t voxel[BATCH], axis[BATCH];
    edge_ends near, far;
    uint16_t position[3][BATCH];
    int32_t normal[3][BATCH], steps[BATCH];
} batch;

static inline void sample(const uint8_t *restrict density, edge_ends *restrict ends, size_t i) {
    ends->density[i] = *density;
    ends->fall[0][i] = density[-strides[0]] - density[strides[0]];
    ends->fall[1][i] = density[-strides[1]] - density[strides[1]];
    ends->fall[2][i] = density[-strides[2]] - density[strides[2]];
}

static void gather(const sward_window *window, const sward_crossing *crossings, size_t count,
                   batch *b) {
    for (size_t i = 0; i < count; i++) {
        const sward_crossing at = crossings[i];
        b->voxel[i] = at.voxel;
        b->axis[i] = at.axis;
        sample(window->density + at.voxel, &b->near, i);
        sample(window->density + at.voxel + strides[at.axis], &b->far, i);
    }
}

static inline int32_t nearest(float value) {
    return (int32_t)(value + copysignf(0.5F, value));
}

static void interpolate(batch *b) {
    for (size_t i = 0; i < BATCH; i++) {
        const float share = (SWARD_SURFACE - (float)b->near.density[i]) /
                            (float)(b->far.density[i] - b->near.density[i]);
        const float x = sward_mix((float)b->near.fall[0][i], (float)b->far.fall[0][i], share);
        const float y = sward_mix((float)b->near.fall[1][i], (float)b->far.fall[1][i], share);
        const float z = sward_mix((float)b->near.fall[2][i], (float)b->far.fall[2][i], share);
        const float scale = INT8_MAX / sqrtf(x * x + y * y + z * z + FLT_MIN);
        b->normal[0][i] = nearest(x * scale);
        b->normal[1][i] = nearest(y * scale);
        b->normal[2][i] = nearest(z * scale);
        b->steps[i] = (int32_t)(share * SWARD_POSITION_STEPS);
    }
}

static inline uint16_t position_on(const batch *b, size_t i, uint16_t axis, int32_t in_window) {
    const uint16_t steps = (uint16_t)b->steps[i];
    return (uint16_t)((in_window - 1) * SWARD_POSITION_STEPS + (b->axis[i] == axis ? steps : 0));
}

static void locate(batch *b) {
    for (size_t i = 0; i < BATCH; i++) {
        const uint16_t row = b->voxel[i] / SWARD_WINDOW_ROW;
        b->position[0][i] = position_on(b, i, 0, b->voxel[i] % SWARD_WINDOW_ROW);
        b->position[1][i] = position_on(b, i, 1, row % SWARD_WINDOW_ROW);
        b->position[2][i] = position_on(b, i, 2, row / SWARD_WINDOW_ROW);
    }
}

/* Where the gradient vanishes, the edge itself points to the air. */
static void scatter(const sward_window *window, const batch *b, size_t count,
                    sward_voxel_vertex *restrict vertices) {
    for (size_t i = 0; i < count; i++) {
        const int32_t ends_solid = b->far.density[i] >= SWARD_SOLID;
        const uint8_t material = window->material[b->voxel[i] + ends_solid * strides[b->axis[i]]];
        vertices[i] = (sward_voxel_vertex){
            .position = {b->position[0][i], b->position[1][i], b->position[2][i]},
            .sun = UINT8_MAX,
            .sky = UINT8_MAX,
            .normal = {(int8_t)b->normal[0][i], (int8_t)b->normal[1][i], (int8_t)b->normal[2][i]},
            .materials = {material, material, material}};
        if (!(b->normal[0][i] | b->normal[1][i] | b->normal[2][i]))
            vertices[i].normal[b->axis[i]] = ends_solid ? -INT8_MAX : INT8_MAX;
    }
}

bool sward_vertices_place(const sward_window *window, const sward_crossing *crossings, size_t count,
                          sward_voxel_vertex *vertices) {
    batch b = {0};
    for (size_t i = 0; i < BATCH; i++)
        b.near.density[i] = SWARD_SOLID; /* so that spare places do not divide by zero */
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t taken = count - done < BATCH ? count - done : BATCH;
        gather(window, crossings + done, taken, &b);
        interpolate(&b);
        locate(&b);
        scatter(window, &b, taken, vertices + done);
    }
    for (size_t i = 1; i < count; i++)
        if (vertices[i].materials[0] != vertices[0].materials[0])
            return true;
    return false;
}
