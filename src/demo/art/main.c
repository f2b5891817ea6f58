/* Paints assets/. The same source gives the same pictures. */
#include <stdlib.h>
#include <string.h>

#include "demo/art/pictures.h"
#include "platform/file.h"

const ramp grass_shades = {{0x1F4533, 0x3F7D3A, 0x7DB544, 0xD3E477}};
const ramp dirt_shades = {{0x2B1D26, 0x57382C, 0x8A5A3A, 0xB98A5A}};
const ramp rock_shades = {{0x34384A, 0x5E6475, 0x918F94, 0xC9C0B0}};
const ramp root_shades = {{0x2B1D26, 0x57382C, 0xA07A4E, 0xD2B27C}};
const ramp crag_shades = {{0x352C39, 0x6A5D5F, 0xA19184, 0xDFD1B6}};

/* The tiles are in the order of lib/voxel/materials.h. */
static const picture pictures[] = {
    {"grass.png", 1024, 256, SPRITE, paint_grass_edge},
    {"soil.png", 512, 512, OPAQUE_TILE, paint_soil},
    {"clouds.png", 2048, 512, SPRITE, paint_clouds},
    {"ridge-far.png", 2048, 512, SPRITE, paint_far_ridge},
    {"ridge-middle.png", 2048, 256, SPRITE, paint_middle_ridge},
    {"ridge-near.png", 2048, 256, SPRITE, paint_near_ridge},
    {"ripples.png", 256, 256, OPAQUE_TILE, paint_ripples},
    {"tiles/00-grass.png", 256, 256, TILE, paint_grass},
    {"tiles/01-dirt.png", 256, 256, TILE, paint_dirt},
    {"tiles/02-rock.png", 256, 256, TILE, paint_rock},
    {"tiles/03-sand.png", 256, 256, TILE, paint_sand},
    {"tiles/04-snow.png", 256, 256, TILE, paint_snow},
    {"tiles/05-meadow.png", 256, 256, TILE, paint_meadow},
    {"tiles/06-straw.png", 256, 256, TILE, paint_straw},
    {"tiles/07-moss.png", 256, 256, TILE, paint_moss},
    {"tiles/08-gravel.png", 256, 256, TILE, paint_gravel},
    {"tiles/09-sandstone.png", 256, 256, TILE, paint_sandstone},
    {"tiles/10-basalt.png", 256, 256, TILE, paint_basalt},
    {"tiles/11-clay.png", 256, 256, TILE, paint_clay},
    {"tiles/12-cobbles.png", 256, 256, TILE, paint_cobbles},
    {"tiles/13-mud.png", 256, 256, TILE, paint_mud},
    {"tiles/14-ice.png", 256, 256, TILE, paint_ice},
    {"tiles/15-heather.png", 256, 256, TILE, paint_heather},
    {"rock.png", 1024, 256, SPRITE, paint_rock_edge},
    {"roots.png", 1024, 256, SPRITE, paint_roots_edge},
    {"platform.png", 1024, 256, SPRITE, paint_platform},
    {"stone.png", 512, 512, OPAQUE_TILE, paint_bedrock},
    {"tiles/01-dirt_side.png", 256, 256, TILE, paint_dirt_side},
    {"tiles/09-sandstone_top.png", 256, 256, TILE, paint_sandstone_top},
    {"tiles/10-basalt_top.png", 256, 256, TILE, paint_basalt_top},
    {"grid.png", 512, 512, OPAQUE_TILE, paint_grid},
    {"garden/bricks.png", 512, 256, TILE, paint_bricks},
    {"garden/limestone.png", 256, 256, TILE, paint_limestone},
    {"garden/pot.png", 128, 256, OPAQUE_TILE, paint_pot},
    {"garden/leaf.png", 512, 512, SPRITE, paint_split_leaf},
    {"garden/fern.png", 128, 256, SPRITE, paint_fern},
    {"garden/ivy.png", 128, 256, SPRITE, paint_ivy},
    {"garden/tuft.png", 128, 128, SPRITE, paint_tuft},
    {"garden/daisies.png", 128, 128, SPRITE, paint_daisies},
    {"garden/lupins.png", 128, 256, SPRITE, paint_lupins},
    {"garden/toadstool.png", 64, 128, OPAQUE_TILE, paint_toadstool},
    {"clouds-small.png", 1024, 256, SPRITE, paint_clouds},
    {NULL},
};

/* Those whose names hold `only`. A picture's seed is its place in its list. */
static bool paint_list(const picture *list, const char *folder, const char *only, problem *why) {
    for (uint32_t i = 0; list[i].name; i++) {
        if (!strstr(list[i].name, only))
            continue;
        const path name = path_join(folder, list[i].name);
        const path parent = path_folder(name.text);
        canvas c;
        if (!folder_create(parent.text, why) ||
            !canvas_create(&c, list[i].width, list[i].height, list[i].kind != SPRITE, i, why))
            return false;
        list[i].paint(&c);
        for (int32_t at = 0; list[i].kind == OPAQUE_TILE && at < c.width * c.height; at++)
            c.texels[at].alpha = 1;
        if (!canvas_save(&c, name.text, why))
            return false;
    }
    return true;
}

static bool paint_all(const char *folder, const char *only, problem *why) {
    const picture *const lists[] = {pictures,        meadow_pictures, snow_pictures,
                                    desert_pictures, cave_pictures,   pixel_pictures};
    for (size_t i = 0; i < SWARD_COUNT(lists); i++)
        if (!paint_list(lists[i], folder, only, why))
            return false;
    return !strstr("sky", only) || paint_sky(path_join(folder, "sky").text, why);
}

int main(int argc, char **argv) {
    problem why;
    if (argc == 2 || argc == 3 ? paint_all(argv[1], argc == 3 ? argv[2] : "", &why)
                               : PROBLEM(&why, "usage: sward-art FOLDER [PART-OF-A-NAME]"))
        return EXIT_SUCCESS;
    problem_print(&why);
    return EXIT_FAILURE;
}
