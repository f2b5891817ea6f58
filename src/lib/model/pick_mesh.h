/* What a sward_pick_mesh is made of, and the search of one, which a scene makes for an instance. */
#ifndef SWARD_MODEL_PICK_MESH_H
#define SWARD_MODEL_PICK_MESH_H

#include "lib/model/bvh_cast.h"

struct sward_pick_mesh {
    sward_bvh bvh; /* of sward_bvh_triangles */
    sward_bvh_caster caster;
    sward_pick_material material;
    size_t vertex_count;
    uint32_t *indices; /* three a triangle */
    float *uvs;        /* two a vertex, or null */
};

typedef enum sward_pick_goal { SWARD_PICK_NEAREST, SWARD_PICK_ANY, SWARD_PICK_ALL } sward_pick_goal;

typedef struct sward_pick_query {
    sward_pick_goal goal;
    const sward_ray *ray;            /* as the caller gave it */
    const sward_pick_filter *filter; /* may be null */
    sward_pick_hit *nearest;         /* for that goal */
    sward_pick_hits *all;            /* likewise */
    bool lacks_memory;

    /* What is being searched. */
    const sward_pick_mesh *mesh;
    uint32_t instance, id;
    const sward_transform *for_normals; /* from its tree to the caller's space, or null */
} sward_pick_query;

/* Casts a ray, in the tree's space, at the mesh's triangles or some of them. Gives whether it found
 * the nearest or any. Those for a list go in that, and never count as found. A hit at the very
 * end of the ray counts only if its triangle is before `rival`. */
bool sward_pick_search(sward_pick_query *q, const sward_bvh *bvh, const sward_ray *ray,
                       uint32_t rival);

/* Sorts the list, and drops repeats. */
bool sward_pick_finish_list(const sward_pick_query *q, sward_error *error);

#endif
