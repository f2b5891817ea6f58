/* cmocka, and what the C tests share. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "sward/error.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* cmocka's own assertions do not tell the analyser that they never return. */
#define CHECK(condition) ((condition) ? (void)0 : check_failed(#condition, __FILE__, __LINE__))
#define CHECK_NEAR(value, wanted, slack) check_near(value, wanted, slack, __FILE__, __LINE__)
#define CHECK_HAS(text, part) check_has(text, part, __FILE__, __LINE__)

_Noreturn void check_failed(const char *condition, const char *file, int line);
void check_near(double value, double wanted, double slack, const char *file, int line);
void check_has(const char *text, const char *part, const char *file, int line);

/* From 0 up to 1. */
double random_share(uint32_t *seed);

typedef struct ledger {
    _Atomic int64_t calls, live; /* the voxel scene allocates on other threads too */
    int64_t failing_call;        /* counts from 1; 0 for none */
} ledger;

/* Routes the allocation hook through the ledger, or with null back to malloc(). */
void ledger_use(ledger *counts);

/* Makes each allocation fail in turn: the job must say so, or still succeed, and leak nothing. */
void fail_each_allocation(bool (*job)(sward_error *));

#endif
