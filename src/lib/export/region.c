#include "lib/export/region.h"

#include <math.h>
#include <string.h>

#include "lib/base/scalar.h"
#include "lib/voxel/canopy.h"

#define LEAST_AREA 1e-4F /* of a triangle as an axis sees it, in cells, doubled */
#define EDGE_SLACK 1e-3F

enum { CACHED_CHUNKS = 384 };

typedef struct builder {
    const sward_world_part *part;
    const sward_node_plan *plan;
    sward_chunk_cache *cache;
    sward_mesher *mesher;
    sward_chunk_mesh mesh;
    sward_region *region;
} builder;

/* Where the part is cut from the world, its walls would be in the dark. */
static void light_walls(builder *b, sward_cell at) {
    const sward_block own = sward_block_of_chunk(at);
    const sward_block *kept = &b->part->voxels;
    for (sward_packed_vertex *v = b->mesh.vertices.items; v < SWARD_END(b->mesh.vertices); v++) {
        for (size_t axis = 0; axis < 3; axis++) {
            const int32_t cell = own.low[axis] + v->position[axis] / SWARD_POSITION_STEPS;
            if (cell < kept->low[axis] ||
                (cell == kept->end[axis] - 1 && v->position[axis] % SWARD_POSITION_STEPS))
                v->sun = v->sky = UINT8_MAX;
        }
    }
}

static bool light_and_plant(builder *b, sward_cell at, const sward_volume *round) {
    const sward_block own = sward_block_move(sward_block_of_chunk(at), b->part->world->origin);
    sward_daylight light;
    sward_plants plants = {0};
    bool made = sward_daylight_gather(b->cache, b->part->world, 0, at, b->plan->sun, &light);
    if (made)
        sward_daylight_bake(&light, &b->mesh);
    sward_daylight_destroy(&light);
    made = made &&
           sward_scatter(&b->plan->plants, &b->mesh, 0,
                         (sward_cell){own.low[0], own.low[1], own.low[2]}, &plants) &&
           sward_canopy_shade(&b->plan->plants, round, (sward_cell){1, 1, 1}, b->plan->sun,
                              &b->mesh, &plants) &&
           (!plants.count || SWARD_PUSH(b->region->plants, plants));
    if (!made || !plants.count)
        sward_plants_destroy(&plants);
    light_walls(b, at);
    return made;
}

static bool append(sward_region *region, sward_cell at, const sward_pieces *pieces) {
    const float shift[3] = {(float)(at.x * SWARD_CHUNK - region->corner.x),
                            (float)(at.y * SWARD_CHUNK - region->corner.y),
                            (float)(at.z * SWARD_CHUNK - region->corner.z)};
    const uint32_t base = (uint32_t)region->vertices.count;
    if (!SWARD_RESERVE(region->vertices, base + pieces->vertices.count) ||
        !SWARD_RESERVE(region->indices, region->indices.count + pieces->indices.count))
        return false;
    for (size_t i = 0; i < pieces->vertices.count; i++) {
        sward_voxel_vertex *moved = &region->vertices.items[region->vertices.count++];
        *moved = pieces->vertices.items[i];
        for (size_t axis = 0; axis < 3; axis++)
            moved->position[axis] += shift[axis];
    }
    for (const sward_piece *piece = pieces->list.items; piece < SWARD_END(pieces->list); piece++)
        for (size_t i = 0; i < piece->index_count; i++)
            region->indices.items[region->indices.count++] =
                base + piece->first_vertex + pieces->indices.items[piece->first_index + i];
    return true;
}

static bool add_chunk(builder *b, sward_cell at) {
    static const sward_sort_plan by_axes = {.by = SWARD_BY_AXES};
    sward_volume round;
    sward_pieces pieces = {0};
    const sward_cutting how = {&by_axes, 0, 0, &round, {1, 1, 1}};
    const bool added = sward_part_mesh(b->part, b->cache, b->mesher, at, &round, &b->mesh) &&
                       (!b->mesh.vertices.count || ((!b->plan || light_and_plant(b, at, &round)) &&
                                                    sward_pieces_cut(&b->mesh, &how, &pieces) &&
                                                    append(b->region, at, &pieces)));
    sward_pieces_destroy(&pieces);
    sward_volume_destroy(&round);
    return added;
}

/* Rows */

typedef struct projection {
    float at[3][2];
    float area; /* doubled; positive if it faces along the axis */
} projection;

static inline projection project(const sward_region *region, size_t axis,
                                 const uint32_t corners[3]) {
    projection p;
    for (size_t i = 0; i < 3; i++) {
        const float *position = region->vertices.items[corners[i]].position;
        p.at[i][0] = position[(axis + 1) % 3];
        p.at[i][1] = position[(axis + 2) % 3];
    }
    p.area = (p.at[1][0] - p.at[0][0]) * (p.at[2][1] - p.at[0][1]) -
             (p.at[1][1] - p.at[0][1]) * (p.at[2][0] - p.at[0][0]);
    return p;
}

static size_t row_at(const sward_region *region, size_t axis, float u, float v) {
    const int32_t across = region->size[(axis + 1) % 3];
    return (size_t)sward_clampi((int32_t)v, 0, region->size[(axis + 2) % 3] - 1) * (size_t)across +
           (size_t)sward_clampi((int32_t)u, 0, across - 1);
}

/* A counting sort. Each triangle lies in one cell. */
static bool list_rows(sward_region *region, size_t axis) {
    const size_t count =
        (size_t)region->size[(axis + 1) % 3] * (size_t)region->size[(axis + 2) % 3];
    uint32_t *starts = region->starts[axis] = sward_alloc(count + 2, sizeof *starts);
    for (size_t pass = 0; starts && pass < 2; pass++) {
        for (uint32_t i = 0; i < region->indices.count; i += 3) {
            const projection p = project(region, axis, &region->indices.items[i]);
            if (fabsf(p.area) < LEAST_AREA)
                continue;
            const size_t row = row_at(region, axis, (p.at[0][0] + p.at[1][0] + p.at[2][0]) / 3,
                                      (p.at[0][1] + p.at[1][1] + p.at[2][1]) / 3);
            if (pass)
                region->rows[axis][starts[row + 1]++] = i;
            else
                starts[row + 2]++;
        }
        for (size_t row = 0; !pass && row < count; row++)
            starts[row + 2] += starts[row + 1];
        if (!pass && !(region->rows[axis] = sward_alloc_raw(starts[count + 1], sizeof *starts)))
            return false;
    }
    return starts != NULL;
}

bool sward_region_mesh(const sward_world_part *part, sward_block chunks,
                       const sward_node_plan *plan, sward_region *region) {
    const sward_block cells = sward_block_refine(chunks, SWARD_CHUNK_BITS);
    *region = (sward_region){.corner = {cells.low[0], cells.low[1], cells.low[2]},
                             .size = {cells.end[0] - cells.low[0], cells.end[1] - cells.low[1],
                                      cells.end[2] - cells.low[2]}};
    builder b = {.part = part,
                 .plan = plan,
                 .cache = sward_chunk_cache_create(CACHED_CHUNKS),
                 .mesher = sward_mesher_create(),
                 .region = region};
    bool made = b.cache && b.mesher;
    for (size_t i = 0; made && i < sward_block_count(chunks); i++)
        made = add_chunk(&b, sward_block_at(chunks, i));
    sward_chunk_mesh_destroy(&b.mesh);
    sward_mesher_destroy(b.mesher);
    sward_chunk_cache_destroy(b.cache);
    for (size_t axis = 0; made && region->indices.count && axis < 3; axis++)
        made = list_rows(region, axis);
    return made;
}

void sward_region_destroy(sward_region *region) {
    for (size_t i = 0; i < region->plants.count; i++)
        sward_plants_destroy(&region->plants.items[i]);
    for (size_t axis = 0; axis < 3; axis++) {
        sward_free(region->starts[axis]);
        sward_free(region->rows[axis]);
    }
    sward_free(region->plants.items);
    sward_free(region->vertices.items);
    sward_free(region->indices.items);
    *region = (sward_region){0};
}

static inline bool pierces(const sward_region *region, size_t axis, float sign,
                           const float place[3], sward_region_hit *hit) {
    const projection p = project(region, axis, hit->corners);
    const float at[2] = {place[(axis + 1) % 3], place[(axis + 2) % 3]};
    if (p.area * sign < LEAST_AREA)
        return false;
    hit->offset = -place[axis];
    for (size_t i = 0; i < 3; i++) {
        const float *a = p.at[(i + 1) % 3];
        const float *b = p.at[(i + 2) % 3];
        hit->weights[i] =
            ((b[0] - a[0]) * (at[1] - a[1]) - (b[1] - a[1]) * (at[0] - a[0])) / p.area;
        if (hit->weights[i] < -EDGE_SLACK)
            return false;
        hit->offset += hit->weights[i] * region->vertices.items[hit->corners[i]].position[axis];
    }
    return true;
}

bool sward_region_probe(const sward_region *region, size_t axis, float sign, const float place[3],
                        float reach, sward_region_hit *hit) {
    if (hit->corners && pierces(region, axis, sign, place, hit) && fabsf(hit->offset) < 1)
        return true;
    const size_t row = row_at(region, axis, place[(axis + 1) % 3], place[(axis + 2) % 3]);
    *hit = (sward_region_hit){.offset = reach};
    for (uint32_t i = region->starts[axis][row]; i < region->starts[axis][row + 1]; i++) {
        sward_region_hit next = {.corners = &region->indices.items[region->rows[axis][i]]};
        if (pierces(region, axis, sign, place, &next) && fabsf(next.offset) < fabsf(hit->offset))
            *hit = next;
    }
    return hit->corners != NULL;
}
