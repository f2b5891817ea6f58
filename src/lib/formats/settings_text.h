/* Settings as text: `name = value` lines and `#` comments, after `version = 1`. */
#ifndef SWARD_FORMATS_SETTINGS_TEXT_H
#define SWARD_FORMATS_SETTINGS_TEXT_H

#include "lib/base/buffer.h"
#include "lib/base/look.h"

#define SWARD_SETTINGS_VERSION "1"

/* The line in hand, and where the next starts. It points into the text. */
typedef struct sward_settings_line {
    const char *at, *end;
    size_t number;
    const char *text; /* as it stands in the file */
    size_t length;
    /* Both are empty for a comment or a blank line. */
    char name[SWARD_SETTING_NAME_SIZE], value[2 * SWARD_SETTING_VALUE_SIZE];
    const char *remark; /* the rest of the line after the value */
} sward_settings_line;

/* The content is UTF-8. */
static inline sward_settings_line sward_settings_start(const sward_buffer *content) {
    return (sward_settings_line){.at = content->items, .end = SWARD_END(*content)};
}

/* Call it while `at` is before `end`. An error's place is the line's number. */
bool sward_settings_next(sward_settings_line *line, sward_error *error);

typedef bool sward_settings_taker(void *user, const sward_settings_line *line, sward_error *error);

/* Gives `take` each line that has a name, but for the version. */
bool sward_settings_read(const sward_buffer *content, sward_settings_taker *take, void *user,
                         sward_error *error);

#endif
