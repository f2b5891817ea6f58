#include "app/commands/commands.h"
#include "app/level_export.h"
#include "app/model_export.h"
#include "app/texture_export.h"
#include "app/world_export.h"
#include "lib/formats/sniff.h"
#include "scenes/model/subject.h"
#include "scenes/terrain/level_file.h"
#include "scenes/terrain/scene.h"
#include "scenes/voxel/scene.h"

static bool convert_level(workbench *w, const char *const files[2], const sward_buffer *content,
                          problem *why) {
    terrain_scene *scene = w->scenes[SCENE_TERRAIN];
    return terrain_scene_type.open(scene, &w->stage, files[0], content, why) &&
           ground_update(&scene->ground, &w->stage) &&
           level_export(w, &scene->ground, files[1], why);
}

/* A heightmap's materials are only those that there are tiles for. */
static bool shape_heightmap(world *w, stage *s, problem *why) {
    material_list tiles = {0};
    const bool listed = tile_folder_list(s, &w->look, &tiles, why);
    sward_free(tiles.items);
    return listed && world_build(w, s, (int32_t)tiles.count);
}

static bool convert_world(workbench *w, const char *const files[2], const sward_buffer *content,
                          problem *why) {
    world *opened = &((voxel_scene *)w->scenes[SCENE_VOXEL])->world;
    return world_open(opened, &w->stage, 0, files[0], content, why) &&
           (opened->keeper.is_native || shape_heightmap(opened, &w->stage, why)) &&
           world_export(w, opened, files[1], why);
}

static bool convert_model(workbench *w, const char *const files[2], const sward_buffer *content,
                          problem *why) {
    sward_model model;
    const bool converted = subject_bake_file(&w->stage, files[0], content, &model, why) &&
                           model_export(w, &model, files[1], why);
    sward_model_destroy(&model);
    return converted;
}

static bool refuse(const char *file, sward_content found, const char *wanted, problem *why) {
    sward_error error;
    sward_refuse_content(found, wanted, &error);
    return PROBLEM_IN_FILE(why, file, &error);
}

static bool convert(workbench *w, const char *const files[2], const sward_buffer *content,
                    problem *why) {
    const sward_content found = workbench_sniff(files[0], content);
    const bool is_image = found.kind == SWARD_CONTENT_IMAGE || found.kind == SWARD_CONTENT_TEXTURE;
    if (found.kind == SWARD_CONTENT_MODEL)
        return convert_model(w, files, content, why);
    if (found.kind == SWARD_CONTENT_XML && path_has_extension(files[1], ".png"))
        return refuse(files[0], found, "an image, to write as .png (`sward render` draws a level)",
                      why);
    if (texture_export_is_name(files[1]))
        return texture_export(w, files[0], content, files[1], why);
    if (path_has_extension(files[1], ".pod"))
        return refuse(files[0], found, "a model, to write as .pod", why);
    if (!is_image && found.kind != SWARD_CONTENT_WORLD)
        return path_has_extension(files[1], SWARD_SWVOX_EXTENSION)
                   ? refuse(files[0], found, "a heightmap or a world, to write as .swvox", why)
                   : convert_level(w, files, content, why);
    if (!world_export_check_name(files[1], why))
        return refuse(files[0], found,
                      "a level, since a heightmap or a world makes only .swvox, .obj or .glb", why);
    return convert_world(w, files, content, why);
}

static bool check_output_name(const char *file, problem *why) {
    static const char *const others[] = {
        LEVEL_EXTENSION, SWARD_SWVOX_EXTENSION, ".json", ".obj", ".glb", ".pod", NULL};
    return path_has_any_extension(file, others) || texture_export_is_name(file) ||
           PROBLEM(
               why,
               "%s: a level is written as " LEVEL_EXTENSION
               ", .json, .obj or .glb; a heightmap or a world as " SWARD_SWVOX_EXTENSION
               ", .obj or .glb; a model as .obj, .glb or .pod; and an image as .pvr, .ktx or .png",
               file);
}

bool command_convert_check_names(const char *const files[2], problem *why) {
    if (file_is_folder(files[1]) && !path_extension(files[1])[0])
        return PROBLEM(why,
                       "%s: this is a folder; name a file in it, whose extension picks the format",
                       files[1]);
    problem ignored;
    if (!file_exists(files[0]) && file_exists(files[1]) && check_output_name(files[0], &ignored))
        return PROBLEM(why, "%s: there is no such file, but there is %s; the input comes first",
                       files[0], files[1]);
    return check_output_name(files[1], why);
}

bool command_convert(workbench *w, const options *o, const char *const files[2], problem *why) {
    (void)o;
    sward_buffer content;
    watcher_add(&w->stage.watcher, files[0], TAG_INPUT);
    if (!file_read(files[0], &content, why))
        return false;
    const bool converted =
        workbench_knows(files[0], &content, why) && convert(w, files, &content, why);
    sward_buffer_destroy(&content);
    return converted || problem_blame(why, files[1]);
}
