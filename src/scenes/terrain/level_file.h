/* A level between its file and the ground: its images' names, its settings, and unsaved work. */
#ifndef SCENES_TERRAIN_LEVEL_FILE_H
#define SCENES_TERRAIN_LEVEL_FILE_H

#include "scenes/terrain/ground.h"

#define LEVEL_EXTENSION ".sward"
#define DEMO_LEVEL "demo.svg"

/* Rescues what `g` holds, and replaces it. On failure it and the settings are as they were. */
bool level_open(ground *g, stage *s, const char *file, const sward_buffer *content, problem *why);

/* The text of a .sward file that is to have this name. */
bool level_write(const ground *g, const settings *all, const char *file, sward_buffer *out,
                 problem *why);

/* As the members of scene_editing. */
bool level_has_seen(const ground *g, const sward_buffer *content);
bool level_save(ground *g, stage *s, path *file, problem *why);
bool level_rescue(ground *g, stage *s, problem *why);

/* Beside the level and named after it, or for the demo in the working directory. No extension. */
path level_stem(const ground *g);

#endif
