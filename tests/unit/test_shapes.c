#include "lib/base/fail.h"
#include "lib/base/scalar.h"
#include "lib/model/shapes.h"
#include "support.h"

static sward_primitive built(sward_solid solid) {
    sward_primitive p;
    CHECK(sward_solid_build(solid, &p));
    CHECK(p.index_count > 0 && p.material == SWARD_NONE);
    return p;
}

static sward_vec3 corner_of(const sward_primitive *p, sward_attribute attribute, size_t corner) {
    return sward_vec3_of(sward_primitive_corner(p, attribute, corner));
}

typedef struct edge {
    sward_vec3 from, to;
} edge;

static int compare_edges(const void *a, const void *b) {
    float values[2][6];
    memcpy(values[0], a, sizeof(edge));
    memcpy(values[1], b, sizeof(edge));
    for (size_t i = 0; i < 6; i++)
        if (values[0][i] != values[1][i])
            return values[0][i] < values[1][i] ? -1 : 1;
    return 0;
}

TEST(every_edge_of_a_solid_is_met_exactly_by_one_other) {
    for (sward_solid solid = 0; solid < SWARD_PLANE; solid++) {
        sward_primitive p = built(solid);
        edge *edges = sward_alloc(p.index_count, sizeof *edges);
        CHECK(edges);
        for (size_t i = 0; i < p.index_count; i++)
            edges[i] = (edge){corner_of(&p, SWARD_POSITION, i),
                              corner_of(&p, SWARD_POSITION, i / 3 * 3 + (i + 1) % 3)};
        qsort(edges, p.index_count, sizeof *edges, compare_edges);
        for (size_t i = 0; i < p.index_count; i++) {
            const edge back = {edges[i].to, edges[i].from};
            CHECK(bsearch(&back, edges, p.index_count, sizeof *edges, compare_edges));
            CHECK(i == 0 || compare_edges(&edges[i - 1], &edges[i]) != 0);
        }
        sward_free(edges);
        sward_primitive_destroy(&p);
    }
}

TEST(areas_and_volumes_are_those_of_the_true_shapes) {
    const double tube = 0.34;
    const double ring = 2 * SWARD_PI * (1 - tube);
    const struct {
        sward_solid solid;
        double area, volume;
    } truths[] = {{SWARD_SPHERE, 4 * SWARD_PI, 4 * SWARD_PI / 3},
                  {SWARD_CUBE, 24, 8},
                  {SWARD_CYLINDER, 6 * SWARD_PI, 2 * SWARD_PI},
                  {SWARD_TORUS, ring * 2 * SWARD_PI * tube, ring * SWARD_PI * tube * tube},
                  {SWARD_PLANE, 4, 0}};
    for (size_t i = 0; i < SWARD_COUNT(truths); i++) {
        sward_primitive p = built(truths[i].solid);
        double area = 0;
        double volume = 0;
        for (size_t t = 0; t < p.index_count / 3; t++) {
            const sward_vec3 facing = sward_primitive_facing(&p, t);
            area += sward_vec3_length(facing) / 2;
            volume += sward_vec3_dot(facing, corner_of(&p, SWARD_POSITION, 3 * t)) / 6;
        }
        CHECK_NEAR(area, truths[i].area, 0.01 * truths[i].area);
        CHECK_NEAR(volume, truths[i].volume, 0.01 * truths[i].volume);
        sward_primitive_destroy(&p);
    }
}

TEST(all_lie_within_the_unit_box_and_their_normals_point_out) {
    for (sward_solid solid = 0; solid < SWARD_SOLIDS; solid++) {
        sward_primitive p = built(solid);
        double outwards = 0;
        for (size_t i = 0; i < 3 * p.vertex_count; i++)
            CHECK(fabsf(p.attributes[SWARD_POSITION][i]) <= 1);
        for (size_t i = 0; i < p.index_count; i++) {
            const sward_vec3 normal = corner_of(&p, SWARD_NORMAL, i);
            const sward_vec3 facing = sward_primitive_facing(&p, i / 3);
            CHECK_NEAR(sward_vec3_length(normal), 1, 1e-5);
            CHECK(sward_vec3_dot(normal, sward_vec3_unit(facing)) > 0.9F);
            outwards += sward_vec3_dot(facing, corner_of(&p, SWARD_POSITION, i));
        }
        CHECK(solid == SWARD_PLANE ? p.attributes[SWARD_NORMAL][2] == 1 : outwards > 0);
        sward_primitive_destroy(&p);
    }
}

/* Positive if the corners go anticlockwise on the picture, whose v runs down. */
static double uv_area(const sward_primitive *p, size_t triangle) {
    const float *a = sward_primitive_corner(p, SWARD_UV, 3 * triangle);
    const float *b = sward_primitive_corner(p, SWARD_UV, 3 * triangle + 1);
    const float *c = sward_primitive_corner(p, SWARD_UV, 3 * triangle + 2);
    return ((b[1] - a[1]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[1] - a[1])) / 2;
}

TEST(pictures_are_whole_and_never_mirrored) {
    static const double pictures[SWARD_SOLIDS] = {1, 6, 3 + SWARD_PI / 2, 3, 6, 1};
    for (sward_solid solid = 0; solid < SWARD_SOLIDS; solid++) {
        sward_primitive p = built(solid);
        double total = 0;
        for (size_t t = 0; t < p.index_count / 3; t++) {
            CHECK(uv_area(&p, t) > 0);
            total += uv_area(&p, t);
        }
        CHECK_NEAR(total, pictures[solid], 0.04);
        sward_primitive_destroy(&p);
    }
}

TEST(pictures_stand_upright_on_the_sides_that_face_outwards) {
    static const sward_solid solids[] = {SWARD_SPHERE, SWARD_CUBE, SWARD_CYLINDER, SWARD_TORUS,
                                         SWARD_PLANE};
    for (size_t i = 0; i < SWARD_COUNT(solids); i++) {
        sward_primitive p = built(solids[i]);
        size_t judged = 0;
        for (size_t k = 0; k < p.index_count; k++) {
            const sward_vec3 at = corner_of(&p, SWARD_POSITION, k);
            const sward_vec3 normal = corner_of(&p, SWARD_NORMAL, k);
            const float v = sward_primitive_corner(&p, SWARD_UV, k)[1];
            if (fabsf(normal.y) < 0.9F && fabsf(at.y) > 0.01F && sward_vec3_dot(at, normal) >= 0) {
                CHECK((at.y > 0) == (v < 0.5F));
                judged++;
            }
        }
        CHECK(judged > 0);
        sward_primitive_destroy(&p);
    }
}

static bool build_cylinder(sward_error *error) {
    sward_primitive p;
    const bool made = sward_solid_build(SWARD_CYLINDER, &p);
    CHECK(made || (!p.indices && !p.attributes[SWARD_POSITION]));
    sward_primitive_destroy(&p);
    return made || SWARD_FAIL_MEMORY(error);
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(build_cylinder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_edge_of_a_solid_is_met_exactly_by_one_other),
        cmocka_unit_test(areas_and_volumes_are_those_of_the_true_shapes),
        cmocka_unit_test(all_lie_within_the_unit_box_and_their_normals_point_out),
        cmocka_unit_test(pictures_are_whole_and_never_mirrored),
        cmocka_unit_test(pictures_stand_upright_on_the_sides_that_face_outwards),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
