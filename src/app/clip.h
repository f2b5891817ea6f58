/* Frames of the scene, written as a GIF that loops or as numbered PNGs. */
#ifndef APP_CLIP_H
#define APP_CLIP_H

#include "app/workbench.h"

#define CLIP_FPS 30.0

/* Zeroed is none. It must not move once it has begun. */
typedef struct clip {
    path name;
    double fps;
    int32_t count; /* of frames so far */
    int32_t width, height;

    struct GifFileType *gif;
    sward_buffer content;
    sward_image previous;
} clip;

/* Whether this build has giflib. */
bool clip_can_be_gif(void);

/* Fails unless it names a GIF, numbered PNGs such as f%03d.png, or one PNG. */
bool clip_check(const char *name, problem *why);

/* Whether it is a GIF's name, or has a place for a number. */
bool clip_is_name(const char *name);

/* Fails if one of its first `frames` files would replace an input. Destroy it either way. */
bool clip_begin(clip *c, workbench *w, const char *name, double fps, int32_t frames, problem *why);

/* Draws the updated scene. A GIF's frames are all of the first one's size. */
bool clip_add(clip *c, workbench *w, problem *why);

/* Writes a GIF; numbered files are there already. */
bool clip_end(clip *c, workbench *w, problem *why);
void clip_destroy(clip *c);

#endif
