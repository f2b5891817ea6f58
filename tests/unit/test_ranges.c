/* Ranges of a lumpy ball that spans two chunks; and the noise that is found a
 * line at a time. */
#include "lib/base/fail.h"
#include "lib/base/noise.h"
#include "lib/base/scalar.h"
#include "lib/voxel/ranges.h"
#include "support.h"

enum { CHUNKS = 2, SIDED_MATERIAL = 200 };

#define CUTOFF 0.45 /* of lib/triplanar.glsl */

static void fill(int32_t chunk, sward_voxels *voxels) {
    static const uint8_t materials[] = {3, 7, SIDED_MATERIAL, UINT8_MAX};
    for (uint32_t i = 0; i < SWARD_CHUNK_VOXELS; i++) {
        const uint32_t at[3] = {i % 32 + 32 * (uint32_t)chunk, i / 32 % 32, i / 1024};
        const float x = (float)at[0];
        const float y = (float)at[1];
        const float z = (float)at[2];
        const float depth = 12 - hypotf(hypotf((x - 32) / 2, y - 16), z - 16) +
                            1.5F * sward_noise3(x / 5, y / 5, z / 5, 1);
        voxels->density[i] = (uint8_t)sward_clampf(SWARD_SOLID + 32 * depth, 0, UINT8_MAX);
        voxels->material[i] = materials[sward_hash(at[0] / 7 + at[1] / 7 * 9 + at[2] / 7 * 81) % 4];
    }
}

static sward_chunk_mesh mesh_of(int32_t chunk) {
    static sward_voxels voxels;
    sward_volume volume;
    CHECK(sward_volume_create((sward_cell){CHUNKS, 1, 1}, &volume, NULL));
    for (int32_t i = 0; i < CHUNKS; i++) {
        fill(i, &voxels);
        CHECK(sward_volume_store(&volume, (sward_cell){i, 0, 0}, &voxels, NULL));
    }
    sward_mesher *mesher = sward_mesher_create();
    sward_chunk_mesh mesh = {0};
    CHECK(sward_mesher_run(mesher, &volume, (sward_cell){chunk, 0, 0}, &mesh, NULL));
    sward_mesher_destroy(mesher);
    sward_volume_destroy(&volume);
    return mesh;
}

static uint64_t place_of(const sward_packed_vertex *v, uint64_t chunk) {
    return (v->position[0] + chunk * SWARD_CHUNK * SWARD_POSITION_STEPS) |
           (uint64_t)v->position[1] << 20 | (uint64_t)v->position[2] << 40;
}

/* The same for the same triangles, with the same materials at their corners, in any order. */
static uint64_t digest(const sward_packed_vertex *vertices, const uint32_t *indices, size_t count) {
    uint64_t sum = 0;
    for (size_t at = 0; at < count; at += 3) {
        uint64_t key = 0;
        for (size_t i = 0; i < 3; i++) {
            const sward_packed_vertex *v = &vertices[indices[at + i]];
            key = sward_mix_key(sward_mix_key(key, place_of(v, 0)), v->materials[v->slot]);
        }
        sum += key;
    }
    return sum;
}

typedef void triangle_check(const sward_range *range, const sward_packed_vertex corners[3]);

/* Returns a bit for each kind that it met. */
static uint32_t check_each(sward_sorting by, triangle_check *check) {
    sward_chunk_mesh mesh = mesh_of(0);
    sward_ranged_mesh out;
    CHECK(sward_ranges_sort(&mesh, &(sward_sort_plan){by, {[SIDED_MATERIAL] = true}}, &out));
    uint64_t left = 0;
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
        left += digest(mesh.vertices.items, mesh.indices[blend].items, mesh.indices[blend].count);
    uint32_t kinds = 0;
    for (size_t i = 0; i < out.ranges.count; i++) {
        const sward_range *range = &out.ranges.items[i];
        const uint32_t *indices = out.indices.items + range->first;
        const sward_packed_vertex *all = out.vertices.items;
        left -= digest(all, indices, range->count);
        kinds |= 1U << range->kind;
        for (size_t at = 0; at < range->count; at += 3)
            check(range, (sward_packed_vertex[3]){all[indices[at]], all[indices[at + 1]],
                                                  all[indices[at + 2]]});
    }
    CHECK(left == 0);
    CHECK(by == SWARD_BY_TILES || out.ranges.count <= SWARD_RANGE_KINDS);
    sward_ranged_mesh_destroy(&out);
    sward_chunk_mesh_destroy(&mesh);
    return kinds;
}

static void check_axes(const sward_range *range, const sward_packed_vertex corners[3]) {
    CHECK((range->kind == SWARD_RANGE_MIXED) == (corners->materials[0] != corners->materials[2]));
    for (int32_t a = 0; a <= 4; a++) {
        for (int32_t b = 0; a + b <= 4; b++) {
            double n[3];
            for (size_t i = 0; i < 3; i++)
                n[i] = a * corners[0].normal[i] + b * corners[1].normal[i] +
                       (4 - a - b) * corners[2].normal[i];
            const double unseen = CUTOFF * hypot(hypot(n[0], n[1]), n[2]);
            CHECK(range->kind != SWARD_RANGE_WALLS || fabs(n[1]) <= unseen);
            CHECK(range->kind != SWARD_RANGE_LEVEL || fmax(fabs(n[0]), fabs(n[2])) <= unseen);
        }
    }
}

TEST(no_range_leaves_out_an_axis_that_has_weight_in_it) {
    CHECK(check_each(SWARD_BY_AXES, check_axes) == (1U << SWARD_RANGE_KINDS) - 1);
}

static int32_t own_side(const sward_packed_vertex *v) {
    static const int32_t places[] = {1, 6, 36};
    return (v->normal[3] + SWARD_SIDES_BIAS) / places[v->slot] % 6;
}

static void check_layers(const sward_range *range, const sward_packed_vertex corners[3]) {
    static const size_t axes[] = {2, 1, 0, 0, 1, 2};
    uint32_t slots = 0;
    for (size_t i = 0; i < 3; i++) {
        const sward_packed_vertex *v = &corners[i];
        CHECK(!memcmp(v->materials, corners->materials, 3) && v->normal[3] == corners->normal[3]);
        const int32_t side = own_side(v);
        const int32_t facing = (side < SWARD_EAST ? -1 : 1) * v->normal[axes[side]];
        CHECK(facing >= abs(v->normal[0]) && facing >= abs(v->normal[1]) &&
              facing >= abs(v->normal[2]));
        const sward_packed_vertex *next = &corners[(i + 1) % 3];
        CHECK((v->slot == next->slot) ==
              (side == own_side(next) && v->materials[v->slot] == v->materials[next->slot]));
        slots |= 1U << v->slot;
    }
    CHECK(slots == (2U << range->kind) - 1);
}

static void check_tiles(const sward_range *range, const sward_packed_vertex corners[3]) {
    check_layers(range, corners);
    for (size_t i = 0; i < 3; i++) {
        const sward_layer_tile tile = range->tiles[corners[i].slot];
        CHECK(tile.material == corners[i].materials[corners[i].slot]);
        CHECK(tile.is_side ==
              (tile.material == SIDED_MATERIAL && own_side(&corners[i]) != SWARD_ABOVE));
    }
}

TEST(each_vertex_shows_its_own_layer_among_as_few_as_can_be) {
    CHECK(check_each(SWARD_BY_LAYERS, check_layers) == (1U << SWARD_MOST_LAYERS) - 1);
    CHECK(check_each(SWARD_BY_TILES, check_tiles) == (1U << SWARD_MOST_LAYERS) - 1);
}

static bool sort_each_way(sward_error *error) {
    sward_packed_vertex vertices[] = {{.position = {1, 1, 1}},
                                      {.position = {9000, 1, 1}, .materials = {1}},
                                      {.position = {0, 9000, 1}}};
    const sward_chunk_mesh mesh = {{vertices, 3, 3}, {{(uint32_t[]){0, 1, 2}, 3, 3}}};
    bool done = true;
    for (sward_sorting by = SWARD_BY_AXES; done && by <= SWARD_BY_TILES; by++) {
        sward_ranged_mesh out;
        done = sward_ranges_sort(&mesh, &(sward_sort_plan){.by = by}, &out);
        CHECK(out.ranges.count == done);
        sward_ranged_mesh_destroy(&out);
    }
    return done || SWARD_FAIL_MEMORY(error);
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(sort_each_way);
}

TEST(noise_along_a_line_is_the_noise_at_its_points) {
    float row[100];
    sward_fractal2_row(-17, 7.5F, 3, 5, row, SWARD_COUNT(row));
    sward_noise_line line = sward_noise_line_at(-2.3F, 4.6F, 5);
    for (size_t i = 0; i < SWARD_COUNT(row); i++) {
        CHECK_NEAR(row[i], sward_fractal2((float)i / 7.5F, -17 / 7.5F, 0, 0, 3, 5), 1e-4);
        const float y = (float)(i * i % 71) / 9 - 3; /* in small steps, and then in leaps */
        CHECK_NEAR(sward_noise_along(&line, y), sward_noise3(-2.3F, y, 4.6F, 5), 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_range_leaves_out_an_axis_that_has_weight_in_it),
        cmocka_unit_test(each_vertex_shows_its_own_layer_among_as_few_as_can_be),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(noise_along_a_line_is_the_noise_at_its_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
