/* The pixel theme's fill, strips and corners. The outline runs above the fifth row, and what
 * matters is in the eight rows below it, since a slab one tile thick shows no more. A corner meets
 * a strip at any phase, so it begins with the dark joint between two clods. */
#include "demo/art/themes/pixel.h"

enum { GROUND_ROW = 4 };

/* Wavy beds, each with a hard top and a dithered foot. */
static void lay_beds(canvas *c) {
    enum { BEDS = 4 };
    const int32_t step = pixel_height(c) / BEDS;
    pixel_box(c, 0, 0, pixel_width(c), pixel_height(c), 'b');
    for (uint32_t bed = 0; bed < BEDS; bed++) {
        for (int32_t x = 0; x < pixel_width(c); x++) {
            const float at = (float)((x - x % 2) * CANVAS_OVERSAMPLE);
            const int32_t top =
                (int32_t)bed * step + (int32_t)(8 + 6 * canvas_noise(c, at, 0, 5, 1, 1, 500 + bed));
            const int32_t foot = (int32_t)bed * step +
                                 (int32_t)(23 + 5 * canvas_noise(c, at, 0, 3, 1, 1, 510 + bed));
            for (int32_t y = top; y < foot; y++)
                pixel_put(c, x, y, pixel_dither(x, y, y < foot - 3 ? 1 : 0.5F) ? 'o' : 'b');
        }
    }
}

void pixel_fill(canvas *c) {
    static const char *const finds[] = {
        ".cc.\ncccc\n.aa.\n",
        "cc\naa\n",
        "aaa..\n..aaa\n",
        "..cccc.\n.cdcccc\nccccccc\nacccccb\n.aaaaa.\n",
        "c\n",
        ".ccc.\nccccc\nacccb\n.aaa.\n",
        "aa\n",
        "c...\n...c\n",
        ".aaaa\naa...\n",
        "cc\naa\n",
        ".mml.\nmllll\nallla\n.aaa.\n",
    };
    enum { CELL = 16 };
    lay_beds(c);
    for (int32_t y = 0; y < pixel_height(c); y += CELL) {
        for (int32_t x = y / 2; x < y / 2 + pixel_width(c); x += CELL) {
            const int32_t across = pixel_random(c, 0, 9);
            const int32_t down = pixel_random(c, 0, 10);
            const int32_t which = pixel_random(c, 0, (int32_t)SWARD_COUNT(finds) - 1);
            pixel_stamp(c, x + across, y + down, finds[which]);
        }
    }
}

/* The clods under the turf. */
static void lay_subsoil(canvas *c) {
    pixel_stamp(c, 0, 8,
                "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\n"
                "acccccaaccccccaaccccaaccccccccca\n"
                "acdddcaacddddcaacddcaacdddacddca\n"
                "addddddadddddddaddddcaddddadddda\n"
                "acddddcacddddccacddccacddcacddca\n"
                ".acccca.acccccaaaccca.acca.acca.\n"
                "..aaaa...aaaaa...aaa...aa...aa..\n");
}

/* One digit to a column: how many rows the turf hangs below the outline. */
static void lay_turf(canvas *c, const char *depths) {
    for (int32_t x = 0; depths[x]; x++) {
        const int32_t depth = depths[x] - '0';
        pixel_box(c, x, GROUND_ROW - 1, 1, depth + 2, 'f');
        pixel_box(c, x, GROUND_ROW, 1, depth, 'g');
        pixel_box(c, x, GROUND_ROW, 1, depth - 1 - (depth > 5), 'h');
        pixel_box(c, x, GROUND_ROW, 1, 1 + (depth > 5), 'i');
    }
}

void pixel_grass(canvas *c) {
    lay_subsoil(c);
    lay_turf(c, "45665445665445566554456654456654");
    pixel_stamp(c, 8, 1, ".f...\nfif.f\nfiifif\n");
    pixel_stamp(c, 23, 2, ".ff.\nfiif\n");
}

void pixel_long_grass(canvas *c) {
    lay_subsoil(c);
    lay_turf(c, "45566544567765445654456776545554");
    pixel_stamp(c, 4, 2, ".f.\nfif\n");
    pixel_stamp(c, 15, 0, "...f...\n.ffif.f\nfififfif\nfhihiihf\n");
}

void pixel_flowering_grass(canvas *c) {
    lay_subsoil(c);
    lay_turf(c, "45654456665445677654455445666554");
    pixel_stamp(c, 6, 0, ".w.\nwyw\n.w.\n.g.\n");
    pixel_stamp(c, 15, 2, ".ff.\nfiif\n");
    pixel_stamp(c, 24, 1, ".p.\npwp\n.p.\n");
}

void pixel_grass_cap(canvas *c) {
    pixel_stamp(c, 0, 3,
                "fffff...\n"
                "iiiiiff.\n"
                "hhiiiiif\n"
                "hhhhhhhf\n"
                "ghhhghhf\n"
                "fghgfhgf\n"
                "afgfafgf\n"
                "acfca.f.\n"
                "adda....\n"
                "acca....\n"
                ".aa.....\n");
}

void pixel_grass_outer(canvas *c) {
    pixel_stamp(c, 0, 2,
                ".......f........\n"
                "fffffffiffff....\n"
                "iiiiiiiiiiiiff..\n"
                "hhiihhhiihhiiif.\n"
                "hhhhhhhhhhhhhhf.\n"
                "ghhhgghhhghhhhf.\n"
                "fgggffghgfghhgf.\n"
                "afggfafgfafggf..\n"
                "acffcacfcccff...\n"
                "addddacddddck...\n"
                "acddcacdddeek...\n"
                ".accaacdddddk...\n"
                "..aa.aaccddk....\n"
                "....aaaaaaak....\n");
}

void pixel_grass_inner(canvas *c) {
    pixel_stamp(c, 0, 0,
                "....kaaaaaaa....\n"
                "...fkeeddcaacca.\n"
                "..fifedddcaccca.\n"
                "fffiifddccaacca.\n"
                "iiiiiiffcca.aa..\n"
                "hhiihhiifaa.....\n"
                "hhhhhhhhfccaa...\n"
                "ghhhghhgfddcca..\n"
                "fghgfggfdddcca..\n"
                "afgfaffcddccca..\n"
                "acfcaacacccca...\n"
                "addddaccaaaa....\n"
                "acddcaccca......\n"
                ".accaaacca......\n"
                "..aa...aa.......\n");
}

void pixel_rock(canvas *c) {
    pixel_stamp(c, 0, 2,
                "..........kkkkk.................\n"
                ".kkkkkk..knnnnnk.kkkkk...kkkkkk.\n"
                "kdeeeedkknnmmmmmkdeeedkkkdeeeedk\n"
                "aeeddddaanmmmmmmaeddddaeaeedddda\n"
                "addddddaammmmmmladddddadadddddda\n"
                "addddddaalmmmmllacdddcacadddddca\n"
                "acddddcaaallllllaacccaaaacdddcca\n"
                "aaccccaacaaaaaaaaaaaaaccaaccccaa\n"
                "caaaaaacdddcaacccaacdddccaaaaaac\n"
                "ccacccaccccca.ccca.cccccca.cccac\n"
                "aa.cca.accca...aa..acccca..acc.a\n"
                "...aa...aaa.........aaaa....a...\n");
}

/* Upside down, so its clods are lit from the foot of the picture. */
void pixel_roots(canvas *c) {
    pixel_stamp(c, 0, 0,
                "......c...............k.........\n"
                ".....c...............kck........\n"
                ".....c....kkkk.......kck........\n"
                ".kkkkdk..kcccckk.kkkkkdk.kkkkkk.\n"
                "kcccccckkccccccckcccckdkkcccccck\n"
                "acccccdaacccddccacccdadaaccccdca\n"
                "acddddda.cddddddacdddaacacddddda\n"
                "addddddaaddddddaaddddaccadddddda\n"
                "aaddddaacadddaaaaaddaaccaaddddaa\n"
                "caaaaaaaccaaaacccaaaacaacaaaaaac\n"
                "ccacca.acca..acccca.acca..accaac\n"
                "aa.cc...aa....acca...cc....cc..a\n"
                "...............aa...............\n");
}

void pixel_roots_outer(canvas *c) {
    pixel_stamp(c, 0, 3,
                ".kkkk.kkkkk.....\n"
                "kcccckccccck....\n"
                "acccdaccccddk...\n"
                "acdddacdddddk...\n"
                "addddacddddek...\n"
                "aaddaacddddek...\n"
                ".aaaaaaddeek....\n"
                ".accaaaaaaak....\n"
                ".ccccaccdddck...\n"
                "..ccaacddddek...\n"
                "...a.acddddek...\n"
                ".....aacddedk...\n"
                "....aaaaaaak....\n");
}

void pixel_roots_inner(canvas *c) {
    pixel_stamp(c, 0, 0,
                "....kaaaaaaa....\n"
                "...kddddccaacca.\n"
                "...keddddcaccca.\n"
                ".kkkkeeddcaacca.\n"
                "kccckaaaaaa.aa..\n"
                "acccdaccccaa....\n"
                "acdddacdddca....\n"
                "addddacdddca....\n"
                "aaddaaaddcaa....\n"
                ".aaaacaaaacca...\n"
                "..accca..acca...\n"
                "...cca....aa....\n");
}

void pixel_platform(canvas *c) {
    pixel_stamp(c, 0, 8,
                "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\n"
                "acccccaaccccccaaccccaaccccccccca\n"
                "acdddcaacddddcaacddcaacdddacddca\n"
                "adeedddadeeddddadeedcadeedadeeda\n"
                "kcddddcaddddddcacdddcacddcacddck\n"
                ".kcccckkcddddcckkccckkkcckkkcck.\n"
                "..kkkk..kccccck..kkk...kk...kk..\n"
                ".........kkkkk..................\n");
    lay_turf(c, "45665445665445566554456654456654");
    pixel_stamp(c, 12, 1, ".f...\nfif.f\nfiifif\n");
}

void pixel_platform_cap(canvas *c) {
    pixel_grass_cap(c);
    pixel_stamp(c, 0, 10,
                "acfcck\n"
                "adeedk\n"
                "kcddck\n"
                ".kcck.\n"
                "..kk..\n");
}
