/* What the timers measure with. Other work on the machine does not add to it. */
#ifndef TESTS_BENCH_PROCESSOR_TIME_H
#define TESTS_BENCH_PROCESSOR_TIME_H

#include <time.h>

/* Of all the process's threads. */
static inline double processor_milliseconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec * 1e-6;
}

#endif
