/* The meadow's decorations. They are loaded at every start, so they share one small sheet. */
#include <math.h>

#include "demo/art/pictures.h"
#include "lib/base/alloc.h"

static const ramp oak_shades = {{0x1B3F3C, 0x2F6B40, 0x6AA743, 0xCFE06E}};
static const ramp birch_shades = {{0x2A5540, 0x55903F, 0xA2C64B, 0xF0EC8C}};
static const ramp bark_shades = {{0x2B1D26, 0x4F352E, 0x7F573B, 0xBB9060}};
static const ramp paper_shades = {{0x3A3848, 0x8C8CA4, 0xDCD6CF, 0xFFF9EA}};
static const ramp lupin_shades = {{0x43307C, 0x7059C4, 0xAE8FEA, 0xF0D8FA}};
static const ramp poppy_shades = {{0x6E1A2C, 0xC62F33, 0xF45F3C, 0xFFA570}};

/* A curve from its first point to its last, drawn towards the one between. */
typedef struct bough {
    float x[3], y[3], radii[2];
} bough;

static float curve_at(const float points[3], float t) {
    return sward_mix(sward_mix(points[0], points[1], t), sward_mix(points[1], points[2], t), t);
}

/* Its bark is in the crown's shadow above `shade_line`. */
static void grow_bough(canvas *c, const bough *b, const ramp *shades, float shade_line) {
    enum { STEPS = 400 };
    for (int32_t step = 0; step <= STEPS; step++) {
        const float t = (float)step / STEPS;
        const float x = curve_at(b->x, t);
        const float y = curve_at(b->y, t);
        const float flare = 1 + 0.7F * sward_ease(0.8F, 1.08F, y / (float)c->height);
        const float radius = sward_mix(b->radii[0], b->radii[1], t) * flare;
        for (int32_t i = (int32_t)(x - radius); (float)i <= x + radius + 1; i++) {
            const float across = ((float)i - x) / radius;
            const float furrow = sward_noise2(3.5F * across, y / 45, 0, 0, 401);
            const float tone = 0.58F - 0.3F * across + 0.17F * furrow -
                               0.3F * sward_ease(shade_line + 45, shade_line, y);
            canvas_dab(c, i, (int32_t)y, ramp_at(shades, tone),
                       sward_clampf((1 - fabsf(across)) * radius + 0.5F, 0, 1), 0);
        }
    }
}

typedef struct clump {
    float x, y, radius, tone;
} clump;

/* A ball of leaves, laid from its shaded side to its lit one so that the light ones lie on top. */
static void grow_clump(canvas *c, const clump *k, const ramp *shades, float leaf_size) {
    canvas_blot(c, &(blot){k->x, k->y, 0.88F * k->radius, 0.68F * k->radius, 0.02F, 1, 0,
                           ramp_at(shades, k->tone - 0.25F)});
    const int32_t count = (int32_t)(9 * k->radius * k->radius / (leaf_size * leaf_size));
    for (int32_t i = 0; i < count; i++) {
        const float light = 2 * ((float)i + 0.5F) / (float)count - 1;
        const float aside = sqrtf(1 - light * light) * canvas_random(c, -1, 1);
        const float u = -0.45F * light + 0.89F * aside;
        const float v = -0.89F * light - 0.45F * aside;
        const float tone = k->tone + 0.05F * light + 0.13F * floorf(2 * light + 0.5F) +
                           canvas_random(c, -0.03F, 0.03F);
        blade leaf = {.shades = shades, .root_tone = tone, .tip_tone = tone + 0.04F};
        leaf.x = k->x + 0.9F * k->radius * u;
        leaf.y = k->y + 0.7F * k->radius * v;
        leaf.length = leaf_size * canvas_random(c, 0.8F, 1.15F);
        leaf.width = 0.75F * leaf.length;
        leaf.angle = atan2f(u, -v - 0.7F) + canvas_random(c, -0.5F, 0.5F);
        canvas_blade(c, &leaf);
    }
}

static void grow_crown(canvas *c, const clump *clumps, size_t count, const ramp *shades,
                       float leaf_size) {
    for (size_t i = 0; i < count; i++)
        grow_clump(c, &clumps[i], shades, leaf_size);
}

static void paint_oak(canvas *c) {
    static const clump behind[] = {
        {175, 280, 70, 0.16F}, {335, 285, 72, 0.12F}, {255, 225, 105, 0.14F}};
    static const bough boughs[] = {{{258, 215, 135}, {385, 335, 270}, {14, 8}},
                                   {{258, 320, 375}, {372, 335, 255}, {15, 8}},
                                   {{250, 278, 240}, {512, 385, 200}, {26, 12}}};
    static const clump before[] = {
        {425, 272, 62, 0.34F}, {88, 268, 62, 0.46F},  {395, 192, 78, 0.42F},
        {322, 108, 80, 0.54F}, {215, 88, 82, 0.66F},  {120, 180, 82, 0.62F},
        {338, 232, 60, 0.42F}, {182, 238, 56, 0.52F}, {262, 166, 76, 0.6F}};
    grow_crown(c, behind, SWARD_COUNT(behind), &oak_shades, 20);
    for (size_t i = 0; i < SWARD_COUNT(boughs); i++)
        grow_bough(c, &boughs[i], &bark_shades, 300);
    grow_crown(c, before, SWARD_COUNT(before), &oak_shades, 20);
}

static void paint_birch(canvas *c) {
    static const clump behind[] = {
        {150, 290, 50, 0.18F}, {120, 215, 66, 0.2F}, {135, 125, 52, 0.24F}};
    static const bough boughs[] = {{{122, 100, 68}, {375, 335, 290}, {5, 3}},
                                   {{122, 160, 182}, {350, 320, 270}, {5, 3}},
                                   {{132, 112, 132}, {512, 350, 120}, {11, 5}}};
    static const clump before[] = {
        {188, 282, 46, 0.4F},  {66, 288, 44, 0.52F}, {180, 205, 50, 0.46F}, {72, 212, 50, 0.6F},
        {166, 132, 48, 0.54F}, {92, 132, 48, 0.66F}, {128, 62, 48, 0.7F},   {130, 196, 40, 0.62F}};
    grow_crown(c, behind, SWARD_COUNT(behind), &birch_shades, 16);
    for (size_t i = 0; i < SWARD_COUNT(boughs); i++)
        grow_bough(c, &boughs[i], &paper_shades, 250);
    for (int32_t i = 0; i < 8; i++) {
        const float t = 0.08F + 0.06F * (float)i + canvas_random(c, 0, 0.025F);
        const float x = curve_at(boughs[2].x, t) + (i % 2 ? 4.0F : -4.0F);
        canvas_blot(c, &(blot){x, curve_at(boughs[2].y, t), 6, 2.6F, 0.3F, 0.9F, 0,
                               ramp_at(&paper_shades, 0)});
    }
    grow_crown(c, before, SWARD_COUNT(before), &birch_shades, 16);
}

static void paint_bush(canvas *c) {
    static const clump clumps[] = {
        {196, 92, 44, 0.32F}, {140, 56, 54, 0.46F}, {68, 82, 50, 0.52F}, {128, 104, 48, 0.34F}};
    grow_crown(c, clumps, SWARD_COUNT(clumps), &oak_shades, 15);
    for (int32_t i = 0; i < 9; i++) {
        const float x = 48 + 20 * (float)i;
        const float y = 42 + 0.45F * fabsf(x - 130) + (i % 2 ? 14.0F : -8.0F);
        canvas_flower(c, x, y + canvas_random(c, -6, 6), 7.5F, colour_of(0xFFD9E2));
    }
}

static void grow_tuft(canvas *c, int32_t count, float tallest, float width) {
    for (int32_t i = 0; i < count; i++) {
        const float near = (float)i / (float)count;
        const float spread = canvas_random(c, -1, 1);
        blade b = {
            .x = 0.5F * (float)c->width + 12 * spread, .y = (float)c->height, .width = width};
        b.length = tallest * (1 - 0.35F * near) * (1 - 0.25F * fabsf(spread));
        b.angle = 0.3F * spread;
        b.curl = 0.8F * spread;
        b.shades = &grass_shades;
        b.root_tone = 0.15F + 0.3F * near;
        b.tip_tone = 0.6F + 0.35F * near;
        canvas_blade(c, &b);
    }
}

/* The `index`th of a fan of `count`. Returns its tip. */
static blade grow_stalk(canvas *c, int32_t index, int32_t count, float length) {
    const float spread = 2 * (float)index / (float)(count - 1) - 1;
    return canvas_blade(c, &(blade){0.5F * (float)c->width + 8 * spread, (float)c->height, length,
                                    6, 0.2F * spread, 0.15F * spread, &grass_shades, 0.2F, 0.45F});
}

static void paint_long_grass(canvas *c) {
    static const ramp seed_shades = {{0x7A7038, 0xB5A24E, 0xE3CF7C, 0xFBF0B8}};
    for (int32_t i = 0; i < 4; i++) {
        const blade tip = grow_stalk(c, i, 4, i % 2 ? 98.0F : 86.0F);
        canvas_blade(
            c, &(blade){tip.x, tip.y + 4, 28, 9, 2 * tip.angle, tip.angle, &seed_shades, 0.5F, 1});
    }
    grow_tuft(c, 16, 112, 9);
}

static void paint_poppies(canvas *c) {
    static const float lengths[] = {84, 112, 74, 100};
    for (int32_t i = 0; i < 4; i++) {
        const blade tip = grow_stalk(c, i, 4, lengths[i]);
        for (int32_t petal = 0; petal < 5; petal++) {
            const float angle = ART_TAU * ((float)petal / 5 + 0.13F * (float)i);
            canvas_blot(c, &(blot){tip.x + 7 * cosf(angle), tip.y + 5.5F * sinf(angle), 7.5F, 7,
                                   0.1F, 1, 0, ramp_at(&poppy_shades, 0.58F - 0.2F * sinf(angle))});
        }
        canvas_blot(c, &(blot){tip.x, tip.y, 3.6F, 3.2F, 0.2F, 1, 0, colour_of(0x3A1C2C)});
    }
    grow_tuft(c, 9, 70, 9);
}

static void paint_wild_lupins(canvas *c) {
    static const float lengths[] = {172, 240, 200};
    for (int32_t i = 0; i < 3; i++) {
        const blade tip = grow_stalk(c, i, 3, lengths[i]);
        for (int32_t bud = 39; bud >= 0; bud--) {
            const float down = (float)bud / 39;
            const float aside = sinf(2.4F * (float)bud);
            const float x = tip.x + down * (10 * aside - 105 * tip.angle);
            const float tone = 0.75F - 0.35F * down - 0.22F * aside;
            canvas_blot(c, &(blot){x, tip.y + 88 * down, 4 + 3 * down, 4 + 2 * down, 0.15F, 1, 0,
                                   ramp_at(&lupin_shades, tone)});
        }
    }
    grow_tuft(c, 10, 120, 12);
}

static void paint_stones(canvas *c) {
    canvas_boulder(c, &(boulder){112, 88, 78, 76, 0.15F, &crag_shades, 0.64F, 1.2F, 0.2F});
    canvas_boulder(c, &(boulder){182, 106, 46, 46, -0.2F, &crag_shades, 0.58F, 1.2F, 0.4F});
}

static void paint_ivy_trail(canvas *c) {
    canvas_vine(c, 46, 0, 135);
    canvas_vine(c, 76, 0, 228);
}

const picture meadow_pictures[] = {
    {"themes/meadow/decor-tree.png", 256, 256, SPRITE, paint_oak},
    {"themes/meadow/decor-tree-2.png", 128, 256, SPRITE, paint_birch},
    {"themes/meadow/decor-bush.png", 128, 64, SPRITE, paint_bush},
    {"themes/meadow/decor-stone.png", 128, 64, SPRITE, paint_stones},
    {"themes/meadow/decor-tuft.png", 64, 64, SPRITE, paint_long_grass},
    {"themes/meadow/decor-poppy.png", 64, 64, SPRITE, paint_poppies},
    {"themes/meadow/decor-lupin.png", 64, 128, SPRITE, paint_wild_lupins},
    {"themes/meadow/hang-vine.png", 64, 128, SPRITE, paint_ivy_trail},
    {NULL},
};
