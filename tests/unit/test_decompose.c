#include <float.h>

#include "lib/base/decompose.h"
#include "lib/base/number.h"
#include "lib/base/short_float.h"
#include "support.h"

static sward_vec3 random_vector(uint32_t *seed) {
    float xyz[3];
    for (size_t i = 0; i < 3; i++)
        xyz[i] = (float)(2 * random_share(seed) - 1);
    return sward_vec3_of(xyz);
}

static sward_transform recomposed(const sward_transform *a) {
    const sward_placement p = sward_transform_decompose(a);
    CHECK_NEAR(hypotf(sward_vec3_length(sward_vec3_of(p.turn)), p.turn[3]), 1, 1e-6);
    return sward_transform_compose(p.move, p.turn, p.scale);
}

static void check_same(const sward_transform *a, const sward_transform *b) {
    float matrices[2][16];
    sward_transform_store(a, matrices[0]);
    sward_transform_store(b, matrices[1]);
    for (size_t i = 0; i < 16; i++)
        CHECK_NEAR(matrices[0][i], matrices[1][i], 1e-5);
}

TEST(a_placement_comes_back_with_any_axes_flat) {
    uint32_t seed = 1;
    for (uint32_t i = 0; i < 2000; i++) {
        const sward_vec3 axis = random_vector(&seed);
        const sward_vec3 size = random_vector(&seed);
        const float turn[4] = {axis.x, axis.y, axis.z, i % 3 ? (float)random_share(&seed) : 0};
        const sward_vec3 scale = {i & 1 ? size.x : 0, i & 2 ? size.y : 0, i & 4 ? size.z : 0};
        const sward_transform a = sward_transform_compose(random_vector(&seed), turn, scale);
        const sward_transform back = recomposed(&a);
        sward_transform halves[2];
        CHECK(!sward_transform_unshear(&a, &halves[0], &halves[1]));
        check_same(&back, &a);
    }
}

TEST(a_shear_is_two_placements) {
    uint32_t seed = 2;
    for (uint32_t i = 0; i < 2000; i++) {
        sward_vec3 columns[4];
        for (size_t k = 0; k < 4; k++)
            columns[k] = random_vector(&seed);
        const sward_transform a = {columns[0], columns[i % 5 != 0], columns[i % 3], columns[3]};
        sward_transform outer;
        sward_transform inner;
        CHECK(sward_transform_unshear(&a, &outer, &inner));
        outer = recomposed(&outer);
        inner = recomposed(&inner);
        const sward_transform back = sward_transform_product(&outer, &inner);
        check_same(&back, &a);
    }
}

TEST(short_floats_read_back) {
    uint32_t seed = 3;
    for (int32_t i = 0; i < 20000; i++) {
        const float value = ldexpf(random_vector(&seed).x, i % 270 - 143);
        CHECK((float)sward_short_float(value) == value);
    }
    CHECK((float)sward_short_float(FLT_MAX) == FLT_MAX);
    const sward_number_text tenth = sward_number_write(sward_short_float(-0.1F));
    assert_string_equal(tenth.text, "-0.1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_placement_comes_back_with_any_axes_flat),
        cmocka_unit_test(a_shear_is_two_placements),
        cmocka_unit_test(short_floats_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
