/* The images and meshes that optional libraries decode.
 */
#ifndef IMPORT_CODECS_H
#define IMPORT_CODECS_H

#ifdef __cplusplus
extern "C" {
#endif

#include "lib/formats/image/image_file.h"
#include "lib/formats/model/mesh_codecs.h"

sward_mesh_codecs codecs_for_meshes(void);
bool draco_read(const void *data, size_t size, uint64_t most, sward_draco_array *arrays,
                size_t count, sward_error *error);

/* Each leaves its raster to be destroyed. */
bool png_read(const void *data, size_t size, sward_size_check *check, sward_raster *raster,
              sward_error *error);
bool tiff_read(const void *data, size_t size, sward_size_check *check, sward_raster *raster,
               sward_error *error);
bool webp_read(const void *data, size_t size, sward_size_check *check, sward_raster *raster,
               sward_error *error);
bool exr_read(const void *data, size_t size, sward_size_check *check, sward_raster *raster,
              sward_error *error);

#ifdef __cplusplus
}
#endif

#endif
