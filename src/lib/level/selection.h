/* Changing many of a level's nodes at once: those that are marked as selected. */
#ifndef SWARD_LEVEL_SELECTION_H
#define SWARD_LEVEL_SELECTION_H

#include "lib/level/document.h"
#include "lib/level/pen.h"

typedef struct sward_carried {
    uint32_t placement;
    sward_point at;
} sward_carried;

/* Zeroed is empty. */
typedef struct sward_selection {
    size_t node_count;
    uint32_t first_spline; /* that has any */
    uint64_t styles;       /* a bit for each that has any */
    sward_box bounds;      /* with the curves between them */

    /* As they were when it was gripped. */
    SWARD_ARRAY(sward_node) nodes;
    SWARD_ARRAY(sward_carried) placements;
} sward_selection;

size_t sward_spline_selected(const sward_spline *spline);
void sward_spline_select(const sward_spline *spline, bool is_selected);

/* Brings the first four up to date. */
void sward_selection_measure(sward_selection *s, const sward_splines *splines);

/* Remembers the nodes, and the placements within `reach` of shapes that are selected whole. False
 * when memory runs out. */
bool sward_selection_grip(sward_selection *s, const sward_document *document, double reach);

/* Moves them from where they were gripped. False, with no change, if any would be out of range. */
bool sward_selection_transform(sward_selection *s, sward_document *document, sward_affine change);

/* A shape that is selected whole goes, and any other loses those nodes. */
void sward_selection_delete(sward_splines *splines);

/* Appends each shape that has any, selected whole, and the styles by their names. False when memory
 * runs out, or there would be too many styles. */
bool sward_selection_copy(const sward_document *from, sward_document *to);

void sward_selection_destroy(sward_selection *s);

/* The change that is `linear` about a point that stays. */
sward_affine sward_affine_about(sward_affine linear, sward_point centre);

#endif
