/* A level as it is edited and saved: splines of points and curves, and their styles.
 */
#ifndef SWARD_LEVEL_DOCUMENT_H
#define SWARD_LEVEL_DOCUMENT_H

#include "lib/base/limits.h"
#include "lib/base/look.h"
#include "lib/level/spline.h"

enum { SWARD_NAME_SIZE = 64 };

/* Each of a style's numbers stands in for the setting of the same name. */
typedef enum sward_measure {
    SWARD_WIDTH,
    SWARD_REPEAT,
    SWARD_OUTSET,
    SWARD_TILE,
    SWARD_MEASURES,
} sward_measure;

typedef struct sward_style {
    char name[SWARD_NAME_SIZE];
    char *images[SWARD_TEXTURE_SLOTS]; /* file names as the level gives them; null where it has none
                                        */
    double measures[SWARD_MEASURES];   /* negative where it has none */
} sward_style;

/* A layer of an imported file. */
typedef struct sward_layer {
    char name[2 * SWARD_NAME_SIZE];
    bool is_taken; /* some of the ground may be from it */
} sward_layer;

/* Zeroed is empty. Styles are drawn in order. */
typedef struct sward_document {
    sward_splines splines;
    SWARD_ARRAY(sward_style) styles;
    sward_look look;
    SWARD_ARRAY(sward_layer) layers;
    bool is_native; /* it was read from a .sward file */
} sward_document;

#define SWARD_DEFAULT_STYLE "default"

/* The style of this name, which is added with nothing of its own if it is new. SWARD_NONE when
 * memory runs out, or there are SWARD_MAX_STYLES already. */
uint32_t sward_document_style(sward_document *document, const char *name);

/* Copies the name, or with null clears it. False when memory runs out. */
bool sward_style_set_image(sward_style *style, sward_texture_slot slot, const char *name);

void sward_document_destroy(sward_document *document);

#endif
