/* glTF's node tree, as the first keys of the first animation leave it. */
#ifndef SWARD_FORMATS_MODEL_GLTF_NODES_H
#define SWARD_FORMATS_MODEL_GLTF_NODES_H

#include "lib/formats/model/gltf/pose.h"

typedef enum sward_gltf_channel {
    SWARD_GLTF_TRANSLATION,
    SWARD_GLTF_ROTATION,
    SWARD_GLTF_SCALE,
    SWARD_GLTF_WEIGHTS,
    SWARD_GLTF_CHANNELS,
} sward_gltf_channel;

typedef struct sward_gltf_node {
    uint32_t parent;
    bool is_shown;
    sward_gltf_value samplers[SWARD_GLTF_CHANNELS]; /* null where it is not animated */
    sward_transform local, world;
} sward_gltf_node;

/* All of the file's, since a joint need not be in the scene. */
typedef struct sward_gltf_nodes {
    sward_gltf_node *items; /* as the file numbers them */
    uint32_t *order;        /* a parent comes before its children */
    uint32_t count;
} sward_gltf_nodes;

/* The default scene, or else the first, or else null. */
const sward_gltf_item *sward_gltf_shown_scene(sward_gltf *g);

/* Free both arrays whether or not this succeeds. */
bool sward_gltf_read_nodes(sward_gltf *g, sward_gltf_nodes *nodes);

/* These fill in a pose, whose arrays the caller frees. */

/* Those that a node or a mesh lists, unless `sampler` animates them. It may be null. */
void sward_gltf_read_weights(sward_gltf *g, sward_gltf_value json, sward_gltf_value sampler,
                             sward_gltf_pose *pose);

/* `to_mesh` is from the world to the space that the posed vertices are to be in. */
void sward_gltf_read_joints(sward_gltf *g, const sward_gltf_nodes *nodes, sward_gltf_value skin,
                            const sward_transform *to_mesh, sward_gltf_pose *pose);

#endif
