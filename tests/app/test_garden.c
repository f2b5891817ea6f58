#include "../unit/support.h"
#include "app/setup.h"
#include "demo/garden/garden.h"
#include "demo/garden/measures.h"
#include "demo/sky_sun.h"

static const options no_options;

static int build(void **state) {
    workspace s;
    problem why;
    *state = sward_alloc(1, sizeof(sward_model));
    const bool built = setup_workspace(&s, &no_options, false, &why) == EXIT_DONE && *state &&
                       garden_build(&s, *state, &why);
    setup_destroy(&s);
    return built ? 0 : -1;
}

static int destroy(void **state) {
    sward_model_destroy(*state);
    sward_free(*state);
    return 0;
}

static const sward_primitive *part_named(const sward_model *model, const char *name) {
    size_t i = 0;
    while (i < model->nodes.count && strcmp(model->nodes.items[i].name, name) != 0)
        i++;
    CHECK(i < model->nodes.count);
    return &model->primitives.items[model->meshes.items[model->nodes.items[i].mesh].first];
}

static const sward_model_material *material_of(const sward_model *model, const char *part) {
    return &model->materials.items[part_named(model, part)->material];
}

TEST(it_is_small_and_has_leaves_chrome_and_bumps) {
    const sward_model *model = *state;
    CHECK(model->triangle_count <= 26000);
    CHECK_NEAR(model->bounds.max.x - model->bounds.min.x, 4, 0.6);
    CHECK(material_of(model, "leaves")->alpha_mode == SWARD_MASKED);
    CHECK(material_of(model, "leaves")->is_double_sided);
    CHECK(material_of(model, "knot")->metal == 1 && material_of(model, "knot")->roughness < 0.1F);
    CHECK(material_of(model, "wall")->maps[SWARD_NORMAL_MAP].image != SWARD_NONE);
    for (size_t i = 0; i < model->images.count; i++)
        CHECK(!model->images.items[i].is_missing);
}

TEST(normals_agree_with_faces_and_colours_stay_in_range) {
    const sward_model *model = *state;
    for (size_t k = 0; k < model->primitives.count; k++) {
        const sward_primitive *p = &model->primitives.items[k];
        for (size_t i = 0; i < p->index_count; i++) {
            const sward_vec3 normal = sward_vec3_of(sward_primitive_corner(p, SWARD_NORMAL, i));
            CHECK_NEAR(sward_vec3_length(normal), 1, 1e-4);
            if (model->materials.items[p->material].alpha_mode == SWARD_OPAQUE)
                CHECK(sward_vec3_dot(normal, sward_primitive_facing(p, i / 3)) > 0);
        }
        for (size_t i = 0; p->attributes[SWARD_COLOUR] && i < 4 * p->vertex_count; i++)
            CHECK(p->attributes[SWARD_COLOUR][i] > 0 && p->attributes[SWARD_COLOUR][i] <= 1);
    }
}

TEST(the_front_of_the_wall_is_mirrored_in_part) {
    const sward_primitive *wall = part_named(*state, "wall");
    size_t counts[2] = {0};
    for (size_t i = 0; i < wall->index_count; i += 3) {
        const float *a = sward_primitive_corner(wall, SWARD_UV, i);
        const float *b = sward_primitive_corner(wall, SWARD_UV, i + 1);
        const float *c = sward_primitive_corner(wall, SWARD_UV, i + 2);
        const bool is_mirrored = (b[1] - a[1]) * (c[0] - a[0]) < (b[0] - a[0]) * (c[1] - a[1]);
        if (sward_primitive_corner(wall, SWARD_NORMAL, i)[2] == 1) {
            CHECK(is_mirrored ==
                  (sward_primitive_corner(wall, SWARD_POSITION, i)[0] > WALL_MIRROR_X - 0.01F));
            counts[is_mirrored]++;
        }
    }
    CHECK(counts[false] > 0 && counts[true] > 0);
}

static float red_near(const sward_primitive *p, float x, float z) {
    float nearest = INFINITY;
    float red = 0;
    for (size_t i = 0; i < p->vertex_count; i++) {
        const float *at = p->attributes[SWARD_POSITION] + 3 * i;
        if (hypotf(at[0] - x, at[2] - z) < nearest) {
            nearest = hypotf(at[0] - x, at[2] - z);
            red = p->attributes[SWARD_COLOUR][4 * i];
        }
    }
    return red;
}

TEST(the_pedestal_shades_the_lawn_on_the_side_away_from_the_sun) {
    const sward_primitive *lawn = part_named(*state, "lawn");
    const float away = 0.55F;
    CHECK(red_near(lawn, PEDESTAL_X - away * SKY_SUN.x, PEDESTAL_Z - away * SKY_SUN.z) <
          red_near(lawn, PEDESTAL_X + away * SKY_SUN.x, PEDESTAL_Z + away * SKY_SUN.z) / 2);
}

/* It makes too many allocations to fail each: the last few are tried, and then ever fewer. */
TEST(running_out_of_memory_leaks_nothing) {
    problem why;
    sward_model model;
    ledger counts = {0};
    int64_t total = 0;
    for (int64_t from_end = -1; from_end < total; from_end += 1 + (from_end + 1) * 2 / 3) {
        workspace trial;
        ledger_use(&counts);
        CHECK(setup_workspace(&trial, &no_options, false, &why) == EXIT_DONE);
        counts.calls = 0;
        counts.failing_call = total ? total - from_end : 0;
        CHECK(garden_build(&trial, &model, &why) == !total);
        total = total ? total : counts.calls;
        counts.failing_call = 0;
        sward_model_destroy(&model);
        setup_destroy(&trial);
        ledger_use(NULL);
        CHECK(counts.live == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_small_and_has_leaves_chrome_and_bumps),
        cmocka_unit_test(normals_agree_with_faces_and_colours_stay_in_range),
        cmocka_unit_test(the_front_of_the_wall_is_mirrored_in_part),
        cmocka_unit_test(the_pedestal_shades_the_lawn_on_the_side_away_from_the_sun),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, build, destroy);
}
