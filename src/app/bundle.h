/* An output file and the files that go beside it, all made in memory before any is written. */
#ifndef APP_BUNDLE_H
#define APP_BUNDLE_H

#include "app/workbench.h"
#include "lib/base/lookup.h"

enum { BUNDLE_NAME_SIZE = 256 };

typedef struct bundle_part {
    char name[BUNDLE_NAME_SIZE]; /* with no folder, and safe in a shell, a URL or an MTL file */
    sward_buffer content;
    struct bundle_part *next;
} bundle_part;

/* Start with the file alone set. */
typedef struct bundle {
    const char *file;
    sward_buffer content;
    bundle_part *parts, *last;
    sward_lookup names;
} bundle;

/* Adds an empty part named "FILE-SOURCE.EXT" by the stems of the two, with a number if that is
 * taken, or "FILE.EXT" if the source is null. The source may be any text; the extension has its
 * dot. The part stays where it is until the bundle is destroyed. Null when memory runs out. */
bundle_part *bundle_add(bundle *b, const char *source, const char *extension);

/* If any name is an input's, or the disk fills, nothing is written. The file itself goes last, so
 * that a game that watches it finds the rest there. */
bool bundle_write(workbench *w, const bundle *b, problem *why);

void bundle_destroy(bundle *b);

#endif
