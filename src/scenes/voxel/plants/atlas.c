#include "scenes/voxel/plants/atlas.h"

#include <math.h>
#include <string.h>

#include "lib/base/noise.h"
#include "lib/base/scalar.h"
#include "lib/base/space.h"

enum { CELLS_ACROSS = 8, CELLS_DOWN = 4, ALPHA = 3 };

#define TURN ((float)(2 * SWARD_PI))

/* Left, top, width and height. What is solid lies together, so that its small mips stay solid. */
static const uint8_t cells[PLANT_SPRITES][4] = {
    [SPRITE_LEAVES] = {0, 0, 2, 2}, [SPRITE_FIR_TIER] = {2, 0, 2, 2},
    [SPRITE_GRASS] = {4, 2, 2, 2},  [SPRITE_FIR_BOUGH] = {4, 0, 1, 2},
    [SPRITE_FROND] = {5, 0, 1, 2},  [SPRITE_TALL_GRASS] = {6, 2, 2, 2},
    [SPRITE_DAISY] = {2, 2, 1, 1},  [SPRITE_BUTTERCUP] = {3, 2, 1, 1},
    [SPRITE_POPPY] = {2, 3, 1, 1},  [SPRITE_LUPIN] = {3, 3, 1, 1},
    [SPRITE_BARK] = {6, 0, 1, 1},   [SPRITE_STONE] = {7, 0, 1, 2},
    [SPRITE_CACTUS] = {6, 1, 1, 1}, [SPRITE_CROWN] = {0, 2, 2, 2}};

void plant_atlas_uv(plant_sprite sprite, float x, float y, float uv[2]) {
    const uint8_t *cell = cells[sprite];
    uv[0] = ((float)cell[0] + x * (float)cell[2]) / CELLS_ACROSS;
    uv[1] = ((float)cell[1] + (1 - y) * (float)cell[3]) / CELLS_DOWN;
}

/* Strokes */

typedef sward_vec3 rgb; /* out of 255 */

/* One sprite's pixels. Places on it are in its own widths, from its bottom left. */
typedef struct sheet {
    sward_image *image;
    int32_t left, bottom, width, height;
    uint32_t random;
} sheet;

typedef enum outline { BLADE, LEAF, OVAL } outline;

typedef struct stroke {
    outline outline;
    float x, y, angle; /* of its foot, and clockwise from upwards */
    float length, half_width;
    float bend; /* how far its tip is to the right, in lengths */
    rgb foot, tip;
} stroke;

static float between(sheet *s, float low, float high) {
    s->random = sward_hash(s->random + 1);
    return sward_mix(low, high, (float)(s->random >> 8) / (1 << 24));
}

static rgb blend(rgb a, rgb b, float share) {
    return sward_vec3_add(a, sward_vec3_scale(sward_vec3_sub(b, a), share));
}

/* Cool in the shade at -1, grey at 0, and warm in the light at 1. */
static rgb tone(float light) {
    const rgb grey = {128, 128, 128};
    return blend(grey, light < 0 ? (rgb){52, 72, 100} : (rgb){222, 184, 168}, fabsf(light));
}

static uint8_t *texel_at(const sheet *s, int32_t x, int32_t y) {
    return sward_image_at(s->image, s->left + x, s->bottom - y);
}

static void put(uint8_t *texel, rgb colour, float alpha) {
    const uint8_t bytes[4] = {(uint8_t)sward_clampf(colour.x, 0, UINT8_MAX),
                              (uint8_t)sward_clampf(colour.y, 0, UINT8_MAX),
                              (uint8_t)sward_clampf(colour.z, 0, UINT8_MAX), (uint8_t)alpha};
    memcpy(texel, bytes, sizeof bytes);
}

/* Clear texels beside a stroke take its colour, so that filtering shows no fringe. */
static void cover(uint8_t *texel, rgb colour, float share) {
    const float under = (float)texel[ALPHA] / UINT8_MAX;
    const float alpha = under + share * (1 - under);
    const rgb old = {texel[0], texel[1], texel[2]};
    put(texel, blend(old, colour, alpha > 0 ? share / alpha : 1), UINT8_MAX * alpha + 0.5F);
}

static float width_at(outline shape, float along) {
    const float bulge = 4 * along * (1 - along);
    return shape == BLADE  ? fminf(1 - along * along, 0.2F + 6 * along)
           : shape == LEAF ? bulge * (1.25F - along / 2)
                           : sqrtf(bulge);
}

static void paint(sheet *s, stroke k) {
    const float scale = (float)s->width;
    const float length = k.length * scale;
    const float up[2] = {sinf(k.angle), cosf(k.angle)};
    const float aside[2] = {fminf(k.bend, 0) * length - k.half_width * scale - 2,
                            fmaxf(k.bend, 0) * length + k.half_width * scale + 2};
    sward_bounds box = SWARD_NO_BOUNDS;
    for (size_t i = 0; i < 4; i++) {
        const float along = i < 2 ? 0 : length;
        box = sward_bounds_with(box, (rgb){k.x * scale + along * up[0] + aside[i % 2] * up[1],
                                           k.y * scale + along * up[1] - aside[i % 2] * up[0], 0});
    }
    const int32_t right = sward_clampi((int32_t)box.max.x, 0, s->width - 2);
    const int32_t top = sward_clampi((int32_t)box.max.y, 0, s->height - 2);
    for (int32_t y = sward_clampi((int32_t)box.min.y, 1, s->height); y <= top; y++) {
        for (int32_t x = sward_clampi((int32_t)box.min.x, 1, s->width); x <= right; x++) {
            const float from[2] = {(float)x + 0.5F - k.x * scale, (float)y + 0.5F - k.y * scale};
            const float along = (from[0] * up[0] + from[1] * up[1]) / length;
            if (along < 0 || along > 1)
                continue;
            const float across =
                from[0] * up[1] - from[1] * up[0] - k.bend * length * along * along;
            const float inside = width_at(k.outline, along) * k.half_width * scale - fabsf(across);
            const float fold = k.outline != OVAL && across > 0 ? 0.95F : 1.03F;
            if (inside > -2)
                cover(texel_at(s, x, y), sward_vec3_scale(blend(k.foot, k.tip, along), fold),
                      sward_clampf(0.5F + 0.7F * inside, 0, 1));
        }
    }
}

static void paint_dot(sheet *s, float x, float y, float radius, rgb below, rgb above) {
    paint(s, (stroke){OVAL, x, y - radius, 0, 2 * radius, radius, 0, below, above});
}

/* Trees */

/* Rings of leaves that droop outwards, each ring over the last, and lit from above. */
static void paint_clump(sheet *s, float x, float y, float radius, float leaf, float light) {
    paint_dot(s, x, y, radius - 0.8F * leaf, tone(light - 0.55F), tone(light - 0.1F));
    const int32_t count = (int32_t)(7 * radius * radius / (leaf * leaf));
    for (int32_t i = count; i > 0; i--) {
        const float out = sqrtf((float)i / (float)count);
        const float way = 2.39996F * (float)i + between(s, -0.3F, 0.3F);
        const float reach = out * (radius - 0.85F * leaf);
        const float lit = light + 0.36F * out * cosf(way) + between(s, -0.13F, 0.13F);
        const float angle = atan2f(sinf(way), cosf(way) - 0.6F) + between(s, -0.5F, 0.5F);
        paint(s, (stroke){LEAF, x + reach * sinf(way), y + reach * cosf(way), angle,
                          leaf * between(s, 0.8F, 1.1F), 0.27F * leaf, between(s, -0.15F, 0.15F),
                          tone(lit - 0.12F), tone(lit + 0.12F)});
    }
}

static void paint_leaves(sheet *s) {
    for (int32_t i = 0; i < 6; i++) {
        const float way = TURN * ((float)i + between(s, 0.3F, 0.7F)) / 6;
        paint_clump(s, 0.5F + 0.27F * sinf(way), 0.5F + 0.27F * cosf(way), between(s, 0.16F, 0.21F),
                    0.085F, 0.16F * cosf(way) - 0.06F);
    }
    paint_clump(s, 0.5F, 0.52F, 0.27F, 0.085F, 0.08F);
}

/* A whole tree's, for the distance. */
static void paint_crown(sheet *s) {
    for (int32_t i = 12; i >= 0; i--) {
        const float out = 0.31F * sqrtf((float)i / 12);
        const float way = 2.39996F * (float)i;
        paint_clump(s, 0.5F + out * sinf(way), 0.5F + out * cosf(way), between(s, 0.15F, 0.18F),
                    0.085F, 0.9F * out * cosf(way));
    }
}

/* It fills a triangle that stands on the bottom of the sprite. */
static void paint_fir_tier(sheet *s) {
    enum { ROWS = 7 };
    for (int32_t row = ROWS; row > 0; row--) {
        const float down = (float)row / ROWS;
        for (int32_t i = -row - 1; i <= row + 1; i++) {
            const float side = (float)(i < 0 ? -row - 2 - i : row + 1 - i) / (float)(row + 1);
            const float lit = 0.3F - 0.5F * down + between(s, -0.14F, 0.14F);
            paint(s,
                  (stroke){LEAF, 0.5F + 0.3F * side * (down - 1.0F / ROWS),
                           1.08F - down * (0.84F - 0.06F * side * side) + between(s, -0.02F, 0.02F),
                           TURN / 2 - 0.42F * side, between(s, 0.19F, 0.24F), 0.03F, -0.2F * side,
                           tone(lit - 0.4F), tone(lit + 0.35F)});
        }
    }
}

/* Leaflets on both sides of a rib, up a sprite that is twice as tall as it is wide. */
static void paint_pinnate(sheet *s, int32_t pairs, float angle, float half_width) {
    paint(s, (stroke){BLADE, 0.5F, 0, 0, 1.8F, 0.03F, 0, tone(-0.6F), tone(0)});
    for (int32_t i = 2 * pairs - 1; i >= 0; i--) {
        const float along = (float)i / (float)(2 * pairs);
        const float side = i % 2 ? 1 : -1;
        const float length = (0.2F + 0.3F * width_at(LEAF, 0.1F + 0.9F * along)) *
                             between(s, 0.88F, 1.06F) * 0.8F / sinf(angle);
        const float lit = 0.7F * along - 0.4F + between(s, -0.1F, 0.1F);
        paint(s, (stroke){LEAF, 0.5F, 0.1F + 1.56F * along,
                          side * angle * (1 - 0.8F * along * along * along), length, half_width,
                          side * 0.1F, tone(lit - 0.25F), tone(lit + 0.3F)});
    }
}

static void paint_fir_bough(sheet *s) {
    paint_pinnate(s, 13, 0.75F, 0.06F);
}

static void paint_frond(sheet *s) {
    paint_pinnate(s, 12, 1.25F, 0.05F);
}

/* Grass and flowers. Each fans out from the middle half of its sprite's foot. */

static void paint_grass(sheet *s) {
    enum { BLADES = 30 };
    for (int32_t i = 0; i < BLADES; i++) {
        const float side = between(s, -1, 1);
        const float front = (float)i / BLADES;
        const float length = between(s, 0.62F, 1) * (0.88F - 0.28F * front);
        paint(s, (stroke){BLADE, 0.5F + 0.22F * side,
                          between(s, 0, 0.08F) + 0.12F * (1 - front) * side * side,
                          0.1F * side + between(s, -0.08F, 0.08F), length,
                          between(s, 0.016F, 0.025F), 0.16F * side + between(s, -0.1F, 0.1F),
                          tone(-0.5F + 0.3F * front), tone(between(s, 0.2F, 0.75F))});
    }
}

static void paint_tall_grass(sheet *s) {
    for (int32_t i = 0; i < 24; i++) {
        const float side = between(s, -1, 1);
        const bool has_ear = i < 7;
        const stroke stem = {BLADE,
                             0.5F + 0.1F * side,
                             0,
                             0.17F * side,
                             has_ear ? between(s, 0.68F, 0.86F) : between(s, 0.35F, 0.7F),
                             has_ear ? 0.008F : 0.014F,
                             side * (has_ear ? 0.1F : 0.3F),
                             tone(-0.3F),
                             tone(between(s, 0.2F, 0.6F))};
        paint(s, stem);
        if (has_ear)
            paint(s, (stroke){LEAF, stem.x + 0.85F * stem.length * 0.255F * side,
                              0.82F * stem.length, 0.36F * side, 0.2F, 0.013F, 0.15F * side,
                              tone(0.5F), (rgb){232, 176, 190}});
    }
}

typedef struct blossom {
    int32_t heads, petals; /* a spike has no petals */
    float radius, petal_width;
    rgb inner, outer, heart;
} blossom;

static void paint_head(sheet *s, const blossom *b, float x, float y) {
    const float turn = between(s, 0, TURN);
    for (int32_t i = 0; i < b->petals; i++) {
        const float way = turn + TURN * (float)i / (float)b->petals;
        paint(s, (stroke){OVAL, x, y, way, b->radius * (1 - 0.2F * fabsf(cosf(way))),
                          b->petal_width, 0, b->inner, b->outer});
    }
    if (b->petals)
        paint_dot(s, x, y, 0.27F * b->radius, sward_vec3_scale(b->heart, 0.8F), b->heart);
    for (int32_t i = 0; !b->petals && i < 18; i++) {
        const float up = (float)i / 18;
        paint_dot(s, x + b->radius * (1 - up) * sinf(2.4F * (float)i), y - 0.26F + 0.38F * up,
                  b->petal_width * (1 - 0.4F * up), blend(b->inner, b->outer, 0.6F * up),
                  blend(b->outer, b->heart, up));
    }
}

static void paint_flowers(sheet *s, blossom b) {
    const rgb dark = {58, 116, 54};
    const rgb light = {120, 176, 70};
    for (int32_t i = 0; i < 7; i++)
        paint(s, (stroke){LEAF, 0.5F, 0, (float)(i - 3) * 0.17F, between(s, 0.3F, 0.48F), 0.028F,
                          (float)(i - 3) * 0.06F, dark, light});
    for (int32_t pass = 0; pass < 2 * b.heads; pass++) {
        const int32_t i = pass % b.heads;
        const float side = 2 * (float)i / (float)(b.heads - 1) - 1;
        const float x = 0.5F + 0.28F * side;
        const float y = (i % 2 ? 0.84F : 0.62F) - 0.05F * side;
        if (pass < b.heads)
            paint(s, (stroke){BLADE, 0.5F + 0.08F * side, 0, atan2f(0.2F * side, y), y + 0.06F,
                              0.016F, 0, dark, light});
        else
            paint_head(s, &b, x, y);
    }
}

static void paint_daisy(sheet *s) {
    paint_flowers(
        s, (blossom){5, 9, 0.115F, 0.021F, {214, 220, 232}, {255, 255, 250}, {250, 196, 50}});
}

static void paint_buttercup(sheet *s) {
    paint_flowers(s,
                  (blossom){6, 5, 0.085F, 0.032F, {236, 170, 36}, {255, 228, 84}, {214, 130, 30}});
}

static void paint_poppy(sheet *s) {
    paint_flowers(s, (blossom){3, 5, 0.135F, 0.058F, {186, 40, 52}, {250, 104, 78}, {66, 36, 54}});
}

static void paint_lupin(sheet *s) {
    paint_flowers(s,
                  (blossom){4, 0, 0.05F, 0.036F, {96, 66, 160}, {160, 118, 216}, {226, 196, 246}});
}

/* Solids, as how much lighter than grey each place is */

static float bark_at(float x, float y) {
    return 0.4F * sward_ease(0, 0.3F, fabsf(sward_noise2(14 * x, 7 * y, 0, 0, 1))) - 0.28F;
}

static float stone_at(float x, float y) {
    const float blotch = sward_noise2(4 * x, 4 * y, 0, 0, 2);
    return 0.08F * blotch + 0.06F * sward_ease(0.2F, 0.26F, blotch) -
           0.05F * sward_ease(-0.25F, -0.31F, blotch);
}

static float cactus_at(float x, float y) {
    (void)y;
    const float rib = 10 * x;
    return 0.15F - 0.7F * fabsf(rib - floorf(rib) - 0.5F);
}

static void paint_sprite(plant_sprite sprite, sheet *s) {
    static void (*const painters[PLANT_SPRITES])(sheet *) = {
        [SPRITE_LEAVES] = paint_leaves, [SPRITE_FIR_TIER] = paint_fir_tier,
        [SPRITE_GRASS] = paint_grass,   [SPRITE_FIR_BOUGH] = paint_fir_bough,
        [SPRITE_FROND] = paint_frond,   [SPRITE_TALL_GRASS] = paint_tall_grass,
        [SPRITE_DAISY] = paint_daisy,   [SPRITE_BUTTERCUP] = paint_buttercup,
        [SPRITE_POPPY] = paint_poppy,   [SPRITE_LUPIN] = paint_lupin,
        [SPRITE_CROWN] = paint_crown};
    static float (*const solids[PLANT_SPRITES])(float, float) = {
        [SPRITE_BARK] = bark_at, [SPRITE_STONE] = stone_at, [SPRITE_CACTUS] = cactus_at};
    const bool is_flower = sprite >= SPRITE_DAISY && sprite <= SPRITE_LUPIN;
    uint8_t blank[4];
    put(blank, is_flower ? (rgb){120, 166, 80} : tone(0.05F), 0);
    for (int32_t y = 0; y < s->height; y++) {
        for (int32_t x = 0; x < s->width; x++) {
            const float scale = (float)s->width;
            if (solids[sprite])
                put(texel_at(s, x, y),
                    sward_vec3_scale(tone(0),
                                     1 + solids[sprite]((float)x / scale, (float)y / scale)),
                    UINT8_MAX);
            else
                memcpy(texel_at(s, x, y), blank, sizeof blank);
        }
    }
    if (painters[sprite])
        painters[sprite](s);
}

bool plant_atlas_paint(int32_t height, sward_image *image) {
    if (!sward_image_create(2 * height, height, image, NULL))
        return false;
    const int32_t side = height / CELLS_DOWN;
    for (plant_sprite sprite = 0; sprite < PLANT_SPRITES; sprite++) {
        const uint8_t *cell = cells[sprite];
        paint_sprite(sprite, &(sheet){image, cell[0] * side, (cell[1] + cell[3]) * side - 1,
                                      cell[2] * side, cell[3] * side, sprite});
    }
    return true;
}
