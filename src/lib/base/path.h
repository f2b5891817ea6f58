/* File names, held by value. On Windows a backslash is a slash too, and becomes one in any path
 * that is made here. */
#ifndef SWARD_BASE_PATH_H
#define SWARD_BASE_PATH_H

#include <stdbool.h>
#include <stddef.h>

enum { SWARD_PATH_SIZE = 1024 };

/* Empty means none. A name that is too long is cut, and then fails to open. */
typedef struct sward_path {
    char text[SWARD_PATH_SIZE];
} sward_path;

/* Null gives an empty path. */
sward_path sward_path_of(const char *text);
sward_path sward_path_join(const char *folder, const char *name);

/* For a name that a file in the folder gives. An absolute one stays as it is, unless it is on
 * another share of Windows: merely to look there is to sign in, and the file may be a stranger's.
 * That becomes a local name that says so. */
sward_path sward_path_from(const char *folder, const char *name);

/* The bytes of "/", or on Windows of "C:/", "C:" or "//server/share/" too. 0 if it is relative. */
size_t sward_path_root_length(const char *text);

/* Whether it is more than the name of a file in the working directory. */
bool sward_path_has_folder(const char *text);

/* One that fills its room may have been cut. */
bool sward_path_is_cut(const sward_path *path);

/* With no "." and as few ".." as can be, by its text alone. */
sward_path sward_path_tidy(const char *text);

/* All before the last slash, but no less than the root; or "." if there is neither. */
sward_path sward_path_folder(const char *text);

/* All but the extension. */
sward_path sward_path_stem(const char *text);

/* These point into `text`. The extension has its dot, and is empty if there is none. */
const char *sward_path_name(const char *text);
const char *sward_path_extension(const char *text);

bool sward_path_has_extension(const char *text, const char *extension);

/* The list ends with a null. */
bool sward_path_has_any_extension(const char *text, const char *const *extensions);

/* Whether its extension is that of an image that can be read. */
bool sward_path_is_image(const char *text);

/* Or that of one that cannot. */
bool sward_path_is_foreign_image(const char *text);
#define SWARD_PATH_FOREIGN_IMAGE "not used: sward cannot read this format, so use a PNG or a JPEG"

/* Ignores case, and compares runs of digits as numbers, so that 2 comes before 10. */
int sward_path_compare_naturally(const char *a, const char *b);

#endif
