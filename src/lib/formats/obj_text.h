/* The words of OBJ and MTL files. */
#ifndef SWARD_FORMATS_OBJ_TEXT_H
#define SWARD_FORMATS_OBJ_TEXT_H

#include "lib/base/buffer.h"

/* Neither format can quote, so a character that would be syntax becomes '_'. */
void sward_obj_name(sward_buffer *out, const char *name);

/* These put a space first. A number reads back exactly; a fraction is rounded to four decimals. */
void sward_obj_number(sward_buffer *out, double value);
void sward_obj_fraction(sward_buffer *out, double value);

#endif
