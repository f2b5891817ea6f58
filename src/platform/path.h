/* File names, held by value. */
#ifndef PLATFORM_PATH_H
#define PLATFORM_PATH_H

#include <stdbool.h>
#include <stddef.h>

enum { PATH_SIZE = 1024 };

/* Empty means none. A name that is too long is cut, and then fails to open. */
typedef struct path {
    char text[PATH_SIZE];
} path;

/* Null gives an empty path. */
path path_of(const char *text);
path path_join(const char *folder, const char *name);

/* All before the last slash, or "." if there is none. */
path path_folder(const char *text);

/* All but the extension. */
path path_stem(const char *text);

/* These point into `text`. The extension has its dot, and is empty if there is none. */
const char *path_name(const char *text);
const char *path_extension(const char *text);

bool path_has_extension(const char *text, const char *extension);

/* The list ends with a null. */
bool path_has_any_extension(const char *text, const char *const *extensions);

/* Whether its extension is that of an image that can be read. */
bool path_is_image(const char *text);

/* Or that of one that cannot. */
bool path_is_foreign_image(const char *text);
#define PATH_FOREIGN_IMAGE "not used: sward cannot read this format, so use a PNG or a JPEG"

/* Ignores case, and compares runs of digits as numbers, so that 2 comes before 10. */
int path_compare_naturally(const char *a, const char *b);

#endif
