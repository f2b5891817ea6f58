#include "scenes/voxel/tiles.h"

#include "lib/base/scalar.h"
#include "scenes/voxel/tile_folder.h"

enum {
    SMALLEST_TILE = 2,
    LARGEST_ATLAS = 8192, /* bounds the memory that tiles take, in either dialect */
    HEIGHT = 3,           /* the channel */
};

typedef struct loader {
    stage *stage;
    skin_style style;
    tile_list files;
    sward_image *images; /* by material */
    sward_mips *mips;
    sward_atlas_layout layout;
} loader;

static bool merge_height_map(stage *s, const char *file, sward_image *tile, problem *why) {
    sward_image map;
    if (!stage_read_image(s, PART_TILES, file, &map, why))
        return false;
    for (int32_t y = 0; y < tile->height; y++)
        for (int32_t x = 0; x < tile->width; x++)
            sward_image_at(tile, x, y)[HEIGHT] =
                sward_image_at(&map, x * map.width / tile->width, y * map.height / tile->height)[0];
    sward_image_destroy(&map);
    return true;
}

static bool read_images(loader *l, problem *why) {
    for (size_t i = 0; i < l->files.count; i++) {
        const tile_files *tile = &l->files.items[i];
        const char *height_map = tile->maps[MAP_HEIGHT].text;
        if (!stage_read_image(l->stage, PART_TILES, tile_colour_file(tile), &l->images[i], why) ||
            (height_map[0] && !merge_height_map(l->stage, height_map, &l->images[i], why)))
            return false;
    }
    return true;
}

/* All tiles take the size of the largest, or what the GPU has room for. */
static bool choose_layout(loader *l, const char *folder, problem *why) {
    int32_t wanted = SMALLEST_TILE;
    for (size_t i = 0; i < l->files.count; i++)
        while (wanted < l->images[i].width || wanted < l->images[i].height)
            wanted *= 2;
    const int32_t limit = sward_clampi(l->stage->gfx.caps.max_texture_size, 1, LARGEST_ATLAS);
    for (int32_t size = wanted; size >= SMALLEST_TILE; size /= 2) {
        if (!sward_atlas_plan((int32_t)l->files.count, size, limit, &l->layout))
            continue;
        if (size < wanted)
            notice("%s: the tiles are reduced to %d pixels, to fit in %d", folder, (int)size,
                   (int)limit);
        return true;
    }
    return PROBLEM(why, "%s: %zu tiles do not fit in a texture of %d pixels", folder,
                   l->files.count, (int)limit);
}

static bool build_mips(loader *l, problem *why) {
    const sward_mip_options options = {.width = l->layout.tile_size, .height = l->layout.tile_size};
    for (size_t i = 0; i < l->files.count; i++) {
        if (!skin_build_mips(&l->images[i], options, l->style, &l->mips[i], why))
            return false;
        sward_image_destroy(&l->images[i]);
    }
    return true;
}

static bool upload(const loader *l, tile_set *set, problem *why) {
    const gfx_device *gfx = &l->stage->gfx;
    const int32_t count = (int32_t)l->files.count;
    if (gfx->caps.es >= 3) {
        gfx_texture_load_array(gfx, &set->tiles, l->mips, count,
                               (gfx_sampling){.is_nearest = l->style.is_nearest});
        return true;
    }
    sward_image atlas;
    sward_mips probe = {0};
    const bool made = sward_image_create(l->layout.width, l->layout.height, &atlas, NULL) &&
                      sward_atlas_probe(&l->layout, &probe, NULL);
    if (made) {
        for (int32_t i = 0; i < count; i++)
            sward_atlas_place(&l->layout, i, &l->mips[i], &atlas);
        gfx_texture_load(&set->tiles, &atlas, 1, (gfx_sampling){l->style.is_nearest, true, true});
        gfx_texture_load(&set->probe, probe.levels, probe.count, (gfx_sampling){0});
    }
    sward_image_destroy(&atlas);
    sward_mips_destroy(&probe);
    return made || PROBLEM_MEMORY(why);
}

bool tile_set_load(tile_set *set, stage *s, skin_style style, problem *why) {
    const path folder =
        s->inputs.tiles ? path_of(s->inputs.tiles) : path_join(s->assets.text, "tiles");
    watcher_remove(&s->watcher, NULL, stage_tag(PART_TILES));
    watcher_add(&s->watcher, folder.text, stage_tag(PART_TILES));
    loader l = {.stage = s, .style = style};
    bool loaded = tile_folder_list(folder.text, &l.files, why);
    l.images = sward_alloc(l.files.count, sizeof *l.images);
    l.mips = sward_alloc(l.files.count, sizeof *l.mips);
    loaded = loaded && ((l.images && l.mips) || PROBLEM_MEMORY(why)) && read_images(&l, why) &&
             choose_layout(&l, folder.text, why) && build_mips(&l, why) && upload(&l, set, why);
    if (loaded) {
        set->count = (int32_t)l.files.count;
        set->layout = l.layout;
    }
    for (size_t i = 0; l.images && l.mips && i < l.files.count; i++) {
        sward_image_destroy(&l.images[i]);
        sward_mips_destroy(&l.mips[i]);
    }
    sward_free(l.images);
    sward_free(l.mips);
    sward_free(l.files.items);
    return loaded;
}

void tile_set_bind(const tile_set *set, const gfx_program *program) {
    const sward_atlas_layout *layout = &set->layout;
    gfx_set_texture(program, "u_atlas", &set->tiles);
    gfx_set_texture(program, "u_atlas_probe", &set->probe);
    GFX_SET(program, "u_atlas_cells", (float)layout->cell_width, (float)layout->cell_height,
            (float)layout->columns);
    GFX_SET(program, "u_atlas_texel", 1 / (float)layout->width, 1 / (float)layout->height);
    GFX_SET(program, "u_atlas_tile", (float)layout->tile_size, (float)layout->last_level,
            (float)UINT8_MAX / (float)layout->probe_step);
}

void tile_set_destroy(tile_set *set) {
    gfx_texture_destroy(&set->tiles);
    gfx_texture_destroy(&set->probe);
}
