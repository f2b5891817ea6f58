/* A job that lists a folder's files and folders, less hidden ones, with the folders first. At the
 * top of a drive it lists the other drives too, as "D:/". */
#ifndef PLATFORM_LISTING_H
#define PLATFORM_LISTING_H

#include "platform/file.h"
#include "platform/job.h"

typedef struct listed_file {
    const char *name;
    uint64_t size;
    bool is_folder;
} listed_file;

/* Read `files` only once the job is done. Release it as any job. */
typedef struct listing {
    job job;
    path folder;
    SWARD_ARRAY(listed_file) files;
    sward_buffer names;
    disk_listing *stream;
} listing;

/* Null when memory runs out. */
listing *listing_start(const char *folder, job_queue *jobs);

#endif
