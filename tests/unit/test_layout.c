#include "lib/formats/image/tga_write.h"
#include "lib/formats/model/layout_svg.h"
#include "lib/model/shapes.h"
#include "lib/model/survey.h"
#include "support.h"

enum { SIDE = 32 };

TEST(draws_only_edges_onto_an_image) {
    /* Two repeats to the right, with a level edge through the centres of row 8. */
    float uvs[] = {2.125F, 8.5F / SIDE, 2.875F, 8.5F / SIDE, 2.5F, 0.875F};
    float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const sward_primitive p = {{[SWARD_POSITION] = positions, [SWARD_UV] = uvs},
                               (uint32_t[]){0, 1, 2},
                               3,
                               .index_count = 3};
    const uint8_t ink[4] = {250, 0, 0, 128};
    uint8_t pixels[SIDE * SIDE * 4];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i % 4 == 3 ? 255 : 50;
    sward_image image = {pixels, SIDE, SIDE};
    sward_map map = sward_map_of(SWARD_NONE);
    map.uv_set = 1;
    sward_layout_draw(&p, &map, ink, &image);
    map.uv_set = 0;
    sward_layout_draw(&p, &map, ink, &image);
    assert_memory_equal(sward_image_at(&image, 16, 8), ((uint8_t[]){150, 25, 25, 255}), 4);
    assert_memory_equal(sward_image_at(&image, 16, 14), ((uint8_t[]){50, 50, 50, 255}), 4);
    assert_memory_equal(sward_image_at(&image, 16, 6), ((uint8_t[]){50, 50, 50, 255}), 4);
}

TEST(any_uvs_stay_within_the_image) {
    const float scales[] = {1, 3, 1e-40F, 1e9F, 3e38F};
    float uvs[6];
    float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const sward_primitive p = {{[SWARD_POSITION] = positions, [SWARD_UV] = uvs},
                               (uint32_t[]){0, 1, 2},
                               3,
                               .index_count = 3};
    uint32_t seed = 1;
    for (size_t i = 0; i < 3000; i++) {
        for (size_t k = 0; k < SWARD_COUNT(uvs); k++) {
            const float scale = scales[sward_hash(seed) % SWARD_COUNT(scales)];
            uvs[k] = (2 * random_share(&seed) - 1) * scale;
        }
        sward_map map = sward_map_of(SWARD_NONE);
        map.transform[0][0] = 1 + i % 2;
        map.wrap[0] = i % 3;
        uint8_t pixels[3][SIDE * 5 * 4] = {0};
        sward_layout layout = {0};
        size_t left_out;
        CHECK(sward_layout_add(&layout, "", &p, &map) &&
              sward_layout_paint(&layout, &(sward_image){pixels[1], SIDE, 5}, &left_out));
        CHECK(!memcmp(pixels[0], pixels[2], sizeof pixels[0]) && left_out == 0);
        sward_layout_destroy(&layout);
    }
}

/* With no PNG: stb_image_write leaks a block if its last allocation fails. */
static bool write_layout(const sward_primitive *p, sward_error *error) {
    sward_map map = sward_map_of(SWARD_NONE);
    map.transform[1][2] = 3;
    uint8_t pixels[SIDE * SIDE * 4] = {0};
    sward_image image = {pixels, SIDE, SIDE};
    sward_layout layout = {0};
    sward_buffer out = {0};
    size_t left_out;
    const bool written = sward_layout_add(&layout, "cube", p, &map) &&
                         sward_layout_paint(&layout, &image, &left_out) &&
                         sward_tga_write(&image, &out, error) &&
                         sward_layout_svg_write(&layout, SIDE, SIDE, NULL, &out, error);
    sward_buffer_destroy(&out);
    sward_layout_destroy(&layout);
    return written;
}

static bool survey_and_lay_out(sward_error *error) {
    sward_model model = {0};
    sward_primitive cube;
    sward_survey survey = {0};
    const sward_model_node node = {.parent = SWARD_NONE, .local = SWARD_IDENTITY};
    const bool done = sward_solid_build(SWARD_CUBE, &cube) &&
                      sward_model_add_mesh(&model, "cube", &cube) != SWARD_NONE &&
                      SWARD_PUSH(model.nodes, node) && sward_model_finish(&model, error) &&
                      sward_survey_model(&model, &survey) &&
                      write_layout(model.primitives.items, error);
    sward_survey_destroy(&survey);
    sward_model_destroy(&model);
    return done || SWARD_FAIL_MEMORY(error);
}

TEST(survives_running_out_of_memory) {
    fail_each_allocation(survey_and_lay_out);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(draws_only_edges_onto_an_image),
                                       cmocka_unit_test(any_uvs_stay_within_the_image),
                                       cmocka_unit_test(survives_running_out_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
