#include "sward/fill.h"

#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/terrain/rings.h"
#include "lib/terrain/sweep.h"
#include "lib/terrain/untangle.h"

/* Outlines that do not cross, as most do not, cost one sort and one sweep. */
bool sward_fill_graph(sward_graph *graph, sward_fill *fill, sward_error *error) {
    for (uint32_t round = 0; round < SWARD_UNTANGLE_ROUNDS; round++) {
        const sward_sweep_result result =
            sward_graph_sort(graph) ? sward_sweep(graph, fill) : SWARD_SWEEP_NO_MEMORY;
        if (result != SWARD_TANGLED)
            return result == SWARD_SWEPT || SWARD_FAIL_MEMORY(error);
        if (!sward_untangle(graph, round, error))
            return false;
    }
    return SWARD_FAIL(error, "the outlines cross too finely to be told apart");
}

static bool fill_shape(const sward_shape *shape, sward_fill *fill, sward_error *error) {
    if (!sward_rings_check(&shape->rings, error))
        return false;
    sward_graph graph = {.rule = shape->rule};
    const bool filled = sward_graph_add_rings(&graph, &shape->rings)
                            ? sward_fill_graph(&graph, fill, error)
                            : SWARD_FAIL_MEMORY(error);
    sward_graph_destroy(&graph);
    return filled;
}

/* Each shape's own outline winds once round its ground, whatever its rule was, so together under
 * the nonzero rule they give the union. */
static bool fill_union(const sward_shape *shapes, size_t count, sward_fill *fill,
                       sward_error *error) {
    sward_graph graph = {.rule = SWARD_NONZERO};
    bool filled = true;
    for (size_t i = 0; filled && i < count; i++) {
        sward_fill part = {0};
        filled = fill_shape(&shapes[i], &part, error) &&
                 (sward_graph_add_rings(&graph, &part.outline) || SWARD_FAIL_MEMORY(error));
        sward_fill_destroy(&part);
    }
    filled = filled && sward_fill_graph(&graph, fill, error);
    sward_graph_destroy(&graph);
    return filled;
}

SWARD_PUBLIC bool sward_fill_build(const sward_shape *shapes, size_t shape_count, sward_fill *fill,
                                   sward_error *error) {
    *fill = (sward_fill){0};
    return shape_count == 1 ? fill_shape(shapes, fill, error)
                            : fill_union(shapes, shape_count, fill, error);
}

SWARD_PUBLIC void sward_fill_destroy(sward_fill *fill) {
    sward_free(fill->points);
    sward_free(fill->indices);
    sward_rings_destroy(&fill->outline);
    *fill = (sward_fill){0};
}
