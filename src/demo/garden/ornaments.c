/* The pot, the chrome knot on its pedestal, and the lantern in the arch. */
#include "demo/garden/builder.h"
#include "lib/model/shapes.h"

#define LATHE(profile, sides, ...) \
    ((garden_lathe){profile, SWARD_COUNT(profile), sides, {__VA_ARGS__}})

#define KNOT_RADIUS 0.4F
#define PEDESTAL_TOP 0.5F

static void set_pot(garden_builder *b) {
    static const float pot[][2] = {
        {0.29F, 0.48F},  {0.295F, 0.55F}, {0.32F, 0.575F}, {0.355F, 0.56F}, {0.36F, 0.525F},
        {0.33F, 0.495F}, {0.345F, 0.46F}, {0.375F, 0.39F}, {0.38F, 0.31F},  {0.355F, 0.21F},
        {0.3F, 0.11F},   {0.24F, 0.04F},  {0.25F, 0}};
    static const float soil[][2] = {{0, POT_SOIL_Y + 0.03F}, {0.3F, POT_SOIL_Y}};
    const sward_transform place = garden_pose((sward_vec3){POT_X, 0, POT_Z}, 0, 0, 0);
    b->place = place;
    garden_add_lathe(b, LATHE(pot, 28, 6, 1));
    garden_name(b, "pot", GARDEN_GLAZE);
    b->place = place;
    b->tint = (sward_vec3){0.4F, 0.4F, 0.4F};
    garden_add_lathe(b, LATHE(soil, 14, 1, 0.3F));
    garden_name(b, "potting soil", GARDEN_EARTH);
}

static void set_pedestal(garden_builder *b) {
    static const float shaft[][2] = {{0.2F, 0.43F},  {0.195F, 0.4F}, {0.15F, 0.37F},
                                     {0.135F, 0.3F}, {0.15F, 0.21F}, {0.19F, 0.17F},
                                     {0.22F, 0.15F}, {0.22F, 0.11F}};
    const float turn = 14;
    b->place = garden_pose((sward_vec3){PEDESTAL_X, 0.05F, PEDESTAL_Z}, turn, 0, 0);
    garden_add_block(b, (garden_block){{0.29F, 0.07F, 0.29F}, 0.025F, 0});
    b->place = garden_pose((sward_vec3){PEDESTAL_X, PEDESTAL_TOP - 0.04F, PEDESTAL_Z}, turn, 0, 0);
    garden_add_block(b, (garden_block){{0.24F, 0.04F, 0.24F}, 0.02F, 0});
    b->place = garden_pose((sward_vec3){PEDESTAL_X, 0, PEDESTAL_Z}, 0, 0, 0);
    garden_add_lathe(b, LATHE(shaft, 18, 2, 0.6F));
    garden_name(b, "pedestal", GARDEN_STONE);
}

/* It balances on one of its three loops. */
static void set_knot(garden_builder *b) {
    sward_primitive knot;
    b->has_failed |= !sward_solid_build(SWARD_KNOT, &knot);
    knot.material = GARDEN_CHROME;
    sward_transform place = garden_pose(
        (sward_vec3){PEDESTAL_X, PEDESTAL_TOP + 0.98F * KNOT_RADIUS, PEDESTAL_Z}, 4, 0, 180);
    garden_resize(&place, KNOT_RADIUS);
    garden_adopt(b, "knot", &knot, place);
}

static void hang_lantern(garden_builder *b) {
    static const float hood[][2] = {{0.008F, 0},      {0.008F, -0.1F}, {0.03F, -0.11F},
                                    {0.035F, -0.14F}, {0.11F, -0.19F}, {0.11F, -0.205F},
                                    {0, -0.205F}};
    static const float glass[][2] = {{0.08F, -0.2F}, {0.085F, -0.26F}, {0.058F, -0.36F}};
    static const float foot[][2] = {
        {0.05F, -0.355F}, {0.072F, -0.36F}, {0.065F, -0.38F}, {0, -0.41F}};
    const uint32_t sides = 6;
    const sward_vec3 hook = {ARCH_X, ARCH_SPRING + ARCH_RADIUS, WALL_Z};
    b->place = garden_pose(hook, 0, 0, 0);
    garden_add_lathe(b, LATHE(hood, sides, 1, 1));
    garden_add_lathe(b, LATHE(foot, sides, 1, 1));
    garden_name(b, "lantern", GARDEN_IRON);
    b->place = garden_pose(hook, 0, 0, 0);
    garden_add_lathe(b, LATHE(glass, sides, 1, 1));
    garden_name(b, "lantern glass", GARDEN_FLAME);
}

void garden_set_ornaments(garden_builder *b) {
    set_pot(b);
    set_pedestal(b);
    set_knot(b);
    hang_lantern(b);
}
