/* Writing files without harm: never over an input, never over the user's work without a backup, and
 * never with a stranger's choice of the user's images in them. */
#ifndef CORE_OUTPUT_H
#define CORE_OUTPUT_H

#include "core/workspace.h"

/* Fails if the file is an input. */
bool output_check(const workspace *ws, const char *file, problem *why);

/* Writes an export. What has that name is backed up, with a message, unless it is an export that
 * nobody has changed. */
bool output_write(workspace *ws, const char *file, const sward_buffer *content, problem *why);

/* If any is an input, none is written. */
bool output_write_all(workspace *ws, file_output *outputs, size_t count, problem *why);

/* Writes the user's work, which no export will replace without a backup. `is_own` is for the file
 * that it came from, which is simply replaced. */
bool output_save(workspace *ws, const char *file, const sward_buffer *content, bool is_own,
                 problem *why);

/* The user has named this image or folder, so it may go into any output. False when memory runs
 * out. */
bool output_allow(workspace *ws, const char *name);

/* Whether an image that the document names is its own, the stock's, or one that was allowed. The
 * document may be null or empty, for a demo. */
bool output_is_allowed(const workspace *ws, const char *document, const char *image);

/* The same, but a refusal is a problem, and leaves the image in `withheld` for the window to ask
 * about. One that is missing is left for the caller to find so. */
bool output_may_include(workspace *ws, const char *document, const char *image, problem *why);

#endif
