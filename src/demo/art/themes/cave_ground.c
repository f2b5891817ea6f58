/* The cave theme's fill and strips. */
#include <math.h>

#include "demo/art/strip.h"
#include "demo/art/themes/cave_pictures.h"

static const ramp slate_shades = {{0x10122A, 0x2A2E56, 0x505C90, 0x9CB0D8}};

static colour bedded_rock(const canvas *c, float x, float y) {
    const float wander = canvas_noise(c, x, y, 8, 8, 3, 611);
    const float depth = y + 50 * canvas_noise(c, x, y, 2, 2, 1, 612) + 7 * wander;
    const mosaic_stone slab = stroke_mosaic(c, x + 12 * wander, depth, 5, 11, 613);
    const mosaic_stone facet = stroke_mosaic(c, x + y, y, 12, 14, 614);
    const float open = sward_ease(-0.35F, 0.3F, canvas_noise(c, x, y, 4, 4, 1, 615));
    const float tone =
        0.38F + 0.06F * byte_of(slab.hash, 0) + 0.03F * byte_of(facet.hash ^ slab.hash, 1) -
        0.06F * slab.offset[1] +
        0.075F * open * slab.facing * sward_ease(0.11F, 0.085F, slab.inset + 0.05F * wander) -
        0.15F * open * sward_ease(0.03F, 0.012F, slab.inset);
    return colour_mix(ramp_at(&cave_rock_shades, tone), ramp_at(&slate_shades, tone),
                      0.3F + 0.55F * byte_of(slab.hash, 2));
}

static void set_gem(canvas *c, float x, float y, float radius, const ramp *shades) {
    stroke_glow(c, x, y, 5 * radius, shades->stops[1], 0.28F);
    canvas_boulder(c, &(boulder){x, y, 0.75F * radius, radius, canvas_random(c, -1, 1), shades,
                                 0.42F, 1.5F, 0});
}

void cave_fill(canvas *c) {
    for (int32_t y = 0; y < c->height; y++)
        for (int32_t x = 0; x < c->width; x++)
            canvas_dab(c, x, y, bedded_rock(c, (float)x, (float)y), 1, 0);
    for (int32_t i = 0; i < 7; i++) {
        const float x = strip_place(c, i, 7);
        const float y = strip_place(c, i * 3 % 7, 7);
        const ramp *shades = i % 2 ? &cave_aqua_shades : &cave_amethyst_shades;
        for (int32_t k = 0; k <= i % 3; k++)
            set_gem(c, x + 19 * (float)k, y + canvas_random(c, -16, 16),
                    8 + 2 * (float)(i % 3) - 3 * (float)k, shades);
    }
}

/* A cushion of moss, which bristles with shoots. */
static void grow_cushion(canvas *c, float x, float y, float size, float tone) {
    stroke_heap(c, &(padding){&cave_moss_shades, tone, 0.55F, 2, 9, 0.3F},
                &(lump){x, y, 1.6F * size, size, 0}, 1);
    for (int32_t i = 0; i < 26; i++) {
        const float angle = canvas_random(c, -1.7F, 1.7F);
        const float out = size * canvas_random(c, 0.2F, 0.9F);
        const float lit = tone + 0.2F * cosf(angle + 0.4F) * out / size;
        canvas_blade(c, &(blade){x + 1.6F * out * sinf(angle), y - out * cosf(angle), 20, 11,
                                 0.6F * angle, 0, &cave_moss_shades, lit - 0.05F, lit + 0.12F});
    }
}

static void grow_cushions(canvas *c, int32_t count, float level, float radius, float tone) {
    const float h = (float)c->height;
    for (int32_t i = 0; i < count; i++) {
        const float x = strip_place(c, i * 7 % count, count);
        const float y = h * (level + canvas_random(c, -0.02F, 0.02F));
        const float size = h * radius * canvas_random(c, 0.7F, 1.15F);
        grow_cushion(c, x, y, size, tone + canvas_random(c, -0.06F, 0.06F));
    }
}

static void trail_moss(canvas *c, float from, float longest) {
    const float h = (float)c->height;
    for (int32_t i = 0; i < 190; i++) {
        const float x = strip_place(c, i * 37 % 190, 190);
        const float vigour = sward_ease(-0.4F, 0.5F, canvas_noise(c, x, 99, 15, 1, 1, 621));
        const float tone = 0.2F + 0.22F * (float)i / 190;
        blade strand = {
            x, from * h, 0, 26, ART_TAU / 2, 0, &cave_moss_shades, tone - 0.05F, tone + 0.12F};
        strand.length = longest * h * (0.35F + 0.65F * vigour) * canvas_random(c, 0.6F, 1);
        strand.curl = canvas_random(c, -0.3F, 0.3F);
        canvas_blade(c, &strand);
    }
}

static void raise_spores(canvas *c) {
    const float h = (float)c->height;
    for (int32_t i = 0; i < 15; i++) {
        blade stalk = {
            strip_place(c, i, 15), GROUND_LINE * h, 0, 7, 0, 0, &cave_moss_shades, 0.4F, 0.8F};
        stalk.length = h * canvas_random(c, 0.14F, 0.28F);
        stalk.curl = canvas_random(c, -0.9F, 0.9F);
        const blade tip = canvas_blade(c, &stalk);
        stroke_glow(c, tip.x, tip.y, 34, 0x7CFFD0, 0.6F);
        canvas_blot(c, &(blot){tip.x, tip.y, 8, 8, 0.3F, 1, 0, colour_of(0xE8FFE0)});
    }
}

static void grow_moss(canvas *c, float longest) {
    raise_spores(c);
    trail_moss(c, 0.47F, longest);
    grow_cushions(c, 30, 0.475F, 0.075F, 0.45F);
    grow_cushions(c, 36, 0.395F, 0.07F, 0.7F);
}

/* It has a seed of its own, so that the variants that start with it join each other. */
void cave_top(canvas *c) {
    c->random = 622;
    strip_shadow(c, 0.68F);
    strip_band(c, GROUND_LINE, 0.62F, 0.01F, ramp_at(&cave_rock_shades, 0.2F));
    strip_course(c, &(course){12, 0.72F, 0.03F, 0.09F, 1.8F, &slate_shades, 0.52F, 0.7F});
    strip_course(c, &(course){17, 0.6F, 0.03F, 0.12F, 1.7F, &cave_rock_shades, 0.58F, 0.9F});
    grow_moss(c, 0.3F);
}

void cave_top_sprouting(canvas *c) {
    /* Across, height and radius. */
    static const float sprouts[][3] = {
        {420, 135, 46}, {490, 80, 30}, {365, 62, 24}, {1560, 110, 38}, {1500, 66, 26}};
    static const float feet[] = {370, 490, 430, 1500, 1560, 900, 1170, 1100};
    cave_top(c);
    canvas_boulder(c, &(boulder){1010, 235, 135, 95, 0.1F, &cave_rock_shades, 0.66F, 1.1F, 0.3F});
    stroke_cluster(c, &(crystal){1130, 280, 170, 52, 0.35F, &cave_amethyst_shades, 0.6F}, 1);
    for (size_t i = 0; i < SWARD_COUNT(sprouts); i++)
        cave_mushroom(c, &(mushroom){sprouts[i][0], 250, 20 + sprouts[i][1],
                                     canvas_random(c, -18, 18), sprouts[i][2], 0.8F,
                                     &cave_amber_shades, &cave_amber_shades, 0.5F});
    for (size_t i = 0; i < SWARD_COUNT(feet); i++)
        grow_cushion(c, feet[i], 268, 32, 0.6F);
}

/* The ends of the two strips that it joins. What wraps round from the left is rubbed out. */
static void meet_strips(canvas *c) {
    const float h = (float)c->height;
    for (int32_t y = 0; y < c->height; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            const float depth = fminf((float)y / h, 1 - (float)x / h);
            if (depth > GROUND_LINE)
                canvas_dab(c, x, y, colour_of(ART_SHADOW),
                           0.56F * sward_ease(0.95F, 0.66F, depth) +
                               0.44F * sward_ease(0.64F, 0.6F, depth),
                           0);
        }
    }
    canvas_boulder(c, &(boulder){20, 325, 95, 66, 0, &cave_rock_shades, 0.56F, 0.9F, 0.5F});
    canvas_boulder(c, &(boulder){185, 490, 66, 85, 0, &cave_rock_shades, 0.44F, 0.9F, 0.5F});
    canvas_boulder(c, &(boulder){282, 480, 66, 95, 0, &slate_shades, 0.52F, 1, 0.5F});
    grow_cushion(c, 5, 248, 40, 0.45F);
    grow_cushion(c, 5, 204, 36, 0.7F);
    for (int32_t y = 0; y < c->height; y++)
        for (int32_t x = 3 * c->width / 4; x < c->width; x++)
            *canvas_at(c, x, y) = (texel){{0, 0, 0}, 0};
}

/* A boulder that juts from the convex corner, with the moss spilling over it. */
void cave_cornerstone(canvas *c) {
    /* Across, down, size and tone. */
    static const float cushions[][4] = {
        {335, 262, 30, 0.45F}, {90, 250, 36, 0.45F}, {170, 236, 34, 0.48F}, {265, 228, 38, 0.5F},
        {345, 212, 32, 0.62F}, {90, 196, 36, 0.7F},  {275, 178, 38, 0.74F}, {185, 182, 40, 0.72F}};
    meet_strips(c);
    canvas_boulder(c, &(boulder){245, 320, 152, 150, 0.1F, &cave_rock_shades, 0.6F, 1.1F, 0.8F});
    for (int32_t i = 0; i < 16; i++) {
        const float x = 30 + 22 * (float)i;
        const float length = canvas_random(c, 50, 90) + 60 * sward_ease(240, 360, x);
        canvas_blade(c,
                     &(blade){x, 240, length, 26, ART_TAU / 2, 0, &cave_moss_shades, 0.28F, 0.5F});
    }
    cave_mushroom(
        c, &(mushroom){300, 180, 105, 22, 34, 1.1F, &cave_aqua_shades, &cave_aqua_shades, 0.5F});
    for (size_t i = 0; i < SWARD_COUNT(cushions); i++)
        grow_cushion(c, cushions[i][0], cushions[i][1], cushions[i][2], cushions[i][3]);
}

void cave_wall(canvas *c) {
    strip_shadow(c, 0.64F);
    strip_band(c, GROUND_LINE - 0.03F, 0.56F, 0.005F, ramp_at(&cave_rock_shades, 0.25F));
    strip_course(c, &(course){9, 0.72F, 0.04F, 0.11F, 1.8F, &slate_shades, 0.52F, 0.7F});
    strip_course(c, &(course){26, 0.41F, 0.005F, 0.09F, 1.9F, &slate_shades, 0.62F, 0.9F});
    strip_course(c, &(course){12, 0.58F, 0.04F, 0.15F, 1.7F, &cave_rock_shades, 0.56F, 0.9F});
    strip_course(c, &(course){5, 0.5F, 0.02F, 0.25F, 1.4F, &cave_rock_shades, 0.66F, 1.1F});
    strip_course(c, &(course){7, 0.41F, 0.02F, 0.13F, 1.7F, &slate_shades, 0.72F, 1.1F});
}

static void hang_dripstone(canvas *c, int32_t count, float from, float longest, float tone) {
    const float h = (float)c->height;
    for (int32_t i = 0; i < count; i++) {
        const float x = strip_place(c, i, count);
        const float length = longest * h * canvas_random(c, 0.5F, 1);
        stroke_spike(c, &(spike){x, from * h, length, 44 + 0.5F * length, &cave_rock_shades, tone,
                                 tone + 0.25F, 0.9F, 1});
    }
}

/* It is painted as it is seen, hanging, between two turns of the canvas. */
void cave_ceiling(canvas *c) {
    const float line = 1 - GROUND_LINE;
    strip_shadow(c, 0.55F);
    canvas_turn(c);
    hang_dripstone(c, 26, line, 0.19F, 0.36F);
    strip_band(c, line - 0.12F, line + 0.03F, 0.005F, ramp_at(&cave_rock_shades, 0.3F));
    strip_course(c, &(course){28, line, 0.015F, 0.075F, 1.8F, &slate_shades, 0.6F, 0.9F});
    hang_dripstone(c, 9, line - 0.05F, 0.35F, 0.5F);
    strip_course(c, &(course){12, line - 0.24F, 0.04F, 0.08F, 1.8F, &slate_shades, 0.55F, 0.6F});
    strip_course(c,
                 &(course){22, line - 0.1F, 0.025F, 0.11F, 1.7F, &cave_rock_shades, 0.62F, 0.9F});
    strip_course(c, &(course){6, line - 0.1F, 0.03F, 0.15F, 1.4F, &cave_rock_shades, 0.7F, 1});
    canvas_turn(c);
}

void cave_platform(canvas *c) {
    hang_dripstone(c, 18, 0.66F, 0.33F, 0.36F);
    strip_band(c, GROUND_LINE, 0.66F, 0.02F, ramp_at(&cave_rock_shades, 0.25F));
    strip_course(c, &(course){24, 0.68F, 0.02F, 0.085F, 1.7F, &slate_shades, 0.5F, 0.9F});
    strip_course(c, &(course){16, 0.6F, 0.02F, 0.12F, 1.7F, &cave_rock_shades, 0.6F, 1});
    grow_moss(c, 0.22F);
}

/* Crystals that break out of the wall that it lies over. */
void cave_seam(canvas *c) {
    const float h = (float)c->height;
    for (int32_t i = 0; i < 4; i++) {
        const float x = strip_place(c, i, 4);
        const float length = h * (i % 2 ? 0.3F : 0.45F);
        const ramp *shades = i % 3 ? &cave_aqua_shades : &cave_amethyst_shades;
        stroke_glow(c, x, 0.4F * h, 0.39F * h, shades->stops[1], 0.7F);
        stroke_cluster(c,
                       &(crystal){x, 0.5F * h, length, 0.34F * length,
                                  canvas_random(c, -0.3F, 0.3F), shades, 0.68F},
                       2 - i % 2);
        for (int32_t k = -1; k <= 1; k++)
            canvas_boulder(c, &(boulder){x + 0.22F * length * (float)k, 0.53F * h, 0.2F * length,
                                         0.14F * length, -0.3F * (float)k, &cave_rock_shades, 0.64F,
                                         1, 0});
    }
}
