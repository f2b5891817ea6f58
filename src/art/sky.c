/* The model scene's sky box. It is painted as a panorama, from the terrain scene's own backdrop. */
#include <math.h>

#include "art/pictures.h"
#include "io/file.h"
#include "lib/texture/cube.h"
#include "scenes/model/sky_sun.h"

enum { FACE_SIDE = 512, LAYER_WIDTH = 2048, LAYER_TAPS = 3 };

#define DEGREE (ART_TAU / 360)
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
    static const ramp air = {{0xFCE6C2, 0xB4D5E6, 0x6AA5D8, 0x3671BA}};
    for (int32_t y = 0; y < c->height; y++) {
        const float up = sward_clampf((elevation_of(c, (float)y) + 3) / 80, 0, 1);
        for (int32_t x = 0; x < c->width; x++) {
            const float glow = expf(-degrees_from_sun(c, x, y) / 17);
            canvas_dab(c, x, y,
                       colour_mix(ramp_at(&air, powf(up, 0.58F)), colour_of(0xFFE3A8), glow), 1, 0);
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
    float fade; /* the share of its height, at the foot, over which it clears */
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
    for (int32_t y = row_of(c, l->top); y < row_of(c, l->bottom); y++) {
        const float up = (elevation_of(c, (float)y) - l->bottom) / (l->top - l->bottom);
        for (int32_t x = 0; x < c->width; x++) {
            const texel t = mean_of_layer(c, l, &from, x, y);
            if (t.alpha > 0)
                canvas_dab(
                    c, x, y,
                    colour_mix(colour_scale(t.colour, 1 / t.alpha), colour_of(HAZE), l->haze),
                    t.alpha * sward_ease(0, l->fade, up), 0);
        }
    }
    sward_free(from.texels);
    return true;
}

/* A ring of low hills, with mist in the hollow before it. */
typedef struct downs {
    float crest, swell; /* degrees */
    int32_t hills;
    uint32_t turf, mist;
} downs;

static void roll_downs(canvas *c, const downs *d, uint32_t seed) {
    for (int32_t x = 0; x < c->width; x++) {
        const float crest =
            d->crest + d->swell * canvas_noise(c, (float)x, 0, d->hills, 1, 1, seed);
        for (int32_t y = row_of(c, crest); y < c->height; y++) {
            const float below = crest - elevation_of(c, (float)y);
            const float sunk = d->crest + d->swell / 2 - elevation_of(c, (float)y);
            canvas_dab(c, x, y,
                       colour_mix(colour_of(d->turf), colour_of(d->mist),
                                  sward_ease(0, 4.5F * d->swell, sunk)),
                       sward_ease(0, 0.12F * d->swell, below), 0);
        }
    }
}

static bool paint_panorama(canvas *c, problem *why) {
    static const layer layers[] = {{paint_clouds, 512, 2, 62, 22, 0, 0.01F},
                                   {paint_clouds, 512, 5, 19, 1, 0.12F, 0.01F},
                                   {paint_far_ridge, 512, 5, 3.5F, -12, 0.1F, 0.01F},
                                   {paint_middle_ridge, 256, 5, -4.5F, -14, 0.1F, 0.01F},
                                   {paint_near_ridge, 256, 6, -9, -18, 0.35F, 0.01F}};
    static const downs meadows[] = {{-15.5F, 1.6F, 19, 0x9DBFA0, 0xB0C9B4},
                                    {-20, 2.4F, 14, 0x90B78F, 0xA3C2A6},
                                    {-26.5F, 3.4F, 11, 0x82AC7D, 0x93B894},
                                    {-35.5F, 4.4F, 8, 0x739F6C, 0x7EA87E},
                                    {-48, 6, 6, 0x62905F, 0x4F7F5C}};
    paint_air(c);
    for (size_t i = 0; i < SWARD_COUNT(layers); i++)
        if (!hang_layer(c, &layers[i], why))
            return false;
    paint_sun(c);
    for (uint32_t i = 0; i < SWARD_COUNT(meadows); i++)
        roll_downs(c, &meadows[i], 300 + i);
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
