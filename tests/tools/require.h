/* A tool stops at its first failure. */
#ifndef TESTS_TOOLS_REQUIRE_H
#define TESTS_TOOLS_REQUIRE_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require_at(bool holds, const char *file, int line, const char *condition) {
    if (holds)
        return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    exit(EXIT_FAILURE);
}

#define REQUIRE(condition) require_at(condition, __FILE__, __LINE__, #condition)

#endif
