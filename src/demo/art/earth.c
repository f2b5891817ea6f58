/* Tiles of loose ground: soil, sand, snow and gravel. */
#include <math.h>

#include "demo/art/pictures.h"

static const ramp sand_shades = {{0xB08658, 0xC9A46E, 0xE0C18A, 0xF3DFAE}};
static const ramp snow_shades = {{0x8FA6CF, 0xCFDDF0, 0xEBF0FA, 0xFAFBFF}};
static const ramp mud_shades = {{0x211A1E, 0x3E2E29, 0x5E4736, 0x8C7A68}};
static const ramp stone_shades = {{0x2B1D26, 0x5F4A48, 0x94796A, 0xCDB491}};

static void pass(canvas *c, const ramp *shades, float (*tone_at)(const canvas *, float, float)) {
    for (int32_t y = 0; y < c->height; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            const float tone = tone_at(c, (float)x, (float)y);
            canvas_dab(c, x, y, ramp_at(shades, tone), 1, 0.75F * tone);
        }
    }
}

/* One to a cell of a jittered grid, which scatters more evenly than chance does. */
static void scatter(canvas *c, int32_t cells, float chance, float radius, const ramp *shades,
                    float tone) {
    const float step = (float)c->width / (float)cells;
    for (int32_t row = 0; row < cells; row++) {
        for (int32_t column = 0; column < cells; column++) {
            const float x =
                ((float)column + 0.5F * (float)(row % 2) + canvas_random(c, 0.1F, 0.9F)) * step;
            const float y = ((float)row + canvas_random(c, 0.1F, 0.9F)) * step;
            const float size = radius * canvas_random(c, 0.5F, 1);
            if (canvas_random(c, 0, 1) < chance)
                canvas_pebble(c, x, y, size, shades, tone + canvas_random(c, -0.09F, 0.09F));
        }
    }
}

static float grain(const canvas *c, float x, float y, uint32_t seed) {
    return canvas_noise(c, x, y, c->width / 8, c->height / 8, 2, seed);
}

static float strata_tone(const canvas *c, float x, float y) {
    enum { BEDS = 9 };
    const float depth = y / (float)c->height * BEDS + 0.62F * canvas_noise(c, x, y, 3, 5, 2, 71) +
                        0.06F * canvas_noise(c, x, y, 26, 26, 2, 72);
    const float bed = floorf(depth);
    const float within = depth - bed;
    const float own = (float)(sward_hash((uint32_t)(bed + BEDS) % BEDS + 3) & 255) / 255;
    const float seam = sward_ease(-0.5F, 0.4F, canvas_noise(c, x, y, 5, 9, 1, 73));
    return 0.54F + 0.2F * own - 0.05F * within +
           seam *
               (0.07F * sward_ease(0.12F, 0.02F, within) - 0.11F * sward_ease(0.82F, 1, within)) +
           0.035F * canvas_noise(c, x, y, 12, 44, 3, 74) + 0.02F * grain(c, x, y, 75);
}

void paint_soil(canvas *c) {
    pass(c, &dirt_shades, strata_tone);
    scatter(c, 26, 0.45F, 6, &dirt_shades, 0.7F);
    scatter(c, 11, 0.5F, 17, &dirt_shades, 0.68F);
    scatter(c, 5, 0.7F, 34, &stone_shades, 0.62F);
}

static float clod_tone(const canvas *c, float x, float y) {
    const float here = canvas_noise(c, x, y, 9, 9, 4, 76);
    return 0.62F + 0.1F * here + 0.25F * (canvas_noise(c, x + 2, y + 3, 9, 9, 4, 76) - here);
}

void paint_dirt(canvas *c) {
    pass(c, &dirt_shades, clod_tone);
    scatter(c, 18, 0.5F, 6, &dirt_shades, 0.72F);
    scatter(c, 6, 0.55F, 15, &stone_shades, 0.62F);
}

/* A cutting through the beds of the soil. */
void paint_dirt_side(canvas *c) {
    pass(c, &dirt_shades, strata_tone);
    scatter(c, 16, 0.4F, 6, &dirt_shades, 0.72F);
    scatter(c, 6, 0.55F, 17, &stone_shades, 0.62F);
}

void paint_mud(canvas *c) {
    pass(c, &mud_shades, clod_tone);
    scatter(c, 8, 0.4F, 9, &mud_shades, 0.6F);
}

void paint_gravel(canvas *c) {
    pass(c, &stone_shades, clod_tone);
    scatter(c, 34, 0.9F, 10, &rock_shades, 0.52F);
    scatter(c, 20, 0.7F, 13, &stone_shades, 0.68F);
    scatter(c, 12, 0.6F, 17, &rock_shades, 0.68F);
}

static float ripple_tone(const canvas *c, float x, float y) {
    const float phase =
        (11 * y + 2 * x) / (float)c->height + 1.1F * canvas_noise(c, x, y, 4, 4, 2, 77);
    const float within = phase - floorf(phase);
    const float crest = within < 0.72F ? within / 0.72F : (1 - within) / 0.28F;
    const float strength = 0.2F + 0.14F * canvas_noise(c, x, y, 3, 3, 1, 78);
    return 0.72F + strength * (sward_ease(0, 1, crest) - 0.5F) + 0.07F * grain(c, x, y, 79);
}

void paint_sand(canvas *c) {
    pass(c, &sand_shades, ripple_tone);
    scatter(c, 7, 0.3F, 5, &sand_shades, 0.7F);
}

static float drift_tone(const canvas *c, float x, float y) {
    const float here = canvas_noise(c, x, y, 3, 6, 3, 80);
    return 0.72F + 0.14F * here + 0.8F * (canvas_noise(c, x + 3, y + 4, 3, 6, 3, 80) - here) +
           0.03F * grain(c, x, y, 81);
}

void paint_snow(canvas *c) {
    pass(c, &snow_shades, drift_tone);
    for (int32_t i = 0; i < 160; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        const float y = canvas_random(c, 0, (float)c->height);
        canvas_blot(c, &(blot){x, y, 2.2F, 2.2F, 0.5F, 1, 0.8F, {1, 1, 1}});
    }
}

void paint_ripples(canvas *c) {
    for (int32_t y = 0; y < c->height; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            const float at[2] = {(float)x, (float)y};
            const float here = canvas_noise(c, at[0], at[1], 7, 12, 3, 82);
            const colour data = {
                0.5F + 4 * (canvas_noise(c, at[0] + 1, at[1], 7, 12, 3, 82) - here),
                0.5F + 4 * (canvas_noise(c, at[0], at[1] + 1, 7, 12, 3, 82) - here),
                0.5F + 0.45F * canvas_noise(c, at[0], at[1], 6, 6, 4, 83)};
            canvas_dab(c, x, y, data, 1, 1);
        }
    }
}
