/* The snow theme's fill and strips. */
#include <math.h>

#include "demo/art/strip.h"
#include "demo/art/themes/snow_pictures.h"

/* Shares of the height. A cap may join anywhere, so the blanket never strays far from these. */
#define BLANKET_TOP 0.27F
#define BLANKET_HEM 0.62F

#define BLUE_SHADOW 0x111A48

static const ramp glacier_shades = {{0x1B2A62, 0x2E55A0, 0x4F94CE, 0xB2E6F6}};

static colour frozen_rock(const canvas *c, float x, float y) {
    const float wander = canvas_noise(c, x, y, 6, 6, 3, 511);
    const float slanted = x + y + 14 * wander;
    const mosaic_stone slab = stroke_mosaic(c, slanted, y + 9 * wander, 4, 5, 512);
    const mosaic_stone facet = stroke_mosaic(c, x - y, y, 9, 8, 513);
    const float frost = sward_ease(-0.2F, 0.5F, canvas_noise(c, x, y, 3, 3, 2, 514));
    const float lit = sward_ease(-0.2F, 0.6F, slab.facing);
    const float tone = 0.44F + 0.08F * byte_of(slab.hash, 0) +
                       0.07F * byte_of(facet.hash ^ slab.hash, 1) - 0.07F * slab.offset[1] -
                       0.03F * facet.offset[0] +
                       0.03F * slab.facing * sward_ease(0.1F, 0.09F, slab.inset + 0.03F * wander) +
                       (0.04F + 0.24F * frost) * lit * sward_ease(0.028F, 0.008F, slab.inset) -
                       0.08F * (1 - lit) * sward_ease(0.03F, 0.005F, slab.inset) +
                       0.05F * frost * sward_ease(0.025F, 0, facet.inset);
    return colour_mix(ramp_at(&snow_rock_shades, tone), ramp_at(&glacier_shades, tone),
                      0.55F + 0.5F * byte_of(slab.hash, 2));
}

void snow_fill(canvas *c) {
    for (int32_t y = 0; y < c->height; y++)
        for (int32_t x = 0; x < c->width; x++)
            canvas_dab(c, x, y, frozen_rock(c, (float)x, (float)y), 1, 0);
    for (int32_t i = 0; i < 16; i++) {
        const float x = strip_place(c, i, 16);
        const float y = strip_place(c, i * 7 % 16, 16);
        for (int32_t bubble = 0; bubble < 1 + i % 4; bubble++) {
            const float radius = 6 - 1.1F * (float)bubble;
            canvas_blot(c, &(blot){x + canvas_random(c, -12, 12), y - 17 * (float)bubble, radius,
                                   radius, 0.4F, 0.4F, 0, ramp_at(&glacier_shades, 0.9F)});
        }
    }
}

void snow_icicle(canvas *c, float x, float y, float length, float width) {
    stroke_spike(c, &(spike){x, y, length, width, &snow_ice_shades, 0.42F, 0.8F, 1.25F, 0.45F});
}

/* Icicles grow in bunches. */
static void hang_fringe(canvas *c, int32_t count, float from, float longest) {
    const float h = (float)c->height;
    const uint32_t seed = c->random++;
    for (int32_t i = 0; i < count; i++) {
        const float x = strip_place(c, i, count);
        const float bunch = sward_ease(-0.35F, 0.35F, canvas_noise(c, x, 0.3F * h, 7, 1, 1, seed));
        const float size = (0.4F + 0.6F * bunch) * canvas_random(c, 0.6F, 1);
        snow_icicle(c, x, from * h, size * longest * h, 32 + 44 * size);
    }
}

/* `down` is 0 at the blanket's top and 1 at its hem, and `fold` ripples the edge of its shade. */
static colour blanket_colour(float down, float fold) {
    return ramp_at(&snow_white_shades,
                   1.02F - 0.2F * down - 0.13F * sward_ease(0.3F, 0.36F, down - 0.6F * fold) -
                       0.22F * sward_ease(0.58F, 0.68F, down + 0.35F * fold) -
                       0.2F * sward_ease(0.65F, 1, down) + 0.14F * sward_ease(0.9F, 1, down) -
                       0.1F * sward_ease(0.06F, 0, down));
}

static void sparkle(canvas *c) {
    for (int32_t i = 0; i < 24; i++) {
        const float x = strip_place(c, i, 24);
        const float y = canvas_random(c, 0.42F, 0.56F) * (float)c->height;
        stroke_glint(c, x, y, canvas_random(c, 6, 15), 0xFFFFFF);
    }
}

static void lay_blanket(canvas *c, float lobes, uint32_t seed) {
    const float h = (float)c->height;
    for (int32_t x = 0; x < c->width; x++) {
        const float at = (float)x;
        const float along = at / (float)c->width + 0.035F * canvas_noise(c, at, 99, 7, 1, 1, seed);
        const float lobe = sqrtf(0.02F + powf(cosf(along * ART_TAU * lobes / 2), 2)) - 1;
        const float sag = canvas_noise(c, at, 99, 6, 1, 1, seed + 1);
        const float top = h * (BLANKET_TOP + 0.022F * canvas_noise(c, at, 99, 8, 1, 2, seed + 2));
        const float hem = h * (BLANKET_HEM + 0.045F + 0.085F * lobe + 0.05F * sag);
        for (int32_t y = (int32_t)top; y < c->height; y++) {
            const float fold = canvas_noise(c, at + (float)y, (float)y, 9, 5, 2, seed + 3);
            canvas_dab(c, x, y, colour_of(BLUE_SHADOW),
                       0.4F * canvas_at(c, x, y)->alpha * sward_ease(hem + 34, hem, (float)y) *
                           sward_ease(top + 9, hem, (float)y),
                       0);
            canvas_dab(c, x, y, blanket_colour(((float)y - top) / (hem - top), 0.4F * fold),
                       sward_clampf(fminf((float)y - top, hem - (float)y), 0, 1), 0);
        }
    }
    sparkle(c);
}

/* The shadow on the fill. Under a cap it dies away, before it can fall on the air. */
static void cast_shadow(canvas *c, bool is_cap) {
    const float h = (float)c->height;
    for (int32_t x = 0; x < c->width; x++) {
        const float strength = 0.42F * (is_cap ? sward_ease(90, 0, (float)x) : 1);
        for (int32_t y = (int32_t)(0.45F * h); y < c->height; y++)
            canvas_dab(c, x, y, colour_of(BLUE_SHADOW),
                       strength * sward_ease(0.97F, 0.6F, (float)y / h), 0);
    }
}

void snow_top(canvas *c) {
    cast_shadow(c, false);
    hang_fringe(c, 26, 0.56F, 0.37F);
    lay_blanket(c, 9, 520);
}

/* The blanket swells, and curls over. An icicle at the very start hides the step in the hem. */
void snow_cornice(canvas *c) {
    const float h = (float)c->height;
    const float w = (float)c->width;
    cast_shadow(c, true);
    snow_icicle(c, 22, 0.58F * h, 0.2F * h, 44);
    snow_icicle(c, 0.3F * w, 0.6F * h, 0.25F * h, 46);
    snow_icicle(c, 0.8F * w, 0.6F * h, 0.27F * h, 44);
    snow_icicle(c, 0.57F * w, 0.62F * h, 0.37F * h, 60);
    for (int32_t x = 0; x < c->width - 4; x++) {
        const float t = (float)x / (w - 4);
        const float nose = fmaxf(t - 0.25F, 0) / 0.75F;
        const float closed = 1 - sqrtf(1 - nose * nose);
        const float top =
            h * sward_mix(BLANKET_TOP - 0.025F * sward_ease(0, 0.45F, t), 0.54F, closed);
        const float hem =
            h * sward_mix(BLANKET_HEM + 0.02F + 0.07F * sward_ease(0.1F, 0.65F, t), 0.56F, closed);
        for (int32_t y = (int32_t)top; (float)y < hem; y++)
            canvas_dab(
                c, x, y,
                blanket_colour(sward_mix(((float)y - top) / (hem - top), 0.8F, 0.6F * closed), 0),
                sward_clampf(fminf((float)y - top, hem - (float)y), 0, 1), 0);
    }
    stroke_glint(c, 0.55F * w, 0.54F * h, 15, 0xFFFFFF);
}

/* Rime on whatever faces the air. */
static void frost_edge(canvas *c) {
    for (int32_t x = 0; x < c->width; x++) {
        int32_t top = 0;
        while (top < c->height && canvas_at(c, x, top)->alpha < 0.9F)
            top++;
        for (int32_t y = top; y < top + 70; y++) {
            const float thick = 16 + 60 * canvas_noise(c, (float)x, (float)y, 14, 5, 3, 541);
            canvas_dab(c, x, y, ramp_at(&snow_white_shades, 0.85F - 0.008F * (float)(y - top)),
                       0.9F * sward_clampf((thick - (float)(y - top)) / 3, 0, 1), 0);
        }
    }
}

void snow_wall(canvas *c) {
    cast_shadow(c, false);
    strip_band(c, GROUND_LINE - 0.03F, 0.56F, 0.005F, ramp_at(&snow_rock_shades, 0.3F));
    strip_course(c, &(course){9, 0.72F, 0.04F, 0.11F, 1.7F, &glacier_shades, 0.5F, 0.7F});
    strip_course(c, &(course){26, 0.41F, 0.005F, 0.09F, 1.9F, &snow_rock_shades, 0.6F, 0.9F});
    strip_course(c, &(course){12, 0.58F, 0.04F, 0.15F, 1.7F, &snow_rock_shades, 0.58F, 0.9F});
    strip_course(c, &(course){5, 0.5F, 0.02F, 0.25F, 1.4F, &snow_rock_shades, 0.7F, 1.1F});
    strip_course(c, &(course){6, 0.43F, 0.03F, 0.15F, 1.7F, &snow_ice_shades, 0.42F, 1.4F});
    strip_course(c, &(course){4, 0.62F, 0.04F, 0.09F, 1.4F, &snow_rock_shades, 0.68F, 1});
    frost_edge(c);
}

/* It is painted as it is seen, hanging, between two turns of the canvas. */
void snow_ceiling(canvas *c) {
    const float line = 1 - GROUND_LINE;
    cast_shadow(c, false);
    canvas_turn(c);
    hang_fringe(c, 44, line + 0.02F, 0.21F);
    strip_band(c, line - 0.12F, line + 0.03F, 0.005F, ramp_at(&snow_rock_shades, 0.35F));
    strip_course(c, &(course){30, line + 0.015F, 0.015F, 0.075F, 1.7F, &snow_ice_shades, 0.5F, 1});
    hang_fringe(c, 14, line, 0.3F);
    strip_course(c, &(course){12, line - 0.24F, 0.04F, 0.08F, 1.7F, &glacier_shades, 0.54F, 0.6F});
    strip_course(c, &(course){20, line - 0.1F, 0.04F, 0.12F, 1.6F, &snow_rock_shades, 0.62F, 0.9F});
    strip_course(c, &(course){7, line - 0.08F, 0.03F, 0.15F, 1.4F, &snow_rock_shades, 0.74F, 1});
    canvas_turn(c);
}

/* A shelf of ice that is nearly all under the blanket, so that the cornice can end it too. */
void snow_platform(canvas *c) {
    hang_fringe(c, 40, 0.62F, 0.37F);
    strip_course(c, &(course){34, 0.65F, 0.01F, 0.075F, 1.6F, &snow_ice_shades, 0.35F, 1.2F});
    lay_blanket(c, 10, 550);
}
