#include "scenes/voxel/tiles.h"

#include <string.h>

#include "lib/base/scalar.h"
#include "platform/threads.h"
#include "scenes/voxel/tile_maps.h"

enum {
    SMALLEST_TILE = 2,
    LARGEST_ATLAS = 8192,    /* bounds the memory that tiles take, in either dialect */
    MOST_AT_ONCE = 32 << 20, /* bytes of files that wait to be decoded, give or take a tile's */
};

/* One tile on its way from its files. Each step is a task, so that all cores share them. */
typedef struct tile_work {
    sward_buffer contents[TILE_MAPS];
    tile_maps maps;
    bool has_failed, is_checker; /* either way, `why` says */
    problem why;
} tile_work;

static bool number_tiles(tile_loader *l, problem *why) {
    tile_set *set = &l->set;
    set->count = (int32_t)l->source.listing.materials.count;
    for (int32_t i = 0; i < set->count; i++) {
        const material_files *material = &l->source.listing.materials.items[i];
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

static const tile_files *files_of(const tile_loader *l, size_t tile) {
    const size_t tops = l->source.listing.materials.count;
    return tile < tops
               ? &l->source.listing.materials.items[tile].faces[FACE_TOP]
               : &l->source.listing.materials.items[tile - tops + (size_t)l->set.first_sided]
                      .faces[FACE_SIDE];
}

static int32_t atlas_limit(const tile_loader *l) {
    return sward_clampi(l->style.limit, 1, LARGEST_ATLAS);
}

/* Lays out the largest tiles that fit, up to `size`. */
static bool plan(tile_loader *l, int32_t size, problem *why) {
    for (; size >= SMALLEST_TILE; size /= 2)
        if (sward_atlas_plan((int32_t)l->tile_count, size, atlas_limit(l), &l->set.layout))
            return true;
    return PROBLEM(why, "%s: %zu tiles do not fit in a texture of %d pixels", l->folder.text,
                   l->tile_count, (int)atlas_limit(l));
}

step_result tile_loader_list(void *data) {
    tile_loader *l = data;
    workspace *ws = &l->base.workspace;
    problem *why = &l->base.job.why;
    l->folder = tile_folder_of(ws, &l->source.look);
    return step_done_if(tile_source_list(&l->source, ws, why) && number_tiles(l, why) &&
                        plan(l, LARGEST_ATLAS, why));
}

static bool allows_missing(const tile_loader *l) {
    return !l->refuses_missing && tile_folder_is_worlds(&l->base.workspace, &l->source.look);
}

/* For the tiles from `done` up to `end`. */
static step_result run_tasks(tile_loader *l, sward_tasks tasks, sward_task *task, size_t end,
                             const char *step) {
    const sward_progress progress = progress_step(&l->base.job.progress, step);
    sward_tasks_run(tasks, task, l, end - l->done);
    for (; l->done < end; l->done++) {
        if (l->works[l->done].has_failed) {
            l->base.job.why = l->works[l->done].why;
            return STEP_FAILED;
        }
    }
    sward_progress_report(progress, end, l->tile_count);
    l->done = end < l->tile_count ? end : 0;
    return l->done ? STEP_AGAIN : STEP_DONE;
}

static void decode_tile(void *user, size_t task) {
    const tile_loader *l = user;
    const size_t tile = l->done + task;
    tile_work *work = &l->works[tile];
    work->has_failed =
        work->is_checker || !tile_maps_decode(files_of(l, tile), work->contents,
                                              settings_flip(&l->base.workspace.settings),
                                              l->set.layout.tile_size, &work->maps, &work->why);
    work->is_checker = work->has_failed && allows_missing(l);
    if (work->is_checker)
        work->has_failed = !tile_maps_make_checker(&work->maps) && !PROBLEM_MEMORY(&work->why);
    for (size_t map = 0; map < TILE_MAPS; map++)
        sward_buffer_destroy(&work->contents[map]);
}

step_result tile_loader_decode(void *data) {
    tile_loader *l = data;
    size_t end = l->done;
    for (size_t bytes = 0;
         end < l->tile_count && end < l->done + threads_batch_size() && bytes < MOST_AT_ONCE;
         end++) {
        tile_work *work = &l->works[end];
        for (size_t map = 0; map < TILE_MAPS; map++) {
            const char *file = files_of(l, end)->maps[map].text;
            work->is_checker |= file[0] && !workspace_read(&l->base.workspace, file,
                                                           &work->contents[map], &work->why);
            if (work->is_checker && !allows_missing(l)) {
                l->base.job.why = work->why;
                return STEP_FAILED;
            }
            bytes += work->contents[map].count;
        }
    }
    return run_tasks(l, threads_tasks(), decode_tile, end, "Reading the tiles");
}

/* Enlarges odd pixel art, as far as there is room, so that its texels are nearly even. */
static int32_t size_for_art(tile_loader *l, int32_t size, int32_t room) {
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
step_result tile_loader_plan(void *data) {
    tile_loader *l = data;
    const int32_t room = l->set.layout.tile_size;
    int32_t wanted = SMALLEST_TILE;
    for (size_t i = 0; i < l->tile_count; i++)
        while (wanted < l->works[i].maps.size)
            wanted *= 2;
    if (wanted <= room)
        return step_done_if(plan(l, size_for_art(l, wanted, room), &l->base.job.why));
    notice("%s: the tiles are reduced to %d pixels, to fit in %d", l->folder.text, (int)room,
           (int)atlas_limit(l));
    return STEP_DONE;
}

static void build_tile(void *user, size_t task) {
    const tile_loader *l = user;
    const size_t tile = l->done + task;
    tile_work *work = &l->works[tile];
    work->has_failed =
        !tile_maps_build(&work->maps, l->set.layout.tile_size, l->style, &l->colours[tile],
                         l->set.meets.has_normals ? &l->normals[tile] : NULL, &work->why);
    tile_maps_destroy(&work->maps);
}

/* The first is the one that the window shows. */
static void warn_of_checkers(tile_loader *l) {
    for (size_t i = 0; i < l->tile_count; i++) {
        problem why;
        if (!l->works[i].is_checker)
            continue;
        problem_set(&why, "%s; a checker stands in for it", l->works[i].why.text);
        if (l->base.warning.text[0])
            problem_print(&why);
        else
            l->base.warning = why;
    }
}

step_result tile_loader_build_mips(void *data) {
    tile_loader *l = data;
    /* A preview keeps one tally, and its encoder uses every core already. */
    const size_t end = l->done + (l->style.tally ? 1 : threads_batch_size());
    const step_result result =
        run_tasks(l, threads_tasks(), build_tile, end < l->tile_count ? end : l->tile_count,
                  "Making the tiles' mips");
    if (result == STEP_DONE) {
        warn_of_checkers(l);
        texture_report_preview(&l->base.workspace, l->style);
    }
    return result;
}

static gfx_sampling sampling_of(const tile_loader *l) {
    return (gfx_sampling){.is_nearest = l->style.is_nearest, .snaps_level = l->has_odd_art};
}

bool tile_loader_pack(const tile_loader *l, const sward_mips *tiles, sward_atlas *atlas) {
    const sward_atlas_layout *layout = &l->set.layout;
    bool packed =
        sward_atlas_create((int32_t)l->tile_count, layout->tile_size, layout->width, atlas, NULL);
    for (int32_t i = 0; packed && i < atlas->tile_count; i++)
        packed = sward_atlas_set_tile(atlas, i, &tiles[i], NULL);
    return packed;
}

static bool upload_tiles(tile_loader *l, const sward_mips *tiles, gfx_texture *texture) {
    if (l->style.caps->es >= 3) {
        gfx_texture_load_array(texture, tiles, (int32_t)l->tile_count, sampling_of(l));
        return true;
    }
    sward_atlas atlas;
    const bool packed = tile_loader_pack(l, tiles, &atlas);
    if (packed)
        gfx_texture_load(texture, &atlas.image, 1,
                         (gfx_sampling){l->style.is_nearest, true, .clamps_v = true});
    if (packed && !l->set.probe.name) {
        gfx_texture_load(
            &l->set.probe, atlas.probe.levels, atlas.probe.count,
            (gfx_sampling){.is_nearest = l->has_odd_art, .snaps_level = l->has_odd_art});
        l->set.uniforms = atlas.uniforms;
    }
    sward_atlas_destroy(&atlas);
    return packed;
}

enum { SWATCH_SIDE = 64 };

static int32_t swatches_across(const tile_set *set) {
    return sward_power_of_two((int32_t)ceil(sqrt(set->count)));
}

/* Each is a quarter of its tile's top. */
static bool upload_swatches(tile_loader *l) {
    const int32_t across = swatches_across(&l->set);
    sward_image sheet;
    if (!sward_image_create(across * SWATCH_SIDE, across * SWATCH_SIDE, &sheet, NULL))
        return false;
    for (int32_t material = 0; material < l->set.count; material++) {
        const sward_image *tile = l->colours[material].levels;
        while (tile->width > 2 * SWATCH_SIDE)
            tile++;
        for (int32_t i = 0; i < SWATCH_SIDE * SWATCH_SIDE; i++) {
            const int32_t x = i % SWATCH_SIDE;
            const int32_t y = i / SWATCH_SIDE;
            uint8_t *out = sward_image_at(&sheet, material % across * SWATCH_SIDE + x,
                                          material / across * SWATCH_SIDE + y);
            memcpy(out,
                   sward_image_at(tile, x * tile->width / (2 * SWATCH_SIDE),
                                  y * tile->height / (2 * SWATCH_SIDE)),
                   3);
            out[3] = UINT8_MAX;
        }
    }
    gfx_texture_load(&l->set.swatches, &sheet, 1,
                     (gfx_sampling){.clamps_u = true, .clamps_v = true});
    sward_image_destroy(&sheet);
    return true;
}

ui_picture tile_set_swatch(const tile_set *set, int32_t material) {
    const int32_t across = swatches_across(set);
    const int32_t row = material / across;
    const float side = 1 / (float)across;
    const float rim = side / SWATCH_SIDE;
    return (ui_picture){set->swatches.name ? &set->swatches : NULL,
                        {side * (float)(material % across) + rim, side * (float)row + rim,
                         side - 2 * rim, side - 2 * rim}};
}

step_result tile_loader_upload(void *data) {
    tile_loader *l = data;
    tile_set *set = &l->set;
    for (int32_t i = 0; i < SWARD_MAX_MATERIALS; i++) {
        const sward_mips *top = &l->colours[i % set->count];
        memcpy(set->averages[i], top->levels[top->count - 1].pixels, sizeof set->averages[i]);
    }
    if (l->makes_swatches && !upload_swatches(l))
        return step_done_if(PROBLEM_MEMORY(&l->base.job.why));
    if (set->meets.is_separate) {
        for (size_t i = 0; i < l->tile_count; i++)
            gfx_texture_load(&set->separate[i], l->colours[i].levels, l->colours[i].count,
                             sampling_of(l));
        return STEP_DONE;
    }
    const bool uploaded = upload_tiles(l, l->colours, &set->colours) &&
                          (!set->meets.has_normals || upload_tiles(l, l->normals, &set->normals));
    return step_done_if(uploaded || PROBLEM_MEMORY(&l->base.job.why));
}

void tile_loader_destroy(void *data) {
    tile_loader *l = data;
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
    tile_source_destroy(&l->source);
    tile_set_destroy(&l->set);
}

void tile_set_bind(const tile_set *set, const gfx_program *program) {
    const sward_atlas_uniforms u = set->uniforms;
    gfx_set_texture(program, "u_atlas", &set->colours);
    gfx_set_texture(program, "u_normal_atlas", &set->normals);
    gfx_set_texture(program, "u_atlas_probe", &set->probe);
    GFX_SET(program, "u_materials", (float)set->count, (float)set->first_sided,
            (float)set->side_count);
    GFX_SET(program, "u_atlas_cells", u.cells[0], u.cells[1], u.cells[2]);
    GFX_SET(program, "u_atlas_texel", u.texel[0], u.texel[1]);
    GFX_SET(program, "u_atlas_tile", u.tile[0], u.tile[1], u.tile[2]);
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
    gfx_texture_destroy(&set->swatches);
    *set = (tile_set){0};
}
