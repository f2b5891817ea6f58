#include "scenes/voxel/plants.h"

#include "lib/base/scalar.h"
#include "scenes/voxel/plants/library.h"
#include "scenes/voxel/view.h"

const shader plants_shader = {"voxel/plants.glsl", .has_low = true, .layout = &plant_layout,
                              .state = {.tests_depth = true, .writes_depth = true},
                              .samplers = "u_ripples u_plant"};

/* The art */

typedef struct art_job {
    scene_job base;
    texture_style style;
    plant_art art;
} art_job;

static void destroy_art(plant_art *art) {
    plant_models_destroy(&art->models);
    for (size_t i = 0; i < SWARD_COUNT(art->textures); i++)
        gfx_texture_destroy(&art->textures[i]);
}

static bool prepare_art(void *data, scene *s, const context *c) {
    (void)s;
    ((art_job *)data)->style = texture_style_plain(c);
    return true;
}

static bool stage(const plant_image *image, texture_style style, gfx_texture *texture,
                  problem *why) {
    enum { LARGEST_TEXTURE = 1024 };
    const sward_mip_options options = {
        .wrap = {!image->sampling.clamps_u, !image->sampling.clamps_v},
        .cutoff = image->is_cut_out ? 0.5F : 0};
    style.limit = sward_clampi(style.limit, 1, LARGEST_TEXTURE);
    return !image->pixels.pixels ||
           texture_stage_as(&image->pixels, options, style, image->sampling, texture, why);
}

static step_result make_art(void *data) {
    art_job *j = data;
    problem *why = &j->base.job.why;
    plant_library library = {0};
    bool made = plant_library_read(&library, &j->base.workspace, &j->base.warning, why);
    for (size_t i = 0; made && i < SWARD_COUNT(library.images); i++)
        made = stage(&library.images[i], j->style, &j->art.textures[i], why);
    SWARD_SWAP(j->art.models, library.models);
    plant_library_destroy(&library);
    return step_done_if(made);
}

static void destroy_art_job(void *data) {
    destroy_art(&((art_job *)data)->art);
}

static bool install_art(void *data, scene *s, context *c) {
    voxel_plants *p = &((voxel_view *)s->view)->plants;
    (void)c;
    SWARD_SWAP(p->art, ((art_job *)data)->art);
    for (size_t i = 0; i < SWARD_COUNT(p->art.textures); i++)
        gfx_texture_upload(&p->art.textures[i]);
    p->art_changes++;
    return true;
}

void plants_update_art(scene *s, context *c) {
    static const resource_type type = {"Growing the plants",
                                       {sizeof(art_job), {{ON_WORKER, make_art}}, destroy_art_job},
                                       prepare_art,
                                       install_art};
    static const setting_id own[] = {&SET_PLANTS_FILE, &SET_PLANTS_SIZE, &SET_PLANTS_SPACING,
                                     &SET_TEXTURE_FLIP, NULL};
    voxel_plants *p = &((voxel_view *)s->view)->plants;
    if (!plants_are_shown(c->settings))
        return;
    const uint64_t key = settings_are_low(c->settings);
    resource_update(&p->art_resource, &type,
                    plants_own_file(c->settings) ? settings_key(c->settings, own, key) : key, s, c);
}

/* The batches */

/* The reach goes by the detail that was asked for, since what the budget leaves of that changes as
 * the camera turns. */
void plants_follow(voxel_plants *p, const context *c, const sward_lod *lod, const tile_set *tiles,
                   camera3d camera) {
    const float MOST_REACH = 2.6F;
    if (!plants_are_shown(c->settings) || !p->art.textures[0].name) {
        plant_quadtree_destroy(&p->tree);
        return;
    }
    p->reach = fminf(lod->view.near_range / SWARD_PLANT_DETAIL, MOST_REACH);
    plant_viewing viewing = {lod,           &camera, p->reach, &p->art.models, tiles->averages,
                             p->art_changes};
    for (int32_t i = 0; i < 3 * tiles->count; i++)
        viewing.key = sward_mix_key(viewing.key, tiles->averages[i / 3][i % 3]);
    problem why;
    if (!plant_quadtree_update(&p->tree, &viewing, &why))
        resource_settle(&p->art_resource, false, &why);
}

static void set_direction(const gfx_program *program, const char *name, const vec3 way) {
    const sward_vec3 unit = sward_vec3_unit(sward_vec3_of(way));
    GFX_SET(program, name, unit.x, unit.y, unit.z);
}

void plants_draw(const voxel_plants *p, context *c, const gfx_program *program,
                 const camera3d *camera) {
    gfx_stats *stats = &c->gfx->stats;
    const gfx_stats before = *stats;
    gfx_set_state(plants_shader.state);
    GFX_SET(program, "u_plant_reach", p->reach);
    set_direction(program, "u_right", camera->right);
    set_direction(program, "u_up", camera->up);
    for (size_t i = 0; i < p->tree.shown; i++) {
        const plant_leaf *leaf = &p->tree.leaves.items[i];
        const plant_batch *batch = &leaf->batch;
        GFX_SET(program, "u_batch", (float)batch->origin.x - camera->anchor[0],
                (float)batch->origin.y - camera->anchor[1],
                (float)batch->origin.z - camera->anchor[2], batch->step);
        for (const plant_run *run = &batch->first; run; run = run->next) {
            gfx_set_texture(program, "u_plant", &p->art.textures[run->texture]);
            gfx_mesh_draw_part(c->gfx, &run->mesh, 0, (int32_t)run->seen_beyond[leaf->range]);
        }
    }
    stats->plant_draws += stats->draws - before.draws;
    stats->plant_triangles += stats->triangles - before.triangles;
}

void plants_release(voxel_plants *p) {
    plant_quadtree_destroy(&p->tree);
    destroy_art(&p->art);
}
