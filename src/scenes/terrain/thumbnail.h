/* Small pictures of art, for swatches. What is missing or cannot be read is left blank. */
#ifndef SCENES_TERRAIN_THUMBNAIL_H
#define SCENES_TERRAIN_THUMBNAIL_H

#include "scenes/terrain/theme/theme.h"

enum { THUMBNAIL_SIDE = 128, THUMBNAILS_ACROSS = 4 };

/* One cell of a square sheet. */
typedef struct thumbnail {
    const sward_image *sheet;
    size_t cell;
    workspace *workspace;
} thumbnail;

void thumbnail_paper(const thumbnail *t);

/* All of it; but of a long strip, only the start. */
void thumbnail_image(const thumbnail *t, const sward_image *image);
void thumbnail_file(const thumbnail *t, const char *file);
void thumbnail_ground(const thumbnail *t, const sward_image *fill, const sward_image *grass);
void thumbnail_theme(const thumbnail *t, const char *name, bool as_backdrop);

#endif
