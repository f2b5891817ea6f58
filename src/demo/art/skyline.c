/* What stands behind the ground: clouds, and three ridges that fade into haze. */
#include <math.h>

#include "demo/art/pictures.h"

static const ramp cloud_shades = {{0xA9BCE0, 0xD3D3E8, 0xFBE9DA, 0xFFFBF0}};

/* One billow of a cloud whose base is level. */
static void puff(canvas *c, float x, float y, float radius, float base, float tallest) {
    const int32_t reach = (int32_t)(1.5F * radius);
    for (int32_t j = (int32_t)y - reach; j <= (int32_t)y + reach; j++) {
        for (int32_t i = (int32_t)x - reach; i <= (int32_t)x + reach; i++) {
            const float u = ((float)i - x) / (1.25F * radius);
            const float v = ((float)j - y) / radius;
            if (hypotf(u, v) > 1.2F)
                continue;
            const float ragged = canvas_noise(c, (float)i, (float)j, 96, 28, 3, 21);
            const float cover =
                sward_clampf((1 - hypotf(u, v) + 0.13F * ragged) * radius / 7, 0, 1) *
                sward_ease(base, base - 22, (float)j + 8 * ragged);
            const float tone =
                0.3F + 0.62F * (base - (float)j) / tallest - 0.2F * u - 0.17F * v + 0.06F * ragged;
            canvas_dab(c, i, j, ramp_at(&cloud_shades, tone), cover * sward_ease(1.1F, 0.1F, v), 0);
        }
    }
}

static void build_cloud(canvas *c, float x, float base, float length) {
    const float tallest = 0.36F * length;
    for (int32_t i = 0; i < 60; i++) {
        const float along = canvas_random(c, -1, 1);
        const float swell = (1 - fabsf(along)) * (1 - (float)i / 75);
        const float radius = length * (0.03F + 0.08F * swell) * canvas_random(c, 0.7F, 1.2F);
        const float rise = (tallest - 2 * radius) * swell * canvas_random(c, 0.4F, 1);
        puff(c, x + along * length / 2, base - 0.4F * radius - rise, radius, base, tallest);
    }
}

void paint_clouds(canvas *c) {
    /* Across, the base's depth, and length, as shares of the canvas. */
    static const float clouds[][3] = {
        {0.08F, 0.52F, 0.15F}, {0.33F, 0.36F, 0.1F},  {0.56F, 0.66F, 0.24F},
        {0.82F, 0.4F, 0.13F},  {0.25F, 0.85F, 0.17F}, {0.93F, 0.9F, 0.19F},
        {0.7F, 0.2F, 0.06F},   {0.44F, 0.95F, 0.09F}, {0.74F, 0.94F, 0.08F}};
    for (size_t i = 0; i < sizeof clouds / sizeof *clouds; i++)
        build_cloud(c, clouds[i][0] * (float)c->width, clouds[i][1] * (float)c->height,
                    clouds[i][2] * (float)c->width);
}

typedef struct peak {
    float x, y, slope; /* of the summit, as shares of the canvas, and how steeply it falls */
} peak;

static void raise_peak(canvas *c, peak p, uint32_t seed) {
    const float h = (float)c->height;
    const float summit = p.x * (float)c->width;
    const int32_t reach = (int32_t)((1 - p.y) * h / p.slope);
    for (int32_t x = (int32_t)summit - reach; x < (int32_t)summit + reach; x++) {
        const float aside = fabsf((float)x - summit);
        const float crest =
            p.y * h + p.slope * aside * (1.25F - 0.25F * aside / (float)reach) +
            sward_clampf(0.5F * aside, 0, 46) * canvas_noise(c, (float)x, 0, 24, 1, 4, seed);
        for (int32_t y = (int32_t)crest; y < c->height; y++) {
            const float at[2] = {(float)x, (float)y};
            const float below = at[1] - p.y * h;
            /* Gullies fan out from the summit. */
            const float bearing = (at[0] - summit) / (below + 20);
            const float wobble = canvas_noise(c, at[0], at[1], 36, 14, 3, seed + 1);
            const float gully =
                sward_fractal2(3.2F * bearing + 0.35F * wobble, below / 420, 0, 0, 2, seed + 2);
            const float sunlit =
                sward_ease(0.03F, -0.03F, 0.8F * bearing - 0.12F + 0.9F * gully + 0.1F * wobble);
            const float snow = sward_ease(0.41F, 0.4F, at[1] / h + 0.12F * gully + 0.07F * wobble);
            const colour stone = colour_mix(colour_of(0x8199C8), colour_of(0xB4B2CF), sunlit);
            const colour cap = colour_mix(colour_of(0xB5C6EA), colour_of(0xFFF1E2), sunlit);
            const colour seen = colour_mix(colour_mix(stone, cap, snow), colour_of(0xD0DADF),
                                           sward_ease(0.2F, 0.95F, at[1] / h));
            canvas_dab(c, x, y, seen, sward_clampf(at[1] - crest, 0, 1), 0);
        }
    }
}

void paint_far_ridge(canvas *c) {
    static const peak peaks[] = {{0.07F, 0.22F, 0.7F}, {0.42F, 0.3F, 0.62F}, {0.6F, 0.36F, 0.6F},
                                 {0.77F, 0.1F, 0.8F},  {0.2F, 0.34F, 0.66F}, {0.92F, 0.3F, 0.62F},
                                 {0.3F, 0.12F, 0.78F}, {0.5F, 0.2F, 0.74F},  {0.68F, 0.42F, 0.55F},
                                 {0.39F, 0.48F, 0.5F}, {0.14F, 0.5F, 0.5F}};
    for (uint32_t i = 0; i < sizeof peaks / sizeof *peaks; i++)
        raise_peak(c, peaks[i], 200 + 3 * i);
}

typedef struct forest {
    uint32_t sunlit, shaded, haze;
    int32_t hills, trees;
    float tree_height; /* a share of the canvas */
    uint32_t seed;
} forest;

static float hill_top(const canvas *c, const forest *f, float x) {
    return (float)c->height * (0.47F + 0.26F * canvas_noise(c, x, 0, f->hills, 1, 2, f->seed));
}

static colour in_haze(const canvas *c, const forest *f, float light, int32_t y) {
    return colour_mix(colour_mix(colour_of(f->shaded), colour_of(f->sunlit), light),
                      colour_of(f->haze), sward_ease(0.3F, 1, (float)y / (float)c->height));
}

static void plant_fir(canvas *c, const forest *f, float x, float foot, float height, float light) {
    for (int32_t y = (int32_t)(foot - height); (float)y < foot; y++) {
        const float down = 1 - (foot - (float)y) / height;
        const float half = 0.27F * height * down * (0.62F + 0.38F * fmodf(down * 5, 1));
        for (int32_t i = (int32_t)floorf(x - half); (float)i <= x + half + 1; i++)
            canvas_dab(c, i, y, in_haze(c, f, light * ((float)i < x ? 1 : 0.3F), y),
                       sward_clampf(half + 0.5F - fabsf((float)i - x), 0, 1) *
                           sward_ease(1, 0.8F, down),
                       0);
    }
}

static void paint_forest(canvas *c, const forest *f) {
    for (int32_t x = 0; x < c->width; x++) {
        const float crest = hill_top(c, f, (float)x);
        for (int32_t y = (int32_t)crest; y < c->height; y++)
            canvas_dab(c, x, y, in_haze(c, f, 0.35F, y), sward_clampf((float)y - crest, 0, 1), 0);
    }
    for (int32_t i = 0; i < f->trees; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        const float stand = sward_ease(-0.35F, 0.3F, canvas_noise(c, x, 0, 14, 1, 2, f->seed + 1));
        const float height =
            f->tree_height * (float)c->height * canvas_random(c, 0.55F, 1) * (0.4F + 0.6F * stand);
        const float downhill = (float)i / (float)f->trees * 0.16F * (float)c->height;
        if (stand > 0.1F)
            plant_fir(c, f, x, hill_top(c, f, x) + 0.25F * height + downhill, height,
                      canvas_random(c, 0.3F, 1));
    }
}

void paint_middle_ridge(canvas *c) {
    paint_forest(c, &(forest){0xA5BEC0, 0x82A5BD, 0xB7CDCD, 6, 1500, 0.13F, 41});
}

void paint_near_ridge(canvas *c) {
    paint_forest(c, &(forest){0x7AA795, 0x4F8390, 0x86B0AC, 5, 620, 0.3F, 52});
}
