/* Saving a world with large heights into its own file, with those left as they are.
 * docs/saving.md says why each step is safe. */
#ifndef CORE_IN_PLACE_H
#define CORE_IN_PLACE_H

#include "core/document.h"

/* Of a file that has just been read or written whole. `key` is the document's base_key(). */
file_base file_base_of(const sward_buffer *content, uint64_t key, file_stamp stamp);

typedef struct in_place_save {
    file_base base; /* of the file, and kept true as that changes */
    uint64_t key;   /* of the snapshot */
    sward_buffer live;
    bool has_begun, has_written, is_done;
} in_place_save;

/* A phase of a job. If it ends without `is_done`, it has changed nothing, and the file must be
 * written whole. If it fails, the file holds the old world or the new one. */
step_result in_place_step(in_place_save *save, snapshot copy, const char *name, job *j);
void in_place_destroy(in_place_save *save);

#endif
