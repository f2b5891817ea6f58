/* The art of a 2D level: its images, and how they lie on the ground of each style. It is made as
 * sward makes it, so a game shows what its author saw. Lengths are in the level's units. */
#ifndef SWARD_ART_H
#define SWARD_ART_H

#include <stdbool.h>
#include <stdint.h>

#include "sward/error.h"
#include "sward/reader.h"
#include "sward/texture.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It never changes, so threads and terrains may share it. It owns all that it gives out. */
typedef struct sward_art sward_art;

/* How strips meet at a sharp corner. Usually pixel art is mitred, and other art round. */
typedef enum sward_art_corners {
    SWARD_ART_USUAL_CORNERS,
    SWARD_ART_ROUND,
    SWARD_ART_MITRE,
    SWARD_ART_SQUARE
} sward_art_corners;

/* Usually strips of 32 pixels or fewer are taken to be pixel art. */
typedef enum sward_art_filter {
    SWARD_ART_USUAL_FILTER,
    SWARD_ART_TRILINEAR,
    SWARD_ART_NEAREST
} sward_art_filter;

/* Start from sward_art_defaults(), since later versions may add fields at the end. Each number is
 * the setting that is named beside it. A negative one is left to the level, then to the theme, and
 * then to sward's default. */
typedef struct sward_art_options {
    double width;      /* border.width: the grass's height; with no level, 16 by default */
    double repeat;     /* border.repeat: the length of one repeat of the grass */
    double outset;     /* border.outset: the share of a strip that is outside the outline, 0 to 1 */
    double rock_from;  /* border.rock_from: the slope past which rock begins, 0 to 180 degrees */
    double roots_from; /* border.roots_from, likewise */
    double tile;       /* fill.tile: the width of one repeat of the fill */
    double depth;      /* fill.depth: how far in the fill is at its darkest */
    double density;    /* decor.density: 0 scatters no decorations, and 4 is the most */
    int32_t seed;      /* theme.seed: 0 to 9999 */
    sward_art_corners corners;
    sward_art_filter filter;

    /* The rest are for reading. */
    sward_reader reader;
    const char *theme; /* in place of a level's own, as sward_art_read_theme() takes it; or null */
    bool skips_backdrop; /* its images are large */
    /* Told of what was passed over, in a line that lasts only for the call. May be null. */
    void (*notice)(void *user, const char *text);
    void *user; /* passed to `notice` */
} sward_art_options;

/* Every number negative, and all else zeroed. */
sward_art_options sward_art_defaults(void);

/* Making it from images */

/* A band along the outline, with the air at its top. Zeroed is none. A number that is 0 takes its
 * usual value, and one that is negative stands for 0. */
typedef struct sward_art_strip {
    sward_image image;           /* it repeats along its length */
    const sward_image *variants; /* up to 7 more, which join it at their ends */
    size_t variant_count;
    sward_image cap, cap_left; /* its right and left ends; either is mirrored for the other */
    sward_image outer, inner;  /* its convex and concave corners, as at its right-hand end */
    double
        slopes[2];  /* from and to, in degrees: a wall is 90, and a ceiling 180; both 0 is usual */
    int32_t facing; /* -1 keeps it to ground that faces left, and 1 right */
    uint32_t layer; /* 1 to 3 lie over the first; only for a theme's further strips */
    double outset;  /* usually the options' */
    double scale;   /* the size of its texels, over the grass's; usually 1 */
    double sway;    /* 1 bends in the wind like grass; usually 0 */
} sward_art_strip;

/* The first two are upright. One that tilts stands square on the ground, whatever its slope. */
typedef enum sward_pose { SWARD_STANDS, SWARD_HANGS, SWARD_TILTS } sward_pose;

/* A sprite that is scattered on the outline. Its numbers are taken as a strip's are. */
typedef struct sward_art_decoration {
    const char *name; /* for placing it by hand, as in "tree"; 1 to 40 bytes */
    sward_image image;
    const sward_image *variants; /* up to 7 more, which are named "tree-2" and so on */
    size_t variant_count;
    sward_pose pose;
    bool is_in_front; /* of the strips */
    double slopes[2]; /* where it grows; usually 0 to 30, or 150 to 180 if it hangs */
    double spacing;   /* the mean gap, in heights of the grass; negative scatters none */
    double scale;     /* usually 1 */
    double sink;      /* the share of its height that is in the ground, up to 0.5 */
    double variety;   /* the share by which each may be smaller, up to 0.9 */
} sward_art_decoration;

/* What a theme's folder holds, in memory. Zero it, and give it a fill and whatever else you have.
 * All its images have one size of texel, at which the grass is as high as the options' `width`. */
typedef struct sward_art_theme {
    const char *name; /* of its style, under 64 bytes; null is "default" for the first */
    sward_image fill;
    double fill_scale;                     /* the size of its texels, over the grass's; 0 is 1 */
    sward_art_strip grass;                 /* on gentle slopes; alone, it goes all the way round */
    sward_art_strip rock, roots, platform; /* on walls, beneath, and along open paths */
    const sward_art_strip *strips;         /* further ones, which need their slopes */
    size_t strip_count;
    const sward_art_decoration *decorations;
    size_t decoration_count;
    double width; /* in place of the options'; 0 is theirs */
} sward_art_theme;

/* Each of 1 to 64 themes becomes the style of its index. The pixels are copied. Null `options` are
 * the defaults. Null on failure. */
sward_art *sward_art_create(const sward_art_theme *themes, size_t count,
                            const sward_art_options *options, sward_error *error);

/* Reading it. These need the library's level files, and the options' reader. An image or a theme
 * that cannot be read is an error, whose cause starts with its name. */

/* `theme` is a folder, or a stock theme: "meadow", "snow", "desert", "cave" or "pixel". `assets` is
 * the folder of sward's own, with soil.png and themes/ in it. It may be null if nothing stock is
 * needed. The art has one style, "default". Null on failure. */
sward_art *sward_art_read_theme(const char *theme, const char *assets,
                                const sward_art_options *options, sward_error *error);

/* Gives the art that sward shows for a level file, which is taken as sward_level_read() takes it.
 * That is its styles, themes, images and settings, or else the meadow, at sizes that are fitted to
 * its ground. The files that it names start from `folder`, which may be null. Styles are numbered
 * as sward_terrain_load() numbers them. Null on failure. */
sward_art *sward_art_read_level(const void *data, size_t size, const char *folder,
                                const char *assets, const sward_art_options *options,
                                sward_error *error);

/* Frees it. Safe on null. */
void sward_art_destroy(sward_art *art);

/* What is in it */

/* An image to upload, once. Its alpha is straight, and its sides may be any size. */
typedef struct sward_art_image {
    sward_image image;
    sward_wrap wrap;   /* one that repeats both ways is a fill, whose alpha should be ignored */
    bool is_pixel_art; /* magnify it with GL_NEAREST */
} sward_art_image;

/* What a part is. The number is `u_part` in shaders/terrain. */
typedef enum sward_art_role {
    SWARD_ART_FILL,
    SWARD_ART_ROOTS,
    SWARD_ART_ROCK,
    SWARD_ART_GRASS, /* or any further strip */
    SWARD_ART_PLATFORM,
    SWARD_ART_CAP, /* or a corner */
    SWARD_ART_DECORATIONS
} sward_art_role;

/* One image in one role. */
typedef struct sward_art_part {
    uint32_t image; /* an index in sward_art_images() */
    sward_art_role role;
    float sway; /* 1 bends in the wind like grass */
} sward_art_part;

/* How the ground of one style looks. */
typedef struct sward_art_style {
    const char *name;
    const sward_art_part *parts; /* in the order to draw them; the first is the fill */
    size_t part_count;           /* 0 for a style that has no art */
    double width, tile, depth;   /* as they were given or fitted */
} sward_art_style;

/* A layer of scenery, which repeats sideways, and whose last row goes on downwards. Its lengths are
 * in heights of the window. */
typedef struct sward_art_backdrop {
    uint32_t image;           /* an index in sward_art_images() */
    float top, height, width; /* the width of one repeat */
    float parallax;           /* how much of the camera's movement it follows */
    float drift;              /* how far it moves in a second */
} sward_art_backdrop;

/* Gives every image that a part or the backdrop uses, and in `count` their number. */
const sward_art_image *sward_art_images(const sward_art *art, size_t *count);

/* Gives the styles, by their numbers, and in `count` how many there are: at least 1. */
const sward_art_style *sward_art_styles(const sward_art *art, size_t *count);

/* Finds a style's number. False if none has that name. */
bool sward_art_find_style(const sward_art *art, const char *name, uint32_t *style);

/* Gives the backdrop's layers, the furthest first, and in `count` their number, which may be 0. */
const sward_art_backdrop *sward_art_backdrops(const sward_art *art, size_t *count);

/* Gives the level's, the theme's or sward's own value for a uniform, such as "u_sky_top" or
 * "u_warm_light". A colour is sRGB, from 0 to 1. Returns how many of the four numbers it has, and
 * zeroes the rest; 0 if there is no such name. */
size_t sward_art_uniform(const sward_art *art, const char *name, float value[4]);

#ifdef __cplusplus
}
#endif
#endif
