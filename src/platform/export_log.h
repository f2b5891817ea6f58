/* Which files are exports that nobody has changed since, and so may be replaced.
 *
 * The log is in the state folder. It knows a file by its content and the last part of its name, so
 * a checkout, or moving the project, changes no answer. If it is lost or cannot be written, the
 * only harm is a needless backup. */
#ifndef PLATFORM_EXPORT_LOG_H
#define PLATFORM_EXPORT_LOG_H

#include "platform/file.h"

/* Sets `needs_backup` for each output whose name is taken by anything else: not an export, not
 * empty, and not what is about to be written. */
void export_log_check(file_output *outputs, size_t count);

/* Call before writing them, so that a kill leaves no export unknown. `is_export` is false for the
 * user's own work. */
void export_log_add(const file_output *outputs, size_t count, bool is_export);

#endif
