/* A page of the swatches by which the editor chooses styles, art and decorations. A job makes it.
 */
#ifndef SCENES_TERRAIN_SWATCHES_H
#define SCENES_TERRAIN_SWATCHES_H

#include "core/scene.h"
#include "scenes/terrain/images.h"

/* What art can be chosen for: a sward_texture_slot, or one of these. */
typedef enum art_target {
    ART_THEME = SWARD_TEXTURE_SLOTS,
    ART_BACKDROP,
    ART_REFERENCE,
    ART_TARGETS
} art_target;

typedef struct palette_page {
    enum { PAGE_NONE, PAGE_PLANTS, PAGE_STYLES, PAGE_TARGETS, PAGE_CHOICES } kind;
    art_target target; /* of the choices */
    size_t first;      /* of a list that takes several pages */
} palette_page;

static inline bool palette_page_is(palette_page a, palette_page b) {
    return a.kind == b.kind && a.target == b.target && a.first == b.first;
}

typedef struct swatch {
    enum { SWATCH_PAGE, SWATCH_STYLE, SWATCH_NEW_STYLE, SWATCH_ART, SWATCH_PLANT } kind;
    sward_name label;
    path name;         /* of the style, the art or the decoration; empty for the default art */
    palette_page page; /* that it goes to */
    bool is_current, has_picture;
} swatch;

enum { MOST_SWATCHES = 16 };

/* Zeroed is empty. */
typedef struct swatches {
    resource resource;
    palette_page page, wanted_page;
    uint32_t wanted_style;
    swatch items[MOST_SWATCHES];
    size_t count;
    gfx_texture pictures;
} swatches;

void swatches_update(swatches *all, palette_page page, uint32_t style, scene *s, context *c);
ui_picture swatch_picture(const swatches *all, size_t index);

#endif
