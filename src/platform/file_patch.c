#include "platform/file_patch.h"

bool file_patch_open(const char *name, file_patch *file) {
    disk_facts facts;
    file->descriptor = disk_open(name, DISK_UPDATE);
    if (file->descriptor < 0)
        return false;
    if (!disk_lock(file->descriptor, false) && !disk_facts_of_open(file->descriptor, &facts) &&
        facts.kind == DISK_PLAIN && facts.links == 1 && !facts.is_read_only)
        return true;
    disk_close(file->descriptor);
    return false;
}

int file_patch_close(file_patch file) {
    return disk_close(file.descriptor);
}

file_stamp file_patch_stamp(file_patch file) {
    disk_facts facts;
    disk_facts_of_open(file.descriptor, &facts);
    return facts.stamp;
}

bool file_patch_read(file_patch file, uint64_t at, void *bytes, size_t size) {
    return disk_read_at(file.descriptor, at, bytes, size) == (int64_t)size;
}

int file_patch_write(file_patch file, uint64_t at, const void *bytes, size_t size, bool syncs) {
    const int fault = disk_seek(file.descriptor, at);
    return fault ? fault : file_write_bytes(file.descriptor, bytes, size, syncs);
}

void file_patch_trim(file_patch file, uint64_t size) {
    if (file_patch_stamp(file).size > size)
        disk_truncate(file.descriptor, size);
}
