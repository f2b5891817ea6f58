#ifndef PLATFORM_CLOCK_H
#define PLATFORM_CLOCK_H

/* Seconds from some fixed moment. It never steps back. */
double clock_seconds(void);

#endif
