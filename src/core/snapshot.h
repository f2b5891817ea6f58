/* A copy of a document, which a job writes while editing goes on. */
#ifndef CORE_SNAPSHOT_H
#define CORE_SNAPSHOT_H

#include "lib/base/buffer.h"
#include "platform/job.h"

typedef step_result snapshot_writer(void *data, sward_buffer *out, progress_meter *progress,
                                    sward_error *error);

/* Zeroed is none. */
typedef struct snapshot {
    void *data;
    snapshot_writer *write;
    void (*destroy)(void *data); /* on the main thread */
    snapshot_writer *write_live; /* all but the base. Null if it has none. */
} snapshot;

/* A phase of a job. */
step_result snapshot_step(snapshot copy, const char *file, sward_buffer *out, job *j);
void snapshot_destroy(snapshot *copy);

#endif
