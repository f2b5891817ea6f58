/* Refuses the JPEG files that would make stb_image write outside its tables. */
#ifndef SWARD_FORMATS_JPEG_CHECK_H
#define SWARD_FORMATS_JPEG_CHECK_H

#include <stddef.h>

#include "lib/base/fail.h"

bool sward_jpeg_check(const void *data, size_t size, sward_error *error);

#endif
