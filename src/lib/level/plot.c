#include "lib/level/plot.h"

#include <string.h>

#include "lib/base/fail.h"
#include "sward/fill.h"

typedef struct gatherer {
    SWARD_ARRAY(sward_shape) shapes;
    sward_ring_builder paths;
    sward_plot fresh;
} gatherer;

static bool add_overrides(gatherer *g, const sward_figure *figure) {
    const sward_node *nodes = figure->nodes.items;
    for (uint32_t i = 0; i < figure->nodes.count; i++) {
        const uint32_t next = nodes[i].is_overridden ? sward_figure_next(figure, i) : SWARD_NONE;
        const uint32_t steps = next == SWARD_NONE ? 0 : sward_edge_steps(&nodes[i], &nodes[next]);
        for (uint32_t step = 0; step < steps; step++) {
            const sward_segment edge = {
                sward_edge_at(&nodes[i], &nodes[next], (double)step / steps),
                sward_edge_at(&nodes[i], &nodes[next], (double)(step + 1) / steps)};
            if (!SWARD_PUSH(g->fresh.overrides, (sward_override){edge, nodes[i].part}))
                return false;
        }
    }
    return true;
}

/* A skirt's sides and hem are its ring's last three edges. */
static bool leave_skirt_bare(gatherer *g, const sward_rings *ring) {
    const size_t count = ring->point_count;
    for (size_t i = count - 3; count > 3 && i < count; i++) {
        const sward_segment edge = {ring->points[i], ring->points[(i + 1) % count]};
        if (!SWARD_PUSH(g->fresh.overrides, (sward_override){edge, SWARD_FILL}))
            return false;
    }
    return true;
}

static bool add_ground(gatherer *g, const sward_figure *figure, double skirt) {
    sward_ring_builder builder = {0};
    if (figure->is_open)
        sward_figure_flatten_skirted(figure, skirt, &builder);
    else
        sward_figure_flatten(figure, &builder);
    sward_shape shape = {.rule = figure->rule};
    if (sward_ring_finish(&builder, &shape.rings) && SWARD_PUSH(g->shapes, shape))
        return !figure->is_open || leave_skirt_bare(g, &shape.rings);
    sward_rings_destroy(&shape.rings);
    return false;
}

/* Whichever way it was drawn, its grass is on top. */
static bool add_platform(gatherer *g, const sward_figure *figure) {
    size_t first = g->paths.points.count;
    sward_figure_flatten(figure, &g->paths);
    if (g->paths.failed || g->paths.points.count == first)
        return !g->paths.failed;
    sward_point *points = g->paths.points.items;
    size_t last = g->paths.points.count - 1;
    for (const bool is_backwards = points[last].x < points[first].x; is_backwards && first < last;
         first++, last--) {
        const sward_point kept = points[first];
        points[first] = points[last];
        points[last] = kept;
    }
    return true;
}

bool sward_plot_shape(sward_plot *plot, const sward_figures *figures, uint32_t style, double skirt,
                      sward_error *error) {
    gatherer g = {0};
    bool gathered = true;
    for (size_t i = 0; gathered && i < figures->count; i++) {
        const sward_figure *figure = &figures->items[i];
        const double own = sward_figure_skirt(figure, skirt);
        gathered =
            figure->style != style || (add_overrides(&g, figure) &&
                                       (figure->is_open && own == 0 ? add_platform(&g, figure)
                                                                    : add_ground(&g, figure, own)));
    }
    gathered &= sward_ring_finish(&g.paths, &g.fresh.paths);
    sward_fill fill = {0};
    const bool shaped = (gathered || SWARD_FAIL_MEMORY(error)) &&
                        sward_rings_check(&g.fresh.paths, error) &&
                        sward_fill_build(g.shapes.items, g.shapes.count, &fill, error);
    if (shaped) {
        const sward_plot old = *plot;
        plot->outline = fill.outline;
        plot->paths = g.fresh.paths;
        plot->overrides = g.fresh.overrides;

        fill.outline = old.outline;
        g.fresh.paths = old.paths;
        g.fresh.overrides = old.overrides;
    }
    for (size_t i = 0; i < g.shapes.count; i++)
        sward_rings_destroy(&g.shapes.items[i].rings);
    sward_free(g.shapes.items);
    sward_fill_destroy(&fill);
    sward_plot_destroy(&g.fresh);
    return shaped;
}

static bool copy_rings(const sward_rings *from, sward_rings *to) {
    *to = (sward_rings){sward_alloc_copy(from->points, from->point_count, sizeof *from->points),
                        sward_alloc_copy(from->ends, from->ring_count, sizeof *from->ends),
                        from->point_count, from->ring_count};
    return to->points && to->ends;
}

bool sward_plot_copy_shape(const sward_plot *from, sward_plot *to) {
    for (size_t i = 0; i < from->overrides.count; i++)
        if (!SWARD_PUSH(to->overrides, from->overrides.items[i]))
            return false;
    return copy_rings(&from->outline, &to->outline) && copy_rings(&from->paths, &to->paths);
}

uint64_t sward_dress_key(const sward_dress *dress) {
    uint64_t key = sward_mix_point(0, (sward_point){dress->width, dress->outset});
    key = sward_mix_point(sward_mix_number(key, dress->depth), dress->tile);
    key = sward_mix_point(key, (sward_point){dress->slopes.rock, dress->slopes.roots});
    for (size_t part = 0; part < SWARD_PARTS; part++)
        key = sward_mix_key(sward_mix_number(key, dress->lengths[part]), dress->wears[part]);
    return key;
}

static bool lay_border(sward_plot *plot, int32_t border) {
    const sward_dress *dress = &plot->dress;
    const sward_walls *walls = &plot->bands[border].walls;
    uint8_t *parts = sward_alloc_raw(walls->count, 1);
    if (!parts)
        return false;
    if (walls->are_open)
        memset(parts, SWARD_PLATFORM, walls->count);
    else
        sward_slopes_sort(walls, dress->width, dress->slopes, parts);
    for (size_t i = 0; i < plot->overrides.count; i++)
        sward_override_apply(walls, &plot->overrides.items[i], parts);
    for (uint32_t i = 0; i < walls->count; i++)
        parts[i] = (uint8_t)dress->wears[parts[i]];
    const bool laid =
        sward_spans_lay(&plot->bands[border], parts, dress->lengths, &plot->spans[border]);
    sward_free(parts);
    return laid;
}

static void undress(sward_plot *plot) {
    for (size_t border = 0; border < SWARD_BORDERS; border++)
        sward_spans_destroy(&plot->spans[border]);
    sward_depth_map_destroy(&plot->depths);
}

bool sward_plot_dress(sward_plot *plot, const sward_dress *dress, sward_progress progress,
                      sward_error *error) {
    plot->dress = *dress;
    bool dressed = sward_depth_map_build(&plot->depths, &plot->outline, dress->tile, dress->depth);
    for (int32_t border = 0; dressed && border < SWARD_BORDERS; border++) {
        const bool is_open = border == SWARD_ALONG_PATHS;
        const sward_band_options options = {dress->width, dress->outset, is_open, progress};
        dressed = sward_band_update(&plot->bands[border], is_open ? &plot->paths : &plot->outline,
                                    &options) &&
                  lay_border(plot, border);
    }
    if (!dressed)
        undress(plot);
    return dressed || SWARD_FAIL_MEMORY(error);
}

void sward_plot_destroy(sward_plot *plot) {
    undress(plot);
    sward_rings_destroy(&plot->outline);
    sward_rings_destroy(&plot->paths);
    sward_free(plot->overrides.items);
    for (size_t border = 0; border < SWARD_BORDERS; border++)
        sward_band_destroy(&plot->bands[border]);
    *plot = (sward_plot){0};
}
