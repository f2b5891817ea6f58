#include "lib/export/ground_export.h"

#include <stdlib.h>

#define USUAL_TEXELS 7e6 /* in all, unless that would be under one to a voxel */
#define MOST_TEXELS 6e7

/* Chunks a side. The edges of regions keep all their vertices, so they are as large as the time of
 * one step and the memory allow. */
enum { WIDEST_REGION = 9, WIDEST_WITHOUT_THREADS = 3, ROOM = SWARD_PAGE_SIDE - 2 * SWARD_GUTTER };

static int32_t divide_up(int32_t value, int32_t by) {
    return (value + by - 1) / by;
}

float sward_ground_density(const sward_world_part *part, double area, float most) {
    const sward_block chunks = sward_part_chunks(part);
    const int32_t across = (int32_t)sward_max(
        sward_max(chunks.end[0] - chunks.low[0], chunks.end[2] - chunks.low[2]), 1);
    const double side = SWARD_CHUNK * divide_up(across, divide_up(across, WIDEST_REGION));
    const double wanted = sqrt(sward_clamp(area, USUAL_TEXELS, MOST_TEXELS) / sward_max(area, 1));
    if (wanted >= most || wanted * side > ROOM)
        return (float)sward_min(wanted, most);
    const double per_page = ceil(SWARD_PAGE_SIDE / (wanted * side) - 0.1);
    return (float)sward_min(
        (floor(SWARD_PAGE_SIDE / per_page / SWARD_GUTTER) - 1.01) * SWARD_GUTTER / side, most);
}

static bool begin(sward_ground_exporter *e) {
    const sward_ground_export *how = &e->how;
    const sward_block chunks = sward_part_chunks(&how->part);
    const int32_t most = how->workers ? WIDEST_REGION : WIDEST_WITHOUT_THREADS;
    const int32_t widest =
        how->look ? (int32_t)sward_clamp(
                        (SWARD_PAGE_SIDE - SWARD_GUTTER) / (how->density * SWARD_CHUNK), 1, most)
                  : most;
    e->has_begun = true;
    e->total = 1;
    for (size_t i = 0; i < 3; i++) {
        e->counts[i] = divide_up(chunks.end[i] - chunks.low[i], widest);
        e->total *= (size_t)e->counts[i];
    }
    const sward_baking baking = {how->look, how->options, how->density, how->tasks};
    return !how->look || (e->baker = sward_ground_baker_create(&baking, e->model)) != NULL;
}

static sward_block chunks_of(const sward_ground_exporter *e, size_t index) {
    const sward_block all = sward_part_chunks(&e->how.part);
    const sward_cell cell =
        sward_block_at((sward_block){{0, 0, 0}, {e->counts[0], e->counts[1], e->counts[2]}}, index);
    const int64_t at[3] = {cell.x, cell.y, cell.z};
    sward_block own;
    for (size_t i = 0; i < 3; i++) {
        own.low[i] = all.low[i] + (int32_t)(at[i] * (all.end[i] - all.low[i]) / e->counts[i]);
        own.end[i] = all.low[i] + (int32_t)((at[i] + 1) * (all.end[i] - all.low[i]) / e->counts[i]);
    }
    return own;
}

static void prepare(void *work, size_t index) {
    sward_ground_exporter *e = work;
    struct sward_prepared_region *p = &e->prepared[index];
    p->failed =
        !sward_region_mesh(&e->how.part, chunks_of(e, e->done + index), e->how.light, &p->region) ||
        (p->region.indices.count &&
         (!sward_region_simplify(&p->region, &e->how.simplifying, &p->indices) ||
          (e->how.look && !sward_charts_make(&p->region, &p->indices, &p->charts))));
}

static void release(struct sward_prepared_region *p) {
    sward_region_destroy(&p->region);
    sward_free(p->indices.items);
    sward_free(p->charts.items);
    *p = (struct sward_prepared_region){0};
}

/* Plants */

static int compare_ranges(const void *first, const void *second) {
    const sward_placed_plant *both[2] = {first, second};
    uint64_t ranks[2];
    for (size_t i = 0; i < 2; i++) {
        const sward_cell at = both[i]->corner;
        const sward_plant *plant = &both[i]->plant;
        const uint64_t place =
            sward_mix_key(sward_mix_key((uint32_t)at.x, (uint32_t)at.z),
                          (uint64_t)plant->position[0] << 32 | (uint64_t)plant->position[2] << 16 |
                              plant->random);
        ranks[i] = (uint64_t)plant->range << 56 | place >> 8;
    }
    return (ranks[0] < ranks[1]) - (ranks[0] > ranks[1]);
}

static bool keep_plants(sward_ground_exporter *e, const sward_region *region) {
    for (const sward_plants *all = region->plants.items; all < SWARD_END(region->plants); all++) {
        e->plants_found += all->count;
        for (size_t i = 0; i < all->count; i++)
            if (!SWARD_PUSH(e->plants, (sward_placed_plant){all->items[i], all->corner}))
                return false;
    }
    if (e->plants.count > e->how.most_plants) {
        qsort(e->plants.items, e->plants.count, sizeof *e->plants.items, compare_ranges);
        e->plants.count = e->how.most_plants;
    }
    return true;
}

/* Meshes with no textures */

static bool add_bare(sward_ground_exporter *e, const sward_surface_mesh *mesh) {
    sward_primitive p = {.indices =
                             sward_alloc_copy(mesh->indices, mesh->index_count, sizeof *p.indices),
                         .vertex_count = mesh->vertex_count,
                         .index_count = mesh->index_count};
    float *positions = p.indices ? sward_primitive_add(&p, SWARD_POSITION) : NULL;
    for (size_t i = 0; positions && i < 3 * p.vertex_count; i++)
        positions[i] = mesh->vertices[i / 3].position[i % 3];
    const bool added =
        positions && sward_world_mesh_place(e->model, e->how.options, mesh->corner, &p);
    sward_primitive_destroy(&p);
    return added;
}

static bool add_plain(sward_ground_exporter *e, struct sward_prepared_region *p) {
    uint32_t *numbers = sward_alloc(p->region.vertices.count, sizeof *numbers); /* plus 1 */
    SWARD_ARRAY(sward_voxel_vertex) used = {0};
    bool added = numbers != NULL;
    for (uint32_t *index = p->indices.items; added && index < SWARD_END(p->indices); index++) {
        added = numbers[*index] || SWARD_PUSH(used, p->region.vertices.items[*index]);
        numbers[*index] = numbers[*index] ? numbers[*index] : (uint32_t)used.count;
        *index = numbers[*index] - 1;
    }
    const sward_surface_mesh mesh = {used.items, p->indices.items, used.count, p->indices.count,
                                     p->region.corner};
    added = added && (!used.count ||
                      (e->how.is_bare ? add_bare(e, &mesh)
                                      : sward_world_mesh_add(e->model, e->how.options, &mesh)));
    sward_free(used.items);
    sward_free(numbers);
    return added;
}

/* Steps */

static bool work_on(sward_ground_exporter *e, struct sward_prepared_region *p) {
    bool is_done = true;
    if (!e->is_baking && (p->failed || !keep_plants(e, &p->region)))
        return false;
    if (!e->is_baking && e->baker)
        sward_ground_baker_begin(e->baker, &p->region, &p->indices, &p->charts);
    const bool worked = e->baker ? sward_ground_baker_step(e->baker, &is_done) : add_plain(e, p);
    e->is_baking = !is_done;
    if (is_done) {
        release(p);
        e->done++;
    }
    return worked;
}

bool sward_ground_export_step(sward_ground_exporter *e, bool *is_done) {
    *is_done = false;
    if (!e->has_begun)
        return begin(e);
    if (e->done < e->end_prepared)
        return work_on(e, &e->prepared[e->done - e->first_prepared]);
    if (e->done == e->total) {
        *is_done = true;
        return !e->baker || sward_ground_baker_step(e->baker, is_done);
    }
    const size_t count =
        (size_t)sward_clamp(sward_min((double)e->how.workers, (double)(e->total - e->done)), 1,
                            SWARD_MOST_REGIONS_AT_ONCE);
    sward_tasks_run(e->how.tasks, prepare, e, count);
    e->first_prepared = e->done;
    e->end_prepared = e->done + count;
    return true;
}

void sward_ground_exporter_destroy(sward_ground_exporter *e) {
    for (size_t i = 0; i < SWARD_MOST_REGIONS_AT_ONCE; i++)
        release(&e->prepared[i]);
    sward_ground_baker_destroy(e->baker);
    sward_free(e->plants.items);
    *e = (sward_ground_exporter){0};
}
