/* Which face of a sky box a file holds, by its name. */
#ifndef CORE_SKY_NAMES_H
#define CORE_SKY_NAMES_H

#include <stdint.h>

#include "lib/texture/texture.h"
#include "platform/path.h"
#include "platform/problem.h"

typedef struct sky_faces {
    path files[SWARD_CUBE_FACES];
    bool is_by_axis; /* words such as "left" mean different things to different engines */
} sky_faces;

bool sky_is_named_as_face(const char *file);

/* From a folder, or from the name of any one of the six. */
bool sky_find_faces(const char *name, sky_faces *faces, problem *why);

#endif
