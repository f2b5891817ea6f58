/* The JSON of a glTF file that is being read. The first fault is kept, and from then on everything
 * reads as absent. So a caller reads many values, and checks once before it trusts them. */
#ifndef SWARD_FORMATS_MODEL_GLTF_DOCUMENT_H
#define SWARD_FORMATS_MODEL_GLTF_DOCUMENT_H

#include "lib/base/bytes.h"
#include "lib/formats/json_tree.h"
#include "lib/formats/model/model_host.h"

typedef const sward_json_value *sward_gltf_value;

/* The lists that an index can refer to. */
typedef enum sward_gltf_list {
    SWARD_GLTF_ACCESSORS,
    SWARD_GLTF_BUFFERS,
    SWARD_GLTF_VIEWS,
    SWARD_GLTF_CAMERAS,
    SWARD_GLTF_IMAGES,
    SWARD_GLTF_LIGHTS,
    SWARD_GLTF_MATERIALS,
    SWARD_GLTF_MESHES,
    SWARD_GLTF_NODES,
    SWARD_GLTF_SAMPLERS,
    SWARD_GLTF_SCENES,
    SWARD_GLTF_SKINS,
    SWARD_GLTF_TEXTURES,

    SWARD_GLTF_LISTS,
} sward_gltf_list;

typedef struct sward_gltf_item {
    sward_gltf_value json;
    uint32_t index;
    uint32_t made; /* its index in the model, or a buffer's or view's in `files`; SWARD_NONE until
                      then */
} sward_gltf_item;

#define SWARD_GLTF_LACKS(library) "it needs " library ", and this sward was built without that"

/* Where a primitive's vertices came from. */
typedef struct sward_gltf_vertices {
    sward_gltf_value primitive, attributes;
    uint32_t *sources;    /* by vertex, its element of the accessors */
    uint32_t count, used; /* of the elements, and of the vertices */
} sward_gltf_vertices;

/* A node that shows a mesh: its index in the file, the mesh's, and the model's node that has it. */
typedef struct sward_gltf_instance {
    uint32_t node, mesh, holder;
    uint32_t first_primitive;
} sward_gltf_instance;

typedef struct sward_gltf {
    sward_json_tree tree;
    sward_gltf_value root;
    struct {
        sward_gltf_item *items;
        uint32_t count;
    } lists[SWARD_GLTF_LISTS];
    sward_cursor binary;             /* a GLB's chunk */
    SWARD_ARRAY(sward_buffer) files; /* and what has been decompressed */
    sward_lookup unpacked; /* in `files`, by the offset of a member that names a Draco accessor */
    sward_lookup conversions; /* of specular and gloss: the surface map, by all that made it */
    SWARD_ARRAY(uint32_t) renumbering; /* of an accessor's vertices; all 0 between primitives */
    SWARD_ARRAY(sward_gltf_vertices) primitives; /* by the model's */
    SWARD_ARRAY(sward_gltf_instance) instances;
    uint64_t allowance;
    bool failed, has_skipped_lines;
    const sward_model_host *host;
    sward_model *model;
} sward_gltf;

/* Destroy it whether or not this succeeds. */
bool sward_gltf_parse(sward_gltf *g, const char *text, size_t size, sward_error *error);
bool sward_gltf_find_lists(sward_gltf *g);
void sward_gltf_destroy(sward_gltf *g);

/* The cause starts with the path to the value, such as "meshes[2].primitives[0].mode". */
#define SWARD_GLTF_FAIL(g, value, ...) (sward_gltf_blame(g, value, __VA_ARGS__), false)
#define SWARD_GLTF_FAIL_MEMORY(g) SWARD_GLTF_FAIL(g, NULL, "out of memory")
void sward_gltf_blame(sward_gltf *g, sward_gltf_value value, const char *format, ...)
    SWARD_PRINTF(3);

/* Any number of objects may refer to the same bytes, so a small file can ask for any amount of
 * memory or time. Input earns an allowance in bytes, and making or scanning things spends it. */
void sward_gltf_earn(sward_gltf *g, size_t input_size);
bool sward_gltf_spend(sward_gltf *g, sward_gltf_value spender, uint64_t bytes);

/* Spends, and allocates zeroed room. Null is a fault. */
void *sward_gltf_alloc(sward_gltf *g, sward_gltf_value spender, size_t count, size_t item_size);

/* Takes the content into `files` even if it fails, and gives its index or SWARD_NONE. */
uint32_t sward_gltf_add_file(sward_gltf *g, sward_buffer *content);

/* In all of these the object may be null. What is absent gives null, "", or the fallback. */

sward_gltf_value sward_gltf_as(sward_gltf *g, sward_gltf_value value, sward_json_kind kind);
sward_gltf_value sward_gltf_member(sward_gltf *g, sward_gltf_value object, const char *key,
                                   sward_json_kind kind);
sward_gltf_value sward_gltf_object(sward_gltf *g, sward_gltf_value object, const char *key);
sward_gltf_value sward_gltf_extension(sward_gltf *g, sward_gltf_value object, const char *name);

/* The first item of a list. */
sward_gltf_value sward_gltf_first(sward_gltf *g, sward_gltf_value object, const char *key);

const char *sward_gltf_text(sward_gltf *g, sward_gltf_value object, const char *key);
bool sward_gltf_truth(sward_gltf *g, sward_gltf_value object, const char *key);
uint32_t sward_gltf_whole(sward_gltf *g, sward_gltf_value object, const char *key,
                          uint32_t fallback);
float sward_gltf_as_number(sward_gltf *g, sward_gltf_value value, float fallback);
float sward_gltf_number(sward_gltf *g, sward_gltf_value object, const char *key, float fallback);

/* False if the list is absent, and then `numbers` stay as they are. */
bool sward_gltf_numbers(sward_gltf *g, sward_gltf_value object, const char *key, float *numbers,
                        uint32_t count);

bool sward_gltf_is_among(const char *word, const char *const *words);
/* Where a string is in `words`, which end with a null. Any other string is a fault. */
uint32_t sward_gltf_choice(sward_gltf *g, sward_gltf_value object, const char *key,
                           const char *const *words);

/* What an index refers to. */
sward_gltf_item *sward_gltf_as_item(sward_gltf *g, sward_gltf_value index, sward_gltf_list list);
sward_gltf_item *sward_gltf_follow(sward_gltf *g, sward_gltf_value object, const char *key,
                                   sward_gltf_list list);

/* A fault unless the object has this member. */
bool sward_gltf_require(sward_gltf *g, sward_gltf_value object, const char *key);

/* These give strings of the model's. The first is its own name, or else the noun and its index. */
const char *sward_gltf_name(sward_gltf *g, const sward_gltf_item *item, const char *noun);
const char *sward_gltf_extras(sward_gltf *g, sward_gltf_value object);
sward_label sward_gltf_label(sward_gltf *g, const sward_gltf_item *item);

#endif
