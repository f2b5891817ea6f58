/* The live shaders. Each form is compiled when it is first drawn with. A shader that breaks keeps
 * its last good programs, and one that never worked gives way to the stock one. */
#ifndef TWEAK_SHADER_SET_H
#define TWEAK_SHADER_SET_H

#include "gfx/program.h"
#include "tweak/catalog.h"
#include "tweak/settings.h"
#include "tweak/watcher.h"

typedef struct live_shader {
    gfx_source source; /* the last that was good; empty if none has been */
    settings hints;    /* its own */
    gfx_program programs[MAX_FORMS];
    bool is_tried[MAX_FORMS];
    problem problem;
} live_shader;

/* Shader n's files carry the watcher's tag 1 << n. */
typedef struct shader_set {
    path own_folder, stock_folder;       /* the first may be empty */
    path document_folders[SHADER_COUNT]; /* used where it is */
    gfx_device *gfx;                     /* need not be open until a program is wanted */
    settings *settings;
    watcher *watcher;
    live_shader shaders[SHADER_COUNT];
} shader_set;

/* Reads these shaders, a bit each, and declares their uniforms. Problems are printed and kept. */
void shader_set_load(shader_set *set, uint32_t shaders);

/* Gives these shaders a document's folder, or with an empty name none. They are read again if that
 * changes anything. */
void shader_set_use_folder(shader_set *set, uint32_t shaders, const char *folder);

/* Whether any of these is read, even in part, from `own_folder`. */
bool shader_set_is_customised(const shader_set *set, uint32_t shaders);

/* Null if not even the stock shader compiles. */
const gfx_program *shader_set_program(shader_set *set, shader_id id, int32_t form);

/* Deletes the programs, which are compiled again when they are next drawn with. */
void shader_set_release(shader_set *set);

void shader_set_destroy(shader_set *set);

#endif
