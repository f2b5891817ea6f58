/* How a layout's faces are drawn, whether as pixels or as SVG. */
#ifndef SWARD_MODEL_LAYOUT_STYLE_H
#define SWARD_MODEL_LAYOUT_STYLE_H

#include "lib/model/layout.h"

#define SWARD_LAYOUT_EDGE_WIDTH 1.25 /* pixels */
#define SWARD_LAYOUT_EDGE_RGBA \
    { 20, 20, 24, 255 }
#define SWARD_LAYOUT_FACE_RGBA \
    { 200, 200, 200, 64 }
#define SWARD_LAYOUT_FLIPPED_RGBA \
    { 255, 64, 48, 96 }

/* Seven corners are enough but for rounding, with which each of four cuts can add half as many. */
enum { SWARD_OUTLINE_CORNERS = 13 };

typedef struct sward_face_outline {
    double corners[SWARD_OUTLINE_CORNERS][2];
    size_t count;
} sward_face_outline;

/* A face in pixels, cut off just far enough outside the picture that the cut does not show. */
void sward_layout_outline(const sward_layout_face *face, int32_t width, int32_t height,
                          sward_face_outline *outline);

#endif
