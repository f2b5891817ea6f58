/* The desert's fill, strips and caps. */
#include <math.h>

#include "demo/art/themes/desert.h"

/* Where the sand begins and ends, as shares of the height. They are level, to meet the caps. */
#define SAND_TOP 0.29F
#define SAND_FOOT 0.64F

typedef struct bed {
    float foot; /* as a share of the tile */
    float tone;
    float pale;  /* 1 is buff, and 0 is red */
    int32_t dip; /* how many of its fine layers cross it along the tile */
} bed;

static const bed beds[] = {{0.13F, 0.55F, 0.3F, 14}, {0.165F, 0.65F, 0.9F, 0},
                           {0.27F, 0.45F, 0, 0},     {0.43F, 0.55F, 0.5F, -18},
                           {0.48F, 0.42F, 0.1F, 0},  {0.59F, 0.61F, 0.8F, 0},
                           {0.73F, 0.51F, 0.1F, 20}, {0.755F, 0.63F, 1, 0},
                           {0.86F, 0.43F, 0, 0},     {1, 0.53F, 0.6F, -10}};

/* The upright cracks that part a bed into blocks, each lit on one lip. */
static float joint_tone(const canvas *c, float x, float y, uint32_t index) {
    enum { BLOCKS = 5 };
    const float along = (x + 9 * canvas_noise(c, x, y, 8, 30, 2, 601)) / (float)c->width * BLOCKS +
                        0.37F * (float)index + BLOCKS;
    const uint32_t hash = sward_hash((uint32_t)along % BLOCKS + BLOCKS * index);
    const float aside =
        (fmodf(along, 1) - 0.5F - 0.7F * byte_of(hash, 0)) * (float)c->width / BLOCKS;
    if (byte_of(hash, 1) < 0.1F)
        return 0;
    return 0.05F * sward_ease(6, 1, fabsf(aside - 5)) - 0.13F * sward_ease(4, 0.5F, fabsf(aside));
}

static colour sandstone_at(const canvas *c, float x, float y) {
    const float h = (float)c->height;
    const float depth = fmodf(1 + y / h + 0.03F * canvas_noise(c, x, y, 2, 5, 2, 602) +
                                  0.004F * canvas_noise(c, x, y, 22, 22, 2, 603),
                              1);
    uint32_t index = 0;
    while (index + 1 < SWARD_COUNT(beds) && depth >= beds[index].foot)
        index++;
    const bed *b = &beds[index];
    const float top = index ? beds[index - 1].foot : 0;
    const float within = (depth - top) / (b->foot - top);
    const float layers = 55 * (b->foot - top) * within * (b->dip ? 1 - 0.4F * within : 1) +
                         (float)b->dip * x / (float)c->width;
    const float worn = sward_ease(-0.5F, 0.4F, canvas_noise(c, x, y, 5, 11, 1, 604));
    const float lips = 0.09F * sward_ease(12, 3, (depth - top) * h) -
                       0.15F * sward_ease(13, 2, (b->foot - depth) * h);
    const float tone = b->tone - 0.05F * within + (0.25F + 0.75F * worn) * lips +
                       0.028F * (1 - worn) * sinf(ART_TAU * layers) + joint_tone(c, x, y, index) +
                       0.03F * canvas_noise(c, x, y, 9, 50, 3, 605) +
                       0.015F * canvas_noise(c, x, y, 128, 128, 2, 606);
    return colour_mix(ramp_at(&desert_stone_shades, tone), ramp_at(&desert_pale_shades, tone),
                      b->pale);
}

void desert_fill(canvas *c) {
    for (int32_t y = 0; y < c->height; y++)
        for (int32_t x = 0; x < c->width; x++)
            canvas_dab(c, x, y, sandstone_at(c, (float)x, (float)y), 1, 1);
    for (int32_t i = 0; i < 44; i++) {
        const float x = strip_place(c, i, 44);
        const float y = canvas_random(c, 0, (float)c->height);
        canvas_pebble(c, x, y, canvas_random(c, 4, i % 6 ? 9 : 20), &desert_pale_shades, 0.56F);
    }
}

/* One column of sand. Its ripples fade with `relief`, so that a cap can start without them. */
static void pour_column(canvas *c, int32_t x, float top, float foot, float relief) {
    const float h = (float)c->height;
    for (int32_t y = (int32_t)(top * h); (float)y < foot * h; y++) {
        const float at[2] = {(float)x, (float)y};
        const float down = (at[1] / h - top) / (foot - top);
        const float phase = 2.8F * down - at[0] / 512 + 8 +
                            0.6F * canvas_noise(c, at[0], at[1], c->width / 256, 3, 2, 611);
        const float ripple =
            sward_ease(0, 0.8F, fmodf(phase, 1)) - sward_ease(0.86F, 1, fmodf(phase, 1));
        const float tone = 0.86F - 0.28F * down + 0.13F * sward_ease(0.16F, 0.06F, down) +
                           relief * 0.19F * sward_ease(0.05F, 0.4F, down) * (0.5F - ripple) +
                           0.045F * canvas_noise(c, at[0], at[1], c->width / 8, 64, 1, 612);
        const float hem =
            0.9F + 0.1F * relief * canvas_noise(c, at[0], 0, c->width / 256, 1, 2, 616);
        canvas_dab(c, x, y, ramp_at(&desert_sand_shades, tone), sward_ease(hem, hem - 0.06F, down),
                   0);
    }
}

/* The darker sand that has run down over the stone, and its shadow. */
static void spill_column(canvas *c, int32_t x, float top, float foot, float shadow) {
    const float h = (float)c->height;
    for (int32_t y = (int32_t)(top * h); y < c->height; y++) {
        const float down = (float)y / h;
        const float grain = canvas_noise(c, (float)x, (float)y, c->width / 8, 64, 1, 613);
        const float cover = sward_ease(foot, foot - 0.035F, down);
        const float tone = 0.44F - 0.17F * sward_ease(foot - 0.2F, foot, down) + 0.05F * grain;
        canvas_dab(c, x, y, ramp_at(&desert_stone_shades, 0),
                   shadow * sward_ease(foot + 0.15F, foot - 0.03F, down), 0);
        canvas_dab(c, x, y, ramp_at(&desert_sand_shades, tone),
                   sward_clampf(cover + 2 * cover * (1 - cover) * grain, 0, 1), 0);
    }
}

static void strew_pebbles(canvas *c, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const float x = strip_place(c, i, count);
        const float y = canvas_random(c, SAND_TOP + 0.08F, SAND_FOOT) * (float)c->height;
        canvas_pebble(c, x, y, canvas_random(c, 5, i % 4 ? 9 : 17), &desert_sand_shades, 0.36F);
    }
}

void desert_sand(canvas *c) {
    strip_course(c, &(course){2, SAND_TOP, 0.01F, 0.09F, 1.4F, &desert_pale_shades, 0.6F, 1});
    for (int32_t x = 0; x < c->width; x++) {
        const float foot = 0.77F + 0.07F * canvas_noise(c, (float)x, 0, 5, 1, 2, 614);
        spill_column(c, x, GROUND_LINE, foot, 0.5F);
        pour_column(c, x, SAND_TOP, SAND_FOOT, 1);
    }
    strew_pebbles(c, 9);
}

/* Rounds the sand off into a lip. */
static void end_sand(canvas *c, float foot, float spill, float shadow) {
    const float lip = 0.44F;
    for (int32_t x = 0; x < c->width - 8; x++) {
        const float along = (float)x / (float)(c->width - 8);
        const float left = sqrtf(1 - along * along);
        const float top = sward_mix(lip, SAND_TOP, left);
        spill_column(c, x, fmaxf(top, GROUND_LINE), sward_mix(lip, spill, left),
                     shadow * sward_ease(0.8F, 0, along));
        pour_column(c, x, top, sward_mix(lip, foot, left), sward_ease(0, 0.4F, along));
    }
}

/* The stones hide the point in which a wall's strip ends under a floor. */
void desert_sand_cap(canvas *c) {
    canvas_boulder(c, &(boulder){158, 345, 80, 88, -0.3F, &desert_stone_shades, 0.44F, 0.9F, 0.5F});
    canvas_boulder(c, &(boulder){85, 395, 80, 86, 0.5F, &desert_stone_shades, 0.38F, 1, 0});
    end_sand(c, SAND_FOOT, 0.77F, 0.5F);
}

/* It lies over the sand, which shows between its stones. */
void desert_scree(canvas *c) {
    strip_course(c, &(course){24, 0.33F, 0.02F, 0.1F, 1.5F, &desert_stone_shades, 0.66F, 1});
    strip_course(c, &(course){22, 0.68F, 0.08F, 0.04F, 1.4F, &desert_pale_shades, 0.58F, 0.7F});
    strip_course(c, &(course){16, 0.56F, 0.05F, 0.09F, 1.4F, &desert_pale_shades, 0.62F, 0.9F});
    strip_course(c, &(course){18, 0.45F, 0.04F, 0.11F, 1.4F, &desert_pale_shades, 0.72F, 0.9F});
    strip_course(c, &(course){6, 0.38F, 0.05F, 0.2F, 1.3F, &desert_stone_shades, 0.74F, 1.1F});
}

/* The ends of beds, which run across the strip so that they lie level in a wall. */
static void stack_beds(canvas *c, int32_t count, float face, float thickness, float tone,
                       const ramp *shades) {
    const float h = (float)c->height;
    const float start = canvas_random(c, 0, (float)c->width);
    for (int32_t i = 0; i < count; i++) {
        boulder b = {.shades = shades, .relief = 1, .squareness = 0.9F};
        b.x = start + strip_place(c, i, count);
        b.x_radius = h * thickness * canvas_random(c, 0.75F, 1.2F);
        b.y_radius = h * canvas_random(c, 0.15F, 0.24F);
        b.y = h * (face + canvas_random(c, -0.02F, 0.02F)) + b.y_radius;
        b.tilt = canvas_random(c, -0.07F, 0.07F);
        b.tone = tone + canvas_random(c, -0.06F, 0.06F);
        canvas_boulder(c, &b);
    }
}

void desert_cliff(canvas *c) {
    strip_shadow(c, 0.45F);
    strip_band(c, GROUND_LINE - 0.03F, 0.58F, 0.005F, ramp_at(&desert_stone_shades, 0.3F));
    stack_beds(c, 8, 0.46F, 0.17F, 0.54F, &desert_stone_shades);
    stack_beds(c, 16, 0.3F, 0.19F, 0.6F, &desert_stone_shades);
    stack_beds(c, 5, 0.29F, 0.15F, 0.68F, &desert_pale_shades);
    stack_beds(c, 4, 0.26F, 0.27F, 0.72F, &desert_stone_shades);
}

/* Flat, square-ended stones along a strip. */
static void lay_slabs(canvas *c, int32_t count, float level, float radius, float tone,
                      const ramp *shades) {
    const float h = (float)c->height;
    const float start = canvas_random(c, 0, (float)c->width);
    for (int32_t i = 0; i < count; i++) {
        boulder b = {.shades = shades, .relief = 0.85F, .squareness = 1};
        b.x = start + strip_place(c, i, count);
        b.y = h * (level + canvas_random(c, -0.02F, 0.02F));
        b.y_radius = h * radius * canvas_random(c, 0.75F, 1);
        b.x_radius = b.y_radius * canvas_random(c, 2.2F, 3.2F);
        b.tilt = canvas_random(c, -0.06F, 0.06F);
        b.tone = tone + canvas_random(c, -0.06F, 0.06F);
        canvas_boulder(c, &b);
    }
}

/* It is painted as it is seen, hanging, between two turns of the canvas. */
void desert_ceiling(canvas *c) {
    const float line = 1 - GROUND_LINE;
    strip_shadow(c, 0.3F);
    canvas_turn(c);
    for (int32_t i = 0; i < 5; i++) {
        const float x = strip_place(c, i, 5);
        canvas_root(c, x, line * (float)c->height, canvas_random(c, 120, 190), 17, 0.7F);
    }
    strip_band(c, line - 0.1F, line + 0.03F, 0.005F, ramp_at(&desert_stone_shades, 0.35F));
    lay_slabs(c, 5, line + 0.11F, 0.085F, 0.66F, &desert_stone_shades);
    lay_slabs(c, 12, line + 0.015F, 0.1F, 0.74F, &desert_stone_shades);
    lay_slabs(c, 9, line - 0.1F, 0.115F, 0.72F, &desert_pale_shades);
    lay_slabs(c, 6, line - 0.22F, 0.085F, 0.68F, &desert_stone_shades);
    canvas_turn(c);
}

void desert_ledge(canvas *c) {
    lay_slabs(c, 6, 0.82F, 0.085F, 0.46F, &desert_stone_shades);
    strip_band(c, GROUND_LINE, 0.73F, 0.01F, ramp_at(&desert_stone_shades, 0.3F));
    lay_slabs(c, 13, 0.71F, 0.085F, 0.58F, &desert_stone_shades);
    lay_slabs(c, 11, 0.59F, 0.1F, 0.64F, &desert_stone_shades);
    for (int32_t x = 0; x < c->width; x++) {
        spill_column(c, x, GROUND_LINE, 0.54F + 0.04F * canvas_noise(c, (float)x, 0, 11, 1, 2, 615),
                     0.4F);
        pour_column(c, x, SAND_TOP, 0.5F, 1);
    }
}

/* The broken end of a slab that comes in from the left. */
static void end_slab(canvas *c, float top, float foot, float length, float tone) {
    const float h = (float)c->height;
    for (int32_t y = (int32_t)(top * h); (float)y < foot * h; y++) {
        const float down = ((float)y / h - top) / (foot - top);
        for (int32_t x = 0; x < c->width; x++) {
            const float chip = canvas_noise(c, (float)x, (float)y, 6, 16, 3, 623);
            const float end = length - 45 * powf(fabsf(2 * down - 0.8F), 3) + 8 * chip;
            const float lit =
                tone - 0.2F * sward_ease(0.65F, 0.75F, down + 0.1F * chip) + 0.03F * chip;
            canvas_dab(c, x, y, ramp_at(&desert_stone_shades, lit),
                       sward_clampf(end - (float)x, 0, 1), 0);
        }
    }
}

void desert_ledge_cap(canvas *c) {
    end_slab(c, 0.63F, 0.77F, 120, 0.54F);
    end_slab(c, 0.45F, 0.67F, 205, 0.64F);
    end_sand(c, 0.5F, 0.54F, 0.4F);
}
