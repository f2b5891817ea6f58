/* A cube map's pictures: a sky box of the user's, or the stock one. */
#ifndef CORE_SKY_FILE_H
#define CORE_SKY_FILE_H

#include "core/workspace.h"
#include "lib/texture/cube.h"

/* `file` is one picture, a cube in a PVR or KTX, a folder of six, or any one of six; or null for
 * the stock sky. The faces are a power of two a side, at most
 * `largest`. `cube` is zeroed on failure. */
bool sky_file_load(workspace *ws, const char *file, int32_t largest, sward_cube *cube,
                   problem *why);

#endif
