/* Each row of voxels becomes a mask of its solid bits. Crossed edges and cells with surface in
 * them are found by bit operations between neighbouring rows, and only those are visited. */
#include "lib/voxel/mesher.h"

#include <math.h>

#include "lib/base/fail.h"
#include "lib/base/scalar.h"
#include "lib/voxel/cases.h"

enum {
    CORNERS = SWARD_CHUNK + 1, /* of a chunk's cells, along a side */
    SPAN = CORNERS + 2,        /* with a margin for gradients */
    WINDOW = SPAN * SPAN * SPAN,
};

#define CELL_BITS ((UINT64_C(1) << SWARD_CHUNK) - 1)

static const int32_t strides[3] = {1, SPAN, SPAN *SPAN};

/* Where the surface crosses an edge. It becomes one vertex for each set of materials round it. */
typedef struct crossing {
    sward_voxel_vertex vertex;
    uint32_t first_copy;
} crossing;

struct sward_mesher {
    sward_case cases[SWARD_CASES];
    int32_t edge_offsets[SWARD_EDGE_NAMES]; /* into `crossing_on`, from a cell's first edge */
    uint8_t density[WINDOW], material[WINDOW];
    uint64_t solid[CORNERS][CORNERS]; /* by z and y */
    uint32_t crossing_on[3 * WINDOW]; /* by 3 * voxel + axis; stale where nothing crosses */
    SWARD_ARRAY(crossing) crossings;
    SWARD_ARRAY(uint32_t) next_copy; /* by vertex */
};

static int32_t window_index(int32_t x, int32_t y, int32_t z) {
    return ((z + 1) * SPAN + y + 1) * SPAN + x + 1;
}

static int32_t lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int32_t at = 0;
    while (!(bits >> at & 1))
        at++;
    return at;
#endif
}

sward_mesher *sward_mesher_create(void) {
    sward_mesher *m = sward_alloc(1, sizeof *m);
    if (!m)
        return NULL;
    sward_cases_generate(m->cases);
    for (int32_t edge = 0; edge < SWARD_EDGE_NAMES; edge++) {
        const int32_t corner = edge / 3;
        const int32_t voxel = window_index(corner & 1, corner >> 1 & 1, corner >> 2);
        m->edge_offsets[edge] = 3 * (voxel - window_index(0, 0, 0)) + edge % 3;
    }
    return m;
}

void sward_mesher_destroy(sward_mesher *mesher) {
    if (!mesher)
        return;
    sward_free(mesher->crossings.items);
    sward_free(mesher->next_copy.items);
    sward_free(mesher);
}

void sward_chunk_mesh_destroy(sward_chunk_mesh *mesh) {
    sward_free(mesh->vertices.items);
    for (int32_t blend = 0; blend < SWARD_BLENDS; blend++)
        sward_free(mesh->indices[blend].items);
    *mesh = (sward_chunk_mesh){0};
}

static bool may_hold_surface(const sward_volume *volume, sward_cell at) {
    const bool is_solid = sward_volume_chunk(volume, at)->density >= SWARD_SOLID;
    for (int32_t i = 0; i < 8; i++) {
        const sward_chunk *chunk = sward_volume_chunk(
            volume, (sward_cell){at.x + (i & 1), at.y + (i >> 1 & 1), at.z + (i >> 2)});
        if (chunk->voxels || (chunk->density >= SWARD_SOLID) != is_solid)
            return true;
    }
    return false;
}

static void load_window(sward_mesher *m, const sward_volume *volume, sward_cell chunk) {
    for (int32_t z = -1; z <= CORNERS; z++) {
        for (int32_t y = -1; y <= CORNERS; y++) {
            const sward_cell first = {chunk.x * SWARD_CHUNK - 1, chunk.y * SWARD_CHUNK + y,
                                      chunk.z * SWARD_CHUNK + z};
            const int32_t at = window_index(-1, y, z);
            sward_volume_read_row(volume, first, SPAN, m->density + at, m->material + at);
        }
    }
    for (int32_t z = 0; z < CORNERS; z++) {
        for (int32_t y = 0; y < CORNERS; y++) {
            const uint8_t *row = m->density + window_index(0, y, z);
            uint64_t bits = 0;
            for (int32_t x = 0; x < CORNERS; x++)
                bits |= (uint64_t)(row[x] >= SWARD_SOLID) << x;
            m->solid[z][y] = bits;
        }
    }
}

static void find_normal(const uint8_t *near, const uint8_t *far, int32_t axis, float share,
                        int8_t normal[3]) {
    float fall[3];
    for (int32_t i = 0; i < 3; i++)
        fall[i] = sward_mix((float)(near[-strides[i]] - near[strides[i]]),
                            (float)(far[-strides[i]] - far[strides[i]]), share);
    if (fall[0] == 0 && fall[1] == 0 && fall[2] == 0)
        fall[axis] = (float)(*near - *far);
    const float scale = INT8_MAX / sqrtf(fall[0] * fall[0] + fall[1] * fall[1] + fall[2] * fall[2]);
    for (int32_t i = 0; i < 3; i++)
        normal[i] = (int8_t)(fall[i] * scale + copysignf(0.5F, fall[i]));
}

static void add_crossing(sward_mesher *m, const int32_t voxel[3], int32_t axis) {
    const int32_t near = window_index(voxel[0], voxel[1], voxel[2]);
    const int32_t far = near + strides[axis];
    const float share =
        (SWARD_SURFACE - (float)m->density[near]) / (float)(m->density[far] - m->density[near]);
    const uint8_t material = m->material[m->density[near] >= SWARD_SOLID ? near : far];
    sward_voxel_vertex vertex = {.sun = UINT8_MAX, .sky = UINT8_MAX, .materials = {material}};
    for (int32_t i = 0; i < 3; i++)
        vertex.position[i] = (uint16_t)(voxel[i] * SWARD_POSITION_STEPS +
                                        (i == axis ? (int32_t)(share * SWARD_POSITION_STEPS) : 0));
    find_normal(m->density + near, m->density + far, axis, share, vertex.normal);
    m->crossing_on[3 * near + axis] = (uint32_t)m->crossings.count;
    m->crossings.items[m->crossings.count++] = (crossing){vertex, SWARD_NONE};
}

static bool find_crossings(sward_mesher *m) {
    m->crossings.count = 0;
    for (int32_t z = 0; z < CORNERS; z++) {
        for (int32_t y = 0; y < CORNERS; y++) {
            const uint64_t row = m->solid[z][y];
            const uint64_t crossed[3] = {(row ^ row >> 1) & CELL_BITS,
                                         y < SWARD_CHUNK ? row ^ m->solid[z][y + 1] : 0,
                                         z < SWARD_CHUNK ? row ^ m->solid[z + 1][y] : 0};
            if (!SWARD_RESERVE(m->crossings, m->crossings.count + 3 * (size_t)CORNERS))
                return false;
            for (int32_t axis = 0; axis < 3; axis++)
                for (uint64_t bits = crossed[axis]; bits; bits &= bits - 1)
                    add_crossing(m, (int32_t[3]){lowest_bit(bits), y, z}, axis);
        }
    }
    return true;
}

/* The vertex of a crossing that carries these materials, made on first use. */
static uint32_t vertex_for(sward_mesher *m, crossing *at, const uint8_t materials[3],
                           sward_chunk_mesh *mesh) {
    for (uint32_t copy = at->first_copy; copy != SWARD_NONE; copy = m->next_copy.items[copy]) {
        const uint8_t *has = mesh->vertices.items[copy].materials;
        if (has[0] == materials[0] && has[1] == materials[1] && has[2] == materials[2])
            return copy;
    }
    sward_voxel_vertex vertex = at->vertex;
    const uint8_t own = vertex.materials[0];
    vertex.slot = own == materials[0] ? 0 : own == materials[1] ? 1 : 2;
    for (int32_t i = 0; i < 3; i++)
        vertex.materials[i] = materials[i];
    const uint32_t copy = (uint32_t)mesh->vertices.count++;
    mesh->vertices.items[copy] = vertex;
    m->next_copy.items[copy] = at->first_copy;
    at->first_copy = copy;
    return copy;
}

static void add_triangle(sward_mesher *m, crossing *corners[3], sward_chunk_mesh *mesh) {
    const uint8_t a = corners[0]->vertex.materials[0];
    const uint8_t b = corners[1]->vertex.materials[0];
    const uint8_t c = corners[2]->vertex.materials[0];
    const uint8_t low = a < b ? (a < c ? a : c) : (b < c ? b : c);
    const uint8_t high = a > b ? (a > c ? a : c) : (b > c ? b : c);
    const uint8_t middle = a ^ b ^ c ^ low ^ high;
    const uint8_t materials[3] = {low, middle == low ? high : middle, high};
    const sward_blend blend = low == high ? SWARD_PURE : SWARD_MIXED;
    for (int32_t i = 0; i < 3; i++)
        mesh->indices[blend].items[mesh->indices[blend].count++] =
            vertex_for(m, corners[i], materials, mesh);
}

static bool make_room_for_row(sward_mesher *m, sward_chunk_mesh *mesh) {
    const size_t most = SWARD_CHUNK * sizeof m->cases[0].edges;
    return SWARD_RESERVE(mesh->vertices, mesh->vertices.count + most) &&
           SWARD_RESERVE(m->next_copy, mesh->vertices.count + most) &&
           SWARD_RESERVE(mesh->indices[SWARD_PURE], mesh->indices[SWARD_PURE].count + most) &&
           SWARD_RESERVE(mesh->indices[SWARD_MIXED], mesh->indices[SWARD_MIXED].count + most);
}

static bool mesh_row(sward_mesher *m, int32_t y, int32_t z, sward_chunk_mesh *mesh) {
    const uint64_t rows[4] = {m->solid[z][y], m->solid[z][y + 1], m->solid[z + 1][y],
                              m->solid[z + 1][y + 1]};
    const uint64_t any = rows[0] | rows[1] | rows[2] | rows[3];
    const uint64_t all = rows[0] & rows[1] & rows[2] & rows[3];
    uint64_t cells = (any | any >> 1) & ~(all & all >> 1) & CELL_BITS;
    if (cells && !make_room_for_row(m, mesh))
        return false;
    for (; cells; cells &= cells - 1) {
        const int32_t x = lowest_bit(cells);
        const sward_case *cell = &m->cases[(rows[0] >> x & 3) | (rows[1] >> x & 3) << 2 |
                                           (rows[2] >> x & 3) << 4 | (rows[3] >> x & 3) << 6];
        const uint32_t *on_edge = &m->crossing_on[3 * (size_t)window_index(x, y, z)];
        for (int32_t i = 0; i < cell->count; i += 3) {
            crossing *corners[3];
            for (int32_t k = 0; k < 3; k++)
                corners[k] = &m->crossings.items[on_edge[m->edge_offsets[cell->edges[i + k]]]];
            add_triangle(m, corners, mesh);
        }
    }
    return true;
}

bool sward_mesher_run(sward_mesher *mesher, const sward_volume *volume, sward_cell chunk,
                      sward_chunk_mesh *mesh, sward_error *error) {
    mesh->vertices.count = mesh->indices[SWARD_PURE].count = mesh->indices[SWARD_MIXED].count = 0;
    if (!may_hold_surface(volume, chunk))
        return true;
    load_window(mesher, volume, chunk);
    bool meshed = find_crossings(mesher);
    for (int32_t z = 0; meshed && z < SWARD_CHUNK; z++)
        for (int32_t y = 0; meshed && y < SWARD_CHUNK; y++)
            meshed = mesh_row(mesher, y, z, mesh);
    return meshed || SWARD_FAIL_MEMORY(error);
}
