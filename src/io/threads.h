/* The library's jobs, run on every core. */
#ifndef IO_THREADS_H
#define IO_THREADS_H

#include "lib/base/jobs.h"

sward_jobs threads_jobs(void);

#endif
