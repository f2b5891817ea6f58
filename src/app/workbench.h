/* The scenes, their files, and the stage that they share: all of the program but its window. */
#ifndef APP_WORKBENCH_H
#define APP_WORKBENCH_H

#include "app/options.h"
#include "app/scaler.h"
#include "lib/formats/sniff.h"
#include "scenes/scene.h"

typedef enum scene_id { SCENE_TERRAIN, SCENE_VOXEL, SCENE_MODEL, SCENE_COUNT } scene_id;

typedef struct workbench {
    stage stage;
    scaler scaler;
    bool flipped; /* texture.flip, as the images were read */
    scene_id current;
    void *scenes[SCENE_COUNT];
    path files[SCENE_COUNT];     /* empty for the demo */
    bool is_framed[SCENE_COUNT]; /* its camera has found the document */

    /* The two 3D scenes share camera.eye and camera.target, so one's are parked. */
    scene_id camera_owner; /* the terrain scene, until either is shown */
    setting parked_camera[2];
    scene_look model_look; /* which no file holds */
} workbench;

/* Applies the options and settings, with no GL. Returns an exit status, with `why` set unless it
 * is EXIT_DONE. Destroy the workbench either way, and do not move it. */
int workbench_create(workbench *w, const options *o, bool watches, problem *why);
void workbench_destroy(workbench *w);

const char *workbench_scene_name(scene_id id);
const scene_type *workbench_scene(const workbench *w);
bool workbench_switch(workbench *w, const char *scene_name, problem *why);

/* Takes the current scene's camera back to where it frames the subject. */
void workbench_go_home(workbench *w);

/* The same, or to where its document has stored it. */
void workbench_reset_camera(workbench *w);

/* By its content, but for a heightmap with no header, which only its name shows. */
sward_content workbench_sniff(const char *file, const sward_buffer *content);
/* Whether the content is of a kind that some scene opens. */
bool workbench_knows(const char *file, const sward_buffer *content, problem *why);

/* Opens a file in the scene that its content calls for, or with `in_current` in this one, and
 * shows that scene. On failure nothing has changed. */
bool workbench_open(workbench *w, const char *file, bool in_current, problem *why);

/* Opens a copy of unsaved work as the document that `origin` was the keeper of. */
bool workbench_recover(workbench *w, const char *copy, const keeper *origin, problem *why);

/* Takes the current scene back to its demo, once unsaved work is put aside. On failure nothing has
 * changed. */
bool workbench_close(workbench *w, problem *why);

keeper *workbench_keeper(workbench *w, scene_id id, keeping *now);

/* Saves the current scene's document, which is that file's from then on. An empty name asks for the
 * usual one, and is filled in. */
bool workbench_save(workbench *w, path *file, problem *why);

/* Writes every scene's unsaved work to new files. */
bool workbench_rescue(workbench *w, problem *why);

/* Deletes every GL object, as when the context is lost. The next update makes them again. */
void workbench_release(workbench *w);

/* Marks what was made from changed files, given as the watcher's tags. */
void workbench_reload(workbench *w, uint32_t tags);

/* Brings the current scene up to date for a frame of this size. Problems stay on the stage. */
void workbench_update(workbench *w, int32_t width, int32_t height);

/* Updates until no work is under way. */
void workbench_finish(workbench *w);

/* Draws the updated scene. */
void workbench_draw(workbench *w, const gfx_target *target);

#endif
