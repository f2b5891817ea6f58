/* What lies behind the cave: a hall of pillars, a grove of fungi and a ridge. */
#include <math.h>

#include "demo/art/strip.h"
#include "demo/art/themes/cave_pictures.h"

static const ramp air_shades = {{0x141440, 0x1E3E84, 0x2A92B8, 0x9CF0E4}};

/* The tone of the air, which is brightest low down and in the middle of the repeat. */
static float air_at(const canvas *c, float x, float y) {
    const float down = y / (float)c->height;
    const float turn = ART_TAU * (x / (float)c->width - 0.47F);
    const float band = expf(-9 * (down - 0.56F) * (down - 0.56F));
    return 0.13F + band * (0.55F + 0.14F * cosf(turn) + 0.12F * cosf(3 * turn));
}

typedef struct colonnade {
    int32_t count;
    float waist;    /* half of a pillar's width, as a share of the canvas's */
    float floor;    /* a share of its height */
    float nearness; /* 0 is lost in the haze */
} colonnade;

/* A stalactite and a stalagmite that have met, each a pile of flowstone skirts. */
static void raise_pillar(canvas *c, const colonnade *row, float x) {
    const uint32_t seed = c->random++;
    const float waist = row->waist * (float)c->width * canvas_random(c, 0.6F, 1.2F);
    const float neck = canvas_random(c, 0.36F, 0.5F);
    for (int32_t y = 0; y < c->height; y++) {
        const float down = (float)y / (float)c->height;
        const float away = (down - neck) / (down < neck ? neck : row->floor - neck);
        const float knob = sward_fractal2(17 * down, 0.5F, 0, 0, 3, seed);
        const float half =
            waist * fminf(0.7F + 3.4F * away * away + 1.2F * powf(away, 4), 9) * (1 + 0.3F * knob);
        const float middle = x + 0.5F * waist * sward_noise2(4 * down, 3.5F, 0, 0, seed);
        for (int32_t i = (int32_t)(middle - half) - 1; (float)i <= middle + half + 1; i++) {
            const float across = ((float)i - middle) / half;
            const float flute = sward_fractal2(4.5F * across, 6 * down, 0, 0, 2, seed + 1);
            const float tier =
                fmodf(9 * down + 2 + 0.3F * flute + 0.3F * across * across + 0.6F * knob, 1);
            const float tone =
                0.3F + 0.24F * sward_ease(-0.15F, -0.22F, across + 0.6F * flute - 0.3F * tier) +
                0.26F * sward_ease(-0.72F, -0.8F, across + 0.25F * flute) + 0.1F * tier;
            const float clear = row->nearness * sward_ease(row->floor - 0.04F, 0.3F, down);
            canvas_dab(
                c, i, y,
                ramp_at(&air_shades, air_at(c, (float)i, (float)y) * (1 - clear * (0.95F - tone)) +
                                         0.1F * clear * (tone - 0.5F)),
                sward_clampf(half - fabsf((float)i - middle), 0, 1) * sward_ease(0, 0.03F, clear),
                0);
        }
    }
}

static void raise_colonnade(canvas *c, const colonnade *row) {
    for (int32_t i = 0; i < row->count; i++)
        raise_pillar(c, row, strip_place(c, i, row->count));
}

/* Daylight that slants down from cracks in the roof. */
static void let_in_light(canvas *c) {
    for (int32_t y = 0; y < c->height; y++) {
        const float down = (float)y / (float)c->height;
        for (int32_t x = 0; x < c->width; x++) {
            const float source = (float)x - 0.75F * (float)y;
            const float aside = (source / (float)c->width - 0.31F) / (0.04F + 0.05F * down);
            const float ray = sward_ease(-0.5F, 0.5F, canvas_noise(c, source, 99, 44, 1, 2, 631));
            canvas_dab(c, x, y, colour_of(0x58E0F4),
                       0.42F * expf(-aside * aside) * (0.3F + 0.7F * ray) *
                           sward_ease(0.9F, 0.2F, down),
                       0);
        }
    }
}

/* Rock from an edge of the canvas to a wavering line, with dripstone along it. */
typedef struct shelf {
    const ramp *shades;
    float level, roll, longest; /* shares of the height; the last is negative on a floor */
    float girth;                /* of a spike, over its length */
    int32_t spikes;
    uint32_t seed;
} shelf;

static float shelf_edge(const canvas *c, const shelf *s, float x) {
    return (float)c->height * (s->level + s->roll * canvas_noise(c, x, 99, 7, 1, 4, s->seed));
}

static void lay_shelf(canvas *c, const shelf *s) {
    const float h = (float)c->height;
    const float outward = s->longest > 0 ? 1.0F : -1.0F;
    for (int32_t i = 0; i < s->spikes; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        const float crowd = sward_ease(-0.3F, 0.3F, canvas_noise(c, x, 99, 12, 1, 1, s->seed + 1));
        const float size = (0.3F + 0.7F * crowd) * (0.3F + 0.7F * powf(canvas_random(c, 0, 1), 2));
        const float length = s->longest * h * size;
        stroke_spike(c, &(spike){x, shelf_edge(c, s, x) - 22 * outward, length + 22 * outward,
                                 30 + s->girth * fabsf(length), s->shades, 0.3F, 0.6F, 0.75F, 1});
    }
    for (int32_t x = 0; x < c->width; x++) {
        const float edge = shelf_edge(c, s, (float)x);
        for (int32_t y = 0; y < c->height; y++) {
            const float depth = outward * (edge - (float)y);
            if (depth > 0)
                canvas_dab(c, x, y, ramp_at(s->shades, 0.3F + 0.1F * sward_ease(40, 0, depth)),
                           fminf(depth, 1), 0);
        }
    }
}

/* It is wider than it is high, since the hall is shown narrower than it is painted. */
static void light_mote(canvas *c, float x, float y, float size) {
    canvas_blot(c, &(blot){x, y, 15 * size, 9 * size, 1, 0.22F * size, 0, colour_of(0x3CD8C0)});
    canvas_blot(c, &(blot){x, y, 4.5F * size, 2.7F * size, 0.7F, size, 0, colour_of(0xB0FFE8)});
}

static void hang_roof(canvas *c) {
    static const ramp far = {{0x15153E, 0x1A1F52, 0x223470, 0x3468A0}};
    static const ramp near = {{0x0C0A22, 0x131034, 0x1E1E52, 0x34488A}};
    lay_shelf(c, &(shelf){&far, 0.075F, 0.04F, 0.21F, 0.65F, 110, 641});
    lay_shelf(c, &(shelf){&near, 0.04F, 0.04F, 0.23F, 0.65F, 80, 644});
    for (int32_t i = 0; i < 220; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        const float y = canvas_random(c, 0.01F, 0.085F) * (float)c->height;
        if (canvas_noise(c, x, y, 11, 6, 1, 647) > 0)
            light_mote(c, x, y, canvas_random(c, 0.45F, 1));
    }
}

void cave_depths(canvas *c) {
    for (int32_t y = 0; y < c->height; y++)
        for (int32_t x = 0; x < c->width; x++)
            canvas_dab(c, x, y, ramp_at(&air_shades, air_at(c, (float)x, (float)y)), 1, 0);
    raise_colonnade(c, &(colonnade){17, 0.0055F, 0.72F, 0.2F});
    raise_colonnade(c, &(colonnade){11, 0.009F, 0.78F, 0.42F});
    raise_colonnade(c, &(colonnade){6, 0.014F, 0.86F, 0.8F});
    let_in_light(c);
    for (int32_t i = 0; i < 150; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        const float y = canvas_random(c, 0.1F, 0.7F) * (float)c->height;
        light_mote(c, x, y, canvas_random(c, 0.4F, 0.9F));
    }
    hang_roof(c);
}

void cave_grove(canvas *c) {
    static const ramp stone = {{0x1C4684, 0x22609A, 0x2C82B0, 0x58BCCC}};
    static const ramp caps = {{0x204C94, 0x2868AA, 0x3896C4, 0x6CD4DC}};
    /* Across and height, as shares of the canvas. */
    static const float giants[][2] = {
        {0.05F, 0.42F}, {0.2F, 0.5F},   {0.235F, 0.33F}, {0.395F, 0.52F}, {0.425F, 0.34F},
        {0.555F, 0.4F}, {0.53F, 0.27F}, {0.72F, 0.48F},  {0.79F, 0.3F},   {0.9F, 0.45F}};
    const float h = (float)c->height;
    for (size_t i = 0; i < SWARD_COUNT(giants); i++) {
        const float height = giants[i][1] * h;
        cave_mushroom(c, &(mushroom){giants[i][0] * (float)c->width, 0.7F * h, height,
                                     height * canvas_random(c, -0.16F, 0.16F), 0.3F * height, 0.6F,
                                     &caps, &stone, 0});
    }
    lay_shelf(c, &(shelf){&stone, 0.62F, 0.07F, -0.36F, 0.42F, 110, 651});
    stroke_haze(c, 0x3498B8, 0.45F, 0.8F, 0.9F);
}

void cave_ridge(canvas *c) {
    static const ramp stone = {{0x161C50, 0x1E3270, 0x28528E, 0x4494B8}};
    static const ramp gems[] = {{{0x22307A, 0x3E42A0, 0x6C5EC8, 0xA894E8}},
                                {{0x1C347C, 0x2260AC, 0x3896D0, 0x80D8EC}}};
    static const ramp near = {{0x161E56, 0x1B3270, 0x244C8A, 0x3C84B0}};
    const shelf ridge = {&stone, 0.5F, 0.13F, -0.4F, 0.42F, 70, 661};
    for (int32_t i = 0; i < 12; i++) {
        const float x = strip_place(c, i, 12);
        const float length = canvas_random(c, 100, 170);
        stroke_cluster(c,
                       &(crystal){x, shelf_edge(c, &ridge, x) + 20, length, 0.26F * length,
                                  canvas_random(c, -0.3F, 0.3F), &gems[i % 2], 0.55F},
                       2);
    }
    lay_shelf(c, &ridge);
    stroke_haze(c, 0x245894, 0.45F, 0.85F, 1);
    lay_shelf(c, &(shelf){&near, 0.88F, 0.09F, -0.3F, 0.42F, 110, 664});
    stroke_haze(c, 0x1C3A7A, 0.8F, 1, 1);
}
