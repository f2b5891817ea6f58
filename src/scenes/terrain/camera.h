/* Pan and zoom. The camera's state is the settings camera.center and camera.zoom. */
#ifndef SCENES_TERRAIN_CAMERA_H
#define SCENES_TERRAIN_CAMERA_H

#include "lib/terrain/plane.h"
#include "scenes/scene.h"

typedef struct flat_camera {
    sward_point centre;
    double zoom; /* pixels a unit */
} flat_camera;

flat_camera flat_camera_of(const stage *s);

/* Where it is until the user moves it. */
flat_camera flat_camera_home(const stage *s);

/* Makes home show all of `subject` and a rim round it, or with `covers` show nothing else. */
void flat_camera_frame(stage *s, sward_box subject, double rim, bool covers);

sward_box flat_camera_sees(const stage *s);
void flat_camera_steer(stage *s, const steering *input);

#endif
