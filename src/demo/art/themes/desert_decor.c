/* The desert's decorations. */
#include <math.h>

#include "demo/art/themes/desert.h"

static const ramp cactus_shades = {{0x1C3A3E, 0x31694E, 0x6AA057, 0xC6D980}};
static const ramp agave_shades = {{0x22404C, 0x3F7A74, 0x7FB496, 0xD3E8B8}};
static const ramp straw_shades = {{0x5C3A2C, 0x9A7038, 0xD0AC58, 0xF6E6A0}};
static const ramp bloom_shades = {{0x7A1E48, 0xD03C6A, 0xFA7C8C, 0xFFD0B8}};
static const ramp bone_shades = {{0x4A2836, 0xA98A7C, 0xE8D8C0, 0xFFFCF0}};

/* A ribbed stem. An arm goes `out` sideways and turns up round `bend`, and a trunk has neither. */
typedef struct stem {
    float x, y, radius;
    float out, bend, rise; /* `out` is negative to the left */
} stem;

static void cut_section(canvas *c, const float at[2], float angle, float radius, float tone,
                        bool has_spines) {
    enum { RIBS = 6 };
    const float way[2] = {cosf(angle), sinf(angle)};
    for (int32_t i = (int32_t)(-2 * radius); (float)i <= 2 * radius; i++) {
        const float across = (float)i / (2 * radius);
        const float rib = cosf(2 * RIBS * asinf(0.96F * across));
        const float light = -across * (0.85F * way[0] + 0.55F * way[1]);
        const float lit = tone + 0.32F * light - 0.1F * across * across + 0.05F * rib -
                          0.14F * sward_ease(-0.55F, -1, rib);
        const colour paint = has_spines && rib > 0.72F ? ramp_at(&straw_shades, lit + 0.25F)
                                                       : ramp_at(&cactus_shades, lit);
        canvas_dab(c, (int32_t)(at[0] + across * radius * way[0]),
                   (int32_t)(at[1] + across * radius * way[1]), paint, 1, 0);
    }
}

static void grow_bloom(canvas *c, float x, float y, float size) {
    for (int32_t i = 0; i < 7; i++) {
        const int32_t rank = 3 - (i + 1) / 2;
        const float angle = 0.42F * (float)(i % 2 ? 3 - rank : rank - 3);
        canvas_blade(c, &(blade){x, y, size, 0.5F * size, angle, 0, &bloom_shades, 0.3F, 0.95F});
    }
    canvas_blot(c, &(blot){x, y - 0.15F * size, 0.24F * size, 0.18F * size, 0.2F, 1, 0,
                           colour_of(0xFFD75E)});
}

static void grow_stem(canvas *c, const stem *s) {
    enum { STEPS = 4 }; /* to a texel, so that the outside of a bend has no gaps */
    const float turn = s->bend * ART_TAU / 4;
    const float length = fabsf(s->out) + turn + s->rise;
    float at[2] = {s->x, s->y};
    for (int32_t step = 0; (float)step < STEPS * length; step++) {
        const float along = (float)step / STEPS;
        const float turned = turn > 0 ? sward_clampf((along - fabsf(s->out)) / turn, 0, 1) : 1;
        const float angle = copysignf(ART_TAU / 4 * (1 - turned), s->out);
        const float dome = sward_clampf(1 - (length - along) / (1.1F * s->radius), 0, 0.999F);
        const float swell = 0.8F + 0.2F * sward_ease(0, 0.6F * length, along);
        const float tone = 0.45F + 0.2F * along / length + 0.14F * dome;
        cut_section(c, at, angle, s->radius * swell * sqrtf(1 - dome * dome), tone,
                    fmodf(along, 26) < 5);
        at[0] += sinf(angle) / STEPS;
        at[1] -= cosf(angle) / STEPS;
    }
}

void desert_saguaro(canvas *c) {
    grow_stem(c, &(stem){256, 690, 47, -60, 95, 250});
    grow_stem(c, &(stem){256, 560, 45, 60, 90, 250});
    grow_stem(c, &(stem){256, 1024, 63, 0, 0, 980});
}

void desert_old_saguaro(canvas *c) {
    grow_stem(c, &(stem){250, 560, 37, -50, 75, 130});
    grow_stem(c, &(stem){250, 790, 42, -110, 85, 130});
    grow_stem(c, &(stem){250, 700, 46, 70, 90, 270});
    grow_stem(c, &(stem){250, 1024, 58, 0, 0, 820});
    grow_bloom(c, 250, 208, 46);
    grow_bloom(c, 410, 344, 38);
}

void desert_barrels(canvas *c) {
    grow_stem(c, &(stem){100, 256, 76, 0, 0, 195});
    grow_stem(c, &(stem){190, 256, 52, 0, 0, 122});
    grow_bloom(c, 100, 64, 44);
}

/* A flat pad that stands on x and y, and is broadest near its tip. */
static void grow_pad(canvas *c, float x, float y, float length, float angle, float tone) {
    for (int32_t j = -(int32_t)length; (float)j <= length; j++) {
        for (int32_t i = -(int32_t)length; (float)i <= length; i++) {
            const float v = 2 * ((float)i * sinf(angle) - (float)j * cosf(angle)) / length - 1;
            const float u =
                ((float)i * cosf(angle) + (float)j * sinf(angle)) / (length * (0.36F + 0.07F * v));
            const float out = hypotf(u, v);
            const float light = 0.6F * v - 0.8F * u;
            const float lit = tone + light * (0.08F + 0.2F * sward_ease(0.74F, 0.86F, out));
            const bool is_spine = cosf(5.5F * u + 8 * v) + cosf(5.5F * u - 8 * v) > 1.82F;
            canvas_dab(c, (int32_t)x + i, (int32_t)y + j,
                       is_spine ? ramp_at(&straw_shades, 0.95F) : ramp_at(&cactus_shades, lit),
                       sward_clampf((1 - out) * length / 3, 0, 1), 0);
        }
    }
}

void desert_prickly_pear(canvas *c) {
    grow_pad(c, 165, 300, 105, 0.1F, 0.66F);
    grow_pad(c, 345, 325, 110, 0.25F, 0.56F);
    grow_pad(c, 228, 400, 150, -0.7F, 0.6F);
    grow_pad(c, 280, 405, 140, 0.7F, 0.48F);
    grow_pad(c, 254, 540, 185, 0, 0.52F);
    grow_bloom(c, 176, 198, 34);
    grow_bloom(c, 372, 222, 32);
    grow_bloom(c, 122, 298, 28);
}

void desert_agave(canvas *c) {
    for (int32_t row = 0; row < 3; row++) {
        const int32_t count = 7 - row;
        for (int32_t i = 0; i < count; i++) {
            const int32_t place = i % 2 ? count - 1 - i / 2 : i / 2;
            const float spread = 2 * (float)place / (float)(count - 1) - 1;
            const float tone = 0.2F + 0.14F * (float)row - 0.08F * spread;
            canvas_blade(c, &(blade){256 + 22 * spread, 262,
                                     240 - 45 * (float)row - 20 * fabsf(spread), 44, 0.95F * spread,
                                     -0.2F * spread, &agave_shades, tone, tone + 0.48F});
        }
    }
}

void desert_dry_grass(canvas *c) {
    for (int32_t i = 0; i < 34; i++) {
        const float near = (float)i / 34;
        const float spread = canvas_random(c, -1, 1);
        const float length =
            (240 - 90 * near) * canvas_random(c, 0.7F, 1) * (1 - 0.25F * fabsf(spread));
        canvas_blade(c, &(blade){128 + 20 * spread, 256, length, 11, 0.42F * spread, 0.75F * spread,
                                 &straw_shades, 0.1F + 0.25F * near, 0.5F + 0.45F * near});
    }
}

void desert_boulders(canvas *c) {
    canvas_boulder(c, &(boulder){230, 175, 135, 140, 0.1F, &desert_stone_shades, 0.7F, 1.2F, 0.6F});
    canvas_boulder(c, &(boulder){350, 215, 85, 80, -0.2F, &desert_pale_shades, 0.64F, 1.2F, 0.4F});
    canvas_boulder(c, &(boulder){125, 228, 62, 52, 0.2F, &desert_pale_shades, 0.7F, 1.1F, 0.2F});
}

/* A pillar of soft beds that a harder stone has kept from the rain. */
void desert_hoodoo(canvas *c) {
    static const float stones[][4] = {{256, 488, 125, 64}, {250, 418, 104, 56}, {260, 362, 90, 46},
                                      {254, 304, 78, 52},  {262, 246, 66, 44},  {256, 190, 52, 50},
                                      {250, 126, 104, 62}}; /* x, y and the two radii */
    for (size_t i = 0; i < SWARD_COUNT(stones); i++)
        canvas_boulder(c, &(boulder){stones[i][0], stones[i][1], stones[i][2], stones[i][3],
                                     canvas_random(c, -0.1F, 0.1F),
                                     i % 3 == 2 ? &desert_pale_shades : &desert_stone_shades, 0.68F,
                                     1.1F, 0.8F});
}

void desert_skull(canvas *c) {
    for (int32_t side = -1; side <= 1; side += 2)
        canvas_blade(c, &(blade){128 + 30 * (float)side, 140, 125, 27, 1.5F * (float)side,
                                 -2.3F * (float)side, &bone_shades, 0.55F, 0.1F});
    for (int32_t y = 116; y < c->height; y++) {
        const float down = (float)(y - 116) / 140;
        const float half = (50 - 26 * sward_ease(0.35F, 0.75F, down)) *
                           sqrtf(sward_clampf(fminf(7 * down + 0.02F, 7 * (1 - down)), 0, 1));
        for (int32_t x = -(int32_t)half; (float)x <= half; x++)
            canvas_dab(c, 128 + x, y,
                       ramp_at(&bone_shades, 0.9F - 0.15F * down -
                                                 0.35F * sward_ease(0.2F, 0.9F, (float)x / half)),
                       1, 0);
    }
    for (int32_t side = -1; side <= 1; side += 2) {
        const colour hollow = ramp_at(&bone_shades, 0.03F);
        canvas_blot(c, &(blot){128 + 25 * (float)side, 166, 13, 15, 0.15F, 1, 0, hollow});
        canvas_blot(c, &(blot){128 + 8 * (float)side, 228, 5, 13, 0.2F, 1, 0, hollow});
    }
}

void desert_dry_roots(canvas *c) {
    canvas_root(c, 140, 0, 220, 20, 0.55F);
    canvas_root(c, 122, 0, 330, 34, 0.72F);
}
