#include "lib/terrain/border/sections.h"

#define ON_BISECTOR 1e-6 /* of the band's depth */

typedef struct placer {
    const sward_band *band;
    const sward_border_edge *edge;
    uint32_t corners[2]; /* the stretches that hold them, or SWARD_NONE */
    int32_t side;
    double depth, pace; /* the band's, and the texture's along the edge */
    sward_point normal;
    const sward_offset_sample *samples;
    uint32_t count;
    sward_sections *sections;
} placer;

/* What a corner that bends adds to the rail on one side of each of its edges. */
static double rail_gain(const sward_band *band, uint32_t corner, int32_t side) {
    if (corner == SWARD_NONE)
        return 0;
    const sward_stretch *s = &band->stretches[corner];
    if (s->joint == SWARD_EASED && side == s->fan_side)
        return s->fan_length / 2;
    return (side == SWARD_INSIDE ? -s->mitre : s->mitre) * sward_band_depth(band, side);
}

static double edge_length(const sward_band *band, uint32_t edge) {
    const sward_border_edge *own = &band->edges.items[edge];
    double gain = 0;
    for (int32_t side = 0; side < SWARD_SIDES; side++)
        gain = sward_max(gain, rail_gain(band, own->before, side) + rail_gain(band, edge, side));
    return own->length + gain;
}

double sward_stretch_length(const sward_band *band, uint32_t edge) {
    const sward_stretch *s = &band->stretches[edge];
    return edge_length(band, edge) + (s->joint == SWARD_SHARP ? s->fan_length : 0);
}

static void add(const placer *p, double along, sward_point direction, double depth) {
    const sward_point foot = along < p->edge->length
                                 ? sward_along(p->edge->from, p->edge->direction, along)
                                 : p->edge->to;
    p->sections->items[p->sections->count++] =
        (sward_section){foot, direction, depth * p->depth, along * p->pace};
}

static sward_joint joint_at(const placer *p, int32_t end) {
    if (p->corners[end] == SWARD_NONE)
        return SWARD_SHARP;
    const sward_stretch *s = &p->band->stretches[p->corners[end]];
    if (s->joint >= SWARD_FACETED)
        return SWARD_SHARP;
    return s->joint == SWARD_EASED && s->fan_side != p->side ? SWARD_MITRED : s->joint;
}

/* How far the bisector leans in over the edge, for each unit of depth. */
static double lean_at(const placer *p, int32_t end) {
    const double mitre = p->band->stretches[p->corners[end]].mitre;
    return p->side == SWARD_INSIDE ? mitre : -mitre;
}

static const sward_offset_sample *sample_from(const placer *p, int32_t end, uint32_t index) {
    return &p->samples[end == SWARD_HEAD ? index : p->count - 1 - index];
}

/* How far the cell's edge has crossed the bisector there, as it does behind a short edge. */
static double past_bisector(const placer *p, int32_t end, uint32_t index) {
    const sward_offset_sample *sample = sample_from(p, end, index);
    return sample->depth * lean_at(p, end) - fabs(sample->at - sample_from(p, end, 0)->at);
}

/* How many samples from this end the corner's own cross-sections replace: those with tips on its
 * bisector. */
static uint32_t count_replaced(const placer *p, int32_t end) {
    const sward_joint joint = joint_at(p, end);
    if (joint != SWARD_MITRED)
        return joint == SWARD_EASED;
    uint32_t count = 1;
    while (count < p->count &&
           sample_from(p, end, count)->depth > sample_from(p, end, count - 1)->depth &&
           fabs(past_bisector(p, end, count)) <= ON_BISECTOR)
        count++;
    return count;
}

/* The last of them keeps a square cross-section too, if the next quad would be hollow or there is
 * none. */
static bool keeps_last(const placer *p, int32_t end, uint32_t replaced) {
    if (joint_at(p, end) != SWARD_MITRED || lean_at(p, end) <= 0)
        return false;
    return replaced == p->count || past_bisector(p, end, replaced) > ON_BISECTOR;
}

static void add_mitre(const placer *p, int32_t end, uint32_t replaced) {
    const double lean = end == SWARD_HEAD ? lean_at(p, end) : -lean_at(p, end);
    add(p, end == SWARD_HEAD ? 0 : p->edge->length,
        sward_along(p->normal, p->edge->direction, lean), sample_from(p, end, replaced - 1)->depth);
}

/* The middle cross-section's tip lies on the fan's rim, between the tips on either side of it. */
static sward_offset_sample middle_of_fan(const sward_offset_sample *fan) {
    while (fan[1].at < 0)
        fan++;
    sward_point tips[2];
    for (size_t i = 0; i < 2; i++)
        tips[i] = sward_scale((sward_point){1 - fan[i].at * fan[i].at, 2 * fan[i].at},
                              fan[i].depth / (1 + fan[i].at * fan[i].at));
    const double across = tips[1].y - tips[0].y;
    return (sward_offset_sample){
        0, sward_between(tips[0], tips[1], across > 0 ? -tips[0].y / across : 0).x};
}

/* Half of a fan, with its tips where they are and its feet slid along this edge. */
static void add_eased(const placer *p, int32_t end) {
    const uint32_t owner = p->corners[end];
    const sward_border_edge *edges = p->band->edges.items;
    const sward_corner corner = sward_corner_between(&edges[owner], &edges[edges[owner].next]);
    const sward_offset_sample *fan = sward_band_cell(p->band, owner, SWARD_FAN);
    const uint32_t count = p->band->stretches[owner].counts[SWARD_FAN];
    const sward_offset_sample *pair = end == SWARD_HEAD ? p->samples : p->samples + p->count - 2;
    const double room = 0.45 * (pair[1].at - pair[0].at) * p->depth;
    const double slide = sward_min(p->band->stretches[owner].fan_length / 2 / p->pace, room) /
                         sward_corner_limit(&corner);
    const double hub = end == SWARD_HEAD ? 0 : p->edge->length;
    if (end == SWARD_HEAD)
        add(p, hub, corner.middle, middle_of_fan(fan).depth);
    for (uint32_t i = 0; i < count; i++) {
        if (end == SWARD_HEAD ? fan[i].at <= 0 : fan[i].at >= 0)
            continue;
        const double slid = slide * fan[i].at;
        add(p, hub + slid,
            sward_along(sward_corner_section(&corner, fan[i].at), p->edge->direction,
                        -slid / sward_max(fan[i].depth * p->depth, 4 * fabs(slid))),
            fan[i].depth);
    }
    if (end == SWARD_TAIL)
        add(p, hub, corner.middle, middle_of_fan(fan).depth);
}

static void add_fan(const placer *p, uint32_t edge) {
    const sward_corner corner = sward_corner_between(p->edge, &p->band->edges.items[p->edge->next]);
    const sward_offset_sample *fan = sward_band_cell(p->band, edge, SWARD_FAN);
    double walked = p->edge->length * p->pace;
    for (uint32_t i = 0; i < p->band->stretches[edge].counts[SWARD_FAN]; i++) {
        walked += i ? sward_slice_length(fan[i - 1], fan[i]) * p->depth : 0;
        p->sections->items[p->sections->count++] = (sward_section){
            p->edge->to, sward_corner_section(&corner, fan[i].at), fan[i].depth * p->depth, walked};
    }
}

static void add_end(const placer *p, int32_t end, uint32_t replaced) {
    if (joint_at(p, end) == SWARD_MITRED)
        add_mitre(p, end, replaced);
    else if (replaced)
        add_eased(p, end);
}

void sward_sections_place(const sward_band *band, uint32_t edge, int32_t side,
                          sward_sections *sections) {
    const sward_border_edge *own = &band->edges.items[edge];
    const sward_stretch *s = &band->stretches[edge];
    const placer p = {band,
                      own,
                      {own->before, edge},
                      side,
                      sward_band_depth(band, side),
                      edge_length(band, edge) / own->length,
                      sward_scale(sward_left(own->direction), side == SWARD_INSIDE ? 1 : -1),
                      sward_band_cell(band, edge, side),
                      s->counts[side],
                      sections};
    const uint32_t earlier =
        own->before == SWARD_NONE ? 0 : band->stretches[own->before].counts[SWARD_FAN];
    sections->count = 0;
    sections->failed |=
        !SWARD_RESERVE(*sections, (size_t)earlier + p.count + s->counts[SWARD_FAN] + 2);
    if (sections->failed || !p.count)
        return;
    const uint32_t replaced[2] = {count_replaced(&p, SWARD_HEAD), count_replaced(&p, SWARD_TAIL)};
    add_end(&p, SWARD_HEAD, replaced[SWARD_HEAD]);
    const uint32_t stop =
        p.count - replaced[SWARD_TAIL] + keeps_last(&p, SWARD_TAIL, replaced[SWARD_TAIL]);
    for (uint32_t i = replaced[SWARD_HEAD] - keeps_last(&p, SWARD_HEAD, replaced[SWARD_HEAD]);
         i < stop; i++)
        add(&p, i + 1 < p.count ? p.samples[i].at * p.depth : own->length, p.normal,
            p.samples[i].depth);
    add_end(&p, SWARD_TAIL, replaced[SWARD_TAIL]);
    if (s->joint == SWARD_SHARP && s->fan_side == side && s->counts[SWARD_FAN])
        add_fan(&p, edge);
}
