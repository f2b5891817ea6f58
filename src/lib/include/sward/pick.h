/* Casts rays at triangle meshes, and at scenes of instances of them. A hit gives the triangle, its
 * barycentrics, the UV and the texel, and a ray passes through texels that are clear.
 *
 * No ray slips between two triangles of a mesh that share an edge or a vertex, by position. The
 * same input gives the same hits, bit for bit, on every processor. Any number of threads may cast
 * at once, while none changes what they cast at. */
#ifndef SWARD_PICK_H
#define SWARD_PICK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sward/error.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The points at origin + direction * distance, from `min_distance` to `max_distance` inclusive. So
 * distances count in lengths of `direction`, which need not be 1. A ray with a NaN in it, an
 * infinite origin or direction, or a direction of zero, hits nothing. */
typedef struct sward_ray {
    float origin[3], direction[3];
    float min_distance, max_distance; /* 0 and INFINITY for all that is ahead */
} sward_ray;

/* Triangles, as they lie in your vertex and index buffers. Start from zeros. Strides count bytes
 * and need no alignment; as in GL, 0 means tightly packed. Every number must be finite. */
typedef struct sward_pick_geometry {
    const float *positions; /* x, y and z for each vertex */
    size_t position_stride;
    const float *uvs; /* u and v for each vertex, with v = 0 at the image's first row; or null */
    size_t uv_stride;
    size_t vertex_count;
    /* Three for each triangle, anticlockwise from the front. Give one of the two arrays, or neither
     * and a count of 0, and then each three vertices are a triangle. */
    const uint16_t *indices16;
    const uint32_t *indices32;
    size_t index_count;
} sward_pick_geometry;

/* As GL_REPEAT, GL_CLAMP_TO_EDGE and GL_MIRRORED_REPEAT. */
typedef enum sward_wrap_mode {
    SWARD_WRAP_REPEAT,
    SWARD_WRAP_CLAMP,
    SWARD_WRAP_MIRROR
} sward_wrap_mode;

/* An image of yours, and how it wraps. */
typedef struct sward_pick_texture {
    const uint8_t *pixels;   /* RGBA, a byte each; null for no texture */
    int32_t width, height;   /* 1 to 32768 */
    size_t stride;           /* bytes from one row to the next; 0 for 4 * width */
    sward_wrap_mode wrap[2]; /* along u and along v */
} sward_pick_texture;

/* Which side of a triangle rays pass through. */
typedef enum sward_pick_cull {
    SWARD_PICK_CULL_NONE,
    SWARD_PICK_CULL_BACK,
    SWARD_PICK_CULL_FRONT
} sward_pick_cull;

/* Start from sward_pick_material_defaults(), since later versions may add fields at the end. */
typedef struct sward_pick_material {
    /* The pixels are not copied: keep them while the mesh has this material. You may paint on them
     * between casts. A mesh with a texture must have UVs. */
    sward_pick_texture texture;
    float uv_transform[2][3]; /* the new u and the new v, each from the mesh's u, its v and 1 */
    float alpha_cutoff;       /* a ray passes a texel whose alpha / 255 is less; 0 for opaque */
    sward_pick_cull cull;
} sward_pick_material;

/* Where a ray meets a triangle. What does not apply is zero. */
typedef struct sward_pick_hit {
    uint32_t instance, id; /* in a scene: the instance's index, and the `id` that you gave it */
    uint32_t triangle;     /* its corners are at 3 * triangle in the indices */
    float distance;
    float barycentrics[3]; /* the weights of its three corners, which sum to 1 */
    float position[3];     /* in the ray's space */
    float normal[3];       /* likewise: of length 1, out of the triangle's front */
    float uv[2];           /* after the material's transform, and before wrapping */
    int32_t texel[2];      /* the column and the row, after wrapping */
    uint8_t rgba[4];       /* of that texel */
    bool is_front;         /* the ray meets the front. A mirroring matrix keeps the same front. */
    bool has_uv, has_texel;
} sward_pick_hit;

/* Your own test, after culling and alpha. It sees each triangle of each instance at most once, in
 * no particular order, and may be shown hits that a nearer one then beats. */
typedef struct sward_pick_filter {
    bool (*accepts)(void *user, const sward_pick_hit *hit); /* false lets the ray go on */
    void *user;
} sward_pick_filter;

/* A list that casts fill. Start from zeros, and use it again to spare allocations. */
typedef struct sward_pick_hits {
    sward_pick_hit *hits;
    size_t count, capacity;
} sward_pick_hits;

/* Triangles of one material, with their bounding volume hierarchy. */
typedef struct sward_pick_mesh sward_pick_mesh;

/* A mesh, placed in a scene. */
typedef struct sward_pick_instance {
    /* Not copied: keep it while a scene holds it. Null leaves the place empty. */
    const sward_pick_mesh *mesh;
    /* From the mesh to the scene, column by column as in GL. It must be finite, with a last row of
     * 0, 0, 0, 1. It may mirror, and may flatten the mesh, though then every triangle is tried. One
     * that scales it to a line or a point hides it. */
    float matrix[16];
    uint32_t id; /* yours, such as an entity's number; give the parts of one object the same */
} sward_pick_instance;

/* Instances, with a hierarchy over them. */
typedef struct sward_pick_scene sward_pick_scene;

/* No texture, the mesh's own UVs, a cutoff of 0.5, and no culling. */
sward_pick_material sward_pick_material_defaults(void);

/* Copies what it needs of `geometry`, which may have no triangles, or up to 2^27. A null `material`
 * is the defaults. `*mesh` is null on failure; the caller owns it. */
bool sward_pick_mesh_create(const sward_pick_geometry *geometry,
                            const sward_pick_material *material, sward_pick_mesh **mesh,
                            sward_error *error);

/* A null `material` is the defaults. On failure the mesh is as it was. */
bool sward_pick_mesh_set_material(sward_pick_mesh *mesh, const sward_pick_material *material,
                                  sward_error *error);

/* Moves the vertices, and keeps the triangles and the shape of the hierarchy: hits are those of a
 * new mesh, but rays slow down if neighbours drift far apart. `vertex_count` must be the mesh's,
 * and `stride` is as `position_stride`. It allocates nothing, and on failure the mesh is as it
 * was. Call sward_pick_scene_refit() on each scene that holds the mesh before casting at that. */
bool sward_pick_mesh_refit(sward_pick_mesh *mesh, const float *positions, size_t stride,
                           size_t vertex_count, sward_error *error);

/* Whether the ray hits, and if so the nearest `hit`, which is otherwise left alone. Of two as near,
 * it is the earlier triangle. `filter` may be null, here and below. It allocates nothing. */
bool sward_pick_mesh_nearest(const sward_pick_mesh *mesh, const sward_ray *ray,
                             const sward_pick_filter *filter, sward_pick_hit *hit);

/* Only whether the ray hits, which is quicker: for shadows and lines of sight. */
bool sward_pick_mesh_any(const sward_pick_mesh *mesh, const sward_ray *ray,
                         const sward_pick_filter *filter);

/* Replaces `hits` with every hit, in order of distance and then of triangle. A ray through an edge
 * or a corner is listed once, not for each triangle there. It fails only when memory runs out, and
 * then the list is empty. */
bool sward_pick_mesh_all(const sward_pick_mesh *mesh, const sward_ray *ray,
                         const sward_pick_filter *filter, sward_pick_hits *hits,
                         sward_error *error);

/* Safe on null. */
void sward_pick_mesh_destroy(sward_pick_mesh *mesh);

/* The identity matrix and an `id` of 0. `mesh` may be null. */
sward_pick_instance sward_pick_instance_defaults(const sward_pick_mesh *mesh);

/* Copies `count` instances, which may be none, or up to 2^27. `*scene` is null on failure; the
 * caller owns it. */
bool sward_pick_scene_create(const sward_pick_instance *instances, size_t count,
                             sward_pick_scene **scene, sward_error *error);

/* Moves, replaces or empties the instance at `index`, at once, in a time that grows with the
 * logarithm of their count. It allocates nothing, and on failure the scene is as it was. When most
 * instances are far from where they began, a new scene is quicker to cast at. */
bool sward_pick_scene_set(sward_pick_scene *scene, size_t index,
                          const sward_pick_instance *instance, sward_error *error);

/* Catches up with meshes that were refitted. It allocates nothing. */
void sward_pick_scene_refit(sward_pick_scene *scene);

/* As for a mesh. Of two instances as near, the later wins, as when drawn with GL_LEQUAL. */
bool sward_pick_scene_nearest(const sward_pick_scene *scene, const sward_ray *ray,
                              const sward_pick_filter *filter, sward_pick_hit *hit);

/* As for a mesh. */
bool sward_pick_scene_any(const sward_pick_scene *scene, const sward_ray *ray,
                          const sward_pick_filter *filter);

/* As for a mesh, in order of distance, instance and triangle. A ray through a seam between
 * instances with the same `id` is listed once too. */
bool sward_pick_scene_all(const sward_pick_scene *scene, const sward_ray *ray,
                          const sward_pick_filter *filter, sward_pick_hits *hits,
                          sward_error *error);

/* Leaves its meshes alone. Safe on null. */
void sward_pick_scene_destroy(sward_pick_scene *scene);

/* Frees the array and zeroes `hits`. Safe on a zeroed one. */
void sward_pick_hits_destroy(sward_pick_hits *hits);

/* The four bytes that GL_NEAREST would read at `uv`, such as a hit's, in any image: a mask of
 * regions, say. Their column and row go in `texel`, which may be null. A coordinate that is not
 * finite counts as 0. Null if the texture has no pixels, or is not valid. */
const uint8_t *sward_pick_texel(const sward_pick_texture *texture, const float uv[2],
                                int32_t texel[2]);

#ifdef __cplusplus
}
#endif
#endif
