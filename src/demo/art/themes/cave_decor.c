/* What grows in the cave, and hangs from its roof. */
#include <math.h>

#include "demo/art/themes/cave_pictures.h"

static const ramp cream_shades = {{0x43305E, 0x9A6E8C, 0xEEBC9C, 0xFFF4D0}};
static const ramp pallid_shades = {{0x262A62, 0x5468AC, 0x9CC4E8, 0xE8FFFF}};

/* The underside, seen from a little below: an ellipse of gills that is brightest at the stalk. */
static void paint_gills(canvas *c, const mushroom *m, float x, float y, float tilt) {
    for (int32_t j = (int32_t)-m->radius; (float)j <= m->radius; j++) {
        for (int32_t i = (int32_t)-m->radius; (float)i <= m->radius; i++) {
            const float u = (float)i / m->radius;
            const float v = ((float)j / m->radius - tilt * u) / 0.24F;
            const float out = hypotf(u, v);
            const float gill = sinf(26 * atan2f(v, 1.6F * u));
            canvas_dab(c, (int32_t)x + i, (int32_t)y + j,
                       ramp_at(m->cap_shades, 1.08F - 0.3F * out + 0.1F * out * gill),
                       sward_clampf((0.97F - out) * 0.3F * m->radius, 0, 1), 0);
        }
    }
}

/* One round spot to a cell of a staggered grid. */
static float spot_at(float x, float y, uint32_t seed) {
    const float row = floorf(y);
    const float across = x + 16 + row / 2;
    const uint32_t hash = sward_hash(seed + (uint32_t)(64 * (row + 4) + floorf(across)));
    const float out = hypotf(across - floorf(across) - 0.5F + 0.35F * byte_of(hash, 0),
                             y - row - 0.5F + 0.35F * byte_of(hash, 1));
    return sward_ease(0.02F, -0.02F, out - 0.2F - 0.22F * byte_of(hash, 2));
}

static void paint_cap(canvas *c, const mushroom *m, float x, float y, float tilt) {
    const uint32_t seed = c->random++;
    for (int32_t j = (int32_t)(-2 * m->radius); (float)j <= m->radius; j++) {
        for (int32_t i = (int32_t)-m->radius; (float)i <= m->radius; i++) {
            const float u = sward_clampf((float)i / m->radius, -0.999F, 0.999F);
            const float arch = sqrtf(1 - u * u);
            const float rise = tilt * u - (float)j / m->radius;
            const float rim = 0.1F * arch + 0.015F * sinf(17 * u) - 0.04F;
            const float crown = m->dome * arch * (0.8F + 0.2F * arch * arch);
            const float up = (rise - rim) / (crown - rim);
            const float cover = sward_clampf(fminf(rise - rim, crown - rise) * m->radius, 0, 1);
            if (cover == 0)
                continue;
            const float spot = spot_at(2.9F * asinf(u / (1.3F - 0.3F * up)), 4.6F * rise, seed);
            const float tone = 0.66F - 0.36F * sqrtf(up) - 0.1F * u +
                               0.2F * sward_ease(0.1F, 0, up) +
                               0.2F * sward_ease(0.8F, 0.95F, up) * sward_ease(0.4F, -0.4F, u);
            canvas_dab(c, (int32_t)x + i, (int32_t)y + j,
                       ramp_at(m->cap_shades, sward_mix(tone, 0.92F, spot)), cover, 0);
        }
    }
}

void cave_mushroom(canvas *c, const mushroom *m) {
    const float x = m->x + m->lean;
    const float y = m->y - m->height;
    const float tilt = 0.5F * m->lean / m->height;
    const float width = 0.2F * m->radius + 0.03F * m->height + 3;
    stroke_glow(c, x, y, 2.1F * m->radius, m->cap_shades->stops[2], m->glow);
    paint_gills(c, m, x, y, tilt);
    stroke_limb(c, &(limb){{m->x, m->x + 0.1F * m->lean, x},
                           {m->y, m->y - 0.5F * m->height, y},
                           {1.7F * width, width},
                           m->stalk_shades,
                           {0.3F, 0.86F}});
    paint_cap(c, m, x, y, tilt);
}

static void scatter_motes(canvas *c, int32_t count, uint32_t rgb) {
    for (int32_t i = 0; i < count; i++) {
        const float x = canvas_random(c, 0.1F, 0.9F) * (float)c->width;
        const float y = canvas_random(c, 0.1F, 0.65F) * (float)c->height;
        const float radius = canvas_random(c, 2.5F, 5);
        stroke_glow(c, x, y, 5 * radius, rgb, 0.7F);
        canvas_blot(c, &(blot){x, y, radius, radius, 0.4F, 1, 0,
                               colour_mix(colour_of(rgb), colour_of(0xFFFFFF), 0.7F)});
    }
}

void cave_toadstools(canvas *c) {
    cave_mushroom(
        c, &(mushroom){256, 512, 290, 18, 112, 0.85F, &cave_amber_shades, &cream_shades, 0.65F});
    cave_mushroom(
        c, &(mushroom){236, 512, 180, -95, 64, 0.9F, &cave_amber_shades, &cream_shades, 0.5F});
    cave_mushroom(c,
                  &(mushroom){284, 512, 135, 76, 48, 1, &cave_amber_shades, &cream_shades, 0.5F});
    scatter_motes(c, 6, 0xFFB04A);
}

void cave_parasol(canvas *c) {
    cave_mushroom(
        c, &(mushroom){225, 512, 190, -85, 54, 0.7F, &cave_amethyst_shades, &pallid_shades, 0.5F});
    cave_mushroom(
        c, &(mushroom){240, 512, 300, 30, 104, 0.62F, &cave_amethyst_shades, &pallid_shades, 0.7F});
    cave_mushroom(
        c, &(mushroom){262, 512, 110, 58, 36, 0.8F, &cave_amethyst_shades, &pallid_shades, 0.5F});
    scatter_motes(c, 7, 0xF472E2);
}

void cave_bonnets(canvas *c) {
    cave_mushroom(
        c, &(mushroom){128, 246, 165, 6, 36, 1.25F, &cave_aqua_shades, &pallid_shades, 0.6F});
    cave_mushroom(
        c, &(mushroom){116, 246, 115, -48, 27, 1.25F, &cave_aqua_shades, &pallid_shades, 0.6F});
    cave_mushroom(
        c, &(mushroom){140, 246, 92, 50, 23, 1.25F, &cave_aqua_shades, &pallid_shades, 0.6F});
}

static void grow_crystals(canvas *c, const crystal *tallest, int32_t pairs) {
    stroke_glow(c, 256, 280, 250, tallest->shades->stops[2], 0.7F);
    stroke_cluster(c, tallest, pairs);
    stroke_glint(c, tallest->x + 0.8F * tallest->length * sinf(tallest->angle) + 14,
                 tallest->y - 0.8F * tallest->length * cosf(tallest->angle), 48, 0xFFFFFF);
}

void cave_amethyst(canvas *c) {
    grow_crystals(c, &(crystal){256, 505, 440, 108, 0.06F, &cave_amethyst_shades, 0.56F}, 2);
}

void cave_aquamarine(canvas *c) {
    grow_crystals(c, &(crystal){262, 505, 380, 92, -0.1F, &cave_aqua_shades, 0.58F}, 2);
}

/* A frond that arches over, with leaflets down both sides and a light at its tip. */
static void unfurl(canvas *c, float angle, float length, float tone) {
    enum { LEAFLETS = 13 };
    blade rib = {
        256 + 20 * angle, 512, length / LEAFLETS, 0, angle / 2, 0, &cave_moss_shades, tone, tone};
    for (int32_t i = 0; i < LEAFLETS; i++) {
        const float t = (float)i / LEAFLETS;
        for (int32_t side = -1; i > 2 && side <= 1; side += 2)
            canvas_blade(c, &(blade){rib.x, rib.y, 0.2F * length * (1.12F - t), 22 - 10 * t,
                                     rib.angle + 1.2F * (float)side, -0.5F * (float)side,
                                     &cave_moss_shades, tone + 0.2F * t - 0.1F,
                                     tone + 0.2F * t + 0.2F});
        rib.width = 11 - 5 * t;
        rib = canvas_blade(c, &rib);
        rib.angle += 0.3F * angle * t;
    }
    stroke_glow(c, rib.x, rib.y, 30, 0x7CFFD0, 0.7F);
    canvas_blot(c, &(blot){rib.x, rib.y, 7, 7, 0.3F, 1, 0, colour_of(0xE8FFE0)});
}

void cave_ferns(canvas *c) {
    unfurl(c, -0.4F, 400, 0.32F);
    unfurl(c, 0.32F, 430, 0.36F);
    unfurl(c, -0.95F, 270, 0.48F);
    unfurl(c, 0.9F, 280, 0.44F);
    unfurl(c, -0.08F, 310, 0.56F);
}

void cave_stalagmites(canvas *c) {
    stroke_spike(c, &(spike){315, 511, -330, 150, &cave_rock_shades, 0.42F, 0.7F, 0.9F, 1});
    stroke_spike(c, &(spike){240, 511, -495, 200, &cave_rock_shades, 0.52F, 0.8F, 1, 1});
    stroke_spike(c, &(spike){180, 511, -210, 120, &cave_rock_shades, 0.58F, 0.78F, 1, 1});
}

void cave_stalactites(canvas *c) {
    stroke_spike(c, &(spike){170, 0, 300, 100, &cave_rock_shades, 0.34F, 0.7F, 0.9F, 1});
    stroke_spike(c, &(spike){118, 0, 460, 140, &cave_rock_shades, 0.44F, 0.9F, 1, 1});
    stroke_glow(c, 118, 478, 32, 0x5CE6F6, 0.8F);
    canvas_blot(c, &(blot){118, 478, 7, 10, 0.3F, 1, 0, colour_of(0xF0FFFF)});
}

/* Threads of silk, strung with beads of light. */
void cave_glow_worms(canvas *c) {
    /* Across, and length. */
    static const float threads[][2] = {{62, 270}, {104, 455}, {152, 350}, {196, 200}};
    for (size_t i = 0; i < SWARD_COUNT(threads); i++) {
        const float x = threads[i][0];
        const float end = threads[i][1];
        stroke_limb(c, &(limb){{sward_mix(x, 128, 0.6F), x, x},
                               {0, 30, end},
                               {6, 4},
                               &cave_moss_shades,
                               {0.4F, 0.85F}});
        for (int32_t bead = 0; bead < (int32_t)(end / 75); bead++) {
            const float y = end - 58 * (float)bead;
            const float radius = bead ? canvas_random(c, 6, 9) : 13;
            stroke_glow(c, x, y, 4.5F * radius, 0x60FFB0, 0.9F);
            canvas_blot(c, &(blot){x, y, radius, 1.2F * radius, 0.3F, 1, 0, colour_of(0xF4FFE8)});
        }
    }
}
