/* Small pictures of image files. Only those that are asked for are made, one at a time, in a job.
 */
#ifndef APP_WINDOW_THUMBNAILS_H
#define APP_WINDOW_THUMBNAILS_H

#include "platform/file.h"
#include "platform/job.h"
#include "ui/canvas.h"

enum { MOST_THUMBNAILS = 96 };

typedef struct thumbnail {
    uint64_t key; /* of its file's name and stamp, and its size; 0 for none */
    uint64_t asked;
    gfx_texture texture; /* none if the file is broken, or too large */
} thumbnail;

/* Zeroed is empty. */
typedef struct thumbnails {
    thumbnail items[MOST_THUMBNAILS];
    uint64_t requests;
    struct thumbnail_job *job;
} thumbnails;

/* A square of this many pixels a side, or no picture while it is being made and if it cannot be.
 * Ask again each frame. */
ui_picture thumbnail_of(thumbnails *all, job_queue *jobs, const char *file, int32_t pixels);

/* Call between frames. True when one has been finished, and so a frame is due. */
bool thumbnails_collect(thumbnails *all);

/* Leaves it empty, as when the GL context is lost. */
void thumbnails_destroy(thumbnails *all);

#endif
