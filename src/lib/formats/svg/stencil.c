#include "lib/formats/svg/stencil.h"

#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/level/clip.h"
#include "sward/fill.h"

static bool fill_together(const sward_figure *figures, size_t count, sward_fill *fill,
                          uint64_t *work, sward_error *error) {
    sward_shape *shapes = sward_alloc(count, sizeof *shapes);
    bool built = shapes != NULL;
    for (size_t i = 0; built && i < count; i++) {
        sward_ring_builder builder = {0};
        sward_figure_flatten(&figures[i], &builder);
        shapes[i].rule = figures[i].rule;
        built = sward_ring_finish(&builder, &shapes[i].rings);
        *work += shapes[i].rings.point_count;
    }
    built = built ? sward_fill_build(shapes, count, fill, error) : SWARD_FAIL_MEMORY(error);
    for (size_t i = 0; shapes && i < count; i++)
        sward_rings_destroy(&shapes[i].rings);
    sward_free(shapes);
    return built;
}

bool sward_svg_stencil_of(const sward_figures *figures, sward_shape *region, uint64_t *work,
                          sward_error *error) {
    *region = (sward_shape){.rule = SWARD_NONZERO};
    bool made = true;
    for (size_t end = 0; made && end < figures->count && *work <= SWARD_MAX_CLIPPED_POINTS;) {
        const size_t start = end;
        const uint32_t style = figures->items[start].style;
        while (end < figures->count && figures->items[end].style == style)
            end++;
        sward_fill coat = {0};
        made = fill_together(figures->items + start, end - start, &coat, work, error) &&
               sward_shape_combine(region, style == SWARD_SVG_HIDES ? SWARD_SUBTRACT : SWARD_UNITE,
                                   &coat.outline, error);
        *work += region->rings.point_count + coat.point_count;
        sward_fill_destroy(&coat);
    }
    return made;
}
