#include "lib/terrain/border/band.h"

#include <string.h>

#include "lib/terrain/border/changes.h"

#define GENTLE_SINE 0.2164 /* of half of 25 degrees */

/* A fan can be spread along its walls only if its rim is nowhere much steeper than this. */
#define STEEPEST_RIM 2

/* Of the band's depth. A fan that something touches is shallower, though its walls may be deep. */
#define SHALLOWEST_RIM 1e-6

static bool trace_cell(sward_band *band, sward_site site, int32_t side, int32_t cell) {
    sward_stretch *s = &band->stretches[site.wall];
    site.side = side == SWARD_INSIDE ? 1 : -1;
    site.depth = sward_band_depth(band, side);
    const size_t first = band->reaches.count;
    if (site.depth > 0 &&
        (!sward_cell_trace(&site, &band->reaches) || band->reaches.count > UINT32_MAX))
        return false;
    s->counts[cell] = (uint32_t)(band->reaches.count - first);
    for (size_t i = first; i < band->reaches.count; i++)
        s->deepest = sward_max(s->deepest, band->reaches.items[i].depth * site.depth);
    return true;
}

static void choose_joint(sward_band *band, uint32_t wall, const sward_corner *corner) {
    sward_stretch *s = &band->stretches[wall];
    const sward_reach *fan = sward_band_cell(band, wall, SWARD_FAN);
    bool is_whole = true;
    bool is_even = true;
    for (uint32_t i = 1; i < s->counts[SWARD_FAN]; i++) {
        const double length = sward_slice_length(fan[i - 1], fan[i]);
        s->fan_length += length * sward_band_depth(band, s->fan_side);
        is_whole &= sward_min(fan[i - 1].depth, fan[i].depth) > 1 - 1e-9;
        is_even &= fabs(fan[i].depth - fan[i - 1].depth) < STEEPEST_RIM * length;
        is_even &= sward_min(fan[i - 1].depth, fan[i].depth) > SHALLOWEST_RIM;
    }
    if (corner->sine < GENTLE_SINE && (is_whole || is_even)) {
        s->joint = is_whole ? SWARD_MITRED : SWARD_EASED;
        s->mitre = -corner->side * corner->sine / corner->cosine;
    }
}

static bool trace_stretch(sward_band *band, sward_site site, sward_nearby *nearby) {
    sward_nearby_move(nearby, &band->walls, site.wall, sward_band_reach(band));
    sward_stretch *s = &band->stretches[site.wall];
    *s = (sward_stretch){.stamp = ++band->stamps, .first = (uint32_t)band->reaches.count};
    band->traced_count++;
    for (int32_t side = 0; side < SWARD_SIDES; side++)
        if (!trace_cell(band, site, side, side))
            return false;
    const sward_wall *wall = &band->walls.items[site.wall];
    if (wall->next == SWARD_NONE)
        return true;
    const sward_corner corner = sward_corner_between(wall, &band->walls.items[wall->next]);
    s->fan_side = corner.side > 0 ? SWARD_INSIDE : SWARD_OUTSIDE;
    site.corner = &corner;
    if (corner.sine > 1e-9 && !trace_cell(band, site, s->fan_side, SWARD_FAN))
        return false;
    choose_joint(band, site.wall, &corner);
    return true;
}

static bool keep_stretch(sward_band *band, uint32_t wall, const sward_band *old, uint32_t twin) {
    sward_stretch *s = &band->stretches[wall];
    *s = old->stretches[twin];
    const size_t count = (size_t)s->counts[0] + s->counts[1] + s->counts[2];
    if (!SWARD_RESERVE(band->reaches, band->reaches.count + count))
        return false;
    memcpy(band->reaches.items + band->reaches.count, old->reaches.items + s->first,
           count * sizeof(sward_reach));
    s->first = (uint32_t)band->reaches.count;
    band->reaches.count += count;
    return true;
}

/* `twins` gives each wall's like in the old band, or SWARD_NONE. It may be null. */
static bool fill_stretches(sward_band *band, const sward_band *old, const uint32_t *twins,
                           sward_progress progress) {
    const sward_walls *walls = &band->walls;
    sward_nearby nearby = {.count = 0};
    for (uint32_t ring = 0; ring < walls->ring_count; ring++) {
        const uint32_t first = sward_walls_start(walls, ring);
        sward_site site = {walls, &nearby, first, {0, walls->count}, NULL, 0, 0};
        if (walls->are_open)
            memcpy(site.rivals, (uint32_t[2]){first, walls->ends[ring]}, sizeof site.rivals);
        for (; site.wall < walls->ends[ring]; site.wall++) {
            const uint32_t twin = twins ? twins[site.wall] : SWARD_NONE;
            if (twin != SWARD_NONE ? !keep_stretch(band, site.wall, old, twin)
                                   : !trace_stretch(band, site, &nearby))
                return false;
            if (site.wall % 1024 == 0)
                sward_progress_report(progress, site.wall, walls->count);
        }
    }
    return true;
}

bool sward_band_update(sward_band *band, const sward_rings *outline,
                       const sward_band_options *options) {
    sward_band fresh = {.width = options->width, .outset = options->outset, .stamps = band->stamps};
    const bool keeps =
        band->walls.count && band->width == fresh.width && band->outset == fresh.outset;
    uint32_t *twins = NULL;
    const bool built =
        sward_walls_build(outline, options->is_open, &fresh.walls) &&
        (fresh.stretches = sward_alloc_raw(fresh.walls.count, sizeof *fresh.stretches)) != NULL &&
        SWARD_RESERVE(fresh.reaches, band->reaches.count + band->reaches.count / 8) &&
        (!keeps || (twins = sward_changes_find_twins(band, &fresh.walls)) != NULL) &&
        fill_stretches(&fresh, band, twins, options->progress);
    sward_free(twins);
    sward_band_destroy(built ? band : &fresh);
    if (built)
        *band = fresh;
    return built;
}

void sward_band_forget(sward_band *band) {
    const uint64_t stamps = band->stamps;
    sward_band_destroy(band);
    band->stamps = stamps;
}

void sward_band_destroy(sward_band *band) {
    sward_walls_destroy(&band->walls);
    sward_free(band->stretches);
    sward_free(band->reaches.items);
    *band = (sward_band){0};
}
