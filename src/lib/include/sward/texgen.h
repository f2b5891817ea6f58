/* Generated texture coordinates: desktop GL's glTexGen, which OpenGL ES lacks, and more. They have
 * GL's sense, with t = 0 at the bottom of the picture. shaders/lib/texgen.glsl is their twin. */
#ifndef SWARD_TEXGEN_H
#define SWARD_TEXGEN_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How coordinates come from a position or a normal. */
typedef enum sward_texgen_mode {
    SWARD_TEXGEN_OBJECT,      /* GL_OBJECT_LINEAR */
    SWARD_TEXGEN_EYE,         /* GL_EYE_LINEAR, with the planes in eye space */
    SWARD_TEXGEN_SPHERE,      /* GL_SPHERE_MAP */
    SWARD_TEXGEN_REFLECTION,  /* GL_REFLECTION_MAP */
    SWARD_TEXGEN_NORMAL,      /* GL_NORMAL_MAP */
    SWARD_TEXGEN_CYLINDRICAL, /* s goes round y, from 0 to 1 and 0.5 at +z; t is y + 0.5 */
    SWARD_TEXGEN_SPHERICAL,   /* the same s; t goes from 0 at -y to 1 at +y */
    SWARD_TEXGEN_PROJECTOR,   /* clip space, moved so that s/q and t/q go from 0 to 1 */
    SWARD_TEXGEN_TRIPLANAR    /* along whichever axis the normal is nearest to */
} sward_texgen_mode;

/* Start from sward_texgen_defaults(), since later versions may add fields at the end. */
typedef struct sward_texgen {
    sward_texgen_mode mode;
    float planes[4][4]; /* of s, t, r and q, for the two linear modes */
    /* Column by column, from the object to where the mode works: eye space, the frame of a wrap,
     * the projector's clip space, or repeats of a triplanar tile. Object-linear ignores it. Normals
     * go through its inverse transpose and are then made unit, as with GL_NORMALIZE. */
    float matrix[16];
} sward_texgen;

/* Planes that give x, y, 0 and 1, and the identity. */
sward_texgen sward_texgen_defaults(sward_texgen_mode mode);

/* Gives s, t, r and q for each of `count` vertices, and stores the first `components` of them,
 * at most 4. A position or a normal is three floats. Strides count bytes, and need no alignment;
 * unlike in GL, 0 gives every vertex the same value. Only the sphere, reflection, normal and
 * triplanar modes read `normals`, which may otherwise be null. Neither this nor reboxing allocates
 * or can fail: they assert on too many components, and this on normals that it lacks. */
void sward_texgen_apply(const sward_texgen *texgen, size_t count, const float *positions,
                        size_t position_stride, const float *normals, size_t normal_stride,
                        float *coordinates, size_t stride, size_t components);

/* Maps each of the `components`, at most 4, from its own bounds onto low[i] to high[i], in place.
 * A component that does not vary goes to the middle. A value that is not finite is left alone. */
void sward_texgen_rebox(float *coordinates, size_t count, size_t stride, size_t components,
                        const float *low, const float *high);

#ifdef __cplusplus
}
#endif
#endif
