/* Baked UVs: seams, poles, instances and re-boxing. */
#include "support.h"

#include "lib/base/fail.h"
#include "lib/model/bake.h"

static const double SLACK = 1e-5;

static sward_primitive primitive_of(const float *positions, size_t vertex_count,
                                    const uint32_t *indices, size_t index_count) {
    return (sward_primitive){
        .attributes = {sward_alloc_copy(positions, 3 * vertex_count, sizeof *positions)},
        .indices = sward_alloc_copy(indices, index_count, sizeof *indices),
        .vertex_count = vertex_count,
        .index_count = index_count,
        .material = SWARD_NONE};
}

static void add_instance(sward_model *model, sward_transform place) {
    sward_error error;
    CHECK(SWARD_PUSH(model->nodes, (sward_model_node){.parent = SWARD_NONE, .local = place}));
    CHECK(sward_model_finish(model, &error));
}

static sward_model model_of(sward_primitive p) {
    sward_model model = {0};
    CHECK(sward_model_add_mesh(&model, "mesh", &p) == 0);
    add_instance(&model, SWARD_IDENTITY);
    return model;
}

/* Two cones base to base, round y, that share all their vertices. The rim starts at s = `start`. */
static sward_primitive spindle(uint32_t sides, double start, const sward_transform *place) {
    enum { MOST_SIDES = 32 };
    float positions[MOST_SIDES + 2][3];
    uint32_t indices[MOST_SIDES][6];
    for (uint32_t i = 0; i < sides; i++) {
        const double angle = 2 * SWARD_PI * (start - 0.5 + (double)i / sides);
        const sward_vec3 rim = {(float)sin(angle), 0, (float)cos(angle)};
        sward_vec3_store(sward_transform_point(place, rim), positions[i]);
        const uint32_t next = (i + 1) % sides;
        memcpy(indices[i], (uint32_t[]){i, next, sides, next, i, sides + 1}, sizeof *indices);
    }
    sward_vec3_store(sward_transform_point(place, (sward_vec3){0, 2, 0}), positions[sides]);
    sward_vec3_store(sward_transform_point(place, (sward_vec3){0, -2, 0}), positions[sides + 1]);
    return primitive_of(*positions, sides + 2, *indices, (size_t)6 * sides);
}

/* A unit square that faces +z. */
static sward_primitive square(float left) {
    const float positions[] = {left, 0, 0, left + 1, 0, 0, left + 1, 1, 0, left, 1, 0};
    return primitive_of(positions, 4, (uint32_t[]){0, 1, 2, 0, 2, 3}, 6);
}

static sward_model two_squares(void) {
    sward_model model = model_of(square(0));
    CHECK(SWARD_PUSH(model.primitives, square(3)));
    model.meshes.items[0].count++;
    return model;
}

static sward_bake_options options_for(sward_texgen_mode mode) {
    return (sward_bake_options){
        .generates = true, .texgen = sward_texgen_defaults(mode), .axis = 1};
}

static void bake(sward_model *model, const sward_bake_options *options) {
    sward_error error;
    CHECK(sward_model_bake(model, options, &error));
}

static double s_at(const sward_primitive *p, size_t corner) {
    return sward_primitive_corner(p, SWARD_UV, corner)[0];
}

static double t_at(const sward_primitive *p, size_t corner) {
    return 1 - sward_primitive_corner(p, SWARD_UV, corner)[1];
}

static void check_st(const sward_primitive *p, size_t corner, double s, double t) {
    CHECK_NEAR(s_at(p, corner), s, SLACK);
    CHECK_NEAR(t_at(p, corner), t, SLACK);
}

/* The picture goes round `turns` times with no gap, and each tip is over the middle of its base. */
static void check_spindle(const sward_primitive *p, size_t sides, double turns) {
    double total = 0;
    assert_int_equal(p->index_count, 6 * sides);
    for (size_t top = 0; top < p->index_count; top += 6) {
        const double left = s_at(p, top);
        const double right = s_at(p, top + 1);
        CHECK(right > left && right - left < turns / 2);
        CHECK_NEAR(remainder(right - s_at(p, (top + 6) % p->index_count), turns), 0, SLACK);
        CHECK_NEAR(s_at(p, top + 2), (left + right) / 2, SLACK);
        CHECK_NEAR(s_at(p, top + 5), (left + right) / 2, SLACK);
        total += right - left;
    }
    CHECK_NEAR(total, turns, SLACK);
}

TEST(wraps_have_no_seam_and_no_pinched_pole) {
    static const uint32_t side_counts[] = {4, 5, 7, 8, 31, 32};
    for (sward_texgen_mode mode = SWARD_TEXGEN_CYLINDRICAL; mode <= SWARD_TEXGEN_SPHERICAL;
         mode++) {
        for (size_t i = 0; i < 2 * SWARD_COUNT(side_counts); i++) {
            const uint32_t sides = side_counts[i / 2];
            sward_model model = model_of(spindle(sides, i % 2 ? 0.013 : 0, &SWARD_IDENTITY));
            const sward_bake_options options = options_for(mode);
            model.materials.items[0].maps[SWARD_COLOUR_MAP].wrap[0] = SWARD_WRAP_CLAMP;
            bake(&model, &options);
            check_spindle(model.primitives.items, sides, 1);
            CHECK(model.materials.items[0].maps[SWARD_COLOUR_MAP].wrap[0] == SWARD_WRAP_REPEAT);
            CHECK(model.materials.items[0].maps[SWARD_COLOUR_MAP].wrap[1] == SWARD_WRAP_CLAMP);
            sward_model_destroy(&model);
        }
    }
}

TEST(a_wrap_about_any_axis_fits_the_bounds) {
    enum { SIDES = 8 };
    static const sward_transform places[] = {
        {{0, -3, 0}, {3, 0, 0}, {0, 0, 3}, {5.1F, 6.2F, 7.3F}},
        {{3, 0, 0}, {0, 3, 0}, {0, 0, 3}, {5.1F, 6.2F, 7.3F}},
        {{3, 0, 0}, {0, 0, 3}, {0, -3, 0}, {5.1F, 6.2F, 7.3F}}};
    for (uint32_t i = 0; i < 2 * SWARD_COUNT(places); i++) {
        sward_bake_options options =
            options_for(i % 2 ? SWARD_TEXGEN_SPHERICAL : SWARD_TEXGEN_CYLINDRICAL);
        options.axis = i / 2;
        sward_model model = model_of(spindle(SIDES, 0, &places[options.axis]));
        bake(&model, &options);
        const sward_primitive *p = model.primitives.items;
        for (size_t side = 0; side < SIDES; side++) {
            const double left = (double)side / SIDES;
            check_st(p, 6 * side, left, 0.5);
            check_st(p, 6 * side + 1, left + 1.0 / SIDES, 0.5);
            check_st(p, 6 * side + 2, left + 0.5 / SIDES, 1);
            check_st(p, 6 * side + 5, left + 0.5 / SIDES, 0);
        }
        assert_int_equal(p->vertex_count, SIDES + 1 + 2 * SIDES);
        sward_model_destroy(&model);
    }
}

TEST(a_triangle_over_the_axis_is_cut_there) {
    /* A cube's top, whose diagonal meets the axis, and a triangle that has it inside. */
    const float positions[] = {-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1, 0, 0, 1};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 0, 4, 3};
    sward_model model = model_of(primitive_of(positions, 5, indices, SWARD_COUNT(indices)));
    const sward_bake_options options = options_for(SWARD_TEXGEN_CYLINDRICAL);
    bake(&model, &options);
    const sward_primitive *p = model.primitives.items;
    assert_int_equal(model.triangle_count, 2 + 2 + 3);
    double area = 0;
    double turns = 0;
    for (size_t i = 0; i < p->index_count; i += 3) {
        const double s[] = {s_at(p, i), s_at(p, i + 1), s_at(p, i + 2)};
        const double arc = fmax(s[0], fmax(s[1], s[2])) - fmin(s[0], fmin(s[1], s[2]));
        CHECK(arc < 3.0 / 8 + SLACK);
        turns += arc;
        area += sward_primitive_facing(p, i / 3).y / 2;
    }
    CHECK_NEAR(area, 4 + 2, SLACK);
    CHECK_NEAR(turns, 2, SLACK);
    sward_model_destroy(&model);
}

static sward_bake_options reboxing(sward_bake_options options, const float low_high[4]) {
    options.reboxes = true;
    memcpy(options.low, low_high, sizeof options.low);
    memcpy(options.high, low_high + 2, sizeof options.high);
    return options;
}

TEST(reboxing_a_wrap_keeps_the_seam_shut) {
    sward_model model = model_of(spindle(8, 0.11, &SWARD_IDENTITY));
    const sward_bake_options options =
        reboxing(options_for(SWARD_TEXGEN_SPHERICAL), (float[]){0, 0, 3, 1});
    bake(&model, &options);
    check_spindle(model.primitives.items, 8, 3);
    CHECK(model.materials.items[0].maps[SWARD_COLOUR_MAP].wrap[1] == SWARD_WRAP_REPEAT);
    sward_model_destroy(&model);
}

TEST(a_mesh_is_reboxed_as_a_whole_and_keeps_one_uv_set) {
    sward_model model = two_squares();
    sward_primitive *p = model.primitives.items;
    CHECK(sward_primitive_add(p, SWARD_UV + 1) && sward_primitive_add(p, SWARD_TANGENT));
    model.materials.items[0].maps[SWARD_NORMAL_MAP].uv_set = 1;
    const sward_bake_options options =
        reboxing(options_for(SWARD_TEXGEN_OBJECT), (float[]){1, 2, 3, 7});
    bake(&model, &options);
    check_st(&p[0], 0, 1, 2);
    check_st(&p[0], 2, 1.5, 7);
    check_st(&p[1], 0, 2.5, 2);
    check_st(&p[1], 2, 3, 7);
    CHECK(!p->attributes[SWARD_UV + 1] && !p->attributes[SWARD_TANGENT]);
    assert_int_equal(model.materials.items[0].maps[SWARD_NORMAL_MAP].uv_set, 0);
    sward_model_destroy(&model);
}

TEST(reboxing_its_own_uvs_keeps_the_sets_and_true_tangents) {
    static const float uvs[2][8] = {{2, 5, 4, 5, 4, 3, 2, 3}, {9, 0, 9, 0, 9, -1, 9, -1}};
    static const float tangents[4][4] = {{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}};
    for (size_t i = 0; i < 4; i++) {
        const float s = i & 1 ? -1 : 1;
        const float t = i & 2 ? -1 : 1;
        sward_model model = two_squares(); /* the second has no UVs */
        sward_primitive *p = model.primitives.items;
        p->attributes[SWARD_UV] = sward_alloc_copy(uvs[0], 1, sizeof *uvs);
        p->attributes[SWARD_UV + 1] = sward_alloc_copy(uvs[1], 1, sizeof *uvs);
        p->attributes[SWARD_TANGENT] = sward_alloc_copy(tangents, 1, sizeof tangents);
        const sward_bake_options options = reboxing((sward_bake_options){0}, (float[]){0, 0, s, t});
        bake(&model, &options);
        check_st(p, 0, 0, 0);
        check_st(p, 2, s, t);
        CHECK_NEAR(sward_primitive_corner(p, SWARD_UV + 1, 2)[0], s / 2, SLACK);
        CHECK_NEAR(sward_primitive_corner(p, SWARD_UV + 1, 2)[1], 1 - t, SLACK);
        const float *tangent = sward_primitive_corner(p, SWARD_TANGENT, 2);
        CHECK(tangent[0] == s && tangent[0] * tangent[3] == t);
        CHECK(!p[1].attributes[SWARD_UV]);
        sward_model_destroy(&model);
    }
}

/* The second instance faces +x, and the third is mirrored to face -z. */
static sward_model three_instances(void) {
    sward_model model = two_squares();
    add_instance(&model, (sward_transform){{0, 0, -2}, {0, 1, 0}, {1, 0, 0}, {0, 10, 0}});
    add_instance(&model, (sward_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 4}});
    return model;
}

static const sward_primitive *first_primitive(const sward_model *model, size_t node) {
    return &model->primitives.items[model->meshes.items[model->nodes.items[node].mesh].first];
}

TEST(triplanar_follows_each_instance) {
    sward_model model = three_instances();
    sward_bake_options options = options_for(SWARD_TEXGEN_TRIPLANAR);
    for (size_t axis = 0; axis < 3; axis++)
        options.texgen.matrix[5 * axis] = 0.5F;
    bake(&model, &options);
    assert_int_equal(model.meshes.count, 3);
    assert_int_equal(model.triangle_count, 12);
    check_st(first_primitive(&model, 0), 2, 0.5, 1.5);
    check_st(first_primitive(&model, 1), 2, 1, 6.5);
    check_st(first_primitive(&model, 1) + 1, 2, 4, 6.5);
    check_st(first_primitive(&model, 2), 2, -0.5, 1.5);
    sward_model_destroy(&model);
}

TEST(points_beside_or_behind_a_projector_are_finite_and_off_its_picture) {
    const float eye_z[] = {4, 2}; /* in the plane of the third instance, and in front of it */
    for (size_t i = 0; i < SWARD_COUNT(eye_z); i++) {
        sward_model model = three_instances();
        sward_bake_options options = options_for(SWARD_TEXGEN_PROJECTOR);
        options.texgen.matrix[11] = -1;
        options.texgen.matrix[15] = eye_z[i];
        bake(&model, &options);
        check_st(first_primitive(&model, 0), 2, 0.5 + 0.5 / eye_z[i], 0.5 + 0.5 / eye_z[i]);
        for (size_t corner = 0; corner < 6; corner++) {
            const sward_primitive *p = first_primitive(&model, 2);
            const double off = fmax(fabs(s_at(p, corner) - 0.5), fabs(t_at(p, corner) - 0.5));
            CHECK(off > 0.5 && off < 1e4);
        }
        sward_model_destroy(&model);
    }
}

TEST(what_cannot_be_baked_is_refused) {
    sward_model model = two_squares();
    sward_error error;
    for (sward_texgen_mode mode = SWARD_TEXGEN_EYE; mode <= SWARD_TEXGEN_NORMAL; mode++) {
        const sward_bake_options options = options_for(mode);
        CHECK(!sward_model_bake(&model, &options, &error));
        CHECK_HAS(error.cause, "view");
    }
    sward_bake_options options = options_for(SWARD_TEXGEN_OBJECT);
    options.texgen.planes[0][0] = 3e38F;
    CHECK(!sward_model_bake(&model, &options, &error));
    CHECK_HAS(error.cause, "finite");
    sward_model_destroy(&model);
}

static bool bake_each_kind(sward_error *error) {
    static const sward_texgen_mode modes[] = {SWARD_TEXGEN_SPHERICAL, SWARD_TEXGEN_TRIPLANAR,
                                              SWARD_TEXGEN_PROJECTOR};
    const sward_model_node node = {.parent = SWARD_NONE, .local = SWARD_IDENTITY};
    sward_model model = {0};
    sward_primitive p = square(0);
    bool done = (p.indices && p.attributes[SWARD_POSITION] &&
                 sward_model_add_mesh(&model, "mesh", &p) == 0 && SWARD_PUSH(model.nodes, node) &&
                 SWARD_PUSH(model.nodes, node) && sward_model_finish(&model, error)) ||
                SWARD_FAIL_MEMORY(error);
    for (size_t i = 0; done && i < SWARD_COUNT(modes); i++) {
        const sward_bake_options options = options_for(modes[i]);
        done = sward_model_bake(&model, &options, error);
    }
    sward_primitive_destroy(&p);
    sward_model_destroy(&model);
    return done;
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(bake_each_kind);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wraps_have_no_seam_and_no_pinched_pole),
        cmocka_unit_test(a_wrap_about_any_axis_fits_the_bounds),
        cmocka_unit_test(a_triangle_over_the_axis_is_cut_there),
        cmocka_unit_test(reboxing_a_wrap_keeps_the_seam_shut),
        cmocka_unit_test(a_mesh_is_reboxed_as_a_whole_and_keeps_one_uv_set),
        cmocka_unit_test(reboxing_its_own_uvs_keeps_the_sets_and_true_tangents),
        cmocka_unit_test(triplanar_follows_each_instance),
        cmocka_unit_test(points_beside_or_behind_a_projector_are_finite_and_off_its_picture),
        cmocka_unit_test(what_cannot_be_baked_is_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
