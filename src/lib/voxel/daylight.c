/* Vertices are lit a group at a time, each in a lane of its own, so that the steps of one ray need
 * not wait for each other. */
#include "lib/voxel/daylight.h"

#include <math.h>

#include "lib/base/scalar.h"
#include "lib/voxel/clearances.h"

#define SHADOW_SPREAD 0.06F  /* the penumbra's half width, a voxel travelled */
#define WIDEST_PENUMBRA 3.0F /* the volume knows no greater clearance than 4 */
#define LIFT 0.7F            /* off the surface, so that it does not shade itself */
#define GRAZING 0.75F        /* a stride may end this far past a thin wall */
#define TURNED_AWAY (-0.2F)  /* the cosine past which a surface gets no sun */

#define CLOSEST_SKY 0.6F /* cells: nearer than this, a coarse surface would shade itself */

/* How far it looks: for the sun in voxels, and at a chunk's own level in cells; beside that ray in
 * cells; and for the sky in voxels. */
enum { SHADOW_REACH = 1600, NEAR_REACH = 200, SHADOW_MARGIN = 3, SKY_REACH = 24 };
enum { FAR_LEVEL = 3, LANES = SWARD_CLEARANCES };

/* Gathering */

typedef struct sweep {
    sward_block lit; /* in the stage's cells */
    const float *sun;
    float from, to;
    sward_block chunks; /* that are wanted, whether or not they are in the way */
} sweep;

static int32_t level_of(int32_t level, size_t stage) {
    return stage && level < FAR_LEVEL ? FAR_LEVEL : level;
}

static sweep sweep_of(int32_t level, sward_cell chunk, const float sun[3], size_t stage) {
    const int32_t own = level_of(level, stage);
    const float cell = (float)(1 << own);
    const float near = fminf((float)NEAR_REACH * (float)(1 << level), SHADOW_REACH);
    const sward_block lit = sward_block_coarsen(sward_block_of_chunk(chunk), own - level);
    return (sweep){sward_block_grow(lit, SHADOW_MARGIN), sun, stage ? near / cell : 1,
                   (stage ? SHADOW_REACH : near) / cell,
                   stage ? (sward_block){.low = {0}}
                         : sward_block_grow(sward_block_of_cell(chunk), 1)};
}

static bool is_swept(const void *user, sward_cell at) {
    const sweep *s = user;
    return sward_block_meets(s->chunks, sward_block_of_cell(at)) ||
           sward_block_sweeps(s->lit, s->sun, s->from, s->to, sward_block_of_chunk(at));
}

static sward_block swept_at(const sweep *s, float distance) {
    const sward_cell by = {(int32_t)(s->sun[0] * distance), (int32_t)(s->sun[1] * distance),
                           (int32_t)(s->sun[2] * distance)};
    return sward_block_coarsen(sward_block_grow(sward_block_move(s->lit, by), 1), SWARD_CHUNK_BITS);
}

/* Above the highest chunk that has any ground, nothing casts a shadow. */
static float find_ceiling(const sward_volume *volume) {
    int32_t top = 0;
    for (size_t i = 0; i < sward_volume_chunk_count(volume); i++) {
        const int32_t above = sward_volume_chunk_at(volume, i).y + 1;
        top = (volume->chunks[i].voxels || volume->chunks[i].density) && above > top ? above : top;
    }
    return (float)(top * SWARD_CHUNK + 1);
}

static bool gather_stage(sward_chunk_cache *cache, const sward_world *world, int32_t level,
                         sward_cell chunk, size_t index, sward_daylight *light) {
    const int32_t own = level_of(level, index);
    const int32_t top = sward_shift_down(sward_world_extent(world).end[1], own) + 2 * SHADOW_MARGIN;
    sweep s = sweep_of(level, chunk, light->sun, index);
    s.to = fminf(s.to, (float)(top - s.lit.low[1]) / fmaxf(light->sun[1], 1e-3F));
    s.to = sward_has_sun(light->sun) ? s.to : s.from;
    const sward_block chunks =
        s.from < s.to
            ? sward_block_join(s.chunks, sward_block_join(swept_at(&s, s.from), swept_at(&s, s.to)))
            : s.chunks;
    sward_light_stage *stage = &light->stages[index];
    *stage =
        (sward_light_stage){.scale = light->cell / (float)(1 << own),
                            .from = s.from,
                            .to = s.to,
                            .widest_penumbra = fmaxf(WIDEST_PENUMBRA / (float)(1 << own), LIFT)};
    const int32_t at[3] = {chunk.x, chunk.y, chunk.z};
    for (size_t i = 0; i < 3; i++)
        stage->offset[i] = (float)(((double)at[i] * stage->scale - chunks.low[i]) * SWARD_CHUNK);
    if (!index)
        light->chunk =
            (sward_cell){chunk.x - chunks.low[0], chunk.y - chunks.low[1], chunk.z - chunks.low[2]};
    if (sward_block_is_empty(chunks))
        return true;
    const bool gathered =
        sward_sample_chunks(cache, world, own, chunks, is_swept, &s, &stage->volume);
    stage->ceiling =
        fminf(find_ceiling(&stage->volume), (float)(top - chunks.low[1] * SWARD_CHUNK));
    return gathered;
}

bool sward_daylight_gather(sward_chunk_cache *cache, const sward_world *world, int32_t level,
                           sward_cell chunk, const float sun[3], sward_daylight *light) {
    *light = (sward_daylight){.sun = {sun[0], sun[1], sun[2]}, .cell = (float)(1 << level)};
    return gather_stage(cache, world, level, chunk, 0, light) &&
           gather_stage(cache, world, level, chunk, 1, light);
}

void sward_daylight_destroy(sward_daylight *light) {
    for (size_t i = 0; i < SWARD_COUNT(light->stages); i++)
        sward_volume_destroy(&light->stages[i].volume);
}

/* At a coarse level, an edit moves the densities for some cells round it. */
bool sward_daylight_depends(int32_t level, sward_cell chunk, const float sun[3],
                            sward_block voxels) {
    enum { SPREAD = 5 };
    for (size_t stage = 0; stage < 2; stage++) {
        const int32_t own = level_of(level, stage);
        const sward_block cells =
            sward_block_grow(sward_block_coarsen(voxels, own), own ? SPREAD : 0);
        const sweep s = sweep_of(level, chunk, sun, stage);
        if ((s.from < s.to && sward_block_sweeps(s.lit, sun, s.from, s.to, cells)) ||
            (!stage && sward_block_meets(sward_block_grow(s.lit, SKY_REACH >> level), cells)))
            return true;
    }
    return false;
}

/* Marching */

typedef struct group {
    float points[3][LANES], normals[3][LANES];
    float sun[LANES], sky[LANES];
} group;

/* Unlike sward_clampf(), these leave no branch in the way of SIMD. */
static inline float smaller(float a, float b) {
    return a < b ? a : b;
}

static inline float larger(float a, float b) {
    return a > b ? a : b;
}

/* Rounds to 1/4096, so that sums of places are exact, whichever chunk they count from. */
static inline float snap(float value) {
    const float shifted = value + 3072;
    return shifted - 3072;
}

/* A ray to the sun keeps the least clearance that it has met, in penumbras: from -1 to 1. A thin
 * wall has too little depth for that, so one that dives at a surface is taken to go on into it.
 * `dive` is the clearance that it has lost, a voxel travelled. */
static inline float least_after(float least, float distance, float clearance, float dive,
                                float widest) {
    const float penumbra = smaller(larger(distance * SHADOW_SPREAD, LIFT), widest);
    const float contact = smaller(larger(2 * (GRAZING - clearance), 0), 1);
    return smaller(clearance / penumbra - contact * larger(3 * dive - 0.6F, 0), least);
}

static inline float stride_for(float clearance) {
    return larger(1.25F * clearance, 1);
}

static inline int32_t goes_on(float least, float distance, float reach, float height,
                              float ceiling) {
    return (least > -1) & (distance < reach) & (height < ceiling);
}

float sward_sun_seen(const sward_daylight *light, const float point[3]) {
    float least = 1;
    for (const sward_light_stage *s = light->stages; s < light->stages + 2; s++) {
        float before = LIFT;
        for (float distance = s->from;; distance += stride_for(before)) {
            float at[3];
            for (size_t i = 0; i < 3; i++)
                at[i] = point[i] * s->scale + s->offset[i] + snap(light->sun[i] * distance);
            if (!goes_on(least, distance, s->to, at[1], s->ceiling))
                break;
            const float clearance = sward_volume_clearance(&s->volume, at);
            least = least_after(least, distance, clearance,
                                (before - clearance) / stride_for(before), s->widest_penumbra);
            before = clearance;
        }
    }
    return sward_ease(-1, 1, least);
}

/* A stage of sward_sun_seen() in each lane. A ray that has ended meets only open air, which
 * changes nothing. */
static void march(const group *g, const sward_light_stage *stage, const float direction[3],
                  float *restrict least) {
    const sward_light_stage s = *stage;
    const float sun[3] = {direction[0], direction[1], direction[2]};
    sward_clearances rays;
    float distance[LANES];
    float before[LANES];
    for (size_t i = 0; i < LANES; i++) {
        distance[i] = s.from;
        before[i] = LIFT;
        rays.is_wanted[i] = true;
    }
    for (;;) {
        for (size_t axis = 0; axis < 3; axis++)
            for (size_t i = 0; i < LANES; i++)
                rays.points[axis][i] =
                    g->points[axis][i] * s.scale + s.offset[axis] + snap(sun[axis] * distance[i]);
        int32_t any_goes_on = false;
        for (size_t i = 0; i < LANES; i++) {
            rays.is_wanted[i] &= goes_on(least[i], distance[i], s.to, rays.points[1][i], s.ceiling);
            any_goes_on |= rays.is_wanted[i];
        }
        if (!any_goes_on)
            break;
        sward_clearances_take(&rays, &stage->volume);
        for (size_t i = 0; i < LANES; i++)
            least[i] = least_after(least[i], distance[i], rays.clearances[i],
                                   (before[i] - rays.clearances[i]) / stride_for(before[i]),
                                   s.widest_penumbra);
        for (size_t i = 0; i < LANES; i++) {
            before[i] = rays.clearances[i];
            distance[i] += stride_for(before[i]);
        }
    }
}

static void find_sun(group *g, const sward_daylight *light) {
    const float *sun = light->sun;
    float least[LANES];
    for (size_t i = 0; i < LANES; i++) {
        const float facing =
            g->normals[0][i] * sun[0] + g->normals[1][i] * sun[1] + g->normals[2][i] * sun[2];
        least[i] = facing > TURNED_AWAY ? 1 : -1;
    }
    for (size_t i = 0; i < SWARD_COUNT(light->stages); i++)
        march(g, &light->stages[i], sun, least);
    for (size_t i = 0; i < LANES; i++)
        g->sun[i] = sward_ease(-1, 1, least[i]);
}

/* Adds how open a cone is that leans from each normal towards `lean`. */
static void add_sky_cone(group *g, const sward_daylight *light, const float lean[3]) {
    static const float distances[] = {2.5F, 7, 15};
    sward_clearances rays;
    float open[LANES];
    for (size_t i = 0; i < LANES; i++) {
        open[i] = 1;
        rays.is_wanted[i] = true;
    }
    for (size_t k = 0; k < SWARD_COUNT(distances); k++) {
        const float distance = larger(distances[k] / light->cell, CLOSEST_SKY);
        const float width = smaller(0.4F * distances[k], WIDEST_PENUMBRA) * distance / distances[k];
        const float lift = LIFT * (distance / distances[k] - 1);
        if (k + 1 < SWARD_COUNT(distances) && distances[k + 1] < CLOSEST_SKY * light->cell)
            continue;
        for (size_t axis = 0; axis < 3; axis++)
            for (size_t i = 0; i < LANES; i++)
                rays.points[axis][i] = g->points[axis][i] + light->stages[0].offset[axis] +
                                       snap(lift * g->normals[axis][i] +
                                            0.7F * (lean[axis] + g->normals[axis][i]) * distance);
        sward_clearances_take(&rays, &light->stages[0].volume);
        for (size_t i = 0; i < LANES; i++)
            open[i] = smaller(larger(0.5F + 0.5F * rays.clearances[i] / width, 0), open[i]);
    }
    for (size_t i = 0; i < LANES; i++)
        g->sky[i] += open[i];
}

static void find_sky(group *g, const sward_daylight *light) {
    static const float leans[][3] = {{0, 1, 0},
                                     {0.95F, 0.3F, 0},
                                     {0.29F, 0.3F, 0.9F},
                                     {-0.77F, 0.3F, 0.56F},
                                     {-0.77F, 0.3F, -0.56F},
                                     {0.29F, 0.3F, -0.9F}};
    const size_t cones = SWARD_COUNT(leans);
    for (size_t cone = 0; cone < cones; cone++)
        add_sky_cone(g, light, leans[cone]);
    for (size_t i = 0; i < LANES; i++)
        g->sky[i] /= (float)cones;
}

/* Spare lanes repeat the last vertex. */
static group group_of(const sward_packed_vertex *vertices, size_t count) {
    group g = {0};
    for (size_t i = 0; i < LANES; i++) {
        const sward_packed_vertex *vertex = &vertices[i < count ? i : count - 1];
        for (size_t axis = 0; axis < 3; axis++) {
            g.normals[axis][i] = (float)vertex->normal[axis] / INT8_MAX;
            g.points[axis][i] = (float)vertex->position[axis] / SWARD_POSITION_STEPS +
                                snap(LIFT * g.normals[axis][i]);
        }
    }
    return g;
}

static uint8_t to_byte(float share) {
    return (uint8_t)lrintf(share * UINT8_MAX);
}

void sward_daylight_bake(const sward_daylight *light, sward_chunk_mesh *mesh) {
    for (size_t first = 0; first < mesh->vertices.count; first += LANES) {
        sward_packed_vertex *vertices = mesh->vertices.items + first;
        const size_t left = mesh->vertices.count - first;
        const size_t count = left < LANES ? left : LANES;
        group g = group_of(vertices, count);
        find_sun(&g, light);
        find_sky(&g, light);
        for (size_t i = 0; i < count; i++) {
            vertices[i].sun = to_byte(g.sun[i]);
            vertices[i].sky = to_byte(g.sky[i]);
        }
    }
}
