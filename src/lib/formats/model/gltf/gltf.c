/* The file as a whole: GLB's chunks, the version and the extensions. */
#include "lib/formats/model/gltf/gltf.h"

#include <stdlib.h>
#include <string.h>

#include "lib/formats/model/gltf/leftovers.h"
#include "lib/formats/model/gltf/numbers.h"
#include "lib/formats/model/gltf/original.h"
#include "lib/formats/model/gltf/scene.h"
#include "lib/formats/text.h"

enum { TAG_SIZE = 4, VERSION_AT = 4, LENGTH_AT = 8, VERSION = 2 };

#define EXPORT_AGAIN "export the model as glTF 2.0"

static bool take_chunk(sward_cursor *file, const char *tag, sward_cursor *content,
                       sward_error *error) {
    const size_t start = file->at;
    const uint32_t size = sward_cursor_u32(file);
    const uint8_t *found = sward_cursor_bytes(file, TAG_SIZE);
    const sward_cursor part = sward_cursor_part(file, size);
    if (file->overran)
        return SWARD_FAIL_AT_BYTE(error, start, "the file ends within a chunk");
    if (!memcmp(found, tag, TAG_SIZE))
        *content = part;
    return true;
}

static void read_sources(sward_cursor rest, sward_model *model) {
    sward_cursor names = {0};
    while (sward_cursor_left(&rest) && take_chunk(&rest, SWARD_GLB_SOURCES_CHUNK, &names, NULL))
        continue;
    for (size_t at = names.at; at < names.end; at++) {
        if (names.bytes[at])
            continue;
        if (at > names.at)
            sward_model_add_source(model, (const char *)names.bytes + names.at);
        names.at = at + 1;
    }
}

static bool split_glb(sward_cursor file, sward_cursor *json, sward_gltf *g, sward_error *error) {
    sward_cursor_bytes(&file, TAG_SIZE);
    const uint32_t version = sward_cursor_u32(&file);
    const size_t length = sward_cursor_u32(&file);
    if (file.overran)
        return SWARD_FAIL_AT_BYTE(error, file.end, "the file ends within its header");
    if (version != VERSION)
        return SWARD_FAIL_AT_BYTE(error, VERSION_AT, "glTF %lu is not read: " EXPORT_AGAIN,
                                  (unsigned long)version);
    if (length > file.end)
        return SWARD_FAIL_AT_BYTE(error, file.end, "the file is cut short: it has %zu bytes of %zu",
                                  file.end, length);
    if (length < file.at)
        return SWARD_FAIL_AT_BYTE(error, LENGTH_AT, "a length of %zu is too short", length);
    file.end = length;
    const size_t first = file.at;
    *json = (sward_cursor){0};
    if (!take_chunk(&file, "JSON", json, error))
        return false;
    if (!json->bytes)
        return SWARD_FAIL_AT_BYTE(error, first, "the first chunk is not JSON");
    /* It should be padded with spaces, but some exporters use zeros. */
    while (json->end > json->at && !json->bytes[json->end - 1])
        json->end--;
    read_sources(file, g->model);
    return !sward_cursor_left(&file) || take_chunk(&file, "BIN", &g->binary, error);
}

/* A line and a column are of no use in a binary file. */
static void place_by_byte(const sward_cursor *json, sward_error *error) {
    if (!error || !error->place[0])
        return;
    char *colon;
    size_t at = json->at;
    for (size_t line = strtoul(error->place, &colon, 10); line > 1 && at < json->end; at++)
        line -= json->bytes[at] == '\n';
    sward_error_place(error, "byte %zu", at + (size_t)strtoul(colon + 1, NULL, 10) - 1);
}

static bool check_version(sward_gltf *g) {
    sward_gltf_value asset = sward_gltf_object(g, g->root, "asset");
    sward_gltf_value version = sward_json_member(&g->tree, asset, "version");
    sward_gltf_value meshes = sward_json_member(&g->tree, g->root, "meshes");
    /* The first glTF kept its objects by name, and did not always give a version. */
    if (meshes && meshes->kind == SWARD_JSON_OBJECT)
        return SWARD_GLTF_FAIL(g, version ? version : meshes, "glTF 1 is not read: " EXPORT_AGAIN);
    if (!sward_gltf_require(g, g->root, "asset") || !sward_gltf_require(g, asset, "version"))
        return false;
    const char *text = sward_gltf_text(g, asset, "version");
    return strtol(text, NULL, 10) == VERSION ||
           SWARD_GLTF_FAIL(g, version, "glTF %s is not read: " EXPORT_AGAIN,
                           sward_name_of(text).text);
}

static bool is_known(const char *extension) {
    static const char *const known[] = {"KHR_lights_punctual",
                                        "KHR_materials_emissive_strength",
                                        SWARD_GLTF_GLOSSY,
                                        "KHR_materials_transmission",
                                        "KHR_materials_unlit",
                                        "KHR_texture_transform",
                                        "EXT_mesh_gpu_instancing",
                                        SWARD_GLTF_STORAGE,
                                        NULL};
    return sward_gltf_is_among(extension, known);
}

/* Without one of these, a model is still itself. */
static bool is_a_finish(const char *extension) {
    static const char *const finishes[] = {"KHR_materials_anisotropy",
                                           "KHR_materials_clearcoat",
                                           "KHR_materials_diffuse_transmission",
                                           "KHR_materials_dispersion",
                                           "KHR_materials_ior",
                                           "KHR_materials_iridescence",
                                           "KHR_materials_sheen",
                                           "KHR_materials_specular",
                                           "KHR_materials_variants",
                                           "KHR_materials_volume",
                                           "KHR_animation_pointer",
                                           "KHR_xmp_json_ld",
                                           "EXT_lights_image_based",
                                           NULL};
    return sward_gltf_is_among(extension, finishes);
}

static bool check_extensions(sward_gltf *g) {
    for (sward_gltf_value at = sward_gltf_first(g, g->root, "extensionsRequired");
         sward_gltf_as(g, at, SWARD_JSON_STRING); at = sward_json_next(at))
        if (!is_known(sward_json_text(&g->tree, at)) && !is_a_finish(sward_json_text(&g->tree, at)))
            return SWARD_GLTF_FAIL(g, at, "the extension %s is not read: export without it",
                                   sward_name_of(sward_json_text(&g->tree, at)).text);
    for (sward_gltf_value at = sward_gltf_first(g, g->root, "extensionsUsed");
         sward_gltf_as(g, at, SWARD_JSON_STRING); at = sward_json_next(at))
        if (!is_known(sward_json_text(&g->tree, at)))
            sward_host_warn(g->host, "the extension %s is ignored",
                            sward_name_of(sward_json_text(&g->tree, at)).text);
    return !g->failed;
}

static bool read_json(sward_gltf *g, sward_cursor json, bool is_binary,
                      sward_gltf_original **original, sward_error *error) {
    sward_text text;
    const bool is_read =
        (sward_text_decode(json.bytes + json.at, sward_cursor_left(&json), &text) ||
         SWARD_FAIL_MEMORY(error)) &&
        sward_gltf_parse(g, text.items, text.count, error) && check_version(g) &&
        check_extensions(g) && sward_gltf_find_lists(g) && sward_gltf_read_scene(g);
    if (is_read)
        sward_gltf_list_leftovers(g);
    else if (is_binary)
        place_by_byte(&json, error);
    const bool is_done =
        is_read && sward_model_finish(g->model, error) &&
        (!original || sward_gltf_keep(g, text.count, original) || SWARD_FAIL_MEMORY(error));
    sward_text_destroy(&text);
    return is_done;
}

bool sward_gltf_read_whole(const void *data, size_t size, const sward_model_host *host,
                           sward_model *model, sward_gltf_original **original, sward_error *error) {
    *model = (sward_model){0};
    sward_gltf g = {.host = host, .model = model};
    sward_cursor json = sward_cursor_over(data, size);
    const bool is_binary = size >= TAG_SIZE && !memcmp(data, "glTF", TAG_SIZE);
    sward_gltf_earn(&g, size);
    const bool is_read = (!is_binary || split_glb(json, &json, &g, error)) &&
                         read_json(&g, json, is_binary, original, error);
    sward_gltf_destroy(&g);
    if (!is_read)
        sward_model_destroy(model);
    return is_read;
}

bool sward_gltf_read(const void *data, size_t size, const sward_model_host *host,
                     sward_model *model, sward_error *error) {
    return sward_gltf_read_whole(data, size, host, model, NULL, error);
}
