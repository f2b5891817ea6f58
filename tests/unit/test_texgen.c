/* The generators' own formulas, strides and re-boxing. GL's five modes are judged by GL itself, in
 * tests/render/test_texgen.py. */
#include "support.h"

#include <float.h>

#include "lib/base/space.h"
#include "sward/texgen.h"

static const double SLACK = 1e-6;

static void generate(const sward_texgen *texgen, sward_vec3 position, sward_vec3 normal,
                     float strq[4]) {
    float vertex[6];
    sward_vec3_store(position, vertex);
    sward_vec3_store(normal, vertex + 3);
    sward_texgen_apply(texgen, 1, vertex, 0, vertex + 3, 0, strq, 0, 4);
}

TEST(each_mode_gives_what_geometry_says) {
    static const struct {
        sward_texgen_mode mode;
        sward_vec3 position, normal;
        float strq[4];
    } cases[] = {
        {SWARD_TEXGEN_OBJECT, {2, 3, 4}, {0, 0, 0}, {2, 3, 0, 1}},
        {SWARD_TEXGEN_SPHERE, {0, 0, -5}, {0, 0, 2}, {0.5F, 0.5F, 0, 1}},
        {SWARD_TEXGEN_CYLINDRICAL, {0, 0.5F, 3}, {0, 0, 0}, {0.5F, 1, 0, 1}},
        {SWARD_TEXGEN_CYLINDRICAL, {3, -0.5F, 0}, {0, 0, 0}, {0.75F, 0, 0, 1}},
        {SWARD_TEXGEN_SPHERICAL, {-2, 2, 0}, {0, 0, 0}, {0.25F, 0.75F, 0, 1}},
        {SWARD_TEXGEN_SPHERICAL, {-0.0F, -7, -0.0F}, {0, 0, 0}, {0.5F, 0, 0, 1}},
        {SWARD_TEXGEN_PROJECTOR, {-1, 1, 0}, {0, 0, 0}, {0, 1, 0.5F, 1}},
        {SWARD_TEXGEN_TRIPLANAR, {2, 3, 4}, {5, 1, 1}, {-4, 4, 0, 1}},
        {SWARD_TEXGEN_TRIPLANAR, {2, 3, 4}, {1, -1, 1}, {-2, -3, 0, 1}},
        {SWARD_TEXGEN_TRIPLANAR, {2, 3, 4}, {1, 0, 1}, {2, 4, 0, 1}},
    };
    for (size_t i = 0; i < SWARD_COUNT(cases); i++) {
        const sward_texgen texgen = sward_texgen_defaults(cases[i].mode);
        float made[4];
        generate(&texgen, cases[i].position, cases[i].normal, made);
        for (size_t k = 0; k < 4; k++)
            CHECK_NEAR(made[k], cases[i].strq[k], SLACK);
    }
}

TEST(zero_normals_and_flat_matrices_give_numbers) {
    static const sward_vec3 vectors[] = {{0, 0, 0}, {0, 0, -1}, {1, 0, 0}, {1e-40F, 0, 0}};
    static const float scales[] = {0, 1e-42F, 1e-20F, 1, 1e30F};
    for (sward_texgen_mode mode = 0; mode <= SWARD_TEXGEN_TRIPLANAR; mode++) {
        for (size_t i = 0; i < SWARD_COUNT(scales) << 4; i++) {
            sward_texgen texgen = sward_texgen_defaults(mode);
            for (size_t axis = 0; axis < 4; axis++)
                texgen.matrix[5 * axis] = i >> axis & 1 ? scales[i >> 4] : 1;
            for (size_t k = 0; k < SWARD_COUNT(vectors) * SWARD_COUNT(vectors); k++) {
                float made[4];
                generate(&texgen, vectors[k / SWARD_COUNT(vectors)],
                         vectors[k % SWARD_COUNT(vectors)], made);
                CHECK(isfinite(made[0] + made[1] + made[2] + made[3]));
            }
        }
    }
}

TEST(an_odd_stride_works_and_spares_the_bytes_between) {
    enum { COUNT = 5, NORMAL_AT = 12, ST_AT = 24, SPARE_AT = 32, STRIDE = 33, FILLER = 0xa5 };
    const sward_texgen texgen = sward_texgen_defaults(SWARD_TEXGEN_SPHERE);
    const float low[] = {-1, 2};
    const float high[] = {1, 5};
    float vertices[COUNT][6];
    float wanted[COUNT][2];
    uint8_t *bytes = malloc((size_t)COUNT * STRIDE);
    CHECK(bytes);
    memset(bytes, FILLER, (size_t)COUNT * STRIDE);
    uint32_t seed = 1;
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t k = 0; k < 6; k++)
            vertices[i][k] = (float)random_share(&seed) - 0.5F;
        memcpy(bytes + i * STRIDE, vertices[i], sizeof *vertices);
    }
    sward_texgen_apply(&texgen, COUNT, *vertices, sizeof *vertices, *vertices + 3, sizeof *vertices,
                       *wanted, sizeof *wanted, 2);
    sward_texgen_rebox(*wanted, COUNT, sizeof *wanted, 2, low, high);
    sward_texgen_apply(&texgen, COUNT, (float *)bytes, STRIDE, (float *)(bytes + NORMAL_AT), STRIDE,
                       (float *)(bytes + ST_AT), STRIDE, 2);
    sward_texgen_rebox((float *)(bytes + ST_AT), COUNT, STRIDE, 2, low, high);
    for (size_t i = 0; i < COUNT; i++) {
        assert_memory_equal(bytes + i * STRIDE, vertices[i], sizeof *vertices);
        assert_memory_equal(bytes + i * STRIDE + ST_AT, wanted[i], sizeof *wanted);
        assert_int_equal(bytes[i * STRIDE + SPARE_AT], FILLER);
    }
    free(bytes);
}

TEST(reboxing_reaches_both_ends) {
    static const struct {
        float values[3], low, high, wanted[3];
    } cases[] = {
        {{-3, -2.5F, -1}, 0, 1, {0, 0.25F, 1}},
        {{0, 1, 4}, 1, 2, {1, 1.25F, 2}},
        {{7, 7, 7}, 2, 4, {3, 3, 3}},
        {{0, 1, 4}, 1, -1, {1, 0.5F, -1}},
        {{-FLT_MAX, 0, FLT_MAX}, 0, 1, {0, 0.5F, 1}},
        {{0, FLT_TRUE_MIN, 0}, 0.1F, 0.7F, {0.1F, 0.7F, 0.1F}},
        {{1, INFINITY, 3}, 0, 1, {0, INFINITY, 1}},
    };
    for (size_t i = 0; i < SWARD_COUNT(cases); i++) {
        float values[3];
        memcpy(values, cases[i].values, sizeof values);
        sward_texgen_rebox(values, 3, sizeof *values, 1, &cases[i].low, &cases[i].high);
        assert_memory_equal(values, cases[i].wanted, sizeof values);
    }
}

TEST(each_component_has_its_own_box) {
    float values[2][4] = {{1, 30, 5, -2}, {2, 10, 5, -8}};
    const float wanted[2][4] = {{0, 3, 4.5F, 7}, {1, 2, 4.5F, 6}};
    sward_texgen_rebox(*values, 2, sizeof *values, 4, (float[]){0, 2, 4, 6}, (float[]){1, 3, 5, 7});
    assert_memory_equal(values, wanted, sizeof values);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_gives_what_geometry_says),
        cmocka_unit_test(zero_normals_and_flat_matrices_give_numbers),
        cmocka_unit_test(an_odd_stride_works_and_spares_the_bytes_between),
        cmocka_unit_test(reboxing_reaches_both_ends),
        cmocka_unit_test(each_component_has_its_own_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
