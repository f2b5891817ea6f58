/* Setting up a workspace from the command line: every scene's settings and shaders, with no GL. */
#ifndef APP_SETUP_H
#define APP_SETUP_H

#include "app/options.h"
#include "core/workspace.h"

/* Returns an exit status, with `why` set unless it is EXIT_DONE. Destroy the workspace either way,
 * and do not move it. If it is watched, the files that it reads can be checked for changes. */
int setup_workspace(workspace *ws, const options *o, bool is_watched, problem *why);
void setup_destroy(workspace *ws);

/* The scene to show when no file decides. */
bool setup_first_scene(const options *o, size_t *id, problem *why);

#endif
