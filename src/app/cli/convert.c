#include "app/cli/commands.h"
#include "core/texture_export.h"
#include "scenes/list.h"

static bool export_file(workspace *ws, size_t id, const char *const files[2],
                        const sward_buffer *content, problem *why) {
    document *d = command_open(ws, id, files[0], content, why);
    step_result result = d ? STEP_AGAIN : STEP_FAILED;
    progress_meter meter;
    progress_start(&meter);
    ws->progress = &meter;
    ws->only_saves = d && d->type->extension && path_has_extension(files[1], d->type->extension);
    while (result == STEP_AGAIN)
        result = document_complete(d, ws, why);
    ws->progress = NULL;
    progress_end(&meter);
    if (result == STEP_DONE) {
        document_suggest(d, &ws->settings);
        document_protect(d, ws);
        result = step_done_if(
            command_run_job(ws, scene_types[id]->exports->begin(d, ws, files[1]), why));
    }
    command_close(ws, d);
    return result == STEP_DONE;
}

/* Names what could have been written as that. */
static bool refuse(const char *const files[2], sward_content found, const scene_type *type,
                   problem *why) {
    problem wanted = {0};
    if (texture_export_is_name(files[1]))
        problem_append(&wanted, "an image");
    for (size_t i = 0; i < scene_count; i++)
        if (path_has_any_extension(files[1], scene_types[i]->exports->extensions))
            problem_append(&wanted, "%s%s", wanted.text[0] ? " or " : "",
                           scene_types[i]->exports->noun);
    problem_append(&wanted, ", to write as %s", path_extension(files[1]));
    if (path_has_extension(files[1], ".png"))
        problem_append(&wanted, " (`sward render` draws %s)", type->exports->noun);
    sward_error error;
    sward_refuse_content(found, wanted.text, &error);
    problem_set_from(why, files[0], &error);
    problem_append(why, "; %s is written as ", type->exports->noun);
    scene_list_exports(type, why);
    for (size_t i = 0; found.kind == SWARD_CONTENT_IMAGE && i < scene_count; i++)
        if (scene_types[i]->document->traces_images &&
            path_has_any_extension(files[1], scene_types[i]->exports->extensions))
            problem_append(why, "; `--scene %s` traces it as a mask", scene_types[i]->name);
    return false;
}

/* A PVR or a KTX is an image like any other here, and so makes a heightmap. */
static bool convert(workspace *ws, const options *o, const char *const files[2],
                    const sward_buffer *content, problem *why) {
    sward_content found = document_sniff(files[0], content);
    found.kind = found.kind == SWARD_CONTENT_TEXTURE ? SWARD_CONTENT_IMAGE : found.kind;
    size_t id = command_tracing_scene(o, found);
    if (id == scene_count && !scene_for_file(files[0], found, content, &id, why))
        return false;
    if (found.kind == SWARD_CONTENT_IMAGE && texture_export_is_name(files[1]))
        return texture_export(ws, files[0], content, files[1], why);
    return path_has_any_extension(files[1], scene_types[id]->exports->extensions)
               ? export_file(ws, id, files, content, why)
               : refuse(files, found, scene_types[id], why);
}

static bool check_output_name(const char *file, problem *why) {
    for (size_t i = 0; i < scene_count; i++)
        if (path_has_any_extension(file, scene_types[i]->exports->extensions))
            return true;
    if (texture_export_is_name(file))
        return true;
    problem_set(why, "%s: ", file);
    for (size_t i = 0; i < scene_count; i++) {
        problem_append(why, "%s %sas ", scene_types[i]->exports->noun, i ? "" : "is written ");
        scene_list_exports(scene_types[i], why);
        problem_append(why, "; ");
    }
    problem_append(why, "and an image as .pvr, .ktx, .ktx2 or .png");
    return false;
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

bool command_convert(workspace *ws, const options *o, const char *const files[2], problem *why) {
    sward_buffer content;
    workspace_protect_shaders(ws);
    if (!workspace_read_quietly(ws, files[0], &content, why))
        return false;
    workspace_remark_on_texture(ws, files[0], &content, !texture_export_is_name(files[1]));
    const bool converted = convert(ws, o, files, &content, why);
    sward_buffer_destroy(&content);
    return converted || problem_blame(why, files[1]);
}
