/* The commands. Each returns whether it succeeded. If not, `why` is set, unless the command has
 * already printed its problems. */
#ifndef APP_CLI_COMMANDS_H
#define APP_CLI_COMMANDS_H

#include "app/options.h"
#include "core/scene.h"

/* `files` holds all that were given and then nulls, so the first two can always be read. */
typedef bool command(workspace *ws, const options *o, const char *const files[2], problem *why);

command command_window, command_render, command_bench, command_convert, command_info;
command command_settings, command_check, command_shaders, command_atlas;
command command_pick, command_layout, command_theme;

/* Converts again whenever an input changes, until Ctrl+C. It returns, with the exit status, only if
 * the command line is at fault. */
int command_convert_watch(const options *o, const char *const files[2], problem *why);

/* Whether the output's name is one that the command writes. */
bool command_convert_check_names(const char *const files[2], problem *why);
bool command_layout_check_name(const char *file, problem *why);

/* documents.c, for those that draw nothing. These give a document that has been read and opened,
 * but not completed; or null. The content is null for a demo that is generated. The second reads a
 * model, or with no file makes the built-in one. */
document *command_open(workspace *ws, size_t id, const char *file, const sward_buffer *content,
                       problem *why);
struct model_document *command_open_model(workspace *ws, const char *file, problem *why);

/* A workspace that is watched gains the names of the document's files, as it does a job's below. */
void command_close(workspace *ws, document *d);

/* The scene that --scene names, if the file is an image for it to trace; otherwise scene_count. */
size_t command_tracing_scene(const options *o, sward_content found);

/* Runs a job here and now, and releases it. Null stands for one that there was no memory for. */
bool command_run_job(workspace *ws, scene_job *j, problem *why);

/* render.c, for those that do. This starts to open the file or the demo, and opens the device. */
struct workbench;
struct loader;
bool command_begin(struct workbench *w, struct loader *l, const options *o, const char *file,
                   bool is_headless, problem *why);

/* Once that has opened: gives notice of an option that it has no use for. */
void command_tell_of_unused(struct workbench *w);

/* All of that with no window, and builds the scene. */
bool command_start(struct workbench *w, const options *o, const char *file, problem *why);

/* Saves the scene as a PNG once it is whole, unless a file or a shader is broken. */
bool command_save_picture(struct workbench *w, const char *output, problem *why);

#endif
