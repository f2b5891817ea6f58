/* Whole files in and out. */
#ifndef PLATFORM_FILE_H
#define PLATFORM_FILE_H

#include "lib/base/alloc.h"
#include "lib/base/buffer.h"
#include "platform/disk.h"
#include "platform/problem.h"
#include "platform/spool.h"

/* On success the caller owns `content`, whose items are never null. */
bool file_read(const char *name, sward_buffer *content, problem *why);

/* The same, and gives UTF-8 from any encoding that lib/formats/text.h reads. */
bool file_read_text(const char *name, sward_buffer *content, problem *why);

/* Writes a temporary file, syncs it and renames it, so a failure leaves the old file whole. A link
 * is written through, and a read-only file is refused. */
bool file_write(const char *name, const sward_buffer *content, problem *why);

typedef struct file_output {
    path name;
    const sward_buffer *content;
    bool needs_backup; /* what is there first gets another name, which replaces nothing */
    path backup;       /* that name, once the file has been replaced */
    const spool *head; /* what comes before the content, or null */
} file_output;

/* The same for files that belong together: none is renamed until all are on the disk. They then
 * appear in order. */
bool file_write_all(file_output *outputs, size_t count, problem *why);

/* To an open file. Gives 0 or an errno. */
int file_write_bytes(int descriptor, const void *bytes, size_t size, bool syncs);

/* Zeroed when the file is not there. */
file_stamp file_stamp_of(const char *name);
bool file_stamp_is_same(file_stamp a, file_stamp b);

bool file_exists(const char *name);
bool file_is_folder(const char *name);
bool file_is_plain(const char *name); /* no folder, pipe or device */

/* Whether both exist and are one file, by any link, and in any case that the disk allows. */
bool file_is_same(const char *a, const char *b);

/* Makes its parents too. */
bool folder_create(const char *name, problem *why);

typedef SWARD_ARRAY(path) path_list;

/* Appends the names in a folder, less hidden ones. Free the list with sward_free(list.items). */
bool folder_list(const char *name, path_list *list, problem *why);

#endif
