/* Telling a height field's heights from its markers of no data. */
#ifndef SWARD_VOXEL_NO_DATA_H
#define SWARD_VOXEL_NO_DATA_H

#include "lib/voxel/height_field.h"

typedef struct sward_height_mask {
    const sward_height_field *field;
    float *levels;    /* the height of each whole sample, or not a number. Null for floats. */
    float low, high;  /* past which all are markers */
    float top_marker; /* or not a number */
    sward_height_report report;
} sward_height_mask;

/* `field` must outlive the mask. False when memory runs out. Destroy it either way. */
bool sward_height_mask_create(const sward_height_field *field, bool stretches,
                              sward_height_mask *mask);
void sward_height_mask_destroy(sward_height_mask *mask);

/* Part of a row. What has no data is not a number. */
void sward_height_mask_read(const sward_height_mask *mask, int32_t x, int32_t y, int32_t count,
                            float *heights);

#endif
