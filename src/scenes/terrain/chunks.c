#include "scenes/terrain/chunks.h"

#include "lib/mesh/batches.h"

enum { CHUNK_VERTICES = 2048 };

#define CHUNK_REPEATS 16   /* a strip is cut after this much u, which keeps u small */
#define ORIGIN_SPACING 512 /* border widths; near chunks share an origin, and so meet exactly */
#define GLOW_DEPTH 0.45    /* of the default tile, which suits the level whatever the border is */

typedef struct vertex {
    float position[2], uv[2], normal[2];
    float data; /* the border's q, or how deep the fill is: 0 to 1 */
} vertex;

static const gfx_layout layout = {sizeof(vertex),
                                  {[GFX_POSITION] = {2, GFX_FLOAT, offsetof(vertex, position)},
                                   [GFX_UV] = {2, GFX_FLOAT, offsetof(vertex, uv)},
                                   [GFX_NORMAL] = {2, GFX_FLOAT, offsetof(vertex, normal)},
                                   [GFX_DATA] = {1, GFX_FLOAT, offsetof(vertex, data)}}};

typedef struct packer {
    terrain_chunks chunks;
    const ground *ground;
    const ground_mapping *mapping;
    bool as_wire;
    problem *why;

    terrain_chunk chunk;  /* the one being filled */
    sward_point whole_uv; /* repeats that are taken off its UVs */
    vertex vertices[CHUNK_VERTICES];
    uint16_t strip[2 * CHUNK_VERTICES];
    size_t vertex_count, strip_count;
} packer;

static sward_point fill_uv(const packer *p, sward_point position) {
    return (sward_point){position.x / p->mapping->tile.x, position.y / p->mapping->tile.y};
}

static void start_chunk(packer *p, sward_point position, sward_point uv) {
    const double spacing = ORIGIN_SPACING * p->mapping->border.width;
    const sward_point corner = p->ground->bounds.min;
    const sward_point steps = {trunc((position.x - corner.x) / spacing),
                               trunc((position.y - corner.y) / spacing)};
    p->chunk =
        (terrain_chunk){.origin = sward_along(corner, steps, spacing), .bounds = sward_box_empty()};
    p->whole_uv = (sward_point){floor(uv.x), floor(uv.y)};
}

static vertex *add_vertex(packer *p, sward_point position, sward_point uv) {
    if (!p->vertex_count)
        start_chunk(p, position, uv);
    p->chunk.bounds = sward_box_with(p->chunk.bounds, position);
    const sward_point local = sward_sub(position, p->chunk.origin);
    const sward_point part = sward_sub(uv, p->whole_uv);
    p->vertices[p->vertex_count] =
        (vertex){{(float)local.x, (float)local.y}, {(float)part.x, (float)part.y}, {0, 0}, 1};
    return &p->vertices[p->vertex_count++];
}

static bool end_chunk(packer *p, terrain_layer layer, const uint16_t *indices, size_t index_count) {
    const gfx_geometry geometry = {
        &layout,         layer == LAYER_FILL ? GFX_TRIANGLES : GFX_TRIANGLE_STRIP,
        p->vertices,     indices,
        p->vertex_count, index_count,
        p->as_wire};
    p->vertex_count = p->strip_count = 0;
    if (!index_count)
        return true;
    if (!SWARD_PUSH(p->chunks.layers[layer], p->chunk))
        return PROBLEM_MEMORY(p->why);
    terrain_chunk *kept = &p->chunks.layers[layer].items[p->chunks.layers[layer].count - 1];
    return gfx_mesh_load(&kept->mesh, &geometry, p->why);
}

/* The sweep makes triangles from left to right, so a run of them lies together. */
static bool pack_fill(packer *p) {
    const sward_fill *fill = &p->ground->fill;
    sward_batcher batch = {0};
    bool packed = true;
    for (size_t at = 0; packed && at < fill->index_count; at += batch.indices.count) {
        packed =
            sward_batch_take(&batch, fill->indices + at, fill->index_count - at, CHUNK_VERTICES) ||
            PROBLEM_MEMORY(p->why);
        for (size_t i = 0; packed && i < batch.vertices.count; i++) {
            const sward_point position = fill->points[batch.vertices.items[i]];
            add_vertex(p, position, fill_uv(p, position));
        }
        for (size_t i = 0; packed && i < batch.indices.count;
             i += 3) { /* face front, as the strips do */
            const uint16_t first = batch.indices.items[i];
            batch.indices.items[i] = batch.indices.items[i + 1];
            batch.indices.items[i + 1] = first;
        }
        packed = packed && end_chunk(p, LAYER_FILL, batch.indices.items, batch.indices.count);
    }
    sward_batcher_destroy(&batch);
    return packed;
}

static void add_pair(packer *p, terrain_layer layer, const sward_border_vertex pair[2]) {
    for (size_t i = 0; i < 2; i++) {
        const bool is_border = layer == LAYER_BORDER;
        p->strip[p->strip_count++] = (uint16_t)p->vertex_count;
        vertex *v =
            add_vertex(p, pair[i].position,
                       is_border ? (sward_point){pair[i].u, 0} : fill_uv(p, pair[i].position));
        if (is_border)
            v->uv[1] = pair[i].v;
        v->normal[0] = pair[i].normal[0];
        v->normal[1] = pair[i].normal[1];
        v->data = is_border ? pair[i].q : pair[i].v;
    }
}

static bool pack_strip(packer *p, terrain_layer layer, const sward_border_vertex *strip,
                       size_t count) {
    if (p->vertex_count + 4 > CHUNK_VERTICES && !end_chunk(p, layer, p->strip, p->strip_count))
        return false;
    if (p->vertex_count) { /* triangles with no area lead on from the strip before */
        p->strip[p->strip_count++] = (uint16_t)(p->vertex_count - 1);
        p->strip[p->strip_count++] = (uint16_t)p->vertex_count;
    }
    double first_u = 0;
    for (size_t i = 0; i < count; i += 2) {
        add_pair(p, layer, strip + i);
        const bool is_long = strip[i].u - first_u > CHUNK_REPEATS;
        if (p->vertex_count + 2 <= CHUNK_VERTICES && !is_long && !(i + 2 == count && first_u > 0))
            continue;
        if (!end_chunk(p, layer, p->strip, p->strip_count))
            return false;
        first_u = strip[i].u;
        if (i + 2 < count)
            add_pair(p, layer, strip + i);
    }
    return true;
}

static bool pack_band(packer *p, terrain_layer layer, sward_border_options options) {
    sward_border band;
    bool packed = ground_border(p->ground, &options, &band, p->why);
    for (size_t strip = 0, start = 0; packed && strip < band.strip_count;
         start = band.ends[strip++])
        packed = pack_strip(p, layer, band.vertices + start, band.ends[strip] - start);
    sward_border_destroy(&band);
    return packed && end_chunk(p, layer, p->strip, p->strip_count);
}

bool terrain_chunks_build(terrain_chunks *chunks, const ground *g, const ground_mapping *mapping,
                          bool as_wire, problem *why) {
    packer *p = sward_alloc(1, sizeof *p);
    if (!p)
        return PROBLEM_MEMORY(why);
    p->ground = g;
    p->mapping = mapping;
    p->as_wire = as_wire;
    p->why = why;
    const double glow = sward_max(GLOW_DEPTH * g->fitting_tile, 1 / SWARD_COORDINATE_LIMIT);
    const bool built =
        pack_fill(p) && pack_band(p, LAYER_BORDER, mapping->border) &&
        pack_band(p, LAYER_GLOW, (sward_border_options){glow, mapping->border.repeat, 0});
    terrain_chunks_destroy(built ? chunks : &p->chunks);
    if (built)
        *chunks = p->chunks;
    sward_free(p);
    return built;
}

void terrain_chunks_destroy(terrain_chunks *chunks) {
    for (size_t layer = 0; layer < LAYER_COUNT; layer++) {
        for (size_t i = 0; i < chunks->layers[layer].count; i++)
            gfx_mesh_destroy(&chunks->layers[layer].items[i].mesh);
        sward_free(chunks->layers[layer].items);
    }
    *chunks = (terrain_chunks){0};
}
