#include "lib/model/shapes.h"

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"
#include "lib/model/sheet.h"

#define TORUS_TUBE 0.34F
#define KNOT_TUBE 0.2F
#define KNOT_SWING 0.26F /* of its path, to either side of a circle */
#define KNOT_STEP 0.001F /* along its path, for the direction there */

/* Of the picture, which keep its texels about square. The sphere takes one, as a globe does. */
enum { RING_REPEATS = 3, KNOT_REPEATS = 6 };

enum { ROUND = 64, TUBE = 16, KNOT_LENGTH = 144 };

/* The right, up and outward directions of a flat side. */
typedef struct side {
    sward_vec3 right, up, out;
} side;

enum { FRONT, TOP, BOTTOM };
static const side sides[] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},   {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
    {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},  {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}},
    {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}, {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}}};

static sward_vec3 blend(sward_vec3 a, float of_a, sward_vec3 b, float of_b) {
    return sward_vec3_add(sward_vec3_scale(a, of_a), sward_vec3_scale(b, of_b));
}

/* x and y run from -1 to 1. */
static sward_sheet_vertex on_side(const side *s, float x, float y) {
    return (sward_sheet_vertex){
        sward_vec3_add(blend(s->right, x, s->up, y), s->out), s->out, {(1 + x) / 2, (1 - y) / 2}};
}

static sward_sheet_vertex square_at(const void *user, float across, float down) {
    return on_side(user, 2 * across - 1, 1 - 2 * down);
}

static sward_sheet_vertex plane_at(const void *user, float across, float down) {
    sward_sheet_vertex vertex = square_at(user, across, down);
    vertex.position.z = 0;
    return vertex;
}

static sward_sheet_vertex disc_at(const void *user, float across, float down) {
    const sward_vec3 rim = sward_sheet_round(across);
    return on_side(user, down * rim.x, -down * rim.z);
}

static sward_sheet_vertex barrel_at(const void *user, float across, float down) {
    (void)user;
    const sward_vec3 out = sward_sheet_round(across);
    return (sward_sheet_vertex){{out.x, 1 - 2 * down, out.z}, out, {RING_REPEATS * across, down}};
}

/* A direction that starts as `top`, and has swung down to `out` after a quarter turn. */
static sward_vec3 swing(sward_vec3 top, sward_vec3 out, float turns) {
    const sward_vec3 round = sward_sheet_round(turns);
    return blend(top, -round.z, out, -round.x);
}

static sward_sheet_vertex sphere_at(const void *user, float across, float down) {
    (void)user;
    const sward_vec3 out = swing(sides[TOP].out, sward_sheet_round(across), down / 2);
    return (sward_sheet_vertex){out, out, {across, down}};
}

/* Its seam is on the inside. */
static sward_sheet_vertex torus_at(const void *user, float across, float down) {
    (void)user;
    const sward_vec3 spoke = sward_sheet_round(across);
    const sward_vec3 out = swing(sides[TOP].out, spoke, down - 0.25F);
    return (sward_sheet_vertex){
        blend(spoke, 1 - TORUS_TUBE, out, TORUS_TUBE), out, {RING_REPEATS * across, down}};
}

/* A trefoil that faces +z: twice round a ring, and three times round the ring's tube. */
static sward_vec3 knot_path(float share) {
    const sward_vec3 round = sward_sheet_round(2 * share);
    const sward_vec3 spoke = {-round.x, -round.z, 0};
    return blend(spoke, 1 - KNOT_TUBE - KNOT_SWING, swing(spoke, sides[FRONT].out, 3 * share),
                 KNOT_SWING);
}

static sward_sheet_vertex knot_at(const void *user, float across, float down) {
    (void)user;
    const float share = across < 1 ? across : 0;
    const sward_vec3 along =
        sward_vec3_sub(knot_path(share + KNOT_STEP), knot_path(share - KNOT_STEP));
    const sward_vec3 top = sward_vec3_unit(sward_vec3_cross(sides[FRONT].out, along));
    const sward_vec3 out = swing(top, sward_vec3_unit(sward_vec3_cross(along, top)), down - 0.25F);
    return (sward_sheet_vertex){
        blend(knot_path(share), 1, out, KNOT_TUBE), out, {KNOT_REPEATS * across, down}};
}

static const sward_sheet solids[SWARD_SOLIDS][SWARD_COUNT(sides)] = {
    [SWARD_SPHERE] = {{sphere_at, NULL, ROUND, ROUND / 2}},
    [SWARD_CUBE] = {{square_at, &sides[0], 1, 1},
                    {square_at, &sides[1], 1, 1},
                    {square_at, &sides[2], 1, 1},
                    {square_at, &sides[3], 1, 1},
                    {square_at, &sides[4], 1, 1},
                    {square_at, &sides[5], 1, 1}},
    [SWARD_CYLINDER] = {{barrel_at, NULL, ROUND, 1},
                        {disc_at, &sides[TOP], ROUND, 1},
                        {disc_at, &sides[BOTTOM], ROUND, 1}},
    [SWARD_TORUS] = {{torus_at, NULL, ROUND, ROUND / 2}},
    [SWARD_KNOT] = {{knot_at, NULL, KNOT_LENGTH, TUBE}},
    [SWARD_PLANE] = {{plane_at, &sides[FRONT], 1, 1}},
};

bool sward_solid_build(sward_solid solid, sward_primitive *p) {
    *p = (sward_primitive){.material = SWARD_NONE};
    for (size_t i = 0; i < SWARD_COUNT(*solids) && solids[solid][i].shape; i++) {
        if (!sward_sheet_add(p, &solids[solid][i])) {
            sward_primitive_destroy(p);
            return false;
        }
    }
    return true;
}
