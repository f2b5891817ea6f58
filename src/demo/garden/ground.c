/* The floating island: its lawn, the verge that hangs over its edge, the earth, and the path. */
#include "demo/garden/builder.h"
#include "lib/base/noise.h"

#define ISLAND_HALF_WIDTH 2.15F
#define ISLAND_HALF_DEPTH 1.16F
#define ISLAND_DEPTH 0.66F
#define LAWN_REPEAT 1.1F
#define PAVING_REPEAT 0.9F

enum { VERGE_REPEATS = 7, EARTH_REPEATS = 10, RIM_SIDES = 72, VERGE_ROWS = 3, ROCKS = 11 };

typedef struct flagstone {
    float x, z, x_radius, z_radius;
} flagstone;

static const flagstone flagstones[] = {
    {0.32F, -0.92F, 0.26F, 0.14F}, {0.32F, -0.55F, 0.34F, 0.2F}, {0.14F, -0.17F, 0.21F, 0.15F},
    {0.53F, -0.16F, 0.15F, 0.15F}, {0.32F, 0.19F, 0.27F, 0.17F}, {-0.08F, 0.2F, 0.11F, 0.12F},
    {-0.03F, 0.54F, 0.23F, 0.17F}, {0.38F, 0.54F, 0.15F, 0.14F}, {0.05F, 0.9F, 0.24F, 0.15F},
    {-0.37F, 0.84F, 0.15F, 0.14F}};

sward_vec3 garden_lawn_at(float x, float z) {
    const float squareness = 0.55F * x * x * z * z;
    const float swell = 1 + squareness + 0.085F * sward_noise2(2.1F * x, 1.6F * z, 0, 0, 3);
    return (sward_vec3){ISLAND_HALF_WIDTH * swell * x, -0.03F * sward_ease(0.8F, 1, x * x + z * z),
                        ISLAND_HALF_DEPTH * swell * z};
}

bool garden_is_paved(sward_vec3 point) {
    for (size_t i = 0; i < SWARD_COUNT(flagstones); i++) {
        const flagstone *f = &flagstones[i];
        if (hypotf((point.x - f->x) / f->x_radius, (point.z - f->z) / f->z_radius) < 1.3F)
            return true;
    }
    return false;
}

/* A square grid drawn in to a disc, so that shadows are as sharp at the edge as in the middle. */
static sward_sheet_vertex lawn_at(const void *user, float across, float down) {
    (void)user;
    const float x = 2 * across - 1;
    const float z = 2 * down - 1;
    const sward_vec3 at = garden_lawn_at(x * sqrtf(1 - z * z / 2), z * sqrtf(1 - x * x / 2));
    return (sward_sheet_vertex){at, GARDEN_GRASS_NORMAL, {at.x / LAWN_REPEAT, at.z / LAWN_REPEAT}};
}

static sward_vec3 rim_at(float round) {
    const sward_vec3 out = sward_sheet_round(round);
    return garden_lawn_at(out.x, out.z);
}

/* The terrain scene's own grass border, stood on end, with its crease on the lawn's edge. */
static sward_sheet_vertex verge_at(const void *user, float across, float down) {
    static const float profile[][3] = {/* outwards, up, and v */
                                       {-0.01F, 0.18F, 0.02F},
                                       {0.004F, 0.03F, 0.39F},
                                       {0.04F, -0.05F, 0.52F},
                                       {0.05F, -0.19F, 0.74F}};
    const bool is_inside = *(const bool *)user;
    const float round = is_inside ? 1 - across : across;
    const float *row = profile[lrintf(down * VERGE_ROWS)];
    const sward_vec3 out = sward_sheet_round(round);
    return (sward_sheet_vertex){
        sward_vec3_add(rim_at(round), (sward_vec3){row[0] * out.x, row[1], row[0] * out.z}),
        sward_vec3_add(GARDEN_GRASS_NORMAL, sward_vec3_scale(out, 0.8F * down * down)),
        {VERGE_REPEATS * round, row[2]}};
}

/* Sheer at first, and then drawn in to a lumpy keel. */
static sward_vec3 earth_point(float across, float down) {
    const sward_vec3 rim = rim_at(across);
    const float reach = 1 - 0.06F * down - 0.94F * down * down * down * down;
    const sward_vec3 at = {reach * rim.x, -0.03F - ISLAND_DEPTH * down * (2 - down), reach * rim.z};
    const float lump =
        sward_ease(0, 0.4F, down) * sward_noise3(2.6F * at.x, 2 * at.y, 2.6F * at.z, 5);
    return (sward_vec3){at.x * (0.99F + 0.03F * lump), at.y * (1 + 0.17F * lump),
                        at.z * (0.99F + 0.07F * lump)};
}

static sward_sheet_vertex earth_at(const void *user, float across, float down) {
    (void)user;
    return (sward_sheet_vertex){earth_point(across, down),
                                .uv = {EARTH_REPEATS * across, 1.1F * down + 1.1F * powf(down, 4)}};
}

static sward_sheet_vertex flagstone_at(const void *user, float across, float down) {
    static const float profile[][3] = {/* radius, height, and the normal's lean */
                                       {0, 0.035F, 0},
                                       {0.5F, 0.035F, 0},
                                       {0.9F, 0.033F, 0.1F},
                                       {1, 0.02F, 1},
                                       {1.03F, -0.03F, 3}};
    const flagstone *f = user;
    const size_t rings = SWARD_COUNT(profile) - 1;
    const float *ring = profile[lrintf(down * (float)rings)];
    const sward_vec3 out = sward_sheet_round(across);
    const float squared = powf(fmaxf(fabsf(out.x), fabsf(out.z)), -0.45F);
    const float reach =
        ring[0] * squared * (1 + 0.17F * sward_noise2(out.x + 9 * f->x, out.z + 9 * f->z, 0, 0, 8));
    const sward_vec3 at = {f->x + reach * f->x_radius * out.x, ring[1],
                           f->z + reach * f->z_radius * out.z};
    return (sward_sheet_vertex){
        at, {ring[2] * out.x, 1, ring[2] * out.z}, {at.x / PAVING_REPEAT, at.z / PAVING_REPEAT}};
}

static void bury_rocks(garden_builder *b) {
    for (int32_t i = 0; i < ROCKS; i++) {
        const float round = ((float)i + garden_random(b, 0, 0.8F)) / ROCKS;
        const float size = garden_random(b, 0.05F, 0.1F);
        const float tilt = garden_random(b, -25, 25);
        b->place = garden_pose(earth_point(round, garden_random(b, 0.2F, 0.4F)), 360 * round + tilt,
                               tilt, tilt / 2);
        b->tint = (sward_vec3){0.4F, 0.44F, 0.62F};
        garden_add_block(b, (garden_block){{1.4F * size, 0.8F * size, size}, 0.6F * size, -0.15F});
    }
    garden_name(b, "rocks", GARDEN_STONE);
}

void garden_lay_ground(garden_builder *b) {
    static const bool sides[] = {false, true};
    garden_add(b, (sward_sheet){lawn_at, NULL, 56, 30});
    garden_name(b, "lawn", GARDEN_LAWN);
    b->tint = (sward_vec3){0.8F, 0.86F, 0.75F};
    for (size_t i = 0; i < SWARD_COUNT(sides); i++)
        garden_add(b, (sward_sheet){verge_at, &sides[i], RIM_SIDES, VERGE_ROWS});
    garden_name(b, "verge", GARDEN_VERGE);
    b->tint = (sward_vec3){0.72F, 0.72F, 0.8F};
    garden_add(b, (sward_sheet){earth_at, NULL, RIM_SIDES, 8});
    garden_name(b, "earth", GARDEN_EARTH);
    bury_rocks(b);
    for (size_t i = 0; i < SWARD_COUNT(flagstones); i++) {
        b->tint = garden_random_tint(b, 0.2F);
        garden_add(b, (sward_sheet){flagstone_at, &flagstones[i], 16, 4});
    }
    garden_name(b, "path", GARDEN_STONE);
}
