/* Tangents on small meshes. Blender judges larger ones, in tests/engines/test_tangents.py. */
#include "support.h"

#include "lib/base/fail.h"
#include "lib/model/tangents.h"

enum { VERTICES = 4, CORNERS = 6, UV_SET = 1 };

static const double SLACK = 1e-6;
static const sward_vec3 FRONT = {0, 0, 1};

/* Two triangles that face +z, to the right and the left of an edge up from the origin. Their angles
 * at the origin are 90 and 45 degrees. */
static const float POSITIONS[VERTICES][3] = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 1, 0}};
static const uint32_t INDICES[CORNERS] = {0, 2, 1, 0, 1, 3};

static const float UPRIGHT[2 * VERTICES] = {0, 1, 0, 0, 1, 1, -1, 0};
static const float MIRRORED_ON_THE_LEFT[2 * VERTICES] = {0, 1, 0, 0, 1, 1, 1, 0};

static bool make(sward_primitive *p, const float *uvs, sward_vec3 normal) {
    *p = (sward_primitive){
        .attributes = {[SWARD_POSITION] = sward_alloc_copy(POSITIONS, 1, sizeof POSITIONS),
                       [SWARD_UV + UV_SET] = sward_alloc_copy(uvs, 1, sizeof UPRIGHT)},
        .indices = sward_alloc_copy(INDICES, 1, sizeof INDICES),
        .vertex_count = VERTICES,
        .index_count = CORNERS};
    float *normals = sward_primitive_add(p, SWARD_NORMAL);
    for (size_t i = 0; normals && i < VERTICES; i++)
        sward_vec3_store(normal, normals + 3 * i);
    return normals && p->attributes[SWARD_POSITION] && p->attributes[SWARD_UV + UV_SET] &&
           p->indices && sward_primitive_make_tangents(p, UV_SET);
}

/* Where the picture's right and its top are, as a glTF shader works them out. */
static void check_frame(const sward_primitive *p, size_t corner, sward_vec3 right, sward_vec3 up) {
    const float *stored = sward_primitive_corner(p, SWARD_TANGENT, corner);
    const sward_vec3 tangent = sward_vec3_of(stored);
    const sward_vec3 normal = sward_vec3_of(sward_primitive_corner(p, SWARD_NORMAL, corner));
    const sward_vec3 bitangent = sward_vec3_scale(sward_vec3_cross(normal, tangent), stored[3]);
    CHECK_NEAR(sward_vec3_length(sward_vec3_sub(tangent, right)), 0, SLACK);
    CHECK_NEAR(sward_vec3_length(sward_vec3_sub(bitangent, up)), 0, SLACK);
}

TEST(an_upright_picture_has_its_top_up) {
    sward_primitive p;
    CHECK(make(&p, UPRIGHT, FRONT));
    assert_int_equal(p.vertex_count, VERTICES);
    for (size_t i = 0; i < CORNERS; i++)
        check_frame(&p, i, (sward_vec3){1, 0, 0}, (sward_vec3){0, 1, 0});
    sward_primitive_destroy(&p);
}

TEST(vertices_split_where_the_picture_is_mirrored) {
    sward_primitive p;
    CHECK(make(&p, MIRRORED_ON_THE_LEFT, FRONT));
    assert_int_equal(p.vertex_count, VERTICES + 2);
    for (size_t i = 0; i < CORNERS; i++)
        check_frame(&p, i, (sward_vec3){i < 3 ? 1 : -1, 0, 0}, (sward_vec3){0, 1, 0});
    sward_primitive_destroy(&p);
}

TEST(a_face_counts_by_its_angle) {
    /* On the left, u runs along 1, -1, 0. */
    sward_primitive p;
    CHECK(make(&p, (float[]){0, 1, 0, 0, 1, 1, -1, 1}, FRONT));
    const sward_vec3 slanted = sward_vec3_unit((sward_vec3){1, -1, 0});
    const sward_vec3 mean = sward_vec3_unit(sward_vec3_add((sward_vec3){2, 0, 0}, slanted));
    check_frame(&p, 0, mean, sward_vec3_cross(FRONT, mean));
    sward_primitive_destroy(&p);
}

TEST(a_face_with_no_area_in_the_picture_follows_its_neighbour) {
    sward_primitive p;
    CHECK(make(&p, (float[]){0, 1, 0, 0, -1, 1, 0, 0}, FRONT));
    assert_int_equal(p.vertex_count, VERTICES);
    check_frame(&p, 3, (sward_vec3){-1, 0, 0}, (sward_vec3){0, 1, 0});
    sward_primitive_destroy(&p);
}

TEST(any_uvs_and_normals_give_unit_tangents_square_to_them) {
    static const float scales[] = {0, 1e-42F, 1, 3e38F};
    static const sward_vec3 normals[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 5}, {1, 1, 1}};
    for (size_t i = 0; i < SWARD_COUNT(scales) * SWARD_COUNT(normals); i++) {
        const sward_vec3 normal = normals[i % SWARD_COUNT(normals)];
        float uvs[SWARD_COUNT(UPRIGHT)];
        for (size_t k = 0; k < SWARD_COUNT(uvs); k++)
            uvs[k] = UPRIGHT[k] * scales[i / SWARD_COUNT(normals)];
        sward_primitive p;
        CHECK(make(&p, uvs, normal));
        for (size_t corner = 0; corner < CORNERS; corner++) {
            const float *tangent = sward_primitive_corner(&p, SWARD_TANGENT, corner);
            CHECK_NEAR(sward_vec3_length(sward_vec3_of(tangent)), 1, SLACK);
            CHECK_NEAR(sward_vec3_dot(sward_vec3_of(tangent), normal), 0, SLACK);
            CHECK(fabsf(tangent[3]) == 1);
        }
        sward_primitive_destroy(&p);
    }
}

static bool make_and_destroy(sward_error *error) {
    sward_primitive p;
    const bool made = make(&p, MIRRORED_ON_THE_LEFT, FRONT);
    sward_primitive_destroy(&p);
    return made || SWARD_FAIL_MEMORY(error);
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(make_and_destroy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_upright_picture_has_its_top_up),
        cmocka_unit_test(vertices_split_where_the_picture_is_mirrored),
        cmocka_unit_test(a_face_counts_by_its_angle),
        cmocka_unit_test(a_face_with_no_area_in_the_picture_follows_its_neighbour),
        cmocka_unit_test(any_uvs_and_normals_give_unit_tangents_square_to_them),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
