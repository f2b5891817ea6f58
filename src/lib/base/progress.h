/* How long work says where it is. */
#ifndef SWARD_BASE_PROGRESS_H
#define SWARD_BASE_PROGRESS_H

#include <stddef.h>

typedef struct sward_progress {
    void (*report)(void *user, size_t done, size_t total); /* may be null */
    void *user;
} sward_progress;

static inline void sward_progress_report(sward_progress progress, size_t done, size_t total) {
    if (progress.report)
        progress.report(progress.user, done, total);
}

#endif
