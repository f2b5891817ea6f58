/* Unpacks gzip data, such as an .svgz file. */
#ifndef SWARD_FORMATS_GZIP_H
#define SWARD_FORMATS_GZIP_H

#include "lib/base/buffer.h"

/* Destroy `out` whether or not this succeeds. */
bool sward_gzip_unpack(const void *data, size_t size, sward_buffer *out, sward_error *error);

#endif
