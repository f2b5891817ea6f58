#include "lib/base/batches.h"
#include "lib/base/fail.h"
#include "lib/voxel/daylight.h"
#include "lib/voxel/heightmap.h"
#include "lib/voxel/signs.h"
#include "support.h"
#include "whole_jobs.h"

enum { AIR_MATERIAL = 99, SEEDS = 3 };

typedef uint8_t density_rule(int32_t x, int32_t y, int32_t z, uint32_t seed);

/* A triangle's corner, with its place in the whole volume packed into one number. */
typedef struct corner {
    uint64_t place, next_place;
    sward_packed_vertex vertex;
} corner;

typedef SWARD_ARRAY(corner) soup;

static uint32_t scramble(int32_t x, int32_t y, int32_t z, uint32_t seed) {
    return sward_hash((uint32_t)(x + 64 * y + 4096 * z) + sward_hash(seed));
}

/* One material for seed 0. After that, more and more of them, in specks or in patches. */
static uint8_t material_at(int32_t x, int32_t y, int32_t z, uint32_t seed) {
    const int32_t grain = seed % 2 ? 5 : 1;
    return (uint8_t)(255 - 50 * (scramble(x / grain, y / grain, z / grain, ~seed) % (seed + 1)));
}

static sward_volume volume_of(density_rule *rule, uint32_t seed) {
    static sward_voxels voxels;
    sward_volume volume;
    CHECK(sward_volume_create((sward_cell){2, 2, 2}, &volume, NULL));
    for (size_t chunk = 0; chunk < 8; chunk++) {
        const sward_cell at = sward_volume_chunk_at(&volume, chunk);
        for (int32_t i = 0; i < SWARD_CHUNK_VOXELS; i++) {
            const sward_cell v = {at.x * 32 + i % 32, at.y * 32 + i / 32 % 32,
                                  at.z * 32 + i / 1024};
            voxels.density[i] = v.x && v.y && v.z ? rule(v.x, v.y, v.z, seed) : 0;
            voxels.material[i] =
                voxels.density[i] >= SWARD_SOLID ? material_at(v.x, v.y, v.z, seed) : AIR_MATERIAL;
        }
        CHECK(sward_volume_store(&volume, at, &voxels, NULL));
    }
    return volume;
}

static uint64_t place_of(sward_cell chunk, const sward_packed_vertex *vertex) {
    const uint64_t span = (uint64_t)SWARD_CHUNK * SWARD_POSITION_STEPS;
    return (chunk.x * span + vertex->position[0]) | (chunk.y * span + vertex->position[1]) << 20 |
           (chunk.z * span + vertex->position[2]) << 40;
}

static double coordinate(uint64_t place, int32_t axis) {
    return (double)(place >> 20 * axis & 0xfffff) / SWARD_POSITION_STEPS;
}

static soup mesh_all(density_rule *rule, uint32_t seed) {
    sward_volume volume = volume_of(rule, seed);
    sward_mesher *mesher = sward_mesher_create();
    sward_chunk_mesh mesh = {0};
    soup all = {0};
    for (size_t chunk = 0; chunk < 8; chunk++) {
        const sward_cell at = sward_volume_chunk_at(&volume, chunk);
        CHECK(sward_mesher_run(mesher, &volume, at, &mesh, NULL));
        sward_daylight light = light_of(&volume, at, (float[3]){0.6F, 0.8F, 0});
        sward_daylight_bake(&light, &mesh);
        sward_daylight_destroy(&light);
        for (size_t blend = 0; blend < SWARD_BLENDS; blend++) {
            for (size_t i = 0; i < mesh.indices[blend].count; i++) {
                const sward_packed_vertex *own = &mesh.vertices.items[mesh.indices[blend].items[i]];
                const sward_packed_vertex *next =
                    &mesh.vertices.items[mesh.indices[blend].items[i - i % 3 + (i + 1) % 3]];
                CHECK(!memcmp(own->materials, next->materials, 3));
                CHECK((own->materials[0] == own->materials[2]) == (blend == SWARD_PURE));
                CHECK(SWARD_PUSH(all, (corner){place_of(at, own), place_of(at, next), *own}));
            }
        }
    }
    sward_chunk_mesh_destroy(&mesh);
    sward_mesher_destroy(mesher);
    sward_volume_destroy(&volume);
    CHECK(all.count > 1000);
    return all;
}

static int compare_edges(const void *first, const void *second) {
    const corner *a = first;
    const corner *b = second;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    return (a->next_place > b->next_place) - (a->next_place < b->next_place);
}

/* A bar from end to end of the volume, along a line where chunks meet. */
static bool is_in_bar(int32_t x, int32_t y, int32_t z, uint32_t seed) {
    const int32_t at[3] = {x, y, z};
    return abs(at[seed % 3] - 32) < 5 && abs(at[(seed + 1) % 3] - 32) < 5;
}

static uint8_t noise(int32_t x, int32_t y, int32_t z, uint32_t seed) {
    return is_in_bar(x, y, z, seed) ? (uint8_t)scramble(x, y, z, seed) : 0;
}

static uint8_t at_threshold(int32_t x, int32_t y, int32_t z, uint32_t seed) {
    return (uint8_t)(SWARD_SOLID - 1 + (noise(x, y, z, seed) & 1));
}

/* Nearly every face is ambiguous, and many gradients vanish. */
static uint8_t chequers(int32_t x, int32_t y, int32_t z, uint32_t seed) {
    const bool is_flipped = scramble(x, y, z, seed) % 8 == 0;
    return is_in_bar(x, y, z, seed) && (x + y + z + is_flipped) % 2 ? UINT8_MAX : 0;
}

/* Rough ground, of which the mesher copies only a few rows. */
static uint8_t slope(int32_t x, int32_t y, int32_t z, uint32_t seed) {
    const int32_t depth = 32 - y + (x - z) * (int32_t)seed / 3;
    return (uint8_t)sward_clampi(100 + 12 * depth + (int32_t)(scramble(x, y, z, seed) % 32), 0,
                                 255);
}

/* Whole chunks of ground or air, so that the last is uniform if it has one material. */
static uint8_t blocks(int32_t x, int32_t y, int32_t z, uint32_t seed) {
    const bool is_last = x >= 32 && y >= 32 && z >= 32;
    return is_last || scramble(x / 32, y / 32, z / 32, seed) % 4 == 0 ? 200 : 0;
}

static density_rule *const random_rules[] = {noise, at_threshold, chequers, slope, blocks};

static uint8_t ball(int32_t x, int32_t y, int32_t z, uint32_t seed) {
    (void)seed;
    const double depth = 20 - sqrt((x - 31) * (x - 31) + (y - 33) * (y - 33) + (z - 30) * (z - 30));
    return (uint8_t)sward_clamp(SWARD_SOLID + depth * SWARD_DENSITY_PER_VOXEL, 0, 255);
}

/* Each edge comes once in each direction, and vertices at one place look the same. */
static void check_watertight(soup all) {
    qsort(all.items, all.count, sizeof(corner), compare_edges);
    for (size_t i = 0; i < all.count; i++) {
        const corner *edge = &all.items[i];
        const corner reverse = {.place = edge->next_place, .next_place = edge->place};
        CHECK(edge->place != edge->next_place);
        CHECK(bsearch(&reverse, all.items, all.count, sizeof(corner), compare_edges));
        if (!i || edge[-1].place != edge->place)
            continue;
        const sward_packed_vertex *a = &edge[-1].vertex;
        const sward_packed_vertex *b = &edge->vertex;
        CHECK(edge[-1].next_place != edge->next_place);
        CHECK(!memcmp(a->normal, b->normal, 3) && a->sun == b->sun && a->sky == b->sky);
        CHECK(a->materials[a->slot] == b->materials[b->slot]);
    }
}

TEST(random_volumes_are_watertight_and_agree_across_chunks) {
    for (uint32_t i = 0; i < SEEDS * SWARD_COUNT(random_rules); i++) {
        const soup all = mesh_all(random_rules[i / SEEDS], i % SEEDS);
        check_watertight(all);
        sward_free(all.items);
    }
}

TEST(the_noise_has_every_case) {
    bool is_seen[256] = {false};
    for (int32_t i = 0; i < 64 * 64 * 64; i++) {
        uint32_t solid = 0;
        for (int32_t c = 0; c < 8; c++)
            solid |= (uint32_t)(noise(i % 64 + c % 2, i / 64 % 64 + c / 2 % 2, i / 4096 + c / 4,
                                      0) >= SWARD_SOLID)
                     << c;
        is_seen[solid] = true;
    }
    CHECK(!memchr(is_seen, false, sizeof is_seen));
}

typedef struct voxel {
    uint8_t density, material;
} voxel;

static voxel voxel_at(const sward_volume *volume, sward_cell from, int32_t axis, int32_t steps) {
    const sward_cell at = {from.x + steps * (axis == 0), from.y + steps * (axis == 1),
                           from.z + steps * (axis == 2)};
    voxel found;
    sward_volume_read_row(volume, at, 1, &found.density, &found.material);
    return found;
}

static double fall_at(const sward_volume *volume, sward_cell at, int32_t axis) {
    return voxel_at(volume, at, axis, -1).density - voxel_at(volume, at, axis, 1).density;
}

static void check_vertex(const sward_volume *volume, sward_cell chunk,
                         const sward_packed_vertex *v) {
    enum { STEPS = SWARD_POSITION_STEPS };
    const int32_t axis = v->position[0] % STEPS ? 0 : v->position[1] % STEPS ? 1 : 2;
    const sward_cell low = {chunk.x * 32 + v->position[0] / STEPS,
                            chunk.y * 32 + v->position[1] / STEPS,
                            chunk.z * 32 + v->position[2] / STEPS};
    const sward_cell high = {low.x + (axis == 0), low.y + (axis == 1), low.z + (axis == 2)};
    const voxel near = voxel_at(volume, low, axis, 0);
    const voxel far = voxel_at(volume, low, axis, 1);
    const double share = (127.5 - near.density) / (far.density - near.density);
    CHECK_NEAR(v->position[axis] % STEPS, share * STEPS, 1);
    CHECK(v->slot < 3 && v->materials[0] <= v->materials[1] && v->materials[1] <= v->materials[2]);
    CHECK(v->materials[v->slot] == (near.density >= SWARD_SOLID ? near : far).material);
    CHECK(v->sun == UINT8_MAX && v->sky == UINT8_MAX);
    double fall[3];
    for (int32_t k = 0; k < 3; k++)
        fall[k] = (1 - share) * fall_at(volume, low, k) + share * fall_at(volume, high, k);
    const double length = hypot(hypot(fall[0], fall[1]), fall[2]);
    CHECK_NEAR(hypot(hypot(v->normal[0], v->normal[1]), v->normal[2]), 127, 1);
    for (int32_t k = 0; length > 0.1 && k < 3; k++)
        CHECK_NEAR(v->normal[k], 127 * fall[k] / length, 0.6);
    if (length == 0 && share == 0.5)
        CHECK(v->normal[axis] == (near.density > far.density ? 127 : -127));
}

static void check_all_used(const sward_chunk_mesh *mesh) {
    bool *is_used = calloc(mesh->vertices.count + 1, sizeof *is_used);
    CHECK(is_used);
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++) {
        for (size_t i = 0; i < mesh->indices[blend].count; i++) {
            CHECK(mesh->indices[blend].items[i] < mesh->vertices.count);
            is_used[mesh->indices[blend].items[i]] = true;
        }
    }
    CHECK(!memchr(is_used, false, mesh->vertices.count));
    free(is_used);
}

#define SAME_ITEMS(a, b)       \
    ((a).count == (b).count && \
     (!(a).count || !memcmp((a).items, (b).items, (a).count * sizeof *(a).items)))

/* The plain mesher is new, and the other has been used, so nothing may be left from a run. */
static void check_chunk(sward_mesher *mesher, const sward_volume *volume, sward_cell chunk) {
    sward_mesher *plain = sward_mesher_create();
    sward_chunk_mesh mesh = {0};
    sward_chunk_mesh twin = {0};
    CHECK(plain);
    sward_mesher_use_plain_c(plain);
    CHECK(sward_mesher_run(mesher, volume, chunk, &mesh, NULL));
    CHECK(sward_mesher_run(plain, volume, chunk, &twin, NULL));
    CHECK(SAME_ITEMS(mesh.vertices, twin.vertices));
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
        CHECK(SAME_ITEMS(mesh.indices[blend], twin.indices[blend]));
    check_all_used(&mesh);
    for (size_t i = 0; i < mesh.vertices.count; i++)
        check_vertex(volume, chunk, &mesh.vertices.items[i]);
    sward_chunk_mesh_destroy(&mesh);
    sward_chunk_mesh_destroy(&twin);
    sward_mesher_destroy(plain);
}

TEST(random_volumes_give_true_vertices_and_the_same_bytes_in_plain_c) {
    sward_mesher *mesher = sward_mesher_create();
    for (uint32_t i = 0; i < SEEDS * SWARD_COUNT(random_rules); i++) {
        sward_volume volume = volume_of(random_rules[i / SEEDS], i % SEEDS);
        for (size_t chunk = 0; chunk < 8; chunk++)
            check_chunk(mesher, &volume, sward_volume_chunk_at(&volume, chunk));
        sward_volume_destroy(&volume);
    }
    sward_mesher_destroy(mesher);
}

static uint8_t all_chequers(int32_t x, int32_t y, int32_t z, uint32_t seed) {
    (void)seed;
    return (x + y + z) % 2 ? UINT8_MAX : 0;
}

TEST(a_chunk_may_have_every_edge_crossed) {
    sward_mesher *mesher = sward_mesher_create();
    sward_volume volume = volume_of(all_chequers, 4);
    sward_chunk_mesh mesh = {0};
    for (size_t i = 0; i < 7; i++)
        *volume.chunks[i].voxels = *volume.chunks[7].voxels; /* which has no layer of air */
    check_chunk(mesher, &volume, (sward_cell){0, 0, 0});
    CHECK(sward_mesher_run(mesher, &volume, (sward_cell){0, 0, 0}, &mesh, NULL));
    CHECK(mesh.indices[SWARD_PURE].count + mesh.indices[SWARD_MIXED].count ==
          (size_t)12 * SWARD_CHUNK_VOXELS);
    sward_chunk_mesh_destroy(&mesh);
    sward_volume_destroy(&volume);
    sward_mesher_destroy(mesher);
}

TEST(signs_are_packed_from_any_bytes_at_any_alignment) {
    enum { ROWS = 32 };
    sward_sign_packer *const packers[] = {sward_signs_plain, SWARD_SIGNS_FASTEST};
    uint8_t bytes[(ROWS + 2) * SWARD_CHUNK];
    for (uint32_t seed = 0; seed < 64; seed++) {
        for (uint32_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)sward_hash(seed << 16 | i);
        const uint8_t *first = bytes + seed / 2;
        uint64_t masks[ROWS];
        packers[seed % 2]((sward_rows){first, SWARD_CHUNK},
                          (sward_rows){first + SWARD_CHUNK, SWARD_CHUNK}, ROWS, masks);
        for (size_t row = 0; row < ROWS; row++) {
            for (size_t x = 0; x <= SWARD_CHUNK; x++)
                CHECK((masks[row] >> x & 1) == (first[row * SWARD_CHUNK + x] >= SWARD_SOLID));
            CHECK(masks[row] >> (SWARD_CHUNK + 1) == (masks[row] >> SWARD_CHUNK & 1));
        }
    }
}

static sward_volume failing_volume;

static bool mesh_a_chunk(sward_error *error) {
    sward_mesher *mesher = sward_mesher_create();
    sward_chunk_mesh mesh = {0};
    const bool is_done =
        mesher ? sward_mesher_run(mesher, &failing_volume, (sward_cell){0, 0, 0}, &mesh, error)
               : SWARD_FAIL_MEMORY(error);
    CHECK(is_done == (mesh.vertices.count > 0) && is_done == (mesh.indices[SWARD_PURE].count > 0));
    sward_chunk_mesh_destroy(&mesh);
    sward_mesher_destroy(mesher);
    return is_done;
}

TEST(the_mesher_survives_running_out_of_memory) {
    failing_volume = volume_of(noise, 2);
    fail_each_allocation(mesh_a_chunk);
    sward_volume_destroy(&failing_volume);
}

TEST(a_ball_has_its_radius_normals_and_volume) {
    const double centre[3] = {31, 33, 30};
    soup all = mesh_all(ball, 4);
    double volume = 0;
    for (size_t i = 0; i < all.count; i += 3) {
        double p[3][3];
        for (int32_t k = 0; k < 9; k++)
            p[k / 3][k % 3] = coordinate(all.items[i + (size_t)k / 3].place, k % 3) - centre[k % 3];
        CHECK_NEAR(sqrt(p[0][0] * p[0][0] + p[0][1] * p[0][1] + p[0][2] * p[0][2]), 20, 0.04);
        for (int32_t k = 0; k < 3; k++) {
            CHECK_NEAR(all.items[i].vertex.normal[k] / 127.0, p[0][k] / 20, 0.03);
            volume +=
                p[0][k] *
                (p[1][(k + 1) % 3] * p[2][(k + 2) % 3] - p[1][(k + 2) % 3] * p[2][(k + 1) % 3]) / 6;
        }
    }
    CHECK_NEAR(volume, 4.0 / 3 * SWARD_PI * 8000, 100); /* positive, so the faces look out */
    sward_free(all.items);
}

TEST(a_ball_casts_a_shadow) {
    sward_volume volume = volume_of(ball, 0);
    sward_daylight light = light_of(&volume, (sward_cell){0, 0, 0}, (float[3]){0, 1, 0});
    CHECK(sward_sun_seen(&light, (float[3]){31, 2, 30}) == 0);
    CHECK(sward_sun_seen(&light, (float[3]){2, 2, 30}) == 1);
    sward_daylight_destroy(&light);
    sward_volume_destroy(&volume);
}

TEST(a_heightmap_pixel_is_a_column) {
    uint16_t pixels[40 * 50];
    for (size_t z = 0; z < 50; z++)
        for (size_t x = 0; x < 40; x++)
            pixels[z * 40 + x] = (uint16_t)(x * 1000 + z * 100);
    sward_world world = world_of_heights((sward_grey_image){pixels, 40, 50}, 65.535F);
    sward_accessor ground = {.world = &world};
    for (int32_t z = 0; z < 50; z++) {
        for (int32_t x = 0; x < 40; x++) {
            const float top[3] = {(float)(x - world.origin.x),
                                  (float)(x - world.origin.y) + (float)z / 10,
                                  (float)(z - world.origin.z)};
            CHECK_NEAR(sward_accessor_clearance(&ground, top), 0, 0.02);
        }
    }
    sward_accessor_close(&ground);
    sward_world_release(&world);
}

TEST(batches_keep_every_triangle_within_16_bits) {
    enum { COUNT = 300000 };
    uint32_t *indices = malloc(COUNT * sizeof *indices);
    CHECK(indices);
    for (uint32_t i = 0; i < COUNT; i++)
        indices[i] = sward_hash(i) % 150000;
    sward_batcher batch = {0};
    for (size_t at = 0; at < COUNT; at += batch.indices.count) {
        CHECK(sward_batch_take(&batch, indices + at, COUNT - at, SWARD_BATCH_MAX_VERTICES));
        CHECK(batch.indices.count && batch.indices.count % 3 == 0 && batch.vertices.count <= 65535);
        for (size_t i = 0; i < batch.indices.count; i++)
            CHECK(batch.vertices.items[batch.indices.items[i]] == indices[at + i]);
    }
    sward_batcher_destroy(&batch);
    free(indices);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_volumes_are_watertight_and_agree_across_chunks),
        cmocka_unit_test(the_noise_has_every_case),
        cmocka_unit_test(random_volumes_give_true_vertices_and_the_same_bytes_in_plain_c),
        cmocka_unit_test(a_chunk_may_have_every_edge_crossed),
        cmocka_unit_test(signs_are_packed_from_any_bytes_at_any_alignment),
        cmocka_unit_test(the_mesher_survives_running_out_of_memory),
        cmocka_unit_test(a_ball_has_its_radius_normals_and_volume),
        cmocka_unit_test(a_ball_casts_a_shadow),
        cmocka_unit_test(a_heightmap_pixel_is_a_column),
        cmocka_unit_test(batches_keep_every_triangle_within_16_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
