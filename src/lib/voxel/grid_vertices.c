/* The vertices of floats are placed from the floats themselves, so their scale does not matter. As
 * in mesher_vertices.c, that is done in batches which compilers vectorise. */
#include "lib/voxel/grid_vertices.h"

#include <float.h>
#include <math.h>

#include "lib/voxel/grid.h"

enum { BATCH = 32, SAME_BYTES = 10 };

/* Infinities are taken for this, so that they have differences. */
#define DEEPEST (FLT_MAX / 16)

_Static_assert(offsetof(sward_packed_vertex, sun) + SAME_BYTES == sizeof(sward_packed_vertex) &&
                   offsetof(sward_voxel_vertex, sun) + SAME_BYTES == sizeof(sward_voxel_vertex),
               "the two kinds of vertex end alike");

/* One end of each edge: its value, and those before and after it along each axis. */
typedef struct edge_ends {
    float values[7][BATCH];
    float scales[3][BATCH]; /* 2 at a face of the grid, where the end stands in for one of those */
} edge_ends;

typedef struct batch {
    edge_ends ends[2];
    uint32_t axes[BATCH];
    int32_t lows[BATCH]; /* along those */
    float shares[BATCH], falls[3][BATCH];
    int32_t normals[3][BATCH];
} batch;

static inline void sample_axis(const sward_voxel_grid *grid, const uint8_t *at, size_t axis,
                               int32_t place, edge_ends *ends, size_t i) {
    const bool has_before = place > 0;
    const bool has_after = place + 1 < grid->size[axis];
    memcpy(&ends->values[1 + axis][i], at - (has_before ? grid->strides[axis] : 0), sizeof(float));
    memcpy(&ends->values[4 + axis][i], at + (has_after ? grid->strides[axis] : 0), sizeof(float));
    ends->scales[axis][i] = has_before && has_after ? 1 : 2;
}

static inline void sample(const sward_voxel_grid *grid, const uint8_t *at, int32_t x, int32_t y,
                          int32_t z, edge_ends *ends, size_t i) {
    memcpy(&ends->values[0][i], at, sizeof(float));
    sample_axis(grid, at, 0, x, ends, i);
    sample_axis(grid, at, 1, y, ends, i);
    sample_axis(grid, at, 2, z, ends, i);
}

/* Spare lanes repeat the last vertex. */
static void gather(const sward_voxel_grid *given, const int32_t corner[3],
                   const sward_packed_vertex *from, size_t count, batch *restrict b) {
    const sward_voxel_grid grid = *given;
    for (size_t i = 0; i < BATCH; i++) {
        int32_t low[3];
        const uint32_t axis = sward_edge_of(&from[i < count ? i : count - 1], corner, low);
        const uint8_t *near = sward_grid_at(grid.values, grid.strides, low[0], low[1], low[2]);
        sample(&grid, near, low[0], low[1], low[2], &b->ends[0], i);
        sample(&grid, near + given->strides[axis], low[0] + (axis == 0), low[1] + (axis == 1),
               low[2] + (axis == 2), &b->ends[1], i);
        b->axes[i] = axis;
        b->lows[i] = given->origin[axis] + low[axis];
    }
}

/* Makes them depths, which are over 0 in the ground. False if any is not a number. */
static bool measure(const sward_voxel_grid *grid, edge_ends *ends) {
    const float sign = grid->format == SWARD_VOXEL_DISTANCES ? -1 : 1;
    const float level = grid->level;
    int32_t has_nan = 0;
    for (size_t k = 0; k < SWARD_COUNT(ends->values); k++) {
        for (size_t i = 0; i < BATCH; i++) {
            const float depth = sign * (ends->values[k][i] - level);
            const float capped = depth < DEEPEST ? depth : DEEPEST;
            has_nan |= isnan(depth) != 0;
            ends->values[k][i] = capped > -DEEPEST ? capped : -DEEPEST;
        }
    }
    return !has_nan;
}

static void interpolate(batch *b) {
    const edge_ends *near = &b->ends[0];
    const edge_ends *far = &b->ends[1];
    for (size_t i = 0; i < BATCH; i++)
        b->shares[i] = near->values[0][i] / (near->values[0][i] - far->values[0][i]);
    for (size_t k = 0; k < 3; k++)
        for (size_t i = 0; i < BATCH; i++)
            b->falls[k][i] =
                (1 - b->shares[i]) * near->scales[k][i] *
                    (near->values[1 + k][i] - near->values[4 + k][i]) +
                b->shares[i] * far->scales[k][i] * (far->values[1 + k][i] - far->values[4 + k][i]);
    for (size_t i = 0; i < BATCH; i++) {
        /* So that the squares neither overflow nor vanish. With no fall, the normal is 0. */
        const float size =
            fabsf(b->falls[0][i]) + fabsf(b->falls[1][i]) + fabsf(b->falls[2][i]) + FLT_TRUE_MIN;
        const float x = b->falls[0][i] / size;
        const float y = b->falls[1][i] / size;
        const float z = b->falls[2][i] / size;
        const float scale = INT8_MAX / sqrtf(x * x + y * y + z * z + FLT_EPSILON);
        b->normals[0][i] = (int32_t)(x * scale + 128.5F) - 128;
        b->normals[1][i] = (int32_t)(y * scale + 128.5F) - 128;
        b->normals[2][i] = (int32_t)(z * scale + 128.5F) - 128;
    }
}

static void scatter(const batch *b, size_t count, sward_voxel_vertex *to) {
    for (size_t i = 0; i < count; i++) {
        to[i].position[b->axes[i]] = (float)b->lows[i] + b->shares[i];
        to[i].normal[0] = (int8_t)b->normals[0][i];
        to[i].normal[1] = (int8_t)b->normals[1][i];
        to[i].normal[2] = (int8_t)b->normals[2][i];
        if (!(b->normals[0][i] | b->normals[1][i] | b->normals[2][i]))
            to[i].normal[b->axes[i]] = b->ends[0].values[0][i] > 0 ? INT8_MAX : -INT8_MAX;
    }
}

bool sward_grid_place(const sward_voxel_grid *grid, const int32_t corner[3],
                      const sward_packed_vertex *from, size_t count, sward_voxel_vertex *to) {
    const float STEP = 1.0F / SWARD_POSITION_STEPS;
    const float x = (float)(grid->origin[0] + corner[0]);
    const float y = (float)(grid->origin[1] + corner[1]);
    const float z = (float)(grid->origin[2] + corner[2]);
    for (size_t i = 0; i < count; i++) {
        to[i].position[0] = x + STEP * from[i].position[0];
        to[i].position[1] = y + STEP * from[i].position[1];
        to[i].position[2] = z + STEP * from[i].position[2];
        to[i].weight = UINT8_MAX;
        to[i].noise = 0;
        memcpy((uint8_t *)&to[i] + offsetof(sward_voxel_vertex, sun),
               (const uint8_t *)&from[i] + offsetof(sward_packed_vertex, sun), SAME_BYTES);
    }
    for (size_t done = 0; grid->format != SWARD_VOXEL_BYTES && done < count; done += BATCH) {
        const size_t left = count - done < BATCH ? count - done : BATCH;
        batch b;
        gather(grid, corner, from + done, left, &b);
        if (!measure(grid, &b.ends[0]) || !measure(grid, &b.ends[1]))
            return false;
        interpolate(&b);
        scatter(&b, left, to + done);
    }
    return true;
}
