/* Reads 2D ground from SVG, a Tiled map, JSON rings or a .sward file. */
#ifndef SWARD_LEVEL_H
#define SWARD_LEVEL_H

#include <stdbool.h>

#include "sward/error.h"
#include "sward/shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The ground is the union of the shapes, as sward_fill_build() takes them. Coordinates are the
 * file's own, with y down, and curves have become straight edges. */
typedef struct sward_level {
    sward_shape *shapes;
    size_t shape_count;
    sward_rings paths; /* open lines, such as platforms: their ends are not joined */
} sward_level;

/* Start from sward_level_defaults(), since later versions may add fields at the end. */
typedef struct sward_level_options {
    /* The names of the Tiled layers, or ids or labels of the SVG elements, to take. "*" is every
     * visible layer or filled shape. With none, the reader looks for the ground and says
     * what it chose. */
    const char *const *layers;
    size_t layer_count;
    /* Told what was chosen or skipped, in a line that lasts only for the call. May be null. */
    void (*notice)(void *user, const char *text);
    void *user; /* passed to `notice` */
} sward_level_options;

/* No layers, and no notices. */
sward_level_options sward_level_defaults(void);

/* `data` is a whole file of `size` bytes, and needs no terminator. Its content decides the format,
 * and no other file is opened. It may be UTF-8, UTF-16 or Windows-1252, and may be gzipped. Null
 * `options` are the defaults. `level` is overwritten, with zeros on failure; the caller owns it,
 * and it does not point into the data. */
bool sward_level_read(const void *data, size_t size, const sward_level_options *options,
                      sward_level *level, sward_error *error);

/* Frees the shapes and the paths, and zeroes `level`. Safe on a zeroed one. */
void sward_level_destroy(sward_level *level);

#ifdef __cplusplus
}
#endif
#endif
