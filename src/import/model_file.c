#include "import/model_file.h"

#include <string.h>

#include "import/assimp.h"
#include "import/side_files.h"
#include "io/file.h"
#include "lib/formats/gltf/gltf.h"
#include "lib/formats/pod/pod.h"
#include "lib/formats/sniff.h"

typedef struct reader {
    const char *file;
    const model_reading *how;
    const sward_model_host *host;
    bool expects_pvr; /* a POD names the artist's image, and ships with a .pvr of it */
    folder_index folders;
} reader;

static bool read_side_file(void *user, const char *name, sward_buffer *content) {
    reader *r = user;
    const path folder = path_folder(r->file);
    const path found = side_file_find(&r->folders, r->file, name);
    const path expected = path_join(folder.text, name);
    problem ignored;
    r->how->note_file(r->how->user, found.text[0] ? found.text : expected.text);
    if (found.text[0] && !path_has_extension(found.text, path_extension(name)) && !r->expects_pvr)
        sward_host_warn(r->host, "%s stands in for '%s', which was not found",
                        path_name(found.text), sward_name_of(name).text);
    return found.text[0] && file_read(found.text, content, &ignored);
}

static void warn(void *user, const char *text) {
    const reader *r = user;
    problem message;
    problem_set(&message, "%s: %s", r->file, text);
    r->how->warn(r->how->user, message.text);
}

static bool read_format(const char *format, const char *file, const sward_buffer *content,
                        const sward_model_host *host, sward_model *model, sward_error *error) {
    if (!strcmp(format, "GLB") || !strcmp(format, "glTF"))
        return sward_gltf_read(content->items, content->count, host, model, error);
    if (!strcmp(format, "POD"))
        return sward_pod_read(content->items, content->count, host, model, error);
    return assimp_read(!strcmp(format, "OBJ")   ? ASSIMP_OBJ
                       : !strcmp(format, "FBX") ? ASSIMP_FBX
                                                : ASSIMP_COLLADA,
                       file, content, host, model, error);
}

bool model_file_read(const char *file, const sward_buffer *content, const model_reading *how,
                     sward_model *model, problem *why) {
    const sward_content found = sward_sniff(content->items, content->count);
    reader r = {file, how, .expects_pvr = !strcmp(found.name, "POD")};
    const sward_model_host host = {read_side_file, warn, &r, how->flips_textures};
    r.host = &host;
    sward_error error;
    *model = (sward_model){0};
    const bool is_model = found.kind == SWARD_CONTENT_MODEL;
    if (!is_model)
        sward_refuse_content(found, "a model (glTF, GLB, POD, Collada, OBJ or FBX)", &error);
    const bool read = is_model && read_format(found.name, file, content, &host, model, &error);
    folder_index_destroy(&r.folders);
    return read || PROBLEM_IN_FILE(why, file, &error);
}
