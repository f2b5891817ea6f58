/* The textures that things wear, as `filter`, `view` and `texture.preview` want them. */
#ifndef SCENES_SKIN_H
#define SCENES_SKIN_H

#include "scenes/stage.h"

/* The checker and mip views repaint the texture itself, so they need no derivatives. */
typedef enum skin_pattern { SKIN_PLAIN, SKIN_CHECKER, SKIN_LEVELS } skin_pattern;

typedef struct skin_style {
    skin_pattern pattern;
    bool is_nearest;
    int32_t limit; /* of a side */

    preview_tally *tally; /* null unless they are to be previewed */
    sward_format format;
    bool is_best;
} skin_style;

/* Brings `style` up to date with the settings, and says whether that changed it. */
bool skin_style_follow(skin_style *style, stage *s);

/* Takes the levels through the style's format and back, if it has one. Where alpha is not coverage,
 * it stays as it was. False when memory runs out. */
bool skin_preview(sward_image *levels, int32_t count, const sward_mip_options *options,
                  skin_style style);

/* Tells the user what the previewed textures would save, if there are any since it last did. */
void skin_report_preview(stage *s);

/* As sward_mips_build(), in a style. */
bool skin_build_mips(const sward_image *image, sward_mip_options options, skin_style style,
                     sward_mips *mips, problem *why);

/* A tile is opaque, and repeats both ways. A strip repeats along u, and a sprite not at all. */
typedef enum skin_kind { SKIN_TILE, SKIN_STRIP, SKIN_SPRITE } skin_kind;

/* Loads an image of any size. On failure the texture stays as it was. */
bool skin_load(stage *s, const sward_image *image, skin_kind kind, skin_style style,
               gfx_texture *texture, problem *why);

/* The same, as the caller says. The size in `options` is ignored. */
bool skin_load_as(stage *s, const sward_image *image, sward_mip_options options, skin_style style,
                  gfx_sampling sampling, gfx_texture *texture, problem *why);

/* Pixel art with no mips, for where its texels are as large as pixels. Leaves no texture unless the
 * style is nearest and otherwise plain, and the image fits. */
bool skin_load_crisp(const stage *s, const sward_image *image, skin_kind kind, skin_style style,
                     gfx_texture *texture, problem *why);

/* Loads the stored bytes, if they are compressed, the GPU takes them, and the style is plain. */
bool skin_load_compressed(const stage *s, const sward_texture *stored, skin_style style,
                          gfx_sampling sampling, gfx_texture *texture);

/* As skin_load(), for a picture in assets/, which no style changes. */
bool skin_load_asset(stage *s, stage_part part, const char *name, skin_kind kind,
                     gfx_texture *texture, problem *why);

#endif
