/* A 3D model, whatever file it came from: right-handed, with y up. What refers to another part
 * does so by index, or with SWARD_NONE to nothing. */
#ifndef SWARD_MODEL_MODEL_H
#define SWARD_MODEL_MODEL_H

#include "lib/base/alloc.h"
#include "lib/base/buffer.h"
#include "lib/base/limits.h"
#include "lib/base/lookup.h"
#include "lib/base/scalar.h"
#include "lib/model/material.h"
#include "lib/model/primitive.h"
#include "lib/texture/image.h"

/* A run of primitives. Its triangles count on through them. */
typedef struct sward_mesh {
    sward_name name;
    uint32_t first, count;
} sward_mesh;

/* A parent comes before its children. Each node with a mesh is an instance of it. */
typedef struct sward_model_node {
    sward_name name;
    uint32_t parent, mesh;
    sward_transform local;
    sward_transform world; /* sward_model_finish() works it out */
} sward_model_node;

/* Cameras and lights face along their node's -z, with its y up. */
typedef struct sward_camera {
    sward_name name;
    uint32_t node;
    float fov;         /* vertical, in radians; 0 if it is orthographic */
    float half_height; /* of an orthographic view */
    float near, far;   /* the second is 0 if it has no end */
} sward_camera;

typedef enum sward_light_kind { SWARD_SUN, SWARD_LAMP, SWARD_SPOT } sward_light_kind;

typedef struct sward_light {
    sward_name name;
    uint32_t node;
    sward_light_kind kind;
    float colour[3];
    float strength;     /* formats disagree on the unit, so only the ratios in one model count */
    float inner, outer; /* a spot's cone: radians from its axis */
} sward_light;

typedef struct sward_model_image {
    char name[512]; /* as the model's file has it */
    sward_image pixels;
    sward_buffer file; /* what they were decoded from; empty if they were made or changed */
    bool is_missing;   /* so the pixels are a checker */
} sward_model_image;

/* Zeroed is empty. It owns all that its arrays hold, unless it is a derived one. */
typedef struct sward_model {
    SWARD_ARRAY(sward_model_node) nodes;
    SWARD_ARRAY(sward_mesh) meshes;
    SWARD_ARRAY(sward_primitive) primitives;
    SWARD_ARRAY(sward_model_material) materials;
    SWARD_ARRAY(sward_model_image) images;
    SWARD_ARRAY(sward_camera) cameras;
    SWARD_ARRAY(sward_light) lights;
    sward_lookup image_names; /* the first image with each */
    uint64_t pixel_count;     /* of the images, with any that were dropped */
    bool borrows_images;

    /* Over all instances, in the world. sward_model_finish() works them out. */
    sward_bounds bounds;
    size_t triangle_count;
} sward_model;

/* Every maker of a model ends with this. It gives a primitive with no material a plain one, and
 * refuses an index past the vertices, a number that is not finite, and too many triangles. */
bool sward_model_finish(sward_model *model, sward_error *error);

/* Adds a mesh of one primitive, which it takes even if it fails, and gives its index or
 * SWARD_NONE. */
uint32_t sward_model_add_mesh(sward_model *model, const char *name, sward_primitive *primitive);

/* Takes the image even if it fails, and gives its index or SWARD_NONE. One with no pixels, or whose
 * file failed, is one that lacked memory. */
uint32_t sward_model_add_image(sward_model *model, sward_model_image *image);

/* SWARD_NONE if there is none of that name. */
uint32_t sward_model_find_image(const sward_model *model, const char *name);

/* False when memory runs out. */
bool sward_model_drop_unused_images(sward_model *model);

/* A copy that shares the array of images, so `model` must outlive it. */
bool sward_model_derive(const sward_model *model, sward_model *derived, sward_error *error);

void sward_model_destroy(sward_model *model);

#endif
