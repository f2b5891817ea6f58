/* Saving a document, and putting unsaved work aside, so that nothing is ever lost. */
#ifndef CORE_SAVING_H
#define CORE_SAVING_H

#include "core/document.h"

/* Writes a snapshot here and now. */
bool document_write(document *d, const workspace *ws, const char *file, sward_buffer *out,
                    problem *why);

/* Gives a job that saves it, or null with `why` set. An empty name asks for the usual one, and is
 * filled in. An import is never written over. */
scene_job *save_begin(document *d, workspace *ws, path *file, problem *why);

/* Call when the job has ended, or is to be released. If it is done, the document is that file's. */
void save_end(scene_job *base, document *d, workspace *ws);

/* Whether it has work that is in no file. */
bool document_is_at_risk(document *d, const workspace *ws);

/* The user does not want that work, so it is never put aside. */
void document_discard(document *d, const workspace *ws);

/* Putting unsaved work in a new file, wherever one can be written. Zeroed is about to start. */
typedef struct rescue {
    int32_t place;
    problem cause; /* of the first try, which is where the user would look */
    scene_job *job;
} rescue;

/* Call until it is not waiting. With no queue it never waits. It says where the work went. */
step_result rescue_step(rescue *r, document *d, workspace *ws, job_queue *queue, problem *why);
void rescue_destroy(rescue *r);

#endif
