/* Mip chains, made on the CPU so that every driver and both dialects sample the same texels. */
#ifndef SWARD_TEXTURE_MIPS_H
#define SWARD_TEXTURE_MIPS_H

#include "lib/texture/image.h"

enum { SWARD_MAX_LEVELS = 16 };

/* Powers of two, down to 1x1. */
typedef struct sward_mips {
    sward_image levels[SWARD_MAX_LEVELS];
    int32_t count;
} sward_mips;

typedef struct sward_mip_options {
    int32_t width, height; /* of level 0: powers of two, at most 32768 */
    bool clamp_rows;       /* the top and bottom rows are not neighbours */
    bool clamp_columns;    /* nor are the left and right columns */
    bool is_cut_out;       /* alpha is coverage, though it stays straight */
    bool is_blended;       /* premultiply first, so that clear texels lend no colour */
    bool is_pixel_art;     /* enlarge by repeating texels */
    bool is_light;         /* the colours are sRGB, and are mixed and premultiplied as light */
    float cutoff;          /* unless 0, the same share of each level has at least this alpha */
} sward_mip_options;

/* Channels are filtered apart. `mips` is zeroed on failure. */
bool sward_mips_build(const sward_image *image, const sward_mip_options *options, sward_mips *mips,
                      sward_error *error);
void sward_mips_destroy(sward_mips *mips);

#endif
