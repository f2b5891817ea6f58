/* Tiles of growing things, seen from above. */
#include "demo/art/pictures.h"

static const ramp straw_shades = {{0x3F5A2E, 0x73883A, 0xA9B351, 0xE3DC8C}};
static const ramp moss_shades = {{0x1B3A30, 0x2F6336, 0x55903E, 0x9CC258}};
static const ramp heather_shades = {{0x2E2B40, 0x54466A, 0x8A6592, 0xC69BC0}};

static float lushness(const canvas *c, float x, float y, uint32_t seed) {
    return 0.11F * canvas_noise(c, x, y, 5, 5, 3, seed);
}

static void undercoat(canvas *c, const ramp *shades, float tone, uint32_t seed) {
    for (int32_t y = 0; y < c->height; y++)
        for (int32_t x = 0; x < c->width; x++)
            canvas_dab(c, x, y, ramp_at(shades, tone + lushness(c, (float)x, (float)y, seed)), 1,
                       0.3F);
}

static void grow_tufts(canvas *c, const ramp *shades, float length, uint32_t seed) {
    enum { TUFTS = 1100 };
    undercoat(c, shades, 0.42F, seed);
    for (int32_t i = 0; i < TUFTS; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        const float y = canvas_random(c, 0, (float)c->height);
        const float lean = 0.9F * canvas_noise(c, x, y, 3, 3, 1, seed + 1);
        const float tone = 0.4F + 0.14F * (float)i / TUFTS + lushness(c, x, y, seed) +
                           canvas_random(c, -0.06F, 0.06F);
        for (int32_t k = -2; k <= 2; k++) {
            blade b = {x + 2 * (float)k,
                       y,
                       0,
                       5,
                       lean + 0.3F * (float)k,
                       0.25F * (float)k,
                       shades,
                       tone - 0.04F,
                       tone + 0.26F};
            b.length = length * canvas_random(c, 0.6F, 1.1F);
            canvas_blade(c, &b);
        }
    }
}

static void grow_cushions(canvas *c, const ramp *shades, int32_t count, uint32_t seed) {
    for (int32_t i = 0; i < count; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        const float y = canvas_random(c, 0, (float)c->height);
        const float radius = canvas_random(c, 12, 30);
        const float tone = 0.55F + 1.5F * lushness(c, x, y, seed);
        canvas_blot(c, &(blot){x + 3, y + 6, radius * 1.3F, radius * 1.3F, 0.7F, 0.4F, 0.2F,
                               ramp_at(shades, 0.1F)});
        for (int32_t leaf = 0; leaf < 70; leaf++) {
            const float u = canvas_random(c, -1, 1);
            const float v = canvas_random(c, -1, 1);
            const float lit = tone - 0.08F * u - 0.16F * v + canvas_random(c, -0.07F, 0.07F);
            if (u * u + v * v < 1)
                canvas_blot(c, &(blot){x + u * radius, y + v * radius, 4.5F, 3.5F, 0.3F, 1, lit,
                                       ramp_at(shades, lit)});
        }
    }
}

void paint_grass(canvas *c) {
    grow_tufts(c, &grass_shades, 26, 61);
}

void paint_meadow(canvas *c) {
    static const uint32_t petals[] = {0xFFFBEE, 0xFFE27A, 0xFFFBEE, 0xF59FB4, 0xFFE27A};
    grow_tufts(c, &grass_shades, 30, 63);
    for (int32_t i = 0; i < 260; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        const float y = canvas_random(c, 0, (float)c->height);
        if (canvas_noise(c, x, y, 5, 5, 1, 65) > 0)
            canvas_flower(c, x, y, canvas_random(c, 4, 7.5F), colour_of(petals[i % 5]));
    }
}

void paint_straw(canvas *c) {
    grow_tufts(c, &straw_shades, 38, 66);
}

void paint_moss(canvas *c) {
    undercoat(c, &moss_shades, 0.4F, 68);
    grow_cushions(c, &moss_shades, 420, 68);
}

void paint_heather(canvas *c) {
    paint_moss(c);
    grow_cushions(c, &heather_shades, 55, 69);
}
