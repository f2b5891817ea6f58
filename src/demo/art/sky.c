/* The model scene's sky box. It is painted as a panorama, from the terrain scene's own backdrop. */
#include <math.h>

#include "demo/art/pictures.h"
#include "demo/sky_sun.h"
#include "lib/texture/cube.h"
#include "platform/file.h"

enum { FACE_SIDE = 512, LAYER_WIDTH = 2048, LAYER_TAPS = 3 };

#define DEGREE (ART_TAU / 360)
#define OVERLAP 3.0F /* degrees */
#define HAZE 0xD9DFD8

/* In degrees above the horizon. */
static float elevation_of(const canvas *c, float y) {
    return 90 - 180 * y / (float)c->height;
}

static int32_t row_of(const canvas *c, float elevation) {
    return (int32_t)((90 - elevation) / 180 * (float)c->height);
}

static sward_vec3 direction_of(const canvas *c, int32_t x, int32_t y) {
    const float bearing = ART_TAU * (((float)x + 0.5F) / (float)c->width - 0.5F);
    const float elevation = DEGREE * elevation_of(c, (float)y + 0.5F);
    return (sward_vec3){sinf(bearing) * cosf(elevation), sinf(elevation),
                        -cosf(bearing) * cosf(elevation)};
}

static float degrees_from_sun(const canvas *c, int32_t x, int32_t y) {
    const float cosine = sward_vec3_dot(direction_of(c, x, y), sward_vec3_unit(SKY_SUN));
    return acosf(sward_clampf(cosine, -1, 1)) / DEGREE;
}

static void paint_air(canvas *c) {
    static const ramp air = {{0xFCE6C2, 0xB4D5E6, 0x72A9D8, 0x3A69A8}};
    for (int32_t y = 0; y < c->height; y++) {
        const float up = sward_clampf((elevation_of(c, (float)y) + 7.5F) / 80, 0, 1);
        for (int32_t x = 0; x < c->width; x++) {
            const float glow = expf(-degrees_from_sun(c, x, y) / 17);
            canvas_dab(
                c, x, y,
                colour_mix(ramp_at(&air, 0.3F * sward_ease(0, 0.11F, up) + 0.7F * powf(up, 0.8F)),
                           colour_of(0xFFE3A8), glow),
                1, 0);
        }
    }
}

static void paint_sun(canvas *c) {
    for (int32_t y = 0; y < c->height / 2; y++) {
        for (int32_t x = 0; x < c->width; x++) {
            const float away = degrees_from_sun(c, x, y);
            canvas_dab(c, x, y, colour_of(0xFFF4D6), 0.9F * sward_ease(13, 1, away), 0);
            canvas_dab(c, x, y, colour_of(0xFFFFFF), sward_ease(4.2F, 2.6F, away), 0);
        }
    }
}

/* A picture of the backdrop, repeated round the horizon between two elevations. */
typedef struct layer {
    painter *paint;
    int32_t height, repeats;
    float top, bottom;
    float haze;

} layer;

static texel mean_of_layer(const canvas *c, const layer *l, const canvas *from, int32_t x,
                           int32_t y) {
    texel mean = {{0, 0, 0}, 0};
    for (int32_t i = 0; i < LAYER_TAPS * LAYER_TAPS; i++) {
        const int32_t tap[2] = {x * LAYER_TAPS + i % LAYER_TAPS, y * LAYER_TAPS + i / LAYER_TAPS};
        const float round = (float)tap[0] / LAYER_TAPS / (float)c->width;
        const float down =
            (l->top - elevation_of(c, (float)tap[1] / LAYER_TAPS)) / (l->top - l->bottom);
        const texel *t =
            canvas_at(from, (int32_t)(round * (float)(l->repeats * from->width)),
                      sward_clampi((int32_t)(down * (float)from->height), 0, from->height - 1));
        const float share = 1 / (float)(i + 1);
        mean = (texel){colour_mix(mean.colour, t->colour, share),
                       sward_mix(mean.alpha, t->alpha, share)};
    }
    return mean;
}

static bool hang_layer(canvas *c, const layer *l, problem *why) {
    canvas from;
    if (!canvas_create(&from, LAYER_WIDTH, l->height, false, c->random++, why))
        return false;
    l->paint(&from);
    /* Its foot runs on down, to close the gaps before the next one. */
    for (int32_t y = row_of(c, l->top); y < row_of(c, l->bottom - OVERLAP); y++) {

        for (int32_t x = 0; x < c->width; x++) {
            const texel t = mean_of_layer(c, l, &from, x, y);
            if (t.alpha > 0)
                canvas_dab(
                    c, x, y,
                    colour_mix(colour_scale(t.colour, 1 / t.alpha), colour_of(HAZE), l->haze),
                    t.alpha, 0);
        }
    }
    sward_free(from.texels);
    return true;
}

/* A ring of low hills with copses on them, and mist in the hollow before it. */
typedef struct downs {
    float crest, swell; /* degrees */
    int32_t hills, trees;
    float nearness; /* from 0 in the haze to 1 */
    uint32_t seed;
} downs;

static float crest_of(const canvas *c, const downs *d, float x) {
    return d->crest + d->swell * canvas_noise(c, x, 0, d->hills, 1, 1, d->seed);
}

static void plant_copses(canvas *c, const downs *d) {
    static const ramp tree_shades = {{0x8DB2B6, 0x6B9DA0, 0x4C8484, 0x356A6B}};
    for (int32_t i = 0; i < d->trees; i++) {
        const float x = canvas_random(c, 0, (float)c->width);
        const float stand = canvas_noise(c, x, 0, 2 * d->hills, 1, 1, d->seed + 50);
        const float height = (14 + 30 * d->nearness) * canvas_random(c, 0.55F, 1) * (0.6F + stand);
        const float foot = (float)row_of(c, crest_of(c, d, x)) + 0.2F * height;
        const float tone = d->nearness + canvas_random(c, -0.05F, 0.12F);
        if (stand > 0.15F)
            canvas_blade(c,
                         &(blade){x, foot, height, 0.36F * height, 0, 0, &tree_shades, tone, tone});
    }
}

static void roll_downs(canvas *c, const downs *d) {
    static const ramp sunlit = {{0xC6D6B6, 0xB0C99E, 0x88AE80, 0x55805A}};
    static const ramp shaded = {{0x9FC0BA, 0x82AEA6, 0x5F9186, 0x3E6A5A}};
    static const ramp mist = {{0xBAD0CF, 0x9FBFBE, 0x6A9790, 0x2A4C4A}};
    plant_copses(c, d);
    for (int32_t x = 0; x < c->width; x++) {
        const float crest = crest_of(c, d, (float)x);
        for (int32_t y = row_of(c, crest); y < c->height; y++) {
            const float below = crest - elevation_of(c, (float)y);
            const float sunk = d->crest + d->swell / 3 - elevation_of(c, (float)y);
            /* Light falls on the slopes that rise to the right, and leans as it runs down them. */
            const float from = (float)x + 22 * below;
            const float rise = (crest_of(c, d, from + 20) - crest_of(c, d, from - 20)) / d->swell;
            const colour turf =
                colour_mix(ramp_at(&shaded, d->nearness), ramp_at(&sunlit, d->nearness),
                           sward_ease(-0.25F, 0.25F, rise));
            canvas_dab(
                c, x, y,
                colour_mix(turf, ramp_at(&mist, d->nearness), sward_ease(0, 2.6F * d->swell, sunk)),
                sward_ease(0, 0.08F * d->swell, below), 0);
        }
    }
}

static bool paint_panorama(canvas *c, problem *why) {
    static const layer layers[] = {{paint_clouds, 512, 3, 50, 16, 0},
                                   {paint_clouds, 512, 5, 11.5F, -6.5F, 0.1F},
                                   {paint_far_ridge, 512, 5, -0.5F, -15.5F, 0.08F},
                                   {paint_middle_ridge, 256, 5, -8, -18, 0.08F},
                                   {paint_near_ridge, 256, 6, -12.5F, -23, 0.42F}};
    static const downs meadows[] = {
        {-19.5F, 2.2F, 27, 1100, 0.1F, 300}, {-23.5F, 2.8F, 22, 800, 0.28F, 301},
        {-28.5F, 3.4F, 18, 420, 0.46F, 302}, {-35, 4.2F, 14, 260, 0.64F, 303},
        {-44, 5, 11, 0, 0.82F, 304},         {-57, 7, 7, 0, 0.96F, 305}};
    paint_air(c);
    for (size_t i = 0; i < SWARD_COUNT(layers); i++)
        if (!hang_layer(c, &layers[i], why))
            return false;
    paint_sun(c);
    for (size_t i = 0; i < SWARD_COUNT(meadows); i++)
        roll_downs(c, &meadows[i]);
    return true;
}

bool paint_sky(const char *folder, problem *why) {
    static const char *const names[] = {"px.png", "nx.png", "py.png", "ny.png", "pz.png", "nz.png"};
    canvas c = {0};
    sward_image panorama = {0};
    sward_cube cube = {0};
    sward_error error;
    bool saved =
        folder_create(folder, why) &&
        canvas_create(&c, 4 * FACE_SIDE, 2 * FACE_SIDE, false, 0, why) && paint_panorama(&c, why) &&
        canvas_resolve(&c, &panorama, why) &&
        (sward_cube_from_picture(&panorama, &cube, &error) || PROBLEM_IN_FILE(why, folder, &error));
    for (size_t i = 0; saved && i < SWARD_CUBE_FACES; i++)
        saved = picture_save(&cube.faces[i], path_join(folder, names[i]).text, why);
    sward_cube_destroy(&cube);
    sward_image_destroy(&panorama);
    sward_free(c.texels);
    return saved;
}
