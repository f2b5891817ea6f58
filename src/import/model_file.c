#include "import/model_file.h"

#include <string.h>

#include "import/assimp.h"
#include "import/codecs.h"
#include "import/side_files.h"
#include "lib/base/name.h"
#include "lib/formats/image/texture_file.h"
#include "lib/formats/model/gltf/gltf.h"
#include "lib/formats/model/pod/pod.h"
#include "lib/formats/sniff.h"
#include "platform/file.h"
#include "platform/ownership.h"

typedef struct reader {
    const char *file;
    const model_reading *how;
    const sward_model_host *host;
    bool expects_pvr; /* a POD names the artist's image, and ships with a .pvr of it */
    folder_index folders;
    sward_model *model;
    path last_read;
} reader;

static bool is_in_folder(const reader *r, const char *file) {
    return file_is_under(file, path_folder(r->file).text);
}

/* A model that was moved with its buffer may still name the old one. */
static path find_buffer(reader *r, const char *name) {
    const path found = side_file_find(&r->folders, r->file, name);
    if (!found.text[0] || is_in_folder(r, found.text))
        return found;
    const path beside = side_file_find(&r->folders, r->file, path_name(found.text));
    return is_in_folder(r, beside.text) ? beside : found;
}

static bool read_side_file(void *user, const char *name, sward_side_kind kind,
                           sward_side_file *file) {
    reader *r = user;
    const path folder = path_folder(r->file);
    const path found = kind == SWARD_SIDE_BUFFER ? find_buffer(r, name)
                                                 : side_file_find(&r->folders, r->file, name);
    const path expected = path_join(folder.text, name);
    problem ignored;
    r->how->note_file(r->how->user, found.text[0] ? found.text : expected.text);
    if (found.text[0] && !path_has_extension(found.text, path_extension(name)) && !r->expects_pvr)
        sward_host_warn(r->host, "%s stands in for '%s', which was not found",
                        path_name(found.text), sward_name_of(name).text);

    /* What is judged, now or at an export, is the file that was read, wherever a link leads then.
     */
    r->last_read = file_real_name(found.text);
    file->path = r->last_read.text;
    file->is_outside = kind == SWARD_SIDE_BUFFER && file->path[0] && !is_in_folder(r, file->path);
    if (!file->path[0] || file->is_outside || !file_read(file->path, &file->content, &ignored))
        return false;
    if (kind == SWARD_SIDE_MATERIALS && !is_in_folder(r, file->path))
        sward_model_add_source(r->model, file->path);
    return true;
}

static void warn(void *user, const char *text) {
    const reader *r = user;
    problem message;
    problem_set(&message, "%s: %s", r->file, text);
    r->how->warn(r->how->user, message.text);
}

static bool read_format(const reader *r, const char *format, const sward_buffer *content,
                        sward_error *error) {
    const sward_model_host *host = r->host;
    sward_model *model = r->model;
    if (!strcmp(format, "GLB") || !strcmp(format, "glTF"))
        return sward_gltf_read_whole(content->items, content->count, host, model, r->how->original,
                                     error);
    if (!strcmp(format, "POD"))
        return sward_pod_read(content->items, content->count, host, model, error);
    return assimp_read(!strcmp(format, "OBJ")   ? ASSIMP_OBJ
                       : !strcmp(format, "FBX") ? ASSIMP_FBX
                                                : ASSIMP_COLLADA,
                       r->file, content, host, model, error);
}

/* The first stands for them all, since one tool has made them. */
static void remark_on_textures(const reader *r) {
    const bool tells_orientation = !r->how->flips_textures && !r->how->knows_flip;
    for (size_t i = 0; i < r->model->images.count; i++) {
        const sward_model_image *image = &r->model->images.items[i];
        sward_remark remark;
        if (image->file.count && sward_texture_remark(image->file.items, image->file.count,
                                                      tells_orientation, true, &remark)) {
            sward_host_warn(r->host, "the texture '%s': %s", sward_name_of(image->name).text,
                            remark.text);
            return;
        }
    }
}

bool model_file_read(const char *file, const sward_buffer *content, const model_reading *how,
                     sward_model *model, problem *why) {
    const sward_content found = sward_sniff(content->items, content->count);
    reader r = {file, how, .expects_pvr = !strcmp(found.name, "POD"), .model = model};
    const sward_model_host host = {read_side_file, warn, &r, how->flips_textures,
                                   codecs_for_meshes()};
    r.host = &host;
    sward_error error;
    *model = (sward_model){0};
    const bool is_model = found.kind == SWARD_CONTENT_MODEL;
    if (!is_model)
        sward_refuse_content(found, "a model (glTF, GLB, POD, Collada, OBJ or FBX)", &error);
    const bool read = is_model && read_format(&r, found.name, content, &error);
    folder_index_destroy(&r.folders);
    if (!read)
        return PROBLEM_IN_FILE(why, file, &error);
    sward_model_adapt_images(model);
    remark_on_textures(&r);
    model->path = sward_model_string(model, file);
    if (!model->strings.failed)
        return true;
    sward_model_destroy(model);
    return PROBLEM_MEMORY(why);
}
