/* The console's commands for particular scenes. */
#include <stdio.h>
#include <string.h>

#include "app/viewer/parts.h"

#include "scenes/model/scene.h"
#include "scenes/terrain/scene.h"

/* Null, with a complaint, if another scene is showing. */
static terrain_scene *terrain_of(viewer *v) {
    problem why;
    viewer_update_scene(v);
    if (v->bench->current == SCENE_TERRAIN)
        return v->bench->scenes[SCENE_TERRAIN];
    problem_set(&why, "sward: that is for the terrain scene");
    viewer_complain(v, &why);
    return NULL;
}

void viewer_set_style(viewer *v, const char *name) {
    terrain_scene *t = terrain_of(v);
    problem why;
    if (t && !editor_set_style(&t->editor, &t->ground, &v->bench->stage, name, &why))
        viewer_complain(v, &why);
}

void viewer_set_image(viewer *v, const char *argument) {
    const size_t length = strcspn(argument, " \t");
    sward_part part = 0;
    while (part < SWARD_PARTS && (strlen(sward_part_name(part)) != length ||
                                  strncmp(argument, sward_part_name(part), length) != 0))
        part++;
    const path file = viewer_file_name(argument + length);
    terrain_scene *t = terrain_of(v);
    problem why;
    if (part == SWARD_PARTS || !file.text[0])
        notice("usage: image fill|grass|rock|roots|platform|cap FILE");
    else if (t &&
             !editor_set_image(&t->editor, &t->ground, &v->bench->stage, part, file.text, &why))
        viewer_complain(v, &why);
}

void viewer_pick(viewer *v, const char *nothing) {
    workbench *w = v->bench;
    (void)nothing;
    viewer_update_scene(v);
    terrain_scene *t = w->current == SCENE_MODEL ? NULL : terrain_of(v);
    if (!t && w->current != SCENE_MODEL)
        return;
    const edit_line line = t ? editor_read_out(&t->editor, &t->ground, editor_pointer(&w->stage))
                             : model_read_out(w->scenes[SCENE_MODEL], &w->stage);
    answer("%s", line.text[0] ? line.text : "nothing");
}
