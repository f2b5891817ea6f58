/* A world's surface as OBJ, GLB or a Godot scene, with any coarser meshes beside it. */
#include <stdio.h>

#include "core/godot_export.h"
#include "core/output.h"
#include "import/meshopt.h"
#include "lib/export/ground_export.h"
#include "lib/voxel/heightmap.h"
#include "platform/threads.h"
#include "scenes/voxel/export/look.h"
#include "scenes/voxel/export/tile_shaders.h"
#include "scenes/voxel/plants/instances.h"
#include "scenes/voxel/plants/plan.h"

#define TRIANGLE_AREA 0.38 /* square voxels, on average */
#define LEAST_DENSITY 4    /* for tiles that are coarser, since borders and shadows need it */
#define LEVEL_ERROR 3      /* how much more each level of detail has */
#define TILES_ERROR 0.05   /* voxels, unless export.error says */
#define SCENE_COLLIDER 0.5 /* voxels of error, unless export.collider says */

enum { MAIN_MESH = 0, COLLISION_MESH = -1 }; /* or else a level of detail */

typedef struct mesh_export {
    world_export base;
    sward_world_mesh_options options;
    export_look look;
    tile_shaders tile_shaders;
    sward_node_plan light;
    plant_library plants;
    sward_surface_walk walk;
    double area;

    int32_t pass; /* which mesh is being made */
    sward_ground_exporter exporter;
    sward_model coarser;
    sward_model collision; /* of a Godot scene */
    sward_world_mesh_options coarser_options;
} mesh_export;

static const settings *settings_of(const mesh_export *j) {
    return &j->base.base.base.workspace.settings;
}

static bool bakes(const mesh_export *j) {
    return settings_index(settings_of(j), &SET_EXPORT_TEXTURING) == TEXTURING_BAKED;
}

static bool simplifies(const mesh_export *j) {
    return settings_number(settings_of(j), &SET_EXPORT_ERROR) > 0 && meshopt_simplifier();
}

/* Tiles are projected by the mesh's own positions and normals, so any error in those shows. */
static double main_error(const mesh_export *j) {
    const settings *all = settings_of(j);
    return bakes(j) || setting_is_given(settings_at(all, &SET_EXPORT_ERROR))
               ? settings_number(all, &SET_EXPORT_ERROR)
               : TILES_ERROR;
}

static double collider_error(const mesh_export *j) {
    const double asked = settings_number(settings_of(j), &SET_EXPORT_COLLIDER);
    return asked == 0 && export_is_godot(&j->base.base) ? SCENE_COLLIDER : asked;
}

static void report(mesh_export *j, const char *step, size_t done, size_t total) {
    sward_progress_report(progress_step(&j->base.base.base.job.progress, step), done, total);
}

/* Getting ready */

/* Plants belong to the lit view, so an export of the albedo or of ids has them only on request. */
static bool plan_plants(mesh_export *j) {
    workspace *ws = &j->base.base.base.workspace;
    const settings *all = settings_of(j);
    const bool is_asked = setting_is_given(settings_at(all, &SET_PLANTS));
    if (!settings_index(all, &SET_PLANTS) || !settings_index(all, &SET_EXPORT_PLANTS) ||
        !(is_asked || j->look.ground.is_shaded))
        return true;
    const material_list *materials = &j->base.tiles.listing.materials;
    char names[SWARD_MAX_MATERIALS][MATERIAL_NAME_SIZE];
    for (size_t i = 0; i < materials->count; i++)
        memcpy(names[i], materials->items[i].name, sizeof names[i]);
    j->light.plants =
        plants_plan(all, j->base.has_stock_tiles ? NULL : (const char(*)[MATERIAL_NAME_SIZE])names,
                    (int32_t)materials->count);
    problem *why = &j->base.base.base.job.why;
    problem warning = {0};
    const size_t first = ws->read.files.count;
    bool planned = plant_library_read(&j->plants, ws, &warning, why);
    for (size_t i = first; planned && i < ws->read.files.count; i++)
        planned = output_may_include(ws, j->base.base.source.text,
                                     ws->read.files.items[i].name.text, why);
    return planned;
}

static step_result read_look(void *data) {
    mesh_export *j = data;
    const step_result result = export_look_step(&j->look, &j->base, bakes(j), &j->options);
    if (result != STEP_DONE)
        return result;
    const settings *all = settings_of(j);
    const bool compresses = settings_index(all, &SET_EXPORT_COMPRESS);
    if (!meshopt_simplifier() && (compresses || settings_number(all, &SET_EXPORT_ERROR) > 0))
        workspace_tell(&j->base.base.base.workspace, false,
                       "%s: this build of sward has no meshoptimizer, so the mesh is not "
                       "simplified or compressed",
                       j->base.base.file.text);
    j->base.base.compress = compresses ? meshopt_encoder() : NULL;
    j->options.origin = j->base.content.origin;
    j->options.scale = settings_number(all, &SET_EXPORT_SCALE);
    j->options.is_one_object = export_is_obj(&j->base.base);
    j->coarser_options = j->options;
    j->coarser_options.is_one_object = false;
    voxel_sun_of(all, j->light.sun);
    return step_done_if(plan_plants(j));
}

static step_result add_tiles(void *data) {
    mesh_export *j = data;
    return bakes(j) ? STEP_DONE : tile_shaders_step(&j->tile_shaders, &j->base);
}

/* Meshes one more chunk. */
static bool walk_on(mesh_export *j, const char *step) {
    sward_surface_walk *walk = &j->walk;
    const bool walked = (walk->mesher || sward_surface_walk_begin(walk, j->base.part)) &&
                        sward_surface_walk_next(walk);
    report(j, step, walk->done, walk->total);
    return walked;
}

/* It keeps no triangle, so that a mesh which is too large is refused before it fills the memory. */
static step_result measure(void *data) {
    mesh_export *j = data;
    const uint32_t most = j->options.is_one_object && !simplifies(j) ? SWARD_OBJ_MAX_TRIANGLES
                                                                     : SWARD_MODEL_MAX_TRIANGLES;
    sward_error error;
    if (!sward_part_check(&j->base.part, &error))
        return export_fail(&j->base.base, &error);
    if (!walk_on(j, "Measuring the ground"))
        return export_fail_for_memory(&j->base.base);
    if (j->walk.triangles > most) {
        sward_error_set(&error,
                        "the mesh would have over %lu triangles; the settings export.from and "
                        "export.to choose a part",
                        (unsigned long)most);
        return export_fail(&j->base.base, &error);
    }
    if (j->walk.done < j->walk.total)
        return STEP_AGAIN;
    j->area = TRIANGLE_AREA * (double)(j->walk.triangles - j->walk.undersides);
    sward_surface_walk_destroy(&j->walk);
    j->pass =
        collider_error(j) > 0 ? COLLISION_MESH : settings_index(settings_of(j), &SET_EXPORT_LEVELS);
    return STEP_DONE;
}

/* Meshes by regions */

static float density_of(const mesh_export *j) {
    const double asked = settings_number(settings_of(j), &SET_EXPORT_RESOLUTION);
    const float most = sward_clampf(j->look.finest * (j->look.ground.is_nearest ? 4.0F : 2),
                                    LEAST_DENSITY, (float)SET_EXPORT_RESOLUTION.max);
    const double tenable = sqrt(0.25 * SWARD_MODEL_MAX_PIXELS / sward_max(j->area, 1));
    return asked > 0 ? (float)sward_clamp(asked, 1e-3, tenable)
                     : sward_ground_density(&j->base.part, j->area, most);
}

static bool begin_pass(mesh_export *j, sward_model *model) {
    const settings *all = settings_of(j);
    const bool is_bare = j->pass == COLLISION_MESH;
    const bool is_baked = bakes(j) && !is_bare;
    const double error = sward_max(main_error(j), j->pass ? SET_EXPORT_ERROR.initial.n[0] : 0);
    const bool has_plants = j->pass == MAIN_MESH && j->plants.models.parts.count;
    j->exporter.model = model;
    j->exporter.how = (sward_ground_export){
        .part = j->base.part,
        .options = j->pass == MAIN_MESH ? &j->options : &j->coarser_options,
        .simplifying = {meshopt_simplifier(),
                        (float)(is_bare ? collider_error(j) : error * pow(LEVEL_ERROR, j->pass)),
                        .heights = sward_part_heights(&j->base.part),
                        .keeps_borders = !is_baked && !is_bare},
        .look = is_baked ? &j->look.ground : NULL,
        .density = is_baked ? ldexpf(density_of(j), -j->pass) : 0,
        .is_bare = is_bare,
        .light = has_plants || (is_baked && j->look.ground.is_shaded) ? &j->light : NULL,
        .most_plants = has_plants ? (size_t)settings_index(all, &SET_EXPORT_PLANTS) : 0,
        .tasks = threads_tasks(),
        .workers = j->base.base.base.workspace.is_web_page ? 0 : (size_t)SDL_GetCPUCount()};
    return sward_world_mesh_begin(model, j->exporter.how.options,
                                  is_bare ||
                                      (!is_baked && !j->exporter.how.options->is_one_object));
}

static bool end_pass(mesh_export *j) {
    const sward_ground_exporter *e = &j->exporter;
    if (e->how.most_plants && e->plants_found > e->plants.count)
        workspace_tell(
            &j->base.base.base.workspace, false,
            "%s: it has the %zu largest of %zu plants; the setting export.plants changes that",
            j->base.base.file.text, e->plants.count, e->plants_found);
    const bool ended = plant_instances_add(&j->plants, e->plants.items, e->plants.count,
                                           e->how.options, e->model) &&
                       sward_world_mesh_end(e->model, e->how.options);
    sward_ground_exporter_destroy(&j->exporter);
    return ended;
}

static step_result make_mesh(mesh_export *j, sward_model *model, const char *step) {
    bool is_done = false;
    if (!(j->exporter.model || begin_pass(j, model)) ||
        !sward_ground_export_step(&j->exporter, &is_done))
        return export_fail_for_memory(&j->base.base);
    report(j, step, j->exporter.done, j->exporter.total);
    return !is_done ? STEP_AGAIN : end_pass(j) ? STEP_DONE : export_fail_for_memory(&j->base.base);
}

static bool write_coarser(mesh_export *j, sward_error *error) {
    char name[24] = "collision";
    if (j->pass != COLLISION_MESH)
        snprintf(name, sizeof name, "lod%d", (int)j->pass);
    side_file *file = export_add(&j->base.base, name, ".glb");
    sward_gltf_writer writer = {0};
    const bool has_room = file && sward_gltf_writer_create(&writer, &j->coarser);
    writer.glb.compress = j->base.base.compress;
    if (has_room)
        sward_gltf_write_start(&writer);
    const bool written =
        has_room ? sward_gltf_write_end(&writer, &file->content, error) : SWARD_FAIL_MEMORY(error);
    sward_gltf_writer_destroy(&writer);
    sward_model_destroy(&j->coarser);
    return written;
}

/* The collision mesh, and then the levels of detail from the coarsest. */
static step_result make_coarser(void *data) {
    mesh_export *j = data;
    if (j->pass == MAIN_MESH)
        return STEP_DONE;
    const step_result result = make_mesh(j, &j->coarser,
                                         j->pass == COLLISION_MESH ? "Making the collision mesh"
                                                                   : "Making a level of detail");
    sward_error error;
    if (result != STEP_DONE)
        return result;
    if (j->pass == COLLISION_MESH && export_is_godot(data))
        SWARD_SWAP(j->collision, j->coarser);
    else if (!write_coarser(j, &error))
        return export_fail(&j->base.base, &error);
    j->pass = j->pass == COLLISION_MESH ? settings_index(settings_of(j), &SET_EXPORT_LEVELS)
                                        : j->pass - 1;
    return STEP_AGAIN;
}

/* The whole mesh by chunks, whose vertices are written as soon as they are made, and then dropped.
 */
static step_result stream_chunks(mesh_export *j) {
    export_job *e = &j->base.base;
    sward_model *mesh = &e->mesh;
    if (!j->walk.mesher && (!sward_world_mesh_begin(mesh, &j->options, !j->options.is_one_object) ||
                            export_begin_mesh(e) != STEP_DONE))
        return export_fail_for_memory(e);
    if (!walk_on(j, "Exporting the ground") ||
        !sward_world_mesh_add_chunk(mesh, &j->options, &j->walk) ||
        (j->walk.mesh.vertices.count && !export_write_next(e)))
        return export_fail_for_memory(e);
    if (j->walk.mesh.vertices.count)
        sward_primitive_destroy(&mesh->primitives.items[mesh->primitives.count - 1]);
    if (j->walk.done < j->walk.total)
        return STEP_AGAIN;
    return sward_world_mesh_end(mesh, &j->options) ? STEP_DONE : export_fail_for_memory(e);
}

static step_result make_main(void *data) {
    mesh_export *j = data;
    if (export_is_godot(data))
        return make_mesh(j, &j->base.base.mesh, "Exporting the ground");
    if (!bakes(j) && !simplifies(j) && !j->plants.models.parts.count)
        return stream_chunks(j);
    const step_result result = make_mesh(j, &j->base.base.mesh, "Exporting the ground");
    sward_error error;
    if (result == STEP_DONE && j->options.is_one_object &&
        !sward_model_obj_check_size(&j->base.base.mesh, &error))
        return export_fail(&j->base.base, &error);
    return result == STEP_DONE ? export_begin_mesh(data) : result;
}

static step_result write_scene(mesh_export *j) {
    export_job *e = &j->base.base;
    sward_error error;
    progress_step(&e->base.job.progress, "Writing the scene");
    if (!export_add_godot_textures(e, &error))
        return export_fail(e, &error);
    const sward_world_scene parts = {&e->mesh, &j->collision, e->image_names,
                                     j->tile_shaders.for_godot, sward_vec3_of(j->light.sun)};
    return sward_world_scene_write(&parts, &e->content, &error) ? STEP_DONE
                                                                : export_fail(e, &error);
}

static step_result write_main(void *data) {
    return export_is_godot(data) ? write_scene(data) : export_end_mesh(data);
}

static void destroy(void *data) {
    mesh_export *j = data;
    sward_surface_walk_destroy(&j->walk);
    sward_ground_exporter_destroy(&j->exporter);
    sward_model_destroy(&j->coarser);
    sward_model_destroy(&j->collision);
    tile_shaders_destroy(&j->tile_shaders);
    plant_library_destroy(&j->plants);
    export_look_destroy(&j->look);
    world_export_destroy(data);
}

scene_job *mesh_export_create(world *w, const workspace *ws, const char *file) {
    static const job_type type = {sizeof(mesh_export),
                                  {{ON_WORKER, world_export_begin},
                                   {ON_WORKER, read_look},
                                   {ON_WORKER, measure},
                                   {ON_WORKER, add_tiles},
                                   {ON_WORKER, make_coarser},
                                   {ON_WORKER, make_main},
                                   {ON_WORKER, write_main},
                                   {ON_WORKER, export_write_files}},
                                  destroy};
    return world_export_create(&type, w, ws, file);
}
