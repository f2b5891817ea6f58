/* The buttons that stand in for keys on a touch screen. */
#include "app/viewer/parts.h"

enum { HOME = SCENE_COUNT, SETTINGS, BUTTONS };

float viewer_draw_scene_bar(viewer *v) {
    ui_button buttons[BUTTONS] = {[SCENE_TERRAIN] = {.label = "Terrain"},
                                  [SCENE_VOXEL] = {.label = "Voxel"},
                                  [SCENE_MODEL] = {.label = "Model"},
                                  [HOME] = {.label = "Home"},
                                  [SETTINGS] = {"Settings", .is_lit = v->panel.is_open}};
    buttons[v->bench->current].is_lit = true;
    return ui_toolbar_draw_at_top(&v->scene_bar, &v->canvas, buttons,
                                  v->canvas.is_for_fingers ? BUTTONS : 0);
}

void viewer_press_scene_bar(viewer *v, size_t button) {
    if (button < SCENE_COUNT)
        viewer_show_scene(v, workbench_scene_name((scene_id)button));
    else if (button == HOME)
        workbench_go_home(v->bench);
    else if (button == SETTINGS)
        v->panel.is_open = !v->panel.is_open;
}
