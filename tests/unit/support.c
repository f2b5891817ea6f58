#include "support.h"

#include "lib/base/scalar.h"
#include "sward/memory.h"

void check_failed(const char *condition, const char *file, int line) {
    _assert_true(0, condition, file, line);
    abort();
}

void check_near(double value, double wanted, double slack, const char *file, int line) {
    if (fabs(value - wanted) <= slack)
        return;
    print_error("%.17g is not within %g of %.17g\n", value, slack, wanted);
    check_failed("near", file, line);
}

void check_has(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("\"%s\" does not have \"%s\"\n", text, part);
    check_failed("has", file, line);
}

double random_share(uint32_t *seed) {
    return sward_hash((*seed)++) / 4294967296.0;
}

static void *counted(void *user, void *block, size_t size) {
    ledger *counts = user;
    if (!size) {
        counts->live--;
        free(block);
        return NULL;
    }
    if (++counts->calls == counts->failing_call)
        return NULL;
    counts->live += !block;
    return realloc(block, size);
}

void ledger_use(ledger *counts) {
    sward_set_allocator(counts ? counted : NULL, counts);
}

void fail_each_allocation(bool (*job)(sward_error *)) {
    int64_t failures = 0;
    for (ledger counts = {.calls = 1}; counts.failing_call <= counts.calls;) {
        counts = (ledger){.failing_call = counts.failing_call + 1};
        sward_error error = {"", ""};
        ledger_use(&counts);
        const bool succeeded = job(&error);
        ledger_use(NULL);
        assert_int_equal(counts.live, 0);
        CHECK(succeeded || counts.failing_call <= counts.calls);
        failures += !succeeded;
        if (!succeeded)
            CHECK_HAS(error.cause, "out of memory");
    }
    CHECK(failures > 5);
}
