#include "scenes/voxel/plants/stock.h"

#include <string.h>

#include "lib/base/scalar.h"
#include "scenes/voxel/plants/atlas.h"

#define TURN ((float)(2 * SWARD_PI))
#define GOLDEN_ANGLE 2.39996F
#define UP ((sward_vec3){0, 1, 0})
#define HORIZON 1e5F

typedef struct modeller {
    plant_models *all;
    plant_model *model;
    uint32_t random;
    plant_sprite sprite; /* that the latest part wears */
    uint32_t colour;     /* of that part; 0x80 leaves a texel as it is */
} modeller;

static float between(modeller *m, float low, float high) {
    m->random = sward_hash(m->random + 1);
    return sward_mix(low, high, (float)(m->random >> 8) / (1 << 24));
}

static sward_vec3 along(sward_vec3 from, sward_vec3 way, float length) {
    return sward_vec3_add(from, sward_vec3_scale(way, length));
}

static sward_vec3 bearing(float angle) {
    return (sward_vec3){cosf(angle), 0, sinf(angle)};
}

/* Meshing */

static void begin(modeller *m, plant_sprite sprite, plant_facing facing, plant_tint tint,
                  float from, float to) {
    m->sprite = sprite;
    m->colour = tint == TINT_NONE ? 0x808080 : 0xffffff;
    plant_models_add_part(
        m->all, m->model,
        (plant_part){facing, tint, sward_range_class(from), .to = sward_range_class(to)});
}

static void begin_wood(modeller *m, float from, float to) {
    begin(m, SPRITE_BARK, FACING_FIXED, TINT_NONE, from, to);
    m->colour = 0x94765c;
}

static uint32_t add(modeller *m, plant_model_vertex vertex, float x, float y) {
    plant_atlas_uv(m->sprite, x, y, vertex.uv);
    for (size_t c = 0; c < 3; c++)
        vertex.colour[c] = (float)(m->colour >> (16 - 8 * c) & UINT8_MAX) / 128;
    return plant_models_add_vertex(m->all, vertex);
}

static void add_quad(modeller *m, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    plant_models_add_triangle(m->all, a, b, c);
    plant_models_add_triangle(m->all, c, b, d);
}

typedef struct card {
    plant_model_vertex middle; /* its offset is that of the sprite's middle */
    float width, height, roll;
    float foot, head; /* the shares of the sprite's width that are painted at its ends */
    float foot_sway;  /* as a share of the head's */
} card;

static void add_card(modeller *m, card c) {
    uint32_t last = 0;
    for (size_t i = 0; i < 4; i++) {
        const bool is_foot = i < 2;
        const float x = (i % 2 ? 0.5F : -0.5F) * (is_foot ? c.foot : c.head);
        const float y = is_foot ? -0.48F : 0.49F;
        plant_model_vertex corner = c.middle;
        corner.offset.x += x * c.width * cosf(c.roll) - y * c.height * sinf(c.roll);
        corner.offset.y += x * c.width * sinf(c.roll) + y * c.height * cosf(c.roll);
        corner.sway *= is_foot ? c.foot_sway : 1;
        last = add(m, corner, 0.5F + x, 0.5F + y);
    }
    add_quad(m, last - 3, last - 2, last - 1, last);
}

typedef struct joint {
    sward_vec3 at;
    float radius, sway, open;
} joint;

/* It shrinks into its first joint. */
static void add_limb(modeller *m, const joint *joints, uint32_t count, uint32_t sides) {
    for (uint32_t i = 0; i < count; i++) {
        const sward_vec3 axis =
            sward_vec3_unit(sward_vec3_sub(joints[i + (i + 1 < count)].at, joints[i - (i > 0)].at));
        const sward_vec3 across = sward_vec3_unit(sward_vec3_cross(axis, (sward_vec3){0, 0, 1}));
        const sward_vec3 around = sward_vec3_cross(axis, across);
        const float rise = joints[i].radius > 0 ? 0 : 1;
        for (uint32_t side = 0; side <= sides; side++) {
            const float share = (float)side / (float)sides;
            const sward_vec3 out =
                along(sward_vec3_scale(across, cosf(TURN * share)), around, sinf(TURN * share));
            const plant_model_vertex vertex = {
                joints[0].at,
                along(sward_vec3_sub(joints[i].at, joints[0].at), out, joints[i].radius),
                along(out, axis, rise), .sway = joints[i].sway, .open = joints[i].open};
            const uint32_t last =
                add(m, vertex, 0.1F + 0.8F * share, 0.1F + 0.8F * (float)i / (float)(count - 1));
            if (i && side && joints[i].radius > 0)
                add_quad(m, last - sides - 2, last - sides - 1, last - 1, last);
            else if (i && side)
                plant_models_add_triangle(m->all, last - sides - 2, last - sides - 1, last);
        }
    }
}

/* A leaf that arches out from `foot` through `knee` to `tip`, with its edges hanging. */
static void add_frond(modeller *m, const joint spine[3], float width) {
    const sward_vec3 out = sward_vec3_unit(sward_vec3_sub(spine[2].at, spine[0].at));
    const sward_vec3 side = sward_vec3_unit(sward_vec3_cross(out, UP));
    for (size_t i = 0; i < 6; i++) {
        const joint *j = &spine[i / 2];
        const float way = i % 2 ? 0.5F : -0.5F;
        const sward_vec3 edge = along(along(j->at, side, way * width), UP, way * width * j->radius);
        const plant_model_vertex vertex = {
            spine[0].at, sward_vec3_sub(edge, spine[0].at),
            along(along(sward_vec3_scale(out, 0.8F), UP, 1), side, 0.5F * way), .sway = j->sway,
            .open = j->open};
        const uint32_t last = add(m, vertex, 0.5F + 0.96F * way, 0.01F + 0.245F * (float)(i & 6));
        if (i > 1 && i % 2)
            add_quad(m, last - 3, last - 2, last - 1, last);
    }
}

/* Species */

static void add_tuft(modeller *m, plant_sprite sprite, plant_tint tint, float width, float height) {
    begin(m, sprite, FACING_UPRIGHT, tint, 0, HORIZON);
    const plant_model_vertex middle = {
        .offset = {0, 0.44F * height, 0}, .sway = 0.2F * height, .open = 1};
    add_card(m, (card){middle, width, height, .foot = 0.5F, .head = 0.98F});
}

/* An egg of leaves. */
typedef struct crown {
    sward_vec3 centre;
    float radius, half_height;
    float sway;
} crown;

/* One of `count` directions that are spread evenly, from straight up to well below level. */
static sward_vec3 spiral(int32_t i, int32_t count, float turn) {
    const float rise = 1 - 1.55F * ((float)i + 0.3F) / (float)count;
    return along(sward_vec3_scale(UP, rise), bearing(turn + GOLDEN_ANGLE * (float)i),
                 sqrtf(1 - rise * rise));
}

/* `place` and `size` are in the crown's radii. */
static void add_leaves(modeller *m, crown c, sward_vec3 place, sward_vec3 normal, float size) {
    const sward_vec3 out = {place.x * c.radius, place.y * c.half_height, place.z * c.radius};
    const plant_model_vertex middle = {
        sward_vec3_add(c.centre, out), .offset = {0, 0, 0.15F * size * c.radius},
        .normal = along(normal, UP, 0.45F), .sway = c.sway * (1 + 0.5F * place.y),
        .open = fminf(0.97F + 0.3F * place.y, 1)};
    const float width = size * c.radius * between(m, 0.92F, 1.08F);
    add_card(m, (card){middle, width, width * sqrtf(c.half_height / c.radius),
                       between(m, -0.4F, 0.4F), 0.9F, 0.9F, 0.8F});
}

/* Lobes round a core, which lie alike however many cards each has. */
static void add_lobes(modeller *m, crown c, int32_t lobes, int32_t cards, float size) {
    for (int32_t i = 0; i < lobes; i++) {
        const sward_vec3 way = spiral(i, lobes, c.radius);
        const sward_vec3 lobe = sward_vec3_scale(way, 0.68F + 0.13F * sinf(c.radius * (float)i));
        for (int32_t k = 0; k < cards; k++) {
            const sward_vec3 aside = cards > 1 ? spiral(k, cards, (float)i) : (sward_vec3){0};
            add_leaves(m, c, along(lobe, aside, 0.25F), along(lobe, aside, 0.55F), size);
        }
    }
    add_leaves(m, c, (sward_vec3){0}, (sward_vec3){0, -0.8F, 0}, 1.45F);
}

static void add_far_crown(modeller *m, crown c, float from) {
    begin(m, SPRITE_CROWN, FACING_EYE, TINT_PALETTE, from, HORIZON);
    add_leaves(m, c, (sward_vec3){0, -0.1F, 0}, (sward_vec3){0, -0.25F, 0}, 2.6F);
}

static void model_broadleaf(modeller *m, size_t variant) {
    static const crown crowns[PLANT_VARIANTS] = {{{0.3F, 7.2F, 0}, 4.3F, 3.5F, 0.3F},
                                                 {{-0.5F, 6.7F, 0.2F}, 4.8F, 3, 0.3F},
                                                 {{0, 7.8F, 0.3F}, 3.5F, 4.5F, 0.36F}};
    const float NEAR = 54, FAR = 165;
    const crown c = crowns[variant];
    add_far_crown(m, c, FAR);
    begin(m, SPRITE_LEAVES, FACING_EYE, TINT_PALETTE, NEAR, FAR);
    add_lobes(m, c, 7, 1, 1.25F);
    begin(m, SPRITE_LEAVES, FACING_EYE, TINT_PALETTE, 0, NEAR);
    add_lobes(m, c, 7, 4, 0.78F);

    const sward_vec3 fork = {-0.6F * c.centre.x, 3.2F, 0.2F};
    begin_wood(m, NEAR, 3 * FAR);
    add_limb(m, (joint[]){{{0, -2, 0}, 0.8F, 0, 0.8F}, {c.centre, 0, 0, 0.5F}}, 2, 3);
    begin_wood(m, 0, NEAR);
    add_limb(m,
             (joint[]){{{0, -1, 0}, 1.05F, 0, 1},
                       {{0, 0.7F, 0}, 0.52F, 0, 1},
                       {fork, 0.4F, 0.03F, 0.9F},
                       {c.centre, 0, 0.2F, 0.6F}},
             4, 6);
    for (size_t i = 0; i < 3; i++) {
        const sward_vec3 way = bearing(TURN * (float)i / 3 + between(m, 0, 1));
        const sward_vec3 foot = along(fork, UP, 0.35F * (float)i - 0.7F);
        add_limb(m,
                 (joint[]){{foot, 0.28F, 0.03F, 0.9F},
                           {along(along(foot, way, 1.3F), UP, 1.5F), 0.2F, 0.1F, 0.8F},
                           {along(c.centre, way, 0.55F * c.radius), 0, 0.2F, 0.6F}},
                 3, 4);
    }
}

static void model_bush(modeller *m, float radius) {
    const float NEAR = 42;
    const crown c = {{0, 0.62F * radius, 0}, radius, 0.75F * radius, 0.07F};
    add_far_crown(m, c, NEAR);
    begin(m, SPRITE_LEAVES, FACING_EYE, TINT_PALETTE, 0, NEAR);
    add_lobes(m, c, 7, 1, 1.2F);
}

/* A skirt of a conifer. */
typedef struct tier {
    float middle, height, radius;
    float sway, open;
} tier;

/* They overlap, up a tree of this size. */
static tier tier_of(float height, float radius, int32_t i, int32_t count) {
    const float OVERLAP = 1.1F;
    const float FOOT = count > 2 ? 0.14F : 0.02F; /* the far form has no trunk to stand on */
    const float pitch = (1 - FOOT) / ((float)count + OVERLAP);
    const float low = pitch * (float)i;
    const float middle = FOOT + low + pitch * (1 + OVERLAP) / 2;
    return (tier){middle * height, pitch * (1 + OVERLAP) * height, radius * (1 - 1.1F * low),
                  0.4F * middle, fminf(0.75F + 0.5F * middle, 1)};
}

static void add_tier_card(modeller *m, tier t, float nearer) {
    const plant_model_vertex vertex = {
        {0, t.middle, 0}, {0, 0, nearer}, {0, 0.45F, 0}, .sway = t.sway, .open = t.open};
    add_card(m, (card){vertex, 2.3F * t.radius, t.height, 0, 0.98F, 0.16F, 0.5F});
}

static void add_tier_cone(modeller *m, tier t) {
    enum { SIDES = 6 };
    const sward_vec3 pivot = {0, t.middle, 0};
    const float turn = between(m, 0, TURN);
    const uint32_t apex = add(
        m, (plant_model_vertex){pivot, {0, t.height / 2, 0}, UP, .sway = t.sway, .open = t.open},
        0.5F, 0.97F);
    for (uint32_t i = 0; i < SIDES; i++) {
        const sward_vec3 way = bearing(turn + TURN * (float)i / SIDES);
        const sward_vec3 hem = along(sward_vec3_scale(way, t.radius * between(m, 1, 1.2F)), UP,
                                     -t.height * between(m, 0.46F, 0.58F));
        add(m,
            (plant_model_vertex){pivot, hem, along(way, UP, 0.6F), .sway = t.sway, .open = t.open},
            i % 2 ? 0.76F : 0.24F, 0.01F);
        plant_models_add_triangle(m->all, apex, apex + 1 + i, apex + 1 + (i + 1) % SIDES);
    }
}

static void model_conifer(modeller *m, size_t variant) {
    enum { BOUGHS = 26 };
    const float NEAR = 46, FAR = 165;
    const float height = 11.5F + 1.2F * (float)variant;
    const float radius = 3.5F - 0.2F * (float)variant;
    begin(m, SPRITE_FIR_TIER, FACING_EYE, TINT_PALETTE, FAR, HORIZON);
    for (int32_t i = 2; i-- > 0;)
        add_tier_card(m, tier_of(height, radius, i, 2), 0.6F + 0.5F * (float)i);
    begin(m, SPRITE_FIR_TIER, FACING_FIXED, TINT_PALETTE, 0, FAR);
    for (int32_t i = 5; i-- > 0;)
        add_tier_cone(m, tier_of(height, radius, i, 5));
    begin(m, SPRITE_FIR_BOUGH, FACING_FIXED, TINT_PALETTE, 0, NEAR);
    for (int32_t i = 0; i < BOUGHS; i++) {
        const float up = (float)i / BOUGHS;
        const float length = radius * (1.25F - 0.95F * up) * between(m, 0.9F, 1.1F);
        const sward_vec3 foot = {0, height * (0.3F + 0.6F * up), 0};
        const sward_vec3 way = bearing(GOLDEN_ANGLE * (float)i);
        const float sway = 0.1F + 0.25F * up;
        const float roll = between(m, -0.5F, 0.5F);
        add_frond(
            m,
            (joint[]){
                {foot, roll, sway, 0.65F},
                {along(along(foot, way, 0.5F * length), UP, -0.42F * length), roll, sway, 0.9F},
                {along(along(foot, way, length), UP, -0.62F * length), roll, sway + 0.1F, 1}},
            0.62F * length);
    }
    begin_wood(m, 0, FAR);
    add_limb(m, (joint[]){{{0, -2, 0}, 0.62F, 0, 0.7F}, {{0, 0.6F * height, 0}, 0, 0.1F, 0.4F}}, 2,
             5);
}

static void model_fern(modeller *m) {
    begin(m, SPRITE_FROND, FACING_FIXED, TINT_PALETTE, 0, 46);
    for (int32_t i = 0; i < 7; i++) {
        const sward_vec3 way = bearing(GOLDEN_ANGLE * (float)i);
        const float reach = 2.1F - 0.16F * (float)i;
        const sward_vec3 knee =
            along(sward_vec3_scale(way, 0.4F * reach), UP, 1 + 0.05F * (float)i);
        add_frond(
            m,
            (joint[]){{{0, 0, 0}, 0, 0, 0.85F},
                      {knee, 0, 0.06F, 1},
                      {along(along(knee, way, 0.6F * reach), UP, 0.1F * (float)i), 0, 0.2F, 1}},
            1.05F);
    }
}

/* Its normals lean towards those of a ball, which softens its edges. */
static void add_facet(modeller *m, sward_vec3 a, sward_vec3 b, sward_vec3 c) {
    const sward_vec3 corners[] = {a, b, c};
    const sward_vec3 flat =
        sward_vec3_unit(sward_vec3_cross(sward_vec3_sub(c, a), sward_vec3_sub(b, a)));
    uint32_t last = 0;
    for (size_t i = 0; i < 3; i++) {
        const sward_vec3 p = corners[i];
        const plant_model_vertex vertex = {
            .offset = p,
            .normal = along(along(flat, sward_vec3_unit(p), 0.6F), UP, 0.3F),
            .open = sward_clampf(0.85F + 0.4F * p.y, 0, 1)};
        last = add(m, vertex, 0.5F + 0.25F * p.x, 0.5F + 0.16F * p.z + 0.14F * p.y);
    }
    plant_models_add_triangle(m->all, last - 2, last - 1, last);
}

/* Rings from the top down, of which a far form skips the first. */
static void add_boulder(modeller *m, sward_vec3 size, uint32_t sides, uint32_t first_ring) {
    enum { MOST_SIDES = 7 };
    static const float profile[][2] = {{0.62F, 0.88F}, {1, 0.4F}, {0.95F, -0.45F}}; /* out, up */
    sward_vec3 above[MOST_SIDES];
    for (uint32_t ring = first_ring; ring < SWARD_COUNT(profile); ring++) {
        sward_vec3 row[MOST_SIDES];
        for (uint32_t i = 0; i < sides; i++) {
            const float angle = TURN * ((float)i + (float)ring / 2 + between(m, -0.22F, 0.22F));
            const sward_vec3 way = bearing(angle / (float)sides);
            const float out = profile[ring][0] * between(m, 0.82F, 1.18F);
            const float up = profile[ring][1] + between(m, -0.1F, 0.1F) + 0.15F * way.x;
            row[i] = (sward_vec3){way.x * out * size.x, up * size.y, way.z * out * size.z};
        }
        for (uint32_t i = 0; i < sides; i++) {
            const uint32_t next = (i + 1) % sides;
            const bool is_top = ring == first_ring;
            add_facet(m, is_top ? (sward_vec3){0.1F, 0.95F * size.y, 0} : above[next], row[i],
                      row[next]);
            if (!is_top)
                add_facet(m, above[i], row[i], above[next]);
        }
        memcpy(above, row, sides * sizeof *row);
    }
}

static void model_stone(modeller *m, size_t variant) {
    static const sward_vec3 sizes[PLANT_VARIANTS] = {
        {1.2F, 0.7F, 0.8F}, {1, 0.8F, 0.85F}, {1.3F, 0.5F, 1}};
    const float NEAR = 40;
    begin(m, SPRITE_STONE, FACING_FIXED, TINT_PALETTE, NEAR, HORIZON);
    add_boulder(m, sizes[variant], 4, 1);
    begin(m, SPRITE_STONE, FACING_FIXED, TINT_PALETTE, 0, NEAR);
    add_boulder(m, sizes[variant], 7, 0);
}

static void add_cactus(modeller *m, size_t arms, uint32_t sides) {
    const float height = 5.5F + 0.7F * (float)arms;
    add_limb(m,
             (joint[]){{{0, -1, 0}, 0.5F, 0, 0.8F},
                       {{0, height - 0.6F, 0}, 0.58F, 0, 1},
                       {{0, height - 0.15F, 0}, 0.38F, 0, 1},
                       {{0, height, 0}, 0, 0, 1}},
             4, sides);
    for (size_t i = 0; i < arms; i++) {
        const sward_vec3 way = bearing(2.7F * (float)i);
        const sward_vec3 foot = {0, 2.2F + 0.7F * (float)i, 0};
        const sward_vec3 elbow = along(along(foot, way, 1.5F), UP, 0.8F);
        add_limb(m,
                 (joint[]){{foot, 0.3F, 0, 0.8F},
                           {along(along(foot, way, 1.1F), UP, 0.1F), 0.36F, 0, 0.9F},
                           {elbow, 0.38F, 0, 1},
                           {along(elbow, UP, 1.6F), 0.35F, 0, 1},
                           {along(elbow, UP, 1.9F), 0, 0, 1}},
                 5, sides);
    }
}

static void model_cactus(modeller *m, size_t variant) {
    const float NEAR = 50, FAR = 360;
    begin(m, SPRITE_CACTUS, FACING_FIXED, TINT_PALETTE, NEAR, FAR);
    add_cactus(m, variant + 1, 3);
    begin(m, SPRITE_CACTUS, FACING_FIXED, TINT_PALETTE, 0, NEAR);
    add_cactus(m, variant + 1, 7);
}

static void model_species(modeller *m, sward_species species, size_t variant) {
    const float more = (float)variant;
    if (species == SWARD_GRASS)
        add_tuft(m, SPRITE_GRASS, TINT_GROUND, 1.5F + 0.2F * more, 1.05F - 0.12F * more);
    else if (species == SWARD_TALL_GRASS)
        add_tuft(m, SPRITE_TALL_GRASS, TINT_PALETTE, 1.9F, 1.5F + 0.2F * more);
    else if (species <= SWARD_LUPIN)
        add_tuft(m, (plant_sprite)(SPRITE_DAISY + (species - SWARD_DAISY)), TINT_NONE, 1.25F,
                 1.2F + 0.08F * more);
    else if (species == SWARD_FERN)
        model_fern(m);
    else if (species == SWARD_BUSH || species == SWARD_SAGEBRUSH)
        model_bush(m, (species == SWARD_BUSH ? 1.5F : 0.9F) + 0.25F * more);
    else if (species == SWARD_STONE)
        model_stone(m, variant);
    else if (species == SWARD_BROADLEAF)
        model_broadleaf(m, variant);
    else if (species == SWARD_CONIFER)
        model_conifer(m, variant);
    else
        model_cactus(m, variant);
}

void stock_plants_add(plant_models *all) {
    static const uint32_t palettes[SWARD_SPECIES][PLANT_COLOURS] = {
        [SWARD_TALL_GRASS] = {0x9aa84e, 0x8ea64a, 0xa8ac58, 0xb0aa5c, 0x9aa84e, 0x86a248, 0xa2a850,
                              0xaeb060},
        [SWARD_FERN] = {0x5fa848, 0x6ab04a, 0x569e48, 0x76b44a, 0x5fa848, 0x6ab04a, 0x569e48,
                        0x84b84c},
        [SWARD_BUSH] = {0x529440, 0x5c9a40, 0x4a8e44, 0x689e42, 0x529440, 0x5c9a40, 0x4a8e44,
                        0x76a044},
        [SWARD_SAGEBRUSH] = {0x86966a, 0x7a9058, 0x929a62, 0x6e8a56, 0x86966a, 0x9a9860, 0x7a9058,
                             0x74906c},
        [SWARD_STONE] = {0xb4aeb2, 0xa6a4b0, 0xc0b8b2, 0xaea8aa, 0xb4aeb2, 0x9e9eac, 0xc6beb8,
                         0xaea8aa},
        [SWARD_BROADLEAF] = {0x4c8c3c, 0x56943c, 0x40823e, 0x62983c, 0x448842, 0x528e38, 0x488a3c,
                             0x7e9c3a},
        [SWARD_CONIFER] = {0x3c7e50, 0x44864c, 0x367654, 0x4c8c4a, 0x3c7e50, 0x408058, 0x36724a,
                           0x54904c},
        [SWARD_CACTUS] = {0x5e9058, 0x689858, 0x568a5c, 0x729c5a, 0x5e9058, 0x689858, 0x568a5c,
                          0x729c5a}};
    for (sward_species species = 0; species < SWARD_OWN_PLANT; species++) {
        for (size_t variant = 0; variant < PLANT_VARIANTS; variant++) {
            modeller m = {all, &all->of[species][variant],
                          .random = (uint32_t)(PLANT_VARIANTS * (size_t)species + variant) << 16};
            memcpy(m.model->palette, palettes[species], sizeof m.model->palette);
            model_species(&m, species, variant);
        }
    }
}
