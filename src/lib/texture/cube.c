#include "lib/texture/cube.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/scalar.h"
#include "lib/texture/bleed.h"
#include "lib/texture/cube_sampling.h"
#include "lib/texture/resample.h"

/* Engines disagree on which face of a sky box is the left one, and on which way its lid lies. The
 * pictures themselves say, by meeting at their edges. */

enum { RIGHT, LEFT, TOP, BOTTOM, AHEAD, BEHIND };
enum { SAMPLES_AN_EDGE = 32, TURNS = 4 };

#define PAST_THE_EDGE 1e-4F

/* A change must cut the mismatch to this share, so that faces which never meet stay as named. */
#define CLEARLY_BETTER 0.5

typedef struct arrangement {
    bool swaps_sides;
    int32_t turns[SWARD_CUBE_FACES];
} arrangement;

/* The texel that a turn clockwise would bring to x and y. */
static uint8_t *turned_texel(const sward_image *face, int32_t x, int32_t y, int32_t turns) {
    return turns ? turned_texel(face, y, face->width - 1 - x, turns - 1)
                 : sward_image_at(face, x, y);
}

void sward_cube_turn_face(sward_image *face, int32_t turns) {
    for (int32_t y = 0; y < face->height / 2; y++) {
        for (int32_t x = 0; x < (face->width + 1) / 2; x++) {
            uint8_t ring[TURNS][4];
            for (int32_t i = 0; i < TURNS; i++)
                memcpy(ring[i], turned_texel(face, x, y, i), sizeof *ring);
            for (int32_t i = 0; i < TURNS; i++)
                memcpy(turned_texel(face, x, y, i), ring[(i + turns) % TURNS], sizeof *ring);
        }
    }
}

static const uint8_t *texel_at(const sward_cube *cube, const arrangement *a, sward_cube_place at) {
    const sward_image *face =
        &cube->faces[a->swaps_sides && at.face <= LEFT ? LEFT - at.face : at.face];
    const int32_t side = face->width;
    return turned_texel(face, sward_clampi((int32_t)(at.u * (float)side), 0, side - 1),
                        sward_clampi((int32_t)(at.v * (float)side), 0, side - 1),
                        a->turns[at.face]);
}

/* Along two opposite edges of a face: its left and right, or its top and bottom. */
static int32_t mismatch(const sward_cube *cube, const arrangement *a, int32_t face, bool is_level) {
    int32_t sum = 0;
    for (int32_t i = 0; i < 2 * SAMPLES_AN_EDGE; i++) {
        const float along = ((float)(i % SAMPLES_AN_EDGE) + 0.5F) / SAMPLES_AN_EDGE;
        const float edge = i < SAMPLES_AN_EDGE ? -PAST_THE_EDGE : 1 + PAST_THE_EDGE;
        const sward_cube_place place = {face, is_level ? along : edge, is_level ? edge : along};
        const uint8_t *own = texel_at(cube, a, place);
        const uint8_t *other = texel_at(cube, a, sward_cube_place_of(sward_cube_direction(place)));
        for (size_t c = 0; c < 3; c++)
            sum += abs(own[c] - other[c]);
    }
    return sum;
}

static int32_t mismatch_of_ring(const sward_cube *cube, bool swaps_sides) {
    const arrangement a = {.swaps_sides = swaps_sides};
    return mismatch(cube, &a, AHEAD, false) + mismatch(cube, &a, BEHIND, false);
}

/* Turns a face, if that clearly makes its edges meet the others. */
static void sward_cube_match_face(sward_cube *cube, int32_t face) {
    int32_t sums[TURNS];
    int32_t best = 0;
    for (int32_t turns = 0; turns < TURNS; turns++) {
        arrangement a = {0};
        a.turns[face] = turns;
        sums[turns] = mismatch(cube, &a, face, false) + mismatch(cube, &a, face, true);
        best = sums[turns] < sums[best] ? turns : best;
    }
    if (sums[best] < CLEARLY_BETTER * sums[0])
        sward_cube_turn_face(&cube->faces[face], best);
}

void sward_cube_match_edges(sward_cube *cube) {
    if (mismatch_of_ring(cube, true) < CLEARLY_BETTER * mismatch_of_ring(cube, false)) {
        const sward_image right = cube->faces[RIGHT];
        cube->faces[RIGHT] = cube->faces[LEFT];
        cube->faces[LEFT] = right;
    }
    sward_cube_match_face(cube, TOP);
    sward_cube_match_face(cube, BOTTOM);
}

/* Where the faces are in a picture that is a grid of square cells. */
typedef struct net {
    int32_t columns, rows;
    int32_t cells[SWARD_CUBE_FACES]; /* counted row by row */
    int32_t last_turns;              /* that usually stand the -z face upright */
} net;

/* A cross may have its arms on any column. The usual form comes first. */
static const net nets[] = {
    {4, 3, {6, 4, 1, 9, 5, 7}, 0},  {4, 3, {7, 5, 2, 10, 6, 4}, 0}, {4, 3, {5, 7, 0, 8, 4, 6}, 0},
    {4, 3, {4, 6, 3, 11, 7, 5}, 0}, {3, 4, {5, 3, 1, 7, 4, 10}, 2}, {6, 1, {0, 1, 2, 3, 4, 5}, 0},
    {1, 6, {0, 1, 2, 3, 4, 5}, 0},
};

bool sward_cube_create(int32_t side, sward_cube *cube, sward_error *error) {
    *cube = (sward_cube){0};
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++) {
        if (!sward_image_create(side, side, &cube->faces[face], error)) {
            sward_cube_destroy(cube);
            return false;
        }
    }
    return true;
}

void sward_cube_destroy(sward_cube *cube) {
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++)
        sward_image_destroy(&cube->faces[face]);
}

/* The texel at x and y of a cell. */
static const uint8_t *in_cell(const sward_image *picture, const net *n, int32_t cell, int32_t x,
                              int32_t y) {
    const int32_t side = picture->width / n->columns;
    return sward_image_at(picture, cell % n->columns * side + x, cell / n->columns * side + y);
}

/* Whether the cells that it leaves spare are all of one colour in the middle. */
static bool leaves_only_blanks(const sward_image *picture, const net *n) {
    const int32_t middle = picture->width / n->columns / 2;
    const uint8_t *blank = NULL;
    for (int32_t cell = 0; cell < n->columns * n->rows; cell++) {
        const uint8_t *texel = in_cell(picture, n, cell, middle, middle);
        bool is_spare = true;
        for (int32_t face = 0; face < SWARD_CUBE_FACES; face++)
            is_spare &= n->cells[face] != cell;
        if (is_spare && blank && memcmp(texel, blank, 4) != 0)
            return false;
        blank = is_spare ? texel : blank;
    }
    return true;
}

static const net *net_of(const sward_image *picture) {
    const net *usual = NULL;
    for (const net *n = nets; n < nets + SWARD_COUNT(nets); n++) {
        if (picture->width * n->rows != picture->height * n->columns)
            continue;
        if (leaves_only_blanks(picture, n))
            return n;
        usual = usual ? usual : n;
    }
    return usual;
}

static bool fold(const sward_image *picture, const net *n, sward_cube *cube, sward_error *error) {
    const int32_t side = picture->width / n->columns;
    const int32_t last = SWARD_CUBE_FACES - 1;
    if (!sward_cube_create(side, cube, error))
        return false;
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++)
        for (int32_t y = 0; y < side; y++)
            memcpy(sward_image_at(&cube->faces[face], 0, y),
                   in_cell(picture, n, n->cells[face], 0, y), (size_t)side * 4);
    if (n->last_turns) {
        sward_cube_turn_face(&cube->faces[last], n->last_turns);
        sward_cube_match_face(cube, last);
    }
    return true;
}

/* Its middle is ahead, along the world's -z. */
static bool unwrap(const sward_image *panorama, sward_cube *cube, sward_error *error) {
    const int32_t side = (panorama->height + 1) / 2;
    if (!sward_cube_create(side, cube, error))
        return false;
    sward_light_table table;
    sward_light_table_fill(&table);
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++) {
        for (int32_t y = 0; y < side; y++) {
            for (int32_t x = 0; x < side; x++) {
                const sward_vec3 d = sward_cube_direction((sward_cube_place){
                    face, ((float)x + 0.5F) / (float)side, ((float)y + 0.5F) / (float)side});
                const float u = 0.5F + atan2f(d.x, -d.z) / (float)(2 * SWARD_PI);
                const float v = atan2f(sqrtf(d.x * d.x + d.z * d.z), d.y) / (float)SWARD_PI;
                sward_light_write(&table, sward_light_sample(&table, panorama, u, v, true),
                                  sward_image_at(&cube->faces[face], x, y));
            }
        }
    }
    return true;
}

bool sward_cube_from_picture(const sward_image *picture, sward_cube *cube, sward_error *error) {
    *cube = (sward_cube){0};
    const net *n = net_of(picture);
    if (n)
        return fold(picture, n, cube, error);
    if (picture->width / 2 == picture->height)
        return unwrap(picture, cube, error);
    return SWARD_FAIL(error,
                      "it is %dx%d, but a sky in one picture is a cross (4:3 or 3:4), a strip (6:1 "
                      "or 1:6) or a panorama (2:1)",
                      picture->width, picture->height);
}

bool sward_cube_resize(sward_cube *cube, int32_t side, sward_error *error) {
    const sward_resize_options options = {.width = side, .height = side};
    for (sward_image *face = cube->faces; face < cube->faces + SWARD_CUBE_FACES; face++) {
        sward_image_make_opaque(face);
        if (face->width == side)
            continue;
        sward_resampled subject = {.image = *face};
        const bool is_resized = sward_resample(&subject, &options, error);
        *face = subject.image;
        subject.image = (sward_image){0};
        sward_resampled_destroy(&subject);
        if (!is_resized) {
            sward_cube_destroy(cube);
            return false;
        }
    }
    return true;
}
