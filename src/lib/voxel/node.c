#include "lib/voxel/node.h"

#include <math.h>

#include "lib/base/scalar.h"
#include "lib/voxel/canopy.h"
#include "lib/voxel/patch.h"

void sward_node_content_destroy(sward_node_content *content) {
    sward_pieces_destroy(&content->ground);
    sward_plants_destroy(&content->plants);
    sward_free(content->seams);
    sward_free(content->shoals);
    *content = (sward_node_content){0};
}

size_t sward_node_content_bytes(const sward_node_content *content) {
    const sward_seams *seams = content->seams;
    return sward_pieces_bytes(&content->ground) + (content->shoals ? sizeof *content->shoals : 0) +
           content->plants.count * sizeof *content->plants.items +
           (seams ? sizeof *seams + seams->rim_count * sizeof *seams->rim : 0);
}

void sward_node_job_destroy(sward_node_job *job) {
    sward_world_release(&job->world);
    sward_chunk_mesh_destroy(&job->mesh);
    sward_node_content_destroy(&job->content);
}

sward_block sward_node_voxels(int32_t level, sward_cell at) {
    sward_block voxels = sward_block_refine(sward_block_of_chunk(at), level);
    for (size_t i = 0; i < 3; i++)
        voxels.end[i]++;
    return voxels;
}

/* In cells from the chunk's corner. */
static double sea_level_in(const sward_world *world, const sward_node_plan *plan, int32_t level,
                           sward_cell at) {
    return ((double)plan->sea_level - world->origin.y) / (1 << level) - (double)at.y * SWARD_CHUNK;
}

bool sward_node_has_sea(const sward_world *world, const sward_node_plan *plan, int32_t level,
                        sward_cell at) {
    const double height = sea_level_in(world, plan, level, at);
    if (!plan->has_sea || height < 0 || height >= SWARD_CHUNK)
        return false;
    return sward_source_is_endless(world->source) ||
           sward_block_meets(sward_node_voxels(level, at),
                             sward_block_grow(sward_world_extent(world), SWARD_SHOAL_MARGIN));
}

/* Normals */

static int32_t density_at(const sward_volume *volume, const int32_t voxel[3], size_t axis,
                          int32_t step) {
    int32_t at[3] = {voxel[0], voxel[1], voxel[2]};
    uint8_t density = 0;
    uint8_t material = 0;
    at[axis] += step;
    sward_volume_read_row(volume, (sward_cell){at[0], at[1], at[2]}, 1, &density, &material);
    return density;
}

/* Ground that is thin at a coarse level has air behind it too, which turns the mesher's normals
 * aside. There the normal is taken from the air's end of the edge alone. */
static void mend_normal(const sward_daylight *light, sward_packed_vertex *vertex) {
    const sward_volume *volume = &light->stages[0].volume;
    int32_t air[3] = {light->chunk.x, light->chunk.y, light->chunk.z};
    size_t along = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        air[axis] = air[axis] * SWARD_CHUNK + vertex->position[axis] / SWARD_POSITION_STEPS;
        along = vertex->position[axis] % SWARD_POSITION_STEPS ? axis : along;
    }
    const int32_t inward = density_at(volume, air, along, 0) >= SWARD_SOLID ? -1 : 1;
    air[along] += inward < 0;
    const int32_t solid = density_at(volume, air, along, inward);
    const int32_t deeper = density_at(volume, air, along, 2 * inward);
    if (deeper == UINT8_MAX || 2 * (deeper - solid) >= solid - density_at(volume, air, along, 0))
        return;
    float fall[3];
    for (size_t axis = 0; axis < 3; axis++)
        fall[axis] = (float)(density_at(volume, air, axis, -1) - density_at(volume, air, axis, 1));
    const float length = sqrtf(fall[0] * fall[0] + fall[1] * fall[1] + fall[2] * fall[2]);
    for (size_t axis = 0; fall[along] * (float)inward < 0 && axis < 3; axis++)
        vertex->normal[axis] = (int8_t)lrintf(INT8_MAX * fall[axis] / length);
}

/* The job */

static bool remesh(sward_node_job *job, const sward_daylight *light, sward_mesher *mesher) {
    const bool is_whole = !job->mesh.vertices.count || sward_chunk_mesh_is_worn(&job->mesh) ||
                          sward_block_count(job->cells) == SWARD_CHUNK_VOXELS;
    sward_chunk_mesh patch = {0};
    sward_chunk_mesh *fresh = is_whole ? &job->mesh : &patch;
    bool made = sward_mesher_run_cells(mesher, &light->stages[0].volume, light->chunk,
                                       is_whole ? SWARD_ALL_CELLS : job->cells, fresh, NULL);
    for (size_t i = 0; job->level && i < fresh->vertices.count; i++)
        mend_normal(light, &fresh->vertices.items[i]);
    if (sward_has_sun(light->sun))
        sward_daylight_bake(light, fresh);
    made = made && (is_whole || sward_chunk_mesh_patch(&job->mesh, job->cells, &patch));
    sward_chunk_mesh_destroy(&patch);
    return made;
}

static bool sound(sward_node_job *job, const sward_node_plan *plan, const sward_daylight *light) {
    const sward_world *world = &job->world;
    const sward_block own = sward_node_voxels(job->level, job->at);
    const sward_block extent = sward_block_move(
        sward_world_extent(world), (sward_cell){-own.low[0], -own.low[1], -own.low[2]});
    job->content.shoals = sward_alloc_raw(1, sizeof *job->content.shoals);
    if (job->content.shoals)
        sward_shoals_sound(light, (float)sea_level_in(world, plan, job->level, job->at),
                           sward_source_is_endless(world->source) ? NULL : &extent,
                           job->content.shoals);
    return job->content.shoals != NULL;
}

/* The mesh that is kept for patching must stay free of the trees' shade. */
static bool plant_and_cut(sward_node_job *job, const sward_node_plan *plan,
                          const sward_cutting *how) {
    const sward_block own =
        sward_block_move(sward_node_voxels(job->level, job->at), job->world.origin);
    sward_plants *plants = &job->content.plants;
    sward_chunk_mesh shaded = job->mesh;
    shaded.vertices.items = sward_alloc_copy(job->mesh.vertices.items, job->mesh.vertices.count,
                                             sizeof *job->mesh.vertices.items);
    const bool made =
        shaded.vertices.items &&
        sward_scatter(&plan->plants, &shaded, job->level,
                      (sward_cell){own.low[0], own.low[1], own.low[2]}, plants) &&
        sward_canopy_shade(&plan->plants, how->volume, how->chunk, plan->sun, &shaded, plants) &&
        sward_pieces_cut(&shaded, how, &job->content.ground);
    sward_free(shaded.vertices.items);
    return made;
}

static bool build(sward_node_job *job, const sward_node_plan *plan, const sward_daylight *light,
                  sward_mesher *mesher) {
    const sward_world *world = &job->world;
    const sward_volume *volume = &light->stages[0].volume;
    const int32_t floor =
        world->source ? world->source->floor - world->origin.y : sward_world_extent(world).low[1];
    const sward_cutting how = {&plan->sorting, job->level,
                               sward_shift_down(floor, job->level) - job->at.y * SWARD_CHUNK,
                               volume, light->chunk};
    if (!remesh(job, light, mesher) || !plant_and_cut(job, plan, &how))
        return false;
    const int32_t corner[3] = {light->chunk.x * SWARD_CHUNK, light->chunk.y * SWARD_CHUNK,
                               light->chunk.z * SWARD_CHUNK};
    const bool has_ground =
        job->mesh.vertices.count || density_at(volume, corner, 0, 0) >= SWARD_SOLID;
    if (has_ground && !(job->content.seams = sward_seams_create(volume, light->chunk, &job->mesh)))
        return false;
    return !sward_node_has_sea(world, plan, job->level, job->at) || sound(job, plan, light);
}

/* Most chunks that might have had surface turn out to be plain air, and need no light. */
static bool is_air(sward_node_job *job, sward_chunk_cache *cache) {
    bool is_so = true;
    for (int32_t i = 0; is_so && i < 8; i++) {
        const sward_cell at = {job->at.x + (i & 1), job->at.y + (i >> 1 & 1), job->at.z + (i >> 2)};
        sward_chunk chunk;
        job->failed |= !sward_sample_chunk(cache, &job->world, job->level, at, &chunk);
        is_so = !chunk.voxels && chunk.density < SWARD_SOLID;
        sward_chunk_release(chunk);
    }
    return is_so;
}

void sward_node_job_run(sward_node_job *job, const sward_node_plan *plan, sward_chunk_cache *cache,
                        sward_mesher *mesher) {
    sward_daylight light = {0};
    const bool is_empty =
        !sward_node_has_sea(&job->world, plan, job->level, job->at) && is_air(job, cache);
    job->failed |= !is_empty && !(sward_daylight_gather(cache, &job->world, job->level, job->at,
                                                        plan->sun, &light) &&
                                  build(job, plan, &light, mesher));
    sward_daylight_destroy(&light);
    if (is_empty || job->failed || !job->keeps_mesh)
        sward_chunk_mesh_destroy(&job->mesh);
}
