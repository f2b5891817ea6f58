/* What the files that turn assimp's scene into a model share. */
#ifndef IMPORT_ASSIMP_PARTS_H
#define IMPORT_ASSIMP_PARTS_H

#include "import/assimp.h"
#include <string.h>

#ifdef SWARD_HAS_ASSIMP

#include <assimp/scene.h>

#include "import/collada.h"
#include "import/fbx.h"
#include "import/mtl.h"
#include "lib/formats/text.h"

/* One of assimp's nodes, in its first pose. */
typedef struct posed_node {
    const struct aiNode *source;
    uint32_t element; /* of a Collada file */
    uint32_t parent;
    uint32_t node; /* the model's; or if it has none, its nearest ancestor's */
    sward_transform local, world;
    uint32_t earlier_user; /* the last before it whose meshes start with the same one */
} posed_node;

typedef struct importer {
    assimp_format format;
    const char *file;
    const struct aiScene *scene;
    const sward_model_host *host;
    sward_model *model;
    sward_error *error;
    bool is_from_blender;
    float metres; /* in an FBX file's unit */

    collada dae;
    fbx fbx;
    sward_text text; /* the file, unless it is binary */
    mtl_library mtl;

    SWARD_ARRAY(posed_node) posed;
    name_index posed_by_name;
    uint32_t *materials; /* the model's for each of assimp's and then the plain one, once made */
} importer;

static inline sward_vec3 vec3_of_assimp(struct aiVector3D v) {
    return (sward_vec3){v.x, v.y, v.z};
}

static inline sward_transform transform_of_assimp(const struct aiMatrix4x4 *m) {
    return (sward_transform){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

/* Of the scene's metadata; null unless it is there and of that type. */
static inline const void *assimp_fact(const struct aiScene *scene, const char *key,
                                      aiMetadataType type) {
    const struct aiMetadata *facts = scene->mMetaData;
    for (size_t i = 0; facts && i < facts->mNumProperties; i++)
        if (!strcmp(facts->mKeys[i].data, key) && facts->mValues[i].mType == type)
            return facts->mValues[i].mData;
    return NULL;
}

/* In the order that they run. */
bool assimp_add_nodes(importer *in);
bool assimp_add_meshes(importer *in);
bool assimp_add_views(importer *in);

/* The model's material for one of assimp's, or for SWARD_NONE a plain one. It is made on first
 * use. SWARD_NONE when memory runs out. */
uint32_t assimp_material(importer *in, uint32_t index);

#endif
#endif
