/* The live shaders. Each variant is compiled when it is first drawn with. A shader that breaks
 * keeps its last good programs, and one that never worked gives way to the stock one. */
#ifndef CORE_SHADER_LIBRARY_H
#define CORE_SHADER_LIBRARY_H

#include "core/shader.h"
#include "platform/watcher.h"
#include "settings/sampler_hints.h"

/* One that has been tried. It never moves. */
typedef struct compiled_variant {
    struct compiled_variant *next;
    int32_t variant;
    gfx_program program; /* none if it failed */
} compiled_variant;

/* What one reading of a shader's files gave. */
typedef struct shader_version {
    gfx_source source; /* empty if none has been good */
    settings hints;
    sampler_hints samplers;
    compiled_variant *tried;
    int32_t unheeded; /* the bits of a variant that make no difference to it */
    bool discards;    /* it is a toy that may leave pixels as they were */
    bool is_draft;    /* some of it is unsaved */
} shader_version;

typedef struct live_shader {
    const shader *shader;
    uint32_t scenes;
    path document_folder;
    shader_version good;
    shader_version before; /* the last save or run of edits; empty if that left it as it was */
    settings stock_hints;  /* once it has fallen back */
    dependencies files;
    problem problem;
    uint64_t overruled_key; /* of the hints that the user was last told of */
    struct toy_shader *toy; /* which it owns, if it is one */
    bool is_stale;
    bool is_changing; /* it got its `before` in the load that is under way */
    bool is_wanted;   /* a toy that has been asked for since the last sweep */
} live_shader;

typedef struct shader_library {
    path own_folder, stock_folder; /* the first may be empty */
    bool is_watched;
    settings *settings;
    gfx_device *gfx; /* null, or not open, until a program is wanted */
    SWARD_ARRAY(live_shader) shaders;
    gfx_drafts drafts;
    path new_folder;   /* for shaders that have neither `own_folder` nor a document's; or empty */
    bool shows_before; /* programs are those of `before`, where there is one */
} shader_library;

/* Adds a list that ends with a null, stale, for these scenes. False when memory runs out. */
bool shader_library_register(shader_library *library, const shader *const *list, uint32_t scenes);

/* Reads those that are stale, and declares their uniforms. Problems are printed and kept. False if
 * none was stale. */
bool shader_library_load(shader_library *library);

/* A toy's or a post pass's file: a path, or else a name in the folders. The first time it is read,
 * and the live shaders move. Null when memory runs out. */
const shader *shader_library_want_toy(shader_library *library, const char *file, bool is_users,
                                      uint32_t scenes);

/* Drops the toys that have not been wanted since the last call. */
void shader_library_sweep(shader_library *library);

/* Of one that it has. */
live_shader *shader_library_live(const shader_library *library, const shader *s);

/* A toy has only those variants that draw buffers which it reads. */
bool shader_version_has(const shader_version *version, int32_t variant);

/* Prints a problem with the use of a shader, and keeps it until that is read again. */
void shader_library_blame(const shader_library *library, const shader *s, const problem *why);

/* Gives a scene's shaders a document's folder, or with an empty name none. They are read again if
 * that changes anything. */
void shader_library_use_folder(shader_library *library, uint32_t scene, const char *folder);

/* Where the user's copies of its files are looked for. Empty for nowhere. */
const char *shader_library_folder(const shader_library *library, const live_shader *live);

/* From the top of the stock folder. Empty for a file that is elsewhere. */
path shader_library_stock_name(const shader_library *library, const char *file);

/* Has this text read in place of the file; null goes back to the file. The shaders that use it
 * become stale. While there is a draft, problems are kept but not printed. False when memory runs
 * out. */
bool shader_library_set_draft(shader_library *library, const char *file, const char *text);

/* Whether any of a scene's is read, even in part, from `own_folder` or `new_folder`. */
bool shader_library_is_customised(const shader_library *library, uint32_t scene);

/* Whether any has a problem, which has been printed. */
bool shader_library_has_failed(const shader_library *library);

/* Null if not even the stock shader compiles. */
const gfx_program *shader_library_program(shader_library *library, const shader *s,
                                          int32_t variant);

/* While `shows_before`, sets on the program in use the uniforms whose hints have changed since. */
void shader_library_set_old_uniforms(const shader_library *library, const gfx_program *program);

/* Deletes the programs of `before`, which are compiled only when they are drawn with. */
void shader_library_release_before(shader_library *library);

/* Deletes the programs, which are compiled again when they are next drawn with. */
void shader_library_release(shader_library *library);

void shader_library_destroy(shader_library *library);

#endif
