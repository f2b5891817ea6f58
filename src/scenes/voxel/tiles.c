#include "scenes/voxel/tiles.h"

#include <string.h>

#include "io/threads.h"
#include "lib/base/scalar.h"
#include "scenes/voxel/tile_maps.h"

enum {
    SMALLEST_TILE = 2,
    LARGEST_ATLAS = 8192,    /* bounds the memory that tiles take, in either dialect */
    MOST_AT_ONCE = 32 << 20, /* bytes of files that wait to be decoded, give or take a tile's */
};

/* One tile on its way from its files. Each step is a job, so that all cores share them. */
typedef struct tile_work {
    sward_buffer contents[TILE_MAPS];
    tile_maps maps;
    bool has_failed, is_checker; /* either way, `why` says */
    problem why;
} tile_work;

typedef struct loader {
    stage *stage;
    skin_style style;
    path folder;
    material_list materials;
    bool allows_missing;
    bool has_odd_art; /* pixel art whose size is no power of two */
    tile_set set;     /* replaces the old one when it is whole */

    size_t first_job;  /* the tile that job 0 is for */
    size_t tile_count; /* the length of each of these */
    tile_work *works;
    sward_mips *colours, *normals;
} loader;

static bool number_tiles(loader *l, problem *why) {
    tile_set *set = &l->set;
    set->count = (int32_t)l->materials.count;
    for (int32_t i = 0; i < set->count; i++) {
        const material_files *material = &l->materials.items[i];
        memcpy(set->names[i], material->name, sizeof set->names[i]);
        set->has_side[i] = material->has_own_side;
        if (!material->has_own_side)
            continue;
        if (!set->side_count)
            set->first_sided = i;
        set->side_count = i + 1 - set->first_sided;
    }
    const size_t count = (size_t)set->count + (size_t)set->side_count;
    if (count > MOST_TILES)
        return PROBLEM(why, "%s: the materials and their sides take %zu tiles, and the most is %d",
                       l->folder.text, count, MOST_TILES);
    l->works = sward_alloc(count, sizeof *l->works);
    l->colours = sward_alloc(count, sizeof *l->colours);
    l->normals = sward_alloc(count, sizeof *l->normals);
    if (!l->works || !l->colours || !l->normals)
        return PROBLEM_MEMORY(why);
    l->tile_count = count;
    return true;
}

static const tile_files *files_of(const loader *l, size_t tile) {
    const size_t tops = l->materials.count;
    return tile < tops
               ? &l->materials.items[tile].faces[FACE_TOP]
               : &l->materials.items[tile - tops + (size_t)l->set.first_sided].faces[FACE_SIDE];
}

static int32_t atlas_limit(const loader *l) {
    return sward_clampi(stage_texture_limit(l->stage), 1, LARGEST_ATLAS);
}

/* Lays out the largest tiles that fit, up to `size`. */
static bool plan(loader *l, int32_t size, problem *why) {
    for (; size >= SMALLEST_TILE; size /= 2)
        if (sward_atlas_plan((int32_t)l->tile_count, size, atlas_limit(l), &l->set.layout))
            return true;
    return PROBLEM(why, "%s: %zu tiles do not fit in a texture of %d pixels", l->folder.text,
                   l->tile_count, (int)atlas_limit(l));
}

static bool run_jobs(loader *l, sward_jobs jobs, sward_job *job, size_t first, size_t end,
                     problem *why) {
    l->first_job = first;
    sward_jobs_run(jobs, job, l, end - first);
    for (size_t i = first; i < end; i++) {
        if (l->works[i].has_failed) {
            *why = l->works[i].why;
            return false;
        }
    }
    return true;
}

static void decode_tile(void *user, size_t job) {
    const loader *l = user;
    const size_t tile = l->first_job + job;
    tile_work *work = &l->works[tile];
    work->has_failed = work->is_checker ||
                       !tile_maps_decode(files_of(l, tile), work->contents, stage_flips(l->stage),
                                         l->set.layout.tile_size, &work->maps, &work->why);
    work->is_checker = work->has_failed && l->allows_missing;
    if (work->is_checker)
        work->has_failed = !tile_maps_make_checker(&work->maps) && !PROBLEM_MEMORY(&work->why);
    for (size_t map = 0; map < TILE_MAPS; map++)
        sward_buffer_destroy(&work->contents[map]);
}

static bool decode_tiles(loader *l, problem *why) {
    size_t first = 0;
    size_t waiting = 0;
    for (size_t tile = 0; tile < l->tile_count; tile++) {
        for (size_t map = 0; map < TILE_MAPS; map++) {
            const char *file = files_of(l, tile)->maps[map].text;
            tile_work *work = &l->works[tile];
            work->is_checker |= file[0] && !stage_read(l->stage, PART_TILES, file,
                                                       &work->contents[map], &work->why);
            if (work->is_checker && !l->allows_missing) {
                *why = work->why;
                return false;
            }
            waiting += work->contents[map].count;
        }
        if (waiting < MOST_AT_ONCE && tile + 1 < l->tile_count)
            continue;
        if (!run_jobs(l, threads_jobs(), decode_tile, first, tile + 1, why))
            return false;
        first = tile + 1;
        waiting = 0;
    }
    return true;
}

/* Enlarges odd pixel art, as far as there is room, so that its texels are nearly even. */
static int32_t size_for_art(loader *l, int32_t size, int32_t room) {
    for (size_t i = 0; l->style.is_nearest && i < l->tile_count; i++) {
        const sward_art_size art = l->works[i].maps.art;
        const sward_art_size grown = sward_art_mipmapped_size(art, room);
        size = grown.width > size ? grown.width : size;
        size = grown.height > size ? grown.height : size;
        l->has_odd_art |= sward_art_is_odd(art);
    }
    return size;
}

/* All tiles take the size of the largest, or what the GPU has room for. */
static bool read_tiles(loader *l, problem *why) {
    if (!plan(l, LARGEST_ATLAS, why) || !decode_tiles(l, why))
        return false;
    const int32_t room = l->set.layout.tile_size;
    int32_t wanted = SMALLEST_TILE;
    for (size_t i = 0; i < l->tile_count; i++)
        while (wanted < l->works[i].maps.size)
            wanted *= 2;
    if (wanted <= room)
        return plan(l, size_for_art(l, wanted, room), why);
    notice("%s: the tiles are reduced to %d pixels, to fit in %d", l->folder.text, (int)room,
           (int)atlas_limit(l));
    return true;
}

static void build_tile(void *user, size_t tile) {
    const loader *l = user;
    tile_work *work = &l->works[tile];
    work->has_failed =
        !tile_maps_build(&work->maps, l->set.layout.tile_size, l->style, &l->colours[tile],
                         l->set.meets.has_normals ? &l->normals[tile] : NULL, &work->why);
    tile_maps_destroy(&work->maps);
}

static bool build_mips(loader *l, problem *why) {
    /* A preview keeps one tally, and its encoder uses every core already. */
    const sward_jobs jobs = l->style.tally ? (sward_jobs){0} : threads_jobs();
    return run_jobs(l, jobs, build_tile, 0, l->tile_count, why);
}

static gfx_sampling sampling_of(const loader *l) {
    return (gfx_sampling){.is_nearest = l->style.is_nearest, .snaps_level = l->has_odd_art};
}

static bool upload_tiles(const loader *l, const sward_mips *tiles, gfx_texture *texture) {
    const gfx_device *gfx = &l->stage->gfx;
    const int32_t count = (int32_t)l->tile_count;
    if (gfx->caps.es >= 3) {
        gfx_texture_load_array(gfx, texture, tiles, count, sampling_of(l));
        return true;
    }
    sward_image atlas;
    if (!sward_image_create(l->set.layout.width, l->set.layout.height, &atlas, NULL))
        return false;
    for (int32_t i = 0; i < count; i++)
        sward_atlas_place(&l->set.layout, i, &tiles[i], &atlas);
    gfx_texture_load(texture, &atlas, 1,
                     (gfx_sampling){l->style.is_nearest, true, .clamps_v = true});
    sward_image_destroy(&atlas);
    return true;
}

static bool upload_probe(tile_set *set, bool snaps_level) {
    sward_mips probe;
    if (!sward_atlas_probe(&set->layout, &probe, NULL))
        return false;
    gfx_texture_load(&set->probe, probe.levels, probe.count,
                     (gfx_sampling){.is_nearest = snaps_level, .snaps_level = snaps_level});
    sward_mips_destroy(&probe);
    return true;
}

static bool upload(loader *l, problem *why) {
    tile_set *set = &l->set;
    if (set->meets.is_separate) {
        for (size_t i = 0; i < l->tile_count; i++)
            gfx_texture_load(&set->separate[i], l->colours[i].levels, l->colours[i].count,
                             sampling_of(l));
        return true;
    }
    const bool uploaded = upload_tiles(l, l->colours, &set->colours) &&
                          (!set->meets.has_normals || upload_tiles(l, l->normals, &set->normals)) &&
                          (l->stage->gfx.caps.es >= 3 || upload_probe(set, l->has_odd_art));
    return uploaded || PROBLEM_MEMORY(why);
}

static void loader_destroy(loader *l) {
    for (size_t i = 0; i < l->tile_count; i++) {
        for (size_t map = 0; map < TILE_MAPS; map++)
            sward_buffer_destroy(&l->works[i].contents[map]);
        tile_maps_destroy(&l->works[i].maps);
        sward_mips_destroy(&l->colours[i]);
        sward_mips_destroy(&l->normals[i]);
    }
    sward_free(l->works);
    sward_free(l->colours);
    sward_free(l->normals);
    sward_free(l->materials.items);
    tile_set_destroy(&l->set);
}

/* The first is the one that the window shows. */
static void warn_of_checkers(const loader *l) {
    size_t count = 0;
    for (size_t i = 0; i < l->tile_count; i++) {
        problem why;
        if (!l->works[i].is_checker)
            continue;
        problem_set(&why, "%s; a checker stands in for it", l->works[i].why.text);
        if (count++)
            problem_print(&why);
        else
            stage_warn(l->stage, PART_TILES, &why);
    }
    if (!count)
        stage_settle(l->stage, PART_TILES, true, NULL);
}

void tile_set_load(tile_set *set, stage *s, scene_look *look, skin_style style, tile_needs needs) {
    loader l = {s, style, tile_folder_of(s, look), .allows_missing = tile_folder_is_worlds(s, look),
                .set.meets = needs};
    problem why;
    watcher_remove(&s->watcher, NULL, stage_tag(PART_TILES));
    const bool loaded = tile_folder_list(s, look, &l.materials, &why) && number_tiles(&l, &why) &&
                        read_tiles(&l, &why) && build_mips(&l, &why) && upload(&l, &why);
    if (loaded) {
        const tile_set old = *set;
        *set = l.set;
        l.set = old;
        warn_of_checkers(&l);
    } else {
        stage_settle(s, PART_TILES, false, &why);
    }
    loader_destroy(&l);
}

void tile_set_bind(const tile_set *set, const gfx_program *program) {
    const sward_atlas_uniforms u = sward_atlas_uniforms_of(&set->layout);
    gfx_set_texture(program, "u_atlas", &set->colours);
    gfx_set_texture(program, "u_normal_atlas", &set->normals);
    gfx_set_texture(program, "u_atlas_probe", &set->probe);
    GFX_SET(program, "u_materials", (float)set->count, (float)set->first_sided,
            (float)set->side_count);
    GFX_SET(program, "u_atlas_cells", (float)u.cells[0], (float)u.cells[1], (float)u.cells[2]);
    GFX_SET(program, "u_atlas_texel", (float)u.texel[0], (float)u.texel[1]);
    GFX_SET(program, "u_atlas_tile", (float)u.tile[0], (float)u.tile[1], (float)u.tile[2]);
}

static int32_t number_of(const tile_set *set, sward_layer_tile tile) {
    const int32_t material = tile.material % set->count;
    return tile.is_side && set->has_side[material] ? set->count + material - set->first_sided
                                                   : material;
}

void tile_set_bind_layers(const tile_set *set, const sward_layer_tile tiles[SWARD_MOST_LAYERS],
                          const gfx_program *program) {
    static const char *const samplers[SWARD_MOST_LAYERS] = {"u_first", "u_second", "u_third"};
    for (size_t i = 0; i < SWARD_MOST_LAYERS; i++)
        gfx_set_texture(program, samplers[i], &set->separate[number_of(set, tiles[i])]);
}

void tile_set_destroy(tile_set *set) {
    for (size_t i = 0; i < MOST_TILES; i++)
        gfx_texture_destroy(&set->separate[i]);
    gfx_texture_destroy(&set->colours);
    gfx_texture_destroy(&set->normals);
    gfx_texture_destroy(&set->probe);
}
