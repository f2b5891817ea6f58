/* Unpacks gzip or zlib data, such as an .svgz file. */
#ifndef SWARD_FORMATS_GZIP_H
#define SWARD_FORMATS_GZIP_H

#include "lib/base/buffer.h"

/* Either wrapper is read, and `noun` is what messages call it. Destroy `out` whether or not this
 * succeeds. */
bool sward_inflate(const void *data, size_t size, const char *noun, size_t most, sward_buffer *out,
                   sward_error *error);

#endif
