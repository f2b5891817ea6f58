/* Images as textures, in the way that `filter`, `view` and `texture.preview` want them. They are
 * staged, on any thread, and their owner uploads them. */
#ifndef CORE_TEXTURE_H
#define CORE_TEXTURE_H

#include "core/context.h"

/* The checker and mip views repaint the texture itself, so they need no derivatives. */
typedef enum texture_pattern { PATTERN_NONE, PATTERN_CHECKER, PATTERN_LEVELS } texture_pattern;

/* The textures that have been previewed. */
typedef struct preview_tally {
    size_t count, plain_bytes, bytes;
    bool loses_alpha, lacks_codec;
} preview_tally;

typedef struct texture_style {
    const gfx_caps *caps;
    int32_t limit; /* the longest side, on this GPU and at this quality */
    texture_pattern pattern;
    bool is_nearest;

    preview_tally *tally; /* null unless they are to be previewed */
    sward_texture_format format;
    bool is_best;
} texture_style;

/* As the settings ask, and for a picture that they do not change. */
texture_style texture_style_of(const context *c, preview_tally *tally);
texture_style texture_style_plain(const context *c);

/* Changes when the first of those would, or texture.flip does. */
uint64_t texture_style_key(const context *c);

/* Takes the levels through the style's format and back, if it has one. Where alpha is not coverage,
 * it stays as it was. False when memory runs out. */
bool texture_preview(sward_image *levels, int32_t count, const sward_mip_options *options,
                     texture_style style);

/* Tells the user what the previewed textures would save, if there were any. */
void texture_report_preview(workspace *ws, texture_style style);

/* As sward_mips_build(), in a style. */
bool texture_build_mips(const sward_image *image, sward_mip_options options, texture_style style,
                        sward_mips *mips, problem *why);

/* A tile is opaque, and repeats both ways. A strip repeats along u, and a sprite not at all. */
typedef enum texture_kind { TEXTURE_TILE, TEXTURE_STRIP, TEXTURE_SPRITE } texture_kind;

/* These fill an empty texture, from an image of any size. */
bool texture_stage(const sward_image *image, texture_kind kind, texture_style style,
                   gfx_texture *texture, problem *why);

/* The same, as the caller says. The size in `options` is ignored. */
bool texture_stage_as(const sward_image *image, sward_mip_options options, texture_style style,
                      gfx_sampling sampling, gfx_texture *texture, problem *why);

/* Pixel art with no mips, for where its texels are as large as pixels. Leaves no texture unless the
 * style is nearest and otherwise plain, and the image fits. */
bool texture_stage_crisp(const sward_image *image, texture_kind kind, texture_style style,
                         gfx_texture *texture, problem *why);

/* Takes the stored bytes, if they are compressed, the GPU takes them, and the style is plain. */
bool texture_stage_compressed(sward_texture *stored, texture_style style, gfx_sampling sampling,
                              gfx_texture *texture);

#endif
