#include "lib/mesh/batches.h"
#include "lib/voxel/daylight.h"
#include "lib/voxel/heightmap.h"
#include "lib/voxel/landscape.h"
#include "support.h"

enum { AIR_MATERIAL = 99 };

typedef uint8_t density_rule(int32_t x, int32_t y, int32_t z);

/* A triangle's corner, with its place in the whole volume packed into one number. */
typedef struct corner {
    uint64_t place, next_place;
    sward_voxel_vertex vertex;
} corner;

typedef SWARD_ARRAY(corner) soup;

static sward_volume volume_of(density_rule *rule) {
    sward_volume volume;
    sward_voxels *voxels = malloc(sizeof *voxels);
    CHECK(voxels &&
          sward_volume_create((sward_cell){2, 2, 2}, (sward_cell){0, 0, 0}, &volume, NULL));
    for (size_t chunk = 0; chunk < 8; chunk++) {
        const sward_cell at = sward_volume_chunk_at(&volume, chunk);
        for (int32_t i = 0; i < SWARD_CHUNK_VOXELS; i++) {
            voxels->density[i] =
                rule(at.x * 32 + i % 32, at.y * 32 + i / 32 % 32, at.z * 32 + i / 1024);
            voxels->material[i] =
                voxels->density[i] >= SWARD_SOLID ? sward_hash((uint32_t)i) % 5 : AIR_MATERIAL;
        }
        CHECK(sward_volume_store(&volume, at, voxels, NULL));
    }
    free(voxels);
    return volume;
}

static uint64_t place_of(sward_cell chunk, const sward_voxel_vertex *vertex) {
    const uint64_t span = (uint64_t)SWARD_CHUNK * SWARD_POSITION_STEPS;
    return (chunk.x * span + vertex->position[0]) | (chunk.y * span + vertex->position[1]) << 20 |
           (chunk.z * span + vertex->position[2]) << 40;
}

static double coordinate(uint64_t place, int32_t axis) {
    return (double)(place >> 20 * axis & 0xfffff) / SWARD_POSITION_STEPS;
}

static soup mesh_all(density_rule *rule) {
    sward_volume volume = volume_of(rule);
    sward_mesher *mesher = sward_mesher_create();
    sward_chunk_mesh mesh = {0};
    soup all = {0};
    for (size_t chunk = 0; chunk < 8; chunk++) {
        const sward_cell at = sward_volume_chunk_at(&volume, chunk);
        CHECK(sward_mesher_run(mesher, &volume, at, &mesh, NULL));
        sward_daylight_bake(&volume, at, (float[3]){0.6F, 0.8F, 0}, &mesh);
        for (size_t blend = 0; blend < SWARD_BLENDS; blend++) {
            for (size_t i = 0; i < mesh.indices[blend].count; i++) {
                const sward_voxel_vertex *own = &mesh.vertices.items[mesh.indices[blend].items[i]];
                const sward_voxel_vertex *next =
                    &mesh.vertices.items[mesh.indices[blend].items[i - i % 3 + (i + 1) % 3]];
                CHECK(!memcmp(own->materials, next->materials, 3) &&
                      own->materials[2] != AIR_MATERIAL);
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

/* Pure noise, which has all 256 cases, in a box across the corner where eight chunks meet. */
static uint8_t noise(int32_t x, int32_t y, int32_t z) {
    const bool is_inside = abs(x - 32) < 11 && abs(y - 32) < 11 && abs(z - 32) < 11;
    return is_inside ? (uint8_t)sward_hash((uint32_t)(x + 64 * y + 4096 * z)) : 0;
}

static uint8_t ball(int32_t x, int32_t y, int32_t z) {
    const double depth = 20 - sqrt((x - 31) * (x - 31) + (y - 33) * (y - 33) + (z - 30) * (z - 30));
    return (uint8_t)sward_clamp(SWARD_SOLID + depth * SWARD_DENSITY_PER_VOXEL, 0, 255);
}

TEST(noise_is_watertight_and_agrees_across_chunks) {
    soup all = mesh_all(noise);
    qsort(all.items, all.count, sizeof(corner), compare_edges);
    for (size_t i = 0; i < all.count; i++) {
        const corner *edge = &all.items[i];
        const corner reverse = {.place = edge->next_place, .next_place = edge->place};
        CHECK(bsearch(&reverse, all.items, all.count, sizeof(corner), compare_edges));
        if (!i || edge[-1].place != edge->place)
            continue;
        const sward_voxel_vertex *a = &edge[-1].vertex;
        const sward_voxel_vertex *b = &edge->vertex;
        CHECK(edge[-1].next_place != edge->next_place);
        CHECK(!memcmp(a->normal, b->normal, 3) && a->sun == b->sun && a->sky == b->sky);
        CHECK(a->materials[a->slot] == b->materials[b->slot]);
    }
    sward_free(all.items);
}

TEST(a_ball_has_its_radius_normals_and_volume) {
    const double centre[3] = {31, 33, 30};
    soup all = mesh_all(ball);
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
    sward_volume volume = volume_of(ball);
    const float overhead[3] = {0, 1, 0};
    CHECK(sward_sun_seen(&volume, (float[3]){31, 2, 30}, overhead) == 0);
    CHECK(sward_sun_seen(&volume, (float[3]){60, 2, 30}, overhead) == 1);
    sward_volume_destroy(&volume);
}

static float clearance_at(const sward_volume *volume, float x, float y, float z) {
    return sward_volume_clearance(volume, (float[3]){x - (float)volume->origin.x,
                                                     y - (float)volume->origin.y,
                                                     z - (float)volume->origin.z});
}

TEST(a_heightmap_pixel_is_a_column) {
    uint16_t pixels[40 * 50];
    for (size_t z = 0; z < 50; z++)
        for (size_t x = 0; x < 40; x++)
            pixels[z * 40 + x] = (uint16_t)(x * 1000 + z * 100);
    sward_volume volume;
    const sward_heightmap map = {&(sward_grey_image){pixels, 40, 50}, 65.535F, NULL, 16,
                                 sward_height_rules_defaults()};
    CHECK(sward_heightmap_build(&map, (sward_progress){0}, &volume, NULL));
    for (int32_t z = 0; z < 50; z++)
        for (int32_t x = 0; x < 40; x++)
            CHECK_NEAR(clearance_at(&volume, (float)x, (float)x + (float)z / 10, (float)z), 0,
                       0.02);
    sward_volume_destroy(&volume);
}

TEST(the_island_has_ground_over_air_at_its_arch_and_cave) {
    for (uint32_t seed = 1; seed <= 2; seed++) {
        sward_volume volume;
        CHECK(sward_landscape_build(&(sward_landscape){seed, 16}, (sward_progress){0}, &volume,
                                    NULL));
        CHECK(clearance_at(&volume, 227, 8, 208) > 1 && clearance_at(&volume, 227, 24, 208) < -1);
        CHECK(clearance_at(&volume, 190, 8, 165) > 1 && clearance_at(&volume, 190, 23, 165) < -1);
        sward_volume_destroy(&volume);
    }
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
        cmocka_unit_test(noise_is_watertight_and_agrees_across_chunks),
        cmocka_unit_test(a_ball_has_its_radius_normals_and_volume),
        cmocka_unit_test(a_ball_casts_a_shadow),
        cmocka_unit_test(a_heightmap_pixel_is_a_column),
        cmocka_unit_test(the_island_has_ground_over_air_at_its_arch_and_cave),
        cmocka_unit_test(batches_keep_every_triangle_within_16_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
