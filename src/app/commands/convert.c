#include "app/commands/commands.h"
#include "app/level_export.h"
#include "scenes/terrain/scene.h"

bool command_convert(workbench *w, const options *o, const char *const files[2], problem *why) {
    (void)o;
    ground *g = &((terrain_scene *)w->scenes[SCENE_TERRAIN])->ground;
    w->current = SCENE_TERRAIN;
    return workbench_open(w, files[0], true, why) && ground_update(g, &w->stage) &&
           level_export(w, g, files[1], why);
}
