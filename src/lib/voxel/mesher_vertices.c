/* Edges are gathered into batches, an array for each field. The loops over a batch have a fixed
 * length and no branches, so compilers vectorise them, and every processor rounds them alike. */
#include "lib/voxel/mesher_vertices.h"

#include <math.h>
#include <string.h>

#include "lib/base/scalar.h"

enum { BATCH = SWARD_VERTEX_BATCH };

/* Too small to turn a gradient. Where there is none, it points the normal along the edge. */
#define NUDGE 1e-7F
#define LEAST_SQUARE 1e-21F /* guards the division */

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define IS_BIG_ENDIAN true
#else
#define IS_BIG_ENDIAN false
#endif

static const size_t strides[3] = {1, SWARD_WINDOW_ROW, SWARD_WINDOW_LAYER};

/* One end of each edge. `fall` is how the density drops along each axis. */
typedef struct edge_ends {
    int32_t density[BATCH], fall[3][BATCH];
} edge_ends;

typedef struct batch {
    uint32_t edge[BATCH], material[BATCH];
    edge_ends near, far;
    uint16_t corner[3][BATCH];
    uint32_t vertices[BATCH][4];
} batch;

_Static_assert(sizeof(sward_packed_vertex) == 16 && offsetof(sward_packed_vertex, normal) == 8 &&
                   offsetof(sward_packed_vertex, materials) == 12,
               "a vertex is written as four words");

static inline void sample(const uint8_t *restrict density, edge_ends *restrict ends, size_t i) {
    ends->density[i] = *density;
    ends->fall[0][i] = *(density - strides[0]) - density[strides[0]];
    ends->fall[1][i] = *(density - strides[1]) - density[strides[1]];
    ends->fall[2][i] = *(density - strides[2]) - density[strides[2]];
}

static void gather(const sward_window *restrict window, batch *restrict b) {
    for (size_t i = 0; i < BATCH; i++) {
        const size_t near = b->edge[i] / SWARD_EDGE_SLOTS;
        const size_t far = near + strides[b->edge[i] % SWARD_EDGE_SLOTS];
        sample(window->density + near, &b->near, i);
        sample(window->density + far, &b->far, i);
        b->material[i] = window->material[window->density[near] >= SWARD_SOLID ? near : far];
    }
}

static void locate(batch *b) {
    for (size_t i = 0; i < BATCH; i++) {
        const uint16_t voxel = (uint16_t)(b->edge[i] / SWARD_EDGE_SLOTS);
        const uint16_t row = voxel / SWARD_WINDOW_ROW;
        b->corner[0][i] = (uint16_t)((voxel % SWARD_WINDOW_ROW - 1) * SWARD_POSITION_STEPS);
        b->corner[1][i] = (uint16_t)((row % SWARD_WINDOW_ROW - 1) * SWARD_POSITION_STEPS);
        b->corner[2][i] = (uint16_t)((row / SWARD_WINDOW_ROW - 1) * SWARD_POSITION_STEPS);
    }
}

/* The word that has these halves, or these bytes, in this order in memory. */
static inline uint32_t halves(uint32_t first, uint32_t second) {
    return IS_BIG_ENDIAN ? first << 16 | second : first | second << 16;
}

static inline uint32_t bytes(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    return IS_BIG_ENDIAN ? halves(a << 8 | b, c << 8 | d) : halves(a | b << 8, c | d << 8);
}

/* `value` if edge i lies along the axis, and otherwise 0. */
static inline int32_t along(const batch *b, size_t i, uint32_t axis, int32_t value) {
    return value & -(b->edge[i] % SWARD_EDGE_SLOTS == axis);
}

static inline float fall_at(const batch *b, size_t i, uint32_t axis, float share) {
    return sward_mix((float)b->near.fall[axis][i], (float)b->far.fall[axis][i], share) +
           NUDGE * (float)along(b, i, axis, b->near.density[i] - b->far.density[i]);
}

static inline uint32_t position_at(const batch *b, size_t i, uint32_t axis, float share) {
    return (uint32_t)(b->corner[axis][i] +
                      along(b, i, axis, (int32_t)(share * SWARD_POSITION_STEPS)));
}

/* The bits of an int8_t. Adding 256 makes the conversion round down whatever the sign. */
static inline uint32_t nearest_byte(float value) {
    return (uint32_t)(int32_t)(value + (256 + 0.5F)) & UINT8_MAX;
}

static void interpolate(batch *b) {
    for (size_t i = 0; i < BATCH; i++) {
        const float share = ((float)b->near.density[i] - SWARD_SURFACE) /
                            (float)(b->near.density[i] - b->far.density[i]);
        const float x = fall_at(b, i, 0, share);
        const float y = fall_at(b, i, 1, share);
        const float z = fall_at(b, i, 2, share);
        const float scale = INT8_MAX / sqrtf(x * x + y * y + z * z + LEAST_SQUARE);
        uint32_t *words = b->vertices[i];
        words[0] = halves(position_at(b, i, 0, share), position_at(b, i, 1, share));
        words[1] = halves(position_at(b, i, 2, share), UINT16_MAX);
        words[2] =
            bytes(nearest_byte(x * scale), nearest_byte(y * scale), nearest_byte(z * scale), 0);
        words[3] = bytes(b->material[i], b->material[i], b->material[i], 0);
    }
}

bool sward_vertices_place(const sward_window *window, const uint32_t *edges, size_t count,
                          sward_packed_vertex *vertices) {
    batch b;
    uint32_t in_any = 0;
    uint32_t in_all = UINT32_MAX;
    for (size_t done = 0; done < count; done += BATCH) {
        memcpy(b.edge, edges + done, sizeof b.edge);
        gather(window, &b);
        locate(&b);
        interpolate(&b);
        for (size_t i = 0; i < BATCH; i += 4) /* GCC would copy the whole with a slow rep movs */
            memcpy(vertices + done + i, b.vertices + i, 4 * sizeof *vertices);
        for (size_t i = 0; i < BATCH; i++) {
            in_any |= b.material[i];
            in_all &= b.material[i];
        }
    }
    return in_any != in_all;
}
