/* The settings that a level keeps in its file. They come between the defaults and the user's own.
 */
#ifndef SCENES_TERRAIN_LEVEL_SETTINGS_H
#define SCENES_TERRAIN_LEVEL_SETTINGS_H

#include "scenes/terrain/ground.h"

/* Replaces those of the last level. If `file` is given, names that a level cannot set get a notice.
 */
bool level_settings_take(settings *all, const sward_document *document, const char *file,
                         sward_error *error);

/* Adds to `copy` what makes the ground look as it does now, and keeps what was passed over. False
 * when memory runs out. */
bool level_settings_give(const settings *all, const ground *g, sward_document *copy);

#endif
