/* Heightmaps as terrain tools and surveys write them. See docs/voxels.md. */
#ifndef SWARD_FORMATS_WORLD_HEIGHT_FILE_H
#define SWARD_FORMATS_WORLD_HEIGHT_FILE_H

#include "lib/texture/raster.h"
#include "lib/voxel/height_field.h"

#define SWARD_HEIGHT_ENCODINGS "auto|grey|terrain-rgb|terrarium|red-green|red|alpha"
typedef enum sward_height_encoding {
    SWARD_HEIGHTS_AUTO,
    SWARD_HEIGHTS_GREY,
    SWARD_HEIGHTS_TERRAIN_RGB,
    SWARD_HEIGHTS_TERRARIUM,
    SWARD_HEIGHTS_RED_GREEN,
    SWARD_HEIGHTS_RED,
    SWARD_HEIGHTS_ALPHA,
} sward_height_encoding;

#define SWARD_BYTE_ORDERS "auto|little|big"
typedef enum sward_byte_order {
    SWARD_EITHER_ENDIAN,
    SWARD_LITTLE_ENDIAN,
    SWARD_BIG_ENDIAN
} sward_byte_order;

/* Of a file with no header. What is 0 is to be worked out. */
typedef struct sward_raw_layout {
    uint32_t
        sample_sizes; /* those of sward_sample that it may have, together; 0 if it has a header */
    int32_t width;
    sward_byte_order order;
} sward_raw_layout;

/* What the name's extension allows, as for `sample_sizes`. */
uint32_t sward_raw_sample_sizes(const char *name, const void *data, size_t size);

/* What is left open here is filled in by the reading. */
typedef struct sward_height_reading {
    sward_height_encoding encoding;
    sward_raw_layout raw;
    bool flips;
    bool had_choice; /* its channels differ, so the encoding matters */
} sward_height_reading;

/* `field` is zeroed on failure. */
bool sward_height_file_read(const void *data, size_t size, sward_height_reading *how,
                            sward_height_field *field, sward_error *error);

#endif
