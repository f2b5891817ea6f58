/* Changing parts of a file where it lies. Those that return an int give 0 or an errno. */
#ifndef PLATFORM_FILE_PATCH_H
#define PLATFORM_FILE_PATCH_H

#include "platform/file.h"

typedef struct file_patch {
    int descriptor;
} file_patch;

/* False unless it is a plain file with one name, that may be written, and that no other program is
 * patching. */
bool file_patch_open(const char *name, file_patch *file);
int file_patch_close(file_patch file);

file_stamp file_patch_stamp(file_patch file);
bool file_patch_read(file_patch file, uint64_t at, void *bytes, size_t size);
int file_patch_write(file_patch file, uint64_t at, const void *bytes, size_t size, bool syncs);

/* Cuts off what is past `size`, if it can. */
void file_patch_trim(file_patch file, uint64_t size);

#endif
