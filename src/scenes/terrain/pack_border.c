/* The border, as triangle strips. u starts again every two repeats, so half floats hold it. */
#include "scenes/terrain/packer.h"

#define MOST_RESTARTS 5e5 /* past this many, u runs further */

enum { BUNDLE = 2 }; /* spans that are kept or made again together, on average */

typedef struct strip_packer {
    packer *packer;
    sward_part part;
    sward_quad_sink sink;
    sward_border_vertex last[2];
    float last_thickness;
} strip_packer;

static void add_rib(strip_packer *s, const sward_quad *quad, size_t end, float factor) {
    packer *p = s->packer;
    const double middle = s->part == SWARD_CAP ? 0 : s->sink.period / 2;
    s->last_thickness = quad->thickness[end];
    for (size_t i = 0; i < 2; i++) {
        const sward_border_vertex *from = &quad->ribs[end][i];
        s->last[i] = *from;
        s->last[i].q *= factor;
        p->indices.items[p->indices.count++] = (uint16_t)p->vertices.count;
        chunk_vertex *v = packer_add(p, from->position);
        *v = (chunk_vertex){{v->position[0], v->position[1]},
                            {(float)(from->u - middle),
                             (from->v - (float)p->plot->dress.outset) * s->last_thickness},
                            {from->normal[0], from->normal[1]},
                            {s->last[i].q, s->last_thickness}};
    }
}

static void take_quad(void *user, const sward_quad *quad) {
    strip_packer *s = user;
    packer *p = s->packer;
    if (!packer_make_room(p, s->part, quad->ribs[0][0].position, 4, 6))
        return;
    const size_t count = p->vertices.count;
    float factor =
        count && s->last_thickness == quad->thickness[0] ? sward_quad_follows(s->last, quad) : 0;
    if (factor == 0) {
        factor = 1;
        for (size_t i = count - 1; count && i <= count; i++) /* triangles with no area lead on */
            p->indices.items[p->indices.count++] = (uint16_t)i;
        add_rib(s, quad, 0, factor);
    }
    add_rib(s, quad, 1, factor);
}

static void pack_swaths(strip_packer *s, int32_t border, size_t first, size_t end) {
    const sward_plot *plot = s->packer->plot;
    const sward_swath *swaths = plot->spans[border].swaths.items;
    for (s->part = SWARD_ROOTS; s->part < SWARD_PARTS; s->part++)
        for (size_t i = first; i < end; i++)
            for (int32_t side = 0; swaths[i].part == s->part && side < SWARD_SIDES; side++)
                if (!s->packer->failed &&
                    !sward_swath_cut(&plot->bands[border], &swaths[i], side, &s->sink))
                    s->packer->failed = true;
}

void packer_pack_border(packer *p, int32_t border) {
    const sward_spans *all = &p->plot->spans[border];
    const sward_span *spans = all->spans.items;
    strip_packer s = {.packer = p, .sink = {take_quad, &s, 2, {0}}};
    while (all->repeats / s.sink.period > MOST_RESTARTS)
        s.sink.period *= 2;
    /* The keys choose where bundles end, so a span that comes or goes disturbs only its own. */
    for (size_t first = 0, end = 0; first < all->spans.count; first = end) {
        uint64_t key = sward_mix_number((uint64_t)border, s.sink.period);
        do
            key = sward_mix_key(key, spans[end++].key);
        while (end < all->spans.count && spans[end].key % BUNDLE);
        if (packer_wants(p, key))
            pack_swaths(&s, border, spans[first].first_swath, spans[end - 1].end_swath);
    }
    sward_free(s.sink.ribs.items);
}
