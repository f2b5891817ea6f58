/* A level as it is edited and saved: splines of points and curves, and their styles.
 */
#ifndef SWARD_LEVEL_DOCUMENT_H
#define SWARD_LEVEL_DOCUMENT_H

#include "lib/base/limits.h"
#include "lib/base/look.h"
#include "lib/level/spline.h"
#include "sward/terrain.h"

enum { SWARD_NAME_SIZE = 64 };

/* Each of a style's numbers stands in for the setting of the same name. */
typedef enum sward_measure {
    SWARD_WIDTH,
    SWARD_REPEAT,
    SWARD_OUTSET,
    SWARD_TILE,
    SWARD_CORNERS, /* a sward_corner_mode */
    SWARD_MEASURES,
} sward_measure;

typedef struct sward_style {
    char name[SWARD_NAME_SIZE];
    /* Names as the level gives them; null where it has none. */
    char *images[SWARD_TEXTURE_SLOTS], *theme;
    double measures[SWARD_MEASURES]; /* negative where it has none */
} sward_style;

#define SWARD_LARGEST_PLACED 16.0 /* scale, and the inverse of the smallest */

typedef sward_terrain_placement sward_placement;
typedef SWARD_ARRAY(sward_placement) sward_placements;

bool sward_placement_is_sound(const sward_placement *placement);

/* A layer of an imported file. */
typedef struct sward_layer {
    char name[2 * SWARD_NAME_SIZE];
    bool is_taken;  /* some of the ground may be from it */
    uint32_t depth; /* how many layers hold it; those in a layer follow it in the list */
} sward_layer;

/* Zeroed is empty. Styles are drawn in order. */
typedef struct sward_document {
    sward_splines splines;
    SWARD_ARRAY(sward_style) styles;
    sward_placements placements;
    sward_look look;
    SWARD_ARRAY(sward_layer) layers;
    bool is_native; /* it was read from a .sward file */
} sward_document;

#define SWARD_DEFAULT_STYLE "default"

/* The style of this name, which is added with nothing of its own if it is new. SWARD_NONE when
 * memory runs out, or there are SWARD_MAX_STYLES already. */
uint32_t sward_document_style(sward_document *document, const char *name);

/* A style's images, and then its theme. */
enum { SWARD_STYLE_FILES = SWARD_TEXTURE_SLOTS + 1 };

static inline char **sward_style_file(sward_style *style, uint32_t which) {
    return which < SWARD_TEXTURE_SLOTS ? &style->images[which] : &style->theme;
}

/* Copies the name, or with null clears it. False when memory runs out. */
bool sward_style_set_file(sward_style *style, uint32_t which, const char *name);

/* These add to a document that has none of what they copy. The first copies the styles and the
 * placements, and the second the splines too. False when memory runs out. */
bool sward_document_copy_art(const sward_document *from, sward_document *to);
bool sward_document_copy_content(const sward_document *from, sward_document *to);

void sward_document_destroy(sward_document *document);

#endif
