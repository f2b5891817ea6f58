/* Heightmaps that use few of their greys, as a survey's in metres does. */
#ifndef SCENES_VOXEL_RELIEF_H
#define SCENES_VOXEL_RELIEF_H

#include "scenes/stage.h"

/* Makes a copy that runs from black to white, or is as it was if it is level. False when memory
 * runs out. */
bool relief_stretch(const sward_grey_image *heights, sward_grey_image *stretched);

/* Tells the user of heightmap.stretch, if the ground would look flat without it. */
void relief_advise(const sward_grey_image *heights, const char *file, stage *s);

#endif
