/* What the parts of the POD reader share. Each fails through the file. */
#ifndef SWARD_FORMATS_MODEL_POD_READER_H
#define SWARD_FORMATS_MODEL_POD_READER_H

#include "lib/formats/model/model_host.h"
#include "lib/formats/model/pod/element.h"

typedef struct pod_list {
    pod_element *items;
    uint32_t count;
} pod_list;

typedef struct pod_reader {
    pod_file file;
    const sward_model_host *host;
    sward_model *model;
    pod_list cameras, lights, meshes, nodes, textures, materials;
    bool v_is_down;         /* where no texture says otherwise, v = 0 is the top */
    bool *materials_flip_v; /* whether the meshes of each have v = 0 at the bottom */
    uint32_t *node_places;  /* where each of the file's nodes is in the model */
    bool *nodes_have_children;
} pod_reader;

/* As linear light. It leaves `rgb` alone if the child is absent. */
void sward_pod_read_colour(pod_file *file, const pod_element *parent, pod_tag tag, float rgb[3]);

/* The model's materials are the file's, in order. */
bool sward_pod_read_materials(pod_reader *r);

/* Parents first, with their world transforms and no meshes. */
bool sward_pod_read_nodes(pod_reader *r);

/* Which of `list` a node stands for, or SWARD_NONE if the file fails. `kind` is for the message. */
uint32_t sward_pod_read_object(pod_reader *r, uint32_t node, const pod_list *list,
                               const char *kind);

/* Their nodes come after the mesh nodes. */
bool sward_pod_read_lights_and_cameras(pod_reader *r, uint32_t mesh_node_count);

/* It is zeroed if it fails or has no triangles. Its material is left to the caller. */
bool sward_pod_read_mesh(pod_file *file, const pod_element *mesh, bool flips_v, sward_primitive *p);

#endif
