/* The image formats that optional libraries decode. Each reader leaves its raster to be destroyed.
 */
#ifndef IMPORT_CODECS_H
#define IMPORT_CODECS_H

#ifdef __cplusplus
extern "C" {
#endif

#include "lib/formats/image_file.h"

/* From then on, whatever reads an image reads these too. */
void codecs_install(void);

bool tiff_read(const void *data, size_t size, sward_raster *raster, sward_error *error);
bool webp_read(const void *data, size_t size, sward_raster *raster, sward_error *error);
bool exr_read(const void *data, size_t size, sward_raster *raster, sward_error *error);

#ifdef __cplusplus
}
#endif

#endif
