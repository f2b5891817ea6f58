/* A half-ruined brick wall with a stone arch. Some of the bricks have the picture mirrored, and
 * must still be lit from the same side as the others. */
#include "demo/garden/builder.h"

#define CELL_WIDTH 0.16F /* half a brick */
#define COURSE_HEIGHT 0.107F
#define ARCH_RING 0.22F /* wide enough to hide the steps of the bricks behind it */

enum { ARCH_STONES = 7, JAMB_STONES = 3, PIER_STONES = 4, COPING_STONES = 4, FIRST_CELL = -13 };

/* Cells count from the middle of the arch. Each course runs from the pier up to the end of a brick.
 */
static const int32_t course_ends[] = {8, 9, 8, 7, 8, 7, 6, 5, 6, 5, 4, 3, -1};

static bool is_laid(int32_t cell, int32_t course) {
    return course >= 0 && course < (int32_t)SWARD_COUNT(course_ends) && cell >= FIRST_CELL &&
           cell < course_ends[course];
}

static bool is_in_arch(int32_t cell, int32_t course) {
    const float above = COURSE_HEIGHT * ((float)course + 0.5F) - ARCH_SPRING;
    return hypotf(CELL_WIDTH * ((float)cell + 0.5F), fmaxf(above, 0)) < ARCH_RADIUS + ARCH_RING / 2;
}

float garden_wall_top(float x) {
    const int32_t cell = (int32_t)floorf((x - ARCH_X) / CELL_WIDTH);
    int32_t count = (int32_t)SWARD_COUNT(course_ends);
    while (count > 0 && !is_laid(cell, count - 1))
        count--;
    return COURSE_HEIGHT * (float)count;
}

/* One side of a cell. Its directions are in cells, courses and thicknesses of the wall. */
typedef struct cell_side {
    sward_vec3 right, up;
    uint32_t columns, rows;
    int32_t cell, course;
} cell_side;

static sward_sheet_vertex cell_at(const void *user, float across, float down) {
    const cell_side *side = user;
    const sward_vec3 out = sward_vec3_cross(side->right, side->up);
    const sward_vec3 from_middle = sward_vec3_add(
        sward_vec3_scale(out, 0.5F), sward_vec3_add(sward_vec3_scale(side->right, across - 0.5F),
                                                    sward_vec3_scale(side->up, 0.5F - down)));
    const float x = (float)side->cell + 0.5F + from_middle.x;
    const float y = (float)side->course + 0.5F + from_middle.y;
    /* An end shows a whole brick, and a top shows its own brick again. */
    const float end = (float)(2 * side->cell + (side->course + 1) % 2 + 1) + 2 * across;
    return (sward_sheet_vertex){
        {ARCH_X + CELL_WIDTH * x, COURSE_HEIGHT * y, WALL_Z + WALL_THICKNESS * from_middle.z},
        out,
        {(out.x != 0 ? end : -fabsf(x + (ARCH_X - WALL_MIRROR_X) / CELL_WIDTH)) /
             (2 * BRICKS_A_TILE),
         -((float)side->course + 1 - down) / COURSES_A_TILE}};
}

static void lay_cell(garden_builder *b, int32_t cell, int32_t course) {
    static const cell_side sides[] = {{{1, 0, 0}, {0, 1, 0}, .columns = 3, .rows = 2},
                                      {{-1, 0, 0}, {0, 1, 0}, .columns = 1, .rows = 1},
                                      {{0, 0, -1}, {0, 1, 0}, .columns = 1, .rows = 1},
                                      {{0, 0, 1}, {0, 1, 0}, .columns = 1, .rows = 1},
                                      {{1, 0, 0}, {0, 0, -1}, .columns = 1, .rows = 1},
                                      {{1, 0, 0}, {0, 0, 1}, .columns = 1, .rows = 1}};
    for (size_t i = 0; i < SWARD_COUNT(sides); i++) {
        cell_side side = sides[i];
        const sward_vec3 out = sward_vec3_cross(side.right, side.up);
        const int32_t next = course + (int32_t)out.y;
        side.cell = cell;
        side.course = course;
        if (out.z != 0 || (next >= 0 && !is_laid(cell + (int32_t)out.x, next)))
            garden_add(b, (sward_sheet){cell_at, &side, side.columns, side.rows});
    }
}

static void lay_bricks(garden_builder *b) {
    for (int32_t course = 0; course < (int32_t)SWARD_COUNT(course_ends); course++) {
        for (int32_t cell = FIRST_CELL; cell < course_ends[course]; cell++) {
            if (cell == FIRST_CELL || (cell + course) % 2 == 0)
                b->tint = garden_random_tint(b, 0.26F);
            if (!is_in_arch(cell, course))
                lay_cell(b, cell, course);
        }
    }
    garden_name(b, "wall", GARDEN_BRICK);
}

static void set_stone(garden_builder *b, float x, float y, float roll, garden_block block) {
    const float twist = garden_random(b, -2.5F, 2.5F);
    b->place = garden_pose((sward_vec3){ARCH_X + x, y, WALL_Z}, twist, 0, roll);
    b->tint = garden_random_tint(b, 0.18F);
    garden_add_block(b, block);
}

static void build_arch(garden_builder *b) {
    const float depth = WALL_THICKNESS / 2 + 0.045F;
    const float bevel = 0.025F;
    for (int32_t i = 0; i < 2 * JAMB_STONES; i++) {
        const int32_t level = i / 2;
        const float height = ARCH_SPRING / JAMB_STONES;
        const float width = ARCH_RING + (level % 2 ? 0.03F : 0.1F);
        set_stone(b, (i % 2 ? 1.0F : -1.0F) * (ARCH_RADIUS + width / 2),
                  height * ((float)level + 0.5F), 0,
                  (garden_block){{width / 2, height / 2 + 0.003F, depth}, bevel, 0});
    }
    for (int32_t i = 0; i < ARCH_STONES; i++) {
        const float proud = i == ARCH_STONES / 2 ? 0.04F : 0;
        const float half_ring = ARCH_RING / 2 + 0.015F + proud;
        const float radius = ARCH_RADIUS + half_ring - proud / 2;
        const float turns = 0.25F - ((float)i + 0.5F) / (2 * ARCH_STONES);
        const sward_vec3 spoke = sward_sheet_round(turns);
        const float half_width = radius * tanf((float)SWARD_PI / (2 * ARCH_STONES)) + 0.003F;
        set_stone(
            b, radius * spoke.x, ARCH_SPRING - radius * spoke.z, 360 * turns,
            (garden_block){{half_width, half_ring, depth + proud / 2}, bevel, half_ring / radius});
    }
    garden_name(b, "arch", GARDEN_STONE);
}

static void build_pier(garden_builder *b) {
    static const float finial[][2] = {{0, 0.25F},      {0.05F, 0.238F}, {0.088F, 0.2F},
                                      {0.1F, 0.15F},   {0.085F, 0.1F},  {0.045F, 0.06F},
                                      {0.055F, 0.03F}, {0.1F, 0}};
    const float half = 0.16F;
    const float x = CELL_WIDTH * FIRST_CELL - half / 4;
    const float height = 0.36F;
    for (int32_t i = 0; i < PIER_STONES; i++)
        set_stone(b, x, height * ((float)i + 0.5F), 0,
                  (garden_block){{half, height / 2 + 0.003F, half}, 0.025F, 0});
    const float top = height * PIER_STONES;
    set_stone(b, x, top + 0.035F, 0, (garden_block){{1.25F * half, 0.04F, 1.25F * half}, 0.02F, 0});
    b->place = garden_pose((sward_vec3){ARCH_X + x, top + 0.07F, WALL_Z}, 0, 0, 0);
    garden_add_lathe(b, (garden_lathe){finial, SWARD_COUNT(finial), 12, {1, 0.5F}});
    garden_name(b, "pier", GARDEN_STONE);
}

static void lay_coping(garden_builder *b) {
    const float start = CELL_WIDTH * (FIRST_CELL + 0.7F);
    const float length = 0.41F;
    for (int32_t i = 0; i < COPING_STONES; i++) {
        const float x = start + length * ((float)i + 0.5F);
        set_stone(b, x, garden_wall_top(ARCH_X + x) + 0.03F, 0,
                  (garden_block){{length / 2, 0.035F, WALL_THICKNESS / 2 + 0.03F}, 0.02F, 0});
    }
    garden_name(b, "coping", GARDEN_STONE);
}

void garden_raise_wall(garden_builder *b) {
    lay_bricks(b);
    build_arch(b);
    build_pier(b);
    lay_coping(b);
}
