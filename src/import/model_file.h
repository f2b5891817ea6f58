/* A model from a file of any format, with the files that it refers to. */
#ifndef IMPORT_MODEL_FILE_H
#define IMPORT_MODEL_FILE_H

#include "lib/formats/model/gltf/gltf.h"
#include "platform/problem.h"

typedef struct model_reading {
    void (*note_file)(void *user, const char *name); /* before each side file is tried */
    void (*warn)(void *user, const char *text);      /* a whole message, which names the file */
    void *user;
    bool flips_textures;
    sward_gltf_original **original; /* as for sward_gltf_read_whole(); other formats leave it */
    bool knows_flip; /* the user has decided `flips_textures`, so need not be told of it */
} model_reading;

/* `model` is finished, or else zeroed. */
bool model_file_read(const char *file, const sward_buffer *content, const model_reading *how,
                     sward_model *model, problem *why);

#endif
