/* The garden's plants, as cut-outs. Each grows up the picture from the middle of its foot, but for
 * the ivy, which hangs. */
#include <math.h>

#include "demo/art/pictures.h"
#include "demo/garden/measures.h"
#include "lib/base/alloc.h"

static const ramp glossy_shades = {{0x14402F, 0x25733F, 0x5CAB48, 0xCFE58A}};
static const ramp lupin_shades = {{0x3E2F7A, 0x6A58C4, 0xA48CEB, 0xEADCFF}};

/* A split leaf's measures are from where its stalk joins it, in widths of the picture. */

#define SECTION_SPACING 0.118F

/* How far inside the heart-shaped outline a point is. */
static float within_heart(float x, float y) {
    const float along = sward_clampf((0.74F - y) / 0.96F, 0, 1);
    const float half =
        0.47F * powf(sward_clampf(sinf(ART_TAU / 2 * powf(along, 1.35F)), 0, 1), 0.5F);
    const float notch = y < 0 ? x - 0.04F * sqrtf(-y) - powf(-3.2F * y, 6) : 1;
    return fminf(half - x - 0.012F, notch);
}

/* Whole numbers on the side cross-sections, which sweep forwards at the tip and backwards in the
 * lobes. */
static float section_number(float x, float y) {
    return (y - 0.5F * x + 0.9F * x * x) / (1 + 0.5F * x) / SECTION_SPACING;
}

static void paint_leaf_texel(canvas *c, int32_t i, int32_t j) {
    const float side = (float)c->width;
    const float across = (float)i / side - 0.5F;
    const float x = fabsf(across);
    const float y = LEAF_STALK_V - (float)j / side;
    const float section = section_number(x, y) + (across < 0 ? 0.3F : 0);
    const float between = section - floorf(section) - 0.5F;
    const float chance = (float)(sward_hash((uint32_t)(section + 9) * 2 + (across < 0)) % 64) / 64;
    const bool is_split = section > -1 && section < 4;
    const float slit_from = 0.15F + 0.07F * chance;
    const float slit = is_split && x > slit_from
                           ? 0.13F * sqrtf(fminf((x - slit_from) / 0.04F, 1)) +
                                 0.2F * sward_ease(0.06F, -0.03F, within_heart(x, y))
                           : -1;
    const float hole = is_split && section > 0 && section < 3
                           ? hypotf((x - 0.085F) / (0.022F + 0.02F * chance), between / 0.14F) - 1
                           : 1;
    const float inside =
        fminf(fminf(within_heart(x, y), (fabsf(between) - slit) * SECTION_SPACING), 0.018F * hole);
    const float vein = fmaxf(sward_ease(0.014F - 0.013F * y, 0.002F, x),
                             0.55F * sward_ease(0.44F + 0.1F * x, 0.5F, fabsf(between)));
    const float tone = 0.43F + 0.1F * y - 0.13F * between + 0.14F * sward_ease(0.25F, 0, x) +
                       0.12F * sward_ease(0.012F, 0, inside) + (across < 0 ? 0.03F : -0.03F) +
                       0.025F * canvas_noise(c, (float)i, (float)j, 6, 6, 1, 7);
    canvas_dab(c, i, j, ramp_at(&glossy_shades, sward_mix(tone, 0.93F, vein)),
               sward_clampf(inside * side, 0, 1), 0);
}

void paint_split_leaf(canvas *c) {
    for (int32_t y = 0; y < c->height; y++)
        for (int32_t x = 0; x < c->width; x++)
            paint_leaf_texel(c, x, y);
}

void paint_fern(canvas *c) {
    const float middle = (float)c->width / 2;
    const float height = (float)c->height;
    const int32_t leaflets = 34;
    for (int32_t i = 0; i < leaflets; i++) {
        const float along = (float)i / (float)leaflets;
        const float side = i % 2 ? 1.0F : -1.0F;
        const float reach = sinf(ART_TAU / 2 * powf(0.06F + 0.88F * along, 0.65F));
        canvas_blade(c, &(blade){middle + 8 * side, height * (0.88F - 0.82F * powf(along, 0.85F)),
                                 0.92F * middle * reach, 15 + 20 * reach,
                                 side * (1.45F - 0.55F * along), -0.45F * side, &grass_shades,
                                 0.35F + 0.25F * along, 0.68F + 0.25F * along});
    }
    canvas_blade(c, &(blade){middle, height, height - 6, 12, 0, 0, &grass_shades, 0.45F, 0.9F});
}

static void paint_ivy_leaf(canvas *c, float x, float y, float size, float angle, float tone) {
    static const float lobes[] = {-1.15F, 1.15F, 0};
    canvas_blot(c, &(blot){x, y, 0.46F * size, 0.46F * size, 0.05F, 1, 0,
                           ramp_at(&glossy_shades, tone - 0.22F)});
    for (size_t i = 0; i < SWARD_COUNT(lobes); i++)
        canvas_blade(c, &(blade){x, y, size * (1 - 0.25F * fabsf(lobes[i])), 0.8F * size,
                                 angle + lobes[i], 0, &glossy_shades, tone - 0.06F, tone + 0.14F});
}

void paint_ivy(canvas *c) {
    const float middle = (float)c->width / 2;
    const float height = (float)c->height;
    const int32_t leaves = 30;
    canvas_blade(
        c, &(blade){middle, 30, 0.9F * height, 10, ART_TAU / 2, 0, &glossy_shades, 0.2F, 0.5F});
    for (int32_t i = leaves - 1; i >= 0; i--) {
        const float along = powf((float)i / (float)leaves, 1.25F);
        const float aside = (i % 2 ? 1.0F : -1.0F) * canvas_random(c, 0.25F, 1);
        const float tone = 0.52F + 0.2F * along + canvas_random(c, -0.15F, 0.15F);
        paint_ivy_leaf(c, middle + aside * middle * (0.55F - 0.42F * along),
                       height * (0.08F + 0.88F * along), sward_mix(50, 27, along),
                       ART_TAU / 2 - 0.8F * aside, tone);
    }
}

static void paint_blades(canvas *c, int32_t count, float length) {
    const float middle = (float)c->width / 2;
    for (int32_t i = 0; i < count; i++) {
        const float aside = canvas_random(c, -1, 1);
        const float late = (float)i / (float)count;
        const float reach = length * canvas_random(c, 0.7F, 1) * (1 - 0.35F * late);
        canvas_blade(c, &(blade){middle * (1 + 0.36F * aside), (float)c->height, reach, 21,
                                 0.32F * aside, 0.6F * aside, &grass_shades, 0.38F + 0.1F * late,
                                 0.75F + 0.25F * late});
    }
}

void paint_tuft(canvas *c) {
    paint_blades(c, 17, 0.95F * (float)c->height);
}

static blade paint_stalk(canvas *c, float aside, float length) {
    return canvas_blade(c, &(blade){(float)c->width * (0.5F + 0.1F * aside), (float)c->height,
                                    length * (float)c->height, 11, 0.2F * aside, 0.1F * aside,
                                    &grass_shades, 0.3F, 0.6F});
}

void paint_daisies(canvas *c) {
    static const float stalks[][2] = {{-0.2F, 0.84F}, {1.1F, 0.68F}, {-1.3F, 0.6F}, {0.3F, 0.48F}};
    static const uint32_t petals[] = {0xFFFBF0, 0xFFFBF0, 0xFFD95A, 0xFFC4D2};
    paint_blades(c, 11, 0.55F * (float)c->height);
    for (size_t i = 0; i < SWARD_COUNT(stalks); i++) {
        const blade tip = paint_stalk(c, stalks[i][0], stalks[i][1]);
        canvas_flower(c, tip.x, tip.y + 6, 30, colour_of(petals[i]));
    }
}

void paint_lupins(canvas *c) {
    static const float stalks[][2] = {{0.05F, 0.96F}, {-0.55F, 0.76F}, {0.62F, 0.68F}};
    const int32_t florets = 46;
    for (size_t i = 0; i < SWARD_COUNT(stalks); i++) {
        const blade tip = paint_stalk(c, stalks[i][0], stalks[i][1]);
        for (int32_t k = florets; k >= 0; k--) {
            const float down = (float)k / (float)florets;
            const float aside = sinf(2.4F * (float)k);
            const float radius = 7 + 7 * down;
            canvas_blot(c, &(blot){tip.x + (22 * aside - 50 * stalks[i][0]) * down,
                                   tip.y + 190 * down, radius, radius, 0.1F, 1, 0,
                                   ramp_at(&lupin_shades, 0.85F - 0.4F * down - 0.17F * aside)});
        }
    }
    paint_blades(c, 13, 0.42F * (float)c->height);
}
