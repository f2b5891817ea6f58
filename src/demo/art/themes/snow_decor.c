/* What stands in the snow, and hangs under it. Every foot is long, since the blanket hides it. */
#include <math.h>

#include "demo/art/themes/snow_pictures.h"

static const ramp needle_shades = {{0x0F2438, 0x17474F, 0x2B7568, 0x6FAE8A}};
static const ramp bark_shades = {{0x261B2E, 0x523444, 0x8A5C52, 0xC99A78}};
static const ramp red_shades = {{0x5E1236, 0xB01E3E, 0xEC4A48, 0xFFB49A}};
static const ramp straw_shades = {{0x59404A, 0x9C7058, 0xD9AE78, 0xFBE8BE}};
static const ramp iron_shades = {{0x14162C, 0x262B4A, 0x454E76, 0x8590B8}};

static const padding powder = {&snow_white_shades, 0.84F, 1.1F, 5, 4, 0.4F};

/* Sprays of needles, longest and lowest at the rim of the skirt. */
static void grow_skirt(canvas *c, float x, float y, float reach, float drop) {
    const int32_t count = 30 + (int32_t)(1.6F * reach);
    for (int32_t i = 0; i < count; i++) {
        const float aside = canvas_random(c, -1, 1);
        const float out = canvas_random(c, 0.35F, 0.85F);
        const float tone = 0.1F + 0.36F * (float)i / (float)count - 0.14F * aside;
        blade spray = {x + aside * out * reach,
                       y + drop * out * (1 - 0.2F * aside * aside),
                       0,
                       15,
                       ART_TAU / 2 - 0.95F * aside,
                       -0.5F * aside,
                       &needle_shades,
                       tone - 0.1F,
                       tone + 0.25F};
        spray.length = canvas_random(c, 0.3F, 0.5F) * drop;
        canvas_blade(c, &spray);
    }
}

/* Fingers of snow that droop from the trunk. */
static void load_skirt(canvas *c, float x, float y, float reach, float drop) {
    lump lumps[7];
    const int32_t count = sward_clampi(2 + (int32_t)(reach / 42), 3, 7);
    for (int32_t i = 0; i < count; i++) {
        const float aside =
            2 * ((float)i + canvas_random(c, -0.15F, 0.15F)) / (float)(count - 1) - 1;
        const float across = 0.86F * aside * reach;
        const float down = drop * canvas_random(c, 0.72F, 0.98F) * (1 - 0.1F * aside * aside);
        lumps[i] = (lump){x + 0.6F * across, y + 0.56F * down, 0.43F * hypotf(across, down),
                          9 + 0.075F * reach, atan2f(down, across) - 0.14F * aside};
    }
    stroke_heap(c, &powder, lumps, (size_t)count);
}

static void grow_fir(canvas *c, int32_t tiers, float widest, float drop) {
    const float x = (float)c->width / 2;
    const float h = (float)c->height;
    stroke_limb(
        c, &(limb){
               {x, x, x}, {h, 0.8F * h, 0.5F * h}, {0.24F * widest, 16}, &bark_shades, {0.55F, 0}});
    for (int32_t i = tiers; i-- > 0;) {
        const float down = (float)i / (float)(tiers - 1);
        const float y = 14 + powf(down, 1.15F) * (0.86F * h - 1.3F * drop);
        const float reach = widest * sward_mix(0.2F, 1, down);
        const float middle = x + canvas_random(c, -6, 6);
        grow_skirt(c, middle, y, reach, drop * sward_mix(0.68F, 1, down));
        load_skirt(c, middle, y, reach, drop * sward_mix(0.62F, 0.9F, down));
    }
}

void snow_fir(canvas *c) {
    grow_fir(c, 7, 222, 165);
}

void snow_young_fir(canvas *c) {
    grow_fir(c, 4, 150, 125);
}

static void branch(canvas *c, float x, float y, float angle, float length, int32_t forks) {
    const float bend = angle + canvas_random(c, -0.4F, 0.4F);
    const float tip[2] = {x + length * sinf(angle), y - length * cosf(angle)};
    const float width = 7 + 4 * (float)forks;
    stroke_limb(c, &(limb){{x, x + length / 2 * sinf(bend), tip[0]},
                           {y, y - length / 2 * cosf(bend), tip[1]},
                           {width + 4, width},
                           &bark_shades,
                           {0.35F, 0.45F}});
    if (forks) {
        branch(c, tip[0], tip[1], angle - canvas_random(c, 0.25F, 0.55F), 0.62F * length,
               forks - 1);
        branch(c, tip[0], tip[1], angle + canvas_random(c, 0.25F, 0.55F), 0.7F * length, forks - 1);
        return;
    }
    for (int32_t i = 0; i < 3; i++)
        stroke_heap(
            c, &(padding){&red_shades, 0.66F, 1.3F, 1, 0, 0.2F},
            &(lump){tip[0] + 15 * (float)(i - 1), tip[1] + (i == 1 ? 21.0F : 5.0F), 12, 12, 0}, 1);
    stroke_heap(c, &powder, &(lump){tip[0], tip[1] - 10, 28, 13, 0.3F * angle}, 1);
}

void snow_berries(canvas *c) {
    branch(c, 250, 512, -0.42F, 160, 2);
    branch(c, 262, 512, 0.45F, 150, 2);
    branch(c, 256, 512, 0.02F, 215, 2);
}

void snow_reeds(canvas *c) {
    for (int32_t i = 0; i < 13; i++) {
        const float aside = (float)(i * 5 % 13) / 6 - 1;
        blade stalk = {128 + 16 * aside, 256,           0,    9,   0.25F * aside,
                       0.6F * aside,     &straw_shades, 0.2F, 0.8F};
        stalk.length = canvas_random(c, 140, 205);
        blade head = canvas_blade(c, &stalk);
        head.angle += head.curl;
        head.length = 36;
        head.width = 14;
        head.root_tone = 0.75F;
        if (i % 2)
            canvas_blade(c, &head);
    }
}

void snow_stones(canvas *c) {
    static const lump big[] = {{205, 62, 98, 34, -0.08F},
                               {130, 92, 46, 27, -0.7F},
                               {275, 86, 46, 27, 0.6F},
                               {200, 92, 30, 26, 0}};
    static const lump small[] = {{365, 134, 58, 22, 0.15F}, {402, 156, 26, 17, 0.8F}};
    canvas_boulder(c, &(boulder){210, 172, 150, 135, 0.1F, &snow_rock_shades, 0.6F, 1.2F, 0.4F});
    stroke_heap(c, &powder, big, SWARD_COUNT(big));
    canvas_boulder(c, &(boulder){360, 205, 88, 78, -0.1F, &snow_rock_shades, 0.66F, 1.2F, 0.4F});
    stroke_heap(c, &powder, small, SWARD_COUNT(small));
}

void snow_shards(canvas *c) {
    stroke_cluster(c, &(crystal){256, 505, 440, 100, 0.08F, &snow_ice_shades, 0.52F}, 2);
    stroke_glint(c, 268, 130, 46, 0xFFFFFF);
}

static void wrap_scarf(canvas *c) {
    stroke_limb(c, &(limb){{292, 318, 312}, {240, 275, 325}, {28, 36}, &red_shades, {0.4F, 0.6F}});
    stroke_limb(c, &(limb){{200, 255, 312}, {224, 262, 222}, {32, 32}, &red_shades, {0.66F, 0.5F}});
}

void snow_snowman(canvas *c) {
    static const lump body[] = {
        {256, 425, 112, 100, 0}, {256, 298, 84, 76, 0}, {256, 176, 64, 60, 0}};
    static const float coals[][3] = {{234, 166, 8}, {278, 166, 8}, {250, 296, 9}, {250, 334, 9},
                                     {234, 204, 4}, {247, 211, 4}, {262, 211, 4}, {275, 206, 4}};
    static const ramp carrot_shades = {{0x8A2E1C, 0xD85A20, 0xFF9636, 0xFFD08A}};
    stroke_limb(c, &(limb){{190, 130, 84}, {290, 270, 200}, {15, 9}, &bark_shades, {0.35F, 0.45F}});
    stroke_limb(c, &(limb){{118, 95, 68}, {245, 240, 246}, {9, 7}, &bark_shades, {0.35F, 0.45F}});
    stroke_limb(c,
                &(limb){{320, 380, 436}, {290, 290, 240}, {15, 9}, &bark_shades, {0.35F, 0.45F}});
    stroke_limb(c, &(limb){{402, 425, 446}, {268, 275, 288}, {9, 7}, &bark_shades, {0.35F, 0.45F}});
    for (size_t i = 0; i < SWARD_COUNT(body); i++)
        stroke_heap(c, &(padding){&snow_white_shades, 0.8F, 1.3F, 4, 3, 0.15F}, &body[i], 1);
    wrap_scarf(c);
    for (size_t i = 0; i < SWARD_COUNT(coals); i++)
        canvas_blot(c, &(blot){coals[i][0], coals[i][1], coals[i][2], coals[i][2], 0.2F, 1, 0,
                               ramp_at(&iron_shades, 0.2F)});
    stroke_limb(c,
                &(limb){{258, 290, 326}, {185, 186, 192}, {20, 4}, &carrot_shades, {0.6F, 0.7F}});
    stroke_heap(c, &(padding){&red_shades, 0.6F, 1, 2, 0, 0}, &(lump){252, 108, 52, 40, -0.1F}, 1);
    stroke_limb(c,
                &(limb){{202, 252, 306}, {138, 120, 128}, {26, 26}, &red_shades, {0.42F, 0.34F}});
    stroke_heap(c, &powder, &(lump){246, 58, 20, 20, 0}, 1);
}

static void hang_lamp(canvas *c, float x, float y) {
    static const ramp flame_shades = {{0xD8642A, 0xFFA63E, 0xFFDE80, 0xFFFDE8}};
    for (int32_t j = -38; j <= 38; j++)
        for (int32_t i = j / 8 - 29; i <= 29 - j / 8; i++)
            canvas_dab(c, (int32_t)x + i, (int32_t)y + j,
                       ramp_at(&flame_shades, 1.15F - hypotf((float)i / 36, (float)j / 52)), 1, 0);
    for (int32_t side = -1; side <= 1; side += 2) {
        const float s = (float)side;
        stroke_limb(c, &(limb){{x + 34 * s, x + 30 * s, x + 25 * s},
                               {y - 38, y, y + 38},
                               {7, 7},
                               &iron_shades,
                               {0.4F, 0.4F}});
        stroke_limb(c, &(limb){{x - 30, x, x + 30},
                               {y + 40 * s, y + 40 * s, y + 40 * s},
                               {11, 11},
                               &iron_shades,
                               {0.4F, 0.4F}});
    }
    stroke_limb(c,
                &(limb){{x, x, x}, {y - 50, y - 70, y - 105}, {7, 7}, &iron_shades, {0.4F, 0.4F}});
    stroke_spike(c, &(spike){x, y - 36, -40, 104, &iron_shades, 0.4F, 0.5F, 1, 0});
    stroke_glow(c, x, y, 170, 0xFFB452, 0.75F);
}

void snow_lantern(canvas *c) {
    static const lump cover[] = {{262, 62, 92, 15, 0.02F}, {186, 42, 30, 20, 0}};
    stroke_limb(c, &(limb){{186, 215, 262}, {165, 115, 88}, {14, 14}, &bark_shades, {0.35F, 0.4F}});
    stroke_limb(c,
                &(limb){{186, 176, 186}, {512, 280, 56}, {34, 25}, &bark_shades, {0.45F, 0.55F}});
    stroke_limb(c, &(limb){{158, 250, 345}, {86, 80, 84}, {21, 18}, &bark_shades, {0.5F, 0.55F}});
    stroke_heap(c, &powder, cover, SWARD_COUNT(cover));
    hang_lamp(c, 318, 196);
}

void snow_icicles(canvas *c) {
    /* Across and length, as shares of the canvas. */
    static const float icicles[][2] = {
        {0.28F, 0.48F}, {0.72F, 0.6F}, {0.38F, 0.74F}, {0.55F, 0.98F}};
    for (size_t i = 0; i < SWARD_COUNT(icicles); i++)
        snow_icicle(c, icicles[i][0] * (float)c->width, 0, icicles[i][1] * (float)c->height,
                    (22 + 0.2F * (float)c->width) * (0.7F + 0.7F * icicles[i][1]));
}
