/* The interface of a scene. Its state is a zeroed block of `size` bytes. */
#ifndef SCENES_SCENE_H
#define SCENES_SCENE_H

#include "scenes/editing.h"

/* What the user did to the camera in one frame. */
typedef struct steering {
    float drag[2], slide[2]; /* pixels moved with the main button held, and with another */
    float zoom;              /* wheel notches, towards the subject */
    float travel[3];         /* seconds for which keys were held: right, up and forward */
} steering;

typedef struct scene_type {
    const char *name;
    size_t size;
    uint32_t shaders;     /* a bit for each that it draws with */
    stage_part document;  /* the part that `open` makes */
    setting_id camera[2]; /* the settings that hold where it looks */
    const char *demo;     /* the asset to open when the user gives no file, or null */

    const scene_editing *editing;

    /* Takes a new document, with no GL. On failure the old one stays. A scene with no `demo`
     * makes its own when the file and the content are null. */
    bool (*open)(void *scene, stage *s, const char *file, const sward_buffer *content,
                 problem *why);

    /* Rebuilds whatever files and settings have made stale, and leaves problems on the stage.
     * When nothing is stale it allocates nothing. The camera's home moves to the document only if
     * `reframes`, so that a reload does not shift it. False while there is nothing to draw. */
    bool (*update)(void *scene, stage *s, bool reframes);

    void (*steer)(const void *scene, stage *s, const steering *input);
    void (*draw)(const void *scene, stage *s);

    /* Deletes every GL object, and leaves the next update to make them again. */
    void (*release)(void *scene, stage *s);
    void (*destroy)(void *scene);
} scene_type;

extern const scene_type terrain_scene_type, voxel_scene_type, model_scene_type;

#endif
