/* The library's jobs, with each allocation failing in turn. */
#include "lib/base/fail.h"
#include "lib/formats/level/mesh_json.h"
#include "lib/level/mask.h"
#include "lib/mesh/flat_border.h"
#include "lib/mesh/flat_split.h"
#include "lib/mesh/level_mesh.h"
#include "lib/mesh/world_mesh.h"
#include "lib/terrain/border/spans.h"
#include "lib/terrain/convex.h"
#include "lib/terrain/simplify.h"
#include "lib/voxel/heightmap.h"
#include "lib/voxel/mesher.h"
#include "support.h"
#include "sward/fill.h"
#include "sward/level.h"
#include "whole_jobs.h"

static bool build_level(sward_error *error) {
    static const char text[] =
        "<svg><style>.a{fill:red}</style><path id='p' d='M0 0L90 90V0L0 90z'/>"
        "<use href='#p' x='30'/><circle r='20'/></svg>";
    const sward_level_options options = sward_level_defaults();
    sward_level level;
    sward_fill fill = {0};
    sward_border border = {0};
    const bool done =
        sward_level_read(text, sizeof text - 1, &options, &level, error) &&
        sward_fill_build(level.shapes, level.shape_count, &fill, error) &&
        sward_border_build(&fill.outline, &(sward_border_options){8, 32, 0.5}, &border, error);
    sward_border_destroy(&border);
    sward_fill_destroy(&fill);
    sward_level_destroy(&level);
    return done;
}

static bool flatten_ring(const sward_rings *ring, sward_flat_batch *batch, sward_error *error) {
    const sward_edge_material grass = {
        .width = 8, .outset = 0.5, .variants = {{.length = 32}}, .variant_count = 1};
    const sward_edge_layer layer = {&grass, .count = 1};
    const sward_flat_options options = {.texels = {16, 4}, .skew = 1.5, .splits_repeats = true};
    sward_band band = {0};
    sward_spans spans = {0};
    const bool laid = sward_band_build(&band, ring, &(sward_band_options){.layer = &layer}) &&
                      sward_spans_lay(&band, &layer, &spans);
    const bool done = laid ? sward_flat_add_strip(batch, &band, spans.strips.items, &options, error)
                           : SWARD_FAIL_MEMORY(error);
    sward_spans_destroy(&spans);
    sward_band_destroy(&band);
    return done;
}

static bool export_level(const sward_flat_mesh *whole, bool as_obj, sward_error *error) {
    sward_flat_mesh mesh = {0};
    sward_model model = {0};
    const bool has_room = SWARD_PUSH(model.images, (sward_model_image){.name = "t"});
    const bool done = (has_room || SWARD_FAIL_MEMORY(error)) &&
                      sward_image_create(2, 1, &model.images.items->pixels, error) &&
                      ((sward_flat_split(whole->batches.items, 1, &mesh) &&
                        sward_convex_decompose(whole->outlines.points, (uint32_t[]){0, 1, 2}, 3,
                                               &mesh.outlines) &&
                        sward_rings_simplify(&mesh.outlines, true, 1) &&
                        sward_level_mesh_fill(
                            &model, &mesh,
                            &(sward_level_mesh_options){
                                1, as_obj, as_obj ? SWARD_PLAIN_LINES : SWARD_INVISIBLE_LINES})) ||
                       SWARD_FAIL_MEMORY(error)) &&
                      write_mesh(&model, as_obj, error);
    sward_flat_mesh_destroy(&mesh);
    sward_model_destroy(&model);
    return done;
}

static bool export_ring(sward_error *error) {
    sward_point points[] = {{0, 0}, {90, 0}, {0, 90}};
    const sward_rings ring = {points, (uint32_t[]){3}, 3, 1};
    sward_flat_batch batch = {
        .role = SWARD_FLAT_BORDER, .part = "p", .style = "s", .texture = "t", .is_tinted = true};
    const sward_flat_mesh mesh = {{&batch, 1, 1}, ring, ring, ring};
    sward_image image = {(uint8_t[8]){9, 9, 9, 255}, 2, 1};
    sward_buffer out = {0};
    const bool done = flatten_ring(&ring, &batch, error) &&
                      sward_image_bleed(&image, batch.wrap, error) &&
                      sward_mesh_json_write_part(&mesh, 0, 1, &out, error) &&
                      sward_mesh_json_write_part(&mesh, 1, 1, &out, error) &&
                      export_level(&mesh, true, error) && export_level(&mesh, false, error);
    sward_buffer_destroy(&out);
    sward_free(batch.vertices.items);
    sward_free(batch.indices.items);
    return done;
}

static bool trace_mask(sward_error *error) {
    uint16_t pixels[16 * 16];
    for (int32_t i = 0; i < 16 * 16; i++)
        pixels[i] = fabs(hypot(floor(i / 16.0) - 7.5, i % 16 - 7.5) - 5) < 2 ? 0 : UINT16_MAX;
    sward_mask mask;
    sward_splines splines = {0};
    const bool done =
        (sward_mask_create(&(sward_raster){pixels, 16, 16, 1, .type = SWARD_SHORTS}, &mask) ||
         SWARD_FAIL_MEMORY(error)) &&
        sward_mask_trace(&mask, (sward_trace_options){0}, &splines, error);
    CHECK(!done || (splines.count == 1 && splines.items->ends.count == 2));
    sward_splines_destroy(&splines);
    sward_mask_destroy(&mask);
    return done;
}

static bool mesh_heightmap(sward_error *error) {
    uint16_t pixels[] = {0, 9000, 65535, 30000};
    sward_world world = world_of_heights((sward_grey_image){pixels, 2, 2}, 9);
    sward_surface_extent extent;
    const bool done =
        (world.source || SWARD_FAIL_MEMORY(error)) && sward_surface_measure(&world, &extent, error);
    CHECK(!done || extent.triangles > 0);
    sward_world_release(&world);
    return done;
}

TEST(terrain_survives) {
    fail_each_allocation(build_level);
    fail_each_allocation(trace_mask);
}

TEST(exports_survive) {
    fail_each_allocation(export_ring);
}

TEST(voxels_survive) {
    fail_each_allocation(mesh_heightmap);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(terrain_survives),
                                       cmocka_unit_test(exports_survive),
                                       cmocka_unit_test(voxels_survive)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
