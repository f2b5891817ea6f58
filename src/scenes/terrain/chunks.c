#include "scenes/terrain/chunks.h"

#include <stdlib.h>

#include "lib/base/batches.h"
#include "lib/level/decorations.h"
#include "lib/terrain/dice.h"

#define ORIGIN_SPACING 512 /* border widths; near chunks share an origin, and so meet exactly */

/* A border that is a hair wide would otherwise have a chunk for each of its repeats. */
enum { MOST_MOVES = 4096 };

enum { CHUNK_VERTICES = 8192 };
enum { FILL }; /* its part */

typedef struct chunk_vertex {
    float position[2], uv[2], normal[2];
    float data[2]; /* the border's q and thickness, or how deep the fill is */
} chunk_vertex;

typedef struct packer {
    const sward_style_mesh *mesh;
    bool as_wire;
    problem *why;
    bool failed;
    terrain_chunks old, fresh; /* the old are sorted by key */

    size_t moves; /* chunks that were ended for being far from their origin */

    terrain_chunk chunk; /* the one being filled */
    SWARD_ARRAY(chunk_vertex) vertices;
    SWARD_ARRAY(uint16_t) indices;
} packer;

const gfx_layout terrain_layout = {
    sizeof(chunk_vertex),
    {[GFX_POSITION] = {2, GFX_FLOAT, offsetof(chunk_vertex, position)},
     [GFX_UV] = {2, GFX_FLOAT, offsetof(chunk_vertex, uv)},
     [GFX_NORMAL] = {2, GFX_FLOAT, offsetof(chunk_vertex, normal)},
     [GFX_DATA] = {2, GFX_FLOAT, offsetof(chunk_vertex, data)}}};

static void end_chunk(packer *p) {
    const gfx_geometry geometry = {
        &terrain_layout,   p->chunk.part == FILL ? GFX_TRIANGLES : GFX_TRIANGLE_STRIP,
        p->vertices.items, p->indices.items,
        p->vertices.count, p->indices.count,
        p->as_wire};
    p->vertices.count = p->indices.count = 0;
    if (geometry.index_count && !p->failed)
        p->failed = !SWARD_PUSH(p->fresh, p->chunk) ||
                    !gfx_mesh_stage(&p->fresh.items[p->fresh.count - 1].mesh, &geometry, p->why);
}

/* Ends the chunk in hand. True if chunks must be made for this key, and false if old ones serve. */
static bool packer_wants(packer *p, uint64_t key) {
    end_chunk(p);
    p->chunk.key = sward_mix_key(sward_mix_key(p->mesh->params_key, p->as_wire), key);
    size_t at = 0;
    for (size_t end = p->old.count; at < end;) {
        const size_t middle = (at + end) / 2;
        if (p->old.items[middle].key < p->chunk.key)
            at = middle + 1;
        else
            end = middle;
    }
    const size_t count = p->fresh.count;
    for (; !p->failed && at < p->old.count && p->old.items[at].key == p->chunk.key &&
           p->old.items[at].mesh.layout;
         at++) {
        p->failed = !SWARD_PUSH(p->fresh, p->old.items[at]);
        if (!p->failed)
            p->old.items[at].mesh = (gfx_mesh){0};
    }
    return !p->failed && p->fresh.count == count;
}

/* Makes room for a piece that starts at `place`, in a new chunk if it must. False on failure. */
static bool packer_make_room(packer *p, uint32_t part, float outset, sward_point place,
                             size_t vertex_count, size_t index_count) {
    const double spacing = ORIGIN_SPACING * p->mesh->params.width;
    const sward_point offset = sward_sub(place, p->chunk.origin);
    const bool moves = p->vertices.count && p->moves < MOST_MOVES &&
                       sward_max(fabs(offset.x), fabs(offset.y)) > 2 * spacing;
    p->moves += moves;
    if (part != p->chunk.part || outset != p->chunk.outset ||
        p->vertices.count + vertex_count > CHUNK_VERTICES || moves)
        end_chunk(p);
    if (!p->vertices.count) {
        p->chunk.part = part;
        p->chunk.outset = outset;
        p->chunk.origin =
            (sward_point){round(place.x / spacing) * spacing, round(place.y / spacing) * spacing};
        p->chunk.bounds = sward_box_empty();
    }
    p->failed |= !SWARD_RESERVE(p->vertices, p->vertices.count + vertex_count) ||
                 !SWARD_RESERVE(p->indices, p->indices.count + index_count);
    return !p->failed;
}

static chunk_vertex *packer_add(packer *p, sward_point position) {
    p->chunk.bounds = sward_box_with(p->chunk.bounds, position);
    const sward_point local = sward_sub(position, p->chunk.origin);
    p->vertices.items[p->vertices.count] =
        (chunk_vertex){.position = {(float)local.x, (float)local.y}};
    return &p->vertices.items[p->vertices.count++];
}

/* The fill is diced into cells, so that its vertices can carry the shade, and so that whole repeats
 * can come off each cell's UVs: half floats then hold them. */

#define BLOCK 16 /* cells a side, which are kept or made again together */

#define MOST_TILES 4 /* across a cell */
#define MOST_CELLS 32768

typedef struct fill_packer {
    packer *packer;
    sward_point cell;
    sward_batcher batch;
} fill_packer;

static void add_batch(packer *p, const sward_fill *fill, const sward_batcher *batch) {
    const sward_point *points = fill->points;
    if (!packer_make_room(p, FILL, 0, points[batch->vertices.items[0]], batch->vertices.count,
                          batch->indices.count))
        return;
    const size_t base = p->vertices.count;
    const sward_point tile = p->chunk.repeat = p->mesh->params.tile;
    const sward_box box = sward_box_round(points, fill->point_count);
    const sward_point whole = sward_floor(sward_over(sward_between(box.min, box.max, 0.5), tile));
    for (size_t i = 0; i < batch->vertices.count; i++) {
        const sward_point position = points[batch->vertices.items[i]];
        const sward_point uv = sward_sub(sward_over(position, tile), whole);
        chunk_vertex *v = packer_add(p, position);
        v->uv[0] = (float)uv.x;
        v->uv[1] = (float)uv.y;
        v->data[0] = sward_depth_at(&p->mesh->depths, position);
    }
    for (size_t i = batch->indices.count; i-- > 0;) /* backwards, to face front as the strips do */
        p->indices.items[p->indices.count++] = (uint16_t)(base + batch->indices.items[i]);
}

static bool take_cell(void *user, sward_region piece, sward_box cell) {
    fill_packer *f = user;
    (void)cell;
    sward_fill fill;
    f->packer->failed |= !sward_region_fill(piece, &fill, NULL);
    for (size_t at = 0; !f->packer->failed && at < fill.index_count; at += f->batch.indices.count) {
        f->packer->failed =
            !sward_batch_take(&f->batch, fill.indices + at, fill.index_count - at, CHUNK_VERTICES);
        if (!f->packer->failed)
            add_batch(f->packer, &fill, &f->batch);
    }
    sward_fill_destroy(&fill);
    return !f->packer->failed;
}

static bool take_block(void *user, sward_region piece, sward_box block) {
    fill_packer *f = user;
    const sward_depth_map *depths = &f->packer->mesh->depths;
    uint64_t key = sward_depth_key(depths, block);
    for (size_t i = 0; i < piece.count; i++) /* a sum, since their order means nothing */
        key += sward_mix_point(sward_mix_point(0, piece.segments[i].from), piece.segments[i].to);
    return packer_wants(f->packer, key) ? sward_dice_region(piece, f->cell, take_cell, f)
                                        : !f->packer->failed;
}

static sward_point choose_cell(const sward_style_mesh *mesh) {
    const sward_depth_map *depths = &mesh->depths;
    const double far = sward_max(fabs(depths->origin.x), fabs(depths->origin.y));
    double slots = 1;
    while (depths->cell.x / slots > MOST_TILES * mesh->params.tile.x && far * slots < 0x1p39 &&
           4 * slots * slots * (depths->width - 2) * (depths->height - 2) <= MOST_CELLS)
        slots *= 2;
    return sward_scale(depths->cell, 1 / slots);
}

static void packer_pack_fill(packer *p) {
    if (!p->mesh->depths.values)
        return;
    fill_packer f = {.packer = p, .cell = choose_cell(p->mesh)};
    if (!sward_dice_outline(&p->mesh->outline, sward_scale(f.cell, BLOCK), take_block, &f))
        p->failed = true;
    sward_batcher_destroy(&f.batch);
}

/* The border, as triangle strips. u starts again every two repeats, so half floats hold it. */

#define MOST_RESTARTS 5e5 /* past this many, u runs further */

enum { BUNDLE = 2 };      /* spans that are kept or made again together, on average */
enum { ONE_BUNDLE = 12 }; /* so few cost less to make again than to draw apart */

typedef struct strip_packer {
    packer *packer;
    uint32_t part;
    float outset;
    sward_point repeat;
    bool repeats;
    sward_quad_sink sink;
    sward_border_vertex last[2];
    float last_thickness;
} strip_packer;

static void add_section(strip_packer *s, const sward_quad *quad, size_t end, float factor) {
    packer *p = s->packer;
    const double middle = s->repeats ? s->sink.period / 2 : 0;
    s->last_thickness = quad->thickness[end];
    for (size_t i = 0; i < 2; i++) {
        const sward_border_vertex *from = &quad->sections[end][i];
        s->last[i] = *from;
        s->last[i].q *= factor;
        p->indices.items[p->indices.count++] = (uint16_t)p->vertices.count;
        chunk_vertex *v = packer_add(p, from->position);
        *v = (chunk_vertex){{v->position[0], v->position[1]},
                            {(float)(from->u - middle), (from->v - s->outset) * s->last_thickness},
                            {from->normal[0], from->normal[1]},
                            {s->last[i].q, s->last_thickness}};
    }
}

static void take_quad(void *user, const sward_quad *quad) {
    strip_packer *s = user;
    packer *p = s->packer;
    if (!packer_make_room(p, s->part, s->outset, quad->sections[0][0].position, 4, 6))
        return;
    p->chunk.repeat = s->repeat;
    const size_t count = p->vertices.count;
    float factor =
        count && s->last_thickness == quad->thickness[0] ? sward_quad_follows(s->last, quad) : 0;
    if (factor == 0) {
        factor = 1;
        for (size_t i = count - 1; count && i <= count; i++) /* triangles with no area lead on */
            p->indices.items[p->indices.count++] = (uint16_t)i;
        add_section(s, quad, 0, factor);
    }
    add_section(s, quad, 1, factor);
}

static void pack_strip(strip_packer *s, const sward_band *band, const sward_strip *strip) {
    s->outset = (float)strip->outset;
    s->repeats = strip->kind == SWARD_REPEATING;
    s->repeat =
        (sward_point){strip->u_rate != 0 ? 1 / fabs(strip->u_rate) : strip->width, strip->width};
    for (int32_t side = 0; side < SWARD_SIDES && !s->packer->failed; side++)
        if (!sward_strip_cut(band, strip, side, &s->sink))
            s->packer->failed = true;
}

static void pack_strips(strip_packer *s, int32_t border, size_t first, size_t end) {
    const sward_style_mesh *mesh = s->packer->mesh;
    const sward_strip *strips = mesh->spans[border].strips.items;
    for (uint32_t next = FILL; next != SWARD_NONE;) {
        s->part = next;
        next = SWARD_NONE;
        for (size_t i = first; i < end; i++) {
            if (strips[i].part == s->part)
                pack_strip(s, &mesh->bands[border], &strips[i]);
            else if (strips[i].part > s->part && strips[i].part < next)
                next = strips[i].part;
        }
    }
}

static void packer_pack_border(packer *p, int32_t border) {
    const sward_spans *all = &p->mesh->spans[border];
    const sward_span *spans = all->spans.items;
    strip_packer s = {.packer = p, .sink = {take_quad, &s, 2, {0}}};
    while (all->repeats / s.sink.period > MOST_RESTARTS)
        s.sink.period *= 2;
    /* The keys choose where bundles end, so a span that comes or goes disturbs only its own. */
    for (size_t first = 0, end = 0; first < all->spans.count; first = end) {
        uint64_t key = sward_mix_number((uint64_t)border, s.sink.period);
        do
            key = sward_mix_key(key, spans[end++].key);
        while (end < all->spans.count &&
               (all->spans.count <= ONE_BUNDLE || spans[end].key % BUNDLE));
        if (packer_wants(p, key))
            pack_strips(&s, border, spans[first].first_strip, spans[end - 1].end_strip);
    }
    sward_free(s.sink.sections.items);
}

/* Decorations */

static void packer_pack_decorations(packer *p) {
    const sward_style_mesh *mesh = p->mesh;
    const sward_sprite *any = mesh->params.sprites;
    strip_packer s = {.packer = p, .sink = {take_quad, &s, 0, {0}}};
    for (size_t first = 0, end = 0; first < mesh->decorations.count; first = end) {
        end = sward_decorations_batch(mesh, first);
        s.repeat = sward_over(any->size, sward_sub(any->uv.max, any->uv.min));
        if (!packer_wants(p, sward_decorations_key(&mesh->decorations, first, end)))
            continue;
        for (size_t is_in_front = 0; is_in_front < 2; is_in_front++) {
            s.part = mesh->params.sprite_parts[is_in_front];
            sward_decorations_cut(mesh, first, end, is_in_front, &s.sink);
        }
    }
}

/* Updating */

static int compare_parts(const void *first, const void *second) {
    const terrain_chunk *a = first;
    const terrain_chunk *b = second;
    return a->part != b->part ? (a->part > b->part) - (a->part < b->part)
                              : (a->order > b->order) - (a->order < b->order);
}

static void sort_chunks(terrain_chunks *chunks, int (*compare)(const void *, const void *)) {
    for (size_t i = 0; i < chunks->count; i++)
        chunks->items[i].order = i;
    if (chunks->count)
        qsort(chunks->items, chunks->count, sizeof(terrain_chunk), compare);
}

static int compare_keys(const void *first, const void *second) {
    const terrain_chunk *a = first;
    const terrain_chunk *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->order > b->order) - (a->order < b->order);
}

bool terrain_chunks_update(terrain_chunks *chunks, const sward_style_mesh *mesh, bool as_wire,
                           problem *why) {
    packer p = {.mesh = mesh, .as_wire = as_wire, .why = why, .old = *chunks};
    (void)PROBLEM_MEMORY(why); /* unless something says otherwise */
    sort_chunks(&p.old, compare_keys);
    packer_pack_fill(&p);
    for (int32_t border = 0; border < SWARD_BORDERS; border++)
        packer_pack_border(&p, border);
    packer_pack_decorations(&p);
    end_chunk(&p);
    sort_chunks(&p.fresh, compare_parts);
    sward_free(p.vertices.items);
    sward_free(p.indices.items);
    terrain_chunks_destroy(&p.old);
    if (p.failed)
        terrain_chunks_destroy(&p.fresh);

    *chunks = p.fresh;
    return !p.failed;
}

void terrain_chunks_destroy(terrain_chunks *chunks) {
    for (size_t i = 0; i < chunks->count; i++)
        gfx_mesh_destroy(&chunks->items[i].mesh);
    sward_free(chunks->items);
    *chunks = (terrain_chunks){0};
}
