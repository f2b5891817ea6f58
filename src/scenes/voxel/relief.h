/* The user's heightmap, as the settings read and shape it. */
#ifndef SCENES_VOXEL_RELIEF_H
#define SCENES_VOXEL_RELIEF_H

#include "lib/formats/height_file.h"
#include "scenes/stage.h"

/* Zeroed is none. */
typedef struct relief {
    sward_buffer content;
    sward_height_reading asked; /* by the settings, when it was last read */
    sward_height_field field;
} relief;

/* Says what it had to work out. Destroy it whether or not this succeeds. */
bool relief_open(relief *r, stage *s, const char *file, const sward_buffer *content, problem *why);
/* Gives heightmap.height a default that suits its width. */
void relief_suggest(const relief *r, stage *s);
/* The caller owns `greys`. */
bool relief_shape(relief *r, stage *s, const char *file, sward_grey_image *greys, problem *why);
void relief_destroy(relief *r);

#endif
