#include "lib/level/style_mesh.h"

#include <string.h>

#include "lib/base/fail.h"
#include "sward/fill.h"

typedef struct gatherer {
    SWARD_ARRAY(sward_shape) shapes;
    sward_ring_builder paths;
    sward_style_mesh fresh;
} gatherer;

static bool add_overrides(gatherer *g, const sward_spline *spline) {
    const sward_node *nodes = spline->nodes.items;
    for (uint32_t i = 0; i < spline->nodes.count; i++) {
        const uint32_t next = nodes[i].is_overridden ? sward_spline_next(spline, i) : SWARD_NONE;
        const uint32_t steps = next == SWARD_NONE ? 0 : sward_edge_steps(&nodes[i], &nodes[next]);
        for (uint32_t step = 0; step < steps; step++) {
            const sward_segment edge = {
                sward_edge_at(&nodes[i], &nodes[next], (double)step / steps),
                sward_edge_at(&nodes[i], &nodes[next], (double)(step + 1) / steps)};
            if (!SWARD_PUSH(g->fresh.overrides, (sward_override){edge, nodes[i].slot}))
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

static bool add_ground(gatherer *g, const sward_spline *spline, double skirt) {
    sward_ring_builder builder = {0};
    if (spline->is_open)
        sward_spline_flatten_skirted(spline, skirt, &builder);
    else
        sward_spline_flatten(spline, &builder);
    sward_shape shape = {.rule = spline->rule};
    if (sward_ring_finish(&builder, &shape.rings) && SWARD_PUSH(g->shapes, shape))
        return !spline->is_open || leave_skirt_bare(g, &shape.rings);
    sward_rings_destroy(&shape.rings);
    return false;
}

/* Whichever way it was drawn, its grass is on top. */
static bool add_platform(gatherer *g, const sward_spline *spline) {
    size_t first = g->paths.points.count;
    sward_spline_flatten(spline, &g->paths);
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

bool sward_style_mesh_shape(sward_style_mesh *mesh, const sward_splines *splines, uint32_t style,
                            double skirt, sward_error *error) {
    gatherer g = {0};
    bool gathered = true;
    for (size_t i = 0; gathered && i < splines->count; i++) {
        const sward_spline *spline = &splines->items[i];
        const double own = sward_spline_skirt(spline, skirt);
        gathered =
            spline->style != style || (add_overrides(&g, spline) &&
                                       (spline->is_open && own == 0 ? add_platform(&g, spline)
                                                                    : add_ground(&g, spline, own)));
    }
    gathered &= sward_ring_finish(&g.paths, &g.fresh.paths);
    sward_fill fill = {0};
    const bool shaped = (gathered || SWARD_FAIL_MEMORY(error)) &&
                        sward_rings_check(&g.fresh.paths, error) &&
                        sward_fill_build(g.shapes.items, g.shapes.count, &fill, error);
    if (shaped) {
        const sward_style_mesh old = *mesh;
        mesh->outline = fill.outline;
        mesh->paths = g.fresh.paths;
        mesh->overrides = g.fresh.overrides;

        fill.outline = old.outline;
        g.fresh.paths = old.paths;
        g.fresh.overrides = old.overrides;
    }
    for (size_t i = 0; i < g.shapes.count; i++)
        sward_rings_destroy(&g.shapes.items[i].rings);
    sward_free(g.shapes.items);
    sward_fill_destroy(&fill);
    sward_style_mesh_destroy(&g.fresh);
    return shaped;
}

static bool copy_rings(const sward_rings *from, sward_rings *to) {
    *to = (sward_rings){sward_alloc_copy(from->points, from->point_count, sizeof *from->points),
                        sward_alloc_copy(from->ends, from->ring_count, sizeof *from->ends),
                        from->point_count, from->ring_count};
    return to->points && to->ends;
}

bool sward_style_mesh_copy_shape(const sward_style_mesh *from, sward_style_mesh *to) {
    for (size_t i = 0; i < from->overrides.count; i++)
        if (!SWARD_PUSH(to->overrides, from->overrides.items[i]))
            return false;
    return copy_rings(&from->outline, &to->outline) && copy_rings(&from->paths, &to->paths);
}

uint64_t sward_style_params_key(const sward_style_params *params) {
    uint64_t key = sward_mix_point(0, (sward_point){params->width, params->outset});
    key = sward_mix_point(sward_mix_number(key, params->depth), params->tile);
    key = sward_mix_point(key, (sward_point){params->slopes.rock, params->slopes.roots});
    for (size_t slot = 0; slot < SWARD_TEXTURE_SLOTS; slot++)
        key = sward_mix_key(sward_mix_number(key, params->lengths[slot]), params->stand_ins[slot]);
    return key;
}

static bool lay_border(sward_style_mesh *mesh, int32_t border) {
    const sward_style_params *params = &mesh->params;
    const sward_border_edges *edges = &mesh->bands[border].edges;
    uint8_t *slots = sward_alloc_raw(edges->count, 1);
    if (!slots)
        return false;
    if (edges->are_open)
        memset(slots, SWARD_PLATFORM, edges->count);
    else
        sward_slopes_sort(edges, params->width, params->slopes, slots);
    for (size_t i = 0; i < mesh->overrides.count; i++)
        sward_override_apply(edges, &mesh->overrides.items[i], slots);
    for (uint32_t i = 0; i < edges->count; i++)
        slots[i] = (uint8_t)params->stand_ins[slots[i]];
    const bool laid =
        sward_spans_lay(&mesh->bands[border], slots, params->lengths, &mesh->spans[border]);
    sward_free(slots);
    return laid;
}

static void undress(sward_style_mesh *mesh) {
    for (size_t border = 0; border < SWARD_BORDERS; border++)
        sward_spans_destroy(&mesh->spans[border]);
    sward_depth_map_destroy(&mesh->depths);
}

bool sward_style_mesh_lay(sward_style_mesh *mesh, const sward_style_params *params,
                          sward_progress progress, sward_error *error) {
    mesh->params = *params;
    bool is_laid =
        sward_depth_map_build(&mesh->depths, &mesh->outline, params->tile, params->depth);
    for (int32_t border = 0; is_laid && border < SWARD_BORDERS; border++) {
        const bool is_open = border == SWARD_ALONG_PATHS;
        const sward_band_options options = {params->width, params->outset, is_open, progress};
        is_laid = sward_band_update(&mesh->bands[border], is_open ? &mesh->paths : &mesh->outline,
                                    &options) &&
                  lay_border(mesh, border);
    }
    if (!is_laid)
        undress(mesh);
    return is_laid || SWARD_FAIL_MEMORY(error);
}

void sward_style_mesh_destroy(sward_style_mesh *mesh) {
    undress(mesh);
    sward_rings_destroy(&mesh->outline);
    sward_rings_destroy(&mesh->paths);
    sward_free(mesh->overrides.items);
    for (size_t border = 0; border < SWARD_BORDERS; border++)
        sward_band_destroy(&mesh->bands[border]);
    *mesh = (sward_style_mesh){0};
}
