#include "lib/terrain/border/band.h"

#include <string.h>

#include "lib/terrain/border/changes.h"

/* Of half of 60 degrees. Past that, a texture that turned round a corner would burst from it. */
#define WIDEST_FAN_SINE 0.5

/* A fan can be spread along its edges only if its rim is nowhere much steeper than this. */
#define STEEPEST_RIM 2

/* Of the band's depth. A fan that something touches is shallower, though its edges may be deep. */
#define SHALLOWEST_RIM 1e-6

static bool trace_cell(sward_band *band, sward_site site, int32_t side, int32_t cell) {
    sward_stretch *s = &band->stretches[site.edge];
    site.side = side == SWARD_INSIDE ? 1 : -1;
    site.depth = sward_band_depth(band, side) * site.reach;
    const size_t first = band->samples.count;
    if (site.depth > 0 && site.covers &&
        (!sward_cell_trace(&site, &band->samples) || band->samples.count > UINT32_MAX))
        return false;
    s->counts[cell] = (uint32_t)(band->samples.count - first);
    for (size_t i = first; i < band->samples.count; i++) {
        s->deepest = sward_max(s->deepest, band->samples.items[i].depth * site.depth);
        band->samples.items[i].depth *= site.reach;
    }
    return true;
}

static void choose_joint(sward_band *band, uint32_t edge, const sward_corner *corner) {
    sward_stretch *s = &band->stretches[edge];
    const sward_offset_sample *fan = sward_band_cell(band, edge, SWARD_FAN);
    bool is_whole = true;
    bool is_even = true;
    for (uint32_t i = 1; i < s->counts[SWARD_FAN]; i++) {
        const double length = sward_slice_length(fan[i - 1], fan[i]);
        s->fan_length += length * sward_band_depth(band, s->fan_side);
        is_whole &= sward_min(fan[i - 1].depth, fan[i].depth) > 1 - 1e-9;
        is_even &= fabs(fan[i].depth - fan[i - 1].depth) < STEEPEST_RIM * length;
        is_even &= sward_min(fan[i - 1].depth, fan[i].depth) > SHALLOWEST_RIM;
    }
    if (corner->sine < SWARD_GENTLE_SINE && (is_whole || is_even)) {
        s->joint = is_whole ? SWARD_MITRED : SWARD_EASED;
        s->mitre = -corner->side * corner->sine / corner->cosine;
    } else if (sward_band_has_mitres(band) ||
               (band->corners == SWARD_ROUND_CORNERS && corner->sine > WIDEST_FAN_SINE)) {
        s->joint = SWARD_FACETED;
    }
}

static bool trace_stretch(sward_band *band, sward_site site, sward_nearby *nearby) {
    sward_nearby_move(nearby, &band->edges, site.edge, sward_band_reach(band));
    sward_stretch *s = &band->stretches[site.edge];
    *s = (sward_stretch){.stamp = ++band->stamps, .first = (uint32_t)band->samples.count};
    const sward_edge_mark *marks = band->edges.marks;
    band->traced_count++;
    site.covers = marks ? marks[site.edge].covers : 1;
    for (int32_t side = 0; side < SWARD_SIDES; side++)
        if (!trace_cell(band, site, side, side))
            return false;
    const sward_border_edge *edge = &band->edges.items[site.edge];
    if (edge->next == SWARD_NONE)
        return true;
    const sward_corner corner = sward_corner_between(edge, &band->edges.items[edge->next]);
    s->fan_side = corner.side > 0 ? SWARD_INSIDE : SWARD_OUTSIDE;
    if (marks && marks[site.edge].is_broken) {
        s->joint = SWARD_BROKEN;
        return true;
    }
    site.corner = &corner;
    site.covers |= marks ? marks[edge->next].covers : 0;
    site.reach =
        sward_band_has_mitres(band) && corner.sine >= SWARD_GENTLE_SINE ? SWARD_MITRE_LIMIT : 1;
    if (corner.sine > 1e-9 && !trace_cell(band, site, s->fan_side, SWARD_FAN))
        return false;
    choose_joint(band, site.edge, &corner);
    return true;
}

static bool keep_stretch(sward_band *band, uint32_t edge, const sward_band *old, uint32_t twin) {
    sward_stretch *s = &band->stretches[edge];
    *s = old->stretches[twin];
    const size_t count = (size_t)s->counts[0] + s->counts[1] + s->counts[2];
    if (!SWARD_RESERVE(band->samples, band->samples.count + count))
        return false;
    if (count)
        memcpy(band->samples.items + band->samples.count, old->samples.items + s->first,
               count * sizeof(sward_offset_sample));
    s->first = (uint32_t)band->samples.count;
    band->samples.count += count;
    return true;
}

/* `twins` gives each edge's like in the old band, or SWARD_NONE. It may be null. */
static bool fill_stretches(sward_band *band, const sward_band *old, const uint32_t *twins,
                           sward_progress progress) {
    const sward_border_edges *edges = &band->edges;
    sward_nearby nearby = {.count = 0};
    for (uint32_t ring = 0; ring < edges->ring_count; ring++) {
        const uint32_t first = sward_border_edges_start(edges, ring);
        sward_site site = {edges, &nearby, first, {0, edges->count}, .reach = 1};
        if (edges->are_open)
            memcpy(site.rivals, (uint32_t[2]){first, edges->ends[ring]}, sizeof site.rivals);
        for (; site.edge < edges->ends[ring]; site.edge++) {
            const uint32_t twin = twins ? twins[site.edge] : SWARD_NONE;
            if (twin != SWARD_NONE ? !keep_stretch(band, site.edge, old, twin)
                                   : !trace_stretch(band, site, &nearby))
                return false;
            if (site.edge % 1024 == 0)
                sward_progress_report(progress, site.edge, edges->count);
        }
    }
    return true;
}

static bool is_worn(const sward_band_options *options, uint32_t material) {
    if (!options->is_open || !options->overrides)
        return true;
    bool is_chosen = options->layer->by_slot[SWARD_PLATFORM] == material;
    for (size_t i = 0; i < options->overrides->count; i++)
        is_chosen |= options->layer->by_slot[options->overrides->items[i].slot] == material;
    return is_chosen;
}

static sward_band empty_band(const sward_band_options *options, uint64_t stamps) {
    sward_band band = {.corners = options->layer->corners,
                       .changed = {{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}},
                       .stamps = stamps};
    for (uint32_t i = 0; i < options->layer->count; i++)
        for (int32_t side = 0; is_worn(options, i) && side < SWARD_SIDES; side++)
            band.depths[side] = sward_max(
                band.depths[side], sward_material_depth(&options->layer->materials[i], side));
    band.width = band.depths[SWARD_INSIDE] + band.depths[SWARD_OUTSIDE];
    return band;
}

bool sward_band_update(sward_band *band, const sward_rings *outline,
                       const sward_band_options *options) {
    sward_band fresh = empty_band(options, band->stamps);
    const bool keeps = band->edges.count && band->corners == fresh.corners &&
                       band->depths[SWARD_INSIDE] == fresh.depths[SWARD_INSIDE] &&
                       band->depths[SWARD_OUTSIDE] == fresh.depths[SWARD_OUTSIDE];
    uint32_t *twins = NULL;
    if (!band->edges.count && !outline->point_count)
        fresh.changed = sward_box_empty();
    const bool built =
        sward_border_edges_build(outline, options->is_open, &fresh.edges) &&
        (!options->overrides ||
         sward_edges_mark(&fresh.edges, options->layer, options->overrides)) &&
        (fresh.stretches = sward_alloc_raw(fresh.edges.count, sizeof *fresh.stretches)) != NULL &&
        SWARD_RESERVE(fresh.samples, 1 + band->samples.count + band->samples.count / 8) &&
        (!keeps ||
         (twins = sward_changes_find_twins(band, &fresh.edges, &fresh.changed)) != NULL) &&
        fill_stretches(&fresh, band, twins, options->progress);
    sward_free(twins);
    sward_band_destroy(built ? band : &fresh);
    if (built)
        *band = fresh;
    return built;
}

void sward_band_destroy(sward_band *band) {
    sward_border_edges_destroy(&band->edges);
    sward_free(band->stretches);
    sward_free(band->samples.items);
    *band = (sward_band){0};
}
