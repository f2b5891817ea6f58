/* The model scene's document: a file's model or a built-in one, in the user's own textures. No GL.
 */
#ifndef SCENES_MODEL_SUBJECT_H
#define SCENES_MODEL_SUBJECT_H

#include "lib/formats/gltf/gltf.h"
#include "scenes/keeper.h"
#include "scenes/model/stamps.h"

/* The choices of model.shape are the garden, and then the solids. */
enum { SUBJECT_GARDEN, SUBJECT_SOLIDS };

/* Zeroed is none. */
typedef struct subject {
    sward_model model;
    sward_gltf_original *original; /* if it came from one */
    struct saving_store *store;    /* once a snapshot has been taken */
    keeper keeper;
    stamps stamps;
    path texture; /* a texture that was opened, which the built-in shape wears */
    bool is_cube; /* or else which is the sky */
    bool is_built_in, was_saved;
    int32_t shape; /* model.shape, as it was when that was built */
} subject;

/* From a model, from a texture, or with a null file the built-in shape alone. The files that it
 * reads besides are watched for PART_MODEL. Unsaved stamps are rescued. On failure nothing has
 * changed. */
bool subject_open(subject *j, stage *s, const char *file, const sward_buffer *content,
                  problem *why);

/* Builds the built-in shape that the settings now ask for, and keeps the stamps. */
bool subject_reshape(subject *j, stage *s, problem *why);

/* Once it is saved it is that file's alone, and no longer follows what it was made from. */
void subject_follow_save(subject *j, stage *s);

void subject_destroy(subject *j);

/* The same model as it is to be exported, with the texgen baked in. It is zeroed on failure. */
bool subject_bake_file(stage *s, const char *file, const sward_buffer *content, sward_model *model,
                       problem *why);

#endif
