/* The pixel theme's scenery. Even the sky is a picture, since the shader's gradient is smooth. */
#include <math.h>
#include <stdlib.h>

#include "demo/art/themes/pixel.h"

/* Bands of the sky, which dither into each other. */
void pixel_sky(canvas *c) {
    static const char inks[] = "STUV";
    static const int32_t ends[] = {16, 68, 104};
    for (int32_t y = 0; y < pixel_height(c); y++) {
        for (int32_t x = 0; x < pixel_width(c); x++) {
            int32_t band = 0;
            for (size_t i = 0; i < SWARD_COUNT(ends); i++)
                band += pixel_dither(x, y, (float)(y - ends[i]) / 12);
            pixel_put(c, x, y, inks[band]);
        }
    }
    pixel_disc(c, 128, 46, 19, 'U');
    pixel_disc(c, 128, 46, 15, 'V');
    pixel_disc(c, 128, 46, 12, 'w');
}

typedef struct cloud {
    int32_t x, base, length;
} cloud;

static void billow(canvas *c, int32_t x, int32_t y, int32_t radius, int32_t base) {
    for (int32_t j = -radius; j <= radius && y + j < base; j++) {
        for (int32_t i = -radius; i <= radius; i++) {
            const int32_t limit = radius * (radius + 1);
            const bool is_lit = (i + 2) * (i + 2) + (j + 3) * (j + 3) < limit && y + j < base - 2;
            if (i * i + j * j < limit)
                pixel_put(c, x + i, y + j, is_lit ? 'w' : 'V');
        }
    }
}

static void build_cloud(canvas *c, cloud k) {
    /* Across, up and radius, in hundredths of its length. */
    static const int32_t billows[][3] = {{40, 2, 8},  {24, 7, 13}, {2, 15, 17}, {-20, 8, 13},
                                         {-38, 2, 9}, {10, 1, 11}, {-10, 0, 9}};
    const int32_t way = k.x % 2 ? 1 : -1;
    for (size_t i = 0; i < SWARD_COUNT(billows); i++)
        billow(c, k.x + way * billows[i][0] * k.length / 100,
               k.base - 1 - billows[i][1] * k.length / 100, billows[i][2] * k.length / 100, k.base);
    pixel_box(c, k.x - k.length * 11 / 20, k.base - 1, k.length * 11 / 10, 1, 'V');
    pixel_box(c, k.x + way * k.length / 4 - k.length / 6, k.base + 2, k.length / 3, 1, 'V');
}

void pixel_clouds(canvas *c) {
    static const cloud clouds[] = {{31, 44, 56},  {190, 22, 34}, {170, 84, 84}, {251, 36, 46},
                                   {335, 66, 66}, {410, 26, 40}, {461, 88, 72}};
    for (size_t i = 0; i < SWARD_COUNT(clouds); i++)
        build_cloud(c, clouds[i]);
}

/* Goes up and down by one pixel a step, from 0 to `height`. */
static int32_t zigzag(int32_t at, int32_t height) {
    return abs(abs(at) % (2 * height) - height);
}

/* A wedge of shade that widens down the lit face of a peak. */
static bool is_gully(int32_t aside, int32_t down) {
    const int32_t edge = down / 2 + zigzag(down, 5) - 2;
    return aside < edge && aside >= edge - (down - 14) / 4;
}

static void raise_peak(canvas *c, int32_t summit, int32_t top) {
    int32_t sides[2] = {summit, summit + 1};
    for (int32_t y = top; y < pixel_height(c); y++) {
        const int32_t down = y - top;
        const int32_t ridge = summit + down / 5 + zigzag(down + 6, 6) * down / (down + 6);
        for (int32_t x = sides[0]; x <= sides[1]; x++) {
            const bool is_snow = y < 13 + top / 2 + zigzag(x, 4) + zigzag(x / 2, 5);
            const char *const inks = is_snow ? "Ow" : "MN";
            const bool is_lit = x < ridge && !is_gully(summit - x, down);
            pixel_put(c, x, y, pixel_dither(x, y, (float)(y - 74) / 16) ? 'U' : inks[is_lit]);
        }
        sides[0] -= 1 + ((down + summit) / 3 % 5 == 0);
        sides[1] += 1 + ((down + summit) / 3 % 4 == 0);
    }
}

void pixel_mountains(canvas *c) {
    static const int32_t peaks[][2] = {{30, 6},  {135, 12}, {268, 2},  {410, 4},
                                       {82, 28}, {212, 24}, {345, 26}, {470, 32}};
    for (size_t i = 0; i < SWARD_COUNT(peaks); i++)
        raise_peak(c, peaks[i][0], peaks[i][1]);
}

static int32_t hill_top(const canvas *c, int32_t x, int32_t level, int32_t waves) {
    const float turn = ART_TAU * (float)x / (float)pixel_width(c);
    return level + (int32_t)lrintf(7 * sinf((float)waves * turn + (float)level) +
                                   4 * sinf((float)(2 * waves - 1) * turn));
}

static void plant_fir(canvas *c, int32_t x, int32_t foot, int32_t height, char ink) {
    for (int32_t down = 0; down < height; down++) {
        const int32_t half = down / 4 + down % 4 * (down > 3 ? 2 : 1) / 3;
        pixel_box(c, x - half, foot - height + down, 2 * half + 1, 1, ink);
    }
}

/* `inks` are its trees and its slopes. */
static void raise_hills(canvas *c, int32_t level, int32_t waves, int32_t tree_height,
                        const char *inks) {
    for (int32_t x = 0; x < pixel_width(c); x++) {
        const int32_t top = hill_top(c, x, level, waves);
        pixel_box(c, x, top, 1, pixel_height(c) - top, inks[1]);
    }
    for (int32_t x = 0; x < pixel_width(c); x += pixel_random(c, 6, 12)) {
        const int32_t height = pixel_random(c, 2 * tree_height / 3, tree_height);
        if (canvas_noise(c, (float)(x * CANVAS_OVERSAMPLE), 0, 13, 1, 1, (uint32_t)level) > 0)
            plant_fir(c, x, hill_top(c, x, level, waves) + pixel_random(c, 3, 8), height, inks[0]);
    }
}

/* Rows of round treetops, each of which overlaps the one above. */
static void grow_thicket(canvas *c) {
    enum { STEP = 16 };
    for (int32_t row = 0; row < 3; row++) {
        for (int32_t x = row * STEP / 2; x < row * STEP / 2 + pixel_width(c); x += STEP) {
            const int32_t radius = pixel_random(c, 8, 11);
            const int32_t y = hill_top(c, x, 84, 3) + 9 * row + pixel_random(c, -3, 2);
            pixel_disc(c, x, y, radius, row < 2 ? 'B' : 'A');
            pixel_disc(c, x + 1, y + 3 - row, radius - row, 'A');
            pixel_box(c, x - STEP / 2, y + 3, STEP + 1, pixel_height(c) - y, 'A');
        }
    }
}

void pixel_hills(canvas *c) {
    raise_hills(c, 24, 4, 14, "CD");
    raise_hills(c, 48, 3, 22, "BC");
    grow_thicket(c);
}
