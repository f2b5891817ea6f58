/* The solids that several parts of the garden are made of. */
#include "demo/garden/builder.h"

#define STONE_REPEAT 0.7F /* the width of the picture on a block */

enum { BLOCK_CELLS = 3 }; /* across a side: a bevel, the flat, and a bevel */

typedef struct block_side {
    const garden_block *block;
    sward_vec3 right, up;
    float shift; /* of the picture, so that no two sides look alike */
} block_side;

/* -1 or 1 at the edges of a side, and 0 on the flat. */
static float edge_of(float share) {
    return share == 0 ? -1.0F : share == 1 ? 1.0F : 0;
}

static sward_vec3 on_side(const block_side *side, float right, float up) {
    return sward_vec3_add(
        sward_vec3_cross(side->right, side->up),
        sward_vec3_add(sward_vec3_scale(side->right, right), sward_vec3_scale(side->up, up)));
}

static sward_sheet_vertex block_at(const void *user, float across, float down) {
    const block_side *side = user;
    const garden_block *block = side->block;
    const sward_vec3 corner = on_side(side, across < 0.5F ? -1 : 1, down < 0.5F ? 1 : -1);
    const sward_vec3 normal = sward_vec3_unit(on_side(side, edge_of(across), -edge_of(down)));
    const sward_vec3 core = {corner.x * (block->half.x - block->bevel),
                             corner.y * (block->half.y - block->bevel),
                             corner.z * (block->half.z - block->bevel)};
    sward_vec3 at = sward_vec3_add(core, sward_vec3_scale(normal, block->bevel));
    at.x *= 1 + block->flare * at.y / block->half.y;
    return (sward_sheet_vertex){at,
                                normal,
                                {side->shift + sward_vec3_dot(at, side->right) / STONE_REPEAT,
                                 side->shift - sward_vec3_dot(at, side->up) / STONE_REPEAT}};
}

void garden_add_block(garden_builder *b, garden_block block) {
    static const sward_vec3 sides[][2] = {{{1, 0, 0}, {0, 1, 0}},  {{0, 0, -1}, {0, 1, 0}},
                                          {{-1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}},
                                          {{1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, 1}}};
    for (size_t i = 0; i < SWARD_COUNT(sides); i++) {
        const block_side side = {&block, sides[i][0], sides[i][1], garden_random(b, 0.3F, 0.7F)};
        garden_add(b, (sward_sheet){block_at, &side, BLOCK_CELLS, BLOCK_CELLS});
    }
}

static float profile_length(const garden_lathe *lathe, uint32_t to) {
    float length = 0;
    for (uint32_t i = 0; i < to; i++)
        length += hypotf(lathe->profile[i + 1][0] - lathe->profile[i][0],
                         lathe->profile[i + 1][1] - lathe->profile[i][1]);
    return length;
}

static sward_sheet_vertex lathe_at(const void *user, float across, float down) {
    const garden_lathe *lathe = user;
    const uint32_t last = lathe->points - 1;
    const uint32_t at = (uint32_t)lrintf(down * (float)last);
    const float *point = lathe->profile[at];
    const float *before = lathe->profile[at > 0 ? at - 1 : 0];
    const float *after = lathe->profile[at < last ? at + 1 : last];
    const float fall = before[1] - after[1];
    const sward_vec3 out = sward_sheet_round(across);
    return (sward_sheet_vertex){
        {point[0] * out.x, point[1], point[0] * out.z},
        {fall * out.x, after[0] - before[0], fall * out.z},
        {lathe->repeats[0] * across,
         lathe->repeats[1] * profile_length(lathe, at) / profile_length(lathe, last)}};
}

void garden_add_lathe(garden_builder *b, garden_lathe lathe) {
    garden_add(b, (sward_sheet){lathe_at, &lathe, lathe.sides, lathe.points - 1});
}
