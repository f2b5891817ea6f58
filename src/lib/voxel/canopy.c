#include "lib/voxel/canopy.h"

#include "lib/base/scalar.h"
#include "lib/voxel/seeds.h"

enum { COARSEST = 3, STRIPS = 64 };

typedef struct ball {
    sward_vec3 centre; /* in voxels from the corner */
    float radius;
    uint32_t next; /* in its strip */
} ball;

static const struct {
    sward_species species;
    float height, radius;
} crowns[] = {{SWARD_BROADLEAF, 6.8F, 4.9F}, {SWARD_CONIFER, 4, 3.8F},
              {SWARD_CONIFER, 8, 2.6F},      {SWARD_CACTUS, 0.8F, 1},
              {SWARD_CACTUS, 2.8F, 1.1F},    {SWARD_CACTUS, 4.8F, 1.1F}};

typedef struct canopy {
    const sward_scatter_plan *plan;
    const sward_volume *volume;
    sward_cell chunk;
    const sward_plants *plants;
    float cell;      /* voxels */
    sward_vec3 sun;  /* raised, so that no shadow is longer than the reach */
    sward_vec3 side; /* level, and square to the sun */
    SWARD_ARRAY(ball) balls;

    /* A ball shades only what lies in the strips that it does, which run towards the sun. */
    uint32_t first[STRIPS];
} canopy;

/* Finding the trees */

static uint8_t voxel_at(const sward_volume *volume, sward_cell at, uint8_t *material) {
    if (at.x < 0 || at.y < 0 || at.z < 0)
        return 0;
    const sward_chunk *chunk = sward_volume_chunk(
        volume, (sward_cell){at.x / SWARD_CHUNK, at.y / SWARD_CHUNK, at.z / SWARD_CHUNK});
    const size_t index =
        sward_voxel_index(at.x % SWARD_CHUNK, at.y % SWARD_CHUNK, at.z % SWARD_CHUNK);
    *material = chunk->voxels ? chunk->voxels->material[index] : chunk->material;
    return chunk->voxels ? chunk->voxels->density[index] : chunk->density;
}

static float up_at(const sward_volume *volume, sward_vec3 p) {
    float slopes[3];
    for (size_t axis = 0; axis < 3; axis++) {
        float ends[2][3] = {{p.x, p.y, p.z}, {p.x, p.y, p.z}};
        ends[0][axis] -= 1;
        ends[1][axis] += 1;
        slopes[axis] =
            sward_volume_clearance(volume, ends[1]) - sward_volume_clearance(volume, ends[0]);
    }
    return sward_vec3_unit(sward_vec3_of(slopes)).y;
}

/* The highest ground under a seed whose tree could shade the chunk, in voxels from the corner. */
static bool find_site(const canopy *c, const sward_seed *seed, sward_vec3 *root, sward_site *site) {
    const sward_vec3 corner = {(float)(c->chunk.x * SWARD_CHUNK), (float)(c->chunk.y * SWARD_CHUNK),
                               (float)(c->chunk.z * SWARD_CHUNK)};
    *root = (sward_vec3){(float)seed->x / SWARD_SEED_STEPS, 0, (float)seed->z / SWARD_SEED_STEPS};
    sward_vec3 p = sward_vec3_add(corner, sward_vec3_scale(*root, 1 / c->cell));
    const int32_t margin = (int32_t)(SWARD_CANOPY_REACH / c->cell);
    const int32_t bottom = (int32_t)corner.y - margin;
    sward_cell at = {(int32_t)floorf(p.x + 0.5F), bottom + SWARD_CHUNK + 2 * margin,
                     (int32_t)floorf(p.z + 0.5F)};
    while (at.y >= bottom && voxel_at(c->volume, at, &site->material) >= SWARD_SOLID)
        at.y--;
    while (at.y >= bottom && voxel_at(c->volume, at, &site->material) < SWARD_SOLID)
        at.y--;
    if (at.y < bottom)
        return false;
    p.y = (float)at.y + 0.5F;
    p.y -= sward_clampf(sward_volume_clearance(c->volume, (float[3]){p.x, p.y, p.z}), -1, 1);
    root->y = (p.y - corner.y) * c->cell;
    const sward_cell place = c->plants->corner;
    *site = (sward_site){(float)(place.x + (double)root->x),
                         (float)place.y + root->y,
                         (float)(place.z + (double)root->z),
                         up_at(c->volume, p),
                         1,
                         site->material,
                         seed->random};
    return true;
}

/* Of a point in the chunk, or of a ball's edge. */
static int32_t strip_of(const canopy *c, sward_vec3 p, float beyond) {
    const float width = SWARD_CHUNK * c->cell;
    const float across = (p.x - width / 2) * c->side.x + (p.z - width / 2) * c->side.z + beyond;
    return (int32_t)floorf((across / (1.5F * width) + 0.5F) * STRIPS);
}

static bool add_ball(canopy *c, sward_vec3 root, float height, float radius) {
    const float soft = radius + 0.35F * c->cell;
    root.y += height;
    const int32_t last = sward_clampi(strip_of(c, root, soft), -1, STRIPS - 1);
    for (int32_t i = sward_clampi(strip_of(c, root, -soft), 0, STRIPS); i <= last; i++) {
        if (!SWARD_PUSH(c->balls, (ball){root, soft, c->first[i]}))
            return false;
        c->first[i] = (uint32_t)c->balls.count - 1;
    }
    return true;
}

static bool add_tree(canopy *c, const sward_seed *seed) {
    sward_vec3 root;
    sward_site site = {0};
    if (!find_site(c, seed, &root, &site))
        return true;
    const sward_growth tree = sward_habitat_grow(c->plan, SWARD_LAYER_TREES, &site);
    for (size_t i = 0; i < SWARD_COUNT(crowns); i++)
        if (crowns[i].species == tree.species &&
            !add_ball(c, root, crowns[i].height * tree.size, crowns[i].radius * tree.size))
            return false;
    return true;
}

/* Shading */

/* Scales the sun and the sky that are seen from a point. */
static void shade(const canopy *c, sward_vec3 p, uint8_t *sun, uint8_t *sky) {
    const float OPACITY = 0.78F, SKY_HIDDEN = 0.2F;
    const float strength = c->plants->level == COARSEST ? 0.6F : 1;
    float light = 1;
    float open = 1;
    for (uint32_t i = c->first[sward_clampi(strip_of(c, p, 0), 0, STRIPS - 1)]; i != SWARD_NONE;
         i = c->balls.items[i].next) {
        const ball *b = &c->balls.items[i];
        const sward_vec3 way = sward_vec3_sub(b->centre, p);
        const float range = sward_vec3_dot(way, way);
        if (way.y <= 0 || range > SWARD_CANOPY_REACH * SWARD_CANOPY_REACH)
            continue;
        const float size = b->radius * b->radius;
        const float ahead = sward_vec3_dot(way, c->sun);
        if (ahead > 0)
            light *= 1 - OPACITY * sward_ease(1, 0.4F, (range - ahead * ahead) / size);
        open *= 1 - SKY_HIDDEN * sward_ease(1, 0, (range - way.y * way.y) / size);
    }
    *sun = (uint8_t)((float)*sun * sward_mix(1, light, strength) + 0.5F);
    *sky = (uint8_t)((float)*sky * sward_mix(1, open, strength) + 0.5F);
}

static void shade_all(const canopy *c, sward_chunk_mesh *mesh, sward_plants *plants) {
    const float CROWN = 9; /* the height at which a tree takes its own light */
    const float step = c->cell / SWARD_POSITION_STEPS;
    for (sward_packed_vertex *v = mesh->vertices.items; v < SWARD_END(mesh->vertices); v++)
        shade(c, (sward_vec3){step * v->position[0], step * v->position[1], step * v->position[2]},
              &v->sun, &v->sky);
    for (sward_plant *plant = plants->items; plant < SWARD_END(*plants); plant++) {
        sward_vec3 p = sward_plant_root(plants, plant);
        if (plant->species == SWARD_BROADLEAF || plant->species == SWARD_CONIFER)
            p.y += CROWN * (float)plant->size / 128;
        shade(c, p, &plant->sun, &plant->sky);
        plants->key = sward_mix_key(plants->key, (uint32_t)(plant->sun << 8 | plant->sky));
    }
}

bool sward_canopy_shade(const sward_scatter_plan *plan, const sward_volume *volume,
                        sward_cell chunk, const float sun[3], sward_chunk_mesh *mesh,
                        sward_plants *plants) {
    const float LOWEST_SUN = 0.62F;
    if (!mesh->vertices.count || plants->level > COARSEST)
        return true;
    const float bearing = atan2f(sun[2], sun[0]);
    const float rise = sward_clampf(sun[1], LOWEST_SUN, 1);
    const float run = sqrtf(1 - rise * rise);
    canopy c = {plan,
                volume,
                chunk,
                plants,
                (float)(1 << plants->level),
                {run * cosf(bearing), rise, run * sinf(bearing)},
                .side = {-sinf(bearing), 0, cosf(bearing)}};
    for (size_t i = 0; i < STRIPS; i++)
        c.first[i] = SWARD_NONE;
    sward_seeds seeds = {0};
    bool made = sward_seeds_sow(plan, SWARD_LAYER_TREES, plants->level, plants->corner,
                                SWARD_CANOPY_REACH, &seeds);
    for (size_t i = 0; made && i < seeds.count; i++)
        made = add_tree(&c, &seeds.items[i]);
    if (made && c.balls.count)
        shade_all(&c, mesh, plants);
    sward_free(seeds.items);
    sward_free(c.balls.items);
    return made;
}
