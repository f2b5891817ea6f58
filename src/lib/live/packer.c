#include "lib/live/packer.h"

#include <string.h>

/* A border that is a hair wide would otherwise have a chunk for each of its repeats. */
enum { FEWEST_TO_MOVE = 1024 }; /* vertices */

static void end_chunk(sward_packer *p) {
    const size_t sizes[2] = {p->vertices.count * sizeof *p->vertices.items,
                             p->indices.count * sizeof *p->indices.items};
    sward_live_chunk *chunk =
        sizes[1] && !p->failed ? sward_alloc_raw(1, sizeof *chunk + sizes[0] + sizes[1]) : NULL;
    p->failed |= sizes[1] && !chunk;
    if (chunk) {
        *chunk = (sward_live_chunk){p->chunk, .nth = p->last ? p->last->nth + 1 : 0};
        chunk->shown.vertices = memcpy(chunk + 1, p->vertices.items, sizes[0]);
        chunk->shown.indices = memcpy((char *)(chunk + 1) + sizes[0], p->indices.items, sizes[1]);
        chunk->shown.vertex_count = p->vertices.count;
        chunk->shown.index_count = p->indices.count;
        *(p->last ? &p->last->next : &p->content.chunks) = chunk;
        p->last = chunk;
    }
    p->vertices.count = p->indices.count = 0;
}

bool sward_packer_make_room(sward_packer *p, const sward_packing *how, sward_point place,
                            size_t vertex_count, size_t index_count) {
    const sward_point offset = sward_sub(place, p->chunk.origin);
    const bool moves = p->vertices.count >= FEWEST_TO_MOVE &&
                       sward_max(fabs(offset.x), fabs(offset.y)) > 2 * how->spacing;
    if (how->part != p->chunk.part || how->outset != p->chunk.outset ||
        p->vertices.count + vertex_count > SWARD_CHUNK_VERTICES || moves)
        end_chunk(p);
    if (!p->vertices.count)
        p->chunk = (sward_terrain_chunk){.layer = sward_layer_name(p->layer),
                                         .part = how->part,
                                         .origin = {round(place.x / how->spacing) * how->spacing,
                                                    round(place.y / how->spacing) * how->spacing},
                                         .bounds = sward_box_empty(),
                                         .outset = how->outset,
                                         .repeat = how->repeat};
    p->failed |= !SWARD_RESERVE(p->vertices, p->vertices.count + vertex_count) ||
                 !SWARD_RESERVE(p->indices, p->indices.count + index_count);
    return !p->failed;
}

/* Quads. One that follows on from the last shares its two vertices. */

typedef struct quad_packer {
    sward_packer *packer;
    sward_packing how;
    double middle; /* of u's period, which is taken off so that half floats hold it */
    sward_border_vertex last[2];
    float last_thickness;
} quad_packer;

static void add_section(quad_packer *q, const sward_quad *quad, size_t end, float factor) {
    const float thickness = q->last_thickness = quad->thickness[end];
    for (size_t i = 0; i < 2; i++) {
        const sward_border_vertex *from = &quad->sections[end][i];
        sward_terrain_vertex *v = sward_packer_add(q->packer, from->position);
        q->last[i] = *from;
        v->uv[0] = (float)(from->u - q->middle);
        v->uv[1] = (from->v - q->how.outset) * thickness;
        v->normal[0] = from->normal[0];
        v->normal[1] = from->normal[1];
        v->data[0] = q->last[i].q = from->q * factor;
        v->data[1] = thickness;
    }
}

static void take_quad(void *user, const sward_quad *quad) {
    quad_packer *q = user;
    sward_packer *p = q->packer;
    if (!sward_packer_make_room(p, &q->how, quad->sections[0][0].position, 4, 6))
        return;
    const float factor = p->vertices.count && q->last_thickness == quad->thickness[0]
                             ? sward_quad_follows(q->last, quad)
                             : 0;
    if (factor == 0)
        add_section(q, quad, 0, 1);
    add_section(q, quad, 1, factor == 0 ? 1 : factor);
    const size_t first = p->vertices.count - 4;
    sward_packer_add_quad(p, first, first + 1, first + 2, first + 3);
    if (sward_same(quad->sections[0][1].position, quad->sections[1][1].position))
        p->indices.count -= 3; /* it is a triangle */
}

static void add_strip(sward_packer *p, const sward_band *band, const sward_strip *strip,
                      double period) {
    quad_packer q = {p,
                     {strip->part,
                      (float)strip->outset,
                      {strip->u_rate != 0 ? 1 / fabs(strip->u_rate) : strip->width, strip->width},
                      SWARD_ORIGIN_SPACING * p->layer->params->width},
                     .middle = strip->kind == SWARD_REPEATING ? period / 2 : 0};
    sward_quad_sink sink = {take_quad, &q, period, p->sections};
    for (int32_t side = 0; side < SWARD_SIDES && !p->failed; side++)
        if (!sward_strip_cut(band, strip, side, &sink))
            p->failed = true;
    p->sections = sink.sections;
}

void sward_packer_add_strips(sward_packer *p, const sward_band *band, const sward_spans *spans,
                             double period) {
    for (uint32_t part = 0, next = SWARD_NONE; part != SWARD_NONE; part = next, next = SWARD_NONE) {
        for (const sward_strip *s = spans->strips.items; s < SWARD_END(spans->strips); s++) {
            if (s->part == part)
                add_strip(p, band, s, period);
            else if (s->part > part && s->part < next)
                next = s->part;
        }
    }
}

/* Each has four vertices of its own. */
static void take_decoration(void *user, const sward_quad *quad) {
    ((quad_packer *)user)->last_thickness = 0;
    take_quad(user, quad);
}

void sward_packer_add_decorations(sward_packer *p, const sward_decorations *all) {
    const sward_style_params *params = p->layer->params;
    const sward_sprite *any = params->sprites;
    quad_packer q = {p,
                     .how = {.repeat = sward_over(any->size, sward_sub(any->uv.max, any->uv.min)),
                             .spacing = SWARD_ORIGIN_SPACING * params->width}};
    const sward_quad_sink sink = {.take = take_decoration, .user = &q};
    for (size_t is_in_front = 0; is_in_front < 2; is_in_front++) {
        q.how.part = params->sprite_parts[is_in_front];
        sward_decorations_cut(params, all->items, all->count, is_in_front, &sink);
    }
}

void sward_packer_add_collider(sward_packer *p, sward_rings *chains, sward_rings *pieces,
                               bool is_platform) {
    if (chains->ring_count || pieces->ring_count) {
        p->content.collider = sward_alloc(1, sizeof *p->content.collider);
        p->failed |= !p->content.collider;
    }
    if (p->content.collider) {
        *p->content.collider =
            (sward_terrain_collider){0, sward_layer_name(p->layer), is_platform, *chains, *pieces};
        *chains = *pieces = (sward_rings){0};
    }
    sward_rings_destroy(chains);
    sward_rings_destroy(pieces);
}

bool sward_packer_put(sward_packer *p, uint32_t kind, sward_segment place) {
    end_chunk(p);
    p->failed =
        p->failed || !sward_store_put(p->store, sward_packer_key(p, kind, place), &p->content);
    sward_record_content_destroy(&p->content);
    p->last = NULL;
    return !p->failed;
}

void sward_packer_destroy(sward_packer *p) {
    sward_record_content_destroy(&p->content);
    sward_free(p->vertices.items);
    sward_free(p->indices.items);
    sward_free(p->sections.items);
}
