/* What the fuzz targets share. Each is a libFuzzer program, and a broken promise aborts it. */
#ifndef TESTS_FUZZ_SUPPORT_H
#define TESTS_FUZZ_SUPPORT_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/bytes.h"

/* The target. */
void fuzz(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : broken(#condition, __FILE__, __LINE__))
_Noreturn void broken(const char *condition, const char *file, int line);

/* For a call that may refuse its input, but must then say why in one line. Gives its result. */
bool outcome(bool succeeded, const sward_error *error);

/* For a call that may fail only because of refuse_large_blocks(). */
#define SUCCEEDS(call, error) succeeds(call, error, __FILE__, __LINE__)
bool succeeds(bool succeeded, const sward_error *error, const char *file, int line);

/* For formats in which a few bytes may honestly describe a large thing, which would take seconds to
 * fill in. Until the input ends, memory runs out for any block of over a megabyte. One that no
 * limit allows is still a finding. */
void refuse_large_blocks(void);

/* Whether that has happened to this input. */
bool has_refused_a_block(void);

/* Takes the bytes up to the next zero, or the end, as a text that the caller owns. */
sward_buffer take_text(sward_cursor *input);

/* Frees the buffer's spare room, so that ASan sees a read past its terminator. */
void fit_tightly(sward_buffer *buffer);

#endif
