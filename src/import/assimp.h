/* Collada, OBJ and FBX, through assimp. A build without it refuses them, and says why. */
#ifndef IMPORT_ASSIMP_H
#define IMPORT_ASSIMP_H

#include "lib/formats/model/model_host.h"

typedef enum assimp_format { ASSIMP_COLLADA, ASSIMP_OBJ, ASSIMP_FBX } assimp_format;

/* Every side file is read through the host. The model is finished, or else zeroed. */
bool assimp_read(assimp_format format, const char *file, const sward_buffer *content,
                 const sward_model_host *host, sward_model *model, sward_error *error);

#endif
