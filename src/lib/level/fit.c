#include "lib/level/fit.h"

#include <stdlib.h>

#include "lib/level/art_layout.h"

/* The default width, as shares of the level's size and of a thin platform's thickness. */
#define WIDEST (1.0 / 16)
#define NARROWEST (1.0 / 200)
#define FINEST (1.0 / 20000)      /* where the ground is thinner than NARROWEST on the whole */
#define WITHOUT_GROUND (1.0 / 30) /* of its longer side */
#define OF_PATH_LENGTH (1.0 / 6)
#define OF_THICKNESS 0.8
#define THIN_SHARE 0.08 /* of the outline's length may be on ground thinner than that platform */

/* The default tile's least, as a share of the level's size. */
#define SMALLEST_TILE (1.0 / 6)

typedef struct island {
    double thickness, length;
} island;

typedef struct survey {
    SWARD_ARRAY(island) islands;
    double area, length, outer_length;
} survey;

static int compare_thickness(const void *first, const void *second) {
    const double a = ((const island *)first)->thickness;
    const double b = ((const island *)second)->thickness;
    return (a > b) - (a < b);
}

/* Twice the area over the perimeter is the thickness of a slab, and half that of a block. A ledge
 * under `thinnest` could show no fill anyway, and does not count. */
static bool survey_outline(survey *s, const sward_rings *outline, double thinnest) {
    for (size_t ring = 0; ring < outline->ring_count; ring++) {
        const double area = sward_ring_area(outline, ring);
        const double length = sward_ring_length(outline, ring);
        s->area += area;
        s->length += length;
        if (2 * area <= thinnest * length)
            continue;
        s->outer_length += length;
        if (!SWARD_PUSH(s->islands, (island){2 * area / length, length}))
            return false;
    }
    return true;
}

static double platform_thickness(const survey *s) {
    if (s->islands.count)
        qsort(s->islands.items, s->islands.count, sizeof(island), compare_thickness);
    double passed = 0;
    for (size_t i = 0; i < s->islands.count; i++) {
        passed += s->islands.items[i].length;
        if (passed >= THIN_SHARE * s->outer_length)
            return sward_min(s->islands.items[i].thickness, 2 * s->area / s->length);
    }
    return 0;
}

/* A band that is wider than most of the ground would bury it, and be slow to lay. */
static double ground_width(const survey *s, double size) {
    const double least =
        sward_clamp(OF_THICKNESS * 2 * s->area / s->length, FINEST * size, NARROWEST * size);
    return sward_clamp(OF_THICKNESS * platform_thickness(s), least, WIDEST * size);
}

static double mean_path_length(const sward_ground *ground) {
    double length = 0;
    size_t lines = 0;
    for (uint32_t nth = 0; nth < ground->count; nth++) {
        const sward_rings *paths = &sward_ground_mesh(ground, nth)->paths;
        lines += paths->ring_count;
        for (size_t line = 0; line < paths->ring_count; line++)
            for (uint32_t i = sward_ring_start(paths, line) + 1; i < paths->ends[line]; i++)
                length += sward_distance(paths->points[i - 1], paths->points[i]);
    }
    return length > 0 ? length / (double)lines : HUGE_VAL;
}

sward_box sward_fit_bounds(const sward_ground *ground) {
    const sward_box box = sward_ground_bounds(ground);
    return box.min.x < box.max.x || box.min.y < box.max.y ? box : (sward_box){{0, 0}, {1600, 900}};
}

bool sward_fit_measure(const sward_ground *ground, sward_level_fit *fit) {
    fit->bounds = sward_fit_bounds(ground);
    const sward_point extent = sward_sub(fit->bounds.max, fit->bounds.min);
    const double size = sqrt(extent.x * extent.y);
    survey s = {0};
    bool measured = true;
    for (uint32_t i = 0; measured && i < ground->count; i++)
        measured = survey_outline(&s, &sward_ground_mesh(ground, i)->outline,
                                  NARROWEST * size / OF_THICKNESS);
    fit->width = s.length > 0 ? ground_width(&s, size)
                              : sward_min(WITHOUT_GROUND * sward_max(extent.x, extent.y),
                                          OF_PATH_LENGTH * mean_path_length(ground));
    fit->tile = sward_max(SWARD_TILE_IN_WIDTHS * fit->width, SMALLEST_TILE * size);
    sward_free(s.islands.items);
    return measured;
}
