/* A binary glTF 2.0 file in the making: its lists of objects, and the bytes that they refer to. */
#ifndef SWARD_FORMATS_MODEL_GLTF_CONTAINER_H
#define SWARD_FORMATS_MODEL_GLTF_CONTAINER_H

#include <stdint.h>

#include "lib/formats/model/mesh_codecs.h"

typedef enum sward_glb_list {
    SWARD_GLB_NODES,
    SWARD_GLB_MESHES,
    SWARD_GLB_MATERIALS,
    SWARD_GLB_TEXTURES,
    SWARD_GLB_SAMPLERS,
    SWARD_GLB_IMAGES,
    SWARD_GLB_ACCESSORS,
    SWARD_GLB_VIEWS,
    SWARD_GLB_CAMERAS,
    SWARD_GLB_LIGHTS,
    SWARD_GLB_ROOTS, /* the indices of the scene's nodes */
    SWARD_GLB_LISTS,
} sward_glb_list;

/* An accessor's components. Fractions are whole numbers that stand for 0 to 1. */
typedef enum sward_glb_component {
    SWARD_GLB_UINT8,
    SWARD_GLB_UINT16,
    SWARD_GLB_UINT32,
    SWARD_GLB_FRACTION8,
    SWARD_GLB_FRACTION16,
    SWARD_GLB_FLOAT,
} sward_glb_component;

/* Zeroed is empty. Running out of memory is reported by sward_glb_pack(). */
typedef struct sward_glb {
    sward_buffer lists[SWARD_GLB_LISTS]; /* JSON, without the brackets */
    size_t counts[SWARD_GLB_LISTS];
    sward_buffer bytes;
    sward_buffer asset, scene; /* more members for these objects */
    size_t view_start;         /* of the bytes that no view has yet */

    /* With this, accessors are packed as EXT_meshopt_compression, and their indices are triangles.
     */
    sward_meshopt_encoder *compress;
    size_t unpacked_size; /* of all those, which is that of a second buffer with no data */
} sward_glb;

/* Counts one more object in the list, and gives the text that it is to be appended to. */
sward_buffer *sward_glb_next(sward_glb *glb, sward_glb_list list);

/* The same, and opens the object with its name. The caller closes it. */
sward_buffer *sward_glb_next_named(sward_glb *glb, sward_glb_list list, const char *name);

/* These append a member to an open object. */
void sward_glb_number(sward_buffer *out, const char *key, float value);
void sward_glb_numbers(sward_buffer *out, const char *key, const float *values, size_t count);

void sward_glb_text(sward_buffer *out, const char *key, const char *text); /* unless null */
void sward_glb_extras(sward_buffer *out, const char *json);                /* the same */

/* These append little-endian bytes. `size` is 2 or 4. */
void sward_glb_add_whole(sward_glb *glb, uint32_t value, size_t size);
void sward_glb_add_float(sward_glb *glb, float value);

/* As four SWARD_GLB_FRACTION16, in linear light. */
void sward_glb_add_colour(sward_glb *glb, const uint8_t srgb[3], uint8_t alpha);

/* Makes a buffer view of the bytes added since the last, and gives its index. `target` may be 0. */
size_t sward_glb_end_view(sward_glb *glb, int32_t target);

/* The same, but it gives the view's object, for the caller to add to and close. */
sward_buffer *sward_glb_open_view(sward_glb *glb);
/* As the first, for an accessor of `count` items of `width` components. Single whole numbers are
 * indices. `bounds` is null, or for positions the least x, y and z and then the greatest. */
size_t sward_glb_end_accessor(sward_glb *glb, sward_glb_component component, size_t width,
                              size_t count, const double bounds[6]);

/* Appends the file to `out`. `members` is any more JSON for the top object, each after a comma. */
bool sward_glb_pack(const sward_glb *glb, const char *members, sward_buffer *out,
                    sward_error *error);
/* The same for a caller with an asset and scenes of its own. `json` is the top object, left open.
 */
bool sward_glb_pack_onto(const sward_glb *glb, sward_buffer *json, sward_buffer *out,
                         sward_error *error);
/* Adds a chunk to a whole file. `content` gains its padding. */
void sward_glb_add_chunk(sward_buffer *file, const char type[4], sward_buffer *content);

void sward_glb_destroy(sward_glb *glb);

#endif
