/* The chunks that are shown, on the GPU. Neighbours of one level share their buffers, so that they
 * take few draws. */
#ifndef SCENES_VOXEL_BATCHES_H
#define SCENES_VOXEL_BATCHES_H

#include "core/camera3d.h"
#include "gfx/mesh.h"
#include "lib/voxel/view.h"

extern const gfx_layout voxel_layout;

/* One chunk's triangles in a mesh. */
typedef struct batch_span {
    int32_t first, end; /* indices */
    vec3 bounds[2];     /* from the batch's corner */
} batch_span;

/* All that one shader can draw of a batch, or as much as has 16-bit indices. */
typedef struct batch_mesh {
    gfx_mesh mesh;
    sward_piece like; /* its kind and its tiles */
    size_t first_span, span_count;
} batch_mesh;

typedef struct voxel_batch {
    int32_t level;
    sward_cell corner; /* in the world */
    uint64_t key;      /* of its chunks */
    float distance;    /* from the eye, when they were last sorted */
    SWARD_ARRAY(batch_mesh) meshes;
    SWARD_ARRAY(batch_span) spans;
} voxel_batch;

/* Set the first two fields, and zero the rest. */
typedef struct voxel_batches {
    int32_t width_bits; /* a batch is 2 to this power nodes wide */
    bool as_wire;
    SWARD_ARRAY(voxel_batch) list; /* from near to far */

    SWARD_ARRAY(struct batch_member) members;
    SWARD_ARRAY(struct batch_part) parts;
    SWARD_ARRAY(sward_voxel_vertex) vertices;
    SWARD_ARRAY(uint16_t) indices;
} voxel_batches;

/* Makes again each batch whose chunks have changed. They are aligned with `origin`. */
bool voxel_batches_regroup(voxel_batches *batches, const sward_world_view *view,
                           const sward_world_frame *frame, sward_cell origin, problem *why);
void voxel_batches_sort(voxel_batches *batches, const double eye[3]);
void voxel_batches_destroy(voxel_batches *batches);

/* A walk over what is in view of one kind, from near to far. */
typedef struct batch_walk {
    const voxel_batches *batches;
    uint32_t kind;
    camera3d *view;
    size_t next_batch, next_mesh;

    /* The latest step: */
    const batch_mesh *mesh;
    int32_t first, count; /* indices */
    vec3 corner, offset;  /* its batch's: in the world, and from the anchor */
    vec3 bounds[2];       /* from the anchor */
} batch_walk;

/* False at the end. */
bool batch_walk_next(batch_walk *walk);

#endif
