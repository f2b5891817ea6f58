/* The images of a level's styles. Each is read once, however many styles share it. */
#ifndef SCENES_TERRAIN_IMAGES_H
#define SCENES_TERRAIN_IMAGES_H

#include "core/texture.h"
#include "lib/level/document.h"
#include "lib/level/style_mesh.h"

#define STONE_STYLE "stone"

typedef struct level_image {
    path named; /* as the level has it */
    path file;  /* that, or what was found in its place */
    texture_kind kind;
    sward_image pixels;        /* a checker, if the file has never been read */
    sward_buffer compressed;   /* a tile's file, if that is a PVR or KTX */
    bool was_read, has_failed; /* ever; the last time */
} level_image;

/* It never changes once it is read, so jobs may share it. Only the main thread counts them. */
typedef struct level_images {
    int32_t holders;
    uint64_t styles; /* a bit for each whose images these are */
    SWARD_ARRAY(level_image) list;
    uint32_t places[SWARD_MAX_STYLES]
                   [SWARD_TEXTURE_SLOTS]; /* 1 + an index in that, or 0 for none */
} level_images;

/* Reads those of the styles that have a bit in `wanted`. Their names start from the file `base`,
 * and one that has moved is looked for. One that the level names and that cannot be read is as in
 * `earlier`, which may be null, and is only a warning. Null, with `why` set, for any other failure.
 */
level_images *level_images_read(workspace *ws, const sward_document *content, const char *base,
                                uint64_t wanted, const level_images *earlier, problem *warning,
                                problem *why);

/* Both take null. */
level_images *level_images_hold(level_images *all);
void level_images_release(level_images *all);

/* Null if the style has no image for that slot. */
static inline const level_image *level_images_find(const level_images *all, uint32_t style,
                                                   sward_texture_slot slot) {
    return all->places[style][slot] ? &all->list.items[all->places[style][slot] - 1] : NULL;
}

/* The file that was found in place of this one, or null. */
const char *level_images_stand_in(const level_images *all, const char *named);

double level_image_aspect(const level_image *image);

/* How the settings and the style's own measures lay its images. */
sward_style_params level_images_layout(const level_images *images, const settings *all,
                                       const sward_document *content, uint32_t style);

#endif
