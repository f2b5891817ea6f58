#include "lib/level/probe.h"

typedef struct prober {
    sward_probe *probe;
    sward_point point;
    sward_texture_slot slot;
    double outset;
} prober;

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
    p->probe->has[p->slot] = true;
    p->probe->uvs[p->slot] = (sward_point){u / q, p->outset + height * q / thickness};
}

static void probe_quad(void *user, const sward_quad *quad) {
    probe_triangle(user, quad, 0);
    probe_triangle(user, quad, 1);
}

void sward_style_mesh_probe(const sward_style_mesh *mesh, sward_point point, sward_probe *probe) {
    *probe = (sward_probe){.sections = {probe->sections.items, 0, probe->sections.capacity, false}};
    probe->has[SWARD_FILL] = sward_rings_winding(&mesh->outline, point) != 0;
    probe->uvs[SWARD_FILL] = sward_over(point, mesh->params.tile);
    prober p = {probe, point, SWARD_FILL, mesh->params.outset};
    sward_quad_sink sink = {probe_quad, &p, 0, probe->sections};
    for (size_t border = 0; border < SWARD_BORDERS; border++) {
        const sward_spans *spans = &mesh->spans[border];
        for (size_t i = 0; i < spans->spans.count; i++) {
            const sward_span *span = &spans->spans.items[i];
            if (!sward_box_overlaps(span->bounds, (sward_box){point, point}))
                continue;
            for (size_t k = span->first_strip; k < span->end_strip; k++) {
                p.slot = spans->strips.items[k].slot;
                for (int32_t side = 0; side < SWARD_SIDES; side++)
                    sward_strip_cut(&mesh->bands[border], &spans->strips.items[k], side, &sink);
            }
        }
    }
    probe->sections = sink.sections;
}
