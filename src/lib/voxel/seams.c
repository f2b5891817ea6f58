#include "lib/voxel/seams.h"

#include <string.h>

#include "lib/base/scalar.h"
#include "lib/voxel/mesher_borders.h"
#include "lib/voxel/mesher_window.h"

enum { FAR_FACE = SWARD_CHUNK * SWARD_POSITION_STEPS, DIM_SKY = 128 };

static void read_faces(const sward_volume *volume, sward_cell chunk, sward_face *faces) {
    for (int32_t z = 0; z < SWARD_CORNERS; z++) {
        for (int32_t y = 0; y < SWARD_CORNERS; y++) {
            uint8_t density[SWARD_CORNERS];
            uint8_t material[SWARD_CORNERS];
            sward_volume_read_row(volume,
                                  (sward_cell){chunk.x * SWARD_CHUNK, chunk.y * SWARD_CHUNK + y,
                                               chunk.z * SWARD_CHUNK + z},
                                  SWARD_CORNERS, density, material);
            faces[0].density[z][y] = density[0];
            faces[1].density[z][y] = density[SWARD_CHUNK];
            for (int32_t x = 0; y % SWARD_CHUNK == 0 && x < SWARD_CORNERS; x++)
                faces[2 + y / SWARD_CHUNK].density[x][z] = density[x];
            if (z % SWARD_CHUNK == 0)
                memcpy(faces[4 + z / SWARD_CHUNK].density[y], density, sizeof density);
            for (size_t i = 0; density[0] >= SWARD_SOLID && i < SWARD_FACES; i++)
                faces[i].material = material[0];
        }
    }
}

static void survey(sward_face *face) {
    uint64_t before = 0;
    for (size_t v = 0; v < SWARD_CORNERS; v++) {
        uint64_t solid = 0;
        for (size_t u = 0; u < SWARD_CORNERS; u++)
            solid |= (uint64_t)(face->density[v][u] / SWARD_SOLID) << u;
        uint64_t words[SWARD_CORNERS / 8 + 1] = {0};
        memcpy(words, face->density[v], SWARD_CORNERS);
        for (size_t i = 0; i < SWARD_COUNT(words); i++)
            face->key = sward_mix_key(face->key, words[i]);
        if (v) {
            face->filled.rows[v - 1] = (uint32_t)(solid | before | (solid | before) >> 1);
            face->open.rows[v - 1] = ~(uint32_t)(solid & before & (solid & before) >> 1);
        }
        before = solid;
    }
}

static bool is_on_rim(const sward_packed_vertex *vertex) {
    const uint16_t *at = vertex->position;
    return at[0] % FAR_FACE == 0 || at[1] % FAR_FACE == 0 || at[2] % FAR_FACE == 0;
}

sward_seams *sward_seams_create(const sward_volume *volume, sward_cell chunk,
                                const sward_chunk_mesh *mesh) {
    size_t count = 0;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        count += is_on_rim(&mesh->vertices.items[i]);
    sward_seams *seams = sward_alloc(1, sizeof *seams + count * sizeof *seams->rim);
    if (!seams)
        return NULL;
    /* The latest come first, since a patched mesh still has those that they replaced. */
    for (size_t i = mesh->vertices.count; i-- > 0;)
        if (is_on_rim(&mesh->vertices.items[i]))
            seams->rim[seams->rim_count++] = mesh->vertices.items[i];
    read_faces(volume, chunk, seams->faces);
    for (size_t i = 0; i < SWARD_FACES; i++)
        survey(&seams->faces[i]);
    return seams;
}

void sward_face_expose(sward_face_cells *cells, int32_t level, const sward_face_cells *open,
                       int32_t other_level, const int32_t offset[2]) {
    int32_t spans[2][SWARD_CHUNK][2]; /* for each of the other's u and v, the cells that it meets */
    for (size_t axis = 0; axis < 2; axis++) {
        for (int32_t i = 0; i < SWARD_CHUNK; i++) {
            const int32_t low = offset[axis] + i * (1 << other_level);
            const int32_t end = sward_shift_down(low + (1 << other_level) - 1, level) + 1;
            spans[axis][i][0] = sward_clampi(sward_shift_down(low, level), 0, SWARD_CHUNK);
            spans[axis][i][1] = sward_clampi(end, 0, SWARD_CHUNK);
        }
    }
    for (size_t v = 0; v < SWARD_CHUNK; v++) {
        uint64_t row = 0;
        for (uint64_t left = spans[1][v][0] < spans[1][v][1] ? open->rows[v] : 0; left;
             left &= left - 1) {
            const int32_t *span = spans[0][sward_lowest_bit(left)];
            row |= (UINT64_C(1) << span[1]) - (UINT64_C(1) << span[0]);
        }
        for (int32_t own = spans[1][v][0]; own < spans[1][v][1]; own++)
            cells->rows[own] |= (uint32_t)row;
    }
}

/* Caps */

typedef struct capper {
    const sward_seams *seams;
    size_t face;
    sward_chunk_mesh *mesh;
} capper;

/* It is shaded as the nearest of the surface is, so that it does not show. */
static sward_packed_vertex vertex_at(const capper *c, const int32_t on_face[2]) {
    const size_t axis = c->face / 2;
    uint16_t position[3];
    position[axis] = (uint16_t)(c->face % 2 ? FAR_FACE : 0);
    position[(axis + 1) % 3] = (uint16_t)on_face[0];
    position[(axis + 2) % 3] = (uint16_t)on_face[1];
    sward_packed_vertex vertex = {.sky = DIM_SKY, .materials = {c->seams->faces[c->face].material}};
    vertex.normal[axis] = c->face % 2 ? INT8_MAX : -INT8_MAX;
    int64_t nearest = INT64_MAX;
    for (const sward_packed_vertex *v = c->seams->rim; v < c->seams->rim + c->seams->rim_count;
         v++) {
        int64_t square = 0;
        for (size_t i = 0; i < 3; i++)
            square += (int64_t)(v->position[i] - position[i]) * (v->position[i] - position[i]);
        if (square < nearest) {
            nearest = square;
            vertex = *v;
        }
    }
    memcpy(vertex.position, position, sizeof position);
    memset(vertex.materials, vertex.materials[vertex.slot], sizeof vertex.materials);
    vertex.slot = 0;
    return vertex;
}

static uint8_t density_at(const capper *c, const int32_t corner[2]) {
    return c->seams->faces[c->face].density[corner[1]][corner[0]];
}

static bool add_corner(const capper *c, const int32_t corner[2]) {
    return SWARD_PUSH(c->mesh->vertices,
                      vertex_at(c, (int32_t[2]){corner[0] * SWARD_POSITION_STEPS,
                                                corner[1] * SWARD_POSITION_STEPS}));
}

/* Just where the mesher has it. */
static bool add_crossing(const capper *c, const int32_t a[2], const int32_t b[2]) {
    const int32_t *near = a[0] + a[1] < b[0] + b[1] ? a : b;
    const int32_t *far = near == a ? b : a;
    const float share = ((float)density_at(c, near) - SWARD_SURFACE) /
                        (float)(density_at(c, near) - density_at(c, far));
    int32_t at[2];
    for (size_t i = 0; i < 2; i++)
        at[i] = near[i] * SWARD_POSITION_STEPS +
                (far[i] - near[i]) * (int32_t)(share * SWARD_POSITION_STEPS);
    return SWARD_PUSH(c->mesh->vertices, vertex_at(c, at));
}

static bool add_fan(sward_chunk_mesh *mesh, uint32_t hub) {
    bool added = true;
    for (uint32_t i = hub + 1; added && i + 1 < mesh->vertices.count; i++)
        added = SWARD_PUSH(mesh->indices[SWARD_PURE], hub) &&
                SWARD_PUSH(mesh->indices[SWARD_PURE], i) &&
                SWARD_PUSH(mesh->indices[SWARD_PURE], i + 1);
    return added;
}

/* Each run of solid corners is a polygon of its own, as in lib/voxel/cases.c. */
static bool cap_cell(const capper *c, int32_t u, int32_t v) {
    const int32_t far = (int32_t)(c->face % 2);
    const int32_t ring[4][2] = {{u, v}, {u + far, v + !far}, {u + 1, v + 1}, {u + !far, v + far}};
    uint32_t solid = 0;
    for (size_t i = 0; i < 4; i++)
        solid |= (uint32_t)(density_at(c, ring[i]) / SWARD_SOLID) << i;
    const bool is_whole = solid == 0xf;
    solid |= solid << 4;
    bool added = true;
    for (size_t air = 0; added && air < (is_whole ? 1 : 4); air++) {
        if (!is_whole && (solid >> air & 3) != 2)
            continue;
        const uint32_t hub = (uint32_t)c->mesh->vertices.count;
        size_t at = air + 1;
        added = is_whole || add_crossing(c, ring[air], ring[at % 4]);
        for (; added && at <= air + 4 && solid >> at & 1; at++)
            added = add_corner(c, ring[at % 4]);
        added = added && (is_whole || add_crossing(c, ring[(at - 1) % 4], ring[at % 4])) &&
                add_fan(c->mesh, hub);
    }
    return added;
}

bool sward_seams_cap(const sward_seams *seams, const sward_face_cells cells[SWARD_FACES],
                     sward_chunk_mesh *mesh) {
    for (capper c = {seams, 0, mesh}; c.face < SWARD_FACES; c.face++)
        for (int32_t v = 0; v < SWARD_CHUNK; v++)
            for (uint64_t left = cells[c.face].rows[v] & seams->faces[c.face].filled.rows[v]; left;
                 left &= left - 1)
                if (!cap_cell(&c, sward_lowest_bit(left), v))
                    return false;
    sward_splitter splitter = {0};
    const bool split = !mesh->vertices.count || sward_split_materials(&splitter, mesh);
    sward_splitter_destroy(&splitter);
    return split;
}
