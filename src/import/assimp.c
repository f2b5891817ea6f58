#include "import/assimp.h"

#ifdef SWARD_HAS_ASSIMP

#include <string.h>

#include "import/assimp_library.h"
#include "import/assimp_parts.h"
#include "import/leftovers.h"
#include "import/obj_tidy.h"

static bool read_obj(importer *in, const sward_buffer *content, assimp_scene *read) {
    in->is_from_blender = obj_author_of(content) == OBJ_BY_BLENDER;
    sward_buffer tidy = {0};
    const bool done = obj_tidy(content, &tidy, in->error) &&
                      assimp_scene_read(ASSIMP_OBJ, &tidy, read, in->error);
    sward_buffer_destroy(&tidy);
    leftovers_of_obj(content, in->model);
    return done && (mtl_library_read(in->file, content, in->host, &in->mtl) ||
                    SWARD_FAIL_MEMORY(in->error));
}

static bool read_collada(importer *in, const sward_buffer *content, assimp_scene *read) {
    sward_buffer tidy = {0};
    const bool done = collada_read(content, &in->dae, in->error) &&
                      collada_tidy(&in->dae, content, &tidy, in->error) &&
                      assimp_scene_read(ASSIMP_COLLADA, &tidy, read, in->error);
    sward_buffer_destroy(&tidy);
    if (done)
        leftovers_of_collada(&in->dae, in->model);
    return done;
}

static bool read_fbx(importer *in, const sward_buffer *content, assimp_scene *read) {
    if (!fbx_read(content, &in->fbx))
        return SWARD_FAIL_MEMORY(in->error);
    sward_losses_add_if(&in->model->left_out, in->fbx.has_custom_properties, "custom properties");
    return assimp_scene_read(ASSIMP_FBX, content, read, in->error);
}

static bool read_scene(importer *in, const sward_buffer *content, assimp_scene *read) {
    if (in->format == ASSIMP_FBX && content->items[0] == 'K') /* the binary form: "Kaydara" */
        return read_fbx(in, content, read);
    const sward_text *text = &in->text;
    if (!sward_text_decode(content->items, content->count, &in->text))
        return SWARD_FAIL_MEMORY(in->error);
    const sward_buffer view = {text->copy.items ? text->copy.items
                                                : content->items + (content->count - text->count),
                               .count = text->count};
    return in->format == ASSIMP_OBJ       ? read_obj(in, &view, read)
           : in->format == ASSIMP_COLLADA ? read_collada(in, &view, read)
                                          : read_fbx(in, &view, read);
}

static void list_losses(const struct aiScene *scene, sward_losses *losses) {
    for (size_t i = 0; i < scene->mNumAnimations; i++)
        sward_losses_add_if(losses,
                            scene->mAnimations[i]->mNumChannels ||
                                scene->mAnimations[i]->mNumMorphMeshChannels,
                            "animations");
    for (size_t i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        sward_losses_add_if(losses, mesh->mNumBones, "skins");
        sward_losses_add_if(losses, mesh->mNumAnimMeshes, "morph targets");
        sward_losses_add_if(losses, mesh->mTangents, "tangents");
        sward_losses_add_if(losses, mesh->mColors[1], "sets of vertex colours after the first");
        sward_losses_add_if(losses, mesh->mTextureCoords[SWARD_UV_SETS],
                            "UV sets after the fourth");
        sward_losses_add_if(losses,
                            mesh->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE),
                            "points and lines");
    }
    for (size_t i = 0; i < scene->mNumLights; i++)
        sward_losses_add_if(losses, scene->mLights[i]->mType == aiLightSource_AMBIENT,
                            "ambient light");
}

static bool convert(importer *in) {
    list_losses(in->scene, &in->model->left_out);
    const struct aiString *maker = assimp_fact(in->scene, "SourceAsset_Generator", AI_AISTRING);
    in->is_from_blender |= maker && strstr(maker->data, "Blender");
    const size_t count = (size_t)in->scene->mNumMaterials + 1;
    in->materials = sward_alloc_raw(count, sizeof *in->materials);
    if (!in->materials)
        return SWARD_FAIL_MEMORY(in->error);
    for (size_t i = 0; i < count; i++)
        in->materials[i] = SWARD_NONE;
    return assimp_add_nodes(in) && assimp_add_meshes(in) && assimp_add_views(in) &&
           (sward_model_drop_unused_images(in->model) || SWARD_FAIL_MEMORY(in->error));
}

bool assimp_read(assimp_format format, const char *file, const sward_buffer *content,
                 const sward_model_host *host, sward_model *model, sward_error *error) {
    *model = (sward_model){0};
    importer in = {
        .format = format, .file = file, .host = host, .model = model, .error = error, .metres = 1};
    assimp_scene read = {0};
    bool done = read_scene(&in, content, &read);
    in.scene = read.scene;
    done = done && convert(&in) && sward_model_finish(model, error);
    assimp_scene_destroy(&read);
    collada_destroy(&in.dae);
    fbx_destroy(&in.fbx);
    sward_text_destroy(&in.text);
    mtl_library_destroy(&in.mtl);
    sward_free(in.posed.items);
    sward_free(in.posed_by_name.items);
    sward_free(in.materials);
    if (!done)
        sward_model_destroy(model);
    else if (!model->triangle_count)
        sward_host_warn(host, "there are no faces, and points and lines are skipped");
    return done;
}

#else

bool assimp_read(assimp_format format, const char *file, const sward_buffer *content,
                 const sward_model_host *host, sward_model *model, sward_error *error) {
    static const char *const names[] = {
        [ASSIMP_COLLADA] = "Collada", [ASSIMP_OBJ] = "OBJ", [ASSIMP_FBX] = "FBX"};
    (void)file;
    (void)content;
    (void)host;
    *model = (sward_model){0};
#ifdef __EMSCRIPTEN__
    return SWARD_FAIL(error,
                      "the web page cannot open %s; export the model as glTF, or use sward on a "
                      "desktop",
                      names[format]);
#else
    return SWARD_FAIL(error,
                      "%s needs assimp, and this sward was built without it; export the model as "
                      "glTF, or build with IMPORTERS=1",
                      names[format]);
#endif
}

#endif
