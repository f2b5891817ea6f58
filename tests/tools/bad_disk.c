/* Preloaded, this makes a step of writing files go wrong. The steps are the calls that create,
 * fill, sync, close, link and rename, and that open a world to change it and trim it. Each is
 * printed on stderr as "step NAME".
 *
 * BAD_STEP counts from 1, and BAD_FAULT is one of:
 *   kill, term   that signal comes before the step, or halfway through a write
 *   full         the step and all later ones fail with ENOSPC; a write gets halfway first
 *   io           the step alone fails with EIO
 *   slow         nothing fails, but every write is interrupted once and then takes a few bytes
 *
 * With BAD_NO_LINKS there are no hard links, as on FAT. */
#undef _FILE_OFFSET_BITS
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FEW_BYTES = 61 };

#define REAL(name) ((__typeof__(&(name)))dlsym(dlopen("libc.so.6", RTLD_LAZY), #name))

int open64(const char *name, int flags, ...);
int ftruncate64(int file, int64_t size);

static int written_file = -1;
static long steps;

static bool fault_is(const char *name) {
    const char *fault = getenv("BAD_FAULT");
    return fault && !strcmp(fault, name);
}

static long bad_step(void) {
    const char *step = getenv("BAD_STEP");
    return step ? strtol(step, NULL, 10) : 0;
}

/* False, with errno set, if the step is to fail. */
static bool take_step(const char *name) {
    fprintf(stderr, "step %s\n", name);
    const bool is_due = ++steps == bad_step();
    if (is_due && (fault_is("kill") || fault_is("term")))
        kill(getpid(), fault_is("kill") ? SIGKILL : SIGTERM);
    errno = fault_is("full") ? ENOSPC : EIO;
    return fault_is("full") ? steps < bad_step() : !(fault_is("io") && is_due);
}

int open64(const char *name, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    const int mode = flags & O_CREAT ? va_arg(arguments, int) : 0;
    va_end(arguments);
    const bool patches = flags & O_RDWR && !(flags & O_CREAT) && strstr(name, ".swvox");
    const bool writes = flags & O_WRONLY || patches;
    if (writes && !take_step(patches ? "open" : "create"))
        return -1;
    const int file = REAL(open64)(name, flags, mode);
    written_file = writes ? file : written_file;
    return file;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved */
ssize_t write(int file, const void *bytes, size_t size) {
    static bool has_begun;
    if (file != written_file)
        return REAL(write)(file, bytes, size);
    has_begun = !has_begun;
    if (fault_is("slow")) {
        errno = EINTR;
        return has_begun ? -1 : REAL(write)(file, bytes, size < FEW_BYTES ? size : FEW_BYTES);
    }
    if (has_begun && size > 1)
        return REAL(write)(file, bytes, size / 2);
    has_begun = false;
    return take_step("write") ? REAL(write)(file, bytes, size) : -1;
}

int fsync(int file) {
    return take_step(file == written_file ? "sync" : "sync-folder") ? 0 : -1;
}

int ftruncate64(int file, int64_t size) {
    return file != written_file || take_step("trim") ? REAL(ftruncate64)(file, size) : -1;
}

int close(int file) {
    const int result = REAL(close)(file);
    if (file != written_file || file < 0)
        return result;
    written_file = -1;
    return take_step("close") ? result : -1;
}

int link(const char *from, const char *to) {
    errno = EPERM;
    return !getenv("BAD_NO_LINKS") && take_step("link") ? REAL(link)(from, to) : -1;
}

int rename(const char *from, const char *to) {
    return take_step("rename") ? REAL(rename)(from, to) : -1;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
