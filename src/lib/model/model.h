/* A 3D model, whatever file it came from, and the mesh that every export fills for the writers:
 * right-handed, with y up. What refers to another part
 * does so by index, or with SWARD_NONE to nothing. Strings are in the model's pool, or static. A
 * name may hold any bytes. `extras` are glTF's: a JSON value, or null. */
#ifndef SWARD_MODEL_MODEL_H
#define SWARD_MODEL_MODEL_H

#include "lib/base/alloc.h"
#include "lib/base/buffer.h"
#include "lib/base/limits.h"
#include "lib/base/lookup.h"
#include "lib/base/name.h"
#include "lib/base/scalar.h"
#include "lib/model/losses.h"
#include "lib/model/material.h"
#include "lib/model/primitive.h"
#include "lib/texture/image.h"

/* A run of primitives. Its triangles count on through them. */
typedef struct sward_mesh {
    const char *name;
    uint32_t first, count;
    const char *extras;
} sward_mesh;

/* A parent comes before its children. Each node with a mesh is an instance of it. */
typedef struct sward_model_node {
    const char *name;
    uint32_t parent, mesh;
    sward_transform local;
    sward_transform world; /* sward_model_finish() works it out */
    const char *extras;
} sward_model_node;

/* Cameras and lights face along their node's -z, with its y up. */
typedef struct sward_camera {
    const char *name;
    uint32_t node;
    float fov;         /* vertical, in radians; 0 if it is orthographic */
    float half_height; /* of an orthographic view */
    float half_width;  /* the same; 0 if the file leaves it to the frame */
    float near, far;   /* the second is 0 if it has no end */
    float aspect;      /* of a perspective view: width over height, or likewise 0 */
    const char *extras, *lens_extras;
} sward_camera;

typedef enum sward_light_kind { SWARD_SUN, SWARD_LAMP, SWARD_SPOT } sward_light_kind;

typedef struct sward_light {
    const char *name;
    uint32_t node;
    sward_light_kind kind;
    float colour[3];
    float strength;     /* formats disagree on the unit, so only the ratios in one model count */
    float inner, outer; /* a spot's cone: radians from its axis */
    float range;        /* 0 if it has no end */
    const char *extras, *cone_extras;
} sward_light;

enum { SWARD_IMAGE_SOURCES = 2 };

typedef struct sward_model_image {
    const char *name;  /* of a side file, as the model's file has it */
    sward_label label; /* a name here is one that the model gives it besides */
    sward_image pixels;
    sward_buffer file; /* what they were decoded from; empty if they were made */
    bool is_missing;   /* so the pixels are a checker */
    bool is_adapted;   /* the pixels differ from the file's texels, to suit their purpose */
    uint32_t serial;   /* its index until any image was dropped */

    const sward_buffer *png; /* of the pixels as they are, if a writer's caller has one ready */
    /* The side files that the pixels came from, as the host found them. Null where there are fewer.
     */
    const char *sources[SWARD_IMAGE_SOURCES];
    uint32_t
        last_mark; /* names the damage marks that the pixels have and `file` lacks; 0 for none */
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
    uint32_t images_made;

    const char *path; /* of its file, or null */
    /* Files that it took from and that no image stands for, such as materials from another folder.
     */
    SWARD_ARRAY(const char *) sources;
    const char *copyright, *extras, *asset_extras; /* any may be null */
    sward_label scene;
    sward_losses left_out; /* by its reader */
    sward_string_pool strings;
    bool is_derived;

    /* Over all instances, in the world. sward_model_finish() works them out. */
    sward_bounds bounds;
    size_t triangle_count;
} sward_model;

/* Every maker of a model ends with this. It gives a primitive with no material a plain one, and
 * refuses an index past the vertices, a number that is not finite, and too many triangles. A null
 * name becomes an empty one. */
bool sward_model_finish(sward_model *model, sward_error *error);

/* As sward_pool_add(). sward_model_finish() reports a failure. */
static inline const char *sward_model_string(sward_model *model, const char *text) {
    return sward_pool_add(&model->strings, text);
}

/* sward_model_finish() reports a failure. */
void sward_model_add_source(sward_model *model, const char *file);

/* Adds a mesh of one primitive, which it takes even if it fails, and gives its index or
 * SWARD_NONE. */
uint32_t sward_model_add_mesh(sward_model *model, const char *name, sward_primitive *primitive);

/* For a model that goes straight to a writer: makes this the parent of all the other nodes. False
 * when memory runs out. */
bool sward_model_add_root(sward_model *model, sward_model_node root);

/* Takes the image even if it fails, and gives its index or SWARD_NONE. One with no pixels, or whose
 * file failed, is one that lacked memory; but for a writer, a size and a file will do. */
uint32_t sward_model_add_image(sward_model *model, sward_model_image *image);

/* SWARD_NONE if there is none of that name. */
uint32_t sward_model_find_image(const sward_model *model, const char *name);

/* False when memory runs out. */
bool sward_model_drop_unused_images(sward_model *model);

/* Sets the flag of each image that a material has a map of. */
void sward_model_mark_used_images(const sward_model *model, bool *is_used);

/* Whether it, or any part of it, has some. */
bool sward_model_has_extras(const sward_model *model);

/* Whether the pixels are only a checker, which nobody has marked. */
static inline bool sward_image_is_stand_in(const sward_model_image *image) {
    return image->is_missing && !image->last_mark;
}

/* A copy that shares the array of images and the strings, so `model` must outlive it. */
bool sward_model_derive(const sward_model *model, sward_model *derived, sward_error *error);

void sward_model_destroy(sward_model *model);

#endif
