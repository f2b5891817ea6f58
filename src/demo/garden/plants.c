/* All that grows: cut-out pictures on bent cards. */
#include "demo/garden/builder.h"

#define STALK_RADIUS 0.011F

enum { POT_LEAVES = 22, FRONDS = 9, IVY_SHOOTS = 4, TUFTS = 70, DAISIES = 14 };

/* It runs up y from the origin, faces +z, and curls away behind. */
typedef struct card {
    float width, length;
    float root_v; /* how far down the picture the origin is */
    float curl;   /* radians over its length; not 0 */
    float cup;    /* how far its sides stand forward, as a share of its width */
} card;

static sward_sheet_vertex card_at(const void *user, float across, float down) {
    const card *c = user;
    const float x = 2 * across - 1;
    const float angle = c->curl * (c->root_v - down);
    const float radius = c->length / c->curl;
    const float out = radius + c->cup * c->width * x * x;
    return (sward_sheet_vertex){{c->width * x / 2, out * sinf(angle), out * cosf(angle) - radius},
                                .uv = {across, down}};
}

/* A curve from the first point to the last, drawn towards the middle one. */
static sward_sheet_vertex stalk_at(const void *user, float across, float down) {
    const sward_vec3 *points = user;
    const sward_vec3 early = sward_vec3_sub(points[1], points[0]);
    const sward_vec3 late = sward_vec3_sub(points[2], points[1]);
    const sward_vec3 along =
        sward_vec3_add(sward_vec3_scale(early, 1 - down), sward_vec3_scale(late, down));
    const sward_vec3 middle =
        sward_vec3_add(points[0], sward_vec3_scale(sward_vec3_add(early, along), down));
    const sward_vec3 aside = sward_vec3_unit(sward_vec3_cross(early, late));
    const sward_vec3 round = sward_sheet_round(across);
    const sward_vec3 out =
        sward_vec3_add(sward_vec3_scale(aside, round.z),
                       sward_vec3_scale(sward_vec3_unit(sward_vec3_cross(aside, along)), round.x));
    return (sward_sheet_vertex){
        sward_vec3_add(middle, sward_vec3_scale(out, STALK_RADIUS * (1.5F - down / 2))),
        out,
        {across, down}};
}

/* The first leaves are the low, outer ones. */
static float youth_of(int32_t leaf) {
    return (float)leaf / (POT_LEAVES - 1);
}

static sward_vec3 leaf_joint(int32_t leaf) {
    const sward_vec3 out = sward_sheet_round(GOLDEN_TURN * (float)leaf + 0.1F);
    const float youth = youth_of(leaf);
    const float reach = 0.5F - 0.33F * youth * youth;
    return (sward_vec3){POT_X + reach * out.x, POT_SOIL_Y + 0.4F + 0.86F * youth,
                        POT_Z + 0.85F * reach * out.z};
}

void garden_grow_potted_plant(garden_builder *b) {
    for (int32_t i = 0; i < POT_LEAVES; i++) {
        const float youth = youth_of(i);
        const float size = garden_random(b, 0.52F, 0.68F) - 0.08F * youth;
        const float droop = sward_mix(118, 108, youth) + garden_random(b, -14, 14);
        const float twist = garden_random(b, -26, 26);
        b->place = garden_pose(leaf_joint(i), 360 * (GOLDEN_TURN * (float)i + 0.1F), -droop, twist);
        b->tint = (sward_vec3){sward_mix(0.55F, 1, youth), sward_mix(0.7F, 1, youth), 0.85F};
        garden_add(
            b, (sward_sheet){card_at, &(card){size, 1.1F * size, LEAF_STALK_V, 0.9F, -0.1F}, 4, 6});
    }
    garden_name(b, "leaves", GARDEN_LEAF);
    for (int32_t i = 0; i < POT_LEAVES; i++) {
        const sward_vec3 joint = leaf_joint(i);
        const sward_vec3 points[] = {
            {sward_mix(POT_X, joint.x, 0.2F), POT_SOIL_Y, sward_mix(POT_Z, joint.z, 0.2F)},
            {sward_mix(POT_X, joint.x, 0.3F), joint.y - 0.1F, sward_mix(POT_Z, joint.z, 0.3F)},
            {joint.x, joint.y - 2 * STALK_RADIUS, joint.z}};
        garden_add(b, (sward_sheet){stalk_at, points, 3, 5});
    }
    garden_name(b, "stalks", GARDEN_STALK);
}

static void grow_ferns(garden_builder *b) {
    static const float ferns[][3] = {/* x, z and the length of a frond */
                                     {-1.95F, -0.05F, 0.42F},
                                     {-0.45F, -0.22F, 0.52F},
                                     {1.85F, -0.35F, 0.55F},
                                     {-0.9F, -0.85F, 0.55F}};
    for (size_t i = 0; i < SWARD_COUNT(ferns); i++) {
        for (int32_t k = 0; k < FRONDS; k++) {
            const float length = ferns[i][2] * garden_random(b, 0.8F, 1.1F);
            b->place = garden_pose((sward_vec3){ferns[i][0], 0, ferns[i][1]},
                                   360 * GOLDEN_TURN * (float)k, -34 + 3 * (float)k, 0);
            garden_add(
                b, (sward_sheet){card_at, &(card){0.45F * length, length, 1, 1.3F, -0.1F}, 2, 4});
        }
    }
    garden_name(b, "ferns", GARDEN_FERN);
}

/* It bends over an edge at the origin, and hangs down +z of it: the `user` is its length. */
static sward_sheet_vertex ivy_at(const void *user, float across, float down) {
    const float length = *(const float *)user;
    return (sward_sheet_vertex){{0.5F * length * (across - 0.5F), length * (0.16F - down),
                                 0.04F * sinf(3 * across) - 0.12F * sward_ease(0.22F, -0.1F, down)},
                                .uv = {across, down}};
}

/* A strand that hangs, and shoots that fan out from its root to make a clump. */
static void hang_ivy(garden_builder *b, sward_vec3 root, float turn, float length) {
    b->place = garden_pose(root, turn, 0, 0);
    garden_add(b, (sward_sheet){ivy_at, &length, 2, 6});
    for (int32_t i = 0; i < IVY_SHOOTS; i++) {
        const float reach = garden_random(b, 0.3F, 0.42F);
        const float roll = (i % 2 ? 1.0F : -1.0F) * garden_random(b, 25, 45) * (i < 2 ? 1 : 2.4F);
        b->place = garden_pose(sward_vec3_add(root, (sward_vec3){0, 0.04F, 0}), turn,
                               i < 2 ? -14 : -35, roll);
        garden_add(b, (sward_sheet){ivy_at, &reach, 2, 3});
    }
}

static void grow_ivy(garden_builder *b) {
    static const float spills[][2] = {/* how far round the island's edge, and length */
                                      {0.44F, 0.48F},
                                      {0.452F, 0.36F},
                                      {0.56F, 0.5F},
                                      {0.06F, 0.5F},
                                      {0.91F, 0.45F}};
    static const float strands[][3] = {/* x, length, and which way it faces */
                                       {-0.36F, 0.85F, 1},
                                       {-1.42F, 0.55F, 1},
                                       {-0.55F, 0.9F, -1},
                                       {-1.35F, 0.7F, -1},
                                       {1.2F, 0.5F, -1}};
    for (size_t i = 0; i < SWARD_COUNT(strands); i++) {
        const float *strand = strands[i];
        const float proud = WALL_THICKNESS / 2 + garden_random(b, 0.04F, 0.07F);
        hang_ivy(
            b,
            (sward_vec3){strand[0], garden_wall_top(strand[0]) + 0.03F, WALL_Z + strand[2] * proud},
            90 - 90 * strand[2], strand[1]);
    }
    for (size_t i = 0; i < SWARD_COUNT(spills); i++) {
        const sward_vec3 out = sward_sheet_round(spills[i][0]);
        const sward_vec3 rim = garden_lawn_at(out.x, out.z);
        b->place = garden_pose((sward_vec3){rim.x + 0.04F * out.x, -0.16F, rim.z + 0.04F * out.z},
                               360 * spills[i][0] + 180, 0, 0);
        garden_add(b, (sward_sheet){ivy_at, &spills[i][1], 2, 4});
    }
    garden_name(b, "ivy", GARDEN_IVY);
}

/* The `user` is its width and height. It is lit nearly as the lawn is, from whichever side. */
static sward_sheet_vertex sprig_at(const void *user, float across, float down) {
    const float *size = user;
    return (sward_sheet_vertex){{size[0] * (across - 0.5F), size[1] * (1 - down) - 0.01F, 0},
                                {0, 1, 0.25F},
                                {across, down}};
}

/* Two cards that cross, each with a front and a back. */
static void grow_sprig(garden_builder *b, sward_vec3 at, float width, float height) {
    const float scale = garden_random(b, 0.75F, 1.2F);
    const float size[2] = {scale * width, scale * height};
    const float turn = garden_random(b, 0, 90);
    for (int32_t i = 0; i < 4; i++) {
        b->place = garden_pose(at, turn + 90 * (float)i, 0, 0);
        garden_add(b, (sward_sheet){sprig_at, size, 1, 1});
    }
}

static bool is_clear(sward_vec3 at) {
    return !garden_is_paved(at) && fabsf(at.z - WALL_Z) > WALL_THICKNESS / 2 &&
           hypotf(at.x - POT_X, at.z - POT_Z) > 0.3F &&
           hypotf(at.x - PEDESTAL_X, at.z - PEDESTAL_Z) > 0.36F;
}

static void scatter(garden_builder *b, int32_t count, float size) {
    while (count > 0) {
        const sward_vec3 out = sward_sheet_round(garden_random(b, 0, 1));
        const float reach = 0.92F * powf(garden_random(b, 0, 1), 0.35F);
        const sward_vec3 at = garden_lawn_at(reach * out.x, reach * out.z);
        if (is_clear(at)) {
            grow_sprig(b, at, size, size);
            count--;
        }
    }
}

static void grow_toadstools(garden_builder *b) {
    static const float profile[][2] = {{0, 1},         {0.28F, 0.94F}, {0.5F, 0.76F},
                                       {0.56F, 0.58F}, {0.15F, 0.6F},  {0.19F, -0.1F}};
    static const float toadstools[][4] = {/* x, z, height and lean */
                                          {0.86F, 0.74F, 0.2F, 8},
                                          {1.0F, 0.82F, 0.13F, -16},
                                          {-0.78F, 0.36F, 0.15F, -8}};
    for (size_t i = 0; i < SWARD_COUNT(toadstools); i++) {
        const float *t = toadstools[i];
        b->place = garden_pose((sward_vec3){t[0], 0, t[1]}, 0, 0, t[3]);
        garden_resize(&b->place, t[2]);
        garden_add_lathe(b, (garden_lathe){profile, SWARD_COUNT(profile), 10, {3, 1}});
    }
    garden_name(b, "toadstools", GARDEN_TOADSTOOL);
}

void garden_grow_undergrowth(garden_builder *b) {
    static const sward_vec3 lupins[] = {{-1.0F, 0, -0.27F}, {-0.82F, 0, -0.3F}, {0.9F, 0, -0.18F},
                                        {-1.95F, 0, 0.42F}, {1.9F, 0, 0.55F},   {1.72F, 0, 0.74F},
                                        {1.05F, 0, -0.85F}, {-1.5F, 0, -0.8F}};
    grow_ferns(b);
    grow_ivy(b);
    grow_toadstools(b);
    scatter(b, TUFTS, 0.19F);
    garden_name(b, "tufts", GARDEN_TUFT);
    scatter(b, DAISIES, 0.23F);
    garden_name(b, "daisies", GARDEN_DAISY);
    for (size_t i = 0; i < SWARD_COUNT(lupins); i++)
        grow_sprig(b, lupins[i], 0.27F, 0.54F);
    garden_name(b, "lupins", GARDEN_LUPIN);
}
