/* The images that a level's styles wear. Each is read once, however many styles share it. */
#ifndef SCENES_TERRAIN_WARDROBE_H
#define SCENES_TERRAIN_WARDROBE_H

#include "lib/level/document.h"
#include "lib/level/plot.h"
#include "scenes/skin.h"

#define STONE_STYLE "stone"

typedef struct garment {
    path named; /* as the level has it */
    path file;  /* that, or what was found in its place */
    skin_kind kind;
    sward_image image;    /* a checker, if the file has never been read */
    sward_texture stored; /* a tile's, if its file is a PVR or KTX */
    gfx_texture texture;
    gfx_texture crisp; /* only for pixel art */
    bool is_uploaded, is_worn;
    bool was_read, has_failed; /* ever; the last time */
} garment;

/* Zeroed is empty. */
typedef struct wardrobe {
    SWARD_ARRAY(garment) garments;
    uint32_t worn[SWARD_MAX_STYLES][SWARD_PARTS]; /* 1 + a garment's index, or 0 for none */
    skin_style style;
} wardrobe;

/* Reads the images of the styles that have a bit in `wanted`, or with `again` reads them afresh.
 * Their names start from the file `level`, and one that has moved is looked for. An image that
 * cannot be read stays as it was, and is a problem on the stage: only a warning if the level named
 * it, and otherwise the result is false. No GL. */
bool wardrobe_fill(wardrobe *w, stage *s, const sward_document *document, const char *level,
                   uint64_t wanted, bool again);

/* The file that was found in place of this one, or null. */
const char *wardrobe_stand_in(const wardrobe *w, const char *named);

/* Makes the textures that are missing, or that the `filter` and `view` settings have changed. */
bool wardrobe_upload(wardrobe *w, stage *s, problem *why);
void wardrobe_release(wardrobe *w);
void wardrobe_destroy(wardrobe *w);

/* Null if the style has no image for that part. */
static inline const garment *wardrobe_find(const wardrobe *w, uint32_t style, sward_part part) {
    return w->worn[style][part] ? &w->garments.items[w->worn[style][part] - 1] : NULL;
}

/* How the settings and the style's own measures lay its images, which must have been read. */
sward_dress wardrobe_dress(const wardrobe *w, const settings *all, const sward_document *document,
                           uint32_t style);

/* The texture to draw it with, where one repeat is this many pixels across and down. */
const gfx_texture *garment_texture(const garment *g, double across, double down);

double garment_aspect(const garment *g);

#endif
