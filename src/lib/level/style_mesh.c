#include "lib/level/style_mesh.h"

#include <string.h>

#include "lib/base/fail.h"
#include "sward/fill.h"

#define LONGEST_EDGE 8 /* times the spacing of pins */
#define MOST_CUTS 1024 /* besides one for each edge */

typedef struct gatherer {
    SWARD_ARRAY(sward_shape) shapes;
    sward_ring_builder paths;
    sward_overrides overrides;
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
            if (!SWARD_PUSH(g->overrides, (sward_override){edge, nodes[i].slot}))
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
        if (!SWARD_PUSH(g->overrides, (sward_override){edge, SWARD_FILL}))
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

static bool shape_group(sward_style_mesh *mesh, const sward_splines *splines, uint32_t group,
                        double skirt, sward_error *error) {
    gatherer g = {0};
    bool gathered = true;
    for (size_t i = 0; gathered && i < splines->count; i++) {
        const sward_spline *spline = &splines->items[i];
        const double own = sward_spline_skirt(spline, skirt);
        gathered = sward_group_of(spline->style, spline->order) != group ||
                   (add_overrides(&g, spline) &&
                    (spline->is_open && own == 0 ? add_platform(&g, spline)
                                                 : add_ground(&g, spline, own)));
    }
    sward_rings paths;
    gathered &= sward_ring_finish(&g.paths, &paths);
    sward_fill fill = {0};
    const bool shaped = (gathered || SWARD_FAIL_MEMORY(error)) &&
                        sward_rings_check(&paths, error) &&
                        sward_fill_build(g.shapes.items, g.shapes.count, &fill, error);
    if (shaped) {
        SWARD_SWAP(mesh->outline, fill.outline);
        SWARD_SWAP(mesh->paths, paths);
        SWARD_SWAP(mesh->overrides, g.overrides);
    }
    for (size_t i = 0; i < g.shapes.count; i++)
        sward_rings_destroy(&g.shapes.items[i].rings);
    sward_free(g.shapes.items);
    sward_free(g.overrides.items);
    sward_rings_destroy(&paths);
    sward_fill_destroy(&fill);
    return shaped;
}

static bool add_group(sward_ground *ground, uint32_t group) {
    if (ground->meshes[group])
        return true;
    ground->meshes[group] = sward_alloc(1, sizeof(sward_style_mesh));
    if (!ground->meshes[group])
        return false;
    uint32_t at = ground->count++;
    for (; at && ground->groups[at - 1] > group; at--)
        ground->groups[at] = ground->groups[at - 1];
    ground->groups[at] = (uint16_t)group;
    return true;
}

bool sward_ground_shape(sward_ground *ground, const sward_splines *splines, uint64_t styles,
                        double skirt, sward_error *error) {
    bool shaped = add_group(ground, sward_group_of(0, 0));
    for (size_t i = 0; i < splines->count; i++)
        shaped &=
            add_group(ground, sward_group_of(splines->items[i].style, splines->items[i].order));
    shaped = shaped || SWARD_FAIL_MEMORY(error);
    for (uint32_t group = 0; group < SWARD_GROUPS; group++)
        if (ground->meshes[group] && styles >> sward_group_style(group) & 1)
            shaped &= shape_group(ground->meshes[group], splines, group, skirt, error);
    return shaped;
}

static bool copy_rings(const sward_rings *from, sward_rings *to) {
    *to = (sward_rings){sward_alloc_copy(from->points, from->point_count, sizeof *from->points),
                        sward_alloc_copy(from->ends, from->ring_count, sizeof *from->ends),
                        from->point_count, from->ring_count};
    return to->points && to->ends;
}

static bool copy_shape(const sward_style_mesh *from, sward_style_mesh *to) {
    for (size_t i = 0; i < from->overrides.count; i++)
        if (!SWARD_PUSH(to->overrides, from->overrides.items[i]))
            return false;
    return copy_rings(&from->outline, &to->outline) && copy_rings(&from->paths, &to->paths);
}

bool sward_ground_copy_shape(const sward_ground *from, sward_ground *to) {
    for (uint32_t group = 0; group < SWARD_GROUPS; group++)
        if (from->meshes[group] &&
            !(add_group(to, group) && copy_shape(from->meshes[group], to->meshes[group])))
            return false;
    return true;
}

sward_box sward_ground_bounds(const sward_ground *ground) {
    sward_box box = sward_box_empty();
    for (uint32_t i = 0; i < ground->count; i++) {
        const sward_style_mesh *mesh = sward_ground_mesh(ground, i);
        box = sward_box_join(box, sward_box_round(mesh->outline.points, mesh->outline.point_count));
        box = sward_box_join(box, sward_box_round(mesh->paths.points, mesh->paths.point_count));
    }
    return box;
}

static uint64_t mix_numbers(uint64_t key, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        key = sward_mix_number(key, numbers[i]);
    return key;
}

#define MIX(key, ...) \
    mix_numbers(key, (const double[]){__VA_ARGS__}, SWARD_COUNT(((const double[]){__VA_ARGS__})))

static uint64_t mix_images(uint64_t key, const sward_edge_image *images, size_t count) {
    for (const sward_edge_image *each = images; each < images + count; each++)
        key = MIX(key, each->part, each->is_mirrored, each->length, each->clear);
    return key;
}

uint64_t sward_style_params_key(const sward_style_params *p) {
    uint64_t key = MIX(0, p->width, p->tile.x, p->tile.y, p->depth, p->corners, p->seed,
                       p->sprite_parts[0], p->sprite_parts[1]);
    for (size_t slot = 0; slot < SWARD_CAP; slot++)
        key = sward_mix_key(key, p->by_slot[slot]);
    for (const sward_edge_material *m = p->materials; m < p->materials + p->material_count; m++) {
        key = MIX(key, m->slopes[0], m->slopes[1], m->facing, m->layer, m->width, m->outset,
                  m->solid[0], m->solid[1]);
        key = mix_images(mix_images(mix_images(key, m->variants, m->variant_count), m->caps, 2),
                         m->corners, 2);
    }
    for (const sward_sprite *s = p->sprites; s < p->sprites + p->sprite_count; s++)
        key = MIX(sward_mix_text(key, s->name), s->variant_count, s->pose, s->is_in_front,
                  s->slopes[0], s->slopes[1], s->spacing, s->sink, s->variety, s->uv.min.x,
                  s->uv.min.y, s->uv.max.x, s->uv.max.y, s->size.x, s->size.y, s->foot[0],
                  s->foot[1]);
    return key;
}

/* In a later layer, an edge that has been given a slot wears what that slot's slope would. */
sward_edge_layer sward_style_layer(const sward_style_params *params, uint32_t index) {
    static const sward_point ways[SWARD_CAP] = {[SWARD_ROOTS] = {-1, 0},
                                                [SWARD_ROCK] = {0, 1},
                                                [SWARD_GRASS] = {1, 0},
                                                [SWARD_PLATFORM] = {1, 0}};
    sward_edge_layer layer = {params->materials, .corners = params->corners, params->seed + index};
    for (uint32_t i = 0; i < params->material_count; i++) {
        layer.materials += params->materials[i].layer < index;
        layer.count += params->materials[i].layer == index;
    }
    layer.by_slot[SWARD_FILL] = SWARD_NO_MATERIAL;
    for (size_t slot = SWARD_ROOTS; slot < SWARD_CAP; slot++)
        layer.by_slot[slot] = index == 0 && params->by_slot[slot] != SWARD_NO_MATERIAL
                                  ? params->by_slot[slot]
                                  : sward_material_for(&layer, ways[slot]);
    return layer;
}

double sward_style_longest_edge(const sward_style_params *params, double length, size_t edge_count,
                                sward_box bounds) {
    const sward_edge_layer all = {params->materials, .count = params->material_count};
    double longest = LONGEST_EDGE * sward_span_rules_of(&all, 0, 0).pin_spacing;
    if (longest == 0)
        return HUGE_VAL;
    while (longest < length / (MOST_CUTS + (double)edge_count) ||
           longest < 0x1p-32 * sward_box_furthest(bounds))
        longest *= 2;
    return longest;
}

static void undress(sward_style_mesh *mesh) {
    for (size_t border = 0; border < SWARD_BORDERS; border++) {
        sward_band_destroy(&mesh->bands[border]);
        sward_spans_destroy(&mesh->spans[border]);
    }
    sward_depth_map_destroy(&mesh->depths);
}

static bool shade(sward_style_mesh *mesh, sward_box bounds) {
    const sward_style_params *params = &mesh->params;
    const sward_rings *outline = &mesh->outline;
    sward_segment *edges = sward_alloc_raw(outline->point_count, sizeof *edges);
    for (size_t ring = 0; edges && ring < outline->ring_count; ring++) {
        const uint32_t end = outline->ends[ring];
        for (uint32_t i = sward_ring_start(outline, ring), before = end - 1; i < end; before = i++)
            edges[i] = (sward_segment){outline->points[before], outline->points[i]};
    }
    mesh->depths.cell = sward_depth_cell(bounds, params->tile, params->depth, SWARD_SHADE_CELLS);
    mesh->depths.depth = params->depth;
    const bool is_shaded =
        edges && sward_depth_map_add(&mesh->depths, edges, outline->point_count, &bounds);
    sward_free(edges);
    return is_shaded;
}

bool sward_style_mesh_lay(sward_style_mesh *mesh, sward_progress progress, sward_error *error) {
    const sward_style_params *params = &mesh->params;
    undress(mesh);
    if (params->width == 0)
        return true;
    const sward_box bounds = sward_box_round(mesh->outline.points, mesh->outline.point_count);
    const double longest = sward_style_longest_edge(params, sward_rings_length(&mesh->outline),
                                                    mesh->outline.point_count, bounds);
    sward_rings cut;
    bool is_laid = sward_rings_cut_long(&mesh->outline, longest, &cut) && shade(mesh, bounds);
    for (uint32_t border = 0; is_laid && border < SWARD_BORDERS; border++) {
        const sward_edge_layer layer = sward_style_layer(params, border / 2);
        const bool is_open = border % 2 == SWARD_ALONG_PATHS;
        const sward_band_options options = {&layer, &mesh->overrides, is_open,
                                            sward_overrides_slots(&mesh->overrides), progress};
        if (layer.count || border <= SWARD_ALONG_PATHS) /* decorations stand on the first's edges */
            is_laid =
                sward_band_build(&mesh->bands[border], is_open ? &mesh->paths : &cut, &options) &&
                sward_spans_lay(&mesh->bands[border], &layer, &mesh->spans[border]);
    }
    sward_rings_destroy(&cut);
    if (!is_laid)
        undress(mesh);
    return is_laid || SWARD_FAIL_MEMORY(error);
}

void sward_ground_destroy(sward_ground *ground) {
    while (ground->count) {
        const uint32_t group = ground->groups[--ground->count];
        sward_style_mesh *mesh = ground->meshes[group];
        undress(mesh);
        sward_rings_destroy(&mesh->outline);
        sward_rings_destroy(&mesh->paths);
        sward_free(mesh->overrides.items);
        sward_free(mesh->decorations.items);
        sward_free(mesh);
        ground->meshes[group] = NULL;
    }
}
