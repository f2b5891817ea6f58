/* The pixel theme's decorations. Each leaves a clear pixel round it for its outline. */
#include <math.h>
#include <stdlib.h>

#include "demo/art/themes/pixel.h"

/* A disc whose rim is a ring of leaves. */
static void scallop(canvas *c, int32_t x, int32_t y, int32_t radius, char ink) {
    const int32_t leaves = 1 + radius;
    const float turn = canvas_random(c, 0, ART_TAU);
    pixel_disc(c, x, y, radius - 2, ink);
    for (int32_t i = 0; i < leaves; i++) {
        const float angle = turn + ART_TAU * (float)i / (float)leaves;
        pixel_disc(c, x + (int32_t)lrintf((float)(radius - 2) * cosf(angle)),
                   y + (int32_t)lrintf(0.85F * (float)(radius - 2) * sinf(angle)), 2, ink);
    }
}

/* `inks` are its shadow, its body, its lit side and the glints on that. */
static void clump(canvas *c, int32_t x, int32_t y, int32_t radius, const char *inks) {
    scallop(c, x, y + 1, radius, inks[0]);
    scallop(c, x, y - 1, radius, inks[1]);
    scallop(c, x - 1, y - 3, radius - 2, inks[2]);
    for (int32_t i = 0; i < radius / 2; i++) {
        const int32_t across = x - radius / 2 - 1 + 2 * i;
        const int32_t down = y - radius + 2 + (i % 2 ? 0 : 3) + i / 3;
        pixel_box(c, across, down, 2, 1, inks[3]);
        pixel_put(c, across, down + 1, inks[3]);
    }
}

void pixel_oak(canvas *c) {
    clump(c, 31, 36, 10, "fffg");
    pixel_stamp(c, 23, 43,
                "kbbk..kaaak..kbbk\n"
                ".kbbk.kbbak.kbbk.\n"
                ".kccbkkbbbkkcbbk.\n"
                "..kdccbcbbbcbbk..\n"
                "...kdccccbcbbk...\n"
                "....kddcccbbk....\n"
                "....kddcccbk.....\n"
                ".....kdcccbk.....\n"
                ".....kdcdcbk.....\n"
                ".....kdcdcbk.....\n"
                ".....kddccbk.....\n"
                ".....kedbbbk.....\n"
                ".....kedbabk.....\n"
                ".....kddccbk.....\n"
                ".....kdcccbk.....\n"
                "....kedcdcbk.....\n"
                "....kddcdcbbk....\n"
                "...kedcddccbk....\n"
                "..keddbdccbcbk...\n"
                ".kddcbbdccbbcbk..\n"
                ".kdccbkdcbkbcbk..\n");
    clump(c, 45, 37, 8, "fggh");
    clump(c, 18, 37, 8, "fghi");
    clump(c, 42, 27, 9, "fghh");
    clump(c, 21, 27, 9, "fghi");
    clump(c, 32, 21, 10, "fghi");
    clump(c, 32, 33, 8, "fghi");
    pixel_outline(c, 0, 43, 'f');
    static const int32_t apples[][2] = {{18, 29}, {36, 22}, {43, 35}, {27, 36}};
    for (size_t i = 0; i < SWARD_COUNT(apples); i++)
        pixel_stamp(c, apples[i][0], apples[i][1], ".rr.\nrprr\nrrrr\nfrrf\n.ff.\n");
}

/* One skirt of needles, with a ragged hem. */
static void fir_tier(canvas *c, int32_t top, int32_t height, int32_t reach) {
    for (int32_t x = -reach; x <= reach; x++) {
        const int32_t from = abs(x) * (height - 2) / reach;
        const int32_t hem = height + 1 - abs((abs(x) + 2) % 4 - 2) - abs(x) / 7;
        const int32_t length = sward_clampi(hem - from, 1, height);
        pixel_box(c, 16 + x, top + from, 1, length + 2, 'f');
        pixel_box(c, 16 + x, top + from, 1, length, 'g');
        if (x < 2)
            pixel_box(c, 16 + x, top + from, 1, length - 1 - (x > -2 ? 2 * (x + 2) : x & 1), 'h');
        if (x < 0 && from > height / 3)
            pixel_put(c, 16 + x, top + from, 'i');
    }
}

void pixel_fir(canvas *c) {
    pixel_stamp(
        c, 13, 55,
        ".kaaak.\n.kbbak.\n.kcbbk.\n.kdcbk.\n.kdcbk.\n.kdcbk.\n.kdcbk.\nkddcbbk\nkdccbbk\n");
    fir_tier(c, 39, 15, 13);
    fir_tier(c, 32, 13, 11);
    fir_tier(c, 25, 12, 8);
    fir_tier(c, 19, 10, 5);
    pixel_outline(c, 0, 55, 'f');
}

void pixel_bush(canvas *c) {
    clump(c, 23, 14, 5, "fghh");
    clump(c, 16, 11, 7, "fghi");
    clump(c, 9, 14, 5, "fghi");
    pixel_outline(c, 0, pixel_height(c), 'f');
}

void pixel_tulip(canvas *c) {
    pixel_stamp(c, 4, 5,
                ".p.p.r.\n"
                ".pprrr.\n"
                ".prrrr.\n"
                "..rrr..\n"
                "...h...\n"
                "i..h...\n"
                "hi.h.ih\n"
                ".hhhihg\n"
                "..ghhg.\n"
                "...g...\n"
                "...g...\n");
    pixel_outline(c, 0, pixel_height(c), 'f');
}

void pixel_daisy(canvas *c) {
    pixel_stamp(c, 4, 6,
                "..www..\n"
                ".wwyww.\n"
                ".wyyyw.\n"
                ".nwywn.\n"
                "..nwn..\n"
                "...h...\n"
                ".ihh.i.\n"
                "..ghhg.\n"
                "...g...\n"
                "...g...\n");
    pixel_outline(c, 0, pixel_height(c), 'f');
}

void pixel_toadstool(canvas *c) {
    pixel_stamp(c, 2, 7,
                "...pprr...\n"
                ".ppwwrrrr.\n"
                ".prwwrrwr.\n"
                "rrrrrrrrrr\n"
                "rwrrrwwrrc\n"
                ".cccccccc.\n"
                "....nn....\n"
                "...wwn....\n"
                "...wwnn...\n");
    pixel_outline(c, 0, pixel_height(c), 'k');
}

void pixel_stone(canvas *c) {
    pixel_stamp(c, 1, 8,
                "...nnnnm......\n"
                "..nwnnnmm.....\n"
                ".nnnnnmmml....\n"
                ".nnmmmmmml....\n"
                "nnmmmmmmlknnm.\n"
                "nmmmmlmlknnmml\n"
                "mmmmlmllkmmmll\n"
                ".lllllllklllll\n");
    pixel_outline(c, 0, pixel_height(c), 'k');
}

void pixel_signpost(canvas *c) {
    pixel_stamp(c, 1, 2,
                ".....ed......\n"
                "eeeeeeeeee...\n"
                "edddddddddd..\n"
                "edbbdbdbbddd.\n"
                "edddddddddddc\n"
                "ddbdbbbdbddc.\n"
                "ddddddddddc..\n"
                "cccccccccc...\n"
                ".....bb......\n"
                ".....dc......\n"
                ".....dc......\n"
                ".....dc......\n"
                ".....dc......\n"
                ".....dc......\n");
    pixel_outline(c, 0, pixel_height(c), 'k');
}

static void hang_vine(canvas *c, int32_t joints) {
    for (int32_t i = 0; i < joints; i++)
        pixel_stamp(c, 4, 6 * i,
                    "...g...\n"
                    ".ihg...\n"
                    "ihgg...\n"
                    "...g...\n"
                    "...ghi.\n"
                    "...gghh\n");
    pixel_stamp(c, 6, 6 * joints, ".g.\nppr\n.r.\n");
    pixel_outline(c, 0, pixel_height(c), 'f');
}

void pixel_vine(canvas *c) {
    hang_vine(c, 3);
}

void pixel_short_vine(canvas *c) {
    hang_vine(c, 2);
}
