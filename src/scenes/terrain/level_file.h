/* A level between its file and the ground: its images' names, its look, and unsaved work. */
#ifndef SCENES_TERRAIN_LEVEL_FILE_H
#define SCENES_TERRAIN_LEVEL_FILE_H

#include "scenes/terrain/ground.h"

#define LEVEL_EXTENSION ".sward"
#define DEMO_LEVEL "demo.svg"

/* Rescues what `g` holds, and replaces it. On failure it and the settings are as they were. */
bool level_open(ground *g, stage *s, const char *file, const sward_buffer *content, problem *why);

/* Whether one of its side files has changed since. They are watched for PART_PLOTS. */
bool level_is_outdated(const ground *g);
keeping level_keeping(ground *g, const stage *s);

#endif
