#include "platform/file.h"

#include <SDL.h>
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/limits.h"
#include "lib/formats/text.h"

#define OVERSIZE "%s: cannot read: it is over %d bytes"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* SDL's message leaves out the cause, which errno has wherever SDL used the C library. */
static const char *sdl_fault(void) {
    return errno ? strerror(errno) : SDL_GetError();
}

/* Null, or the fault. It stops once it has more than `most` bytes. */
static const char *read_up_to(SDL_RWops *file, size_t most, sward_buffer *content) {
    char piece[1 << 14];
    size_t size = 0;
    SDL_ClearError();
    do {
        errno = 0;
        size = SDL_RWread(file, piece, 1, sizeof piece);
        if (*SDL_GetError()) /* its only way to tell failure from the end */
            return sdl_fault();
        sward_buffer_add(content, piece, size);
    } while (size && !content->failed && content->count <= most);
    return content->failed ? "out of memory" : NULL;
}

/* Through SDL, which on a phone also looks in the app's package. */
bool file_read(const char *name, sward_buffer *content, problem *why) {
    *content = (sward_buffer){0};
    struct stat facts;
    if (stat(name, &facts) != 0)
        facts = (struct stat){0};
    if (facts.st_size > SWARD_MAX_FILE_BYTES)
        return PROBLEM(why, OVERSIZE, name, SWARD_MAX_FILE_BYTES);
    errno = *name ? 0 : ENOENT;
    SDL_RWops *file = SDL_RWFromFile(name, "rb");
    if (!file)
        return PROBLEM(why, "%s: cannot open: %s", name, sdl_fault());
    const bool is_device = S_ISCHR(facts.st_mode) || S_ISBLK(facts.st_mode);
    const size_t most = is_device ? SWARD_MAX_DEVICE_BYTES : SWARD_MAX_FILE_BYTES;
    const char *fault = read_up_to(file, most, content);
    const bool read = fault ? PROBLEM(why, "%s: cannot read: %s", name, fault)
                            : content->count <= most || PROBLEM(why, OVERSIZE, name, (int)most);
    SDL_RWclose(file);
    if (!read)
        sward_buffer_destroy(content);
    return read;
}

bool file_read_text(const char *name, sward_buffer *content, problem *why) {
    if (!file_read(name, content, why))
        return false;
    if (sward_text_decode_in_place(content))
        return true;
    sward_buffer_destroy(content);
    return PROBLEM_MEMORY(why);
}

file_stamp file_stamp_from(const struct stat *facts) {
    const int64_t second = 1000000000;
    return (file_stamp){facts->st_ino, (uint64_t)facts->st_size,
                        facts->st_mtim.tv_sec * second + facts->st_mtim.tv_nsec,
                        facts->st_ctim.tv_sec * second + facts->st_ctim.tv_nsec};
}

file_stamp file_stamp_of(const char *name) {
    struct stat facts;
    return stat(name, &facts) == 0 ? file_stamp_from(&facts) : (file_stamp){0};
}

bool file_stamp_is_same(file_stamp a, file_stamp b) {
    return !memcmp(&a, &b, sizeof a);
}

bool file_exists(const char *name) {
    return access(name, F_OK) == 0;
}

bool file_is_folder(const char *name) {
    struct stat facts;
    return stat(name, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool file_is_same(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool folder_create(const char *name, problem *why) {
    if (file_is_folder(name))
        return true;
    const path parent = path_folder(name);
    if (strcmp(parent.text, name) != 0 && !folder_create(parent.text, why))
        return false;
    return mkdir(name, 0777) == 0 || (errno == EEXIST && file_is_folder(name)) ||
           PROBLEM(why, "%s: cannot make the folder: %s", name, strerror(errno));
}

bool folder_list(const char *name, path_list *list, problem *why) {
    DIR *folder = opendir(name);
    if (!folder)
        return PROBLEM(why, "%s: cannot open the folder: %s", name, strerror(errno));
    bool listed = true;
    for (const struct dirent *entry; listed && (entry = readdir(folder));)
        listed = entry->d_name[0] == '.' || SWARD_PUSH(*list, path_of(entry->d_name));
    closedir(folder);
    return listed || PROBLEM_MEMORY(why);
}
