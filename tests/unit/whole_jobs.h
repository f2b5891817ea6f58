/* What the program does in steps, all at once. */
#ifndef TESTS_UNIT_WHOLE_JOBS_H
#define TESTS_UNIT_WHOLE_JOBS_H

#include "lib/formats/model/gltf/gltf.h"
#include "lib/formats/model/obj.h"
#include "lib/voxel/heightmap.h"

/* Destroys `v`. The volume is zeroed on failure. */
static inline bool finish_voxelizer(bool has_begun, sward_voxelizer *v, sward_volume *volume,
                                    sward_error *error) {
    const bool is_built = has_begun && sward_voxelizer_step(v, v->total, error);
    *volume = (sward_volume){0};
    if (is_built)
        SWARD_SWAP(*volume, v->volume);
    sward_voxelizer_destroy(v);
    return is_built;
}

static inline bool build_heightmap(const sward_heightmap *map, sward_volume *volume,
                                   sward_error *error) {
    sward_voxelizer v;
    return finish_voxelizer(sward_heightmap_begin(map, &v, error), &v, volume, error);
}

/* Writes a model of at most two images as OBJ, or else as GLB, and throws the files away. */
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
