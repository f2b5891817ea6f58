/* A temporary working directory for each test. */
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include "../unit/support.h"
#include "platform/file.h"

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

int scratch_enter(void **state);
int scratch_leave(void **state);

/* Writes in place, as a plain editor does, and makes the folder if need be. */
void put_file(const char *name, const char *text);

#endif
