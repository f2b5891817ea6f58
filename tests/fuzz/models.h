/* What the targets of model formats do with an input. */
#ifndef TESTS_FUZZ_MODELS_H
#define TESTS_FUZZ_MODELS_H

#include "lib/formats/model/model_host.h"
#include "support.h"

typedef bool model_reader(const void *data, size_t size, const sward_model_host *host,
                          sward_model *model, sward_error *error);

/* Every side file is there, unless its name starts with 'x'. One whose name ends in ".bin" or
 * ".mtl" is `binary`, which may be null, and any other is a tiny image. */
sward_model_host host_with(sward_cursor *binary);

void require_sound_material(const sward_model *model, const sward_model_material *material);
void require_sound_views(const sward_model *model);

/* Reads it, checks all that model.h promises, then writes it in each format and reads it back. */
void fuzz_model(model_reader *read, const void *data, size_t size, const sward_model_host *host);

#endif
