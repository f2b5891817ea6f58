/* The settings that a level keeps in its file. They come between the defaults and the user's own.
 */
#ifndef SCENES_TERRAIN_LEVEL_SETTINGS_H
#define SCENES_TERRAIN_LEVEL_SETTINGS_H

#include "lib/level/document.h"
#include "tweak/settings.h"

/* Replaces those of the last level. If `file` is given, names that a level cannot set get a notice.
 */
bool level_settings_take(settings *all, const sward_document *document, const char *file,
                         sward_error *error);

/* Adds to `copy` what makes the ground look as it does now, and keeps what was passed over. False
 * when memory runs out. */
bool level_settings_give(const settings *all, const sward_document *document, sward_document *copy);

/* What was tried on the last level gives way to this one's own. The command line does not. */
void level_settings_prefer(settings *all);

/* Changes when any does that is not left to its default. */
uint64_t level_settings_key(const settings *all);

#endif
