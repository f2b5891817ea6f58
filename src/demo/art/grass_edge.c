/* The border strip, seen from the side: blades above the outline, and turf hanging below it. */
#include <math.h>

#include "demo/art/strip.h"

typedef struct turf {
    float depth, scallop; /* shares of the height */
    float leaf_size;
    bool lies_on_fill; /* or else its shadow falls only on what is painted */
} turf;

static float turf_bottom(const canvas *c, const turf *t, float x) {
    const float along = x / (float)c->width + 0.018F * canvas_noise(c, x, 0, 7, 1, 1, 11);
    const float scallop = fabsf(sinf(along * ART_TAU * 5.5F));
    return (float)c->height *
           (t->depth + t->scallop * scallop + 0.05F * canvas_noise(c, x, 0, 5, 1, 2, 12));
}

static void lay_turf(canvas *c, const turf *t) {
    const float h = (float)c->height;
    for (int32_t x = 0; x < c->width; x++) {
        const float bottom = turf_bottom(c, t, (float)x);
        for (int32_t y = (int32_t)((GROUND_LINE - 0.03F) * h); y < c->height; y++) {
            if (t->lies_on_fill)
                canvas_dab(c, x, y, colour_of(ART_SHADOW),
                           0.62F * sward_ease(0.99F * h, bottom, (float)y), 0);
            else
                canvas_shade(c, x, y, 0.6F * sward_ease(bottom + 0.15F * h, bottom, (float)y));
            canvas_dab(c, x, y, ramp_at(&grass_shades, 0.08F),
                       sward_clampf(bottom - (float)y, 0, 1), 0);
        }
    }
}

static void hang_roots(canvas *c) {
    for (int32_t i = 0; i < 26; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        blade root = {x, 0.6F * (float)c->height, 0, 8, 0, 0, &root_shades, 0.2F, 0.6F};
        root.length = canvas_random(c, 0.18F, 0.36F) * (float)c->height;
        root.angle = ART_TAU / 2 + canvas_random(c, -0.3F, 0.3F);
        root.curl = canvas_random(c, -1.3F, 1.3F);
        canvas_blade(c, &root);
    }
}

/* Rows of leaves, each lighter and higher than the one that it overlaps. */
static void hang_fringe(canvas *c, const turf *t) {
    const float h = (float)c->height;
    for (int32_t row = 0; row < 3; row++) {
        const float lift = (float)row / 2;
        for (int32_t i = 0; i < 170; i++) {
            const float x = canvas_random(c, 0, (float)c->width);
            const float y =
                sward_mix(turf_bottom(c, t, x) - 0.07F * h, (GROUND_LINE + 0.02F) * h, lift);
            const float tone =
                0.2F + 0.22F * (float)row + 0.14F * canvas_noise(c, x, 0, 9, 1, 1, 13);
            blade leaf = {x,           y, 0, 30 * t->leaf_size, 0, 0, &grass_shades, tone + 0.06F,
                          tone - 0.02F};
            leaf.length = canvas_random(c, 0.1F, 0.19F) * h * t->leaf_size;
            leaf.angle = ART_TAU / 2 + canvas_random(c, -0.45F, 0.45F);
            leaf.curl = canvas_random(c, -0.6F, 0.6F);
            canvas_blade(c, &leaf);
        }
    }
}

static void grow_clump(canvas *c, float x, float tallest, float root_tone, float tip_tone) {
    const float h = (float)c->height;
    for (int32_t i = 0; i < 8; i++) {
        const float spread = canvas_random(c, -1, 1);
        const float shift = canvas_random(c, -0.07F, 0.07F);
        blade b = {x + 26 * spread,
                   (GROUND_LINE + 0.04F) * h,
                   0,
                   0,
                   0.1F + 0.35F * spread,
                   0,
                   &grass_shades,
                   root_tone + shift,
                   tip_tone + shift};
        b.length = tallest * h * canvas_random(c, 0.6F, 1) * (1 - 0.25F * fabsf(spread));
        b.width = canvas_random(c, 13, 22);
        b.curl = 0.7F * spread + canvas_random(c, -0.2F, 0.5F);
        canvas_blade(c, &b);
    }
}

static void grow_layer(canvas *c, int32_t clumps, float tallest, float root_tone, float tip_tone) {
    for (int32_t i = 0; i < clumps; i++) {
        const float x = ((float)i + canvas_random(c, 0, 1)) / (float)clumps * (float)c->width;
        const float vigour = 0.72F + 0.4F * canvas_noise(c, x, 0, 6, 1, 2, 14);
        grow_clump(c, x, tallest * fminf(vigour, 1), root_tone, tip_tone);
    }
}

static void grow_flowers(canvas *c) {
    static const uint32_t petals[] = {0xFFFBEE, 0xFFE27A, 0xFFFBEE, 0xF59FB4};
    for (int32_t i = 0; i < 4; i++) {
        const float x = ((float)i + canvas_random(c, 0, 0.9F)) / 4 * (float)c->width;
        blade stalk = {x,   GROUND_LINE * (float)c->height, 0, 8, 0, 0.3F, &grass_shades, 0.35F,
                       0.5F};
        stalk.length = canvas_random(c, 0.2F, 0.33F) * (float)c->height;
        stalk.angle = canvas_random(c, -0.3F, 0.1F);
        const blade tip = canvas_blade(c, &stalk);
        canvas_flower(c, tip.x, tip.y, canvas_random(c, 19, 26), colour_of(petals[i]));
    }
}

static void grow_sward(canvas *c, const turf *t) {
    grow_layer(c, 30, 0.43F, 0.1F, 0.5F);
    grow_layer(c, 36, 0.33F, 0.3F, 0.8F);
    grow_flowers(c);
    lay_turf(c, t);
    hang_fringe(c, t);
    grow_layer(c, 52, 0.22F, 0.68F, 0.98F);
}

void strip_thin_turf(canvas *c) {
    grow_sward(c, &(turf){0.49F, 0.05F, 0.75F, false});
}

void paint_grass_edge(canvas *c) {
    hang_roots(c);
    grow_sward(c, &(turf){0.56F, 0.1F, 1, true});
}
