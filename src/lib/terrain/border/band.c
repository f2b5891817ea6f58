#include "lib/terrain/border/band.h"

#include <string.h>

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

bool sward_band_trace(sward_band *band, uint32_t ring, uint32_t index, sward_nearby *nearby) {
    sward_site site = {&band->edges, nearby, index, {0, band->edges.count}, .reach = 1};
    if (band->edges.are_open) {
        site.rivals[0] = sward_border_edges_start(&band->edges, ring);
        site.rivals[1] = band->edges.ends[ring];
    }
    sward_nearby_move(nearby, &band->edges, site.edge, sward_band_reach(band));
    sward_stretch *s = &band->stretches[site.edge];
    *s = (sward_stretch){.first = (uint32_t)band->samples.count};
    const sward_edge_mark *marks = band->edges.marks;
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

bool sward_band_restore(sward_band *band, uint32_t edge, const sward_stretch *stretch,
                        const sward_offset_sample *samples) {
    const size_t count = sward_stretch_sample_count(stretch);
    if (!SWARD_RESERVE(band->samples, band->samples.count + count))
        return false;
    band->stretches[edge] = *stretch;
    band->stretches[edge].first = (uint32_t)band->samples.count;
    memcpy(band->samples.items + band->samples.count, samples, count * sizeof *samples);
    band->samples.count += count;
    return true;
}

static bool is_worn(const sward_band_options *options, uint32_t material) {
    bool is_chosen = !options->is_open || !options->overrides;
    for (uint32_t slot = 0; slot < SWARD_CAP; slot++)
        is_chosen |= (slot == SWARD_PLATFORM || options->slots >> slot & 1) &&
                     options->layer->by_slot[slot] == material;
    return is_chosen;
}

sward_band sward_band_of(const sward_band_options *options) {
    sward_band band = {.corners = options->layer->corners};
    for (uint32_t i = 0; i < options->layer->count; i++)
        for (int32_t side = 0; is_worn(options, i) && side < SWARD_SIDES; side++)
            band.depths[side] = sward_max(
                band.depths[side], sward_material_depth(&options->layer->materials[i], side));
    band.width = band.depths[SWARD_INSIDE] + band.depths[SWARD_OUTSIDE];
    return band;
}

bool sward_band_mark(sward_band *band, const sward_band_options *options) {
    band->stretches = sward_alloc(band->edges.count, sizeof *band->stretches);
    return band->stretches && SWARD_RESERVE(band->samples, 1) &&
           (!options->overrides ||
            sward_edges_mark(&band->edges, options->layer, options->overrides));
}

bool sward_band_build(sward_band *band, const sward_rings *outline,
                      const sward_band_options *options) {
    *band = sward_band_of(options);
    const sward_border_edges *edges = &band->edges;
    sward_nearby nearby = {.count = 0};
    bool is_built = sward_border_edges_build(outline, options->is_open, &band->edges) &&
                    sward_band_mark(band, options);
    for (uint32_t edge = 0, ring = 0; is_built && edge < edges->count; edge++) {
        ring += edge == edges->ends[ring];
        is_built = sward_band_trace(band, ring, edge, &nearby);
        if (edge % 1024 == 0)
            sward_progress_report(options->progress, edge, edges->count);
    }
    return is_built;
}

void sward_band_destroy(sward_band *band) {
    sward_border_edges_destroy(&band->edges);
    sward_free(band->stretches);
    sward_free(band->samples.items);
    *band = (sward_band){0};
}
