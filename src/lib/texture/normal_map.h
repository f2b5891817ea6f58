/* Normal maps as OpenGL has them: red points right, green to the top row, and blue out. */
#ifndef SWARD_TEXTURE_NORMAL_MAP_H
#define SWARD_TEXTURE_NORMAL_MAP_H

#include "lib/texture/image.h"

/* The normals of a repeating tile whose alpha is its height. `relief` is the rise from alpha 0 to
 * 255, in widths of the tile. Steep slopes are eased, and level ground is exactly (128, 128, 255).
 */
bool sward_normal_map_from_alpha(const sward_image *tile, float relief, sward_image *normals,
                                 sward_error *error);

/* Whether it is grey all over, which a normal map never is. */
bool sward_is_height_map(const sward_image *image);

/* Whether nearly all its texels are unit vectors that face out, about the straight one on the
 * whole. */
bool sward_is_normal_map(const sward_image *image);

/* As above, from a grey picture, at a relief that suits most. */
bool sward_normal_map_from_grey(const sward_image *heights, sward_image *normals,
                                sward_error *error);

/* Works out blue from red and green, for a map that was stored without it. */
void sward_normal_map_restore_blue(sward_image *normals);

/* Turns DirectX's convention into OpenGL's, or back. Level ground stays exactly level. */
void sward_normal_map_flip_green(sward_image *normals);

#endif
