/* The parts of a scene in Godot 3's text format. Resources come before the nodes that use them. */
#ifndef SWARD_FORMATS_GODOT_TSCN_H
#define SWARD_FORMATS_GODOT_TSCN_H

#include "lib/model/model.h"

/* Zeroed but for `out`. Files and resources go there at once, and the nodes at the end. */
typedef struct sward_tscn {
    sward_buffer *out;
    sward_buffer nodes;
    uint32_t file_count, resource_count;
} sward_tscn;

/* Image n of a model is ExtResource n + 1. A null name is one that nothing uses. */
void sward_tscn_begin(sward_tscn *scene, const char *const *texture_files, size_t count);

/* Frees what the scene holds, whether or not it succeeds. */
bool sward_tscn_end(sward_tscn *scene, sward_error *error);

/* These start a section, and give its id. All files come before the first resource. */
uint32_t sward_tscn_file(sward_tscn *scene, const char *type, const char *name);
uint32_t sward_tscn_resource(sward_tscn *scene, const char *type);

/* The parent is a path from the root, or null for the root itself. */
void sward_tscn_node(sward_tscn *scene, const char *type, const char *name, const char *parent);

/* The same, with "-NUMBER" after a name that siblings may share. */
void sward_tscn_numbered_node(sward_tscn *scene, const char *type, const char *name, size_t number,
                              const char *parent);

/* These go on with a list of numbers, after a comma unless it has just begun. */
void sward_tscn_number(sward_buffer *out, float value);
void sward_tscn_vector(sward_buffer *out, sward_vec3 v);
void sward_tscn_matrix(sward_buffer *out, const sward_transform *transform);

/* A whole line: `name = type(values)`, or with an empty type a plain number. */
void sward_tscn_property(sward_buffer *out, const char *name, const char *type, const float *values,
                         size_t count);
void sward_tscn_transform(sward_buffer *out, const sward_transform *transform);

/* The place in a primitive's indices of Godot's nth: its front faces are clockwise. */
static inline size_t sward_tscn_corner(size_t n) {
    return n - n % 3 + 2 - n % 3;
}

typedef struct sward_tscn_surface {
    const sward_primitive *primitive;
    sward_transform place; /* of its positions alone */
    uint32_t material;     /* a resource, or 0 */
    bool has_padded_texture;
} sward_tscn_surface;

/* Adds one to the ArrayMesh that was just begun. Material ids go in COLOR, and the first two
 * weights in UV, since Godot 3 has no other attributes for them. */
void sward_tscn_add_surface(sward_tscn *scene, uint32_t index, const sward_tscn_surface *surface);

#endif
