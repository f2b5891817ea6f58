/* Where plants grow, on meshes of ground whose height is known, and the shade of their trees. */
#include "lib/base/fail.h"
#include "lib/voxel/canopy.h"
#include "support.h"

enum { SIDE = SWARD_CHUNK + 1, FLOOR = 8, FAR = 1 << 20 };

/* A plane that rises along x from FLOOR cells, with a block of ground raised on it. */
typedef struct ground {
    sward_world_material material;
    float slope, bump;
    uint8_t shade; /* how much of the sky is hidden */
    bool is_ceiling;
} ground;

static bool is_on_bump(float x, float z) {
    return x >= 8 && x <= 16 && z >= 8 && z <= 16;
}

static sward_chunk_mesh mesh_of(ground g) {
    static const uint32_t corners[] = {0, SIDE, 1, 1, SIDE, SIDE + 1};
    sward_chunk_mesh mesh = {0};
    const float up = (g.is_ceiling ? -127.0F : 127.0F) / hypotf(1, g.slope);
    const uint8_t material = (uint8_t)g.material;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint32_t x = i % SIDE;
        const uint32_t z = i / SIDE;
        const float y = FLOOR + g.slope * (float)x + (is_on_bump((float)x, (float)z) ? g.bump : 0);
        const sward_packed_vertex vertex = {{(uint16_t)(x * SWARD_POSITION_STEPS),
                                             (uint16_t)(y * SWARD_POSITION_STEPS),
                                             (uint16_t)(z * SWARD_POSITION_STEPS)},
                                            UINT8_MAX,
                                            (uint8_t)(UINT8_MAX - g.shade),
                                            {(int8_t)(-g.slope * up), (int8_t)up},
                                            .materials = {material, material, material}};
        CHECK(SWARD_PUSH(mesh.vertices, vertex));
        for (size_t k = 0; x < SWARD_CHUNK && z < SWARD_CHUNK && k < 6; k++)
            CHECK(SWARD_PUSH(mesh.indices[SWARD_PURE], i + corners[g.is_ceiling ? 5 - k : k]));
    }
    return mesh;
}

static sward_scatter_plan usual_plan(void) {
    sward_scatter_plan plan = {1, .cover = 1};
    for (size_t i = 0; i < SWARD_MAX_MATERIALS; i++)
        plan.likeness[i] = (uint8_t)(i % SWARD_STOCK_MATERIALS);
    return plan;
}

static sward_plants scatter(sward_scatter_plan plan, ground g, int32_t level, sward_cell corner) {
    sward_chunk_mesh mesh = mesh_of(g);
    sward_plants plants = {0};
    CHECK(sward_scatter(&plan, &mesh, level, corner, &plants));
    sward_chunk_mesh_destroy(&mesh);
    return plants;
}

/* Of the species from `first` to `last`, over 8 by 8 chunks. */
static size_t census(sward_scatter_plan plan, ground g, sward_species first, sward_species last) {
    size_t count = 0;
    for (int32_t i = 0; i < 64; i++) {
        sward_plants plants = scatter(plan, g, 0, (sward_cell){i % 8 * 96, 0, i / 8 * 96});
        for (size_t k = 0; k < plants.count; k++)
            count += plants.items[k].species >= first && plants.items[k].species <= last;
        sward_plants_destroy(&plants);
    }
    return count;
}

static size_t census_of_all(sward_scatter_plan plan, ground g) {
    return census(plan, g, 0, SWARD_OWN_PLANT);
}

TEST(the_material_chooses_what_grows) {
    const sward_scatter_plan plan = usual_plan();
    const ground grass = {.material = SWARD_MATERIAL_GRASS};
    const ground meadow = {.material = SWARD_MATERIAL_MEADOW};
    const ground rock = {.material = SWARD_MATERIAL_ROCK};
    const ground clay = {.material = SWARD_MATERIAL_CLAY};
    for (sward_species species = 0; species < SWARD_OWN_PLANT; species++) {
        const bool is_dry = species == SWARD_CACTUS || species == SWARD_SAGEBRUSH;
        CHECK(census(plan, is_dry ? clay : grass, species, species) > 10);
    }
    CHECK(!census(plan, grass, SWARD_CACTUS, SWARD_CACTUS));
    CHECK(!census(plan, clay, SWARD_BROADLEAF, SWARD_CONIFER));
    CHECK(census(plan, meadow, SWARD_DAISY, SWARD_LUPIN) >
          3 * census(plan, grass, SWARD_DAISY, SWARD_LUPIN));
    CHECK(census_of_all(plan, rock) == census(plan, rock, SWARD_STONE, SWARD_STONE));
    CHECK(!census_of_all(plan, (ground){.material = SWARD_MATERIAL_ICE}));
}

TEST(nothing_grows_on_cliffs_or_ceilings_in_caves_or_under_the_sea) {
    sward_scatter_plan plan = usual_plan();
    CHECK(census(plan, (ground){.slope = 1}, SWARD_GRASS, SWARD_GRASS) > 1000);
    CHECK(!census(plan, (ground){.slope = 1}, SWARD_BROADLEAF, SWARD_CONIFER));
    CHECK(!census_of_all(plan, (ground){.slope = 1.3F}));
    CHECK(!census_of_all(plan, (ground){.is_ceiling = true}));
    CHECK(!census_of_all(plan, (ground){.shade = 200}));
    plan.sea_level = FLOOR + 0.5F;
    CHECK(census_of_all(plan, (ground){0}) > 1000);
    plan.has_sea = true;
    CHECK(!census_of_all(plan, (ground){0}));
}

TEST(the_users_own_keeps_to_its_spacing_material_and_slope) {
    sward_scatter_plan plan = {.own = {0.5F, 100, 0.9F, {[SWARD_MATERIAL_SNOW] = true}}};
    /* Some of these seeds fall on edges, where both triangles or neither might take them. */
    assert_int_equal(census_of_all(plan, (ground){.material = SWARD_MATERIAL_SNOW}), 64 * 64 * 64);
    CHECK(!census_of_all(plan, (ground){SWARD_MATERIAL_SNOW, .slope = 0.6F}));
    CHECK(!census_of_all(plan, (ground){.material = SWARD_MATERIAL_GRASS}));
}

static const sward_plant *find(const sward_plants *plants, float x, float z, uint8_t species) {
    for (const sward_plant *each = plants->items; each < SWARD_END(*plants); each++) {
        const sward_vec3 root = sward_plant_root(plants, each);
        if (root.x == x && root.z == z && each->species == species)
            return each;
    }
    return NULL;
}

static void check_level(int32_t level, sward_cell corner) {
    const uint8_t shown_from = sward_range_class((float)(SWARD_PLANT_DETAIL / 2 << level));
    sward_plants coarse = scatter(usual_plan(), (ground){0}, level,
                                  (sward_cell){corner.x, FLOOR - (FLOOR << level), corner.z});
    size_t all = 0;
    size_t kept = 0;
    for (int32_t i = 0; i < 1 << 2 * level; i++) {
        const int32_t x = i % (1 << level) * SWARD_CHUNK;
        const int32_t z = (i >> level) * SWARD_CHUNK;
        sward_plants fine =
            scatter(usual_plan(), (ground){0}, 0, (sward_cell){corner.x + x, 0, corner.z + z});
        for (const sward_plant *each = fine.items; each < SWARD_END(fine); each++) {
            const sward_vec3 root = sward_plant_root(&fine, each);
            const sward_plant *twin =
                find(&coarse, root.x + (float)x, root.z + (float)z, each->species);
            CHECK(twin ? twin->size == each->size && twin->random == each->random &&
                             twin->range == each->range
                       : each->range < shown_from);
            kept += twin != NULL;
        }
        all += fine.count;
        sward_plants_destroy(&fine);
    }
    CHECK(kept == coarse.count && kept > 10 && kept < all / 10);
    sward_plants_destroy(&coarse);
}

TEST(a_coarse_level_has_the_long_range_plants_in_the_same_places) {
    for (int32_t level = 1; level <= 3; level++) {
        check_level(level, (sward_cell){-256, 0, 0});
        check_level(level, (sward_cell){FAR, 0, -FAR});
    }
}

TEST(plants_rise_with_the_ground_and_the_others_stay) {
    sward_plants before = scatter(usual_plan(), (ground){0}, 0, (sward_cell){0});
    sward_plants after = scatter(usual_plan(), (ground){.bump = 0.5F}, 0, (sward_cell){0});
    size_t risen = 0;
    CHECK(after.key != before.key);
    for (const sward_plant *each = before.items; each < SWARD_END(before); each++) {
        const sward_vec3 root = sward_plant_root(&before, each);
        const sward_plant *twin = find(&after, root.x, root.z, each->species);
        CHECK(root.y == FLOOR);
        if (is_on_bump(root.x, root.z))
            risen += twin && sward_plant_root(&after, twin).y == FLOOR + 0.5F;
        else if (root.x > 17 || root.z > 17)
            CHECK(twin && !memcmp(twin, each, sizeof *twin));
    }
    CHECK(risen > 40);
    sward_plants_destroy(&before);
    sward_plants_destroy(&after);
}

/* Level grass, at FLOOR in the middle chunk of three by three. False when memory runs out. */
static bool shade_lawn(sward_cell corner, sward_chunk_mesh *mesh, sward_plants *plants) {
    static sward_voxels voxels;
    for (size_t i = 0; i < SWARD_CHUNK_VOXELS; i++) {
        const int32_t depth = FLOOR - (int32_t)(i / SWARD_CHUNK % SWARD_CHUNK);
        voxels.density[i] = (uint8_t)fmin(fmax(SWARD_SOLID + 32 * depth, 0), UINT8_MAX);
    }
    sward_chunk chunks[9];
    for (size_t i = 0; i < SWARD_COUNT(chunks); i++)
        chunks[i] = (sward_chunk){.voxels = &voxels};
    const sward_volume volume = {chunks, .size = {3, 1, 3}};
    const sward_scatter_plan plan = usual_plan();
    return sward_scatter(&plan, mesh, 0, corner, plants) &&
           sward_canopy_shade(&plan, &volume, (sward_cell){1, 0, 1}, (float[3]){0.6F, 0.8F, 0},
                              mesh, plants);
}

TEST(a_tree_shades_the_ground_away_from_the_sun_with_no_seam_between_chunks) {
    size_t trees = 0;
    size_t shaded_seams = 0;
    sward_chunk_mesh last = {0};
    for (int32_t i = 0; i < 24; i++) {
        sward_chunk_mesh mesh = mesh_of((ground){0});
        sward_plants plants = {0};
        CHECK(shade_lawn((sward_cell){i * SWARD_CHUNK, 0, 0}, &mesh, &plants));
        for (const sward_plant *each = plants.items; each < SWARD_END(plants); each++) {
            const sward_vec3 root = sward_plant_root(&plants, each);
            if (each->species != SWARD_BROADLEAF || root.x < 6)
                continue;
            CHECK(mesh.vertices.items[(size_t)root.z * SIDE + (size_t)root.x - 5].sun < 100);
            trees++;
        }
        for (size_t z = 0; i && z < SIDE; z++) {
            const uint8_t sun = mesh.vertices.items[z * SIDE].sun;
            CHECK_NEAR(sun, last.vertices.items[z * SIDE + SWARD_CHUNK].sun, 1);
            shaded_seams += sun < 128;
        }
        sward_plants_destroy(&plants);
        sward_chunk_mesh_destroy(&last);
        last = mesh;
    }
    sward_chunk_mesh_destroy(&last);
    CHECK(trees > 10);
    assert_in_range(shaded_seams, 30, 16 * SIDE);
}

static sward_chunk_mesh lawn;

static bool scatter_and_shade(sward_error *error) {
    sward_plants plants = {0};
    const bool made = shade_lawn((sward_cell){64, 0, 64}, &lawn, &plants);
    sward_plants_destroy(&plants);
    return made || SWARD_FAIL_MEMORY(error);
}

TEST(any_allocation_may_fail) {
    lawn = mesh_of((ground){0});
    fail_each_allocation(scatter_and_shade);
    sward_chunk_mesh_destroy(&lawn);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_material_chooses_what_grows),
        cmocka_unit_test(nothing_grows_on_cliffs_or_ceilings_in_caves_or_under_the_sea),
        cmocka_unit_test(the_users_own_keeps_to_its_spacing_material_and_slope),
        cmocka_unit_test(a_coarse_level_has_the_long_range_plants_in_the_same_places),
        cmocka_unit_test(plants_rise_with_the_ground_and_the_others_stay),
        cmocka_unit_test(a_tree_shades_the_ground_away_from_the_sun_with_no_seam_between_chunks),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
