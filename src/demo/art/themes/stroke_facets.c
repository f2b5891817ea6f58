/* Brushes for things with flat faces: crystals, and a mosaic of stones. */
#include <math.h>

#include "demo/art/themes/stroke_brushes.h"

/* Where the ridges between its three visible sides run, from -1 to 1 across it. */
#define LEFT_RIDGE (-0.45F)
#define RIGHT_RIDGE 0.35F

/* `u` is -1 to 1 across it, and `v` is how far it is from the point, in half widths. */
static float crystal_tone(const crystal *k, float u, float v, float shoulder, uint32_t seed) {
    const float height = 1 - v * k->width / 2 / k->length;
    const float across = u / sward_clampf(v / shoulder, 0.01F, 1);
    const float bevel =
        shoulder *
        (1 + 0.3F * fminf(1, fminf((1 + u) / (1 + LEFT_RIDGE), (1 - u) / (1 - RIGHT_RIDGE))));
    const float side = across < LEFT_RIDGE ? 0.14F : across < RIGHT_RIDGE ? 0 : -0.2F;
    const float ridge =
        fminf(fminf(fabsf(across - LEFT_RIDGE), fabsf(across - RIGHT_RIDGE)), fabsf(v - bevel));
    const float flaw =
        sward_noise2(0.8F * v + (side == 0 ? 0.9F : -1.2F) * u, 9 * side + 0.5F, 0, 0, seed);
    return k->tone + side + 0.42F * (height - 0.6F) + (v < bevel ? 0.13F + 0.5F * side : 0) +
           0.08F * sward_ease(0.1F, 0.14F, flaw) +
           0.24F * height * sward_ease(0.08F, 0.02F, ridge) +
           0.16F * sward_ease(0.8F, 0.95F, across);
}

void stroke_crystal(canvas *c, const crystal *k) {
    const uint32_t seed = c->random++;
    const float half = k->width / 2;
    const float shoulder = canvas_random(c, 1.1F, 1.6F);
    const float way[2] = {sinf(k->angle), -cosf(k->angle)};
    const int32_t reach = (int32_t)(k->length + half);
    for (int32_t j = -reach; j <= reach; j++) {
        for (int32_t i = -reach; i <= reach; i++) {
            const float along = (float)i * way[0] + (float)j * way[1];
            const float aside = (float)j * way[0] - (float)i * way[1];
            const float girth = half * (0.68F + 0.36F * along / k->length);
            const float v = (k->length - along) / half;
            const float depth = fminf(girth * fminf(v / shoulder, 1) - fabsf(aside), along);
            if (depth < -0.4F * half)
                continue;
            const int32_t x = (int32_t)k->x + i;
            const int32_t y = (int32_t)k->y + j;
            canvas_shade(c, x, y, 0.25F * sward_ease(-0.4F * half, 0, depth));
            if (depth > 0)
                canvas_dab(c, x, y,
                           ramp_at(k->shades, crystal_tone(k, aside / girth, v, shoulder, seed)),
                           fminf(depth, 1), 0);
        }
    }
}

static void grow_beside(canvas *c, const crystal *tallest, float aside, float size) {
    crystal k = *tallest;
    k.x += 0.8F * aside * k.width * cosf(k.angle);
    k.y += 0.8F * aside * k.width * sinf(k.angle);
    k.angle += aside * canvas_random(c, 0.7F, 0.95F);
    k.length *= size * canvas_random(c, 0.8F, 1.1F);
    k.width *= 0.3F + 0.65F * size;
    k.tone += 0.2F * (0.6F - size);
    stroke_crystal(c, &k);
}

void stroke_cluster(canvas *c, const crystal *tallest, int32_t pairs) {
    for (int32_t i = 1; i <= pairs; i++) {
        const float aside = (float)i / ((float)pairs + 0.2F);
        grow_beside(c, tallest, -aside, 0.9F - 0.5F * aside);
        grow_beside(c, tallest, aside, 0.82F - 0.45F * aside);
        if (i == 1)
            stroke_crystal(c, tallest);
    }
    grow_beside(c, tallest, 0.3F, 0.38F);
    grow_beside(c, tallest, -0.4F, 0.3F);
}

/* A Voronoi diagram with one site to a cell of a grid. */
mosaic_stone stroke_mosaic(const canvas *c, float x, float y, int32_t across, int32_t down,
                           uint32_t seed) {
    enum { SIDE = 5, SITES = SIDE * SIDE };
    const float u = (x / (float)c->width + 2) * (float)across;
    const float v = (y / (float)c->height + 2) * (float)down;
    float sites[SITES][2];
    mosaic_stone stone = {.offset = {SIDE, SIDE}, .inset = SIDE};
    for (int32_t i = 0; i < SITES; i++) {
        const int32_t column = (int32_t)u + i % SIDE - SIDE / 2;
        const int32_t row = (int32_t)v + i / SIDE - SIDE / 2;
        const uint32_t hash =
            sward_hash(sward_hash(seed) + (uint32_t)(row % down * across + column % across));
        sites[i][0] = u - (float)column - 0.5F - 0.95F * byte_of(hash, 0);
        sites[i][1] = v - (float)row - 0.5F - 0.95F * byte_of(hash, 1);
        if (hypotf(sites[i][0], sites[i][1]) < hypotf(stone.offset[0], stone.offset[1]))
            stone = (mosaic_stone){sward_hash(hash), {sites[i][0], sites[i][1]}, SIDE, 0};
    }
    for (int32_t i = 0; i < SITES; i++) {
        const float out[2] = {stone.offset[0] - sites[i][0], stone.offset[1] - sites[i][1]};
        const float apart = hypotf(out[0], out[1]);
        if (apart == 0)
            continue;
        const float inset =
            apart / 2 - (stone.offset[0] * out[0] + stone.offset[1] * out[1]) / apart;
        if (inset < stone.inset) {
            stone.inset = inset;
            stone.facing = -(0.45F * out[0] + 0.9F * out[1]) / apart;
        }
    }
    return stone;
}
