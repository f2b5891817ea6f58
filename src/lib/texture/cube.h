/* A sky box, and what is derived from it for lighting. */
#ifndef SWARD_TEXTURE_CUBE_H
#define SWARD_TEXTURE_CUBE_H

#include "lib/base/space.h"
#include "lib/texture/texture.h"

/* Square faces of one size, as GL takes them. Its cube maps are left-handed, so the world's
 * direction (x, y, z) is looked up at (x, y, -z): the +z face is ahead of one who looks along -z,
 * and is not mirrored. Zeroed is none. */
typedef struct sward_cube {
    sward_image faces[SWARD_CUBE_FACES];
} sward_cube;

/* Results are the caller's, and zeroed on failure. Filtering is in linear light. */

/* From a cross that lies down or stands up, a strip of six, or a panorama twice as wide as high. */
bool sward_cube_from_picture(const sward_image *picture, sward_cube *cube, sward_error *error);

/* In place. It comes out opaque. */
bool sward_cube_resize(sward_cube *cube, int32_t side, sward_error *error);

/* By quarter turns clockwise, 0 to 3. */
void sward_cube_turn_face(sward_image *face, int32_t turns);

/* The same for the top and the bottom, after swapping the left and the right if that helps. */
void sward_cube_match_edges(sward_cube *cube);

/* As a half-rough surface reflects it, small, and with no seams even where a GPU clamps faces. */
bool sward_cube_blur(const sward_cube *cube, sward_cube *blurred, sward_error *error);

/* A mirror ball seen from +z, upright, for GL_SPHERE_MAP. */
bool sward_cube_sphere_map(const sward_cube *cube, int32_t side, sward_image *map,
                           sward_error *error);

/* The linear colour of a white matt surface that faces the world's +x, -x, +y, -y, +z and -z. */
void sward_cube_ambient(const sward_cube *cube, sward_vec3 ambient[SWARD_CUBE_FACES]);

void sward_cube_destroy(sward_cube *cube);

#endif
