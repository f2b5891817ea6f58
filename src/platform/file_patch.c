#include "platform/file_patch.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_patch_open(const char *name, file_patch *file) {
    struct stat facts;
    file->descriptor = open(name, O_RDWR | O_CLOEXEC);
    if (file->descriptor < 0)
        return false;
    if (flock(file->descriptor, LOCK_EX | LOCK_NB) == 0 && fstat(file->descriptor, &facts) == 0 &&
        S_ISREG(facts.st_mode) && facts.st_nlink == 1 && facts.st_mode & 0222)
        return true;
    close(file->descriptor);
    return false;
}

int file_patch_close(file_patch file) {
    return close(file.descriptor) == 0 ? 0 : errno;
}

file_stamp file_patch_stamp(file_patch file) {
    struct stat facts;
    return fstat(file.descriptor, &facts) == 0 ? file_stamp_from(&facts) : (file_stamp){0};
}

bool file_patch_read(file_patch file, uint64_t at, void *bytes, size_t size) {
    return pread(file.descriptor, bytes, size, (off_t)at) == (ssize_t)size;
}

int file_patch_write(file_patch file, uint64_t at, const void *bytes, size_t size, bool syncs) {
    return lseek(file.descriptor, (off_t)at, SEEK_SET) < 0
               ? errno
               : file_write_bytes(file.descriptor, bytes, size, syncs);
}

void file_patch_trim(file_patch file, uint64_t size) {
    if (file_patch_stamp(file).size > size)
        (void)!ftruncate(file.descriptor, (off_t)size);
}
