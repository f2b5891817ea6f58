#include "support.h"

#include <sanitizer/common_interface_defs.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "sward/memory.h"

enum { LARGE_BLOCK = 1 << 20 };
#define ABSURD_BLOCK ((size_t)1 << 31)

static struct {
    int64_t live_blocks;
    bool refuses_large, has_refused;
} heap;

void broken(const char *condition, const char *file, int line) {
    char text[2048];
    snprintf(text, sizeof text, "%s:%d: broken promise: %s", file, line, condition);
    __sanitizer_report_error_summary(text); /* stderr itself is closed, to silence notices */
    abort();
}

bool outcome(bool succeeded, const sward_error *error) {
    if (succeeded)
        return true;
    REQUIRE(error->cause[0]);
    for (const char *at = error->cause; *at; at++)
        if ((uint8_t)*at < ' ')
            broken(error->cause, __FILE__, __LINE__);
    REQUIRE(heap.has_refused || strcmp(error->cause, "out of memory") != 0);
    return false;
}

bool succeeds(bool succeeded, const sward_error *error, const char *file, int line) {
    if (!succeeded && !heap.has_refused)
        broken(error->cause, file, line);
    return succeeded;
}

void refuse_large_blocks(void) {
    heap.refuses_large = true;
}

bool has_refused_a_block(void) {
    return heap.has_refused;
}

void fit_tightly(sward_buffer *buffer) {
    sward_buffer_add(buffer, "", 0);
    REQUIRE(!buffer->failed);
    buffer->capacity = buffer->count + 1;
    buffer->items = sward_realloc(buffer->items, buffer->capacity);
    REQUIRE(buffer->items);
}

sward_buffer take_text(sward_cursor *input) {
    const size_t length = strnlen((const char *)input->bytes + input->at, sward_cursor_left(input));
    sward_buffer text = {0};
    sward_buffer_add(&text, sward_cursor_bytes(input, length), length);
    input->at += input->at < input->end;
    fit_tightly(&text);
    return text;
}

static void *allocate(void *user, void *block, size_t size) {
    (void)user;
    if (!size) {
        heap.live_blocks--;
        free(block);
        return NULL;
    }
    REQUIRE(size < ABSURD_BLOCK);
    if (heap.refuses_large && size > LARGE_BLOCK) {
        heap.has_refused = true;
        return NULL;
    }
    heap.live_blocks += !block;
    return realloc(block, size);
}

/* libFuzzer counts wall time. A limit on CPU time is turned into its signal to finish up. */
static void finish(int number) {
    (void)number;
    raise(SIGUSR1);
}

int LLVMFuzzerInitialize(const int *count, char ***words) {
    (void)count;
    (void)words;
    sigaction(SIGXCPU, &(struct sigaction){.sa_handler = finish}, NULL);
    sward_set_allocator(allocate, NULL);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    heap.refuses_large = heap.has_refused = false;
    fuzz(data, size);
    REQUIRE(heap.live_blocks == 0);
    return 0;
}
