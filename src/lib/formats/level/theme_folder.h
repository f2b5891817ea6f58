/* Reads a theme's folder: what its files' names and its text say. It reads no image. */
#ifndef SWARD_FORMATS_LEVEL_THEME_FOLDER_H
#define SWARD_FORMATS_LEVEL_THEME_FOLDER_H

#include "lib/base/reader.h"
#include "lib/level/theme.h"

#define SWARD_THEME_TEXT "theme.txt"

typedef enum sward_setting_answer {
    SWARD_NO_SUCH_SETTING,
    SWARD_THEME_MAY_SET,
    SWARD_THEME_MAY_NOT_SET
} sward_setting_answer;

/* What the reader of a theme asks of the program round it. */
typedef struct sward_theme_host {
    sward_reader reader; /* its `user` is passed to all of these */
    /* Gives the type of one that a theme may set, to this text. */
    sward_setting_answer (*find_setting)(void *user, const char *name, const char *text,
                                         sward_value_type *type);
    bool (*is_same_file)(void *user, const char *a, const char *b);
    void (*notice)(void *user, const char *text);
    /* Gives " (did you mean NAME?)" for a setting, or nothing. May be null. */
    sward_name (*advise)(void *user, const char *typed);
} sward_theme_host;

/* An error, and the file or folder that it is in. */
typedef struct sward_file_error {
    sward_path file;
    sward_error error;
} sward_file_error;

/* An empty theme in the folder that a name stands for: a stock theme's, which is under `assets`, or
 * else the name as it is. */
sward_theme sward_theme_named(const char *name, const char *assets);

/* Reads such a theme's folder. With `is_backdrop`, one that names no backdrop is all backdrop.
 * Destroy it either way. */
bool sward_theme_read(sward_theme *t, bool is_backdrop, const sward_theme_host *host,
                      sward_file_error *why);

/* Makes such a theme a backdrop of one image instead. False when memory runs out. */
bool sward_theme_of_backdrop(sward_theme *t, const char *file);

#endif
