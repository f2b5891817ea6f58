/* What a live level can be asked. None of it changes anything. */
#include <stdlib.h>
#include <string.h>

#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/level/art.h"
#include "lib/live/scatter.h"
#include "lib/terrain/orient.h"

enum { SOLID = 128 }; /* a texel with less alpha lets what is behind it show */

/* The outline */

SWARD_PUBLIC sward_box sward_terrain_bounds(const sward_terrain *terrain) {
    sward_box box = sward_box_empty();
    for (size_t i = 0; i < 2 * terrain->layers.count; i++)
        box = sward_box_join(box, sward_layer_bounds(terrain->layers.items[i / 2], i % 2));
    return box;
}

SWARD_PUBLIC bool sward_terrain_outline(const sward_terrain *terrain, sward_terrain_layer layer,
                                        sward_rings *outline, sward_error *error) {
    const sward_live_layer *found = sward_terrain_find(terrain, layer);
    *outline = (sward_rings){0};
    return !found || sward_outline_rings(found->outlines, outline) || SWARD_FAIL_MEMORY(error);
}

SWARD_PUBLIC bool sward_terrain_contains(const sward_terrain *terrain, sward_point point,
                                         sward_terrain_layer *layer) {
    for (size_t i = terrain->layers.count; i-- > 0;) {
        if (!sward_outline_holds(terrain->layers.items[i]->outlines, point))
            continue;
        if (layer)
            *layer = sward_layer_name(terrain->layers.items[i]);
        return true;
    }
    return false;
}

/* A search of every outline, from the front. `meet` says whether an edge gives a nearer hit than
 * any so far, and if so moves that and shrinks the capsule. */
typedef struct seeker {
    sward_capsule capsule;
    sward_segment ray;
    sward_terrain_hit hit;
    bool (*meet)(struct seeker *s, const sward_border_edge *edge);
} seeker;

static bool seek(const sward_terrain *terrain, seeker *s, sward_terrain_hit *hit) {
    bool is_found = false;
    s->hit.distance = HUGE_VAL;
    for (size_t i = 2 * terrain->layers.count; i-- > 0;) {
        const sward_live_layer *layer = terrain->layers.items[i / 2];
        const sward_outline *outline = &layer->outlines[i % 2];
        sward_dynamic_search search;
        sward_dynamic_search_start(&search, &outline->tree);
        for (uint32_t k; (k = sward_dynamic_search_capsule(&search, &s->capsule)) != SWARD_NONE;) {
            if (!s->meet(s, &outline->edges.items[k]))
                continue;
            is_found = true;
            s->hit.normal = sward_scale(sward_left(outline->edges.items[k].direction), -1);
            s->hit.layer = sward_layer_name(layer);
            s->hit.is_platform = i % 2 == SWARD_ALONG_PATHS;
        }
    }
    *hit = is_found ? s->hit : (sward_terrain_hit){.distance = 0};
    return is_found;
}

/* With exact tests, so that no ray slips between two edges. */
static bool meet_ray(seeker *s, const sward_border_edge *edge) {
    const sward_segment ray = s->ray;
    if (sward_orient(ray.from, ray.to, edge->from) < 0 ||
        sward_orient(ray.from, ray.to, edge->to) > 0)
        return false;
    const int32_t sides[2] = {sward_orient(edge->from, edge->to, ray.from),
                              sward_orient(edge->from, edge->to, ray.to)};
    if (sides[0] > 0 || sides[1] < 0 || sides[0] == sides[1])
        return false;
    const double before = fabs(sward_cross(edge->direction, sward_sub(ray.from, edge->from)));
    const double after = fabs(sward_cross(edge->direction, sward_sub(ray.to, edge->from)));
    const sward_point point =
        sward_between(ray.from, ray.to, before > 0 ? before / (before + after) : 0);
    const double distance = sward_distance(ray.from, point);
    if (distance >= s->hit.distance)
        return false;
    s->hit.point = s->capsule.b = point;
    s->hit.distance = distance;
    return true;
}

SWARD_PUBLIC bool sward_terrain_cast(const sward_terrain *terrain, sward_point from, sward_point to,
                                     sward_terrain_hit *hit) {
    const sward_segment ray = {from, to};
    seeker s = {{from, to, 1e-3 * sward_segment_doubt(ray)}, ray, .meet = meet_ray};
    *hit = s.hit;
    return isfinite(s.capsule.radius) && seek(terrain, &s, hit);
}

static bool meet_point(seeker *s, const sward_border_edge *edge) {
    const sward_segment line = {edge->from, edge->to};
    const sward_point point =
        sward_between(line.from, line.to, sward_segment_share(line, s->capsule.a));
    const double distance = sward_distance(point, s->capsule.a);
    if (distance >= s->hit.distance || distance > s->capsule.radius)
        return false;
    s->hit.point = point;
    s->hit.distance = s->capsule.radius = distance;
    return true;
}

SWARD_PUBLIC bool sward_terrain_nearest(const sward_terrain *terrain, sward_point point,
                                        double within, sward_terrain_hit *hit) {
    seeker s = {{point, point, within}, .meet = meet_point};
    *hit = s.hit;
    return isfinite(sward_length(point)) && within >= 0 && seek(terrain, &s, hit);
}

/* Chunks */

static int compare_chunks(const sward_live_chunk *a, const sward_live_chunk *b) {
    const sward_record_key *keys[2] = {&a->record->key, &b->record->key};
    if (keys[0]->group != keys[1]->group)
        return keys[0]->group < keys[1]->group ? -1 : 1;
    if (a->shown.part != b->shown.part)
        return a->shown.part < b->shown.part ? -1 : 1;
    if (keys[0]->kind != keys[1]->kind)
        return keys[0]->kind > keys[1]->kind ? -1 : 1;
    const int order = sward_segment_compare(keys[0]->place, keys[1]->place);
    return order ? order : (a->nth > b->nth) - (a->nth < b->nth);
}

/* A heap sort, since a frame should not allocate, as qsort() may. */
static void sift_down(const sward_terrain_chunk **heap, size_t count, size_t at) {
    const sward_terrain_chunk *item = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && compare_chunks((const sward_live_chunk *)heap[child],
                                                     (const sward_live_chunk *)heap[child + 1]) < 0;
        if (compare_chunks((const sward_live_chunk *)item, (const sward_live_chunk *)heap[child]) >=
            0)
            break;
        heap[at] = heap[child];
    }
    heap[at] = item;
}

SWARD_PUBLIC size_t sward_terrain_visible(const sward_terrain *terrain, const sward_box *box,
                                          const sward_terrain_chunk **chunks, size_t room) {
    const sward_box seen = box ? *box : sward_box_everywhere();
    size_t count = 0;
    sward_dynamic_search search;
    sward_dynamic_search_start(&search, &terrain->store.tree);
    for (uint32_t id; (id = sward_dynamic_search_box(&search, &seen)) != SWARD_NONE; count++)
        if (count < room)
            chunks[count] = &terrain->store.chunks.items[id]->shown;
    size_t left = count < room ? count : room;
    for (size_t i = left / 2; i-- > 0;)
        sift_down(chunks, left, i);
    while (left > 1) {
        const sward_terrain_chunk *last = chunks[0];
        chunks[0] = chunks[--left];
        chunks[left] = last;
        sift_down(chunks, left, 0);
    }
    return count;
}

/* Decorations */

static sward_terrain_decoration describe(const sward_terrain *terrain,
                                         const sward_style_params *params,
                                         const sward_decoration *d) {
    const sward_quad quad = sward_decoration_quad(params, d);
    sward_terrain_decoration found = {
        {.at = d->root, .scale = d->scale, .is_flipped = d->is_flipped},
        d->placement,
        {quad.sections[0][0].position, quad.sections[1][0].position, quad.sections[1][1].position,
         quad.sections[0][1].position}};
    memcpy(found.placement.name, params->sprites[d->sprite].name, SWARD_NAME_SIZE);
    if (d->placement < terrain->placements.count)
        found.placement = terrain->placements.items[d->placement];
    return found;
}

SWARD_PUBLIC bool sward_terrain_seat(const sward_terrain *terrain,
                                     const sward_terrain_placement *placement,
                                     sward_terrain_decoration *seated) {
    sward_decoration d;
    const sward_live_layer *layer = terrain->options.art && sward_placement_is_sound(placement)
                                        ? sward_terrain_find_seat(terrain, placement, &d)
                                        : NULL;
    *seated = (sward_terrain_decoration){.index = 0};
    if (layer) {
        d.placement = SWARD_NONE;
        *seated = describe(terrain, layer->params, &d);
        seated->placement.scale = placement->scale;
    }
    return layer != NULL;
}

/* The one whose quad starts at this vertex. */
static sward_terrain_decoration decoration_of(const sward_terrain *terrain,
                                              const sward_live_chunk *chunk,
                                              const sward_terrain_vertex *corner) {
    const sward_style_params *params = sward_terrain_find(terrain, chunk->shown.layer)->params;
    const sward_decorations *all = &chunk->record->content.decorations;
    for (const sward_decoration *d = all->items; d < SWARD_END(*all); d++) {
        const sward_border_vertex first = sward_decoration_quad(params, d).sections[0][0];
        const sward_point local = sward_sub(first.position, chunk->shown.origin);
        if ((float)local.x == corner->position[0] && (float)local.y == corner->position[1] &&
            (float)first.u == corner->uv[0] && first.v == corner->uv[1])
            return describe(terrain, params, d);
    }
    return (sward_terrain_decoration){.index = 0};
}

/* Texels */

/* As the shaders work it out. False if the triangle does not have the point. */
static bool find_uv(const sward_terrain_chunk *chunk, const uint16_t *triangle, sward_point point,
                    sward_point *uv) {
    sward_point corners[3];
    for (size_t i = 0; i < 3; i++) {
        const float *at = chunk->vertices[triangle[i]].position;
        corners[i] = sward_sub((sward_point){at[0], at[1]}, point);
    }
    const double weights[3] = {sward_cross(corners[1], corners[2]),
                               sward_cross(corners[2], corners[0]),
                               sward_cross(corners[0], corners[1])};
    const double whole = weights[0] + weights[1] + weights[2];
    if (whole == 0 || weights[0] * whole < 0 || weights[1] * whole < 0 || weights[2] * whole < 0)
        return false;
    double q = 0;
    double thickness = 0;
    *uv = (sward_point){0, 0};
    for (size_t i = 0; i < 3; i++) {
        const sward_terrain_vertex *v = &chunk->vertices[triangle[i]];
        const double weight = weights[i] / whole;
        const double own = chunk->part ? v->data[0] : 1;
        q += weight * own;
        thickness += weight * own * (chunk->part ? v->data[1] : 1);
        *uv = sward_add(*uv, (sward_point){weight * own * v->uv[0], weight * v->uv[1]});
    }
    *uv = (sward_point){uv->x / q, chunk->outset + uv->y * q / thickness};
    return true;
}

static int32_t wrap(double *coordinate, int32_t size, bool repeats) {
    *coordinate = repeats ? *coordinate - floor(*coordinate) : sward_clamp(*coordinate, 0, 1);
    return (int32_t)sward_clamp(*coordinate * size, 0, size - 1);
}

static bool find_texel(const sward_terrain *terrain, const sward_live_chunk *live,
                       sward_point point, sward_terrain_texel *texel) {
    const sward_terrain_chunk *chunk = &live->shown;
    const sward_art_image *art =
        sward_art_part_image(terrain->options.art, chunk->layer.style, chunk->part);
    for (size_t i = chunk->index_count / 3; art && i-- > 0;) {
        sward_terrain_texel found = {.chunk = chunk};
        if (!find_uv(chunk, chunk->indices + 3 * i, sward_sub(point, chunk->origin), &found.uv))
            continue;
        found.x = wrap(&found.uv.x, art->image.width, art->wrap.repeats_u);
        found.y = wrap(&found.uv.y, art->image.height, art->wrap.repeats_v);
        memcpy(found.colour, sward_image_at(&art->image, found.x, found.y), sizeof found.colour);
        if (chunk->part && found.colour[3] < SOLID)
            continue;
        if (live->record->key.kind == SWARD_DECORATION_RECORD)
            found.decoration = decoration_of(terrain, live, &chunk->vertices[i / 2 * 4]);
        *texel = found;
        return true;
    }
    return false;
}

static bool find_front(const sward_terrain *terrain, sward_point point, bool wants_decoration,
                       sward_terrain_texel *texel) {
    const sward_live_chunk *front = NULL;
    sward_dynamic_search search;
    sward_dynamic_search_start(&search, &terrain->store.tree);
    *texel = (sward_terrain_texel){.chunk = NULL};
    for (uint32_t id;
         (id = sward_dynamic_search_box(&search, &(sward_box){point, point})) != SWARD_NONE;) {
        const sward_live_chunk *chunk = terrain->store.chunks.items[id];
        if ((!wants_decoration || chunk->record->key.kind == SWARD_DECORATION_RECORD) &&
            (!front || compare_chunks(chunk, front) > 0) &&
            find_texel(terrain, chunk, point, texel))
            front = chunk;
    }
    return front != NULL;
}

SWARD_PUBLIC bool sward_terrain_texel_at(const sward_terrain *terrain, sward_point point,
                                         sward_terrain_texel *texel) {
    return find_front(terrain, point, false, texel);
}

SWARD_PUBLIC bool sward_terrain_decoration_at(const sward_terrain *terrain, sward_point point,
                                              sward_terrain_decoration *decoration) {
    sward_terrain_texel texel;
    const bool is_found = find_front(terrain, point, true, &texel);
    *decoration = texel.decoration;
    return is_found;
}
