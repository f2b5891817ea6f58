/* What stands behind the snow: streaks of cloud, peaks in the first light, and two forests. */
#include <math.h>

#include "demo/art/strip.h"
#include "demo/art/themes/snow_pictures.h"

void snow_clouds(canvas *c) {
    static const ramp shades = {{0xFFE6D2, 0xFFD0CC, 0xE2C2E2, 0xB4B4E8}};
    /* Across, down and length, as shares of the canvas. */
    static const float clouds[][3] = {{0.07F, 0.5F, 0.13F},  {0.22F, 0.24F, 0.12F},
                                      {0.33F, 0.8F, 0.17F},  {0.5F, 0.3F, 0.1F},
                                      {0.64F, 0.76F, 0.18F}, {0.82F, 0.4F, 0.15F}};
    for (size_t i = 0; i < SWARD_COUNT(clouds); i++) {
        const float length = clouds[i][2] * (float)c->width;
        lump lumps[12];
        for (size_t k = 0; k < SWARD_COUNT(lumps); k++) {
            const float along = canvas_random(c, -1, 1);
            const float swell = 1 - fabsf(along);
            const float rise = k < 4 ? 0 : swell * canvas_random(c, 0.3F, 1);
            lumps[k] =
                (lump){clouds[i][0] * (float)c->width + (k < 4 ? 0.2F : 0.3F) * along * length,
                       clouds[i][1] * (float)c->height - 0.09F * length * rise +
                           (k < 4 ? 4 * (float)k : 0),
                       length * (k < 4 ? 0.38F : 0.08F + 0.05F * swell),
                       length * (0.016F + 0.05F * rise), 0};
        }
        stroke_heap(c, &(padding){&shades, 0.4F, 0.9F, 3, 0, 0}, lumps, SWARD_COUNT(lumps));
    }
}

/* The range is a height field, in heights of the canvas. `z` runs from 0 in front to 1 behind. */
static float altitude(const canvas *c, float x, float z) {
    /* Across as a share of the canvas, z, and height. */
    static const float peaks[][3] = {
        {0.04F, 0.6F, 0.56F},  {0.16F, 0.7F, 0.6F},   {0.28F, 0.55F, 0.6F}, {0.38F, 0.75F, 0.5F},
        {0.515F, 0.6F, 0.72F}, {0.44F, 0.35F, 0.42F}, {0.62F, 0.45F, 0.5F}, {0.72F, 0.7F, 0.7F},
        {0.83F, 0.5F, 0.56F},  {0.93F, 0.7F, 0.66F},  {0.21F, 0.3F, 0.38F}};
    const float h = (float)c->height;
    float height = 0;
    for (size_t i = 0; i < SWARD_COUNT(peaks); i++) {
        const float aside = remainderf(x - peaks[i][0] * (float)c->width, (float)c->width) / h;
        const float behind = z - peaks[i][1];
        const float away = 0.6F * sqrtf(aside * aside + behind * behind) +
                           0.3F * (fabsf(aside + 0.2F * behind) + fabsf(behind));
        height = fmaxf(height, peaks[i][2] * expf(-2 * away));
    }
    float crags = 0;
    for (int32_t octave = 0; octave < 4; octave++)
        crags += (0.25F - fabsf(canvas_noise(c, x, z * h, 14 << octave, 3 << octave, 1,
                                             560 + (uint32_t)octave))) /
                 powf(2.9F, (float)octave);
    return height * (1 + 0.17F * crags);
}

static colour mountain_colour(const canvas *c, float x, float z, float height) {
    const float step = 3 / (float)c->height;
    const float rise[2] = {(altitude(c, x + 3, z) - height) / step,
                           (altitude(c, x, z + step) - height) / step};
    const float sunlit = sward_ease(0.02F, 0.14F, rise[0] + 1.3F * (height - 0.45F));
    const float bare = sward_ease(1.3F, 1.4F, hypotf(rise[0], rise[1]));
    const colour shade =
        colour_mix(colour_of(0x8796DA), colour_of(0xA4B0EA), sward_ease(-1.2F, 0.3F, rise[0]));
    const colour light = colour_mix(colour_of(0xF2BCCC), colour_of(0xFFE9DC),
                                    sward_ease(0.2F, 1.5F, rise[0] + height));
    const colour stone = colour_mix(colour_of(0x7481C8), colour_of(0xD2A8C6), sunlit);
    return colour_mix(colour_mix(shade, light, sunlit), stone, bare);
}

/* Each column is walked from front to back, and painted wherever the ground rises into view. */
void snow_peaks(canvas *c) {
    enum { STEPS = 640 };
    for (int32_t x = 0; x < c->width; x++) {
        int32_t painted = c->height;
        for (int32_t step = 0; step < STEPS; step++) {
            const float z = 0.85F * (float)step / STEPS;
            const float height = altitude(c, (float)x, z);
            const int32_t top = (int32_t)((float)c->height * (1 - 0.3F * z - height));
            if (top >= painted)
                continue;
            const colour seen = mountain_colour(c, (float)x, z, height);
            while (painted > top)
                canvas_dab(c, x, --painted, seen, 1, 0);
        }
    }
    stroke_haze(c, 0xB4B6E8, 0.2F, 0.8F, 1);
}

typedef struct woodland {
    ramp shades; /* needles in the shade and in the light, and then snow */
    int32_t hills, trees;
    float level, roll, tree_height; /* shares of the canvas */
    uint32_t seed;
} woodland;

static float hill_top(const canvas *c, const woodland *w, float x) {
    return (float)c->height *
           (w->level + w->roll * canvas_noise(c, x, 99, w->hills, 1, 1, w->seed));
}

static void plant_fir(canvas *c, const woodland *w, float x, float foot, float height) {
    const float tiers = canvas_random(c, 4.6F, 6.4F);
    const float tone = canvas_random(c, 0, 0.1F);
    for (int32_t y = (int32_t)(foot - height); (float)y < foot; y++) {
        const float down = 1 - (foot - (float)y) / height;
        for (int32_t i = (int32_t)(x - 0.3F * height); (float)i <= x + 0.3F * height; i++) {
            const float aside = ((float)i - x) / height;
            const float tier = fmodf(
                1 + tiers * (down - 0.3F * fabsf(aside)) + 0.2F * fabsf(sinf(30 * aside + x)), 1);
            const float half = 0.28F * down * (0.6F + 0.4F * tier);
            const float lit = sward_ease(0.02F, -0.02F, aside);
            const float snow =
                sward_ease(0.55F, 0.45F, tier + 0.16F * sinf(50 * aside + 19 * down + x));
            canvas_dab(c, i, y,
                       ramp_at(&w->shades, tone + 0.16F * lit + (0.3F + 0.2F * lit) * snow),
                       sward_clampf((half - fabsf(aside)) * height + 0.5F, 0, 1) *
                           sward_ease(1, 0.95F, down),
                       0);
        }
    }
}

static void plant_woodland(canvas *c, const woodland *w) {
    const float h = (float)c->height;
    for (int32_t x = 0; x < c->width; x++) {
        const float crest = hill_top(c, w, (float)x);
        const float slope = crest - hill_top(c, w, (float)x + 1);
        for (int32_t y = (int32_t)crest; y < c->height; y++) {
            const float below = ((float)y - crest) / h;
            canvas_dab(
                c, x, y,
                ramp_at(&w->shades, 0.68F + (0.26F + 0.6F * slope) * sward_ease(0.25F, 0, below)),
                sward_clampf((float)y - crest, 0, 1), 0);
        }
    }
    for (int32_t i = 0; i < w->trees; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        const float stand = sward_ease(-0.2F, 0.3F, canvas_noise(c, x, 99, 13, 1, 2, w->seed + 1));
        const float height =
            w->tree_height * h * canvas_random(c, 0.6F, 1) * (0.45F + 0.55F * stand);
        if (stand > 0.15F)
            plant_fir(c, w, x,
                      hill_top(c, w, x) + 6 + 0.14F * h * stand * (float)i / (float)w->trees,
                      height);
    }
}

void snow_hills(canvas *c) {
    plant_woodland(
        c,
        &(woodland){{{0x7884C4, 0x8D9AD4, 0xAFB6E8, 0xE6D2EA}}, 7, 700, 0.34F, 0.3F, 0.13F, 571});
    stroke_haze(c, 0xB0B8E8, 0.2F, 0.8F, 0.7F);
    plant_woodland(
        c, &(woodland){{{0x6274B8, 0x7A8DCC, 0xA2B0E6, 0xDCD0EE}}, 6, 520, 0.6F, 0.3F, 0.2F, 574});
    stroke_haze(c, 0x9FB0E6, 0.55F, 1, 1);
}

void snow_forest(canvas *c) {
    plant_woodland(
        c,
        &(woodland){{{0x46609F, 0x5C7AB8, 0x8CA4DE, 0xC2C8F0}}, 5, 240, 0.6F, 0.24F, 0.46F, 583});
    stroke_haze(c, 0x869EDA, 0.6F, 1, 1);
}
