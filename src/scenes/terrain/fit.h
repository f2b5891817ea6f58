/* What the camera frames of a level. */
#ifndef SCENES_TERRAIN_FIT_H
#define SCENES_TERRAIN_FIT_H

#include "lib/level/fit.h"

/* Its bounds, grown to show all of each decoration. */
sward_box fit_subject(const sward_ground *ground);

#endif
