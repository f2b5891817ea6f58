/* The voxel scene's camera: its home, what it sees of a world, and the detail that this needs. */
#ifndef SCENES_VOXEL_CAMERA_H
#define SCENES_VOXEL_CAMERA_H

#include "core/camera3d.h"
#include "lib/voxel/world.h"

/* Zeroed is none. */
typedef struct voxel_home {
    enum { HOME_ON_BOX, HOME_ON_ISLAND, HOME_ON_LAND } kind;
    vec3 points[2]; /* the box's corners, or on land the eye and its target */
    uint64_t land;  /* which, if it is generated */
} voxel_home;

voxel_home voxel_home_of(const sward_world *world, bool is_island);

/* Makes it the camera's default. */
void voxel_home_suggest(const voxel_home *home, settings *all, const viewport *picture);

typedef struct voxel_camera {
    camera3d lens;
    float size;  /* of the world, for the haze */
    float range; /* at which an endless world ends; or 0 */
} voxel_camera;

voxel_camera voxel_camera_of(const sward_world *world, const settings *all,
                             const viewport *picture);

/* Its anchor, in voxels from voxel 0. */
sward_cell voxel_camera_anchor(const voxel_camera *camera, const sward_world *world);

/* For one picture. */
sward_world_camera voxel_camera_detail(const voxel_camera *camera, const settings *all,
                                       const viewport *picture);

#endif
