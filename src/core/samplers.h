/* The textures of the samplers that shaders declare for themselves. */
#ifndef CORE_SAMPLERS_H
#define CORE_SAMPLERS_H

#include "core/context.h"
#include "core/resource.h"

/* One sampler of one shader. They are a list, which a scene owns. */
typedef struct sampler_image {
    resource resource;    /* first, so that a job can find the rest */
    const shader *shader; /* null while it is spare */
    char name[64];
    gfx_texture texture;
    int32_t width, height; /* of the file's image */
    sampler_hint wanted;   /* with the file that is to be read */
    bool is_wanted;
    struct sampler_image *next;
} sampler_image;

/* Has jobs read those of the shaders that are for any of these scenes. The resources join the
 * scene's. With nothing changed it allocates nothing. */
void samplers_update(sampler_image **list, uint32_t scenes, struct scene *s, context *c);

/* Null if it has no texture. */
const sampler_image *samplers_find(const sampler_image *list, const shader *s, const char *name);

/* To the program in use, each with its size as NAMEResolution. */
void samplers_bind(const sampler_image *list, const shader *s, const gfx_program *program);

/* The hint's, with the default for an image or for a buffer where it says nothing. */
gfx_sampling sampler_sampling(const sampler_hint *hint, bool is_image);

/* The first deletes the textures. The second is for once their resources have been destroyed. */
void samplers_release(sampler_image *list);
void samplers_destroy(sampler_image *list);

#endif
