/* The mesher of sward/voxel.h on the caller's arrays, against geometry. */
#include "support.h"
#include "sward/voxel.h"

#define PI 3.14159265358979
#define RADIUS 21.3

/* Each side takes more than a chunk: with a part, with all but one cell, and with just one. */
enum { NX = 70, NY = 64, NZ = 66, VOXELS = NX * NY * NZ };

static const double centre[3] = {33.1, 31.7, 42.4};
static float floats[VOXELS];
static uint8_t bytes[VOXELS], materials[VOXELS];
static sward_voxel_mesher *mesher;

static int begin(void **state) {
    (void)state;
    return !sward_voxel_mesher_create(&mesher, NULL);
}

static int end(void **state) {
    (void)state;
    sward_voxel_mesher_destroy(mesher);
    return 0;
}

static sward_voxel_grid ball(sward_voxel_format format, double scale) {
    for (int32_t i = 0; i < VOXELS; i++) {
        const int32_t at[3] = {i % NX, i / NX % NY, i / NX / NY};
        const double distance =
            hypot(hypot(at[0] - centre[0], at[1] - centre[1]), at[2] - centre[2]) - RADIUS;
        floats[i] = (float)(scale * distance);
        bytes[i] = (uint8_t)fmax(0, fmin(255, round(127.5 - 32 * distance)));
    }
    return (sward_voxel_grid){format == SWARD_VOXEL_BYTES ? (void *)bytes : floats, format,
                              .size = {NX, NY, NZ}};
}

/* It has every case of marching cubes. Its outermost voxels are air. */
static sward_voxel_grid noise(sward_voxel_format format, double share_of_ground) {
    uint32_t seed = 5;
    for (int32_t i = 0; i < VOXELS; i++) {
        const bool is_outside = (i % NX) % (NX - 1) == 0 || (i / NX % NY) % (NY - 1) == 0 ||
                                (i / NX / NY) % (NZ - 1) == 0;
        const bool is_ground = !is_outside && random_share(&seed) < share_of_ground;
        bytes[i] = (uint8_t)(128 * (is_ground + random_share(&seed)));
        floats[i] = (float)(127 - bytes[i]); /* so some are exactly at the level */
        materials[i] = (uint8_t)(3 * random_share(&seed));
    }
    return (sward_voxel_grid){format == SWARD_VOXEL_BYTES ? (void *)bytes : floats, format,
                              .size = {NX, NY, NZ}};
}

static sward_voxel_mesh mesh_of(const sward_voxel_grid *grid, const sward_voxel_box *cells) {
    sward_voxel_mesh mesh;
    CHECK(sward_voxel_mesher_run(mesher, grid, cells, &mesh, NULL));
    CHECK(!mesh.index_count || (mesh.short_indices != NULL) == (mesh.vertex_count <= UINT16_MAX));
    for (size_t i = 0; i < mesh.index_count; i++)
        CHECK(mesh.indices[i] < mesh.vertex_count &&
              (!mesh.short_indices || mesh.short_indices[i] == mesh.indices[i]));
    return mesh;
}

static double volume_of(sward_voxel_mesh mesh) {
    double sum = 0;
    for (size_t i = 0; i < mesh.index_count; i += 3) {
        const float *a = mesh.vertices[mesh.indices[i]].position;
        const float *b = mesh.vertices[mesh.indices[i + 1]].position;
        const float *c = mesh.vertices[mesh.indices[i + 2]].position;
        for (size_t k = 0; k < 3; k++)
            sum += a[k] * ((double)b[(k + 1) % 3] * c[(k + 2) % 3] -
                           (double)b[(k + 2) % 3] * c[(k + 1) % 3]);
    }
    return sum / 6;
}

static int compare_edges(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* By its indices, each edge is run along once each way. */
static void check_watertight(sward_voxel_mesh mesh) {
    const size_t count = mesh.index_count;
    uint64_t *edges = calloc(2 * count + 1, sizeof *edges);
    CHECK(edges && count);
    for (size_t i = 0; i < count; i++) {
        const uint64_t from = mesh.indices[i];
        const uint64_t to = mesh.indices[i % 3 == 2 ? i - 2 : i + 1];
        edges[i] = from << 32 | to;
        edges[count + i] = to << 32 | from;
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    qsort(edges + count, count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < count; i++)
        CHECK(edges[i] == edges[count + i] && (!i || edges[i] != edges[i - 1]));
    free(edges);
}

/* The same for the same triangles, in any order. */
static uint64_t sum_of_triangles(sward_voxel_mesh mesh) {
    uint64_t sum = 0;
    for (size_t i = 0; i < mesh.index_count; i += 3) {
        uint64_t hash = 0;
        for (size_t k = i; k < i + 3; k++) {
            uint64_t words[3];
            memcpy(words, &mesh.vertices[mesh.indices[k]], sizeof words);
            for (size_t w = 0; w < 3; w++)
                hash = (hash ^ hash >> 31 ^ words[w]) * UINT64_C(0x2545f4914f6cdd1d);
        }
        sum += hash;
    }
    return sum;
}

static void check_on_ball(sward_voxel_mesh mesh, double slack, double normal_slack) {
    for (const sward_voxel_vertex *v = mesh.vertices; v < mesh.vertices + mesh.vertex_count; v++) {
        const double out[3] = {v->position[0] - centre[0], v->position[1] - centre[1],
                               v->position[2] - centre[2]};
        CHECK_NEAR(hypot(hypot(out[0], out[1]), out[2]), RADIUS, slack);
        for (size_t k = 0; k < 3; k++)
            CHECK_NEAR(v->normal[k] / 127.0, out[k] / RADIUS, normal_slack);
        CHECK(v->weight == 255 && v->sun == 255 && v->sky == 255);
    }
}

TEST(a_ball_is_closed_and_has_its_volume_and_normals_in_each_format_and_at_any_scale) {
    static const struct {
        sward_voxel_format format;
        double scale, slack;
    } cases[] = {{SWARD_VOXEL_BYTES, 1, 0.025},
                 {SWARD_VOXEL_DISTANCES, 1, 0.007},
                 {SWARD_VOXEL_DISTANCES, 1e-30, 0.007},
                 {SWARD_VOXEL_DENSITIES, -1e30, 0.007}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const sward_voxel_grid grid = ball(cases[i].format, cases[i].scale);
        const sward_voxel_mesh mesh = mesh_of(&grid, NULL);
        CHECK_NEAR(volume_of(mesh) / (4 * PI / 3 * pow(RADIUS, 3)), 1, 0.002);
        check_watertight(mesh);
        assert_int_equal(mesh.vertex_count, mesh.index_count / 6 + 2); /* Euler's formula */
        check_on_ball(mesh, cases[i].slack, 3 * cases[i].slack);
    }
}

TEST(the_level_moves_the_surface_and_infinity_is_far_from_it) {
    sward_voxel_grid grid = ball(SWARD_VOXEL_DISTANCES, 1);
    grid.level = -5;
    for (size_t i = 0; i < VOXELS; i++)
        floats[i] = fabsf(floats[i] + 5) > 1.5F ? copysignf(INFINITY, floats[i] + 5) : floats[i];
    CHECK_NEAR(volume_of(mesh_of(&grid, NULL)) / (4 * PI / 3 * pow(RADIUS - 5, 3)), 1, 0.004);
}

TEST(normals_are_true_where_the_surface_leaves_the_grid) {
    for (sward_voxel_format format = 0; format <= SWARD_VOXEL_DISTANCES; format++) {
        sward_voxel_grid grid = ball(format, 1);
        const ptrdiff_t size = format == SWARD_VOXEL_BYTES ? 1 : sizeof(float);
        const int32_t low[3] = {17, 15, 26};
        for (size_t i = 0; i < 3; i++) {
            grid.strides[i] = i ? grid.strides[i - 1] * (i == 1 ? NX : NY) : size;
            grid.values = (const uint8_t *)grid.values + low[i] * grid.strides[i];
            grid.origin[i] = low[i];
            grid.size[i] = 35;
        }
        const sward_voxel_mesh mesh = mesh_of(&grid, NULL);
        CHECK(mesh.vertex_count > 2000);
        check_on_ball(mesh, 0.025, 0.075);
    }
}

TEST(noise_is_closed_and_needs_long_indices) {
    for (sward_voxel_format format = 0; format <= SWARD_VOXEL_DISTANCES; format++) {
        const sward_voxel_grid grid = noise(format, 0.05);
        const sward_voxel_mesh mesh = mesh_of(&grid, NULL);
        CHECK(mesh.vertex_count > UINT16_MAX && volume_of(mesh) > 0);
        check_watertight(mesh);
    }
}

TEST(a_vertex_has_the_material_of_its_ground_and_a_triangle_has_those_of_its_corners) {
    sward_voxel_grid grid = noise(SWARD_VOXEL_BYTES, 0.1);
    grid.materials = materials;
    const sward_voxel_mesh mesh = mesh_of(&grid, NULL);
    for (size_t i = 0; i < mesh.index_count; i++) {
        const sward_voxel_vertex *v = &mesh.vertices[mesh.indices[i]];
        const float *p = v->position;
        const size_t ends[2] = {(size_t)(floorf(p[0]) + NX * (floorf(p[1]) + NY * floorf(p[2]))),
                                (size_t)(ceilf(p[0]) + NX * (ceilf(p[1]) + NY * ceilf(p[2])))};
        CHECK(v->materials[v->slot] == materials[ends[bytes[ends[1]] >= 128]]);
        CHECK(!memcmp(v->materials, mesh.vertices[mesh.indices[i - i % 3]].materials, 3));
    }
}

/* Each call is given only its own cells' voxels, and one more all round. */
TEST(neighbouring_calls_make_the_triangles_of_one) {
    static const int32_t cuts[3][4] = {{0, 1, 34, NX}, {0, 31, 33, NY}, {0, 20, 64, NZ}};
    for (sward_voxel_format format = 0; format <= SWARD_VOXEL_DISTANCES; format++) {
        sward_voxel_grid whole = noise(format, 0.04);
        const ptrdiff_t size = format == SWARD_VOXEL_BYTES ? 1 : sizeof(float);
        whole.materials = materials;
        whole.origin[1] = -1000;
        uint64_t sum = sum_of_triangles(mesh_of(&whole, NULL));
        for (size_t n = 0; n < 27; n++) {
            const size_t at[3] = {n % 3, n / 3 % 3, n / 9};
            sward_voxel_grid part = whole;
            sward_voxel_box cells;
            for (size_t i = 0; i < 3; i++) {
                const int32_t low = cuts[i][at[i]] - (at[i] > 0);
                cells.low[i] = whole.origin[i] + cuts[i][at[i]];
                cells.end[i] = whole.origin[i] + cuts[i][at[i] + 1];
                part.material_strides[i] = i ? part.material_strides[i - 1] * whole.size[i - 1] : 1;
                part.strides[i] = size * part.material_strides[i];
                part.values = (const uint8_t *)part.values + low * part.strides[i];
                part.materials += low * part.material_strides[i];
                part.origin[i] += low;
                part.size[i] = cuts[i][at[i] + 1] + (at[i] < 2 ? 2 : 0) - low;
            }
            sum -= sum_of_triangles(mesh_of(&part, &cells));
        }
        assert_int_equal(sum, 0);
    }
}

TEST(strides_may_interleave_transpose_and_run_backwards) {
    enum { ITEM = 7 }; /* a material, a byte, a float that is not aligned, and padding */
    static uint8_t items[VOXELS][ITEM];
    for (sward_voxel_format format = 0; format <= SWARD_VOXEL_DISTANCES; format++) {
        sward_voxel_grid grid = noise(format, 0.02);
        grid.materials = materials;
        const uint64_t wanted = sum_of_triangles(mesh_of(&grid, NULL));
        for (size_t i = 0; i < VOXELS; i++) {
            uint8_t *item = items[i / NX / NY + NZ * (NY - 1 - i / NX % NY + NY * (i % NX))];
            item[0] = materials[i];
            item[1] = bytes[i];
            memcpy(item + 2, &floats[i], sizeof(float));
        }
        const ptrdiff_t strides[3] = {(ptrdiff_t)ITEM * NZ * NY, (ptrdiff_t)-ITEM * NZ, ITEM};
        memcpy(grid.strides, strides, sizeof strides);
        memcpy(grid.material_strides, strides, sizeof strides);
        grid.materials = (const uint8_t *)items + (size_t)ITEM * NZ * (NY - 1);
        grid.values = grid.materials + 1 + format;
        assert_int_equal(sum_of_triangles(mesh_of(&grid, NULL)), wanted);
    }
}

/* Each is allocated at just its size, so that a sanitizer sees any read past it. */
TEST(a_plane_crosses_every_cell_of_a_grid_of_any_size) {
    static const int32_t sides[] = {1, 2, 3, 32, 33, 34};
    for (size_t n = 0; n < 36; n++) {
        const int32_t width = sides[n % 6];
        const int32_t depth = sides[n / 6];
        const size_t count = (size_t)width * 2 * (size_t)depth;
        uint8_t *values = malloc(count);
        CHECK(values);
        for (size_t i = 0; i < count; i++)
            values[i] = i / (size_t)width % 2 ? 100 : 150;
        const sward_voxel_grid grid = {values, .size = {width, 2, depth}};
        const sward_voxel_mesh mesh = mesh_of(&grid, NULL);
        assert_int_equal(mesh.index_count, 6 * (width - 1) * (depth - 1));
        assert_int_equal(mesh.vertex_count, mesh.index_count ? width * depth : 0);
        for (size_t i = 0; i < mesh.vertex_count; i++)
            CHECK(mesh.vertices[i].normal[1] == 127);
        free(values);
    }
}

static void check_refused(sward_voxel_grid grid, const sward_voxel_box *cells, const char *cause) {
    sward_voxel_mesh mesh = {.vertex_count = 1};
    sward_error error;
    CHECK(!sward_voxel_mesher_run(mesher, &grid, cells, &mesh, &error) && !mesh.vertex_count);
    CHECK_HAS(error.cause, cause);
}

TEST(bad_grids_are_refused) {
    const sward_voxel_grid good = ball(SWARD_VOXEL_DISTANCES, 1);
    check_refused((sward_voxel_grid){.size = {2, 2, 2}}, NULL, "no values");
    check_refused((sward_voxel_grid){bytes, 3, .size = {2, 2, 2}}, NULL, "format");
    check_refused((sward_voxel_grid){bytes, .size = {2, -1, 2}}, NULL, "along y");
    check_refused((sward_voxel_grid){bytes, .size = {2, 2, 2}, .origin[2] = INT32_MAX}, NULL, "z");
    check_refused((sward_voxel_grid){bytes, .size = {8000000, 8000000, 8000000}}, NULL, "memory");
    check_refused((sward_voxel_grid){bytes, .size = {3, 3, 3}, .strides[0] = PTRDIFF_MIN}, NULL,
                  "memory");
    check_refused((sward_voxel_grid){floats, good.format, {2, 2, 2}, .level = NAN}, NULL, "level");
    CHECK(!mesh_of(&good, &(sward_voxel_box){{INT32_MAX}, {INT32_MIN, 9, 9}}).index_count);
    floats[55 + NX * (31 + NY * 42)] = NAN;
    check_refused(good, NULL, "55,31,42 is not a number");
    floats[55 + NX * (31 + NY * 42)] = 1;
    floats[56 + NX * (31 + NY * 42)] = NAN; /* only a normal needs it */
    check_refused(good, &(sward_voxel_box){{0, 0, 0}, {55, NY, NZ}}, "56,31,42");
}

static bool mesh_some_noise(sward_error *error) {
    const sward_voxel_grid grid = {bytes, SWARD_VOXEL_BYTES, {NX, NY, 3}, .materials = materials};
    sward_voxel_mesher *own;
    sward_voxel_mesh mesh;
    if (!sward_voxel_mesher_create(&own, error))
        return false;
    const bool is_meshed = sward_voxel_mesher_run(own, &grid, NULL, &mesh, error);
    CHECK(is_meshed == (mesh.index_count > 0));
    CHECK(is_meshed || sward_voxel_mesher_run(own, &grid, NULL, &mesh, NULL));
    static uint64_t wanted;
    wanted = wanted ? wanted : sum_of_triangles(mesh);
    assert_int_equal(sum_of_triangles(mesh), wanted);
    sward_voxel_mesher_destroy(own);
    return is_meshed;
}

TEST(memory_may_run_out_anywhere_and_the_mesher_goes_on_working) {
    noise(SWARD_VOXEL_BYTES, 0.2);
    fail_each_allocation(mesh_some_noise);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_ball_is_closed_and_has_its_volume_and_normals_in_each_format_and_at_any_scale),
        cmocka_unit_test(the_level_moves_the_surface_and_infinity_is_far_from_it),
        cmocka_unit_test(normals_are_true_where_the_surface_leaves_the_grid),
        cmocka_unit_test(noise_is_closed_and_needs_long_indices),
        cmocka_unit_test(
            a_vertex_has_the_material_of_its_ground_and_a_triangle_has_those_of_its_corners),
        cmocka_unit_test(neighbouring_calls_make_the_triangles_of_one),
        cmocka_unit_test(strides_may_interleave_transpose_and_run_backwards),
        cmocka_unit_test(a_plane_crosses_every_cell_of_a_grid_of_any_size),
        cmocka_unit_test(bad_grids_are_refused),
        cmocka_unit_test(memory_may_run_out_anywhere_and_the_mesher_goes_on_working)};
    return cmocka_run_group_tests(tests, begin, end);
}
