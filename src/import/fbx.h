/* An FBX file's own objects, for what assimp loses: projections, wrap modes, the weights of shape
 * keys, and whether it has custom properties. A damaged file gives those before the damage. */
#ifndef IMPORT_FBX_H
#define IMPORT_FBX_H

#include "import/words.h"
#include "lib/base/alloc.h"
#include "lib/base/lookup.h"

typedef struct fbx_object {
    span kind, name; /* in the file's bytes */
    span file;       /* of a texture */
    bool clamps[2];
    bool is_orthographic;
    float zoom, percent;
    uint32_t first_link;
} fbx_object;

/* From an object to one that it holds. */
typedef struct fbx_link {
    uint32_t child, next;
} fbx_link;

typedef struct fbx {
    SWARD_ARRAY(fbx_object) objects;
    SWARD_ARRAY(fbx_link) links;
    sward_lookup ids, names;
    bool has_custom_properties;
} fbx;

/* `content` is binary, or UTF-8, and must outlive it. False when memory runs out. Destroy it either
 * way. */
bool fbx_read(const sward_buffer *content, fbx *f);
void fbx_destroy(fbx *f);

/* These are null if there is none. The first is of an orthographic camera alone. */
const fbx_object *fbx_orthographic_lens(const fbx *f, const char *node);
const fbx_object *fbx_texture(const fbx *f, const char *material, const char *file);
const fbx_object *fbx_shape_key(const fbx *f, const char *node, const char *shape);

#endif
