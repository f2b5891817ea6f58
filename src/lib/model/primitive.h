/* Triangles of one material, with an array for each thing that their vertices have. */
#ifndef SWARD_MODEL_PRIMITIVE_H
#define SWARD_MODEL_PRIMITIVE_H

#include <stddef.h>
#include <stdint.h>

#include "lib/base/space.h"

enum { SWARD_UV_SETS = 4 };

typedef enum sward_attribute {
    SWARD_POSITION, /* 3 floats */
    SWARD_NORMAL,   /* 3 */
    SWARD_TANGENT,  /* 4, as in glTF: along +u, and cross(normal, it) times w is up the picture */
    SWARD_COLOUR,   /* 4: linear light, and straight alpha */
    SWARD_UV,       /* 2, with v = 0 at the top; the other sets follow */
    SWARD_ATTRIBUTES = SWARD_UV + SWARD_UV_SETS,
} sward_attribute;

static inline size_t sward_attribute_width(sward_attribute attribute) {
    return attribute <= SWARD_NORMAL ? 3 : attribute < SWARD_UV ? 4 : 2;
}

/* A vertex as a blend of those that its primitive had before it was split or cut. */
typedef struct sward_vertex_origin {
    uint32_t vertices[3]; /* the heaviest first */
    float weights[3];
} sward_vertex_origin;

/* What the ground of a level or a world adds for export. Any array may be null. */
typedef struct sward_ground_data {
    double *world_positions, *exact_uvs; /* for formats that keep doubles, in place of the floats */
    uint8_t *colours;                    /* 4 a vertex: sRGB and alpha */
    uint8_t *material_ids, *material_weights; /* 4 a vertex */
    uint32_t *face_materials;                 /* by triangle, in place of the primitive's */
    bool is_lines;                            /* with two indices each, and perhaps no material */
    bool faces_z;                             /* all of it, so that it needs no normals */
} sward_ground_data;

typedef struct sward_primitive {
    float *attributes[SWARD_ATTRIBUTES]; /* any but the positions may be null */
    uint32_t *indices;                   /* three a triangle, anticlockwise from the front */
    size_t vertex_count, index_count;
    uint32_t material;
    const char *extras;           /* as in model.h */
    sward_vertex_origin *origins; /* by vertex; null unless they are tracked */
    sward_ground_data ground;     /* zeroed in a model that is drawn, copied or changed */
} sward_primitive;

/* The value at a corner, which is a place in `indices`. */
static inline const float *sward_primitive_corner(const sward_primitive *p,
                                                  sward_attribute attribute, size_t corner) {
    return p->attributes[attribute] + p->indices[corner] * sward_attribute_width(attribute);
}

/* Out of the front of a triangle, and twice as long as its area. */
sward_vec3 sward_primitive_facing(const sward_primitive *p, size_t triangle);

/* Those that return a bool or a pointer fail only when memory runs out. */

/* Replaces an attribute with zeros, for the caller to fill in. */
float *sward_primitive_add(sward_primitive *p, sward_attribute attribute);
void sward_primitive_remove(sward_primitive *p, sward_attribute attribute);

/* Sets an attribute from a value for each corner, and splits the vertices whose corners disagree.
 * The triangles keep their order. On failure nothing has changed. */
bool sward_primitive_set_corners(sward_primitive *p, sward_attribute attribute,
                                 const float *values);

/* Cuts a triangle at the point that has these weights, into a piece for each that is not 0. One
 * piece takes its place, and the others go at the end. */
bool sward_primitive_cut(sward_primitive *p, size_t triangle, const double weights[3]);

/* Starts to keep `origins`, unless it does already. No triangle may then be cut twice. */
bool sward_primitive_track_origins(sward_primitive *p);

/* Gives flat normals to one that has none. */
bool sward_primitive_give_normals(sward_primitive *p);

/* `copy` is zeroed on failure. */
bool sward_primitive_copy(const sward_primitive *p, sward_primitive *copy);
void sward_primitive_destroy(sward_primitive *p);

#endif
