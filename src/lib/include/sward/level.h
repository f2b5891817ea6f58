/* Reads 2D ground from SVG, a Tiled map, JSON rings or a .sward file. */
#ifndef SWARD_LEVEL_H
#define SWARD_LEVEL_H

#include <stdbool.h>

#include "sward/error.h"
#include "sward/shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The ground is the union of the shapes, as sward_fill_build() takes them. */
typedef struct sward_level {
    sward_shape *shapes;
    size_t shape_count;
    sward_rings paths; /* open lines, such as platforms: their ends are not joined */
} sward_level;

typedef struct sward_level_options {
    /* The names of the Tiled layers, or ids or labels of the SVG elements, to take. "*" is every
     * visible object layer or filled shape. With none, the reader looks for the ground and says
     * what it chose. */
    const char *const *layers;
    size_t layer_count;
    /* Told what was chosen or skipped. May be null. */
    void (*notice)(void *user, const char *text);
    void *user;
} sward_level_options;

sward_level_options sward_level_defaults(void);

/* The content decides the format. The caller owns `level`, which is zeroed on failure. */
bool sward_level_read(const void *data, size_t size, const sward_level_options *options,
                      sward_level *level, sward_error *error);

/* Safe on a zeroed level. */
void sward_level_destroy(sward_level *level);

#ifdef __cplusplus
}
#endif
#endif
