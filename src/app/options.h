/* The command line. */
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "core/arguments.h"
#include "gfx/device.h"

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

/* The strings point into argv, and are null where not given. */
typedef struct options {
    const char **words; /* what is not an option: the command, if any, and files; then two nulls */
    size_t word_count;
    const char *output, *scene, *settings_file;
    arguments arguments; /* those that scenes read */
    SWARD_ARRAY(const char *) assignments;
    int32_t width, height, es, frames; /* the last two are 0 unless given */
    gfx_api api;
    double time, fps; /* which is 0 unless given */
    double ray[6], pixel[2];
    bool has_size, has_ray, has_pixel, wants_all, wants_watch, wants_turntable;
    bool has_time, is_fullscreen, as_json, wants_version, wants_help;
} options;

/* Destroy `o` whether or not this succeeds. */
bool options_parse(int argc, char *const *argv, options *o, problem *why);
void options_destroy(options *o);

/* The lines of --help that describe them. */
void options_print(void);

#endif
