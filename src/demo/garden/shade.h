/* The renderer casts no shadows, so the garden carries its own. */
#ifndef DEMO_GARDEN_SHADE_H
#define DEMO_GARDEN_SHADE_H

#include "lib/model/model.h"

/* Darkens the vertex colours of a finished model by as much as it hides the stock sun and sky from
 * them. Each node has a mesh of its own; one that has colours is not moved by its node. False when
 * memory runs out. */
bool garden_shade(sward_model *model);

#endif
