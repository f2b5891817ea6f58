#include "lib/formats/world/swvox_root.h"

#include <string.h>
#include <zlib.h>

#include "lib/formats/world/swvox.h"

#define TAG "ROOT"

enum { TAG_SIZE = 4, FRAME_START = 8, CONTENT_SIZE = 16, SUM_AT = FRAME_START + CONTENT_SIZE };

/* Not a CRC, which is the same for all runs of sections that have the same lengths. */
static uint32_t sum_of(const void *live, size_t size) {
    return (uint32_t)adler32_z(1, live, size);
}

sward_swvox_root sward_root_of(size_t heights_end, size_t start, const void *live, size_t size) {
    return (sward_swvox_root){(uint32_t)heights_end, (uint32_t)start, (uint32_t)size,
                              sum_of(live, size)};
}

static void put_number(uint8_t *bytes, uint32_t number) {
    for (size_t i = 0; i < sizeof number; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

void sward_root_encode(sward_swvox_root root, uint8_t section[SWARD_ROOT_SIZE]) {
    const uint32_t numbers[] = {CONTENT_SIZE, root.heights_end, root.start, root.size, root.sum};
    memcpy(section, TAG, TAG_SIZE);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        put_number(section + TAG_SIZE + i * sizeof *numbers, numbers[i]);
    put_number(section + SUM_AT, (uint32_t)crc32_z(0, section, SUM_AT));
}

bool sward_root_is_there(const void *data, size_t size) {
    static const char start[] = SWARD_SWVOX_SIGNATURE "\2\0\0\0" TAG;
    return size >= sizeof start - 1 && !memcmp(data, start, sizeof start - 1);
}

static bool decode(const uint8_t *section, sward_swvox_root *root) {
    sward_cursor content = sward_cursor_over(section + FRAME_START, CONTENT_SIZE);
    root->heights_end = sward_cursor_u32(&content);
    root->start = sward_cursor_u32(&content);
    root->size = sward_cursor_u32(&content);
    root->sum = sward_cursor_u32(&content);
    uint8_t sound[SWARD_ROOT_SIZE];
    sward_root_encode(*root, sound);
    return !memcmp(section, sound, sizeof sound);
}

bool sward_root_read(const void *data, size_t size, sward_swvox_root *root, sward_error *error) {
    if (size < SWARD_HEIGHTS_AT)
        return SWARD_FAIL_AT_BYTE(error, size, "the file is cut short in its ROOT sections");
    const uint8_t *first = (const uint8_t *)data + SWARD_ROOTS_AT;
    if (!decode(first, root) && !decode(first + SWARD_ROOT_SIZE, root))
        return SWARD_FAIL_AT_BYTE(error, SWARD_ROOTS_AT, "both ROOT sections are damaged");
    return (root->heights_end >= SWARD_HEIGHTS_AT && root->start >= root->heights_end) ||
           SWARD_FAIL_AT_BYTE(error, SWARD_ROOTS_AT, "the ROOT section's parts are out of order");
}

bool sward_root_follow(sward_swvox_root root, const void *data, size_t size, sward_cursor *live,
                       sward_error *error) {
    const uint64_t end = (uint64_t)root.start + root.size;
    if (end > size)
        return SWARD_FAIL_AT_BYTE(error, size, "the file is cut short: it should have %llu bytes",
                                  (unsigned long long)end);
    *live = (sward_cursor){data, root.start, (size_t)end, false};
    return sum_of(live->bytes + root.start, root.size) == root.sum ||
           SWARD_FAIL_AT_BYTE(error, root.start,
                              "the part that starts here is damaged: its checksum is wrong");
}

size_t sward_root_find_space(sward_swvox_root root, size_t size) {
    return size <= root.start - root.heights_end ? root.heights_end
                                                 : (size_t)root.start + root.size;
}
