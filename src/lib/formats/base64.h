/* Base 64, in either alphabet, with any padding and white space. */
#ifndef SWARD_FORMATS_BASE64_H
#define SWARD_FORMATS_BASE64_H

#include "lib/base/buffer.h"

/* In place. False if it holds anything else. */
bool sward_base64_decode(sward_buffer *text);

#endif
