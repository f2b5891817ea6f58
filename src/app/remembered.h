/* What the window remembers between runs: one file in the state folder, in the settings file's
 * syntax. Nothing here fails: what cannot be read, held or written is forgotten. */
#ifndef APP_REMEMBERED_H
#define APP_REMEMBERED_H

#include "platform/file.h"

typedef struct remembered_value {
    char name[64];
    path text;
    bool is_changed; /* since it was saved */
} remembered_value;

/* Zeroed has no file, and remembers for one run. */
typedef struct remembered {
    SWARD_ARRAY(remembered_value) values;
    path file;
    bool is_changed;
} remembered;

/* A null file is the usual one. */
void remembered_load(remembered *r, const char *file);

/* Writes what has changed, and keeps the rest of what another window has saved meanwhile. */
void remembered_save(remembered *r);
void remembered_destroy(remembered *r);

/* Empty, or `otherwise`, if it has none. The text lasts until the next change. */
const char *remembered_text(const remembered *r, const char *name);
int32_t remembered_number(const remembered *r, const char *name, int32_t otherwise);

/* A name has letters, digits and "_.-". A text may have any bytes. These allocate only for a new
 * name, so they may be called every frame. */
void remember(remembered *r, const char *name, const char *text);
void remember_number(remembered *r, const char *name, int32_t number);

/* The real names of the last few files, the newest first. Past the last it is empty. Adding one
 * saves. */
const char *remembered_recent(const remembered *r, size_t index);
void remember_recent(remembered *r, const char *file);

#endif
