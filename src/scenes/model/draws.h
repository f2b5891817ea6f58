/* Drawing every instance of every primitive: solid ones by material, then blended ones from afar.
 */
#ifndef SCENES_MODEL_DRAWS_H
#define SCENES_MODEL_DRAWS_H

#include "scenes/model/scene.h"

/* Lists the scene's draws. False when memory runs out. */
bool draws_list(model_scene *m);

void draws_solid(const model_scene *m, stage *s, const lens *view);
void draws_blended(const model_scene *m, stage *s, const lens *view);

#endif
