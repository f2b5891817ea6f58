/* What the program does in steps, all at once. */
#ifndef TESTS_UNIT_WHOLE_JOBS_H
#define TESTS_UNIT_WHOLE_JOBS_H

#include "lib/formats/model/gltf/gltf.h"
#include "lib/formats/model/obj.h"
#include "lib/voxel/daylight.h"
#include "lib/voxel/heightmap.h"
#include "lib/voxel/world.h"

/* With the stock rules, and a copy of the pixels. It has no source when memory runs out. */
static inline sward_world world_of_heights(sward_grey_image heights, float height) {
    sward_heightmap map = {heights, height, .material_count = 16,
                           .rules = {0.68F, 0.07F, 0.72F, 0.8F}};
    map.heights.pixels = sward_alloc_copy(
        heights.pixels, (size_t)heights.width * (size_t)heights.height, sizeof *heights.pixels);
    sward_source *source = map.heights.pixels ? sward_heightmap_source(&map) : NULL;
    sward_grey_image_destroy(&map.heights);
    return source ? sward_world_of(source) : (sward_world){0};
}

/* Writes a model of at most two images as OBJ, or else as GLB, and throws the files away. */
/* Of a world that has just this volume. */
static inline sward_daylight light_of(const sward_volume *volume, sward_cell chunk,
                                      const float sun[3]) {
    sward_world world = {0};
    sward_chunk_cache *cache = sward_chunk_cache_create(0);
    sward_daylight light;
    for (size_t i = 0; i < sward_volume_chunk_count(volume); i++)
        CHECK(sward_world_store(&world, sward_volume_chunk_at(volume, i), volume->chunks[i]));
    CHECK(cache && sward_daylight_gather(cache, &world, 0, chunk, sun, &light));
    sward_chunk_cache_destroy(cache);
    sward_world_release(&world);
    return light;
}

static inline bool write_mesh(const sward_model *model, bool as_obj, sward_error *error) {
    sward_buffer file = {0};
    sward_buffer mtl = {0};
    sward_obj_writer writer = {model, (const char *[]){"a.png", "b.png"}, &file, .mtl = &mtl};
    if (as_obj)
        sward_obj_write_start(&writer, "a.mtl");
    const bool is_written =
        as_obj ? sward_model_obj_check_size(model, error) && sward_obj_write_end(&writer, error)
               : sward_model_glb_write(model, &file, error);
    const bool is_whole = file.count && !file.failed && !mtl.failed;
    sward_obj_writer_destroy(&writer);
    sward_buffer_destroy(&file);
    sward_buffer_destroy(&mtl);
    return is_written && (is_whole || SWARD_FAIL(error, "it was cut short, and did not say so"));
}

#endif
