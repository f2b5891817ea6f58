/* What exports take from meshoptimizer. Each is null in a build without it. */
#ifndef IMPORT_MESHOPT_H
#define IMPORT_MESHOPT_H

#include "lib/export/simplify.h"
#include "lib/formats/model/mesh_codecs.h"

sward_simplifier *meshopt_simplifier(void);
sward_meshopt_encoder *meshopt_encoder(void);

#endif
