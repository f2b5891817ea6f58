/* Collada's and FBX's materials. Their colours are taken as linear, as Blender takes them. */
#include "import/assimp_parts.h"

#ifdef SWARD_HAS_ASSIMP

#include <stdlib.h>
#include <string.h>

#define BLENDER_ROUGHNESS 0.5F

/* The arguments after the material are what the AI_MATKEY_ macros expand to. */
static const struct aiMaterialProperty *property(const struct aiMaterial *from, const char *key,
                                                 unsigned int type, unsigned int index) {
    for (size_t i = 0; i < from->mNumProperties; i++) {
        const struct aiMaterialProperty *p = from->mProperties[i];
        if (p->mSemantic == type && p->mIndex == index && !strcmp(p->mKey.data, key))
            return p;
    }
    return NULL;
}

/* Those that are absent or not finite keep their values. */
static void take_floats(const struct aiMaterialProperty *p, float *values, size_t count) {
    for (size_t i = 0; p && p->mType == aiPTI_Float && i < count; i++) {
        float value = NAN;
        if ((i + 1) * sizeof value <= p->mDataLength)
            memcpy(&value, p->mData + i * sizeof value, sizeof value);
        values[i] = isfinite(value) ? value : values[i];
    }
}

static float float_or(const struct aiMaterialProperty *p, float otherwise) {
    take_floats(p, &otherwise, 1);
    return otherwise;
}

static int32_t integer_of(const struct aiMaterialProperty *p) {
    int32_t value = 0;
    if (p && p->mDataLength == sizeof value)
        memcpy(&value, p->mData, sizeof value);
    return value;
}

/* A string's length comes before it. */
static const char *text_of(const struct aiMaterialProperty *p) {
    return p && p->mType == aiPTI_String ? p->mData + sizeof(uint32_t) : "";
}

static const struct aiTexture *embedded_texture(const struct aiScene *scene, const char *name) {
    const unsigned long number = name[0] == '*' ? strtoul(name + 1, NULL, 10) : scene->mNumTextures;
    for (size_t i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        const bool is_a_file = texture->mWidth && !texture->mHeight;
        if (is_a_file && (i == number || !strcmp(texture->mFilename.data, name)))
            return texture;
    }
    return NULL;
}

static uint32_t embed_image(const importer *in, const struct aiTexture *texture, const char *name) {
    if (texture->mFilename.length)
        name = texture->mFilename.data;
    for (uint32_t i = 0; i < in->model->images.count; i++)
        if (!strcmp(in->model->images.items[i].name, name))
            return i;
    return sward_model_embed_image(in->model, in->host, name, texture->pcData, texture->mWidth);
}

static sward_wrap_mode wrap_of(int32_t mode) {
    return mode == aiTextureMapMode_Wrap     ? SWARD_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? SWARD_WRAP_MIRROR
                                             : SWARD_WRAP_CLAMP;
}

static bool read_map(const importer *in, const struct aiMaterial *from, enum aiTextureType type,
                     look_layer layer, look *to) {
    sward_map *map = &to->layers[layer];
    const char *name = text_of(property(from, AI_MATKEY_TEXTURE(type, 0)));
    if (!name[0] || map->image != SWARD_NONE)
        return true;
    const int32_t set = integer_of(property(from, AI_MATKEY_UVWSRC(type, 0)));
    map->uv_set = set > 0 && set < SWARD_UV_SETS ? (uint32_t)set : 0;
    map->wrap[0] = wrap_of(integer_of(property(from, AI_MATKEY_MAPPINGMODE_U(type, 0))));
    map->wrap[1] = wrap_of(integer_of(property(from, AI_MATKEY_MAPPINGMODE_V(type, 0))));

    const fbx_object *own = fbx_texture(&in->fbx, text_of(property(from, AI_MATKEY_NAME)), name);
    for (size_t i = 0; own && i < SWARD_COUNT(map->wrap); i++)
        map->wrap[i] = own->clamps[i] ? SWARD_WRAP_CLAMP : SWARD_WRAP_REPEAT;

    enum { MOVE = 0, SCALE = 2, TURN = 4 };
    float place[] = {0, 0, 1, 1, 0};
    take_floats(property(from, AI_MATKEY_UVTRANSFORM(type, 0)), place, SWARD_COUNT(place));
    /* Blender writes the size of the picture, where others write how often it repeats. */
    for (size_t i = SCALE; in->is_from_blender && in->format == ASSIMP_FBX && i < TURN; i++)
        place[i] = isnormal(place[i]) ? 1 / place[i] : 1;
    look_place_map(map, place + SCALE, place[TURN], place + MOVE);

    const struct aiTexture *texture = embedded_texture(in->scene, name);
    if (!texture)
        return look_load(to, layer, name, in->host, in->model);
    map->image = embed_image(in, texture, name);
    return map->image != SWARD_NONE;
}

static bool read_maps(const importer *in, const struct aiMaterial *from, look *to) {
    /* The first that a material has wins. */
    static const struct {
        enum aiTextureType type;
        look_layer layer;
    } maps[] = {
        {aiTextureType_BASE_COLOR, LOOK_COLOUR},
        {aiTextureType_DIFFUSE, LOOK_COLOUR},
        {aiTextureType_OPACITY, LOOK_OPACITY},
        {aiTextureType_NORMAL_CAMERA, LOOK_BUMP},
        {aiTextureType_NORMALS, LOOK_BUMP},
        {aiTextureType_HEIGHT, LOOK_BUMP},
        {aiTextureType_EMISSION_COLOR, LOOK_EMISSION},
        {aiTextureType_EMISSIVE, LOOK_EMISSION},
        {aiTextureType_DIFFUSE_ROUGHNESS, LOOK_ROUGHNESS},
        {aiTextureType_METALNESS, LOOK_METAL},
        {aiTextureType_AMBIENT_OCCLUSION, LOOK_OCCLUSION},
    };
    for (size_t i = 0; i < SWARD_COUNT(maps); i++)
        if (!read_map(in, from, maps[i].type, maps[i].layer, to))
            return false;
    return !in->is_from_blender || read_map(in, from, aiTextureType_SHININESS, LOOK_ROUGHNESS, to);
}

static void list_losses(const importer *in, const struct aiMaterial *from) {
    static const struct {
        enum aiTextureType type;
        const char *phrase;
    } unread[] = {{aiTextureType_SPECULAR, "specular maps"},
                  {aiTextureType_AMBIENT, "ambient maps"},
                  {aiTextureType_SHININESS, "gloss maps"},
                  {aiTextureType_DISPLACEMENT, "displacement maps"},
                  {aiTextureType_LIGHTMAP, "light maps"},
                  {aiTextureType_REFLECTION, "reflection maps"},
                  {aiTextureType_UNKNOWN, "maps of unknown kinds"}};
    sward_losses *losses = &in->model->left_out;
    for (size_t i = 0; i < SWARD_COUNT(unread); i++) {
        const bool is_read = in->is_from_blender && unread[i].type == aiTextureType_SHININESS;
        sward_losses_add_if(losses,
                            !is_read && property(from, AI_MATKEY_TEXTURE(unread[i].type, 0)),
                            unread[i].phrase);
    }
    sward_losses_add_if(losses, property(from, AI_MATKEY_TEXTURE(aiTextureType_DIFFUSE, 1)),
                        "layers of colour maps after the first");

    /* Blender writes the base colour there. A grey is what roughness gives anyway. */
    float specular[3] = {0};
    take_floats(property(from, AI_MATKEY_COLOR_SPECULAR), specular, 3);
    sward_losses_add_if(
        losses, !in->is_from_blender && (specular[0] != specular[1] || specular[1] != specular[2]),
        "specular colours");
}

static float roughness_of(const importer *in, const struct aiMaterial *from) {
    if (in->is_from_blender)
        return float_or(property(from, AI_MATKEY_ROUGHNESS_FACTOR), BLENDER_ROUGHNESS);
    float specular[3] = {0};
    take_floats(property(from, AI_MATKEY_COLOR_SPECULAR), specular, 3);
    if (specular[0] + specular[1] + specular[2] <= 0 ||
        integer_of(property(from, AI_MATKEY_SHADING_MODEL)) == aiShadingMode_Gouraud)
        return 1;
    /* The roughness whose highlight is as wide as Blinn and Phong's of this exponent. */
    const float exponent = fmaxf(float_or(property(from, AI_MATKEY_SHININESS), 0), 0);
    return sqrtf(sqrtf(2 / (exponent + 2)));
}

static bool read_look(const importer *in, const struct aiMaterial *from, look *to) {
    sward_model_material *material = &to->material;
    material->name = sward_model_string(in->model, text_of(property(from, AI_MATKEY_NAME)));
    take_floats(property(from, AI_MATKEY_COLOR_DIFFUSE), material->colour, 3);
    take_floats(property(from, AI_MATKEY_BASE_COLOR), material->colour, 3);
    take_floats(property(from, AI_MATKEY_COLOR_EMISSIVE), material->emission, 3);
    material->roughness = roughness_of(in, from);
    material->metal = in->is_from_blender ? float_or(property(from, AI_MATKEY_REFLECTIVITY), 0)
                                          : float_or(property(from, AI_MATKEY_METALLIC_FACTOR), 0);
    material->is_unlit = integer_of(property(from, AI_MATKEY_SHADING_MODEL)) == aiShadingMode_Unlit;

    /* Exporters disagree on which end is clear, and nobody means a material to be invisible. */
    const float opacity = float_or(property(from, AI_MATKEY_OPACITY), 1);
    material->colour[3] = opacity > 0 ? opacity : 1;
    const float bump = float_or(property(from, AI_MATKEY_BUMPSCALING), 1);
    material->bump = bump != 0 ? bump : 1;
    list_losses(in, from);
    if (!read_maps(in, from, to))
        return false;

    /* In both formats a picture replaces the colour. */
    float *emission = material->emission;
    const float glow = fmaxf(fmaxf(emission[0], emission[1]), fmaxf(emission[2], 1));
    for (size_t i = 0; i < 3; i++) {
        material->colour[i] = to->layers[LOOK_COLOUR].image == SWARD_NONE ? material->colour[i] : 1;
        emission[i] = to->layers[LOOK_EMISSION].image == SWARD_NONE ? emission[i] : glow;
    }
    return true;
}

static uint32_t add_material(importer *in, uint32_t index) {
    look made = look_defaults();
    if (index < in->scene->mNumMaterials) {
        const struct aiMaterial *from = in->scene->mMaterials[index];
        if (in->format == ASSIMP_OBJ ? !mtl_look(&in->mtl, text_of(property(from, AI_MATKEY_NAME)),
                                                 in->host, in->model, &made)
                                     : !read_look(in, from, &made))
            return SWARD_NONE;
        collada_mend_look(&in->dae, index, in->model, &made);
    }
    return look_add(&made, in->model);
}

uint32_t assimp_material(importer *in, uint32_t index) {
    const uint32_t plain = in->scene->mNumMaterials;
    if (index >= plain || !strcmp(text_of(property(in->scene->mMaterials[index], AI_MATKEY_NAME)),
                                  AI_DEFAULT_MATERIAL_NAME))
        index = plain;
    if (in->materials[index] == SWARD_NONE)
        in->materials[index] = add_material(in, index);
    return in->materials[index];
}

#endif
