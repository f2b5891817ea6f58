/* Writing a theme as a new folder, with its images under their usual names. */
#ifndef SCENES_TERRAIN_THEME_SAVE_H
#define SCENES_TERRAIN_THEME_SAVE_H

#include "core/document.h"
#include "scenes/terrain/images.h"

#define THEME_EXTENSION ".theme"

/* The user has named the theme and the backdrop that they have set, so those may go into outputs.
 * False when memory runs out. */
bool theme_allow(workspace *ws);

/* The folder must be new or empty. `source` is the document that names its images, or empty. */
bool theme_save(workspace *ws, const sward_theme *t, const char *source, const char *folder,
                problem *why);

/* A job that saves the default style's art and the look as they are now. Null when memory runs out.
 */
scene_job *theme_export(const level_images *images, const sward_document *content,
                        const document *d, const workspace *ws, const char *folder);

#endif
