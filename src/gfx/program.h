/* A linked shader, and its uniforms by name. */
#ifndef GFX_PROGRAM_H
#define GFX_PROGRAM_H

#include "gfx/source.h"
#include "gfx/texture.h"

typedef struct gfx_uniform {
    char name[64];
    int32_t location, texture_unit;
    uint32_t type;
} gfx_uniform;

/* Zeroed is no program. */
typedef struct gfx_program {
    uint32_t name;
    gfx_uniform *uniforms; /* those that the compiler kept */
    size_t uniform_count;
} gfx_program;

/* `es` is the dialect, at most the device's. `defines` is whole lines. Zeroed on failure. */
bool gfx_program_build(const gfx_source *source, int32_t es, const char *defines,
                       gfx_program *program, problem *why);
void gfx_program_destroy(gfx_program *program);

void gfx_program_use(const gfx_program *program);

/* These act on the program in use. A name that it lacks is ignored, since a shader being tweaked
 * may drop any uniform; values are converted to the uniform's type, and padded with zeros. */
void gfx_set_floats(const gfx_program *program, const char *name, const float *values,
                    size_t count);
void gfx_set_texture(const gfx_program *program, const char *name, const gfx_texture *texture);

/* It then reads black, and not whatever its unit last held. */
void gfx_unset_texture(const gfx_program *program, const char *name);

/* For what has been drawn into a target, which each reader may sample in its own way. */
void gfx_set_drawn_texture(const gfx_program *program, const char *name, const gfx_texture *texture,
                           gfx_sampling sampling);

/* Of floats or of vec3s, by the name of its first element. There are 3 * `count` values. */
void gfx_set_array(const gfx_program *program, const char *name, const float *values,
                   int32_t count);

typedef enum gfx_sampler_kind { GFX_UNREAD, GFX_FLAT, GFX_CUBE } gfx_sampler_kind;

gfx_sampler_kind gfx_program_sampler(const gfx_program *program, const char *name);

#define GFX_SET(program, name, ...)                             \
    gfx_set_floats(program, name, (const float[]){__VA_ARGS__}, \
                   sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

#endif
