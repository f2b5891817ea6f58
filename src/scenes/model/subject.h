/* The model scene's document, with no GL. */
#ifndef SCENES_MODEL_SUBJECT_H
#define SCENES_MODEL_SUBJECT_H

#include "lib/model/model.h"
#include "scenes/stage.h"

/* The model as it is to be exported: the file with --texture and --bump on it, and the texgen baked
 * in. `model` is zeroed on failure. */
bool subject_bake_file(stage *s, const char *file, const sward_buffer *content, sward_model *model,
                       problem *why);

#endif
