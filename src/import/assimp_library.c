#include "import/assimp_library.h"

#ifdef SWARD_HAS_ASSIMP

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

#include "platform/shared_library.h"

typedef struct functions {
    const struct aiScene *(*import)(const char *, unsigned int, struct aiFileIO *,
                                    const struct aiPropertyStore *);
    void (*release)(const struct aiScene *);
    const char *(*last_error)(void);
    struct aiPropertyStore *(*create_store)(void);
    void (*set_integer)(struct aiPropertyStore *, const char *, int);
    void (*release_store)(struct aiPropertyStore *);
} functions;

static bool load(functions *ai, sward_error *error) {
    const library_function all[] = {{"aiImportFileExWithProperties", (void *)&ai->import},
                                    {"aiReleaseImport", (void *)&ai->release},
                                    {"aiGetErrorString", (void *)&ai->last_error},
                                    {"aiCreatePropertyStore", (void *)&ai->create_store},
                                    {"aiSetImportPropertyInteger", (void *)&ai->set_integer},
                                    {"aiReleasePropertyStore", (void *)&ai->release_store}};
    return shared_library_load(SWARD_ASSIMP_FOLDER, SWARD_ASSIMP_LIBRARY, all, SWARD_COUNT(all),
                               "Collada, OBJ and FBX need assimp", error);
}

typedef struct only_file {
    struct aiFileIO io;
    const char *name;
    const sward_buffer *content;
    bool lacked_memory;
} only_file;

typedef struct open_file {
    struct aiFile file;
    const sward_buffer *content;
    size_t at;
} open_file;

static size_t read_items(struct aiFile *file, char *out, size_t size, size_t count) {
    open_file *f = (open_file *)file;
    const size_t left = size ? (f->content->count - f->at) / size : 0;
    count = count < left ? count : left;
    if (count)
        memcpy(out, f->content->items + f->at, count * size);
    f->at += count * size;
    return count;
}

static size_t tell(struct aiFile *file) {
    return ((open_file *)file)->at;
}

static size_t size_of(struct aiFile *file) {
    return ((open_file *)file)->content->count;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    const size_t from = origin == aiOrigin_SET   ? 0
                        : origin == aiOrigin_CUR ? tell(file)
                                                 : size_of(file);
    if (from + offset > size_of(file))
        return aiReturn_FAILURE;
    ((open_file *)file)->at = from + offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_by_name(struct aiFileIO *io, const char *name, const char *mode) {
    only_file *only = (only_file *)io;
    if (mode[0] != 'r' || strcmp(name, only->name) != 0)
        return NULL;
    const open_file opened = {
        {.ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
        .content = only->content};
    struct aiFile *file = sward_alloc_copy(&opened, 1, sizeof opened);
    only->lacked_memory |= !file;
    return file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    sward_free(file);
}

/* A place comes as "(offset 0x23) " or as "(line 5 <<  col 3) ", before the cause. */
static void explain(const char *message, sward_error *error) {
    static const char offset_mark[] = "offset 0x";
    static const char line_mark[] = "line ";
    const char *close = strstr(message, ") ");
    const char *offset = strstr(message, offset_mark);
    const char *line = strstr(message, line_mark);
    const bool has_offset = close && offset && offset < close;
    const bool has_line = close && line && line < close;
    const sward_name cause = sward_name_of(has_offset || has_line ? close + 2 : message);
    sward_error_set(error, "assimp cannot read it: %s", cause.text);
    if (has_offset)
        sward_error_place(error, "byte %lu", strtoul(offset + strlen(offset_mark), NULL, 16));
    else if (has_line)
        sward_error_place(error, "%lu", strtoul(line + strlen(line_mark), NULL, 10));
}

bool assimp_scene_read(assimp_format format, const sward_buffer *content, assimp_scene *read,
                       sward_error *error) {
    /* assimp goes by the extension, whatever the file's own was. */
    static const char *const names[] = {
        [ASSIMP_COLLADA] = "model.dae", [ASSIMP_OBJ] = "model.obj", [ASSIMP_FBX] = "model.fbx"};
    functions ai;
    *read = (assimp_scene){0};
    if (!load(&ai, error))
        return false;
    only_file only = {{open_by_name, close_file, NULL}, names[format], .content = content};
    struct aiPropertyStore *store = ai.create_store();
    ai.set_integer(store, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    *read =
        (assimp_scene){ai.import(only.name, aiProcess_Triangulate, &only.io, store), ai.release};
    ai.release_store(store);
    if (only.lacked_memory)
        return SWARD_FAIL_MEMORY(error);
    if (!read->scene)
        explain(ai.last_error(), error);
    return read->scene != NULL;
}

void assimp_scene_destroy(assimp_scene *read) {
    if (read->scene)
        read->release(read->scene);
    *read = (assimp_scene){0};
}

#endif
