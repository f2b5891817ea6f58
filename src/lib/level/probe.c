#include "lib/level/probe.h"

#include "lib/level/decorations.h"

typedef struct prober {
    sward_probe *probe;
    sward_point point;
    sward_probe_hit hit;
    double outset;
} prober;

static bool is_drawn_after(const sward_probe_hit *a, const sward_probe_hit *b) {
    return a->part != b->part ? a->part > b->part
                              : a->decoration && a->decoration->sprite > b->decoration->sprite;
}

static void add_hit(sward_probe *probe, sward_probe_hit hit) {
    if (!SWARD_PUSH(probe->hits, hit))
        return;
    sward_probe_hit *hits = probe->hits.items;
    for (size_t i = probe->hits.count - 1; i && is_drawn_after(&hits[i - 1], &hits[i]); i--)
        SWARD_SWAP(hits[i - 1], hits[i]);
}

/* The corners are three in a row of the quad's four, in the order of its strip. */
static void probe_triangle(const prober *p, const sward_quad *quad, size_t first) {
    const sward_border_vertex *corners[3];
    for (size_t i = 0; i < 3; i++)
        corners[i] = &quad->sections[(first + i) / 2][(first + i) % 2];
    double weights[3];
    for (size_t i = 0; i < 3; i++)
        weights[i] = sward_cross(sward_sub(corners[(i + 1) % 3]->position, p->point),
                                 sward_sub(corners[(i + 2) % 3]->position, p->point));
    const double whole = weights[0] + weights[1] + weights[2];
    if (whole == 0 || weights[0] * whole < 0 || weights[1] * whole < 0 || weights[2] * whole < 0)
        return;
    double q = 0;
    double u = 0;
    double thickness = 0;
    double height = 0;
    for (size_t i = 0; i < 3; i++) {
        const double weight = weights[i] / whole;
        const double own = quad->thickness[(first + i) / 2];
        q += weight * corners[i]->q;
        u += weight * corners[i]->q * corners[i]->u;
        thickness += weight * corners[i]->q * own;
        height += weight * (corners[i]->v - p->outset) * own;
    }
    add_hit(p->probe, (sward_probe_hit){p->hit.part,
                                        {u / q, p->outset + height * q / thickness},
                                        p->hit.decoration});
}

static void probe_quad(void *user, const sward_quad *quad) {
    probe_triangle(user, quad, 0);
    probe_triangle(user, quad, 1);
}

static void probe_border(prober *p, const sward_band *band, const sward_spans *spans) {
    sward_quad_sink sink = {probe_quad, p, 0, p->probe->sections};
    for (const sward_span *span = spans->spans.items; span < SWARD_END(spans->spans); span++) {
        if (!sward_box_overlaps(span->bounds, (sward_box){p->point, p->point}))
            continue;
        for (size_t i = span->first_strip; i < span->end_strip; i++) {
            const sward_strip *strip = &spans->strips.items[i];
            p->hit.part = strip->part;
            p->outset = strip->outset;
            for (int32_t side = 0; side < SWARD_SIDES; side++)
                sward_strip_cut(band, strip, side, &sink);
        }
    }
    p->probe->sections = sink.sections;
}

void sward_style_mesh_probe(const sward_style_mesh *mesh, sward_point point, sward_probe *probe) {
    prober p = {probe, .point = point};
    probe->hits.count = 0;
    probe->sections.failed = false;
    if (sward_rings_winding(&mesh->outline, point) != 0)
        add_hit(probe, (sward_probe_hit){.uv = sward_over(point, mesh->params.tile)});
    for (size_t border = 0; border < SWARD_BORDERS; border++)
        probe_border(&p, &mesh->bands[border], &mesh->spans[border]);
    for (size_t i = 0; i < mesh->decorations.count; i++) {
        const sward_decoration *each = &mesh->decorations.items[i];
        const sward_sprite *sprite = &mesh->params.sprites[each->sprite];
        if (fabs(each->base.x - point.x) > each->scale * (sprite->size.x + sprite->size.y))
            continue;
        const sward_quad quad = sward_decoration_quad(mesh, each);
        p.hit =
            (sward_probe_hit){mesh->params.sprite_parts[sprite->is_in_front], .decoration = each};
        probe_quad(&p, &quad);
    }
}

void sward_probe_destroy(sward_probe *probe) {
    sward_free(probe->hits.items);
    sward_free(probe->sections.items);
    *probe = (sward_probe){0};
}
