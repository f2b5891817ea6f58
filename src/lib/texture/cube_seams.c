/* Engines disagree on which face of a sky box is the left one, and on which way its lid lies. The
 * pictures themselves say, by meeting at their edges. */
#include <stdlib.h>
#include <string.h>

#include "lib/base/scalar.h"
#include "lib/texture/cube_sampling.h"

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

void sward_cube_match_face(sward_cube *cube, int32_t face) {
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
