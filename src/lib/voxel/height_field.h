/* Heights as a file gives them, and making them fit to be ground. */
#ifndef SWARD_VOXEL_HEIGHT_FIELD_H
#define SWARD_VOXEL_HEIGHT_FIELD_H

#include "lib/texture/raster.h"

typedef struct sward_height_field {
    sward_raster raster; /* of one channel. A float is finite, or not a number for no data. */
    int32_t width, height;
    float white; /* the value at full height; 0 if they are metres */
    float step;  /* that they were rounded to, or 0 */
} sward_height_field;

typedef struct sward_height_report {
    float low, high; /* of the data */
    size_t holes;    /* pixels that had none */
} sward_height_report;

/* Fills the holes from their rims, and smooths away the terraces that rounding left. Metres run
 * from black to white, as others do if `stretches`. `voxels` is the height of white. It works in
 * tiles, and takes under 100 MB besides `greys`. False when memory runs out. */
bool sward_height_field_finish(const sward_height_field *field, bool stretches, float voxels,
                               sward_grey_image *greys, sward_height_report *report);
void sward_height_field_destroy(sward_height_field *field);

#endif
