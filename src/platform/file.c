#include "platform/file.h"

#include <SDL.h>
#include <errno.h>
#include <string.h>

#include "lib/base/limits.h"
#include "lib/formats/text.h"

#define OVERSIZE "%s: cannot read: it is over %d bytes"

/* SDL's message leaves out the cause, which errno has wherever SDL used the C library. */
static const char *sdl_fault(void) {
    return errno ? disk_cause(errno) : SDL_GetError();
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

bool file_read(const char *name, sward_buffer *content, problem *why) {
    *content = (sward_buffer){0};
    disk_facts facts;
    disk_facts_of(name, &facts);
    if (facts.stamp.size > SWARD_MAX_FILE_BYTES)
        return PROBLEM(why, OVERSIZE, name, SWARD_MAX_FILE_BYTES);
    SDL_RWops *file = disk_open_stream(name);
    if (!file)
        return PROBLEM(why, "%s: cannot open: %s", name, sdl_fault());
    const size_t most = facts.kind == DISK_DEVICE ? SWARD_MAX_DEVICE_BYTES : SWARD_MAX_FILE_BYTES;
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

static disk_facts facts_of(const char *name) {
    disk_facts facts;
    disk_facts_of(name, &facts);
    return facts;
}

file_stamp file_stamp_of(const char *name) {
    return facts_of(name).stamp;
}

bool file_stamp_is_same(file_stamp a, file_stamp b) {
    return !memcmp(&a, &b, sizeof a);
}

bool file_exists(const char *name) {
    return facts_of(name).kind != DISK_NOTHING;
}

bool file_is_folder(const char *name) {
    return facts_of(name).kind == DISK_FOLDER;
}

bool file_is_plain(const char *name) {
    return facts_of(name).kind == DISK_PLAIN;
}

bool file_is_same(const char *a, const char *b) {
    const disk_facts first = facts_of(a);
    const disk_facts second = facts_of(b);
    return first.kind != DISK_NOTHING && first.kind == second.kind &&
           first.volume == second.volume && first.stamp.inode == second.stamp.inode;
}

bool folder_create(const char *name, problem *why) {
    if (file_is_folder(name))
        return true;
    const path parent = path_folder(name);
    if (strcmp(parent.text, name) != 0 && !folder_create(parent.text, why))
        return false;
    const int fault = disk_make_folder(name, false);
    return !fault || (fault == EEXIST && file_is_folder(name)) ||
           PROBLEM(why, "%s: cannot make the folder: %s", name, disk_cause(fault));
}

bool folder_list(const char *name, path_list *list, problem *why) {
    disk_listing *folder = disk_list(name);
    if (!folder)
        return PROBLEM(why, "%s: cannot open the folder: %s", name, disk_cause(errno));
    bool listed = true;
    bool is_hidden = false;
    for (path entry; listed && disk_list_next(folder, &entry, &is_hidden);)
        listed = is_hidden || SWARD_PUSH(*list, entry);
    disk_list_end(folder);
    return listed || PROBLEM_MEMORY(why);
}
