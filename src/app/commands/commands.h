/* The commands. Each returns whether it succeeded. If not, `why` is set, unless the command has
 * already printed its problems. */
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "app/workbench.h"

/* `files` holds all that were given and then nulls, so the first two can always be read. */
typedef bool command(workbench *w, const options *o, const char *const files[2], problem *why);

command command_window, command_render, command_bench, command_convert, command_info;
command command_settings, command_check, command_shaders, command_atlas;
command command_pick, command_layout;

/* Whether the output's name is one that the command writes. */
bool command_convert_check_names(const char *const files[2], problem *why);
bool command_layout_check_name(const char *file, problem *why);

/* Opens the file if there is one, then the device, and then builds the scene. */
bool command_start(workbench *w, const options *o, const char *file, bool is_headless,
                   problem *why);

/* Saves the started scene as a PNG, unless a shader is broken. */
bool command_save_picture(workbench *w, const char *output, problem *why);

#endif
