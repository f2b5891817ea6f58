#include "lib/texture/damage.h"

#include <float.h>
#include <math.h>

#include "lib/base/scalar.h"

/* In radii. */
#define PIT 0.24F
#define CHIPPED 0.42F
#define CRACK_WIDTH 0.028F

enum { SECTORS = 11, KINKS = 7 };

static float chance(uint32_t seed, uint32_t index) {
    return (float)sward_hash(sward_hash(seed) + index) / (float)UINT32_MAX;
}

static void cover(float rgb[3], const float colour[3], float share) {
    for (size_t c = 0; c < 3; c++)
        rgb[c] = sward_mix(rgb[c], colour[c], share);
}

/* Where a crack is across its sector, from 0 to 1. It runs straight between its kinks. */
static float crack_place(uint32_t seed, float range) {
    const uint32_t kink = (uint32_t)(range * KINKS);
    const float stray =
        sward_mix(chance(~seed, kink), chance(~seed, kink + 1), range * KINKS - (float)kink);
    return 0.15F + 0.35F * chance(~seed, 2 * KINKS) + 0.35F * stray;
}

/* `x` and `y` are in radii from the middle. */
static void paint(const sward_damage *mark, float x, float y, uint8_t texel[4]) {
    static const float soot[3] = {26, 20, 22};
    static const float chips[3] = {206, 192, 170};
    const float softness = fmaxf(0.7F / mark->radius, 0.012F);
    const float range = hypotf(x, y);
    const float turns = atan2f(y, x) / (2 * (float)SWARD_PI) + 1 + chance(mark->seed, 0);
    const float along = turns * SECTORS;
    const uint32_t sector = (uint32_t)along % SECTORS;
    const float within = along - floorf(along);
    const float ragged =
        range / (0.75F + 0.5F * sward_mix(chance(mark->seed, 1 + sector),
                                          chance(mark->seed, 1 + (sector + 1) % SECTORS), within));
    const float length = 0.3F + 0.7F * chance(mark->seed, 1 + SECTORS + sector);
    const float aside = fabsf(within - crack_place(mark->seed + sector * SECTORS, range)) * range *
                        2 * (float)SWARD_PI / SECTORS;
    const float crack = CRACK_WIDTH * (1 - range / length);
    const float pit = sward_ease(PIT + softness, PIT - softness, ragged);

    float rgb[3] = {texel[0], texel[1], texel[2]};
    cover(rgb, soot, 0.8F * sward_ease(1, CHIPPED * 0.6F, fmaxf(range, ragged)));
    const float lit =
        0.5F + 0.5F * (x + 2 * y) / fmaxf(3 * range, FLT_MIN); /* the crater's far side */
    cover(rgb, chips,
          0.55F * lit * lit * sward_ease(CHIPPED + softness, CHIPPED - softness, ragged));
    cover(rgb, soot, range < length ? sward_ease(crack + softness, crack - softness, aside) : 0);
    cover(rgb, soot, pit);
    for (size_t c = 0; c < 3; c++)
        texel[c] = (uint8_t)lrintf(rgb[c]);
    if (mark->pierces)
        texel[3] = (uint8_t)lrintf((float)texel[3] * (1 - pit));
}

/* -1 if it is off a side that does not repeat. */
static int32_t texel_along(int32_t at, int32_t size, bool repeats) {
    return repeats ? (at % size + size) % size : at >= 0 && at < size ? at : -1;
}

void sward_damage_stamp(const sward_damage *mark, sward_image *image) {
    const int32_t reach = (int32_t)mark->radius;
    for (int32_t down = -reach; down <= reach; down++) {
        for (int32_t across = -reach; across <= reach; across++) {
            const int32_t x = texel_along(mark->x + across, image->width, mark->wrap.repeats_u);
            const int32_t y = texel_along(mark->y + down, image->height, mark->wrap.repeats_v);
            if (x >= 0 && y >= 0)
                paint(mark, (float)across / mark->radius, (float)down / mark->radius,
                      sward_image_at(image, x, y));
        }
    }
}
