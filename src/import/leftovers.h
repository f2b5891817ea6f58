/* What Collada and OBJ files say besides what assimp passes on: a copyright, which is kept,
 * and things that a model cannot hold, which go in its `left_out`. */
#ifndef IMPORT_LEFTOVERS_H
#define IMPORT_LEFTOVERS_H

#include "import/collada.h"

/* The text is UTF-8. */
void leftovers_of_obj(const sward_buffer *text, sward_model *model);
void leftovers_of_collada(const collada *c, sward_model *model);

#endif
