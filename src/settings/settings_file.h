/* Settings as text: `name = value` lines and `#` comments, after `version = 1`. */
#ifndef SETTINGS_SETTINGS_FILE_H
#define SETTINGS_SETTINGS_FILE_H

#include "lib/base/buffer.h"
#include "platform/problem.h"
#include "settings/settings.h"

/* Makes the settings what the file says, and resets the rest; on failure none changes. A name that
 * is no setting now gets a notice and is passed over, since it may be a uniform of some other set
 * of shaders. */
bool settings_load(settings *all, const char *name, problem *why);

/* The same, but it then calls `follow`, which may declare more uniforms, and sets those too. */
bool settings_load_then(settings *all, const char *name, void (*follow)(void *user), void *user,
                        problem *why);

/* Writes what the user has set, and removes what they have reset. All else in the file is kept, and
 * a file that is not a settings file is left alone. */
bool settings_save(const settings *all, const char *name, problem *why);

/* As setting_format(), but a path counts from the folder of the file that will hold it. */
setting_text setting_format_for(const setting *s, const setting_value *value, const char *file);

#endif
