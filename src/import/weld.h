/* Joining the vertices that are alike in every way. */
#ifndef IMPORT_WELD_H
#define IMPORT_WELD_H

#include "lib/model/model.h"

/* Unused vertices go, and the triangles keep their order. False when memory runs out, and then
 * nothing has changed. */
bool weld(sward_primitive *p);

#endif
