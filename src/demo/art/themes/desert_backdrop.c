/* What stands behind the desert: thin clouds, two ranks of mesas, and dunes. */
#include <math.h>

#include "demo/art/themes/desert.h"

/* A long, low lens of cloud that is lit from above. */
static void draw_streak(canvas *c, float x, float y, float length, float thickness) {
    static const ramp shades = {{0xE3BDB6, 0xF8D2BA, 0xFFEBD2, 0xFFFAEC}};
    for (int32_t i = (int32_t)(x - length); (float)i < x + length; i++) {
        const float along = ((float)i - x) / length;
        const float swell = powf(fmaxf(1 - along * along, 0), 1.6F);
        const float top =
            y - thickness * swell * (0.8F + 0.5F * canvas_noise(c, (float)i, y, 26, 8, 3, 631));
        const float foot = y + 0.25F * thickness * swell;
        for (int32_t j = (int32_t)top; (float)j < foot; j++)
            canvas_dab(c, i, j, ramp_at(&shades, 0.3F + 0.8F * (foot - (float)j) / thickness),
                       sward_clampf(fminf((float)j - top, (foot - (float)j) / 2) / 2, 0, 1), 0);
    }
}

void desert_clouds(canvas *c) {
    /* Across, down and length, as shares of the canvas. */
    static const float banks[][3] = {{0.08F, 0.3F, 0.07F},  {0.3F, 0.72F, 0.1F},
                                     {0.47F, 0.26F, 0.06F}, {0.62F, 0.6F, 0.09F},
                                     {0.84F, 0.36F, 0.08F}, {0.95F, 0.85F, 0.09F}};
    for (size_t i = 0; i < SWARD_COUNT(banks); i++) {
        const float length = banks[i][2] * (float)c->width;
        for (int32_t k = 0; k < 3; k++) {
            const float x = banks[i][0] * (float)c->width + length * canvas_random(c, -0.6F, 0.6F);
            const float size = length * (k == 1 ? 1 : 0.65F);
            draw_streak(c, x, banks[i][1] * (float)c->height + 0.07F * length * (float)k, size,
                        0.15F * size);
        }
    }
}

/* A sheer cliff on a skirt of scree. Its places are shares of the canvas. */
typedef struct mesa {
    float x, half_width, top, cliff_foot;
} mesa;

typedef struct rank {
    uint32_t sunlit, shaded, haze;
    float haze_from;
} rank;

/* How far it reaches to one side, in texels. */
static float mesa_reach(const canvas *c, const mesa *m, float y, uint32_t seed) {
    const float h = (float)c->height;
    const float ledges = sward_noise2(y / 46, 0.5F, 0, 0, seed);
    const float skirt = fmaxf(y - m->cliff_foot * h, 0);
    return m->half_width * (float)c->width + 0.07F * (y - m->top * h) +
           7 * sward_ease(-0.1F, 0.1F, ledges) + 3 * sward_noise2(y / 13, 0.5F, 0, 0, seed + 1) -
           14 * sward_ease(22, 0, y - m->top * h) + skirt * (1.15F + 1.6F * skirt / h);
}

/* `across` runs from -1 to 1, so that the cliff's flutes fan out into gullies below it. */
static colour mesa_colour(const canvas *c, const mesa *m, const rank *r, const float at[2],
                          float across) {
    const float down = at[1] / (float)c->height;
    const float wobble = canvas_noise(c, at[0], at[1], 90, c->height / 50, 2, 641);
    const float skirt = sward_ease(-0.004F, 0.004F, down - m->cliff_foot + 0.014F * wobble);
    const float flutes = 1.1F + 55 * m->half_width;
    const float flute = sward_fractal2(flutes * across + 0.12F * wobble + 90 * m->x,
                                       at[1] / 520 + (skirt > 0.5F ? 5.0F : 0.0F), 0, 0, 2, 642);
    const float sunlit =
        sward_ease(0.04F, -0.04F, 0.7F * across - 0.1F + (0.9F - 0.4F * skirt) * flute);
    const float beds = sward_ease(
        -0.1F, 0.1F, canvas_noise(c, at[0], at[1] + 3 * wobble, 3, c->height / 26, 2, 643));
    const float light = sunlit * (0.8F + 0.08F * skirt) + 0.12F * beds;
    const colour stone = colour_mix(colour_of(r->shaded), colour_of(r->sunlit), light);
    return colour_mix(stone, colour_of(r->haze),
                      fmaxf(0.14F * skirt, sward_ease(r->haze_from, 0.97F, down)));
}

static void raise_mesa(canvas *c, const mesa *m, const rank *r, uint32_t seed) {
    const float middle = m->x * (float)c->width;
    const float top = m->top * (float)c->height;
    for (int32_t y = (int32_t)top; y < c->height; y++) {
        const float left = middle - mesa_reach(c, m, (float)y, seed);
        const float right = middle + mesa_reach(c, m, (float)y, seed + 2);
        for (int32_t x = (int32_t)left; (float)x < right; x++) {
            const float at[2] = {(float)x, (float)y};
            const float notch = 9 * sward_ease(0, 0.2F, canvas_noise(c, at[0], 0, 44, 1, 2, seed));
            if (at[1] >= top + notch)
                canvas_dab(c, x, y,
                           mesa_colour(c, m, r, at, 2 * (at[0] - left) / (right - left) - 1), 1, 0);
        }
    }
}

static void raise_rank(canvas *c, const mesa *mesas, size_t count, const rank *r) {
    strip_band(c, 0.9F, 1.1F, 0.01F, colour_of(r->haze));
    for (uint32_t i = 0; i < count; i++)
        raise_mesa(c, &mesas[i], r, 650 + 4 * i);
}

void desert_far_mesas(canvas *c) {
    static const mesa mesas[] = {{0.06F, 0.05F, 0.3F, 0.5F},   {0.2F, 0.015F, 0.2F, 0.48F},
                                 {0.33F, 0.06F, 0.36F, 0.54F}, {0.47F, 0.006F, 0.22F, 0.5F},
                                 {0.58F, 0.04F, 0.16F, 0.42F}, {0.74F, 0.02F, 0.34F, 0.56F},
                                 {0.88F, 0.045F, 0.22F, 0.46F}};
    raise_rank(c, mesas, SWARD_COUNT(mesas), &(rank){0xF3CFB2, 0xCFB9BE, 0xF6D8B6, 0.2F});
}

void desert_buttes(canvas *c) {
    static const mesa mesas[] = {{0.045F, 0.004F, 0.3F, 0.56F},  {0.09F, 0.028F, 0.22F, 0.54F},
                                 {0.262F, 0.003F, 0.33F, 0.56F}, {0.31F, 0.03F, 0.24F, 0.54F},
                                 {0.47F, 0.007F, 0.36F, 0.62F},  {0.545F, 0.018F, 0.2F, 0.54F},
                                 {0.575F, 0.003F, 0.3F, 0.56F},  {0.76F, 0.055F, 0.1F, 0.44F},
                                 {0.9F, 0.01F, 0.3F, 0.58F}};
    raise_rank(c, mesas, SWARD_COUNT(mesas), &(rank){0xF2B692, 0xAE8AA4, 0xEBC2AA, 0.25F});
}

/* The wind has left a crest that snakes down from its summit, with the shade to its right. */
static void heap_dune(canvas *c, float summit, float top, float near) {
    const float h = (float)c->height;
    const float bends = canvas_random(c, 55, 85);
    const colour sunlit = colour_mix(colour_of(0xEDB896), colour_of(0xDE9A70), near);
    const colour shaded = colour_mix(colour_of(0xC79A9E), colour_of(0x9F6C7C), near);
    for (int32_t x = (int32_t)summit - 1600; x < (int32_t)summit + 1600; x++) {
        const float aside = (float)x - summit;
        const float fall = hypotf(aside, 60) - 60;
        const float crest =
            top + 150 * (1 - expf(-fall / (aside < 0 ? 330 : 250))) + 2e-7F * fall * fall * fall;
        for (int32_t y = (int32_t)crest; y < c->height; y++) {
            const float below = (float)y - top;
            const float lee = aside - 0.25F * below - (30 + 0.4F * below) * sinf(below / bends * 2);
            const float ripple =
                canvas_noise(c, (float)x, (float)y + 0.2F * aside, 24, 110, 1, 661);
            const float shade = sward_ease(-2, 2, lee) * (1 - 0.5F * sward_ease(0, 500, lee)) +
                                0.22F * sward_ease(0, -600, lee) + 0.05F * ripple;
            const colour seen = colour_mix(colour_mix(sunlit, shaded, shade), colour_of(0xB97C6C),
                                           sward_ease(0.4F, 0.85F, (float)y / h));
            canvas_dab(c, x, y, seen, sward_clampf((float)y - crest, 0, 1), 0);
        }
    }
}

void desert_dunes(canvas *c) {
    enum { ROWS = 4, DUNES = 5 };
    for (int32_t row = 0; row < ROWS; row++) {
        const float near = (float)row / (ROWS - 1);
        for (int32_t i = 0; i < DUNES; i++) {
            const float x = (float)c->width *
                            ((float)i + 0.45F * (float)row + canvas_random(c, 0, 0.4F)) / DUNES;
            const float top = 0.06F + 0.4F * near + canvas_random(c, -0.04F, 0.04F);
            heap_dune(c, x, top * (float)c->height, near);
        }
    }
}
