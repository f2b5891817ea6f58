/* voxel_timer SIDE FILE reads the names of jobs from stdin, does each once, and prints its
 * milliseconds, triangles, mixed triangles and chunks. voxel.py runs the peer in between.
 * The file has SIDE^3 densities and then as many materials. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/scalar.h"
#include "lib/voxel/patch.h"
#include "platform/file.h"

#include "../tools/require.h"
#include "processor_time.h"

enum { DAB_RADIUS = 8, MOST_ACROSS = 4, MOST_CHUNKS = MOST_ACROSS * MOST_ACROSS * MOST_ACROSS };

typedef struct timer {
    int32_t side, across; /* in voxels, and in chunks */
    uint8_t *density, *material;
    sward_volume volume;
    float *floats; /* the densities */
    sward_mesher *mesher;
    sward_voxel_mesher *grid_mesher;
    sward_chunk_mesh meshes[MOST_CHUNKS];
} timer;

/* From `low` to `high`, both included. */
typedef struct box {
    sward_cell low, high;
} box;

static int32_t box_count(box b) {
    return (b.high.x - b.low.x + 1) * (b.high.y - b.low.y + 1) * (b.high.z - b.low.z + 1);
}

static sward_cell box_cell(box b, int32_t index) {
    const int32_t width = b.high.x - b.low.x + 1;
    const int32_t height = b.high.y - b.low.y + 1;
    return (sward_cell){b.low.x + index % width, b.low.y + index / width % height,
                        b.low.z + index / width / height};
}

static box cube(int32_t side) {
    return (box){{0, 0, 0}, {side - 1, side - 1, side - 1}};
}

static size_t index_in(sward_cell at, int32_t side) {
    const int32_t index =
        (sward_clampi(at.z, 0, side - 1) * side + sward_clampi(at.y, 0, side - 1)) * side +
        sward_clampi(at.x, 0, side - 1);
    return (size_t)index;
}

static float distance(sward_cell a, sward_cell b) {
    const int32_t x = a.x - b.x;
    const int32_t y = a.y - b.y;
    const int32_t z = a.z - b.z;
    return sqrtf((float)(x * x + y * y + z * z));
}

/* Copies chunks from the file, with a ball dug out if `dab` is not null. Past the file's far faces
 * its last voxels repeat, since air there would add walls that the peer does not make. */
static void store(timer *t, box chunks, const sward_cell *dab) {
    static sward_voxels voxels;
    for (int32_t i = 0; i < box_count(chunks); i++) {
        const sward_cell chunk = box_cell(chunks, i);
        for (int32_t k = 0; k < SWARD_CHUNK_VOXELS; k++) {
            const sward_cell in = box_cell(cube(SWARD_CHUNK), k);
            const sward_cell at = {chunk.x * SWARD_CHUNK + in.x, chunk.y * SWARD_CHUNK + in.y,
                                   chunk.z * SWARD_CHUNK + in.z};
            const size_t from = index_in(at, t->side);
            const float dug = dab ? sward_ease(DAB_RADIUS, 0, distance(at, *dab)) : 0;
            voxels.density[k] = (uint8_t)sward_mix(t->density[from], 0, dug);
            voxels.material[k] = t->material[from];
        }
        REQUIRE(sward_volume_store(&t->volume, chunk, &voxels, NULL));
    }
}

/* With `changed`, as the editor does for the chunks under its cursor, whose meshes it keeps. */
static void remesh(timer *t, sward_cell chunk, const sward_block *changed, sward_chunk_mesh *mesh) {
    const sward_block cells = changed ? sward_block_cells(chunk, *changed) : SWARD_ALL_CELLS;
    sward_chunk_mesh patch = {0};
    REQUIRE(
        sward_mesher_run_cells(t->mesher, &t->volume, chunk, cells, changed ? &patch : mesh, NULL));
    REQUIRE(!changed || sward_chunk_mesh_patch(mesh, cells, &patch));
    sward_chunk_mesh_destroy(&patch);
}

static void time_chunks(timer *t, box chunks, const sward_block *changed) {
    size_t indices[SWARD_BLENDS] = {0};
    const double start = processor_milliseconds();
    for (int32_t i = 0; i < box_count(chunks); i++) {
        const sward_cell chunk = box_cell(chunks, i);
        sward_chunk_mesh *mesh = &t->meshes[index_in(chunk, t->across)];
        remesh(t, chunk, changed, mesh);
        indices[SWARD_PURE] += mesh->indices[SWARD_PURE].count;
        indices[SWARD_MIXED] += mesh->indices[SWARD_MIXED].count;
    }
    const double milliseconds = processor_milliseconds() - start;
    printf("%f %zu %zu %d\n", milliseconds, (indices[SWARD_PURE] + indices[SWARD_MIXED]) / 3,
           indices[SWARD_MIXED] / 3, box_count(chunks));
}

/* Into new memory, as the peer does. */
static void time_volume(timer *t) {
    for (size_t i = 0; i < MOST_CHUNKS; i++)
        sward_chunk_mesh_destroy(&t->meshes[i]);
    time_chunks(t, cube(t->across), NULL);
}

/* Through sward/voxel.h, from the file's own arrays to one welded mesh. */
static void time_grid(timer *t, bool has_floats) {
    const sward_voxel_grid grid = {has_floats ? (void *)t->floats : t->density,
                                   has_floats ? SWARD_VOXEL_DENSITIES : SWARD_VOXEL_BYTES,
                                   {t->side, t->side, t->side},
                                   t->material,
                                   .level = SWARD_SURFACE};
    sward_voxel_mesh mesh;
    const double start = processor_milliseconds();
    REQUIRE(sward_voxel_mesher_run(t->grid_mesher, &grid, NULL, &mesh, NULL));
    printf("%f %zu\n", processor_milliseconds() - start, mesh.index_count / 3);
}

static sward_cell chunk_of(const timer *t, sward_cell voxel, int32_t shift) {
    return (sward_cell){sward_clampi(voxel.x + shift, 0, t->side - 1) / SWARD_CHUNK,
                        sward_clampi(voxel.y + shift, 0, t->side - 1) / SWARD_CHUNK,
                        sward_clampi(voxel.z + shift, 0, t->side - 1) / SWARD_CHUNK};
}

/* Digs at the top of the ground in the seed's column, patches each chunk that can see the ball,
 * and puts the ground back. */
static void time_dab(timer *t, uint32_t seed) {
    const uint32_t side = (uint32_t)t->side;
    const uint32_t column = sward_hash(seed);
    sward_cell at = {(int32_t)(column % side), t->side - 1, (int32_t)(column / side % side)};
    while (at.y > 0 && t->density[index_in(at, t->side)] < SWARD_SOLID)
        at.y--;
    const box touched = {chunk_of(t, at, -DAB_RADIUS - 2), chunk_of(t, at, DAB_RADIUS + 1)};
    for (int32_t i = 0; i < box_count(touched); i++)
        remesh(t, box_cell(touched, i), NULL,
               &t->meshes[index_in(box_cell(touched, i), t->across)]);
    store(t, touched, &at);
    const sward_block ball =
        sward_block_round((float[3]){(float)at.x, (float)at.y, (float)at.z}, DAB_RADIUS);
    time_chunks(t, touched, &ball);
    store(t, touched, NULL);
}

int main(int argc, char **argv) {
    static timer t;
    sward_buffer file;
    problem why;
    REQUIRE(argc == 3 && file_read(argv[2], &file, &why));
    t.side = (int32_t)strtol(argv[1], NULL, 10);
    t.across = t.side / SWARD_CHUNK;
    REQUIRE(t.across > 0 && t.across <= MOST_ACROSS &&
            file.count == 2 * (size_t)box_count(cube(t.side)));
    t.density = (uint8_t *)file.items;
    t.material = t.density + file.count / 2;
    const int32_t padded = t.across + 1;
    t.mesher = sward_mesher_create();
    REQUIRE(t.mesher && sward_volume_create((sward_cell){padded, padded, padded}, &t.volume, NULL));
    store(&t, cube(padded), NULL);
    t.floats = sward_alloc_raw(file.count / 2, sizeof *t.floats);
    REQUIRE(t.floats && sward_voxel_mesher_create(&t.grid_mesher, NULL));
    for (size_t i = 0; i < file.count / 2; i++)
        t.floats[i] = t.density[i];
    for (char job[16]; scanf("%15s", job) == 1; fflush(stdout)) {
        if (!strncmp(job, "dab", 3))
            time_dab(&t, (uint32_t)strtoul(job + 3, NULL, 10));
        else if (!strcmp(job, "volume"))
            time_volume(&t);
        else
            time_grid(&t, !strcmp(job, "floats"));
    }
    return EXIT_SUCCESS;
}
