/* The voxel scene's editor: a brush that follows the pointer over the ground. */
#ifndef SCENES_VOXEL_SCULPTOR_H
#define SCENES_VOXEL_SCULPTOR_H

#include "lib/voxel/brush.h"
#include "lib/voxel/ray.h"
#include "scenes/editing.h"
#include "scenes/space_camera.h"

typedef struct voxel_scene voxel_scene;

/* Zeroed is ready, with no brush. */
typedef struct sculptor {
    bool has_brush, is_held;
    sward_brush brush;
    bool is_on_ground;
    sward_voxel_hit hit, first; /* under the pointer, and where the stroke began */
    float last_pointer[2];      /* at the last dab */
    float spacing;              /* pixels between dabs, there */
    double next_dab;            /* when a brush that is held still acts again */
} sculptor;

extern const scene_editing voxel_editing;

/* Call each frame. Finds the ground under the pointer, and works a brush that is held. */
void sculptor_tick(voxel_scene *v, stage *s);
bool sculptor_touch(voxel_scene *v, stage *s, edit_touch touch, bool is_shifted);

/* Sets the cursor's uniforms. */
void sculptor_bind(const voxel_scene *v, const stage *s, const space_view *view,
                   const gfx_program *program);

/* The brush's centre from the anchor, and its radius, which is 0 when no cursor is shown. */
void sculptor_cursor(const voxel_scene *v, const stage *s, const space_view *view, vec4 sphere);

#endif
