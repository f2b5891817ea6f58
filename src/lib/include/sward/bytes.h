/* A file that the library has made in memory, for you to store. */
#ifndef SWARD_BYTES_H
#define SWARD_BYTES_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The function that fills one in gives it to the caller. */
typedef struct sward_bytes {
    void *data;
    size_t size;
} sward_bytes;

/* Frees the data and zeroes `bytes`. Safe on null, or on a zeroed one. */
void sward_bytes_destroy(sward_bytes *bytes);

#ifdef __cplusplus
}
#endif
#endif
