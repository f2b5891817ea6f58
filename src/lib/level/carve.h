/* The brush that digs ground away, or adds to it. */
#ifndef SWARD_LEVEL_CARVE_H
#define SWARD_LEVEL_CARVE_H

#include "lib/level/spline.h"

typedef struct sward_stroke {
    sward_segment path; /* of the brush's centre */
    double radius;
    bool adds;
    uint32_t style; /* of what is added */
    int32_t order;
    double skirt; /* of the open splines that have none of their own */
} sward_stroke;

/* Digs into every spline that it touches, or adds to one, or starts a new one. A path with a skirt
 * becomes a closed spline; platforms are left alone. Edges that it does not cut keep their curves.
 * Sets a bit of `changed` for each style. On failure some splines may be carved, but all are whole.
 */
bool sward_carve(sward_splines *splines, const sward_stroke *stroke, uint64_t *changed,
                 sward_error *error);

/* Gives a zeroed spline the same ground as a path with a skirt, whose sides and hem are bare. False
 * when memory runs out; destroy it either way. */
bool sward_spline_close_skirt(const sward_spline *path, double skirt, sward_spline *closed);

#endif
